// Typesets a page's formulas: one line of JSON in, one line of JSON out.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { defineCommands } from "./commands.js";

// No html, require or autoload package, so no \href; no noundefined, so bad TeX is an error.
const PACKAGES = "ams newcommand begingroup boldsymbol textmacros color cancel mathtools mhchem".split(" ");

/** @typedef {[tex: string, display: boolean, marked: string]} Formula `marked` is the TeX with its checks, if any. */

/** @type {any} MathJax builds its own interface at start-up. */
const mathjax = createRequire(resolve("index.js"))("mathjax");
await mathjax.init({
  loader: {
    load: [
      "input/tex-base",
      ...PACKAGES.filter((name) => name !== "mhchem").map((name) => `[tex]/${name}`),
      "output/chtml",
    ],
    // mhchem extends the font, and would lose its arrows whenever it won the race with it.
    ready: () => mathjax.loader.load("[tex]/mhchem").then(mathjax.loader.defaultReady),
  },
  tex: {
    packages: ["base", ...PACKAGES, "lesson"],
    tags: "ams",
    numberPattern: /^(?:[0-9]+(?:(?:\{,\}|\.)[0-9]+)?|\.[0-9]+)/,
    formatError: (/** @type {unknown} */ _jax, /** @type {Error} */ error) => {
      throw error;
    },
  },
  chtml: { fontURL: "fonts" },
  startup: {
    ready() {
      defineCommands(mathjax._.input.tex);
      mathjax.startup.defaultReady();
    },
  },
});
const { startup } = mathjax, { adaptor } = startup, { parseOptions } = startup.input[0], { tags } = parseOptions;

// Parsing a formula twice would number it twice, so the MathML is taken on the way.
let mathml = "";
startup.input[0].postFilters.add((/** @type {{data: {root: unknown}}} */ { data }) => {
  mathml = withoutSource(startup.toMML(data.root)).replace(/>\n\s*</g, "><");
}, 100);

/** @param {string} markup */
const withoutSource = (markup) => markup.replace(/ data-(?:latex|mjx|semantic)[\w-]*="[^"]*"/g, "");

/** The MathML of a formula that is only read, and so takes no number and no label.
 * @param {string} tex @param {boolean} display */
async function onlyRead(tex, display) {
  const { allCounter, allIds, allLabels } = tags;
  Object.assign(tags, { allIds: {}, allLabels: {} });
  const read = await mathjax.tex2mmlPromise(tex, { display }).then(() => mathml, () => "");
  Object.assign(tags, { allCounter, allIds, allLabels });
  return read;
}

/** @param {Formula} formula */
async function typeset([tex, display, marked]) {
  const withChecks = marked && await onlyRead(marked, display);
  try {
    const html = withoutSource(adaptor.outerHTML(await mathjax.tex2chtmlPromise(tex, { display })));
    const labels = Object.entries(tags.labels).map(([name, { tag, id }]) => [name, tag, id]);
    return { html, mathml, marked: withChecks, labels, waits: tags.redo };
  } catch (error) {
    return { error: /** @type {Error} */ (error).message };
  }
}

/** Macros, numbers and labels last for one page. @param {Formula[]} formulas @param {object} [labels] */
async function typesetPage(formulas, labels) {
  mathjax.texReset();
  await typeset(["\\begingroupSandbox", false, ""]);
  tags.allLabels = { ...labels };
  parseOptions.options.ignoreDuplicateLabels = Boolean(labels);
  const results = [];
  for (const formula of formulas) results.push(await typeset(formula));
  return results;
}

for await (const line of createInterface({ input: process.stdin })) {
  const { formulas, prefix } = JSON.parse(line);
  tags.formatNumber = (/** @type {number} */ number) => prefix + number;
  let results = await typesetPage(formulas);
  if (results.some((result) => result.waits)) { // A reference came before its label.
    const again = await typesetPage(formulas, tags.allLabels);
    results = results.map((result, index) => result.waits ? again[index] : result);
  }
  console.log(JSON.stringify({ formulas: results, css: adaptor.cssText(mathjax.chtmlStylesheet()) }));
}
