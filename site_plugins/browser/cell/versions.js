// A cell's code, kept under "cell RANK-HASH", where the hash is that of the author's code.
import { store } from "../shared/store.js";

const MOST_SET_ASIDE = 10;

/** The keys of the edits that belong to none of the page's cells. @param {string[]} keys of those cells */
function orphans(keys) {
  const saved = store.names().filter((name) => /^cell \d+-\w+$/.test(name)).map((name) => name.slice("cell ".length));
  return saved.filter((key) => !keys.includes(key));
}

/** An edit whose cell has moved or, failing that, has been rewritten in its place.
 * @param {string} key @param {string[]} keys */
function heirloom(key, keys) {
  const [rank, hash] = key.split("-"), hashes = keys.map((other) => other.split("-")[1]);
  const moved = orphans(keys).find((orphan) => orphan.endsWith(`-${hash}`));
  const rewritten = orphans(keys).find((orphan) =>
    orphan.startsWith(`${rank}-`) && !hashes.includes(orphan.split("-")[1])
  );
  return moved ?? rewritten;
}

/** The code of cells that the author has removed. @param {string[]} keys */
export const unclaimedCode = (keys) => orphans(keys).map((key) => store.entry(`cell ${key}`).read());

/** The reader's code, and the versions that a reset or another tab has replaced. */
export class Versions {
  #current;
  #aside;
  #original;
  /** What this tab last read or wrote. @type {string | null} */
  #seen = null;
  /** Stands in for the store, should it fail. @type {string[]} */
  #asideHere = [];

  /** @param {string} key @param {string} original */
  constructor(key, original) {
    this.key = key;
    this.#current = store.entry(`cell ${key}`);
    this.#aside = store.record(`aside ${key}`);
    this.#original = original;
  }

  get storageKey() {
    return this.#current.key;
  }

  /** @returns {string[]} oldest first */
  get aside() {
    const { codes } = this.#aside.read();
    return store.works ? Array.isArray(codes) ? codes : [] : this.#asideHere;
  }

  set aside(codes) {
    this.#asideHere = [...new Set(codes)].filter((code) => code !== this.#original).slice(-MOST_SET_ASIDE);
    this.#aside.write(this.#asideHere.length ? { codes: this.#asideHere } : undefined);
  }

  /** Take over the code saved for an earlier edition. @param {string[]} keys @returns {boolean} if it differed */
  inherit(keys) {
    const old = this.#current.read() === null && heirloom(this.key, keys);
    if (!old) return false;
    const entry = store.entry(`cell ${old}`);
    this.#current.write(String(entry.read()));
    if (store.works) entry.forget();
    return old.split("-")[1] !== this.key.split("-")[1];
  }

  read() {
    this.#seen = this.#current.read();
    return this.#seen ?? this.#original;
  }

  /** @param {string} code @returns {boolean} whether another tab's code, unseen here, was set aside */
  write(code) {
    const theirs = this.#current.read(), unseen = store.works && theirs !== null && theirs !== this.#seen;
    if (unseen) this.aside = [...this.aside, theirs];
    this.#seen = code === this.#original ? null : code;
    if (this.#seen === null) this.#current.forget();
    else this.#current.write(code);
    return unseen;
  }

  /** Exchange this code for the latest one set aside. @param {string} code */
  swap(code) {
    const others = this.aside.filter((other) => other !== code), latest = others.pop() ?? code;
    this.aside = [code, ...others];
    return latest;
  }
}
