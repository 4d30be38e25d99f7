import { unclaimedCode } from "../cell/versions.js";
import { download, one, within } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { PageElement } from "./element.js";
import { BadFile, MOST_BYTES, readWork, writeWork } from "./file.js";
import { store } from "./store.js";
import { Undo } from "./undo.js";

/** Says whether the reader's work is kept, and lets her save it, open it or erase it, for the whole course. */
export class LessonWork extends PageElement {
  #news = one(this, "[role=alert]");
  #undo = new Undo(one(this, ".lesson-keeping"), () => store.keys);

  constructor() {
    super();
    this.addEventListener("click", (event) => {
      const action = within(event, "[data-action]")?.dataset.action;
      if (action === "erase") this.#replace(() => store.erase(), say("work_erased"));
      else if (action === "save") this.#save();
    });
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      print();
    });
    this.addEventListener("change", async (event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      if (!input.files) return;
      if (input.files[0]) await this.#open(input.files[0]);
      input.value = "";
    });
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    for (const type of ["change", "failure"]) store.addEventListener(type, () => this.#show(), this.whileConnected);
    this.#show();
  }

  #show() {
    const status = one(this, "[role=status]"), text = say(store.works ? "work_kept" : "work_not_kept");
    this.toggleAttribute("data-failing", !store.works);
    if (status.textContent !== text) status.textContent = text;
    const codes = unclaimedCode();
    one(this, ".lesson-solution").hidden = !codes.length;
    one(this, "pre").textContent = codes.join("\n\n");
  }

  /** @param {() => void} action @param {string} news */
  #replace(action, news) {
    this.#undo.around(action, news);
    this.#news.textContent = this.#undo.isOffered ? "" : news;
  }

  #save() {
    const entries = store.entries().filter(({ key, page, name }) => key === store.keyOf(page, name));
    this.#news.textContent = entries.length ? "" : say("work_file_empty");
    if (entries.length) download(say("work_file"), writeWork(entries, store.course), "application/json");
  }

  /** What the file does not mention stays as it is. @param {File} file */
  async #open(file) {
    try {
      if (file.size > MOST_BYTES) throw new BadFile("work_file_unknown");
      const { entries, leftOut } = readWork(await file.text().catch(() => ""), store.course);
      const news = [say("work_opened"), leftOut ? say("work_left_out", { count: leftOut }) : ""].join(" ").trim();
      this.#replace(() => store.put(entries.map(({ page, name, text }) => [store.keyOf(page, name), text])), news);
    } catch (error) {
      if (!(error instanceof BadFile)) throw error;
      this.#news.textContent = `${say(error.message, error.blanks)} ${say("work_unchanged")}`;
    }
  }
}
