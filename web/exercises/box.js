// One exercise's place to work: its editor, buttons, verdict and tick.

import { button, element, reveal } from "../dom.js";
import { attempts, withNextAttempt, withText } from "./answer.js";
import { codeEditor, numberBox } from "./editor.js";
import { judge } from "./number.js";
import { check } from "./python.js";
import { read, write } from "./storage.js";

/** @param {HTMLElement} root @returns {() => void} what shows the stored answer again */
export function exercise(root) {
  const { name = "", starter = "", title = "", kind, label = "", rules = "" } = root.dataset;
  const editor = kind === "number" ? numberBox(title, label, typed, submit) : codeEditor(`Your answer to ${title}`, typed, submit);
  const status = element("p", { role: "status", class: "exercise-status" });
  const bar = element("progress", { hidden: "", "aria-label": "Loading Python" });
  const output = element("pre", { hidden: "" });
  const warning = element("p", { role: "alert", class: "exercise-warning" });
  const outcome = element("div", { class: "course-outcome" }, status, bar, output, warning);
  const tick = element("span", { class: "exercise-tick" }, "✓ Done");
  const checkButton = button("Check", submit);
  const reset = button("Reset", () => put(withText(read(name), null)));
  const backToSolved = button("Bring back my solved answer", () => put(withText(read(name), read(name).solved)));
  const backToEarlier = button("Bring back my earlier answer", () => put(withNextAttempt(read(name))));
  let busy = false;

  function show() {
    const answer = read(name);
    const text = answer.text ?? starter;
    if (editor.get() !== text) {
      editor.set(text);
      clearVerdict();
    }
    const focused = document.activeElement;
    tick.hidden = answer.solved === null;
    backToSolved.hidden = !answer.solved || answer.solved === text;
    backToEarlier.hidden = !attempts(answer).length;
    // A button that hides itself would leave the keyboard nowhere.
    if ([backToSolved, backToEarlier].some((back) => back === focused && back.hidden)) checkButton.focus();
  }

  /** @param {string} state @param {string} message @param {string} printed */
  function say(state, message, printed = "") {
    status.dataset.state = state;
    status.textContent = message;
    output.textContent = printed;
    output.hidden = !printed;
  }

  /** A verdict is about the text that was checked. News of a check that is still running stays. */
  function clearVerdict() {
    if (!busy) say("", "");
  }

  /** @param {import("./answer.js").Answer} answer */
  function put(answer) {
    warning.textContent = write(name, answer);
    clearVerdict();
    show();
  }

  function typed() {
    const text = editor.get();
    put({ ...read(name), text: text === starter ? null : text });
  }

  /** @param {string} words @param {number} [share] */
  function loading(words, share) {
    if (status.textContent !== words) say("busy", words);
    bar.hidden = share === undefined;
    bar.value = share ?? 0;
  }

  /** @param {string} text @param {import("./python.js").Result} result */
  function conclude(text, result) {
    if (result.correct) put({ ...read(name), solved: text });
    if (text !== editor.get()) return say("", "Your answer changed while it was being checked. Press Check again.");
    const printed = [result.output, result.traceback].filter(Boolean).join("\n");
    say(result.correct ? "right" : "wrong", result.message, printed);
    reveal(outcome, root);
  }

  async function submit() {
    const text = editor.get();
    if (kind === "number") return conclude(text, judge(JSON.parse(rules), text));
    if (busy) return;
    busy = true;
    say("busy", "Checking…");
    reveal(outcome, root);
    try {
      conclude(text, await check(name, text, loading));
    } catch (error) {
      say("wrong", `Python could not be loaded (${/** @type {Error} */ (error).message}). Check your connection, and try again.`);
    } finally {
      busy = false;
      bar.hidden = true;
    }
  }

  const buttons = element("div", { class: "course-buttons" }, checkButton, reset, tick, backToSolved, backToEarlier);
  root.replaceChildren(editor.node, buttons, outcome);
  root.closest(".cell")?.classList.add("has-editor");
  show();
  return show;
}
