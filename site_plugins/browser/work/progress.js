import { all, download, one, within } from "../shared/dom.js";
import { WorkElement } from "../shared/element.js";
import { store } from "../shared/store.js";
import { say } from "../shared/words.js";
import { csv } from "./csv.js";
import { Mark } from "./marks.js";
import { printOnly } from "./printing.js";

/** The summary of a page's exercises, or of the course's. */
export class LessonProgress extends WorkElement {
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
    store.addEventListener("mark", () => this.restore(), this.whileConnected);
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => this.restore(), this.whileConnected);
    this.restore();
  }

  /** @override */
  restore() {
    for (const sheet of all(this, "details")) {
      const marks = marksOf(sheet);
      for (const { row, status, answer, values } of marks) {
        const [verdict, typed] = [one(row, "td"), one(row, "div")];
        row.dataset.status = status;
        verdict.textContent = say(`status_${status}`);
        typed.textContent = answer && values ? `${answer} (${values})` : answer;
      }
      const [right, wrong, to_do] = ["right", "wrong", "to_do"].map((wanted) =>
        marks.filter(({ status }) => status === wanted).length
      );
      one(sheet, "summary span").textContent = say("progress", { done: right + wrong, right, to_do });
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
  return all(sheet, "[data-key]").map((row) => {
    // A page may have been opened by its file's name, as it must be from the disk.
    const marks = [page, `${page}index.html`].map((path) => new Mark(String(row.dataset.key), path).best);
    return { row, ...marks.find(({ answer }) => answer) ?? marks[0] };
  });
}
