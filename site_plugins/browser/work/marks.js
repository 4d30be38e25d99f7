import { Entry, store } from "./store.js";

/** @typedef {{answer?: string, verdict?: string, values?: string, fields?: string[], isOpen?: boolean}} Attempt */
/** @typedef {Attempt & {success?: Attempt, versions?: Record<string, Attempt>}} Kept */

/** What is kept of one exercise: the latest attempt, and an earlier success, which trying again does not lose.
 * An attempt at the values that a teacher's link sets is kept apart, in `versions`, and replaces none of her own. */
export class Mark {
  #version;

  /** @param {string} key @param {string} [page] its path, if it is not this page
   * @param {string} [version] the values that a link sets */
  constructor(key, page, version) {
    this.entry = new Entry(`question ${key}`, page);
    this.#version = version;
  }

  /** @returns {Attempt} */
  read() {
    const { success: _, versions, ...own } = this.#kept;
    return this.#version && versions?.[this.#version] || own;
  }

  /** @param {Attempt} attempt */
  write(attempt) {
    const { success, versions, ...own } = this.#kept;
    const isWork = attempt.answer || attempt.values || (attempt.isOpen && attempt.verdict) || success || versions;
    if (this.#version) this.entry.writeRecord({ ...own, success, versions: { ...versions, [this.#version]: attempt } });
    else this.entry.writeRecord(isWork ? { ...attempt, success, versions } : undefined);
    store.dispatchEvent(new Event("mark"));
  }

  keepSuccess() {
    const attempt = this.read();
    if (attempt.verdict === "right") this.entry.writeRecord({ ...this.#kept, success: attempt });
  }

  /** @returns {{status: "right" | "wrong" | "written" | "to_do", answer: string, values: string}} */
  get best() {
    const { success, versions, ...own } = this.#kept, attempts = [own, ...Object.values(versions ?? {})];
    const best = attempts.find(({ verdict }) => verdict === "right") ?? success ??
      attempts.find(({ answer }) => answer);
    const { verdict, answer = "", values = "", isOpen } = best ?? own;
    const unjudged = isOpen && answer ? "written" : "to_do";
    return { status: verdict === "right" || verdict === "wrong" ? verdict : unjudged, answer, values };
  }

  /** @returns {Kept} */
  get #kept() {
    return this.entry.readRecord();
  }
}
