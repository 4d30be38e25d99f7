import { readDecimal } from "../shared/decimals.js";

/** @typedef {{low?: string, high?: string}} Range The answers that count as one, as the build wrote them. */

/**
 * @param {string} text @param {Range} right @param {Range[]} mistakes
 * @returns {{verdict: "right" | "wrong" | "unreadable", mistake?: number}} with the rank of a foreseen mistake
 */
export function judge(text, right, mistakes) {
  const answer = readDecimal(text);
  /** @param {Range} range */
  const holds = ({ low, high }) => Number(low) <= answer && answer <= Number(high);
  if (Number.isNaN(answer)) return { verdict: "unreadable" };
  if (holds(right)) return { verdict: "right" };
  return mistakes.some(holds) ? { verdict: "wrong", mistake: mistakes.findIndex(holds) } : { verdict: "wrong" };
}
