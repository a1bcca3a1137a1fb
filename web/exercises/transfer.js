// The buttons that save every answer to a file, and load one.

import { button, element } from "../dom.js";
import { fromFile, toFile } from "./storage.js";

/** @param {() => void} loaded */
export function transfer(loaded) {
  const message = element("p", { class: "transfer-message", "aria-live": "polite" });
  const chooser = element("input", { type: "file", accept: ".json,application/json", hidden: "" });
  chooser.addEventListener("change", async () => {
    if (chooser.files?.length) message.textContent = await fromFile(chooser.files[0]);
    chooser.value = "";
    loaded();
  });
  function save() {
    const href = URL.createObjectURL(new Blob([toFile()], { type: "application/json" }));
    element("a", { href, download: "least-squares-answers.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  const buttons = [button("Save all answers", save), button("Load answers", () => chooser.click())];
  return element("div", { class: "transfer" }, element("div", { class: "course-buttons" }, ...buttons), chooser, message);
}
