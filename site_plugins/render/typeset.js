// Typesets a page's formulas: one line of JSON in, one line of JSON out.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import process from "node:process";

// No html, require or autoload package, so no \href; no noundefined, so bad TeX is an error.
const PACKAGES = ["ams", "newcommand", "begingroup", "boldsymbol", "textmacros", "color", "cancel", "mathtools"];

/** @type {any} MathJax builds its own interface at start-up. */
const mathjax = createRequire(resolve("index.js"))("mathjax");
await mathjax.init({
  loader: { load: ["input/tex-base", ...PACKAGES.map((name) => `[tex]/${name}`), "output/chtml"] },
  tex: {
    packages: ["base", ...PACKAGES],
    numberPattern: /^(?:[0-9]+(?:(?:\{,\}|\.)[0-9]+)?|\.[0-9]+)/,
    formatError: (/** @type {unknown} */ _jax, /** @type {Error} */ error) => {
      throw error;
    },
  },
  chtml: { fontURL: "fonts" },
});
const { startup } = mathjax, { adaptor } = startup;

// Parsing a formula twice would define its labels twice, so the MathML is taken on the way.
let mathml = "";
startup.input[0].postFilters.add((/** @type {{data: {root: unknown}}} */ { data }) => {
  mathml = startup.toMML(data.root);
}, 100);

/** @param {string} markup */
const withoutSource = (markup) => markup.replace(/ data-(?:latex|mjx|semantic)[\w-]*="[^"]*"/g, "");

/** @param {string} tex @param {boolean} display */
async function typeset(tex, display) {
  try {
    const html = adaptor.outerHTML(await mathjax.tex2chtmlPromise(tex, { display }));
    return { html: withoutSource(html), mathml: withoutSource(mathml).replace(/>\n\s*</g, "><") };
  } catch (error) {
    return { error: /** @type {Error} */ (error).message };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  // Macros and labels last for one page.
  mathjax.texReset();
  await typeset("\\begingroupSandbox", false);
  const formulas = [];
  for (const [tex, display] of JSON.parse(line)) formulas.push(await typeset(tex, display));
  console.log(JSON.stringify({ formulas, css: adaptor.cssText(mathjax.chtmlStylesheet()) }));
}
