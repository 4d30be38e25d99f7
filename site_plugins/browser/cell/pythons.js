// Cells that share their variables have a worker of their own, until the reader leaves the page.
// All the others take turns in one worker, which forgets each run.

/** @typedef {import("../shared/python.js").Python} Python */

export class Pythons {
  /** @type {Map<string, Python>} */ #byShare = new Map();
  #create;

  /** @param {() => Python} create */
  constructor(create) {
    this.#create = create;
  }

  /** @param {string} share */
  for(share) {
    if (!this.#byShare.has(share)) this.#byShare.set(share, this.#create());
    return /** @type {Python} */ (this.#byShare.get(share));
  }

  /** @param {string} share */
  forget(share) {
    if (!share) return;
    this.#byShare.get(share)?.stop({ stopped: true });
    this.#byShare.delete(share);
  }
}
