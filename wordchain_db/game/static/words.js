// The words of one length, and the ways between them. A letter is a code point, as it is in Python.

/** Grades, as game/words.py gives them. A word above RARE may be played, but is never offered. */
const [KNOWN, FAMILIAR, RARE] = [1, 2, 3];
export const FIT_GRADES = [KNOWN, FAMILIAR, RARE];

const accentBlind = new Intl.Collator("en", { sensitivity: "base" });

/** Whether two texts differ at most by accents. @param {string} text @param {string} other */
export const alike = (text, other) => accentBlind.compare(text, other) === 0;

/** @param {string} text */
export const normalise = (text) => text.trim().normalize().replaceAll("İ", "i").toLowerCase().normalize();

/** The places in which two words of one length differ. @param {string} word @param {string} other */
export function differences(word, other) {
  const letters = [...other];
  return [...word].flatMap((letter, place) => (letter === letters[place] ? [] : [place]));
}

/** @param {string} word */
const patternsOf = (word) => [...word].map((_, place, letters) => letters.with(place, "_").join(""));

/** 0cold2rd is cold and cord: a number keeps so many letters of the word before. @param {string} text */
function unpacked(text) {
  let word = "";
  return Array.from(text.matchAll(/(\d+)(\D+)/g), ([, shared, rest]) => {
    word = [...word].slice(0, Number(shared)).join("") + rest;
    return word;
  });
}

export class Words {
  /** @type {Map<string, string[]> | undefined} */
  #neighbours;

  /** @param {Pack} pack */
  constructor(pack) {
    this.all = unpacked(pack.words);
    this.length = [...this.all[0]].length;
    this.grades = new Map(this.all.map((word, index) => [word, Number(pack.grades[index])]));
    this.meanings = new Map(this.all.map((word, index) => [word, pack.meanings[index]]));
    this.clues = new Map([...this.meanings, ...pack.clues]);
  }

  /** @param {string} word */
  grade = (word) => this.grades.get(word) ?? Infinity;

  /** @param {string} word */
  isRare = (word) => this.grade(word) >= RARE;

  /** Whether a puzzle may use this word, and without its accents it could be another. @param {string} word */
  needsAccents = (word) => this.grade(word) <= KNOWN && this.all.some((other) => other !== word && alike(other, word));

  /** The word itself if it is here, and otherwise those that differ from it only by accents. @param {string} typed */
  readings(typed) {
    return this.grades.has(typed) ? [typed] : this.all.filter((word) => alike(word, typed));
  }

  /** @param {string} word */
  neighbours(word) {
    this.#neighbours ??= linked(this.all);
    return this.#neighbours.get(word) ?? [];
  }

  /**
   * For each word that allowed words join to the goal: in how many steps, and the next word of the easiest such way.
   * @param {string} goal @param {(word: string) => boolean} allowed
   */
  waysTo(goal, allowed = () => true, mostSteps = Infinity) {
    const ways = new Map([[goal, { steps: 0, rarity: 0, next: goal }]]);
    // A Map's iterator visits what is added on the way, so it is the queue too.
    for (const [word, { steps, rarity }] of ways) {
      if (steps === mostSteps || (steps && !allowed(word))) continue;
      const way = { steps: steps + 1, rarity: rarity + 4 ** this.grade(word), next: word };
      for (const other of this.neighbours(word)) {
        const found = ways.get(other);
        if (!found || (found.steps === way.steps && found.rarity > way.rarity)) ways.set(other, way);
      }
    }
    return ways;
  }

  /** The easiest of the shortest chains. @param {string} start @param {string} end @param {(word: string) => boolean} [allowed] */
  chain(start, end, allowed) {
    const ways = this.waysTo(end, allowed);
    const chain = [start];
    for (let way = ways.get(start); way?.steps; way = ways.get(way.next)) chain.push(way.next);
    return ways.has(start) ? chain : undefined;
  }

  /** @param {Puzzle} puzzle */
  par = ({ start, end }) => this.waysTo(end).get(start)?.steps;
}

/** @param {string[]} words */
function linked(words) {
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  for (const word of words) {
    for (const pattern of patternsOf(word)) groups.get(pattern)?.push(word) ?? groups.set(pattern, [word]);
  }
  /** @param {string} word */
  const near = (word) => patternsOf(word).flatMap((pattern) => groups.get(pattern) ?? []);
  return new Map(words.map((word) => [word, near(word).filter((other) => other !== word)]));
}
