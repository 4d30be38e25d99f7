// The one owner of the reader's work. It is kept in her browser, under keys of the form "lesson PAGE NAME".
import { Shelf } from "./shelf.js";

/** @typedef {Map<string, string>} Work Texts, by key. */

const KEY = /^lesson (\S+) (.+)$/;
/** A text that she has given to a figure lasts only as long as her tab, since school computers are shared. */
const FOR_THIS_TAB = /^lesson \S+ figure-/;

/** One text of a page, which remembers what its holder last saw of it. */
export class Entry {
  /** @type {string | null} */ #seen = null;

  /** @param {string} name @param {string} [path] of its page */
  constructor(name, path = location.pathname) {
    this.key = store.keyOf(path, name);
  }

  /** Whether someone else has changed it since. */
  get isStale() {
    return store.read(this.key) !== this.#seen;
  }

  read() {
    return this.#seen = store.read(this.key);
  }

  /** @param {string | null} text null to forget it */
  write(text) {
    store.write(this.key, this.#seen = text);
  }

  /** The same as JSON. What is not an object reads as empty. @returns {Record<string, any>} */
  readRecord() {
    try {
      return { ...JSON.parse(this.read() ?? "{}") };
    } catch {
      return {};
    }
  }

  /** @param {object | undefined} record */
  writeRecord(record) {
    this.write(record ? JSON.stringify(record) : null);
  }
}

/** It fires "change" when anything may have been changed from outside an element: by an erasure, an undo or a file,
 * in another tab (`detail` is then the storage event), or while the page was away. It fires "failure" when first
 * something cannot be kept. */
class Store extends EventTarget {
  /** False once storage has proved forbidden or full. */
  works = true;
  /** @type {import("./course.js").Course} */ course = /** @type {any} */ (undefined);
  #lasting = new Shelf("localStorage", () => this.#fail());
  #ofThisTab = new Shelf("sessionStorage", () => this.#fail());
  /** This tab's texts, by the erasure that was the latest while they were in use. @type {Map<string | null, Work>} */
  #erasedTexts = new Map();

  /** @param {import("./course.js").Course} course */
  open(course) {
    this.course = course;
    const trial = new Entry("trial"); // Find out now, rather than at the reader's first answer.
    trial.write("x".repeat(1000));
    trial.write(null);
    this.#gatherSpellings();
    this.#followErasures();
    addEventListener("storage", (event) => this.#announce(event));
    addEventListener("pageshow", () => this.#announce());
    document.addEventListener("visibilitychange", () => this.#announce());
  }

  /** @param {string} path @param {string} name */
  keyOf(path, name) {
    return `lesson ${this.course.pageAt(path) ?? path} ${name}`;
  }

  /** @param {string} key */
  read(key) {
    return this.#shelfOf(key).read(key);
  }

  /** @param {string} key @param {string | null} text */
  write(key, text) {
    this.#shelfOf(key).write(key, text);
  }

  /** All that is kept for this course. */
  entries() {
    return [...new Set([...this.#lasting.keys(), ...this.#ofThisTab.keys()])].sort().flatMap((key) => {
      const [, path = "", name = ""] = key.match(KEY) ?? [], text = this.read(key);
      const page = name && this.course.pageAt(path);
      return page && text !== null ? [{ key, page, name, text }] : [];
    });
  }

  /** The keys that an erasure or a file may change. */
  get keys() {
    return [...this.entries().map(({ key }) => key), this.#erasureKey];
  }

  /** Change these texts, and have every element show them. @param {Iterable<[string, string | null]>} texts */
  put(texts) {
    for (const [key, text] of texts) this.write(key, text);
    this.#announce();
  }

  erase() {
    const lasting = this.entries().filter(({ key }) => !FOR_THIS_TAB.test(key));
    if (!this.entries().length) return; // Nor has another tab any text, which would have a figure's entry here.
    for (const { key } of lasting) this.write(key, null);
    this.put([[this.#erasureKey, String(Math.random())]]);
  }

  /** No tab can reach another's texts, so an erasure leaves a mark, and each tab drops its own on seeing it. */
  get #erasureKey() {
    return `mkdocs-lesson erasure ${this.course.root}`;
  }

  #followErasures() {
    const [latest, known] = [this.#lasting, this.#ofThisTab].map((shelf) => shelf.read(this.#erasureKey));
    if (latest === known) return;
    const texts = this.entries().filter(({ key }) => FOR_THIS_TAB.test(key));
    this.#erasedTexts.set(known, new Map(texts.map(({ key, text }) => [key, text])));
    for (const { key } of texts) this.write(key, null);
    for (const [key, text] of this.#erasedTexts.get(latest) ?? []) this.write(key, text); // It has been undone.
    this.#ofThisTab.write(this.#erasureKey, latest);
  }

  /** Version 2 kept a page's work under its address as she had opened it, such as a/index.html for a/. */
  #gatherSpellings() {
    for (const { key, page, name, text } of this.entries()) {
      if (this.read(this.keyOf(page, name)) !== null) continue;
      this.write(this.keyOf(page, name), text);
      if (this.works) this.write(key, null);
    }
  }

  /** @param {StorageEvent} [detail] */
  #announce(detail) {
    this.#followErasures();
    this.dispatchEvent(new CustomEvent("change", { detail }));
  }

  /** @param {string} key */
  #shelfOf(key) {
    return FOR_THIS_TAB.test(key) ? this.#ofThisTab : this.#lasting;
  }

  #fail() {
    if (!this.works) return; // Listeners read the store, and would fail in their turn.
    this.works = false;
    this.dispatchEvent(new Event("failure"));
  }
}

export const store = new Store();
