import { store } from "./store.js";

/** An element that shows some of the reader's work. */
export class WorkElement extends HTMLElement {
  #connection = new AbortController();

  /** For listeners that must not outlive the element's page. */
  get whileConnected() {
    return { signal: this.#connection.signal };
  }

  connectedCallback() {
    if (this.#connection.signal.aborted) this.#connection = new AbortController();
    store.addEventListener("replace", () => this.restore(), this.whileConnected);
  }

  disconnectedCallback() {
    this.#connection.abort();
  }

  /** Show what the store holds, or the page as it came. */
  restore() {}
}
