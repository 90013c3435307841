// One go at one puzzle: moves, hints and the result. Nothing here knows of the page.

import { differences, FIT_GRADES, normalise } from "./words.js";

/** @import { Words } from "./words.js" */

/** @param {Puzzle} puzzle @returns {Play} */
export const freshPlay = ({ start, end }) => ({ chain: [start], end, hints: [] });

export class Round {
  /** @param {Words} words @param {Puzzle} puzzle @param {Play} [saved] */
  constructor(words, puzzle, saved) {
    this.words = words;
    this.puzzle = puzzle;
    this.play = saved?.chain[0] === puzzle.start && saved.end === puzzle.end ? saved : freshPlay(puzzle);
    // The words may have been edited since. A result stands, but a chain goes on only from what is still legal.
    const gone = this.chain.findIndex((word) => !words.grades.has(word));
    if (gone > 0 && !this.play.result) this.chain.length = gone;
    this.par = this.play.result?.par ?? words.par(puzzle) ?? 0;
  }

  get chain() {
    return this.play.chain;
  }

  get steps() {
    return this.chain.length - 1;
  }

  get word() {
    return this.chain[this.steps];
  }

  /** A word counts once, however often its hint is asked for. */
  get hintsUsed() {
    return new Set(this.play.hints).size;
  }

  /** Play a typed word, or say why not. @param {string} text @param {string} today @returns {Saying | undefined} */
  move(text, today) {
    const typed = normalise(text);
    const readings = this.words.readings(typed);
    const legal = readings.filter((word) => !this.#fault(word));
    if (legal.length > 1) return { key: "which_accents", values: { words: legal.join(" / ") } };
    if (!legal.length) return this.#fault(readings[0] ?? typed);
    this.chain.push(legal[0]);
    if (this.word === this.puzzle.end) this.finish(today);
  }

  /** @param {string} word @returns {Saying | undefined} */
  #fault(word) {
    const values = { word, last: this.word, length: this.words.length };
    if ([...word].length !== this.words.length) return { key: "wrong_length", values };
    if (this.chain.includes(word)) return { key: "repeated", values };
    if (differences(word, this.word).length > 1) return { key: "too_many_changes", values };
    if (!this.words.grades.has(word)) return { key: "unknown_word", values };
  }

  undo() {
    return this.steps ? this.chain.pop() : undefined;
  }

  /** @param {string} today */
  finish(today) {
    this.play.result = { solved: this.word === this.puzzle.end, par: this.par, on: today };
  }

  /** The next word of a way on that repeats nothing, by the best-known words that have one. */
  nextWord() {
    const { end, solution = [] } = this.puzzle;
    for (const grade of FIT_GRADES) {
      const allowed = (/** @type {string} */ word) => this.words.grade(word) <= grade && !this.chain.includes(word);
      const way = this.words.chain(this.word, end, allowed);
      const planned = solution.slice(solution.indexOf(this.word));
      const onPlan = planned[0] === this.word && planned.length === way?.length && planned.slice(1, -1).every(allowed);
      if (way) return (onPlan ? planned : way)[1];
    }
  }

  /** The next stage of the hint from here: the clue, then the letter, then the word. @returns {Saying} */
  hint(clueIsFree = false) {
    const word = this.nextWord();
    if (!word) return { key: this.steps ? "dead_end" : "no_hint" };
    if (word === this.puzzle.end) return { key: "one_step_left", values: { word } };
    const clue = this.words.clues.get(word) ?? "";
    const [place] = differences(word, this.word);
    const pattern = [...this.word].with(place, "_").join("");
    const stages = clue ? ["hint_clue", "hint_clue_and_letter", "hint_word"] : ["hint_letter", "hint_word"];
    if (clue && clueIsFree) stages.shift();
    const shown = this.play.hints.filter((hinted) => hinted === word).length;
    if (shown < stages.length) this.play.hints.push(word);
    return { key: stages[shown] ?? "hint_word", values: { word, clue, pattern, place: place + 1 } };
  }

  /** A shortest chain, unless only words unfit for a class make one and others make a longer. */
  answer() {
    const { start, end, solution } = this.puzzle;
    const isFit = (/** @type {string} */ word) => this.words.grade(word) <= Math.max(...FIT_GRADES);
    if (solution?.length === this.par + 1 && solution.slice(1, -1).every(isFit)) return solution;
    return this.words.chain(start, end, isFit) ?? this.words.chain(start, end) ?? solution ?? [];
  }

  /** A square for each step, by whether it went nearer the goal. It tells nothing of the letters. */
  squares() {
    const ways = this.words.waysTo(this.puzzle.end);
    const away = this.chain.map((word) => ways.get(word)?.steps ?? 0);
    return away.slice(1).map((steps, before) => ["🟩", "🟨", "🟥"][Math.sign(steps - away[before]) + 1]);
  }
}
