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
    [(x) => Math.log(x) / Math.LN2, ["log2(x)", "log₂x", "Log_2 x", "log_{10}(x)/log10(2)"]],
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
    [(x) => Math.floor(2 * x), ["⌊2x⌋", "floor(2x)", "-ceil(-2x)", "-⌈-2x⌉"]],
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
    "⌊2x": "bracket_open",
    "x2": "operator_missing",
    "6t - 1": "unknown_name",
    "constructor(x)": "unknown_name",
    "alert(1)": "unknown_name",
    "sin 2x": "bracket_needed",
    "xlog(x)": "base_needed",
    "log2x": "base_needed",
    "max(0,5,x)": "semicolon_needed",
    "6x)": "unexpected",
  };
  for (const [text, word] of Object.entries(words)) assert.equal(formula(text, (x) => 6 * x - 1).word, word, text);
});

Deno.test("a formula is shown as it was read", () => {
  const read = ["1/2x", "1/(2x)", "-x^2", "(-x)^2", "x-(1-x)"].flatMap((text) => formula(text, () => 0).read);
  assert.deepEqual(read, ["(1/2) × x", "1/(2 × x)", "−x^2", "(−x)^2", "x − (1 − x)"]);
  assert.deepEqual(formula("log₃x + floor(x) + ceil(x)", () => 0).read, ["log_3(x) + ⌊x⌋ + ⌈x⌉"]);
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

Deno.test("her text stays text in a spreadsheet, and her numbers are numbers", () => {
  const row = ["=1+1", "+1", "@a", "\t=1", "1/2", 'a";b', "007"];
  assert.equal(csv([row], ";"), `\ufeff"'=1+1";"'+1";"'@a";"'\t'=1";"'1/2";"a"";b";"'007"\r\n`);
  assert.equal(csv([["23", "-3", "-1,5", "−1.5"]], ";"), `\ufeff"23";"-3";"-1,5";"-1,5"\r\n`);
  assert.equal(csv([["-1,5"]], ","), `\ufeff"-1.5"\r\n`);
});

Deno.test("no cell is a formula, whichever separator the file is read with", () => {
  const file = csv([["a", "x,=1+1,", 'y;"+2', "z\t@b", "f()\n-g()"]], ";");
  assert.deepEqual(file.split(/[,;\t\n]/).filter((cell) => /^"*[=+\-@]/.test(cell)), []);
});

Deno.test("a number may come with its name, its working and what it counts", () => {
  const spellings = {
    "23": ["23 paramètres", "15+8=23", "n = 15 + 8 = 23 paramètres.", "23 = 15+8", "y = 3h - 4 = 23", "e = 23"],
    "-21/200": ["∂L/∂W(2)1 = -0,105", "L’(w) = −0,105", "dL/dw=-0.15*0.7=-0.105", "∂L/∂W^(2)_1 = -0,105"],
    "-2": ["(-8)^(1/3)", "-(-8)^(2/3)/2", "2 x -1"],
    "1/3": ["1/3 ≈ 0,33", "sqrt(1/9)"],
    "0": ["sin(π)"],
    "120": ["5!"],
    "1500000": ["1,5 million", "1,5 million de paramètres", "1500 mille"],
  };
  for (const [value, texts] of Object.entries(spellings)) {
    for (const text of texts) assert.equal(judged(text, value).verdict, "right", text);
  }
});

Deno.test("what would be misread as a number is told why it is not one", () => {
  const words = {
    "15+9=23": "sides_differ",
    "sqrt(4) = 23": "sides_differ",
    "6x-1": "number_wanted",
    "23 k": "number_wanted",
    "-log(0,8)": "base_needed",
    "log25": "base_needed",
    "log3(9)": "base_needed",
    "binom(10^300 ; 10^299)": "unreadable",
    "23 centièmes": "number_wanted",
    "23 moins un": "number_wanted",
    "23 et demi": "number_wanted",
    "20 + 3 millions": "number_wanted",
    "(-8)^(1/2)": "unreadable",
    "15+ = 23": "unreadable",
    "23 =": "unreadable",
  };
  for (const [text, word] of Object.entries(words)) assert.equal(judged(text, "23").word, word, text);
  assert.deepEqual(judged("15+9=23", "23").blanks, { left: "24", right: "23" });
});

Deno.test("an answer that is a float is met by its exact calculation, and not by a rounding", () => {
  /** @param {string} typed @param {string} value */
  const word = (typed, value) => judgeNumbers([typed], { values: [value], margin: "0", isFloat: true }, [], ",").word;
  const root = "14142135623730951/10000000000000000";
  assert.deepEqual(["√2", "2^0,5", "1,414", "1,41421356", "√3"].map((typed) => word(typed, root)), [
    "right",
    "right",
    "rounded",
    "rounded",
    "wrong",
  ]);
  assert.equal(word("0,5", "49999999999999994/100000000000000000"), "right");
  assert.deepEqual(["1,6e-19", "1,7e-19", "0"].map((typed) => judged(typed, `16/${10n ** 20n}`).word), [
    "right",
    "wrong",
    "wrong",
  ]);
});

Deno.test("raised letters are powers, and the sigmoid has its French names", () => {
  /** @type {[(x: number) => number, string[]][]} */
  const cases = [
    [Math.exp, ["eˣ", "eˆx"]],
    [(x) => Math.exp(-2 * x), ["e⁻²ˣ", "(e⁻ˣ)²"]],
    [(x) => 3 * 2 ** (x + 1), ["3*2ˣ⁺¹", "6·2ˣ"]],
    [(x) => 1 / (1 + Math.exp(-x)) - 1, ["σ(x)-1", "sigmoïde(x)-1", "Sigmoide(x) − 1", "L’(x) = σ(x) - 1"]],
    [Math.tan, ["tan(x)", "sin x / cos x"]],
    [(x) => 6 * x - 1, ["y = 3(2x+1)-4 = 6x-1", "y = 3h-4 = 6x-1", "w1(x) = 6x-1"]],
  ];
  for (const [truth, texts] of cases) for (const text of texts) assert.equal(formula(text, truth).word, "right", text);
  assert.equal(formula("3(2x+1) = 6x-1", (x) => 6 * x - 1).word, "sides_differ");
});

Deno.test("a declared variable keeps its name, and may be an integer", () => {
  /** @param {string} typed @param {Record<string, number>} point @param {number} value */
  const word = (typed, point, value) =>
    judgeFormula(typed, [point], { values: [value], margins: [1e-9] }, [], ",").word;
  for (const typed of ["σ(z)-1", "sigma(z)-1"]) assert.equal(word(typed, { sigma: 3, z: 2 }, 5), "right", typed);
  for (const typed of ["3*(-2)ⁿ", "3(-2)^n", "-4n!"]) assert.equal(word(typed, { n: 3 }, -24), "right", typed);
});

Deno.test("copying the statement is not an answer", () => {
  /** @param {string} typed @param {string} value */
  const plain = (typed, value) =>
    judgeNumbers([typed], { values: [value], margin: "0" }, [], ",", ["calculation"]).word;
  for (const typed of ["ReLU(-3)+ReLU(2,5)", "0+2,5", "10/4", "2,5 = 0+2,5"]) {
    assert.equal(plain(typed, "5/2"), "calculation_refused", typed);
  }
  for (const typed of ["2,5", "5/2", "250 %", "ReLU(-3)+ReLU(2,5) = 2,5"]) {
    assert.equal(plain(typed, "5/2"), "right", typed);
  }
  const tent = { values: [0.5], margins: [1e-9] };
  const words = ["2ReLU(x)-4ReLU(x-1/2)", "1-|2x-1|", "ln(e^(2-2x))", "2ReLU(x)-4ReLU(x-1/2) = 2-2x"].map((typed) =>
    judgeFormula(typed, [{ x: 0.75 }], tent, [], ",", ["relu", "abs", "exp"]).word
  );
  assert.deepEqual(words, ["function_refused", "function_refused", "function_refused", "right"]);
});
