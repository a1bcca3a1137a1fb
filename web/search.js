// The search page. Each result is one section, one row of the glossary, or one entry of the API.

import { address, element } from "./dom.js";
import { marked } from "./page/highlight.js";
import { matches, stems } from "./page/words.js";

/** @type {{page: string, anchor: string, chapter: string, title: string, text: string}[]} */
const sections = /** @type {any} */ (window).courseSections;
const query = new URLSearchParams(location.search).get("q") ?? "";
const wanted = stems(query);

const results = sections
  .map((section) => ({ ...section, inTitle: matches(section.title, wanted), inText: matches(section.text, wanted) }))
  .filter(({ inTitle, inText }) => wanted.length && wanted.every((stem) => [...inTitle, ...inText].some(({ hit }) => hit.includes(stem))))
  .map((result) => ({ ...result, score: 5 * result.inTitle.length + Math.min(result.inText.length, 6) }))
  .sort((a, b) => b.score - a.score);

/** @param {(typeof results)[number]} result */
function item({ page, anchor, chapter, title, text, inText }) {
  const href = address(`${page}.html?found=${encodeURIComponent(query)}#${anchor}`).href;
  const from = text.lastIndexOf(" ", (inText[0]?.start ?? 0) - 80) + 1;
  const to = `${text} `.indexOf(" ", Math.min(from + 220, text.length));
  const snippet = (from ? "…" : "") + text.slice(from, to) + (to < text.length ? "…" : "");
  const link = element("a", { href }, chapter === title ? title : `${chapter} › ${title}`);
  return element("li", {}, link, element("p", { class: "context" }, ...marked(snippet, wanted)));
}

for (const input of document.querySelectorAll("input[name=q]")) input.setAttribute("value", query);
if (wanted.length) {
  const count = results.length ? `${results.length} place(s) mention “${query}”.` : `Nothing in the book mentions “${query}”.`;
  document.getElementById("search-results")?.append(element("p", {}, count), element("ul", { class: "search" }, ...results.map(item)));
}
