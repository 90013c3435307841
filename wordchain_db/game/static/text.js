// Phrases and elements. Text only ever reaches the page as text nodes.

import { game } from "./game.js";

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** A phrase in pieces. What fills a gap stands apart, as it may run in the other direction. @param {Saying} saying */
export function pieces({ key, values = {} }) {
  return game.phrases[key].split(/\{(\w+)\}/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return element("bdi", { className: piece }, piece === "date" ? dateInWords(`${values.date}`) : `${values[piece]}`);
  });
}

/** @param {string} key @param {Saying["values"]} [values] @returns {string} */
export const phrase = (key, values) => element("span", {}, ...pieces({ key, values })).textContent;

/** @param {string} iso */
export function dateInWords(iso) {
  const date = new Date(iso);
  const [weekday, month] = [game.weekdays[(date.getUTCDay() + 6) % 7], game.months[date.getUTCMonth()]];
  return phrase("date", { iso, weekday, day: date.getUTCDate(), month, year: date.getUTCFullYear() });
}

/** A letter as it is shown alone. A combining mark needs something to sit on. @param {string} letter */
export const glyph = (letter) => letter.replace(/^\p{M}/u, "◌$&");

/** @param {Saying | undefined} saying @param {"" | "bad" | "hint"} mood */
export function say(saying, mood = "") {
  byId("message").replaceChildren(saying ? element("span", { className: mood }, ...pieces(saying)) : "");
}
