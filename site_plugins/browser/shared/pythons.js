// Cells that share their variables have a worker of their own, until the reader leaves the page. So have the figures
// of a page's setup, and those that need wheels. The other cells take turns in one worker, and the other figures too.

/** @typedef {import("./python.js").Python} Python */

/** Workers by their key. That of the empty key lasts from page to page. */
export class Pythons {
  /** @type {Map<string, Python>} */ #byKey = new Map();
  #create;

  /** @param {(key: string) => Python} create */
  constructor(create) {
    this.#create = create;
  }

  /** @param {string} key */
  for(key) {
    if (!this.#byKey.has(key)) this.#byKey.set(key, this.#create(key));
    return /** @type {Python} */ (this.#byKey.get(key));
  }

  /** @param {string} key */
  forget(key) {
    if (!key) return;
    this.#byKey.get(key)?.stop({ stopped: true, skipped: true });
    this.#byKey.delete(key);
  }

  /** Give another chance to those that could not start. */
  retry() {
    for (const python of this.#byKey.values()) if (python.failed) python.retry();
  }
}
