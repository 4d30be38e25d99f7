// The one place where the reader's work is kept: in her browser, and nowhere else.

/** @typedef {"localStorage" | "sessionStorage"} Area The second lasts only as long as the tab. */
/** @typedef {[Area, string, string][]} Backup */

/** @type {Area[]} */
const AREAS = ["localStorage", "sessionStorage"];

/** It fires "failure" when first something cannot be kept, and "replace" when all has been erased or put back. */
class Store extends EventTarget {
  /** False once storage has proved forbidden or full. */
  works = true;

  /** @template T @param {Area} area @param {(storage: Storage) => T} use */
  #attempt(area, use) {
    try {
      return use(globalThis[area]);
    } catch {
      const isNews = this.works; // Listeners read the store, and would fail in their turn.
      this.works = false;
      if (isNews) this.dispatchEvent(new Event("failure"));
      return null;
    }
  }

  /** Find out now, rather than at the reader's first answer. */
  test() {
    const trial = this.entry("trial");
    trial.write("x".repeat(1000));
    trial.forget();
  }

  /** One text of a page. @param {string} name @param {Area} [area] */
  entry(name, area = "localStorage", page = location.pathname) {
    const key = `lesson ${page} ${name}`;
    return {
      key,
      read: () => this.#attempt(area, (storage) => storage.getItem(key)),
      /** @param {string} text */
      write: (text) => void this.#attempt(area, (storage) => storage.setItem(key, text)),
      forget: () => void this.#attempt(area, (storage) => storage.removeItem(key)),
    };
  }

  /** The same, for an object. What is not one reads as empty. @param {string} name @param {string} [page] */
  record(name, page) {
    const entry = this.entry(name, "localStorage", page);
    return {
      /** @returns {Record<string, any>} */
      read() {
        try {
          return { ...JSON.parse(entry.read() ?? "{}") };
        } catch {
          return {};
        }
      },
      /** @param {object | undefined} value */
      write: (value) => value ? entry.write(JSON.stringify(value)) : entry.forget(),
    };
  }

  /** The names of this page's entries. */
  names() {
    const start = this.entry("").key;
    return this.#keys("localStorage", start).map((key) => key.slice(start.length));
  }

  /** Erase the work of every page under a path. @param {string} path @returns {Backup} */
  erase(path) {
    /** @type {Backup} */
    const backup = [];
    for (const area of AREAS) {
      for (const key of this.#keys(area, `lesson ${path}`)) {
        backup.push([area, key, String(globalThis[area].getItem(key))]);
        globalThis[area].removeItem(key);
      }
    }
    this.dispatchEvent(new Event("replace"));
    return backup;
  }

  /** @param {Backup} backup */
  putBack(backup) {
    for (const [area, key, text] of backup) this.#attempt(area, (storage) => storage.setItem(key, text));
    this.dispatchEvent(new Event("replace"));
  }

  /** @param {Area} area @param {string} start */
  #keys(area, start) {
    return (this.#attempt(area, Object.keys) ?? []).filter((key) => key.startsWith(start));
  }
}

export const store = new Store();
