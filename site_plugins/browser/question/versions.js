// Which values an exercise shows: those that the page's address sets for everyone, or those that she has drawn.
import { create } from "../shared/dom.js";
import { say } from "../shared/words.js";

const asked = () => new URLSearchParams(location.search).get("variant");

/** The N of ?variant=N, or 0. */
export const fixedVersion = () => /^[1-9]\d{0,8}$/.test(asked() ?? "") ? Number(asked()) : 0;

/** Version 1 has an exercise's first variant, version 2 its second, and so on, round and round.
 * @template T @param {number} version @param {T[]} variants */
export const inVersion = (version, variants) => variants[(version - 1) % variants.length];

/** Say so above the first exercise that has variants. @param {HTMLElement} exercise */
export function announceVersion(exercise) {
  exercise.toggleAttribute("data-fixed", fixedVersion() > 0);
  if (asked() === null || document.querySelector(".lesson-version")) return;
  const textContent = fixedVersion() ? say("version_fixed", { number: fixedVersion() }) : say("version_unknown");
  exercise.before(create("p", { className: "lesson-version", textContent }));
}

/** Draws variants at random, and all the others before one comes again. @template T */
export class Urn {
  #all;
  #unseen;

  /** @param {T[]} all */
  constructor(all) {
    this.#all = this.#unseen = all;
  }

  /** @param {T} variant */
  see(variant) {
    this.#unseen = this.#unseen.filter((other) => other !== variant);
  }

  /** @param {T} shown */
  drawOtherThan(shown) {
    this.see(shown);
    if (!this.#unseen.length) this.#unseen = this.#all.filter((variant) => variant !== shown);
    return this.#unseen[Math.floor(Math.random() * this.#unseen.length)];
  }
}
