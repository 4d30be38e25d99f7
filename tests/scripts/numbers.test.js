import assert from "node:assert/strict";
import { readDecimal, shown } from "../../site_plugins/browser/shared/decimals.js";

const table = JSON.parse(Deno.readTextFileSync("tests/numbers.json"));

Deno.test("the table's numbers are read as Python reads them", () => {
  for (const [text, value] of Object.entries({ ...table.anywhere, ...table.alone })) {
    assert.equal(readDecimal(text), Number(value), text);
  }
});

Deno.test("what the table refuses is not read", () => {
  for (const text of [...table.refused, "9".repeat(101)]) assert.equal(readDecimal(text), NaN, text);
});

Deno.test("a value is shown with the figure's mark and a true minus", () => {
  assert.deepEqual([shown("-1.5", ","), shown("-1.5", "."), shown("2", ",")], ["−1,5", "−1.5", "2"]);
});
