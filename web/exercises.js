// Turn each exercise's cell into a place to work.

import { all, button, element } from "./dom.js";
import { codeEditor, numberBox } from "./exercises/editor.js";
import { check } from "./exercises/python.js";
import { read, replace, write } from "./exercises/storage.js";
import { transfer } from "./exercises/transfer.js";

/** @param {HTMLElement} root @returns {() => void} what shows the stored answer again */
function exercise(root) {
  const { name = "", starter = "", title = "", kind } = root.dataset;
  const editor = (kind === "number" ? numberBox : codeEditor)(`Your answer to ${title}`, typed, submit);
  const status = element("p", { role: "status", class: "exercise-status" });
  const [bar, output] = [element("progress", { hidden: "", "aria-label": "Loading Python" }), element("pre", { hidden: "" })];
  const warning = element("p", { role: "alert", class: "exercise-warning" });
  const tick = element("span", { class: "exercise-tick" }, "✓ Done");
  const back = button("Bring back my earlier answer", () => put(read(name)?.earlier ?? null));
  let busy = false;

  function show() {
    const answer = read(name);
    if (editor.get() !== (answer?.text ?? starter)) {
      editor.set(answer?.text ?? starter);
      say("", "");
    }
    tick.hidden = !answer?.passed;
    back.hidden = !answer?.earlier;
  }

  /** @param {string} state @param {string} message @param {string} printed */
  function say(state, message, printed = "") {
    status.dataset.state = state;
    status.textContent = message;
    output.textContent = printed;
    output.hidden = !printed;
  }

  /** @param {boolean} passed */
  function keep(passed) {
    warning.textContent = write(name, { text: editor.get(), passed, earlier: read(name)?.earlier });
    show();
  }

  function typed() {
    keep(read(name)?.passed ?? false);
  }

  /** @param {string | null} text */
  function put(text) {
    warning.textContent = replace(name, { text, passed: false });
    say("", "");
    show();
  }

  async function submit() {
    if (busy) return;
    busy = true;
    const text = editor.get();
    say("busy", "Checking…");
    try {
      const result = await check(name, text, (words, share) => {
        if (status.textContent !== words) say("busy", words);
        bar.hidden = share === undefined;
        bar.value = share ?? 0;
      });
      if (text !== editor.get()) return say("", "Your answer changed while it was being checked. Press Check again.");
      if (text !== starter || read(name)) keep(result.correct);
      say(result.correct ? "right" : "wrong", result.message, [result.output, result.traceback].filter(Boolean).join("\n"));
    } catch (error) {
      say("wrong", `Python could not be loaded (${/** @type {Error} */ (error).message}). Check your connection, and try again.`);
    } finally {
      busy = false;
      bar.hidden = true;
    }
  }

  const buttons = element("div", { class: "course-buttons" }, button("Check", submit), button("Reset", () => put(null)), back, tick);
  root.replaceChildren(editor.node, buttons, status, bar, output, warning);
  root.closest(".cell")?.classList.add("has-editor");
  show();
  return show;
}

if (location.protocol !== "file:") {
  const shows = all(".exercise").map(exercise);
  const showAll = () => shows.forEach((show) => show());
  all(".exercise").at(-1)?.closest("article > section > section")?.append(transfer(showAll));
  addEventListener("storage", showAll); // another tab has changed an answer
}
