import { store } from "./store.js";
import { Undo } from "./undo.js";

/** An element whose listeners end with its page: instant navigation keeps the window. */
export class PageElement extends HTMLElement {
  #connection = new AbortController();

  get whileConnected() {
    return { signal: this.#connection.signal };
  }

  connectedCallback() {
    if (this.#connection.signal.aborted) this.#connection = new AbortController();
  }

  disconnectedCallback() {
    this.#connection.abort();
  }
}

/** An element that shows one piece of the reader's work, always as the store holds it. */
export class WorkElement extends PageElement {
  /** @type {Undo} */
  undo = new Undo(this.querySelector(":scope > figure > form") ?? this, () => this.entries.map(({ key }) => key));

  /** Where its work is kept. @returns {import("./store.js").Entry[]} */
  get entries() {
    return [];
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    store.addEventListener("change", (event) => {
      if (!this.entries.some((entry) => entry.isStale)) return;
      this.undo.withdraw();
      this.restore(/** @type {CustomEvent} */ (event).detail);
    }, this.whileConnected);
    // WebKit empties the forms that have autocomplete off, some time after it has brought their page back.
    const forms = this.getElementsByTagName("form");
    addEventListener("pagehide", ({ persisted }) => {
      for (const form of persisted ? forms : []) form.autocomplete = "on";
    }, this.whileConnected);
    addEventListener("pageshow", () => {
      for (const form of forms) form.autocomplete = "off";
    }, this.whileConnected);
  }

  /** Show what the store holds, or the page as it came. @param {StorageEvent} [_cause] if another tab has just written */
  restore(_cause) {}
}
