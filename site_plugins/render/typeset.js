// Typesets a page's formulas: one line of JSON in, one line of JSON out.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { defineCommands } from "./commands.js";
import { expandPage } from "./macros.js";

// No html, require or autoload package, so no \href; no noundefined, so bad TeX is an error.
const PACKAGES = "ams newcommand begingroup boldsymbol textmacros color cancel mathtools mhchem".split(" ");

/** @typedef {[tex: string, display: boolean, marked: string]} Formula `marked` is the TeX with its checks, if any. */

const require = createRequire(resolve("index.js"));
// MathJax's own loader takes paths for addresses, which C:\ and any folder with a # are not.
Object.assign(globalThis, { MathJax: { loader: { require } } });
/** @type {any} MathJax builds its own interface at start-up. */
const mathjax = require("mathjax");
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
const { startup } = mathjax;
const { adaptor, input: [texInput] } = startup;
const { tags, options } = texInput.parseOptions;

// Parsing a formula twice would number it twice, so the MathML is taken on the way.
let mathml = "";
const AFTER_OTHER_FILTERS = 100;
texInput.postFilters.add((/** @type {{data: {root: unknown}}} */ { data }) => {
  mathml = withoutSource(startup.toMML(data.root)).replace(/>\n\s*</g, "><");
}, AFTER_OTHER_FILTERS);

// Paper and slides cannot scroll, so a wide formula tells its width, and the styles shrink it to fit.
const NARROW_EMS = 16;
startup.output.postFilters.add((/** @type {any} */ { math, document, data: container }) => {
  if (!math.display) return;
  const { w, pwidth } = startup.output.getBBox(math, document);
  const ems = pwidth ? parseFloat(adaptor.getStyle(container, "min-width")) : w;
  if (ems > NARROW_EMS) adaptor.setAttribute(container, "style", `--ems:${Math.ceil(ems + 0.5)}`);
});

/** Drops the attributes in which MathJax repeats the TeX, and its own notes. @param {string} markup */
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

/** Gives a formula's HTML, MathML and labels, or its error.
 * @param {Formula} formula @returns {Promise<Record<string, unknown>>} */
async function typeset([tex, display, marked]) {
  const withChecks = marked && await onlyRead(marked, display);
  try {
    const html = withoutSource(adaptor.outerHTML(await mathjax.tex2chtmlPromise(tex, { display })));
    const result = { html, mathml, marked: withChecks, awaitsLabel: tags.redo }, labels = [];
    for (const [name, { tag, id }] of Object.entries(tags.labels)) {
      labels.push([name, await onlyRead(`\\text{${tag}}`, false), id]); // A \tag may hold TeX.
    }
    return { ...result, labels };
  } catch (error) {
    return { error: /** @type {Error} */ (error).message };
  }
}

/** Typesets a page, with no macro, number or label of another. `labels` are those that a first pass found.
 * @param {Formula[]} formulas @param {object} [labels] */
async function typesetPage(formulas, labels) {
  mathjax.texReset();
  await typeset(["\\begingroupSandbox", false, ""]); // Forgets the macros of the page before.
  tags.allLabels = { ...labels };
  options.ignoreDuplicateLabels = Boolean(labels);
  const results = [];
  for (const formula of formulas) results.push(await typeset(formula));
  return results;
}

for await (const line of createInterface({ input: process.stdin })) {
  const { formulas, prefix, expand } = JSON.parse(line);
  if (expand) {
    console.log(JSON.stringify(expandPage(expand)));
    continue;
  }
  tags.formatNumber = (/** @type {number} */ number) => prefix + number;
  let results = await typesetPage(formulas);
  if (results.some((result) => result.awaitsLabel)) { // A reference came before its label.
    const again = await typesetPage(formulas, tags.allLabels);
    results = results.map((result, index) => result.awaitsLabel ? again[index] : result);
  }
  console.log(JSON.stringify({ formulas: results, css: adaptor.cssText(mathjax.chtmlStylesheet()) }));
}
