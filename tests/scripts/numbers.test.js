import assert from "node:assert/strict";
import { judge, readAnswer } from "../../site_plugins/browser/question/judge.js";
import { readDecimal, shown } from "../../site_plugins/browser/shared/decimals.js";

Deno.test("a decimal is read with either mark and either minus", () => {
  assert.deepEqual(["-1,5", "−1.5", " – 1,50 ", "1 250,5", ".5"].map(readDecimal), [-1.5, -1.5, -1.5, 1250.5, 0.5]);
});

Deno.test("what is no decimal is not read", () => {
  for (const text of ["", "1,5,2", "1 25", "0x10", "Infinity", "--1"]) assert.equal(readDecimal(text), NaN, text);
});

Deno.test("a value is shown with the figure's mark and a true minus", () => {
  assert.deepEqual([shown("-1.5", ","), shown("-1.5", "."), shown("2", ",")], ["−1,5", "−1.5", "2"]);
});

Deno.test("an answer may be one fraction", () => {
  assert.deepEqual(["3/8", "−1 / 4", "1/0", "1/2/3", "1/"].map(readAnswer), [0.375, -0.25, NaN, NaN, NaN]);
});

Deno.test("an answer is right, a foreseen mistake, wrong or unreadable", () => {
  const right = { low: "0.325", high: "0.335" }, mistakes = [{}, { low: "3", high: "3" }];
  assert.deepEqual(["0,33", "0,335", "0,336", "3", "trois"].map((text) => judge(text, right, mistakes)), [
    { verdict: "right" },
    { verdict: "right" },
    { verdict: "wrong" },
    { verdict: "wrong", mistake: 1 },
    { verdict: "unreadable" },
  ]);
});
