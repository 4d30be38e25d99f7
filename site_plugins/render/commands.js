// Commands that teachers bring from LaTeX and that MathJax lacks. A page's own \newcommand replaces any of them.

/** Reads "a=1 b=2" into an object. @param {string} pairs */
const table = (pairs) => Object.fromEntries(pairs.split(" ").map((pair) => pair.split("=")));

const PREFIXES = table("pico=p nano=n micro=\\text{µ} milli=m centi=c deci=d hecto=h kilo=k mega=M giga=G tera=T");
const UNITS = table(
  "metre=m meter=m second=s gram=g kilogram=kg ampere=A kelvin=K mole=mol candela=cd hertz=Hz newton=N pascal=Pa " +
    "joule=J watt=W coulomb=C volt=V farad=F ohm=\\Omega{} tesla=T henry=H litre=L liter=L minute=min hour=h day=d " +
    "radian=rad bar=bar electronvolt=eV decibel=dB byte=B bit=bit percent=\\% degree={}^\\circ " +
    "celsius={}^\\circ{}C degreeCelsius={}^\\circ{}C",
);
/** @type {Record<string, number>} */
const POWERS = { squared: 2, cubed: 3 };
// MathJax's numbers for TeX's classes of brackets, which decide the space around them.
const OPENING = 4, CLOSING = 5;

/** A pattern for a command with one of these names. @param {object} names */
const oneOf = (names) => String.raw`\\(${Object.keys(names).join("|")})`;
const NAMED_UNIT = new RegExp(
  String.raw`(\\per\s*)?(?:${oneOf(PREFIXES)}\s*)?${oneOf(UNITS)}(?![A-Za-z])\s*(?:${oneOf(POWERS)})?\s*`,
  "g",
);

/** Writes a unit as siunitx does: m.s^{-1} and \metre\per\second give the same. @param {string} text */
function unit(text) {
  const spelt = text.replace(NAMED_UNIT, (_, per, prefix, name, power) => {
    const exponent = (per ? -1 : 1) * (POWERS[power] ?? 1);
    return `${PREFIXES[prefix] ?? ""}${UNITS[name]}${exponent === 1 ? "" : `^{${exponent}}`}.`;
  });
  return `\\mathrm{${spelt.replace(/\.$/, "").replace(/[.~]/g, "\\,")}}`;
}

/** Writes a number as siunitx does: 1,5e3 is 1,5 × 10³. @param {string} text */
const number = (text) =>
  text.replace(/(\d),(?=\d)/, "$1{,}").replace(/(\d?)\s*[eE]\+?(-?\d+)\s*$/, (_, digit, power) => {
    return `${digit && `${digit}\\times`}10^{${power}}`;
  });

/** @type {(value: string, units: string) => string} */
const quantity = (value, units) => `${number(value)}\\,${unit(units)}`;

/** Writes a number as numprint does, with its digits in threes from the decimal mark. @param {string} text */
const inThrees = (text) =>
  number(text.replace(/(\d+)(?:([.,])(\d+))?/, (_, whole, mark = "", decimals = "") => {
    return whole.replace(/\B(?=(\d{3})+$)/g, "\\,") + mark + decimals.replace(/\d{3}(?=\d)/g, "$&\\,");
  }));

/** @type {(this: {option?: string}, value: string) => string} */
function numprint(value) {
  return this.option ? `${inThrees(value)}\\,${unit(this.option)}` : inThrees(value);
}

/** Each takes its arguments' TeX, and gives the TeX that stands for it. `option` is what was in brackets.
 * @type {Record<string, (this: {option?: string}, ...texts: string[]) => string>} */
export const COMMANDS = {
  bm: (text) => `\\boldsymbol{${text}}`,
  degre: () => "{}^\\circ{}",
  degres: () => "{}^\\circ{}",
  euro: () => "\\text{€}",
  mathbbm: (text) => `\\mathbb{${text}}`,
  mathds: (text) => `\\mathbb{${text}}`,
  nombre: numprint,
  np: numprint,
  numprint,
  num: number,
  qty: quantity,
  SI: quantity,
  si: unit,
  unit,
};

/** Defines the TeX package "lesson". @param {any} tex MathJax's own classes for TeX */
export function defineCommands(tex) {
  const { CommandMap, DelimiterMap } = tex.TokenMap;
  const expanding = Object.entries(COMMANDS).map(([name, expand]) => [name, (/** @type {any} */ parser) => {
    // Read one argument for each parameter of `expand`, then let the parser go on from the expansion.
    const option = expand.length ? parser.GetBrackets(`\\${name}`) : undefined;
    const texts = Array.from({ length: expand.length }, () => parser.GetArgument(`\\${name}`));
    parser.string = expand.call({ option }, ...texts) + parser.string.slice(parser.i);
    parser.i = 0;
  }]);
  new CommandMap("lesson-commands", Object.fromEntries(expanding));
  new DelimiterMap("lesson-brackets", tex.ParseMethods.default.delimiter, {
    "\\llbracket": ["⟦", { texClass: OPENING }],
    "\\rrbracket": ["⟧", { texClass: CLOSING }],
  });
  const handler = { macro: ["lesson-commands", "lesson-brackets"], delimiter: ["lesson-brackets"] };
  tex.Configuration.Configuration.create("lesson", { handler });
}
