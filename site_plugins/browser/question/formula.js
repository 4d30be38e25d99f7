// What a parsed formula is worth, and how to write it back.
import { shown } from "../shared/decimals.js";
import { add, divide, floor, inFull, multiply, negate, raise, subtract, toNumber } from "../shared/fractions.js";

/** @typedef {import("./parser.js").Tree} Tree */
/** @typedef {import("../shared/fractions.js").Fraction} Fraction */

/** The largest whole number whose factorial is a finite float. */
const LAST_FACTORIAL = 170;

/** @param {number} n @returns {number} */
const factorial = (n) => !Number.isInteger(n) || n < 0 || n > LAST_FACTORIAL ? NaN : n ? n * factorial(n - 1) : 1;

/** In how many ways k things can be taken among n. @param {number} n @param {number} k */
function binomial(n, k) {
  if (!Number.isInteger(n) || !Number.isInteger(k) || k < 0 || k > n) return NaN;
  let ways = 1;
  for (let taken = 0; taken < Math.min(k, n - k) && ways < Infinity; taken++) ways = ways * (n - taken) / (taken + 1);
  return ways;
}

/** Floats make 2.9999999999999996 of log₁₀ 1000, whose floor is 3 all the same. @param {number} x */
const withoutNoise = (x) => Math.abs(x - Math.round(x)) <= 1e-12 * Math.abs(x) ? Math.round(x) : x;

/** @type {Record<string, (...args: number[]) => number>} */
const IN_FLOATS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": Math.pow,
  "!": factorial,
  negate: (a) => -a,
  ln: Math.log,
  log: (base, x) => base ? Math.log(x) / Math.log(base) : NaN,
  exp: Math.exp,
  sqrt: Math.sqrt,
  cbrt: Math.cbrt,
  abs: Math.abs,
  max: Math.max,
  min: Math.min,
  floor: (x) => Math.floor(withoutNoise(x)),
  ceil: (x) => Math.ceil(withoutNoise(x)),
  binom: binomial,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  arcsin: Math.asin,
  arccos: Math.acos,
  arctan: Math.atan,
  sinh: Math.sinh,
  cosh: Math.cosh,
  tanh: Math.tanh,
  relu: (z) => Math.max(0, z),
  sigmoid: (z) => 1 / (1 + Math.exp(-z)),
};

/** @type {Record<string, (...args: Fraction[]) => Fraction>} */
const EXACTLY = {
  "+": add,
  "-": subtract,
  "*": multiply,
  "/": divide,
  "^": (a, b) => raise(a, toNumber(b)),
  negate,
  floor,
  ceil: (a) => negate(floor(negate(a))),
};

/** @param {Tree} tree @param {Record<string, number>} point @returns {number} */
export function valueAt({ op, args, value, name = "" }, point) {
  if (value) return toNumber(value);
  if (op === "variable") return point[name];
  if (op === "constant") return name === "e" ? Math.E : Math.PI;
  const values = args.map((arg) => valueAt(arg, point));
  if (op !== "^" || values[0] >= 0) return IN_FLOATS[op](...values);
  // A negative number has odd roots: (−8)^(1/3) is −2.
  const power = exactly(args[1]);
  if (!power || power.bottom % 2n === 0n) return values[0] ** values[1];
  return (power.top % 2n ? -1 : 1) * (-values[0]) ** values[1];
}

/** Its value, if it is arithmetic on numbers. @param {Tree} tree @returns {Fraction | undefined} */
export function exactly(tree) {
  try {
    return exactValue(tree);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}

/** The functions that it calls; e^x counts as exp. @param {Tree} tree @returns {string[]} */
export function functionsIn({ op, args }) {
  const isExponential = op === "^" && args[0].op === "constant" && args[0].name === "e";
  return [isExponential ? "exp" : op, ...args.flatMap(functionsIn)];
}

/** Throws a RangeError unless the tree is arithmetic on numbers. @param {Tree} tree @returns {Fraction} */
function exactValue({ op, args, value }) {
  if (!value && !(op in EXACTLY)) throw new RangeError();
  return value ?? EXACTLY[op](...args.map(exactValue));
}

/** @type {Record<string, number>} */
const TIGHTNESS = { "+": 1, "-": 1, negate: 2, "*": 3, "/": 3, "^": 4 };
/** @type {Record<string, string>} */
const SIGNS = { "+": " + ", "-": " − ", "*": " × ", "/": "/", "^": "^" };

/** With every product written, and the brackets that show what was divided and what was raised.
 * @param {Tree} tree @param {string} mark the decimal mark @returns {string} */
export function written({ op, args, value, name }, mark) {
  if (value) return shown(inFull(value), mark);
  if (name) return name === "pi" && op === "constant" ? "π" : name;
  const texts = args.map((arg) => written(arg, mark));
  if (op === "!") return args[0].args.length ? `(${texts[0]})!` : `${texts[0]}!`;
  if (op === "log") return `log_${texts[0]}(${texts[1]})`;
  if (op === "floor" || op === "ceil") return op === "floor" ? `⌊${texts[0]}⌋` : `⌈${texts[0]}⌉`;
  if (!(op in TIGHTNESS)) return `${op}(${texts.join(mark === "," ? " ; " : ", ")})`;
  const operands = args.map(({ op: inner }, rank) => {
    const looser = TIGHTNESS[op] - (TIGHTNESS[inner] ?? 9), isLast = rank === args.length - 1;
    const isLeadingSign = inner === "negate" && !isLast && op !== "^";
    const isUnclear = (inner === "negate" && isLast) || (inner === "/" && op === "*");
    const isRegrouped = looser === 0 && (op === "^" || (isLast && op !== "*"));
    return !isLeadingSign && (looser > 0 || isUnclear || isRegrouped) ? `(${texts[rank]})` : texts[rank];
  });
  return op === "negate" ? `−${operands[0]}` : operands.join(SIGNS[op]);
}
