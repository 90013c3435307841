// The row being typed. A real text field lies over its tiles, so any keyboard, and a screen reader, can use it.

import { game } from "./game.js";
import { byId, element, glyph, phrase } from "./text.js";
import { alike } from "./words.js";

/** @import { Words } from "./words.js" */

const [MOST_KEYS, MOST_IN_ROW] = [50, 11];
const RARE_SHARE = 0.005; // of the words. A rarer letter gets no key unless a puzzle may need it.

export const field = /** @type {HTMLInputElement} */ (byId("word"));

/** The phrases' layout if these words are in its alphabet, and rows for any other letters. @param {Words} words */
function rowsOfLetters(words) {
  const playable = words.all.filter((word) => words.neighbours(word).length);
  const letters = new Set(playable.join(""));
  const layout = game.phrases.keyboard.split(" ").map((row) => [...row]);
  const rows = layout.flat().some((letter) => letters.has(letter)) ? layout : [];
  const familiar = playable.filter((word) => !words.isRare(word));
  /** @param {string} letter */
  const needsKey = (letter) => {
    /** @param {string[]} some */
    const holders = (some) => some.filter((word) => word.includes(letter));
    /** @param {string[]} some */
    const isCommonIn = (some) => holders(some).length > RARE_SHARE * some.length;
    const isAccent = rows.flat().some((key) => alike(key, letter));
    if (isAccent) return isCommonIn(familiar) || holders(familiar).some(words.needsAccents);
    return !rows.length || holders(familiar).length > 0 || isCommonIn(playable);
  };
  const others = [...letters].filter((letter) => !rows.flat().includes(letter) && needsKey(letter)).sort();
  if (rows.flat().length + others.length > MOST_KEYS) return [];
  const size = Math.ceil(others.length / Math.ceil(others.length / MOST_IN_ROW));
  const more = [];
  while (others.length) more.push(others.splice(0, size));
  return [...more, ...rows];
}

/** @param {Words} words */
export function layKeys(words) {
  /** @param {string} label @param {(typed: string[]) => string[]} edit */
  const key = (label, edit) => element("button", { type: "button", tabIndex: -1, onclick: () => retype(edit) }, label);
  /** @param {string} letter */
  const letterKey = (letter) => key(glyph(letter), (typed) => [...typed, letter].slice(0, words.length));
  const rows = rowsOfLetters(words).map((row) => element("div", {}, ...row.map(letterKey)));
  const erase = Object.assign(
    key("⌫", (typed) => typed.slice(0, -1)),
    { className: "wide", ariaLabel: phrase("erase") },
  );
  if (rows.at(-1)?.children.length === MOST_IN_ROW) rows.push(element("div", {}));
  rows.at(-1)?.append(erase);
  byId("keys").replaceChildren(...rows);
  field.maxLength = 4 * words.length; // room for accents that are typed apart
  chooseKeyboard();
}

/** A refused word is left selected, so that the next key replaces it. @param {(typed: string[]) => string[]} edit */
function retype(edit) {
  field.setRangeText("");
  field.value = edit([...field.value]).join("");
  field.dispatchEvent(new Event("input"));
  field.focus({ preventScroll: true });
}

/** A phone's own keyboard comes up only where ours has too many letters or too little room. */
function chooseKeyboard() {
  field.inputMode = byId("keys").offsetHeight ? "none" : "text";
}

addEventListener("resize", chooseKeyboard);
byId("controls").addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  const isTyping = /^(\p{L}|Backspace|Dead)$/u.test(key) && !ctrlKey && !metaKey;
  if (isTyping && !document.querySelector("dialog[open]")) field.focus();
});
