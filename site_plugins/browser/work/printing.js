import { all } from "../shared/dom.js";

/** A closed <details> would not be printed: open them for the time of printing. @param {string} selector */
function unfoldForPaper(selector) {
  const closed = all(document, `${selector}:not([open])`);
  for (const details of closed) details.setAttribute("open", "");
  addEventListener("afterprint", () => closed.forEach((details) => details.removeAttribute("open")), { once: true });
}

export function watchPrinting() {
  addEventListener("beforeprint", () => unfoldForPaper(".lesson-with-solutions .lesson-solution"));
}

/** @param {HTMLElement} element */
export function printOnly(element) {
  /** @type {HTMLElement[]} */
  const holders = [];
  for (let inner = element; inner.parentElement; inner = inner.parentElement) holders.push(inner);
  const mark = (/** @type {boolean} */ on) => holders.forEach((holder) => holder.classList.toggle("lesson-only", on));
  mark(true);
  unfoldForPaper(".lesson-only > details");
  addEventListener("afterprint", () => mark(false), { once: true });
  print();
}
