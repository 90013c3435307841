// The panels that open over the game: archive, practice, rules, giving up and sharing.

import { addressOf, pairPuzzle, pastDays, practicePuzzle } from "./address.js";
import { drawFigures } from "./board.js";
import { recordOf } from "./calendar.js";
import { game, lengths, shelves } from "./game.js";
import { freshPlay } from "./rules.js";
import { dailyResults, nameOf, save, saved } from "./saves.js";
import { byId, dateInWords, element, phrase, pieces, say } from "./text.js";

/** @param {string} id */
const panel = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} day */
function archiveEntry(day) {
  const play = saved(day);
  const solved = play?.result?.solved && phrase("score", { steps: play.chain.length - 1, par: play.result.par });
  const state = solved || (play ? phrase(play.result ? "not_solved" : "begun") : "");
  const link = element("a", { href: addressOf({ day, start: "", end: "" }), className: "puzzle" }, dateInWords(day));
  link.append(" ", element("span", { className: solved ? "solved" : "" }, state));
  return element("li", {}, link);
}

function drawArchive() {
  drawFigures(byId("record"), recordOf(dailyResults()));
  byId("days").replaceChildren(...pastDays().map(archiveEntry));
  byId("no-days").hidden = pastDays().length > 0;
}

/** @param {number} length */
function lengthChoice(length) {
  const checked = length === [...shelves.keys()][0];
  return element(
    "label",
    {},
    element("input", { type: "radio", name: "length", value: `${length}`, checked }),
    `${length}`,
  );
}

/** @param {(address: string) => void} go */
export function setUpPanels(go) {
  /** @param {string} id @param {(value: (name: string) => string) => import("./address.js").Found} find */
  function onSubmit(id, find) {
    const form = /** @type {HTMLFormElement} */ (byId(id));
    form.onsubmit = (event) => {
      event.preventDefault();
      const value = (/** @type {string} */ name) => `${new FormData(form).get(name)}`;
      const { puzzle, notice } = find(value);
      if (game.source && notice?.key === "no_such_length") {
        return location.assign(addressOf({ start: value("start"), end: value("end") })); // a server has every length
      }
      form.querySelector("[role=alert]")?.replaceChildren(...(notice ? pieces(notice) : []));
      if (!puzzle) return form.scrollIntoView({ block: "nearest" });
      if (saved(nameOf(puzzle))?.result) save(nameOf(puzzle), freshPlay(puzzle)); // practice may be done again
      go(addressOf(puzzle));
    };
  }

  byId("lengths").append(...lengths.map(lengthChoice));
  onSubmit("draw", (value) => practicePuzzle(Number(value("length")), value("difficulty"), `${Math.random()}`));
  onSubmit("pair", (value) => pairPuzzle(value("start"), value("end")));
  addEventListener("click", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const opened = target.closest("[data-opens]")?.getAttribute("data-opens");
    const link = target.closest("a.puzzle")?.getAttribute("href");
    if (opened === "archive") drawArchive();
    if (opened) panel(opened).showModal();
    if (target.matches("dialog") || target.closest("[data-closes]")) closePanels();
    if (link && !event.ctrlKey && !event.metaKey) {
      event.preventDefault(); // another puzzle needs no network
      go(link);
    }
  });
}

export function closePanels() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** By the phone's own sheet, or else the clipboard, or else by hand. @param {string} text */
export async function share(text) {
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) return await navigator.share({ text });
    await navigator.clipboard.writeText(text);
    say({ key: "copied" });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    const box = Object.assign(/** @type {HTMLTextAreaElement} */ (byId("shared")), { value: text });
    panel("sharing").showModal();
    box.select();
  }
}
