// Where the reader writes: a code editor, or a box for a number.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { element } from "../dom.js";
import { prepare } from "./python.js";

/** @typedef {{node: HTMLElement, get: () => string, set: (text: string) => void}} Editor */

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "code-keyword" },
  { tag: [tags.string, tags.number], class: "code-value" },
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "code-name" },
]);

// The rest of a wrapped line hangs under its start. At the margin it would look like a new line
// with no number, and like the end of Python's block.
const HANGING_INDENTS = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
  return Decoration.set(lines.map(({ text, from }) => {
    const spaces = text.search(/[^ ]|$/);
    return Decoration.line({ attributes: { style: `--hang: ${Math.min(spaces + 2, 14)}ch` } }).range(from);
  }));
});

/** @param {string} name @param {() => void} typed @param {() => void} submit @returns {Editor} */
export function codeEditor(name, typed, submit) {
  const check = { key: "Mod-Enter", run: () => (submit(), true) };
  const view = new EditorView({
    extensions: [
      lineNumbers(), history(), bracketMatching(), python(), indentUnit.of("    "),
      syntaxHighlighting(COLOURS), EditorView.lineWrapping, HANGING_INDENTS,
      keymap.of([check, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": name }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (!docChanged || transactions.some((each) => each.isUserEvent("restore"))) return;
        prepare();
        typed();
      }),
    ],
  });
  const help = "Tab indents. To leave the editor, press Escape and then Tab. Ctrl+Enter checks.";
  return {
    node: element("div", {}, view.dom, element("p", { class: "exercise-help" }, help)),
    get: () => view.state.doc.toString(),
    set: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, userEvent: "restore" }),
  };
}

/** @param {string} title @param {string} label @param {() => void} typed @param {() => void} submit @returns {Editor} */
export function numberBox(title, label, typed, submit) {
  const input = element("input", { type: "text", role: "textbox", "aria-label": `${label}, for ${title}`, autocomplete: "off", maxlength: 60 });
  input.addEventListener("input", typed);
  input.addEventListener("keydown", (event) => event.key === "Enter" && submit());
  return {
    node: element("label", { class: "exercise-number" }, `${label} `, input),
    get: () => input.value,
    set: (text) => (input.value = text),
  };
}
