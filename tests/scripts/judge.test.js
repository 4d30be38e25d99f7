import assert from "node:assert/strict";
import { judgeChoice, judgeFormula, judgeNumbers } from "../../site_plugins/browser/question/judge.js";
import { csv } from "../../site_plugins/browser/work/csv.js";

/** @param {string} typed @param {string} value @param {string} [margin] */
const judged = (typed, value, margin = "0") => judgeNumbers([typed], { values: [value], margin }, [], ",");

Deno.test("a right number is never refused, however it is typed", () => {
  const spellings = {
    "-3": [
      "-0,3/0,1",
      "−3",
      "- 3",
      "-3,0",
      "-3.",
      "x = -3",
      "=-3",
      "≈ -3",
      "∂L / ∂w = -3",
      "-sqrt(9)",
      "(-3)",
      "6/-2",
      "1-4",
    ],
    "1/10": ["0,3/3", "1.10^-1", ".1", "0,10", "10 %", "10^-1", "1e-1"],
    "1/5": ["20 %", "20%", "⅕", "5^-1", "1:5"],
    "1/4000": ["2,5e-4", "2,5.10⁻⁴", "2,5E-04", "2,5 × 10⁻⁴", "2.5*10^-4", "2,5x10^(-4)", "0,000 25", "0,000\u202f25"],
    "256": ["2^8", "2**8", "2⁸", "16×16", "16 x 16", "２５６"],
    "407050": ["407 050", "407\u00a0050", "784*512+512+512*10+10"],
  };
  for (const [value, texts] of Object.entries(spellings)) {
    for (const text of texts) assert.equal(judged(text, value).verdict, "right", text);
  }
});

Deno.test("what is not surely a number is unreadable, and at once", () => {
  for (
    const text of ["", "trois", "1/0", "1,2,3", "1.234,5", "2 3", "2½", "9^9^9^9", "ln(0)", "(".repeat(9999), "1 ; 2"]
  ) {
    assert.equal(judged(text, "3").verdict, "unreadable", text.slice(0, 20));
  }
});

Deno.test("a rounded answer is told from a wrong one, and each is shown as it was read", () => {
  const words = ["-0,11", "-0,1", "-0,12", "0", "-1/9"].map((text) => judged(text, "-21/200").word);
  assert.deepEqual(words, ["rounded", "rounded", "wrong", "wrong", "wrong"]);
  assert.deepEqual(["2^10", "-1/3", "12,5 %"].flatMap((text) => judged(text, "1").read), [
    "1\u202f024",
    "−1/3",
    "0,125",
  ]);
});

Deno.test("with digits, the margin is exact at both ends", () => {
  const words = ["0,325", "0,335", "0,3351", "0,3"].map((text) => judged(text, "33/100", "1/200").word);
  assert.deepEqual(words, ["right", "right", "wrong", "too_rounded"]);
});

Deno.test("a vector's faulty entries are named, and a foreseen mistake must match whole", () => {
  const right = { values: ["1", "2", "3"], margin: "0" }, mistake = { values: ["1", "0", "3"], margin: "0" };
  const [foreseen, other, blank] = [["1", "0", "3"], ["7", "0", "3"], ["1", "", "3"]].map((texts) =>
    judgeNumbers(texts, right, [mistake], ",")
  );
  assert.deepEqual([foreseen.mistake, foreseen.faulty], [0, [1]]);
  assert.deepEqual([other.mistake, other.faulty, other.word], [undefined, [0, 1], "entries_wrong"]);
  assert.deepEqual([blank.verdict, blank.faulty], ["unreadable", [1]]);
});

const POINTS = [0.31, 0.77, 1.23, 1.9, 2.61].map((x, rank) => ({ x, w1: 1.7 - rank }));

/** @param {string} typed @param {(x: number, w1: number) => number} truth */
function formula(typed, truth) {
  const values = POINTS.map(({ x, w1 }) => truth(x, w1));
  return judgeFormula(typed, POINTS, { values, margins: values.map(() => 1e-9) }, [], ",");
}

