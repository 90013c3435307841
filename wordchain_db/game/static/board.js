// Drawing a round: the ladder, the row being typed, the goal and the result.

import { addressOf, pastDays } from "./address.js";
import { recordOf, today } from "./calendar.js";
import { field } from "./keyboard.js";
import { dailyResults } from "./saves.js";
import { byId, dateInWords, element, glyph, phrase, say } from "./text.js";
import { differences, normalise } from "./words.js";

/** @import { Round } from "./rules.js" */

/** @param {string[]} letters @param {(place: number) => string} classOf */
const tiles = (letters, classOf) =>
  letters.map((letter, place) =>
    element("span", { className: `tile ${classOf(place)}`, ariaHidden: "true" }, glyph(letter)),
  );

/** A word that gives its meaning when it is pressed. @param {Round} round @param {string} word @param {(Node | string)[]} face */
function wordButton(round, word, ...face) {
  const meaning = round.words.meanings.get(word) ?? "";
  const onclick = () => say({ key: meaning ? "meaning" : "no_meaning", values: { word, meaning } });
  return element("button", { type: "button", className: "word", ariaLabel: word, onclick }, ...face);
}

/** @param {Round} round @param {string} word */
function rung(round, word, previous = word) {
  const [changed, unlikeGoal] = [differences(word, previous), differences(word, round.puzzle.end)];
  /** @param {number} place */
  const classOf = (place) => `${changed.includes(place) ? "changed" : ""} ${unlikeGoal.includes(place) ? "" : "home"}`;
  return wordButton(round, word, ...tiles([...word], classOf));
}

/** @param {Round} round */
export function drawTyped(round) {
  const typed = [...normalise(field.value)];
  const letters = Array.from({ length: Math.max(typed.length, round.words.length) }, (_, place) => typed[place] ?? "");
  const classOf = (/** @type {number} */ place) => (typed[place] ? "filled" : place === typed.length ? "next" : "");
  byId("typed").replaceChildren(...tiles(letters, classOf));
  field.ariaInvalid = "false";
}

/** @param {Round} round */
export function drawRound(round) {
  const { puzzle, chain, steps, par, play } = round;
  byId("board").style.setProperty("--letters", `${round.words.length}`);
  byId("name").textContent = nameInWords(puzzle);
  byId("score").textContent = phrase("score", { steps, par });
  byId("today").hidden = puzzle.day === today() || pastDays()[0] !== today();
  byId("ladder").replaceChildren(...chain.map((word, step) => element("li", {}, rung(round, word, chain[step - 1]))));
  byId("goal").replaceChildren(rung(round, puzzle.end));
  byId("goal").hidden = Boolean(play.result?.solved);
  byId("entry").hidden = byId("controls").hidden = Boolean(play.result);
  byId("result").hidden = !play.result;
  byId("undo").ariaDisabled = `${!steps}`;
  field.ariaLabel = phrase("next_word", { last: round.word, end: puzzle.end });
  if (play.result) drawResult(round);
  drawTyped(round);
  showLastRung();
}

export const showLastRung = () => byId("ladder").scrollTo(0, byId("ladder").scrollHeight);

/** @param {Puzzle} puzzle */
const nameInWords = (puzzle) => (puzzle.day ? dateInWords(puzzle.day) : phrase("practice"));

/** @param {Round} round */
function drawResult(round) {
  const { steps, par, hintsUsed, puzzle, play } = round;
  const answer = round.answer();
  const verdict = !play.result?.solved ? "gave_up" : steps > par ? "over_par" : "at_par";
  byId("verdict").textContent = phrase(verdict, { over: steps - par });
  const streak = puzzle.day ? { streak: recordOf(dailyResults()).streak } : {};
  drawFigures(byId("figures"), { steps, par, hints: hintsUsed, ...streak });
  byId("answer-heading").textContent = phrase(answer.length - 1 > par ? "longer_answer" : "answer");
  byId("answer").replaceChildren(...answer.map((word) => element("li", {}, wordButton(round, word, word))));
}

/** @param {HTMLElement} list @param {Record<string, number | undefined>} figures */
export function drawFigures(list, figures) {
  const entries = Object.entries(figures).map(([key, figure]) =>
    element("div", {}, element("dt", {}, phrase(key)), element("dd", {}, `${figure}`)),
  );
  list.replaceChildren(...entries);
}

/** A link to a file would be of no use to a friend, and would name the player's folders. @param {Round} round */
export function resultToShare(round) {
  const { puzzle, steps, par, hintsUsed, play } = round;
  const marks = [...round.squares(), play.result?.solved ? "" : "🏳️", hintsUsed ? ` 💡${hintsUsed}` : ""].join("");
  const link = location.protocol === "file:" ? [] : [addressOf(puzzle)];
  return [`${document.title} · ${nameInWords(puzzle)}`, phrase("score", { steps, par }), marks, ...link].join("\n");
}
