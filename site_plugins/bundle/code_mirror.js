/// <reference lib="dom" />
// CodeMirror, set up for a few lines of Python. browser/cell/editor.js loads it at first use.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "m" },
  { tag: tags.comment, class: "c" },
]);

/** With Ctrl+Alt on Windows, or Alt on a Mac, a French keyboard types \, [ and their like. */
const TYPES_A_SIGN = /Alt-(?:\w+-)*.$/;

/**
 * @typedef {object} Settings
 * @property {HTMLElement} parent
 * @property {string} code
 * @property {{anchor: number, head: number}} selection
 * @property {Record<string, string>} attributes for the editable element
 * @property {() => boolean} tabLeaves whether the Tab key should move the focus on, rather than indent
 * @property {() => void} onEdit
 */

/** @param {Settings} settings */
export function open({ parent, code, selection, attributes, tabLeaves, onEdit }) {
  let isQuiet = false;
  const extensions = [
    pythonLanguage,
    syntaxHighlighting(COLOURS),
    lineNumbers(),
    EditorView.lineWrapping,
    history(),
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    keymap.of([
      { key: "Mod-Enter", run: () => true }, // The cell runs the code.
      {
        key: "Tab",
        run: (view) => !tabLeaves() && indentMore(view),
        shift: (view) => !tabLeaves() && indentLess(view),
      },
      ...defaultKeymap.filter(({ key = "" }) => !TYPES_A_SIGN.test(key)),
      ...historyKeymap,
    ]),
    EditorView.contentAttributes.of(attributes),
    EditorView.updateListener.of((update) => update.docChanged && !isQuiet && onEdit()),
  ];
  const view = new EditorView({ parent, doc: code, selection, extensions });
  return {
    get value() {
      return view.state.doc.toString();
    },
    set value(text) {
      isQuiet = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
      isQuiet = false;
    },
    startAgain: (/** @type {string} */ doc) => view.setState(EditorState.create({ doc, extensions })),
    focus: () => view.focus(),
  };
}
