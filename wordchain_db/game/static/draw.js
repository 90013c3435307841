// Drawing a puzzle in the browser, for practice and for a server's endless series.

import { differences, FIT_GRADES } from "./words.js";

/** @import { Words } from "./words.js" */

const PATIENCE = 30; // ends to try for a flawless puzzle before settling for the best seen
const WORTHWHILE_PAR = 3; // rarer words are let in only if the known ones reach no further than this

/** Each word has its own place in a draw, so editing other words seldom changes the puzzle. @param {string} text */
function hashOf(text) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}

/** @template T @param {T[]} items @param {(item: T) => number} score */
const sortedBy = (items, score) =>
  items
    .map((item) => ({ item, score: score(item) }))
    .sort((one, other) => one.score - other.score)
    .map(({ item }) => item);

/**
 * A puzzle that known words solve at this par, or as near to it as there is.
 * @param {Words} words @param {number} par @param {string} seed @returns {Puzzle | undefined}
 */
export function drawPuzzle(words, par, seed) {
  let drawn;
  for (const grade of FIT_GRADES) {
    drawn = bestDrawn(words, par, seed, (word) => words.grade(word) <= grade);
    if (drawn && drawn.steps >= Math.min(par, WORTHWHILE_PAR)) break;
  }
  return drawn && { start: drawn.start, end: drawn.end };
}

/** @param {Words} words @param {number} par @param {string} seed @param {(word: string) => boolean} allowed */
function bestDrawn(words, par, seed, allowed) {
  const ends = words.all.filter((word) => allowed(word) && words.neighbours(word).some(allowed));
  /** @type {Puzzle & { steps: number, flaws: number } | undefined} */
  let best;
  for (const end of sortedBy(ends, (word) => hashOf(`${seed} ${word}`)).slice(0, PATIENCE)) {
    const shortest = words.waysTo(end, undefined, par);
    for (const [start, { steps }] of words.waysTo(end, allowed, par)) {
      if (!steps || !allowed(start) || steps !== shortest.get(start)?.steps) continue;
      const unchanged = Math.min(steps, words.length) - differences(start, end).length;
      const plurals = [start, end].filter((word) => /[^s]s$/.test(word)).length;
      const flaws = 10 * (par - steps) + unchanged + plurals + hashOf(`${seed} ${start} ${end}`) / 2 ** 32;
      if (!best || flaws < best.flaws) best = { start, end, steps, flaws };
    }
    if (best && best.flaws < 1) break;
  }
  return best;
}
