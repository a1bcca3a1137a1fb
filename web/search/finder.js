// Find the places in the book that match a query. MiniSearch ranks them.

import MiniSearch from "minisearch";
import { folded, stem, words } from "./words.js";

/**
 * A section, a caption, a question, a row of the glossary, or an entry of the API, as site_search.py writes it.
 * @typedef {object} Place
 * @property {string} page
 * @property {string} anchor
 * @property {string} chapter
 * @property {string} title
 * @property {string} text
 * @property {string[][]} terms For each term that it introduces, the glossary's own name and then the others.
 */

const API = "book/api";
const BOOST = { title: 3, introduction: 1000, apiForCode: 5, apiForWords: 0.5 };
const CODE = /[a-z][._][a-z]/i;
const QUESTION = /^(what|how)( (is|are|to|do|does|i|a|an|the))+ /i;
// A model's order, as in AR(2), is no part of its name.
const ORDER = /\(\w{1,2}\)$/;
const STRICTLY = { fuzzy: false, prefix: false };
const LOOSELY = { fuzzy: 0.2, maxFuzzy: 1, prefix: true };

/** Each name is one token, with no spaces or hyphens, so that "QQ plot" is "Q-Q plot". @param {Place[]} places */
function glossaryOf(places) {
  const asSpelt = (/** @type {string} */ name) => words(name).map(folded).join("");
  const asStemmed = (/** @type {string} */ name) => words(name).map(stem).join("");
  const glossary = new MiniSearch({
    fields: ["name"],
    storeFields: ["names", "place"],
    // "Estimator" and "estimate" share a stem, and the spelling decides between them.
    tokenize: (name) => [asStemmed(name), `${asSpelt(name)}.`],
  });
  for (const [place, { terms }] of places.entries()) {
    for (const names of terms) {
      for (const name of names) glossary.add({ id: glossary.documentCount, name, names, place });
    }
  }
  return glossary;
}

/** @param {Place[]} places */
export function finder(places) {
  const glossary = glossaryOf(places);
  const book = new MiniSearch({ fields: ["title", "text", "terms"], tokenize: words, processTerm: stem });
  book.addAll(places.map((place, id) => ({ ...place, id })));

  /** @param {string} query @param {import("minisearch").SearchOptions} tolerance */
  function search(query, tolerance) {
    const [term] = glossary.search(query.replace(ORDER, ""), { ...tolerance, prefix: false });
    /** @type {string[]} */
    const names = term?.names ?? [];
    const typed = { queries: [query], combineWith: /** @type {const} */ ("AND"), ...tolerance };
    // The book uses the glossary's own name, whichever of the others was typed.
    const translated = { queries: names.slice(0, 1), combineWith: /** @type {const} */ ("AND") };
    const apiBoost = CODE.test(query) ? BOOST.apiForCode : BOOST.apiForWords;
    const boostDocument = (/** @type {number} */ id) => {
      if (id === term?.place) return BOOST.introduction;
      return places[id].page === API ? apiBoost : 1;
    };
    const hits = book.search({ queries: [typed, translated], combineWith: "OR" }, { boost: { title: BOOST.title }, boostDocument });
    return hits.map((hit) => ({ place: places[hit.id], phrases: [query, ...names], stems: hit.terms }));
  }

  /** A near spelling or a word's beginning counts only where nothing better is found. @param {string} query */
  return function find(query) {
    const subject = query.replace(QUESTION, "");
    const found = search(subject, STRICTLY);
    return found.length ? found : search(subject, LOOSELY);
  };
}
