// Compares an answer with what Python computed at build time. It knows nothing of the page.
import { shown } from "../shared/decimals.js";
import { add, areWithin, divide, fraction, fromRatio, inFull, magnitude, toNumber } from "../shared/fractions.js";
import { readAmount, sidesOf } from "./answers.js";
import { functionsIn, valueAt, written } from "./formula.js";
import { parse, Unreadable } from "./parser.js";

/** @typedef {import("./answers.js").Amount} Amount */
/** @typedef {{values: string[], margin: string, isFloat?: boolean}} Numbers */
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

/** The share of its size by which a float may be off, as in runner/questions.py. */
const ROUNDING = 10n ** 12n;
/** What a float may leave of a zero, as in sin(π). */
const NEARLY_ZERO = fraction(1n, 10n ** 14n);
const ZERO = fraction(0n), TWO = fraction(2n);

/** @param {Amount} typed @param {Amount} expected */
function isEqual(typed, { value, isFloat }, margin = ZERO) {
  const share = fraction(magnitude(value.top), value.bottom * ROUNDING);
  const slack = typed.isFloat || isFloat ? value.top ? share : NEARLY_ZERO : ZERO;
  return areWithin(typed.value, value, add(margin, slack));
}

/** @param {Amount} typed @param {Amount} exact */
const isRounding = (typed, exact) =>
  Boolean(typed.value.top && typed.unit && isEqual(typed, exact, divide(typed.unit, TWO)));

/** Throws if the answer uses what the question refuses.
 * @param {import("./parser.js").Tree | undefined} tree @param {string[]} without */
function refuse(tree, without) {
  if (!tree) return;
  if (without.includes("calculation")) throw new Unreadable("calculation_refused");
  const name = functionsIn(tree).find((used) => without.includes(used));
  if (name) throw new Unreadable("function_refused", { name: name === "relu" ? "ReLU" : name });
}

/** The sides of one field that may stand as her answer, last first: in 1/3 ≈ 0,33, both do.
 * @param {string} text @param {string} mark @param {string[]} without @returns {Amount[] | Unreadable} */
function amountsIn(text, mark, without) {
  try {
    const sides = sidesOf(text, (side) => readAmount(side, mark));
    for (const [rank, side] of sides.slice(1).entries()) {
      const before = sides[rank];
      if (!(isEqual(side, before) || isRounding(side, before) || isRounding(before, side))) {
        throw new Unreadable("sides_differ", { left: shownAmount(before, mark), right: shownAmount(side, mark) });
      }
    }
    refuse(sides[sides.length - 1].tree, without);
    return without.length ? sides.slice(-1) : sides.reverse();
  } catch (error) {
    if (error instanceof RangeError) return new Unreadable("unreadable");
    if (!(error instanceof Unreadable)) throw error;
    if (/_refused$|^sides_differ$|^base_needed$/.test(error.message)) return error;
    const hasLetter = error.message === "unknown_name" && /\d/.test(text);
    return new Unreadable(hasLetter ? "number_wanted" : "unreadable", error.blanks);
  }
}

/** @param {Amount} amount @param {string} mark */
function shownAmount({ value, isFloat }, mark) {
  const text = inFull(value), isLongRatio = text.includes("/") && (isFloat || text.length > 20);
  return shown(isLongRatio ? String(toNumber(value)).replace(/e\+?(.*)/, " × 10^$1") : text, mark).replace("-", "−");
}

/** @param {string[]} texts @param {Numbers} right @param {Numbers[]} mistakes @param {string} mark
 * @param {string[]} [without] the functions that she may not use, or "calculation" @returns {Judgement} */
export function judgeNumbers(texts, right, mistakes, mark, without = []) {
  const isOne = texts.length === 1, ranks = [...texts.keys()];
  const attempts = texts.map((text) => amountsIn(text, mark, without));
  const fault = attempts.find((attempt) => attempt instanceof Unreadable);
  if (fault) {
    const word = fault.message === "unreadable" && !isOne ? "entries_unreadable" : fault.message;
    const faulty = ranks.filter((rank) => attempts[rank] instanceof Unreadable);
    return { verdict: "unreadable", word, blanks: fault.blanks, faulty };
  }
  const fields = /** @type {Amount[][]} */ (attempts);
  /** @param {Numbers} numbers @param {number} rank @returns {Amount} */
  const entry = ({ values, isFloat }, rank) => ({ value: fromRatio(values[rank]), isFloat });
  /** The side of that field that gives this entry. @param {Numbers} expected @param {number} rank */
  const match = (expected, rank) =>
    fields[rank].find((side) => isEqual(side, entry(expected, rank), fromRatio(expected.margin)));
  const read = ranks.map((rank) => shownAmount(match(right, rank) ?? fields[rank][0], mark));
  const faulty = ranks.filter((rank) => !match(right, rank));
  if (!faulty.length) return { verdict: "right", word: "right", read };
  const mistake = mistakes.findIndex((other) => ranks.every((rank) => match(other, rank)));
  if (mistake >= 0) return { verdict: "wrong", word: "foreseen", read, faulty, mistake };
  const isRounded = faulty.every((rank) => isRounding(fields[rank][0], entry(right, rank)));
  const rounded = right.margin === "0" ? "rounded" : "too_rounded";
  const wrong = isOne ? "wrong" : faulty.length === 1 ? "entry_wrong" : "entries_wrong";
  return { verdict: "wrong", word: isRounded ? rounded : wrong, blanks: { count: faulty.length }, read, faulty };
}

/** @param {string} text @param {Record<string, number>[]} points @param {Sampled} right @param {Sampled[]} mistakes
 * @param {string} mark @param {string[]} [without] the functions that she may not use @returns {Judgement} */
export function judgeFormula(text, points, right, mistakes, mark, without = []) {
  const variables = Object.keys(points[0]);
  /** @param {import("./parser.js").Tree} tree */
  const valuesOf = (tree) => points.map((point) => valueAt(tree, point));
  let tree;
  try {
    const sides = sidesOf(text, (side) => parse(side, variables));
    tree = sides[sides.length - 1];
    const last = valuesOf(tree);
    /** @param {number} value @param {number} rank */
    const isApart = (value, rank) => Math.abs(value - last[rank]) > 2 * right.margins[rank] + 1e-9 * Math.abs(value);
    const other = sides.find((side) => valuesOf(side).some(isApart));
    if (other) throw new Unreadable("sides_differ", { left: written(other, mark), right: written(tree, mark) });
    refuse(tree, without);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const blanks = { ...error.blanks, variables: variables.join(", ") };
    return { verdict: "unreadable", word: text.trim() ? error.message : "formula_empty", blanks, faulty: [0] };
  }
  const got = valuesOf(tree), read = [written(tree, mark)];
  /** @param {Sampled} expected */
  const agrees = ({ values, margins }) =>
    values.every((value, rank) =>
      value === null ? !Number.isFinite(got[rank]) : Math.abs(got[rank] - value) <= margins[rank]
    );
  if (agrees(right)) return { verdict: "right", word: "right", read };
  const mistake = mistakes.findIndex(agrees), hole = points[got.findIndex((value) => !Number.isFinite(value))];
  if (mistake >= 0) return { verdict: "wrong", word: "foreseen", read, faulty: [0], mistake };
  const at = Object.entries(hole ?? {}).map(([name, x]) =>
    Number.isInteger(x) ? `${name} = ${shown(String(x), mark)}` : `${name} ≈ ${shown(x.toPrecision(3), mark)}`
  ).join(" ; ");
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
