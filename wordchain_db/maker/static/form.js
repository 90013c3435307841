// The form: its sections of fields, and what is wrong with one of them.

import { all, button, byId, element } from "./dom.js";
import { buttonsField, numberField, rangeField, selectField, switchField, textField, tilesField } from "./fields.js";
import { checkField, fileField } from "./own.js";

/** @import { Change, Context, Control, Field, Form, Problem, Request } from "./types.js" */

const WIDGETS = {
  buttons: buttonsField,
  check: checkField,
  date: textField,
  file: fileField,
  number: numberField,
  range: rangeField,
  select: selectField,
  switch: switchField,
  text: textField,
  tiles: tilesField,
};

/** What is on the page, by its description, so that an unchanged field keeps its focus and its caret. */
let controls = /** @type {Map<string, Control & { field: Field }>} */ (new Map());
let built = /** @type {Form | undefined} */ (undefined);
let sections = /** @type {Map<string, HTMLElement>} */ (new Map());

/** Like replaceChildren, but it leaves in place those that stay. @param {Element} parent @param {Element[]} children */
function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  for (const [place, child] of children.entries()) {
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
  }
}

/** @param {Field} field @param {Context} context */
function controlFor(field, context) {
  const control = WIDGETS[field.widget](field, context);
  control.node.classList.add("field", `is-${field.widget}`);
  control.node.dataset.field = field.name;
  return { ...control, field };
}

/** @param {string} title */
function sectionFor(title) {
  const fields = element("div", { className: "fields" });
  if (!title) return element("div", {}, fields);
  return element("details", { className: "fold" }, element("summary", {}, title, element("small")), fields);
}

/** @param {Form} form @param {Context} context */
export function buildForm(form, context) {
  byId("form").inert = false;
  if (form === built) return;
  built = form;
  const [oldControls, oldSections, { make }] = [controls, sections, context.request()];
  [controls, sections] = [new Map(), new Map()];
  for (const { title, fields } of form.sections) {
    const nodes = fields.map((field) => {
      const key = JSON.stringify([make, field]);
      const control = oldControls.get(key) ?? controlFor(field, context);
      controls.set(key, control);
      return control.node;
    });
    const section = oldSections.get(`${make} ${title}`) ?? sectionFor(title);
    sections.set(`${make} ${title}`, section);
    arrange(all(section, ".fields")[0], nodes);
  }
  arrange(byId("form"), [...sections.values()]);
}

/** These are filled in for a person, so a fold does not count them among that person's choices. */
const FILLED_IN = ["seed", "paper", "from_"];

/** Make the fields agree with a request. @param {Request} request @param {Map<string, string>} overruled */
export function fillForm(request, overruled) {
  for (const { node, field, show } of controls.values()) {
    show(request);
    const overruler = controlOf(overruled.get(field.name) ?? "");
    node.dataset.overruled = overruler ? `Not with “${overruler.field.label}”` : "";
    node.classList.toggle("overruled", Boolean(overruler));
    node.classList.toggle("set", Boolean(request[field.name]) && !FILLED_IN.includes(field.name));
    for (const input of all(node, "input, select, textarea, button"))
      input.toggleAttribute("disabled", Boolean(overruler));
  }
  for (const fold of all(byId("form"), ".fold")) {
    const count = all(fold, ".set").length;
    all(fold, "summary small")[0].textContent = count ? (all(fold, ".field")[1] ? `${count} set` : "In use") : "";
  }
  const first = [...controls.values()].filter(({ node }) => !node.closest(".fold, .overruled"));
  const summaries = first.map((control) => control.summary?.());
  byId("summary").textContent = summaries.filter(Boolean).join(" · ");
}

/** @param {string} name */
const controlOf = (name) => [...controls.values()].findLast(({ field }) => field.name === name);

/** @param {HTMLElement} node */
function reveal(node) {
  node.closest(".fold")?.setAttribute("open", "");
  node.scrollIntoView({ block: "nearest" });
}

/** Hand a file to a field, as if it had been dropped there. @param {string} name @param {File} file */
export function giveFile(name, file) {
  const control = controlOf(name);
  if (!control) return;
  reveal(control.node);
  control.take?.(file);
}

/** @param {Problem} problem @param {Change} change */
export function problemBox({ text, fixes }, change) {
  const buttons = fixes.map(({ label, values }) => button(label, () => change(values)));
  return element(
    "div",
    { className: "problem" },
    element("p", {}, text),
    element("div", { className: "row" }, ...buttons),
  );
}

/**
 * Show a problem beside the field at fault, and return whether there is such a field.
 * @param {Problem | undefined} problem
 * @param {Change} change
 * @param {string[]} lastChanged
 */
export function showProblem(problem, change, lastChanged) {
  const [old, invalid] = [document.getElementById("problem"), all(byId("form"), "[aria-invalid]")[0]];
  if (old?.contains(document.activeElement)) invalid?.focus();
  for (const name of ["aria-invalid", "aria-errormessage"]) invalid?.removeAttribute(name);
  old?.remove();
  if (!problem) return false;
  const blamed = [...problem.fields.filter((name) => lastChanged.includes(name)), ...problem.fields, ...lastChanged];
  const node = blamed.map((name) => controlOf(name)?.node).find(Boolean);
  if (!node) return false;
  const box = Object.assign(problemBox(problem, change), { id: "problem" });
  const [input] = [...all(node, ":checked:not(option)"), ...all(node, "input, select, textarea")];
  input?.setAttribute("aria-invalid", "true");
  input?.setAttribute("aria-errormessage", box.id);
  node.after(box);
  reveal(box);
  return true;
}
