import assert from "node:assert/strict";
import { say, speak } from "../../site_plugins/browser/shared/words.js";

Deno.test("blanks are filled once, and what fills them stays text", () => {
  speak({ range: "{label} : de {low} à {high}" });
  assert.equal(say("range", { label: "{high} $&", low: 0, high: 2 }), "{high} $& : de 0 à 2");
});
