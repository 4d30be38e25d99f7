import { all, create } from "../shared/dom.js";
import { say } from "../shared/words.js";

/** `kind` is "blank", "key" or "work". Her work has the values that she sees, and no `version`.
 * @typedef {{kind: string, version: number, isNamed: boolean, exercisesOnly: boolean}} Sheet */

const OURS = "lesson-figure, lesson-exercise, lesson-question, lesson-cell";
const EXERCISES = "lesson-exercise, lesson-question, lesson-cell[data-exercise]";
const NOT_FOR_PAPER = "script, template, lesson-work, lesson-progress, .lesson-version, .lesson-undo, .lesson-sheet";

/** Copy a page's content. Each of our elements fits its own copy to the sheet, in `onPaper`.
 * @param {HTMLElement} content @param {Sheet} sheet */
export function sheetOf(content, sheet) {
  const copy = document.implementation.createHTMLDocument().importNode(content, true), copies = all(copy, OURS);
  all(content, OURS).forEach((/** @type {any} */ element, rank) => element.onPaper?.(copies[rank], sheet));
  for (const element of all(copy, NOT_FOR_PAPER)) element.remove();
  if (sheet.kind !== "work") removeAnswers(copy);
  if (sheet.kind === "key") showKey(copy);
  const exercises = all(copy, EXERCISES).filter((exercise) => !exercise.parentElement?.closest(EXERCISES));
  const section = create("section", { className: "lesson-sheet" });
  section.dataset.kind = sheet.kind;
  if (sheet.exercisesOnly) copy.replaceChildren(...all(copy, "h1").slice(0, 1), ...exercises.flatMap(withStatement));
  for (const element of all(copy, OURS)) makeLifeless(element);
  section.append(heading(sheet), ...copy.childNodes);
  return section;
}

/** A program's statement is the paragraph before its cell. @param {HTMLElement} exercise */
function withStatement(exercise) {
  const before = exercise.previousElementSibling;
  return exercise.matches("lesson-cell") && before?.matches("p") ? [before, exercise] : [exercise];
}

/** @param {HTMLElement} copy */
function removeAnswers(copy) {
  for (const element of all(copy, "[data-verdict], [data-value], [aria-invalid]")) {
    for (const name of ["data-verdict", "data-value", "aria-invalid"]) element.removeAttribute(name);
  }
  for (const option of all(copy, ".lesson-option input")) Object.assign(option, { checked: false });
  for (const feedback of all(copy, ".lesson-feedback")) feedback.replaceChildren();
}

/** @param {HTMLElement} copy */
function showKey(copy) {
  for (const solution of all(copy, ".lesson-solution")) solution.setAttribute("open", "");
  for (const option of all(copy, ".lesson-option [data-right]")) Object.assign(option, { checked: true });
  for (const reason of all(copy, ".lesson-why")) reason.hidden = false;
}

/** Outside HTML's namespace, an element keeps its styles and does not come to life. @param {HTMLElement} element */
function makeLifeless(element) {
  const twin = element.ownerDocument.createElementNS(null, element.localName);
  for (const { name, value } of element.attributes) twin.setAttribute(name, value);
  twin.append(...element.childNodes);
  element.replaceWith(twin);
}

/** @param {Sheet} sheet */
function heading({ kind, version, isNamed, exercisesOnly }) {
  const hasName = kind === "blank" && (isNamed || exercisesOnly);
  const parts = [isNamed && say("version", { number: version }), kind !== "blank" && say(`sheet_${kind}`)];
  const line = create("p", { className: "lesson-sheet-heading" });
  line.append(create("b", { textContent: parts.filter(Boolean).join(" · ") }));
  if (hasName) line.append(create("span", { textContent: say("sheet_name") }));
  return line.textContent ? line : "";
}
