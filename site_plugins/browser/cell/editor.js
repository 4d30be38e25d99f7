import { create, one } from "../shared/dom.js";
import { say } from "../shared/words.js";

/** @type {Promise<boolean> | undefined} */
let loading;
let failures = 0;
/** So that she can walk through the page without being caught by each editor on her way. */
let isTabbing = false;

export function watchTabKey() {
  /** @param {KeyboardEvent} event */
  const onKey = ({ key, target }) => {
    const isInEditor = target instanceof Element && target.closest(".lesson-editor");
    if (key === "Tab") isTabbing ||= !isInEditor;
    else if (key !== "Shift") isTabbing = key === "Escape";
  };
  addEventListener("keydown", onKey, { capture: true });
  for (const type of ["pointerdown", "input"]) addEventListener(type, () => isTabbing = false, { capture: true });
}

/** @param {string} address @returns {Promise<boolean>} */
function load(address) {
  return loading ??= new Promise((resolve) => {
    const src = failures ? `${address}?try=${failures}` : address; // The browser's cache may hold the failure.
    const settle = () => {
      const isLoaded = "lessonEditor" in globalThis;
      if (!isLoaded) [loading, failures] = [undefined, failures + 1];
      resolve(isLoaded);
    };
    document.head.append(create("script", { src, onload: settle, onerror: settle }));
  });
}

/** A plain text area until the reader first enters it, and for good if CodeMirror cannot be had. */
export class Editor {
  /** The address of CodeMirror's script. */
  static script = "";

  /** @type {{value: string, focus: () => void, startAgain?: (code: string) => void}} */ #field;
  /** @type {HTMLTextAreaElement} */ #area;
  #root;
  #onEdit;
  #isComposing = false;

  /** @param {HTMLElement} root @param {() => void} onEdit */
  constructor(root, onEdit) {
    this.#root = root;
    this.#field = this.#area = one(root, "textarea");
    this.#onEdit = onEdit;
    this.#area.addEventListener("input", (event) => {
      this.#isComposing = /** @type {InputEvent} */ (event).isComposing;
      onEdit();
    });
    this.#area.addEventListener("compositionend", () => {
      this.#isComposing = false;
      this.#upgrade();
    });
    this.#area.addEventListener("focus", () => this.#upgrade());
    if (document.activeElement === this.#area) this.#upgrade();
  }

  get value() {
    return this.#field.value;
  }

  set value(code) {
    // A text area that was never written to follows its markup, which the search's highlighter rewrites.
    if (code !== this.#field.value || this.#field === this.#area) this.#field.value = code;
  }

  /** Hold this code, with no earlier one for Ctrl+Z to bring back. @param {string} code */
  startAgain(code) {
    if (this.#field.startAgain) this.#field.startAgain(code);
    else this.value = code;
  }

  /** Whether she typed before the page's scripts came. */
  get wasEdited() {
    return this.#area.value !== this.#area.defaultValue;
  }

  async #upgrade() {
    const isLoaded = await load(Editor.script);
    await new Promise((resolve) => setTimeout(resolve, 150)); // For a click to place the caret.
    const area = this.#area, hadFocus = document.activeElement === area;
    if (!isLoaded || this.#field !== area || this.#isComposing) return;
    const help = create("small", { id: `${area.id}-help`, textContent: say("tab_help") });
    this.#field = /** @type {any} */ (globalThis).lessonEditor.open({
      parent: this.#root,
      code: area.value,
      selection: { anchor: area.selectionStart, head: area.selectionEnd },
      attributes: { "aria-labelledby": `${area.id}-label`, "aria-describedby": help.id, tabindex: "0" },
      tabLeaves: () => isTabbing,
      onEdit: this.#onEdit,
    });
    this.#root.append(help);
    if (hadFocus) this.#field.focus();
    area.remove();
  }
}