Deno.test("formulas are read as students type them", () => {
  /** @type {[(x: number, w1: number) => number, string[]][]} */
  const cases = [
    [(x) => 6 * x - 1, ["6x − 1", "3(2x+1)-4", "y = 6*x-1", "f(x)=6X-1", "-1+x·6", "2[3x]-1"]],
    [(x) => x * x / 2, ["x^2/2", "x²/2", "0,5x^2", "½x²", "1/2x**2", "xx/2"]],
    [(x) => -(x ** 2), ["-x^2", "-(x)(x)"]],
    [(x) => 2 ** (x ** 2), ["2^x^2"]],
    [(x) => Math.log(x), ["ln(x)", "ln x", "Ln(x)", "-ln(1/x)"]],
    [(x) => 1 / (1 + Math.exp(-x)), ["1/(1+exp(-x))", "1/(1+e^-x)", "e^x/(e^x+1)", "sigmoid(x)"]],
    [(x) => 2 * Math.exp(-x), ["2e^-x", "2exp(-x)"]],
    [(x) => 1 - Math.tanh(x) ** 2, ["1-tanh²(x)", "1 - tanh(x)^2"]],
    [(x) => Math.max(0, x - 1), [
      "max(0,x-1)",
      "max(0 ; x-1)",
      "max(x-1, 0)",
      "(x-1+|x-1|)/2",
      "max(x-1,0)",
      "ReLU(x-1)",
    ]],
    [(x) => Math.max(0.5, x), ["max(0,5 ; x)", "max(0.5,x)", "max(0,5, x)"]],
    [(x) => Math.sqrt(x) * Math.sin(Math.PI * x), ["√(x) sin(πx)", "sqrt(x)*cos(pi x - pi/2)"]],
    [(x, w1) => w1 * x, ["w1x", "w₁ x", "x w_1", "w_{1}.x"]],
  ];
  for (const [truth, texts] of cases) for (const text of texts) assert.equal(formula(text, truth).word, "right", text);
});

Deno.test("a formula that differs is wrong, and one that is unclear names its fault", () => {
  const words = {
    "6x": "wrong",
    "6x - 1,000001": "wrong",
    "ln(-x)": "undefined_at",
    "": "formula_empty",
    "6x -": "unfinished",
    "3(2x": "bracket_open",
    "x2": "operator_missing",
    "6t - 1": "unknown_name",
    "constructor(x)": "unknown_name",
    "alert(1)": "unknown_name",
    "sin 2x": "bracket_needed",
    "max(0,5,x)": "semicolon_needed",
    "6x)": "unexpected",
  };
  for (const [text, word] of Object.entries(words)) assert.equal(formula(text, (x) => 6 * x - 1).word, word, text);
});

Deno.test("a formula is shown as it was read", () => {
  const read = ["1/2x", "1/(2x)", "-x^2", "(-x)^2", "x-(1-x)"].flatMap((text) => formula(text, () => 0).read);
  assert.deepEqual(read, ["(1/2) × x", "1/(2 × x)", "−x^2", "(−x)^2", "x − (1 − x)"]);
});

Deno.test("a variable is known by any of its spellings", () => {
  const points = [{ θ: 2, w_1_2: 3, eta: 5 }], right = { values: [30], margins: [1e-9] };
  for (const text of ["θ w_1_2 eta", "theta*w12*η", "θw₁₂η"]) {
    assert.equal(judgeFormula(text, points, right, [], ",").word, "right", text);
  }
});

Deno.test("a choice needs all its right options and no other", () => {
  const ticks = [[1, 0, 1], [1, 0, 0], [1, 1, 1], [0, 0, 0]];
  const words = ticks.map((ticked) => judgeChoice(ticked.map(Boolean), [true, false, true]).word);
  assert.deepEqual(words, ["right", "tick_more", "wrong_option", "tick_something"]);
});

Deno.test("her text stays text in a spreadsheet", () => {
  const row = ["=1+1", "+1", "-3", "@a", "\t=1", "1/2", 'a";b', "23"];
  assert.equal(csv([row], ";"), `\ufeff"'=1+1";"'+1";"'-3";"'@a";"'\t=1";"'1/2";"a"";b";"23"\r\n`);
});
