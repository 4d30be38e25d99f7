// Writes macros out, for a MathJax that is not ours: Moodle's. The formulas have been typeset, so their TeX is sound.
import { COMMANDS } from "./commands.js";

const TOKEN = /\\(?:[A-Za-z]+|[^])|#\d|[^]/gu;
/** A macro that calls itself has had its message, unless it is in a branch that TeX never reaches. */
const MOST_EXPANSIONS = 10_000;

/** @typedef {(reader: Reader) => string} Macro Reads its arguments, and gives the TeX that stands for it. */

class Reader {
  /** What is left to read, the next token last. @type {string[]} */ #tokens = [];

  /** @param {string} tex */
  putBack(tex) {
    this.#tokens = this.#tokens.concat((tex.match(TOKEN) ?? []).reverse());
  }

  token() {
    return this.#tokens.pop();
  }

  /** Take the next token, spaces aside, if it is such a one. @param {RegExp} wanted */
  skip(wanted) {
    const at = this.#tokens.findLastIndex((token) => token.trim());
    return at >= 0 && wanted.test(this.#tokens[at]) ? this.#tokens.splice(at)[0] : undefined;
  }

  argument() {
    return this.skip(/^\{/) ? this.#until("}") : this.skip(/./) ?? "";
  }

  option() {
    return this.skip(/^\[/) ? this.#until("]") : undefined;
  }

  /** @param {string} closer */
  #until(closer) {
    const tokens = [];
    let depth = 0;
    for (let token; (token = this.token()) && (depth || token !== closer);) {
      depth += Number(token === "{") - Number(token === "}");
      tokens.push(token);
    }
    return joined(tokens);
  }
}

/** \alpha, then x, is not \alphax. @param {string[]} pieces */
const joined = (pieces) =>
  pieces.map((piece, rank) =>
    /^[A-Za-z]/.test(piece) && /\\[A-Za-z]+$/.test(pieces[rank - 1] ?? "") ? ` ${piece}` : piece
  ).join("");

/** @param {string} body @param {number} count of its arguments @param {string} [first] its default
 * @returns {Macro} */
const macroOf = (body, count, first) => (reader) => {
  const given = Array.from(
    { length: count },
    (_, rank) => !rank && first !== undefined ? reader.option() ?? first : reader.argument(),
  );
  return joined(
    (body.match(TOKEN) ?? []).map((token) => /^#\d/.test(token) ? given[Number(token[1]) - 1] ?? "" : token),
  );
};

/** @returns {Map<string, Macro>} by name, with its backslash */
function knownAtFirst() {
  /** @type {Map<string, Macro>} */
  const macros = new Map([["\\llbracket", () => "[\\!["], ["\\rrbracket", () => "]\\!]"]]);
  for (const [name, expand] of Object.entries(COMMANDS)) {
    macros.set(`\\${name}`, (reader) => {
      const option = expand.length ? reader.option() : undefined;
      return expand.call({ option }, ...Array.from({ length: expand.length }, () => reader.argument()));
    });
  }
  /** @type {(name: string, read: (reader: Reader, isStarred: boolean) => Macro) => unknown} */
  const definer = (name, read) =>
    macros.set(name, (reader) => {
      const isStarred = Boolean(reader.skip(/^\*/));
      macros.set(reader.argument().trim(), read(reader, isStarred));
      return "";
    });
  for (const name of ["\\newcommand", "\\renewcommand"]) {
    definer(name, (reader) => {
      const [count, first] = [reader.option(), reader.option()];
      return macroOf(reader.argument(), Number(count ?? 0), first);
    });
  }
  definer("\\def", (reader) => {
    let count = 0;
    while (reader.skip(/^#\d/)) count++;
    if (!reader.skip(/^\{/)) return () => "\\delimitedMacro"; // Unknown, so that its formulas are left out.
    reader.putBack("{");
    return macroOf(reader.argument(), count);
  });
  definer(
    "\\DeclareMathOperator",
    (reader, isStarred) => macroOf(`\\operatorname${isStarred ? "*" : ""}{${reader.argument()}}`, 0),
  );
  return macros;
}

/** A macro lasts from its formula to the end of the page. @param {string[]} formulas */
export function expandPage(formulas) {
  const macros = knownAtFirst();
  return formulas.map((tex) => {
    const reader = new Reader(), tokens = [];
    let expansions = 0;
    reader.putBack(tex);
    for (let token; (token = reader.token());) {
      const macro = expansions < MOST_EXPANSIONS && macros.get(token);
      if (!macro) tokens.push(token);
      else {
        expansions++;
        reader.putBack(macro(reader));
      }
    }
    return joined(tokens);
  });
}
