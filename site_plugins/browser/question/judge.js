// Compares an answer with what Python computed at build time. It knows nothing of the page.
import { readExact, shown } from "../shared/decimals.js";
import { areWithin, divide, fraction, fromRatio, inFull } from "../shared/fractions.js";
import { exactValue, valueAt, written } from "./formula.js";
import { parse, rightHandSide, Unreadable } from "./parser.js";

/** @typedef {{values: string[], margin: string}} Numbers */
/** @typedef {{values: (number | null)[], margins: number[]}} Sampled */
/**
 * @typedef {object} Judgement
 * @property {"right" | "wrong" | "unreadable"} verdict
 * @property {string} word the key of what to say
 * @property {Record<string, unknown>} [blanks]
 * @property {string[]} [read] how each field was read
 * @property {number[]} [faulty] the ranks of the fields at fault
 * @property {number} [mistake] the rank of a foreseen mistake
 */

/** 2^8 is exact. What takes a function, such as exp(-1), is known to fifteen digits.
 * @param {import("./parser.js").Tree} tree */
function worthOf(tree) {
  try {
    return exactValue(tree);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return readExact(valueAt(tree, {}).toPrecision(15))?.value;
  }
}

/** A number, or a calculation on numbers. @param {string} typed @param {string} mark
 * @returns {ReturnType<typeof readExact> | {value: import("../shared/fractions.js").Fraction, unit?: undefined}} */
function readAnswer(typed, mark) {
  // Where the decimal mark is a comma, 3.10^-1 is a product.
  const text = rightHandSide(mark === "," ? typed.replace(/(\d)\.(?=10[\^⁻⁰¹²³⁴-⁹])/g, "$1×") : typed);
  try {
    const number = readExact(text);
    if (number) return number;
    const value = worthOf(parse(text.replace(/([\d)]\s*)x(?=\s*[-\d(])/g, "$1*"), []));
    return value && { value };
  } catch (error) {
    if (error instanceof Unreadable || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** @param {string[]} texts @param {Numbers} right @param {Numbers[]} mistakes @param {string} mark
 * @returns {Judgement} */
export function judgeNumbers(texts, right, mistakes, mark) {
  const isOne = texts.length === 1, ranks = [...texts.keys()], attempts = texts.map((text) => readAnswer(text, mark));
  const answers = attempts.flatMap((answer) => answer ?? []);
  if (answers.length < texts.length) {
    const faulty = ranks.filter((rank) => !attempts[rank]);
    return { verdict: "unreadable", word: isOne ? "unreadable" : "entries_unreadable", faulty };
  }
  /** @param {Numbers} expected */
  const misses = ({ values, margin }) =>
    ranks.filter((rank) => !areWithin(answers[rank].value, fromRatio(values[rank]), fromRatio(margin)));
  /** @param {number} rank */
  const isRounded = (rank) => {
    const { value, unit } = answers[rank];
    return value.top && unit && areWithin(value, fromRatio(right.values[rank]), divide(unit, fraction(2n)));
  };
  const read = answers.map(({ value }) => shown(inFull(value), mark)), faulty = misses(right);
  if (!faulty.length) return { verdict: "right", word: "right", read };
  const mistake = mistakes.findIndex((other) => !misses(other).length);
  if (mistake >= 0) return { verdict: "wrong", word: "foreseen", read, faulty, mistake };
  const rounded = right.margin === "0" ? "rounded" : "too_rounded";
  const wrong = isOne ? "wrong" : faulty.length === 1 ? "entry_wrong" : "entries_wrong";
  const blanks = { count: faulty.length };
  return { verdict: "wrong", word: faulty.every(isRounded) ? rounded : wrong, blanks, read, faulty };
}

/** @param {string} text @param {Record<string, number>[]} points
 * @param {Sampled} right @param {Sampled[]} mistakes @param {string} mark @returns {Judgement} */
export function judgeFormula(text, points, right, mistakes, mark) {
  const variables = Object.keys(points[0]);
  let tree;
  try {
    tree = parse(rightHandSide(text), variables);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const blanks = { ...error.blanks, variables: variables.join(", ") };
    return { verdict: "unreadable", word: text.trim() ? error.message : "formula_empty", blanks, faulty: [0] };
  }
  const got = points.map((point) => valueAt(tree, point)), read = [written(tree, mark)];
  /** @param {Sampled} expected */
  const agrees = ({ values, margins }) =>
    values.every((value, rank) =>
      value === null ? !Number.isFinite(got[rank]) : Math.abs(got[rank] - value) <= margins[rank]
    );
  if (agrees(right)) return { verdict: "right", word: "right", read };
  const mistake = mistakes.findIndex(agrees), hole = points[got.findIndex((value) => !Number.isFinite(value))];
  if (mistake >= 0) return { verdict: "wrong", word: "foreseen", read, faulty: [0], mistake };
  const at = Object.entries(hole ?? {}).map(([name, x]) => `${name} ≈ ${shown(x.toPrecision(3), mark)}`).join(" ; ");
  return { verdict: "wrong", word: hole ? "undefined_at" : "wrong", blanks: { at }, read, faulty: [0] };
}

/** @param {boolean[]} ticked @param {boolean[]} right @returns {Judgement} */
export function judgeChoice(ticked, right) {
  if (!ticked.includes(true)) return { verdict: "unreadable", word: "tick_something" };
  const faulty = [...ticked.keys()].filter((rank) => ticked[rank] && !right[rank]);
  if (faulty.length) return { verdict: "wrong", word: "wrong_option", faulty };
  const isWhole = right.every((isRight, rank) => ticked[rank] === isRight);
  return isWhole ? { verdict: "right", word: "right" } : { verdict: "wrong", word: "tick_more" };
}
