import { store } from "../shared/store.js";

/** @typedef {{answer?: string, verdict?: string, values?: string, fields?: string[]}} Attempt */

/** What is kept of one exercise: the latest attempt, and an earlier success, which trying again does not lose. */
export class Mark {
  #record;

  /** @param {string} key @param {string} [page] its path, if it is not this page */
  constructor(key, page) {
    this.#record = store.record(`question ${key}`, page);
  }

  /** @returns {Attempt & {success?: Attempt}} */
  read() {
    return this.#record.read();
  }

  /** @param {Attempt} attempt */
  write(attempt) {
    const { success } = this.read();
    this.#record.write(attempt.answer || attempt.values || success ? { ...attempt, success } : undefined);
    store.dispatchEvent(new Event("mark"));
  }

  keepSuccess() {
    const { success: _, ...attempt } = this.read();
    if (attempt.verdict === "right") this.#record.write({ ...attempt, success: attempt });
  }

  /** @returns {{status: "right" | "wrong" | "to_do", answer: string, values: string}} */
  get best() {
    const { success, ...latest } = this.read();
    const { verdict, answer = "", values = "" } = latest.verdict === "right" ? latest : success ?? latest;
    return { status: verdict === "right" || verdict === "wrong" ? verdict : "to_do", answer, values };
  }
}
