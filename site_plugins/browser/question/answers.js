// Reads what a student has typed in a field: a name, then a chain of equalities, then the thing that she counts.
import { readExact } from "../shared/decimals.js";
import { fraction, magnitude, multiply } from "../shared/fractions.js";
import { exactly, valueAt } from "./formula.js";
import { FUNCTIONS, parse, Unreadable } from "./parser.js";

/** @typedef {import("../shared/fractions.js").Fraction} Fraction */
/** @typedef {import("./parser.js").Tree} Tree */
/**
 * @typedef {object} Amount
 * @property {Fraction} value
 * @property {Fraction} [unit] the worth of its last digit, if it is written as one decimal
 * @property {Tree} [tree] the calculation, unless it is a plain number
 * @property {boolean} [isFloat] whether it is known only to fifteen digits, as exp(-1) is
 */

const LONGEST = 1000;
/** y, L’(w), dL/dw, ∂L/∂W(2)1. */
const NAME = /^(?:[\p{L}∂∇](?:[\p{L}\p{M}\p{N}_'′’∂∇/ ]|\([^()]*\))*)?$/u;
const CALL = new RegExp(`^(?:${FUNCTIONS.join("|")}) *\\(`, "i");
const COUNTED = /\s+(?:d['’]|de\s+)?(\p{L}[\p{L}-]{2,})\.?$/u;
/** Words after a number that make it another one. @type {[RegExp, bigint][]} */
const MULTIPLES = [
  [/^(?:mille|milliers?|thousands?)$/i, 10n ** 3n],
  [/^millions?$/i, 10n ** 6n],
  [/^milliards?$/i, 10n ** 9n],
];
const OTHER_NUMBER_WORDS =
  /^(?:demie?|tiers|quart|\S*i[eè]me|\S*aine|cent|pour-?cent|percent|\S*illion|moins|plus|fois|carré|cube|négatif|degré|factorielle|half|halves|third|quarter|\S*th|hundred|dozen|squared|cubed|deux|trois|quatre|cinq|six|sept|huit|neuf|dix|vingt)s?$/i;

/**
 * Read each side of `15 + 8 = 23`. The first may only name the result, as in `L’(w) = …`.
 * @template T @param {string} text @param {(side: string) => T} read throws Unreadable @returns {T[]}
 */
export function sidesOf(text, read) {
  if (text.length > LONGEST) throw new Unreadable("answer_too_long");
  const sides = text.split(/[=≈≃]/).map((side) => side.trim()), last = String(sides.pop());
  if (sides.length && NAME.test(sides[0]) && !CALL.test(sides[0])) sides.shift();
  const steps = sides.flatMap((side) => {
    try {
      return [read(side)];
    } catch (error) {
      // A step in her own notation, such as 3h − 4, is not ours to judge.
      if (error instanceof Unreadable && /\p{L}/u.test(side)) return [];
      throw error;
    }
  });
  return [...steps, read(last)];
}

/** A number or a calculation, and perhaps what it counts: 23 paramètres.
 * @param {string} text @param {string} mark the decimal mark @returns {Amount} */
export function readAmount(text, mark) {
  try {
    return readCalculation(text, mark);
  } catch (error) {
    const [ending, word] = text.match(COUNTED) ?? [];
    if (!(error instanceof Unreadable && ending)) throw error;
    const [, times] = MULTIPLES.find(([name]) => name.test(word)) ?? [];
    if (!times && (OTHER_NUMBER_WORDS.test(word) || FUNCTIONS.includes(word.toLowerCase()))) throw error;
    const before = text.slice(0, -ending.length), isMultiple = !times && /\s(?:mill\p{L}+|thousands?)$/iu.test(before);
    const amount = isMultiple ? readAmount(before, mark) : readCalculation(before, mark);
    if (!times) return amount;
    if (!amount.unit) throw error; // In 1 + 2 millions, what is multiplied?
    return { value: multiply(amount.value, fraction(times)), unit: multiply(amount.unit, fraction(times)) };
  }
}

/** @param {string} typed @param {string} mark @returns {Amount} */
function readCalculation(typed, mark) {
  // Where the decimal mark is a comma, 3.10^-1 is a product.
  const text = mark === "," ? typed.replace(/(\d)\.(?=10[\^⁻⁰¹²³⁴-⁹])/g, "$1×") : typed;
  const number = readExact(text);
  if (number && (number.unit || isInLowestTerms(text, number.value))) return number;
  // An x is a times sign in 16x16 and in 6 x -1, and a letter in 6x-1.
  const tree = parse(text.replace(/([\d)]\s*)x(?=\s*[\d(])|([\d)]\s+)x(?=\s+[-−]\d)/g, "$1$2*"), []);
  const value = number?.value ?? exactly(tree);
  if (value) return { value, tree };
  const float = readExact(valueAt(tree, {}).toPrecision(15));
  if (!float) throw new Unreadable("unreadable");
  return { value: float.value, tree, isFloat: true };
}

/** 1/3 is a number, whereas 12/4 is a division still to do. @param {string} text @param {Fraction} value */
const isInLowestTerms = (text, { top, bottom }) =>
  bottom > 1n && text.replace(/[^\d/.,]/g, "") === `${magnitude(top)}/${bottom}`;
