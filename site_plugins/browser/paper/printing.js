// What is printed is a copy of the page, made for the occasion. So her own work is never touched.
import { all, one } from "../shared/dom.js";
import { fixedVersion } from "../question/versions.js";
import { sheetOf } from "./sheets.js";

const MOST_VERSIONS = 40;

/** The browser's own command prints the same as our button: what is chosen under « Imprimer ». */
export function watchPrinting() {
  addEventListener("beforeprint", () => {
    /** @type {HTMLFormElement | null} */
    const form = document.querySelector(".lesson-print form");
    if (!form || document.querySelector(".lesson-only, .lesson-sheet, .lesson-alone, .lesson-deck")) return;
    const content = /** @type {HTMLElement} */ (one(document, "lesson-work").parentElement);
    const sheets = sheetsAskedFor(new FormData(form)).map((sheet) => sheetOf(content, sheet));
    content.prepend(...sheets); // First, so that a drawing finds its own clipping paths, and not the hidden ones.
    addEventListener("afterprint", () => sheets.forEach((sheet) => sheet.remove()), { once: true });
  });
}

/** All the blank sheets, then all the keys. @param {FormData} choices @returns {import("./sheets.js").Sheet[]} */
function sheetsAskedFor(choices) {
  const exercisesOnly = choices.has("exercises"), first = fixedVersion() || 1;
  const count = Math.min(MOST_VERSIONS, Math.max(1, Math.floor(Number(choices.get("versions"))) || 1));
  const isNamed = choices.has("versions") && (count > 1 || fixedVersion() > 0);
  return String(choices.get("sheets")).split(" ").flatMap((kind) =>
    kind === "work"
      ? { kind, exercisesOnly, version: 0, isNamed: false }
      : Array.from({ length: count }, (_, rank) => ({ kind, exercisesOnly, version: first + rank, isNamed }))
  );
}

/** @param {HTMLElement} element */
export function printOnly(element) {
  /** @type {HTMLElement[]} */
  const holders = [];
  for (let inner = element; inner.parentElement; inner = inner.parentElement) holders.push(inner);
  const closed = all(element, ":scope > details:not([open])");
  const mark = (/** @type {boolean} */ on) => {
    for (const holder of holders) holder.classList.toggle("lesson-only", on);
    for (const details of closed) details.toggleAttribute("open", on);
  };
  mark(true);
  addEventListener("afterprint", () => mark(false), { once: true });
  print();
}
