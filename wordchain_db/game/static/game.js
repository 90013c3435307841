// What the page was given.

import { Words } from "./words.js";

/** @type {Game} */
export const game = JSON.parse(document.getElementById("game")?.textContent ?? "");

/** The words by their length, that of the daily puzzle first. */
export const shelves = new Map(game.packs.map((pack) => new Words(pack)).map((words) => [words.length, words]));

export const lengths = [...shelves.keys()].sort((one, other) => one - other);

/** @param {string} word */
export const wordsLike = (word) => shelves.get([...word].length);
