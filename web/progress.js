// The front page's list of what the reader has done in each chapter.

import { address, all, element } from "./dom.js";
import { PAGES } from "./exercises/contents.js";
import { onChangeElsewhere, read } from "./exercises/storage.js";
import { announceViewedFile, transfer } from "./exercises/transfer.js";

/** @param {string[]} names */
function solved(names) {
  return names.filter((name) => read(name).solved !== null).length;
}

/** @param {string[]} names @param {string} noun */
function tally(names, noun) {
  return names.length ? `${solved(names)} of ${names.length} ${noun}${names.length > 1 ? "s" : ""}` : "";
}

/** @param {(typeof PAGES)[number]} page */
function row(page) {
  const [exercises, questions] = [Object.keys(page.exercises), Object.keys(page.questions)];
  const both = [...exercises, ...questions];
  const link = element("a", { href: address(page.address).href }, page.title);
  const bar = element("progress", { value: solved(both), max: both.length, "aria-hidden": "true" });
  const words = [tally(exercises, "exercise part"), tally(questions, "question")].filter(Boolean).join(", ");
  return element("li", {}, link, bar, element("span", {}, words));
}

for (const root of all(".course-progress")) {
  const list = element("ul");
  const draw = () => list.replaceChildren(...PAGES.map(row));
  root.replaceChildren(list, transfer());
  onChangeElsewhere(draw);
  draw();
}
announceViewedFile();
