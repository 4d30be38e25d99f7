// A cell's code, kept under "cell RANK-HASH", where the hash is that of the author's code.
import { all } from "../shared/dom.js";
import { Entry, store } from "../work/store.js";

const MOST_SET_ASIDE = 10;

const keysInPage = () => all(document, "lesson-cell").map((cell) => String(cell.dataset.key));

/** The keys of the edits that belong to none of the page's cells. @param {string[]} keys of those cells */
function orphans(keys) {
  const here = store.entries().filter(({ key, name }) => /^cell \d+-\w+$/.test(name) && key === new Entry(name).key);
  const saved = here.map(({ name }) => name.slice("cell ".length));
  return saved.filter((key) => !keys.includes(key));
}

/** An edit whose cell has moved or, failing that, has been rewritten in its place. @param {string} key */
function heirloom(key) {
  const keys = keysInPage(), unclaimed = orphans(keys);
  const [rank, hash] = key.split("-"), hashes = keys.map((other) => other.split("-")[1]);
  const moved = unclaimed.find((orphan) => orphan.endsWith(`-${hash}`));
  const rewritten = unclaimed.find((orphan) => orphan.startsWith(`${rank}-`) && !hashes.includes(orphan.split("-")[1]));
  return moved ?? rewritten;
}

/** The code of cells that the author has removed. */
export const unclaimedCode = () => orphans(keysInPage()).map((key) => new Entry(`cell ${key}`).read());

/** The reader's code, and the versions that a reset or another tab has replaced. */
export class Versions {
  #current;
  #aside;
  #original;

  /** @param {string} key @param {string} original */
  constructor(key, original) {
    this.key = key;
    this.#current = new Entry(`cell ${key}`);
    this.#aside = new Entry(`aside ${key}`);
    this.#original = original;
  }

  /** That of her code comes first. */
  get entries() {
    return [this.#current, this.#aside];
  }

  /** @returns {string[]} oldest first */
  get aside() {
    const { codes } = this.#aside.readRecord();
    return Array.isArray(codes) ? codes : [];
  }

  set aside(versions) {
    const codes = [...new Set(versions)].filter((code) => code !== this.#original).slice(-MOST_SET_ASIDE);
    this.#aside.writeRecord(codes.length ? { codes } : undefined);
  }

  /** Take over the code saved for an earlier edition. @returns {boolean} if it differed */
  inherit() {
    const old = store.read(this.#current.key) === null && heirloom(this.key);
    if (!old) return false;
    const entry = new Entry(`cell ${old}`);
    this.#current.write(entry.read());
    if (store.works) entry.write(null);
    return old.split("-")[1] !== this.key.split("-")[1];
  }

  read() {
    return this.#current.read() ?? this.#original;
  }

  /** @param {string} code @returns {boolean} whether another tab's code, unseen here, was set aside */
  write(code) {
    const theirs = this.#current.isStale ? this.#current.read() : null;
    if (theirs !== null) this.aside = [...this.aside, theirs];
    this.#current.write(code === this.#original ? null : code);
    return theirs !== null;
  }

  /** Exchange this code for the latest one set aside. @param {string} code */
  swap(code) {
    const others = this.aside.filter((other) => other !== code), latest = others.pop() ?? code;
    this.aside = [code, ...others];
    return latest;
  }
}
