// From an address to its puzzle, and back.

import { dayAfter, isDay, latestDayOnEarth, today } from "./calendar.js";
import { drawPuzzle } from "./draw.js";
import { game, lengths, shelves, wordsLike } from "./game.js";
import { saved } from "./saves.js";
import { normalise } from "./words.js";

/** @typedef {{ puzzle?: Puzzle, notice?: Saying }} Found */

const PARS = new Map(Object.entries({ easy: 3, medium: 5, hard: 7 }));
const ENDLESS_ARCHIVE = 100; // days
const series = Object.keys(game.days ?? {}).sort();

/** The address of a puzzle, or with none that of today's, whenever it is opened. @param {Puzzle} [puzzle] */
export function addressOf(puzzle) {
  const fields = puzzle && (puzzle.day ? { day: puzzle.day } : { start: puzzle.start, end: puzzle.end });
  const address = new URL(location.href);
  address.search = String(new URLSearchParams(Object.entries({ ...game.source, ...fields })));
  return address.href;
}

/** The puzzle that a query asks for, or else another, with a notice that says why. @param {URLSearchParams} query */
export function puzzleAt(query) {
  const asked = askedFor(query);
  if (asked.puzzle) return asked;
  const daily = dailyPuzzle(today());
  return { puzzle: daily ?? anyPuzzle(today()), notice: asked.notice ?? (daily ? undefined : whyNoDaily()) };
}

/** @param {URLSearchParams} query @returns {Found} */
function askedFor(query) {
  const [start, end, day, length, difficulty, seed] = ["start", "end", "day", "length", "difficulty", "seed"].map(
    (name) => query.get(name) ?? "",
  );
  if (start || end) return pairPuzzle(start, end);
  if (day) return { puzzle: dailyPuzzle(day), notice: dailyPuzzle(day) ? undefined : { key: "no_such_day" } };
  if (!(length || difficulty || seed)) return {};
  if (game.asked) return { puzzle: solvedBy(game.asked) };
  return practicePuzzle(Number(length || [...shelves.keys()][0]), difficulty || "medium", seed || today());
}

/** @param {string[]} solution @returns {Puzzle} */
const solvedBy = (solution) => ({ start: solution[0], end: solution[solution.length - 1], solution });

/** @param {string} day @returns {Puzzle | undefined} */
function dailyPuzzle(day) {
  if (!isDay(day) || day > latestDayOnEarth()) return undefined;
  const puzzle = game.days ? game.days[day] && solvedBy(game.days[day].split(" ")) : (begunOn(day) ?? anyPuzzle(day));
  return puzzle ? { ...puzzle, day } : undefined;
}

/** An edit to a server's words may change a day's draw, but not for someone who has begun it. @param {string} day */
function begunOn(day) {
  const play = saved(day);
  const puzzle = play && { start: play.chain[0], end: play.end };
  const words = puzzle && wordsLike(puzzle.start);
  return words && (play.result || words.par(puzzle)) ? puzzle : undefined;
}

/** @param {string} seed */
function anyPuzzle(seed) {
  for (const length of shelves.keys()) {
    const { puzzle } = practicePuzzle(length, "medium", seed);
    if (puzzle) return puzzle;
  }
}

/** @param {number} length @param {string} difficulty @param {string} seed @returns {Found} */
export function practicePuzzle(length, difficulty, seed) {
  const [words, par] = [shelves.get(length), PARS.get(difficulty)];
  if (!words) return lengthIsMissing();
  const puzzle = par ? drawPuzzle(words, par, seed) : undefined;
  return puzzle ? { puzzle } : { notice: { key: "no_puzzle" } };
}

/** @param {string[]} texts @returns {Found} */
export function pairPuzzle(...texts) {
  const typed = texts.map(normalise);
  const readings = typed.map((word) => [...shelves.values()].flatMap((words) => words.readings(word)));
  const [start, end] = typed.map(
    (word, index) => readings[index].find((one) => one === word) ?? readings[index][0] ?? word,
  );
  if (!start || start === end || [...start].length !== [...end].length) return { notice: { key: "bad_pair" } };
  const words = wordsLike(start);
  if (!words) return lengthIsMissing();
  const word = [start, end].find((word) => !words.grades.has(word));
  if (word) return { notice: { key: "unknown_word", values: { word } } };
  return words.par({ start, end })
    ? { puzzle: { start, end } }
    : { notice: { key: "no_chain", values: { start, end } } };
}

const lengthIsMissing = () => ({ notice: { key: "no_such_length", values: { lengths: lengths.join(", ") } } });

/** @returns {Saying} */
function whyNoDaily() {
  const date = nextDay();
  return date ? { key: "not_started", values: { date } } : { key: game.days ? "ended" : "no_puzzle" };
}

/** The date of the next daily puzzle, if there is to be one. */
export const nextDay = () => (game.days ? series.find((day) => day > today()) : dayAfter(today()));

/** The days that have had a puzzle, the latest first. */
export function pastDays() {
  if (game.days) return series.filter((day) => day <= today()).reverse();
  return Array.from({ length: ENDLESS_ARCHIVE }, (_, back) => dayAfter(today(), -back));
}
