// All the reader's work on a course as one file, to open on another computer.
import { checksum } from "../shared/checksum.js";

/** @typedef {import("./course.js").Course} Course */
/** @typedef {{page: string, name: string, text: string}} Kept `page` is a path. */

const FORMAT = "mkdocs-lesson work", VERSION = 1;
/** Browsers keep about half as much. */
export const MOST_BYTES = 10_000_000;

/** Its message is the key of what to tell the reader. */
export class BadFile extends Error {
  /** @param {string} word @param {Record<string, unknown>} [blanks] */
  constructor(word, blanks = {}) {
    super(word);
    this.blanks = blanks;
  }
}

/** Pages are named from the course's root, so the course may move. @param {Kept[]} entries @param {Course} course */
export function writeWork(entries, { name, address, root }) {
  const work = entries.map((entry) => [entry.page.slice(root.length), entry.name, entry.text]);
  const file = { format: FORMAT, version: VERSION, course: { name, address }, work };
  return JSON.stringify({ ...file, checksum: checksum(JSON.stringify(work)) }, null, 1);
}

/** What the file holds, and how many of its pieces are for pages that the course no longer has. Throws a BadFile.
 * @param {string} text @param {Course} course @returns {{entries: Kept[], leftOut: number}} */
export function readWork(text, course) {
  if (!text.slice(0, 100).includes(FORMAT)) throw new BadFile("work_file_unknown");
  const file = parsed(text);
  if (file.version > VERSION) throw new BadFile("work_file_newer");
  /** @type {string[][]} */
  const work = file.work;
  /** @param {unknown} piece */
  const isPiece = (piece) => Array.isArray(piece) && piece.length === 3 && piece.every((s) => typeof s === "string");
  const isWhole = file.course && Array.isArray(work) && work.every(isPiece);
  if (!isWhole || file.checksum !== checksum(JSON.stringify(work))) throw new BadFile("work_file_damaged");
  // A course may be renamed, or moved.
  if (file.course.name !== course.name && file.course.address !== course.address) {
    throw new BadFile("work_file_elsewhere", { name: String(file.course.name).slice(0, 100) });
  }
  const entries = work.map(([path, name, text]) => ({ page: course.pageAt(course.root + path) ?? "", name, text }));
  const known = entries.filter(({ page }) => page);
  return { entries: known, leftOut: entries.length - known.length };
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new BadFile("work_file_damaged");
  }
}
