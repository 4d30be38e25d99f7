// Which addresses are this course's. Several courses may share one origin, and so one storage, even one inside another.

/** @typedef {{name: string, pages: string[]}} Outline As the build gives it, with addresses from the site's root. */

/** A figure's own page, or a deck. Each keeps its own work: a lecturer does not want her answers on the wall. */
const EMBED = /(?:figure-[^/]*|slides)\.html$/;

/** What all the spellings of one page's address have in common: a/, a/index.html and a.html. @param {string} path */
function stem(path) {
  const plain = path.replace(/(?:%[\da-f]{2})+/gi, (bytes) => String(new URLSearchParams(`a=${bytes}`).get("a")));
  return plain.replace(/(?:^|\/)index\.html$|\.html$|\/$/, "");
}

export class Course {
  #pages;

  /** @param {string} root the site's whole address @param {Outline} outline */
  constructor(root, { name, pages }) {
    this.name = name;
    this.address = root;
    this.root = new URL(root).pathname;
    const paths = pages.map((page) => new URL(page, root).pathname.replace(/\/index\.html$/, "/"));
    this.#pages = new Map(paths.map((path) => [stem(path), path]));
  }

  /** The one path that a page's work is kept under, or nothing if the page is not ours. @param {string} path */
  pageAt(path) {
    const page = this.#pages.get(stem(path));
    const isEmbed = EMBED.test(path) && this.#pages.has(stem(path.replace(EMBED, "").replace(/\.$/, ".html")));
    return page ?? (isEmbed ? path : undefined);
  }
}
