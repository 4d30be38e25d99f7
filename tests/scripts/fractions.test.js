import assert from "node:assert/strict";
import { areWithin, divide, fraction, inFull, raise } from "../../site_plugins/browser/shared/fractions.js";

Deno.test("a negative divisor leaves its sign on top", () => {
  const quotient = divide(fraction(2n), fraction(-6n));
  assert.deepEqual(quotient, { top: -1n, bottom: 3n });
  assert.equal(areWithin(quotient, fraction(-33n, 100n), fraction(1n, 200n)), true);
  assert.equal(inFull(raise(fraction(-2n), -1)), "-0.5");
});
