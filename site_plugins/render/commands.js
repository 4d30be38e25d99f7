// Commands that teachers bring from LaTeX and that MathJax lacks. A page's own \newcommand replaces any of them.

/** @param {string} pairs */
const table = (pairs) => Object.fromEntries(pairs.split(" ").map((pair) => pair.split("=")));

const PREFIXES = table("pico=p nano=n micro=\\text{µ} milli=m centi=c deci=d hecto=h kilo=k mega=M giga=G tera=T");
const UNITS = table(
  "metre=m meter=m second=s gram=g kilogram=kg ampere=A kelvin=K mole=mol candela=cd hertz=Hz newton=N pascal=Pa " +
    "joule=J watt=W coulomb=C volt=V farad=F ohm=\\Omega{} tesla=T henry=H litre=L liter=L minute=min hour=h day=d " +
    "radian=rad bar=bar electronvolt=eV decibel=dB byte=B bit=bit percent=\\% degree={}^\\circ " +
    "celsius={}^\\circ{}C degreeCelsius={}^\\circ{}C",
);
const NAMED_UNIT = new RegExp(
  `(\\\\per\\s*)?(?:\\\\(${Object.keys(PREFIXES).join("|")})\\s*)?\\\\(${Object.keys(UNITS).join("|")})(?![A-Za-z])` +
    "\\s*(?:\\\\(squared|cubed))?\\s*",
  "g",
);

/** siunitx's units: m.s^{-1} and \metre\per\second give the same. @param {string} text */
function unit(text) {
  const spelt = text.replace(NAMED_UNIT, (_, per, prefix, name, power) => {
    const exponent = (per ? -1 : 1) * (power === "squared" ? 2 : power === "cubed" ? 3 : 1);
    return `${PREFIXES[prefix] ?? ""}${UNITS[name]}${exponent === 1 ? "" : `^{${exponent}}`}.`;
  });
  return `\\mathrm{${spelt.replace(/\.$/, "").replace(/[.~]/g, "\\,")}}`;
}

/** siunitx's numbers: 1,5e3 is 1,5 × 10³. @param {string} text */
const number = (text) =>
  text.replace(/(\d),(?=\d)/, "$1{,}").replace(/(\d?)\s*[eE]\+?(-?\d+)\s*$/, (_, digit, power) => {
    return `${digit && `${digit}\\times`}10^{${power}}`;
  });

/** @type {(value: string, units: string) => string} */
const quantity = (value, units) => `${number(value)}\\,${unit(units)}`;

/** Each takes its arguments' TeX, and gives the TeX that stands for it.
 * @type {Record<string, (...texts: string[]) => string>} */
const COMMANDS = {
  bm: (text) => `\\boldsymbol{${text}}`,
  mathds: (text) => `\\mathbb{${text}}`,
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
    parser.GetBrackets(`\\${name}`); // siunitx's options change only the look.
    const texts = Array.from({ length: expand.length }, () => parser.GetArgument(`\\${name}`));
    parser.string = expand(...texts) + parser.string.slice(parser.i);
    parser.i = 0;
  }]);
  new CommandMap("lesson-commands", Object.fromEntries(expanding));
  new DelimiterMap("lesson-brackets", tex.ParseMethods.default.delimiter, {
    "\\llbracket": ["⟦", { texClass: 4 }],
    "\\rrbracket": ["⟧", { texClass: 5 }],
  });
  const handler = { macro: ["lesson-commands", "lesson-brackets"], delimiter: ["lesson-brackets"] };
  tex.Configuration.Configuration.create("lesson", { handler });
}
