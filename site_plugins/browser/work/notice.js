import { unclaimedCode } from "../cell/versions.js";
import { all, button, one } from "../shared/dom.js";
import { WorkElement } from "../shared/element.js";
import { store } from "../shared/store.js";
import { say } from "../shared/words.js";

/** Says whether the reader's work is kept, and lets her erase it or print the solutions. */
export class LessonWork extends WorkElement {
  #status = one(this, "[role=status]");

  constructor() {
    super();
    // The site's root, since the next user of a shared computer would see the other pages too.
    const root = new URL(String(this.dataset.root), location.href).pathname;
    one(this, "button").addEventListener("click", () => {
      const backup = store.erase(root);
      const undo = button(say("undo"), () => store.putBack(backup));
      this.#status.replaceChildren(`${say("work_erased")} `, backup.length ? undo : "");
    });
    this.addEventListener("change", ({ target }) => {
      this.parentElement?.classList.toggle("lesson-with-solutions", /** @type {HTMLInputElement} */ (target).checked);
    });
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    store.addEventListener("failure", () => this.restore(), this.whileConnected);
    store.test();
    this.restore();
  }

  /** @override */
  restore() {
    this.toggleAttribute("data-failing", !store.works);
    this.#status.textContent = say(store.works ? "work_kept" : "work_not_kept");
    const codes = unclaimedCode(all(document, "lesson-cell").map((cell) => String(cell.dataset.key)));
    one(this, "details").hidden = !codes.length;
    one(this, "pre").textContent = codes.join("\n\n");
  }
}
