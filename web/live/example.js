// One live example. The book's own cell stays in the page, and is hidden while the editor is open.

import { all, button, element, reveal } from "../dom.js";
import { attempts, withNextAttempt, withText } from "../exercises/answer.js";
import { codeEditor } from "../exercises/editor.js";
import { Stopped, runExample } from "../exercises/python.js";
import { read, write } from "../exercises/storage.js";
import { showOutputs } from "./outputs.js";

const HELP = `Changes affect only this example, and are kept in this browser.
Ctrl+Enter runs. To leave the editor, press Escape and then Tab.`;

/**
 * @param {HTMLElement} root
 * @param {string[]} earlier the cells before it
 * @param {string} original
 * @returns {() => void} what shows the stored edit again
 */
export function example(root, earlier, original) {
  const { name = "" } = root.dataset;
  const cell = root.closest(".cell");
  const opener = button("Edit and run", open);
  const runner = button("Run", runAndReveal);
  const stopper = button("Stop", stop);
  const backToEarlier = button("Bring back my earlier edit", bringBack);
  const warning = element("p", { role: "alert", class: "exercise-warning" });
  const status = element("p", { role: "status", class: "exercise-status" });
  const bar = element("progress", { "aria-label": "Loading Python" });
  const result = element("div", { class: "live-result", role: "log", "aria-label": "Output" });
  const buttons = element("div", { class: "course-buttons" }, runner, button("Restore the original", close), backToEarlier, stopper);
  const outcome = element("div", { class: "course-outcome" }, status, bar, result, warning);
  const panel = element("div", { hidden: "" }, buttons, outcome);
  /** It is made when first wanted, since most examples are only read. @type {import("../exercises/editor.js").Editor} */
  let editor;
  let stopping = new AbortController();
  /** The run whose outcome is awaited. @type {{text: string} | null} */
  let awaited = null;

  /** @param {string} text */
  function edit(text) {
    if (!editor) {
      editor = codeEditor("The example's code", typed, runAndReveal);
      editor.node.querySelector(".exercise-help")?.replaceChildren(HELP);
      panel.prepend(editor.node);
    }
    editor.set(text);
    // The book's output stands in until the first run is over, so that the page does not jump.
    if (panel.hidden) result.replaceChildren(cell?.querySelector(":scope > .cell_output")?.cloneNode(true) ?? "");
    showEditor(true);
  }

  function open() {
    edit(original);
    all("[role=textbox]", editor.node)[0].focus();
    submit();
  }

  /** A stored edit is shown but not run, since it may come from someone else's file, or never end. */
  function show() {
    const answer = read(name);
    const text = answer.text ?? original;
    backToEarlier.hidden = !attempts(answer).length;
    if (text === (panel.hidden ? original : editor.get())) return;
    edit(text);
    askToRun();
  }

  /** @param {import("../exercises/answer.js").Answer} answer */
  function put(answer) {
    warning.textContent = write(name, answer);
    show();
  }

  function bringBack() {
    put(withNextAttempt(read(name)));
    if (backToEarlier.hidden) runner.focus();
  }

  function close() {
    // The original ends by itself, and to stop it would throw away a Python that is half loaded.
    if (awaited && awaited.text !== original) stop();
    awaited = null;
    showEditor(false);
    if (read(name).text !== null) put(withText(read(name), null));
    opener.focus();
  }

  /** @param {boolean} shown */
  function showEditor(shown) {
    opener.hidden = shown;
    panel.hidden = !shown;
    cell?.classList.toggle("is-live", shown);
  }

  function typed() {
    const text = editor.get();
    put({ ...read(name), text: text === original ? null : text });
    askToRun();
  }

  function askToRun() {
    if (!awaited) say("edited", "Press Run to see what your change does.");
  }

  function stop() {
    stopping.abort();
    stopping = new AbortController();
    fail("Stopped.");
  }

  /** @param {string} state @param {string} words @param {number} [share] */
  function say(state, words, share) {
    root.dataset.state = status.dataset.state = state;
    if (status.textContent !== words) status.textContent = words;
    bar.hidden = share === undefined;
    bar.value = share ?? 0;
    if (state !== "busy" && document.activeElement === stopper) runner.focus();
    stopper.hidden = state !== "busy";
  }

  /** @param {string} words */
  function fail(words) {
    awaited = null;
    result.replaceChildren();
    say("wrong", words);
  }

  /** The run at opening does without this, since the reader is then looking at the code. */
  async function runAndReveal() {
    const text = editor.get();
    const running = submit();
    reveal(outcome, root);
    await running;
    if (editor.get() === text && !panel.hidden) reveal(outcome, root);
  }

  async function submit() {
    const run = { text: editor.get() };
    if (awaited?.text === run.text) return;
    // An earlier edit that is still running may be an endless loop, which this one mends.
    if (awaited && awaited.text !== original && bar.hidden) stop();
    if (!awaited) say("busy", "Waiting for Python…");
    awaited = run;
    try {
      const reply = await runExample(earlier, run.text, (words, share) => awaited && say("busy", words, share), stopping.signal);
      if (awaited === run) await showOutputs(result, reply);
      if (awaited !== run) return;
      awaited = null;
      if (reply.traceback) say("wrong", "The code stopped with an error.");
      else say("right", reply.outputs.length ? "Done." : "Done. Nothing was printed.");
      if (editor.get() !== run.text) askToRun();
    } catch (error) {
      if (awaited !== run) return;
      const { message } = /** @type {Error} */ (error);
      fail(error instanceof Stopped ? message : `Python could not be loaded (${message}). Check your connection, and try again.`);
    }
  }

  root.replaceChildren(opener, panel);
  show();
  return show;
}
