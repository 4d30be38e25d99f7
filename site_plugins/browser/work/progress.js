import { all, download, one, within } from "../shared/dom.js";
import { PageElement } from "./element.js";
import { store } from "./store.js";
import { say } from "../shared/words.js";
import { csv } from "./csv.js";
import { Mark } from "./marks.js";
import { printOnly } from "../paper/printing.js";

/** The summary of a page's exercises, or of the course's. */
export class LessonProgress extends PageElement {
  constructor() {
    super();
    this.addEventListener("click", (event) => {
      const action = within(event, "[data-action]")?.dataset.action;
      if (action === "download") download(say("progress_file"), this.#asCsv(), "text/csv");
      else if (action === "print") printOnly(this);
    });
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    for (const type of ["mark", "change"]) store.addEventListener(type, () => this.#show(), this.whileConnected);
    this.#show();
  }

  #show() {
    for (const sheet of all(this, "details")) {
      const marks = marksOf(sheet);
      for (const { row, status, answer, values } of marks) {
        const [verdict, typed] = [one(row, "td"), one(row, "div")];
        row.dataset.status = status;
        verdict.textContent = say(`status_${status}`);
        typed.textContent = answer && values ? `${answer} (${values})` : answer;
      }
      const [right, to_do] = ["right", "to_do"].map((wanted) => marks.filter(({ status }) => status === wanted).length);
      one(sheet, "summary span").textContent = say("progress", { done: marks.length - to_do, right, to_do });
    }
  }

  #asCsv() {
    const rows = all(this, "details").flatMap((sheet) =>
      marksOf(sheet).map(({ row, status, answer, values }) => {
        const [page, exercise] = [one(sheet, "summary b"), one(row, "th")].map((name) => String(name.textContent));
        return [page, exercise.trim(), say(`status_${status}`), answer, values];
      })
    );
    return csv([say("csv_columns").split("|"), ...rows], say("csv_separator"));
  }
}

/** @param {HTMLElement} sheet */
function marksOf(sheet) {
  const page = new URL(String(sheet.dataset.url), location.href).pathname;
  return all(sheet, "[data-key]").map((row) => ({ row, ...new Mark(String(row.dataset.key), page).best }));
}
