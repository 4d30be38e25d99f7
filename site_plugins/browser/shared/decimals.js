// The grammar of lesson_core/kit/numerals.py. Both are held to tests/numbers.json.
import { divide, fraction, multiply, raise, toNumber } from "./fractions.js";

const SPACE = "[ \u00a0\u202f\u2009]";
const WHOLE = `[1-9]\\d{0,2}(?:${SPACE}\\d{3})+|\\d+`;
const DECIMALS = `(?:\\d{3}${SPACE})+\\d{1,3}|\\d+`;
const EXPONENT = "[-−+]?\\d{1,3}";
const RAISED = `\\^(?:${EXPONENT}|\\(${EXPONENT}\\)|\\{${EXPONENT}\\})|[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}`;
const MAGNITUDE = new RegExp(
  `^(?:10(?<alone>${RAISED})|(?<whole>${WHOLE})(?:[.,](?<decimals>${DECIMALS}))?` +
    `(?:[eE](?<e>${EXPONENT})|${SPACE}*[×·⋅x*∗]${SPACE}*10(?<power>${RAISED}))?)(?<percent>${SPACE}*%)?$`,
);
const MOST_DIGITS = 100;

/** An unsigned number with no exponent, as it stands inside a formula. */
export const PLAIN_NUMBER = `(?:${WHOLE})(?!\\d)(?:[.,](?:(?:${DECIMALS})(?!\\d))?)?|[.,]\\d+`;

/** @typedef {import("./fractions.js").Fraction} Fraction */
/** @typedef {{value: Fraction, unit?: Fraction}} Written `unit` is the worth of the last digit; a quotient has none. */

/** Digits and a minus, and nothing else. @param {string} text */
const plain = (text) => text.normalize("NFKC").replace("−", "-").replace(/[^-\d]/g, "");

/** @param {string} typed @returns {Written | undefined} */
function readTerm(typed) {
  const [, sign, unsigned] = /** @type {string[]} */ (typed.trim().match(/^([-−–‑+]?)\s*([^]*)$/));
  const text = unsigned.replace(/^(\d+)[.,]$/, "$1").replace(/^[.,](?=\d)/, "0.");
  const found = text.match(MAGNITUDE)?.groups;
  if (!found) return undefined;
  const decimals = plain(found.decimals ?? ""), digits = plain(found.whole ?? "1") + decimals;
  if (digits.length > MOST_DIGITS) return undefined;
  const power = Number(plain(found.alone ?? found.power ?? found.e ?? "0")) - (found.percent ? 2 : 0);
  const unit = raise(fraction(10n), power - decimals.length);
  return { value: multiply(fraction(BigInt(digits) * (sign && sign !== "+" ? -1n : 1n)), unit), unit };
}

/** The number that a text is, if it is one. @param {string} text @returns {Written | undefined} */
export function readExact(text) {
  const terms = text.split("/").map(readTerm), [above, below] = terms;
  if (terms.length === 1) return above;
  return terms.length === 2 && above && below?.value.top ? { value: divide(above.value, below.value) } : undefined;
}

/** The same, rounded only once; NaN if it is no number. @param {string} text */
export function readDecimal(text) {
  const written = readExact(text);
  return written ? toNumber(written.value) : NaN;
}

/** @param {string} value as an input holds it @param {string} mark the decimal mark to show */
export const shown = (value, mark) => value.replace(".", mark).replace("-", "−");
