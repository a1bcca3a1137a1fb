// Mark the words that were searched for.

import { element } from "../dom.js";
import { matches, stems } from "./words.js";

/** The text as pieces, with a mark round each match. @param {string} text @param {string[]} wanted */
export function marked(text, wanted) {
  /** @type {(string | Node)[]} */
  const pieces = [];
  let from = 0;
  for (const { start, end } of matches(text, wanted)) {
    pieces.push(text.slice(from, start), element("mark", { class: "highlighted" }, text.slice(start, end)));
    from = end;
  }
  return [...pieces, text.slice(from)];
}

/** On arriving from a search, mark the section's matches, and go to the first. */
export async function highlightFound() {
  const wanted = stems(new URLSearchParams(location.search).get("found") ?? "");
  const target = wanted.length && document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!target) return;
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  await /** @type {any} */ (window).MathJax?.startup?.promise;
  const section = target.closest("dl.py") ?? target;
  const walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    if (!text.parentElement?.closest(".math, script, style, svg, .exercise, .cell")) text.replaceWith(...marked(text.data, wanted));
  }
  const first = section.querySelector("mark.highlighted");
  /** @type {HTMLElement | null | undefined} */ (first?.closest(".toggle-hidden")?.querySelector(".admonition-title"))?.click();
  first?.scrollIntoView({ block: "center", behavior: "instant" });
}
