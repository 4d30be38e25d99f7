// Reads a formula as students type it, into a tree. Nothing that they type is ever executed.
// checks/grammar.py reads authors' calculations. Both are held to tests/calculations.json.
import { PLAIN_NUMBER, readExact } from "../shared/decimals.js";
import { divide, fraction } from "../shared/fractions.js";

/** @typedef {{op: string, args: Tree[], value?: import("../shared/fractions.js").Fraction, name?: string}} Tree
 * `op` is "number", "variable", "constant", "negate", one of + - * / ^ !, or a function's name. */

const OF_ANGLES = ["sin", "cos", "tan"];
const OF_SEVERAL = ["max", "min", "binom"];
export const FUNCTIONS = [
  ...OF_ANGLES,
  ...OF_SEVERAL,
  ..."exp ln log log2 log10 sqrt cbrt abs floor ceil arcsin arccos arctan sinh cosh tanh relu sigmoid".split(" "),
];
/** What French textbooks call them. A variable of the same name comes first. */
const OTHER_NAMES = { σ: "sigmoid", sigma: "sigmoid", sigmoïde: "sigmoid", sigmoide: "sigmoid", racine: "sqrt" };
const CONSTANTS = ["pi", "e"];
const LONGEST = 300;
const NUMBER = new RegExp(`^(?:${PLAIN_NUMBER})(?:[eE][-+]?\\d{1,3}(?![\\d.,]))?`);
/** Raised digits and signs, and the modifier letters that are not lowered: eˣ, 2ⁿ⁺¹. */
const RAISED = /(?:[⁰¹²³⁴-⁹⁺⁻⁽⁾]|(?![ᵢ-ᵪₐ-ₜⱼʹʼˆ])\p{Lm})+/gu;
/** A base as an index: log₂, log_10, log_{10}. It becomes log#2, so that the base is not taken for part of a name. */
const LOG_IN_A_BASE = /log(?:_\{?(\d+)\}?|([₀-₉]+))/gi;
const BRACKETS = { "(": ")", "[": "]", "{": "}" };
/** @type {[RegExp, string][]} */
const SPELLINGS = [
  [/[−–‑]/g, "-"],
  [/\*\*|ˆ/g, "^"],
  [/[×·⋅∗]/g, "*"],
  [/[÷⁄:]/g, "/"],
  [/π/g, "pi"],
  [/√/g, "sqrt"],
  [/∛/g, "cbrt"],
  [/∜/g, "sqrt sqrt"],
  [/_\{(\w+)\}/g, "_$1"],
  [/([\p{L})][_\d]*\s*)\.(?=\s*[\p{L}(])/gu, "$1*"],
];
/** The signs that stand around a function's argument: for each that opens, the function and the one that closes. */
const FENCES = { "|": ["abs", "|"], "⌊": ["floor", "⌋"], "⌈": ["ceil", "⌉"] };
/** Few keyboards have these. @type {Record<string, string>} */
const GREEK = {
  α: "alpha",
  β: "beta",
  γ: "gamma",
  δ: "delta",
  ε: "epsilon",
  η: "eta",
  θ: "theta",
  λ: "lambda",
  μ: "mu",
  σ: "sigma",
  φ: "phi",
  ω: "omega",
};

/** `word` is the key of what to tell the reader. */
export class Unreadable extends Error {
  /** @param {string} word @param {Record<string, string>} [blanks] */
  constructor(word, blanks = {}) {
    super(word);
    this.blanks = blanks;
  }
}

/** @param {string} text @param {string[]} variables @returns {Tree} */
export function parse(text, variables) {
  if (text.length > LONGEST) throw new Unreadable("answer_too_long");
  // Set apart before NFKC, which would make x2 of x², 21/2 of 2½, and log28 of log₂8.
  const raised = text.replace(LOG_IN_A_BASE, "log#$1$2 ").replace(RAISED, "^($&)").replace(
    /(\d\s*)?([¼-¾⅐-⅞])/g,
    (_, digit, part) => {
      if (digit) throw new Unreadable("operator_missing");
      return `(${part})`;
    },
  );
  const plain = SPELLINGS.reduce((text, [typed, meant]) => text.replace(typed, meant), raised.normalize("NFKC"));
  return new Parser(plain, variables).whole();
}

/** @param {string} op @param {Tree[]} args @returns {Tree} */
const node = (op, ...args) => ({ op, args });

