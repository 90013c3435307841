// What each thing that the player does leads to.

import { addressOf, nextDay, puzzleAt } from "./address.js";
import { drawRound, drawTyped, resultToShare, showLastRung } from "./board.js";
import { dayAfter, timeUntil, today } from "./calendar.js";
import { game, wordsLike } from "./game.js";
import { field, layKeys } from "./keyboard.js";
import { closePanels, setUpPanels, share } from "./panels.js";
import { Round } from "./rules.js";
import { nameOf, save, saved } from "./saves.js";
import { byId, phrase, pieces, say } from "./text.js";

/** @type {Round} */
let round;
let openedOn = today();

function openAddress() {
  const { puzzle, notice } = puzzleAt(new URLSearchParams(location.search));
  const words = puzzle && wordsLike(puzzle.start);
  openedOn = today();
  closePanels();
  byId("notice").replaceChildren(...(notice ? pieces(notice) : []));
  byId("round").hidden = !words;
  if (!words) return;
  round = new Round(words, puzzle, saved(nameOf(puzzle)));
  if (puzzle.solution === game.asked) history.replaceState(null, "", addressOf(puzzle)); // which outlasts an edit
  field.value = "";
  drawRound(round);
  layKeys(words);
  tell(reminder());
  field.focus();
}

/** @param {string} address */
function go(address) {
  if (address !== location.href) history.pushState(null, "", address);
  openAddress();
}

/** What to say when there is no news. @returns {Saying} */
function reminder() {
  const { puzzle, words } = round;
  const hasMeanings = (round.steps || round.play.result) && words.meanings.get(puzzle.start);
  return { key: hasMeanings ? "meanings_tip" : "task", values: { start: puzzle.start, end: puzzle.end } };
}

/** Say how things stand. A game with clues gives the next word's for nothing. @param {Saying} news */
function tell(news) {
  if (round.play.result) return say(reminder());
  const clue = game.clued && round.words.clues.get(round.nextWord() ?? "");
  say(clue ? { key: "hint_clue", values: { clue } } : news, clue ? "hint" : "");
}

/** @param {Saying} news */
function advance(news) {
  save(nameOf(round.puzzle), round.play);
  field.value = "";
  drawRound(round);
  tell(news);
  if (round.play.result) byId("verdict").focus();
}

function playTyped() {
  const fault = round.move(field.value, today());
  if (!fault) return advance({ key: "played", values: { word: round.word, steps: round.steps } });
  say(fault, "bad");
  field.ariaInvalid = "true";
  field.select();
}

function undo() {
  const word = round.undo();
  if (word) advance({ key: "undone", values: { word } });
}

function hint() {
  say(round.hint(game.clued), "hint");
  save(nameOf(round.puzzle), round.play);
}

function giveUp() {
  closePanels();
  round.finish(today());
  advance({ key: "gave_up" });
}

/** Take up whatever another tab has done with this puzzle. */
function catchUp() {
  const play = round && saved(nameOf(round.puzzle));
  if (!play || JSON.stringify(play) === JSON.stringify(round.play)) return;
  round = new Round(round.words, round.puzzle, play);
  closePanels();
  drawRound(round);
  tell(reminder());
}

/** At midnight the new puzzle comes in, unless that would take away one that is being played. */
function tick() {
  if (today() !== openedOn) {
    if (round?.steps && !round.play.result) history.replaceState(null, "", addressOf(round.puzzle));
    openAddress();
  }
  const day = nextDay();
  byId("countdown").textContent = day === dayAfter(today()) ? phrase("countdown", { time: timeUntil(day) }) : "";
}

byId("entry").onsubmit = (event) => {
  event.preventDefault();
  playTyped();
};
field.oninput = () => drawTyped(round);
byId("undo").onclick = undo;
byId("hint").onclick = hint;
byId("give-up").onclick = giveUp;
byId("share").onclick = () => share(resultToShare(round));
byId("today").setAttribute("href", addressOf());
addEventListener("popstate", openAddress);
addEventListener("storage", catchUp);
addEventListener("pageshow", catchUp);
new ResizeObserver(showLastRung).observe(byId("ladder"));
setUpPanels(go);
openAddress();
tick();
setInterval(tick, 1000);
