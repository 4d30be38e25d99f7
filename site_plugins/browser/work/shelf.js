/** One of the browser's two storages. What it refuses to keep is held in memory, so the page works all the same. */
export class Shelf {
  /** @type {Map<string, string | null>} */ #refused = new Map();
  #area;
  #onRefusal;

  /** @param {"localStorage" | "sessionStorage"} area @param {() => void} onRefusal */
  constructor(area, onRefusal) {
    this.#area = area;
    this.#onRefusal = onRefusal;
  }

  /** @param {string} key */
  read(key) {
    return this.#refused.has(key) ? this.#refused.get(key) ?? null : this.#attempt((s) => s.getItem(key)) ?? null;
  }

  /** @param {string} key @param {string | null} text null to forget it */
  write(key, text) {
    this.#refused.set(key, text);
    this.#attempt((storage) => {
      if (text === null) storage.removeItem(key);
      else storage.setItem(key, text);
      this.#refused.delete(key);
    });
  }

  keys() {
    const keys = new Set([...this.#attempt(Object.keys) ?? [], ...this.#refused.keys()]);
    return [...keys].filter((key) => this.#refused.get(key) !== null);
  }

  /** @template T @param {(storage: Storage) => T} use */
  #attempt(use) {
    try {
      return use(globalThis[this.#area]);
    } catch {
      this.#onRefusal();
    }
  }
}
