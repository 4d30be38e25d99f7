// Appended to lunr's French file: each word is also indexed without its accents.
{
  const { lunr } = /** @type {any} */ (globalThis);
  const french = lunr.fr;

  /** @param {string} word */
  const bare = (word) => word.normalize("NFD").replace(/\p{M}/gu, "").replace(/œ/g, "oe").replace(/æ/g, "ae");

  /** @param {{str: string, clone: (change: (word: string) => string) => unknown}} token */
  const withBareTwin = (token) => bare(token.str) === token.str ? token : [token, token.clone(bare)];
  lunr.Pipeline.registerFunction(withBareTwin, "withBareTwin");

  lunr.fr = Object.assign(/** @this {any} */ function () {
    french.call(this);
    this.pipeline.add(withBareTwin);
  }, french);
}