/** w_1 is also w1, and θ also theta. @param {string} name */
function spellingsOf(name) {
  const plain = name.normalize("NFKC"), [, stem = plain, index = ""] = plain.match(/^(.+?)_?(\d[\d_]*)$/) ?? [];
  const stems = Object.entries(GREEK).find((pair) => pair.includes(stem)) ?? [stem];
  const indices = index ? [index, index.replace(/_/g, "")].flatMap((digits) => [digits, `_${digits}`]) : [""];
  return stems.flatMap((start) => indices.map((end) => start + end));
}

class Parser {
  #rest;
  /** Each spelling, longest first, with what it means. @type {[string, Tree][]} */ #names;
  #inBars = false;
  #inAngle = false;

  /** @param {string} text @param {string[]} variables */
  constructor(text, variables) {
    this.#rest = text.trim();
    /** @type {[string, Tree][]} */
    const own = variables.flatMap((name) =>
      spellingsOf(name).map((
        spelling,
      ) => /** @type {[string, Tree]} */ ([spelling, { op: "variable", args: [], name }]))
    );
    // If h is a variable, cosh is its cosine.
    const functions = FUNCTIONS.filter((name) => !(variables.includes("h") && /^(?:sin|cos)h$/.test(name)));
    /** @type {[string, Tree][]} */
    const known = [
      ...functions.map((name) => /** @type {[string, Tree]} */ ([name, node(name)])),
      ...Object.entries(OTHER_NAMES).map(([other, name]) => /** @type {[string, Tree]} */ ([other, node(name)])),
      ...CONSTANTS.map((name) => /** @type {[string, Tree]} */ ([name, { op: "constant", args: [], name }])),
    ];
    this.#names = [...own, ...known].sort(([a], [b]) => b.length - a.length);
  }

