// The buttons that save every answer to a file, load one, and look at one alone.

import { button, element } from "../dom.js";
import { fromFile, merge, toFile } from "./file.js";
import { announceLoaded, view, viewed } from "./storage.js";

const KEPT = "Your answers are kept only in this browser, and Safari erases them after seven days without a visit. Save them to a file to be safe.";

function save() {
  const href = URL.createObjectURL(new Blob([toFile()], { type: "application/json" }));
  element("a", { href, download: "least-squares-answers.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function transfer() {
  const message = element("p", { class: "transfer-message", "aria-live": "polite" });
  const chooser = element("input", { type: "file", accept: ".json,application/json", hidden: "" });
  let alone = Boolean(viewed);

  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    const answers = await fromFile(file);
    chooser.value = ""; // so that the same file can be chosen again
    if (typeof answers === "string") message.textContent = `${answers} Nothing was loaded, and your answers are as they were.`;
    else if (alone) message.textContent = view({ name: file.name, answers });
    else {
      message.textContent = merge(answers);
      announceLoaded();
    }
  });

  /** @param {string} label @param {boolean} apart */
  function opener(label, apart) {
    return button(label, () => {
      alone = apart;
      chooser.click();
    });
  }

  // While one person's file is shown, nothing can be mixed into it.
  const own = viewed ? [] : [button("Save all answers", save), opener("Load answers", false)];
  const buttons = element("div", { class: "course-buttons" }, ...own, opener("Look at one file alone", true));
  const help = element("p", { class: "exercise-help" }, viewed ? "" : KEPT);
  return element("div", { class: "transfer" }, buttons, chooser, message, help);
}

/** Keep in sight whose answers the page shows, if they are not the reader's. */
export function announceViewedFile() {
  if (!viewed) return;
  const words = element("span", {}, "This tab shows only ", element("strong", {}, viewed.name), ". Changes are not kept.");
  const banner = element("div", { class: "viewed-file" }, words, button("Back to my own work", () => view(null)));
  document.querySelector("article")?.append(banner);
}
