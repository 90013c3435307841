// The page's one piece of state is the request. Each change to it goes to the form, the address and Python.

import { addressOf, isEdit, readAddress, writeAddress } from "./address.js";
import { changed, isOwnFile, overruled } from "./changes.js";
import { all, button, byId, clearToast, element, listItems, textOf, toast, wordsOf } from "./dom.js";
import { isPrivate, ready } from "./engine.js";
import { isOn } from "./fields.js";
import { buildForm, fillForm, giveFile, problemBox, showProblem } from "./form.js";
import { uploadOf } from "./own.js";
import { showSheet } from "./sheet.js";
import { showGame, showSolution } from "./views.js";
import { answerTo, cancel } from "./work.js";

/** @import { Change, Form, Made, Problem, Request } from "./types.js" */

const PAUSE_MILLISECONDS = 500; // in typing, after which the result is made again
const SHAPE_THE_FORM = ["make", "dictionary", "sequence"];
const VIEWS = { puzzle: "sheet-view", phonics: "sheet-view", game: "game-view", chain: "chain-view" };
const LETTER_PAPER = /-(US|CA|MX|PH)$/;

/** @type {Request} */
let request = {};
/** @type {Form} */
let form;
/** What the form was last described for. */
let formKey = "";
/** The request whose result is on the page, which is an earlier one while this cannot be met. */
let shown = /** @type {Request | undefined} */ (undefined);
/** The request that each part had when it was left. @type {Record<string, Request>} */
const left = {};
let lastChanged = /** @type {string[]} */ ([]);
/** An address that asks for nothing opens on the part's usual result. */
let isOpening = false;
let typingTimer = 0;
let addressTimer = 0;
let making = Promise.resolve();

const part = () => /** @type {keyof typeof VIEWS} */ (request.make);
const context = { request: () => request, form: () => form, change: /** @type {Change} */ (change) };

/** @param {Request} values @param {{ isTyping?: boolean }} how */
function change(values, { isTyping = false } = {}) {
  clearToast();
  lastChanged = Object.keys(values);
  request = changed(request, values, form);
  showRequest();
  setBusy();
  if (isTyping) typingTimer = setTimeout(refresh, PAUSE_MILLISECONDS);
  else refresh();
}

/** Change the request, say so, and offer to change it back. @param {Request} values @param {string} news */
function changeUndoably(values, news) {
  const before = request;
  change(values);
  toast(news, () => open(before));
}

function showRequest() {
  fillForm(request, overruled(request, form));
  byId("answers").hidden = !("no_answers" in form.conflicts);
  answersSwitch.checked = !isOn(request.no_answers);
}

function setBusy() {
  clearTimeout(typingTimer);
  typingTimer = 0;
  cancel("make");
  byId("result").setAttribute("aria-busy", "true");
  byId("news").textContent = "";
}

function saveAddress() {
  clearTimeout(addressTimer);
  byId("too-long").hidden = writeAddress(request, (name) => isEdit(name) || isOwnFile(name, request, form));
}

function refresh() {
  setBusy();
  making = make();
  return making;
}

/** @returns {Promise<void>} */
async function make() {
  const shape = Object.fromEntries(SHAPE_THE_FORM.map((name) => [name, request[name] ?? ""]));
  if (JSON.stringify(shape) !== formKey) {
    const described = await answerTo("make", { action: "describe", request: shape });
    if (!described) return;
    if (described.error) return fail(described.error);
    [form, formKey] = [described, JSON.stringify(shape)];
  }
  if (isOpening) {
    begin();
    return make();
  }
  buildForm(form, context);
  showRequest();
  saveAddress();
  /** @type {Made | undefined} */
  const made = await answerTo("make", { action: "make", request });
  if (!made) return;
  if (made.error) return fail(made.error);
  shown = request = { ...request, ...made.filled };
  showRequest();
  saveAddress();
  show(made);
}

function begin() {
  isOpening = false;
  const paper = "paper" in form.conflicts && LETTER_PAPER.test(navigator.language) ? "letter" : "";
  request = changed(request, { ...form.opening, paper }, form);
}

/** @param {Made} made */
function show(made) {
  settle("shown", made.notes);
  showProblem(undefined, change, []);
  showView(VIEWS[part()]);
  if (part() === "game") showGame(made);
  else if (part() === "chain") showSolution(made, change);
  else showSheet(made.html, made.chains, sheetTools());
  const news = { puzzle: "The sheet is ready.", phonics: "The sheet is ready.", game: "The game is ready to try." };
  byId("news").textContent = { ...news, chain: `Solved: ${made.chains?.[0].join(", ")}.` }[part()];
}