  whole() {
    const tree = this.#sum();
    if (this.#rest) throw this.#unexpected();
    return tree;
  }

  /** @returns {Tree} */
  #sum() {
    let tree = this.#product();
    for (let op; (op = this.#take(/^[-+]/));) tree = node(op, tree, this.#product());
    return tree;
  }

  /** Factors side by side are multiplied, from left to right: 1/2x is x/2. @returns {Tree} */
  #product() {
    let tree = this.#signed();
    while (true) {
      const op = this.#take(/^[*/]/);
      if (op) tree = node(op, tree, this.#signed());
      else if (this.#isAtFactor()) tree = node("*", tree, this.#power());
      else if (NUMBER.test(this.#rest) && !/^,/.test(this.#rest)) throw new Unreadable("operator_missing");
      else return tree;
    }
  }

  #isAtFactor() {
    return /^[\p{L}([{⌊⌈]/u.test(this.#rest) || (this.#rest[0] === "|" && !this.#inBars);
  }

  /** @returns {Tree} */
  #signed() {
    const sign = this.#take(/^[-+]/);
    if (!sign) return this.#power();
    return sign === "-" ? node("negate", this.#signed()) : this.#signed();
  }

  /** @returns {Tree} */
  #power() {
    const atom = this.#atom(), base = this.#take(/^!/) ? node("!", atom) : atom;
    // Anywhere else, 60° could mean 60 or π/3.
    if (this.#inAngle && this.#take(/^°/)) return node("*", base, parse("π/180", []));
    return this.#take(/^\^/) ? node("^", base, this.#signed()) : base;
  }

  /** @returns {Tree} */
  #atom() {
    const digits = this.#take(NUMBER);
    if (digits) {
      const value = readExact(digits.replace(/[.,]$/, "") + this.#take(/^%/))?.value;
      if (!value) throw new Unreadable("unexpected", { text: digits });
      return { op: "number", args: [], value: this.#take(/^‰/) ? divide(value, fraction(1000n)) : value };
    }
    const [name, closing] = FENCES[/** @type {keyof FENCES} */ (this.#take(/^[|⌊⌈]/))] ?? [];
    if (name) return node(name, this.#only(this.#enclosed(closing)));
    return /^[([{]/.test(this.#rest) ? this.#only(this.#bracketed()) : this.#named();
  }

  #bracketed() {
    return this.#enclosed(BRACKETS[/** @type {"(" | "[" | "{"} */ (this.#take(/^./))]);
  }

  /** @param {string} closing */
  #enclosed(closing) {
    const wasInBars = this.#inBars;
    this.#inBars = closing === "|";
    const items = [this.#sum()];
    while (!this.#inBars && this.#take(/^;/)) items.push(this.#sum());
    if (this.#rest[0] !== closing) throw this.#rest ? this.#unexpected() : new Unreadable("bracket_open");
    this.#take(/^./);
    this.#inBars = wasInBars;
    return items;
  }

  /** @param {Tree[]} items */
  #only(items) {
    if (items.length > 1) throw new Unreadable("unexpected", { text: ";" });
    return items[0];
  }

  /** @returns {Tree} */
  #named() {
    const word = this.#rest.match(/^\p{L}[\p{L}\d_]*/u)?.[0];
    if (!word) throw this.#unexpected();
    if (!this.#isMadeOfNames(word)) throw new Unreadable("unknown_name", { name: word });
    const [spelling, tree] = /** @type {[string, Tree]} */ (this.#nameAt(word));
    if (tree.op.startsWith("log")) return this.#call("log", this.#baseOfLog());
    this.#rest = this.#rest.slice(spelling.length).trimStart();
    return FUNCTIONS.includes(tree.op) ? this.#call(tree.op) : tree;
  }

  /** Take `log` and its base, which must be clear: log 8 has none, and log2x may be log(2x). */
  #baseOfLog() {
    const base = this.#take(/^log(?:#\d+|(?:2|10)(?=[ (]))/i).replace(/\D/g, "");
    if (!base) throw new Unreadable("base_needed");
    return parse(base, []);
  }

  /** Phones and habits put capitals: they count only where two names differ by one. @param {string} text */
  #nameAt(text) {
    const loose = this.#names.filter(([spelling]) => text.toLowerCase().startsWith(spelling.toLowerCase()));
    return loose.find(([spelling]) => spelling.length === loose[0][0].length && text.startsWith(spelling)) ?? loose[0];
  }

  /** `xexp` is, `softmax` is not. Digits after the names are another fault. @param {string} word @returns {boolean} */
  #isMadeOfNames(word) {
    const first = this.#nameAt(word);
    return /^\d*$/.test(word) || Boolean(first && this.#isMadeOfNames(word.slice(first[0].length)));
  }

  /** Also tanh²(x), and ln x. @param {string} name @param {Tree[]} indices such as the 2 of log₂ */
  #call(name, ...indices) {
    const power = this.#take(/^\^/) ? this.#atom() : undefined;
    if (power && !power.value) throw new Unreadable("bracket_needed", { name });
    const takesSeveral = OF_SEVERAL.includes(name);
    const wasInAngle = this.#inAngle;
    this.#inAngle = OF_ANGLES.includes(name);
    let args;
    if (/^[([{]/.test(this.#rest)) {
      if (takesSeveral) this.#rest = withSemicolons(this.#rest, name);
      args = this.#bracketed();
    } else {
      args = [this.#power()];
      const next = this.#nameAt(this.#rest)?.[1].op ?? "";
      if (this.#isAtFactor() && !FUNCTIONS.includes(next)) throw new Unreadable("bracket_needed", { name });
    }
    this.#inAngle = wasInAngle;
    if (takesSeveral && args.length < 2) throw new Unreadable("semicolon_needed", { name });
    if (name === "binom" && args.length > 2) throw new Unreadable("unexpected", { text: ";" });
    const call = node(name, ...indices, ...takesSeveral ? args : [this.#only(args)]);
    return power ? node("^", call, power) : call;
  }

  /** @param {RegExp} pattern */
  #take(pattern) {
    const found = this.#rest.match(pattern)?.[0] ?? "";
    this.#rest = this.#rest.slice(found.length).trimStart();
    return found;
  }

  #unexpected() {
    return this.#rest ? new Unreadable("unexpected", { text: [...this.#rest][0] }) : new Unreadable("unfinished");
  }
}

/** In max(0,x) the comma parts two arguments, and in max(0,5 ; x) it is decimal. max(0,5,x) could be either.
 * @param {string} text from the opening bracket on @param {string} name */
function withSemicolons(text, name) {
  /** @type {number[]} */
  const betweenDigits = [];
  /** @type {number[]} */
  const others = [];
  let depth = 0, isParted = false;
  for (let at = 0; at < text.length; at++) {
    depth += Number("([{".includes(text[at])) - Number(")]}".includes(text[at]));
    if (!depth) break;
    if (depth > 1) continue;
    isParted ||= text[at] === ";" || text.startsWith(", ", at);
    if (text[at] === ",") (/^\d,\d/.test(text.slice(at - 1)) ? betweenDigits : others).push(at);
  }
  const isAlone = !isParted && betweenDigits.length + others.length === 1;
  if (!isParted && !isAlone && betweenDigits.length) throw new Unreadable("semicolon_needed", { name });
  const separators = isAlone ? [...betweenDigits, ...others] : others;
  return text.replace(/,/g, (comma, at) => separators.includes(at) ? ";" : comma);
}
