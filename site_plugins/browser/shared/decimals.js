// The grammar of lesson_core/kit/numerals.py. Both are held to tests/numbers.json.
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

/** @typedef {{digits: bigint, power: number}} Term Its value is digits × 10^power. */

/** Digits and a minus, and nothing else. @param {string} text */
const plain = (text) => text.normalize("NFKC").replace("−", "-").replace(/[^-\d]/g, "");

/** @param {string} typed @returns {Term | undefined} */
function readTerm(typed) {
  const [, sign, unsigned] = /** @type {string[]} */ (typed.trim().match(/^([-−–‑+]?)\s*([^]*)$/));
  const text = unsigned.replace(/^(\d+)[.,]$/, "$1").replace(/^[.,](?=\d)/, "0.");
  const found = text.match(MAGNITUDE)?.groups;
  if (!found) return undefined;
  const decimals = plain(found.decimals ?? ""), digits = plain(found.whole ?? "1") + decimals;
  if (digits.length > MOST_DIGITS) return undefined;
  const power = Number(plain(found.alone ?? found.power ?? found.e ?? "0")) - (found.percent ? 2 : 0);
  return { digits: BigInt(digits) * (sign && sign !== "+" ? -1n : 1n), power: power - decimals.length };
}

/** The number that a text is, rounded only once; NaN if it is none. @param {string} text */
export function readDecimal(text) {
  const terms = text.split("/").map(readTerm);
  const [above, below] = terms.length === 1 ? [terms[0], { digits: 1n, power: 0 }] : terms;
  if (terms.length > 2 || !above || !below?.digits) return NaN;
  const guard = 2 * MOST_DIGITS;
  return Number(`${above.digits * 10n ** BigInt(guard) / below.digits}e${above.power - below.power - guard}`);
}

/** @param {string} value as an input holds it @param {string} mark the decimal mark to show */
export const shown = (value, mark) => value.replace(".", mark).replace("-", "−");
