// The search page. Each result is one of the places that book/_ext/site_search.py lists.

import { address, element } from "./dom.js";
import { marked } from "./page/highlight.js";
import { finder } from "./search/finder.js";
import { WORD, stem, words } from "./search/words.js";

/** @typedef {ReturnType<ReturnType<typeof finder>>[number]} Result */

const SNIPPET = { before: 80, length: 220 };

/** Where the text has any of these runs of stems, and how it spells them. @param {string} text @param {string[][]} runs */
function occurrences(text, runs) {
  const tokens = [...text.matchAll(WORD)];
  const stems = tokens.map(([word]) => stem(word));
  return tokens.flatMap((first, at) => {
    const run = runs.find((each) => each.every((wanted, offset) => stems[at + offset] === wanted));
    if (!run?.length) return [];
    const last = tokens[at + run.length - 1];
    return [{ start: first.index, spelling: text.slice(first.index, last.index + last[0].length) }];
  });
}

/** What to mark: what was typed, or else another of its names, or else single words. @param {string} text @param {Result} result */
function matches(text, { phrases, stems }) {
  const [typed, ...synonyms] = phrases.map((phrase) => words(phrase).map(stem));
  const attempts = [[typed], synonyms, stems.map((each) => [each])];
  return attempts.map((runs) => occurrences(text, runs)).find((found) => found.length) ?? [];
}

/** Whole words from around one position. @param {string} text @param {number} position */
function snippet(text, position) {
  const from = text.lastIndexOf(" ", position - SNIPPET.before) + 1;
  const to = `${text} `.indexOf(" ", Math.min(from + SNIPPET.length, text.length));
  return (from ? "…" : "") + text.slice(from, to) + (to < text.length ? "…" : "");
}

/** @param {Result} result */
function item(result) {
  const { page, anchor, chapter, title, text } = result.place;
  const found = matches(`${text}. ${title}`, result);
  const spellings = [...new Set(found.map(({ spelling }) => spelling))];
  const href = address(`${page}.html#${anchor}`);
  for (const spelling of spellings) href.searchParams.append("found", spelling);

  const link = element("a", { href: href.href }, chapter === title ? title : `${chapter} › ${title}`);
  const first = found.find(({ start }) => start < text.length);
  const context = marked(snippet(text, first?.start ?? 0), spellings);
  return element("li", {}, link, element("p", { class: "context" }, ...context));
}

/** @param {number} count @param {string} query */
function summary(count, query) {
  if (count === 0) return `Nothing in the book matches “${query}”.`;
  return count === 1 ? `One place matches “${query}”.` : `${count} places match “${query}”.`;
}

const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
for (const input of document.querySelectorAll("input[name=q]")) input.setAttribute("value", query);
if (query) {
  const results = finder(/** @type {any} */ (window).courseSections)(query);
  const list = element("ul", { class: "search" }, ...results.map(item));
  document.getElementById("search-results")?.append(element("p", {}, summary(results.length, query)), list);
}