/** @param {Problem} problem */
function fail(problem) {
  settle(shown ? "stale" : "empty", []);
  const isBesideField = showProblem(problem, change, lastChanged);
  const box = problemBox(problem, form ? change : (values) => open({ ...request, ...values }));
  box.classList.toggle("repeated", isBesideField);
  const back = button("Go back to it", goBack, { className: "link" });
  if (shown) box.append(element("p", { className: "hint" }, "Below is the last one that worked. ", back));
  else showView("");
  byId("alert").replaceChildren(box);
}

function goBack() {
  const failed = request;
  open({ ...shown, ...Object.fromEntries(Object.entries(failed).filter(([name]) => isEdit(name))) });
  toast("Went back.", () => open(failed));
}

/** @param {"shown" | "stale" | "empty"} state @param {string[]} notes */
function settle(state, notes) {
  document.body.dataset.state = state;
  if (byId("alert").contains(document.activeElement)) byId("result").focus();
  byId("alert").replaceChildren();
  byId("notes").replaceChildren(...listItems(notes));
  byId("notes").hidden = !notes.length;
  byId("result").setAttribute("aria-busy", "false");
  for (const id of ["print", "download", "share"]) byId(id).toggleAttribute("disabled", !shown);
  byId("shuffle").toggleAttribute("disabled", !shown || Boolean(request.chains));
}

/** @param {string} id */
function showView(id) {
  for (const view of ["welcome", ...Object.values(VIEWS)]) byId(view).hidden = view !== id;
}

/** @returns {import("./sheet.js").Tools} */
function sheetTools() {
  const noun = part() === "phonics" ? "chain" : "puzzle";
  const banned = "ban" in form.conflicts ? "ban" : "avoid";
  /** @param {string} name @param {string | number} item */
  const adding = (name, item) => ({ [name]: [...wordsOf(request[name]), item].join(",") });
  /** @param {number} number */
  const another = (number) => changeUndoably(adding("redo", number), `Replaced ${noun} ${number}.`);
  /** @param {string} word */
  const ban = (word) => changeUndoably(adding(banned, word), `Banned “${word}”.`);
  const editable = part() === "puzzle" && (request.clues || request.guided) ? "the title or any clue" : "the title";
  byId("tip").textContent = `Select ${editable} to reword it.`;
  byId("legend").hidden = Boolean(request.chains);
  return {
    noun,
    another: request.chains ? undefined : another,
    ban: request.chains ? undefined : ban,
    edit(name, text) {
      clearToast();
      request = changed(request, { [name]: text }, form);
      showRequest();
      clearTimeout(addressTimer);
      addressTimer = setTimeout(saveAddress, PAUSE_MILLISECONDS);
    },
    finishEdit: refresh,
  };
}

/** Take up a whole request, which may be of another part. @param {Request} wanted */
function open(wanted) {
  const make = Object.hasOwn(VIEWS, textOf(wanted.make)) ? textOf(wanted.make) : "puzzle";
  if (request.make && request.make !== make) leavePart();
  request = Object.assign({ make }, wanted, { make });
  isOpening = Object.keys(request).every((name) => ["make", "dictionary", "database"].includes(name));
  lastChanged = [];
  byId("partial").hidden = true;
  document.body.dataset.make = make;
  for (const link of all(document, "nav a")) {
    link.setAttribute("href", addressOf(bare(link.dataset.make ?? "")));
    link.setAttribute("aria-current", link.dataset.make === make ? "page" : "false");
    if (link.dataset.make === make) document.title = `${link.textContent} · Word Chain Maker`;
  }
  refresh();
}

/** The old part's fields and result must not be used while those of the new one are on their way. */
function leavePart() {
  clearToast();
  left[part()] = request;
  shown = undefined;
  byId("form").inert = true;
  if (document.body.dataset.state === "starting") return;
  settle("empty", []);
  showView("");
}

/** @param {string} make @returns {Request} */
const bare = (make) => ({ make, ...(request.database && { database: request.database }) });

function openAddress() {
  const { request: wanted, isPartial } = readAddress();
  open(wanted);
  byId("partial").hidden = !isPartial;
}

/** Wait until the result has caught up with whatever was typed last. */
const caughtUp = () => (typingTimer ? refresh() : making);

