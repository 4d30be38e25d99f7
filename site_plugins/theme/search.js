// Appended to lunr's French file: each word is also indexed without its accents, and only once a reader searches.
{
  const { lunr } = /** @type {any} */ (globalThis);
  const french = lunr.fr;

  /** @param {string} word */
  const bare = (word) => word.normalize("NFD").replace(/\p{M}/gu, "").replace(/œ/g, "oe").replace(/æ/g, "ae");

  /** @param {{str: string, clone: (change: (word: string) => string) => unknown}} token */
  const withBareTwin = (token) => bare(token.str) === token.str ? token : [token, token.clone(bare)];
  lunr.Pipeline.registerFunction(withBareTwin, "withBareTwin");

  /** Material indexes the site as each page opens, which takes the processor from Python. @param {any} builder */
  const indexOnFirstUse = (builder) => {
    const { add, build } = builder;
    /** @type {unknown[][]} */
    const documents = [];
    /** @type {object | undefined} */
    let index;
    const built = () => {
      for (const entry of documents) add.apply(builder, entry);
      return build.call(builder);
    };
    builder.add = (/** @type {unknown[]} */ ...entry) => documents.push(entry);
    builder.build = () => new Proxy({}, { get: (_, key) => Reflect.get(index ??= built(), key) });
  };

  // Material makes a prefix of each word typed, so « de » would find « dense » and « deux », and light them all.
  const { parse } = lunr.QueryParser.prototype;
  lunr.QueryParser.prototype.parse = function () {
    const query = parse.call(this);
    /** @param {{term: string}} clause */
    const hasMeaning = ({ term }) => french.stopWordFilter(term.replace(/\*$/, ""));
    if (query.clauses.some(hasMeaning)) query.clauses = query.clauses.filter(hasMeaning);
    return query;
  };

  // A page highlights the terms of the link that leads to it, letter for letter: so add the words that were found.
  const send = globalThis.postMessage.bind(globalThis);
  /** @param {any} message */
  globalThis.postMessage = (message) => {
    for (const { title, text, terms } of message.data?.items?.flat() ?? []) {
      const typed = Object.keys(terms);
      for (const [, word] of `${title} ${text}`.toLowerCase().matchAll(/<mark>([^<]+)</g)) {
        for (const term of typed) if (bare(word).startsWith(term)) terms[word.slice(0, term.length)] = true;
      }
    }
    send(message);
  };

  lunr.fr = Object.assign(/** @this {any} */ function () {
    french.call(this);
    this.pipeline.add(withBareTwin);
    indexOnFirstUse(this);
  }, french);
}
