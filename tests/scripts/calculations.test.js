// The table that tests/site_plugins/test_number_grammar.py holds the authors' grammar to.
import assert from "node:assert/strict";
import { judgeFormula, judgeNumbers } from "../../site_plugins/browser/question/judge.js";
import { readExact } from "../../site_plugins/browser/shared/decimals.js";

const table = JSON.parse(Deno.readTextFileSync("tests/calculations.json"));

/** @param {string} typed @param {string} value */
function verdictOf(typed, value) {
  const { top, bottom } = /** @type {any} */ (readExact(value)).value;
  const expected = { values: [`${top}/${bottom}`], margin: "0", isFloat: value.length > 12 };
  return judgeNumbers([typed], expected, [], ",").verdict;
}

Deno.test("a student's calculation is worth what an author's is", () => {
  for (const [typed, value] of Object.entries(table.read)) {
    assert.deepEqual([verdictOf(typed, value), verdictOf(typed, "77")], ["right", "wrong"], typed);
  }
});

Deno.test("what is not surely understood is refused to both", () => {
  for (const typed of [...table.refused, "60°"]) assert.equal(verdictOf(typed, "1"), "unreadable", typed);
});

Deno.test("with a variable h, cosh is still its cosine", () => {
  const right = { values: [Math.cos(1)], margins: [1e-9] };
  assert.equal(judgeFormula("cosh", [{ h: 1 }], right, [], ",").verdict, "right");
});
