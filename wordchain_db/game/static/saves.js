// Each puzzle has a key of its own, so two tabs never write over each other's other puzzles.

import { isDay } from "./calendar.js";
import { game } from "./game.js";

/** A game is known by where it is, which outlasts writing it again and keeps it apart from its neighbours. */
const PREFIX = `wcdb ${location.pathname.replace(/index\.html$/, "")}?${new URLSearchParams(game.source ?? {})} `;

/** What storage would not take, kept for as long as the page is open. @type {Record<string, string>} */
const unstored = {};

/** @param {Puzzle} puzzle */
export const nameOf = ({ day, start, end }) => day ?? `${start} ${end}`;

/** Storage may be blocked or full, and hold anything. @template T @param {() => T} action */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** @param {string} name @returns {Play | undefined} */
export function saved(name) {
  const play = attempt(() => JSON.parse(unstored[PREFIX + name] ?? localStorage[PREFIX + name]));
  return Array.isArray(play?.chain) && Array.isArray(play.hints) ? play : undefined;
}

/** @param {string} name @param {Play} play */
export function save(name, play) {
  unstored[PREFIX + name] = JSON.stringify(play);
  attempt(() => {
    localStorage.setItem(PREFIX + name, unstored[PREFIX + name]);
    delete unstored[PREFIX + name];
  });
}

/** The result of each daily puzzle that has one. */
export function dailyResults() {
  const keys = [...(attempt(() => Object.keys(localStorage)) ?? []), ...Object.keys(unstored)];
  const days = keys.map((key) => key.replace(PREFIX, "")).filter(isDay);
  return new Map(days.flatMap((day) => [saved(day)?.result ?? []].flat().map((result) => [day, result])));
}