/** @param {string} format */
async function save(format) {
  await caughtUp();
  const answer = shown && (await answerTo("save", { action: "save", format, request: shown }));
  if (!answer) return;
  if (answer.error) return toast(answer.error.text);
  const { name, type, base64 } = answer.file;
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], { type }));
  element("a", { href, download: name }).click();
  toast(`Saved ${name} in your downloads.`);
}

async function printSheet() {
  await caughtUp();
  if (shown) print();
}

async function share() {
  saveAddress();
  if (!byId("too-long").hidden) return toast("A link cannot hold all of this. Save the file, and send that.");
  try {
    await navigator.clipboard.writeText(location.href);
    toast("Link copied. Whoever opens it sees the same as you.");
  } catch {
    prompt("Copy this link. Whoever opens it sees the same as you.", location.href);
  }
}

/** @param {boolean} isOpen */
const showChoices = (isOpen) => byId("show-choices").setAttribute("aria-expanded", String(isOpen));

/** @param {string} name @param {File | undefined} file */
function openFile(name, file) {
  if (!file) return;
  showChoices(true);
  giveFile(name, file);
}

/** A saved sheet brings its own part, language and look. Any other file is only chains. @param {File | undefined} file */
async function reopen(file) {
  const before = request;
  const { dictionary = "", database = "", paper = "" } = before;
  const chains = file && (await uploadOf(file, form.most_upload_bytes).catch(() => undefined));
  const saved = chains && (await answerTo("reopen", { action: "reopen", request: { dictionary, chains } }));
  if (!(chains && saved?.request)) return openFile("chains", file); // whose field says what is wrong with it
  open({ ...saved.request, chains, ...(database && { database }), ...(paper && { paper }) });
  toast(`Opened ${chains.name}.`, () => open(before));
}

const answersSwitch = /** @type {HTMLInputElement} */ (byId("answers").querySelector("input"));
const saveMenu = /** @type {HTMLDetailsElement} */ (byId("save"));
const opener = /** @type {HTMLInputElement} */ (byId("opener"));

for (const link of all(document, "nav a")) {
  link.onclick = (event) => {
    const make = link.dataset.make ?? "";
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (make === request.make) return;
    history.pushState(null, "", addressOf(bare(make)));
    open(left[make] ?? bare(make));
  };
}
for (const item of saveMenu.querySelectorAll("button")) {
  item.onclick = () => {
    saveMenu.open = false;
    saveMenu.querySelector("summary")?.focus();
    if (item.value === "open") opener.click();
    else if (item.value === "pdf") printSheet();
    else save(item.value);
  };
}
saveMenu.onkeydown = (event) => {
  if (event.key !== "Escape") return;
  saveMenu.open = false;
  saveMenu.querySelector("summary")?.focus();
};
for (const type of ["click", "focusin"]) {
  addEventListener(type, (event) => {
    if (!event.composedPath().includes(saveMenu)) saveMenu.open = false;
  });
}
opener.onchange = () => {
  reopen(opener.files?.[0]);
  opener.value = "";
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (file) event.preventDefault(); // or the browser would leave the page to show it
  if (file?.name.endsWith(".json")) reopen(file);
  else openFile("using", file);
});
answersSwitch.onchange = () => change({ no_answers: answersSwitch.checked ? "" : "1" });
byId("form").onsubmit = (event) => event.preventDefault();
byId("form").onkeydown = (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) caughtUp();
};
byId("shuffle").onclick = () => changeUndoably({ seed: "" }, "Made a new set.");
byId("print").onclick = printSheet;
byId("share").onclick = share;
byId("download").onclick = () => save("zip");
all(byId("too-long"), "button")[0].onclick = () => save("json");
byId("skip").onclick = () => byId("result").focus();
byId("show-choices").onclick = () => showChoices(byId("show-choices").getAttribute("aria-expanded") !== "true");
byId("stop").onclick = () => {
  const wasMaking = byId("result").getAttribute("aria-busy") === "true";
  cancel();
  lastChanged = [];
  if (wasMaking) fail({ text: "Stopped.", fields: [], fixes: [{ label: "Try again", values: {} }] });
};
byId("privacy").hidden = !isPrivate;
addEventListener("popstate", openAddress);

if (!document.body.classList.contains("unsupported")) openAddress();
ready.catch((error) => {
  cancel();
  document.body.className = "unsupported";
  byId("alert").replaceChildren();
  showView("welcome");
  byId("unsupported-detail").textContent = error?.message ?? "";
});
