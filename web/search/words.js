// When two words count as the same.

import { stemmer as english } from "@orama/stemmers/english";
import { stemmer as russian } from "@orama/stemmers/russian";

// R^2 is one word, as R² is. So are "non-linear", which would otherwise be found as "linear", "Q-Q",
// and the number of a figure or an exercise, such as 19.1.
export const WORD = /(?:[Nn]on-|\p{L}-(?=\p{L}(?!\p{L})))?[\p{L}\p{M}\p{N}^]+(?:\.\d+)?/gu;

/** @param {string} text @returns {string[]} */
export function words(text) {
  return text.match(WORD) ?? [];
}

/** Fold case, raised digits, ё, and the usual differences between British and American spelling. @param {string} word */
export function folded(word) {
  return word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[-^]/g, "")
    .replaceAll("ё", "е")
    .replace(/(?<=[iy])z(?=[aei])/g, "s")
    .replace(/^center(?=ed|ing)/, "centr")
    .replace(/^center/, "centre")
    .replace(/(?<=\p{L}{3})our/u, "or");
}

/** The book has few different words, and stemming each just once makes the index much quicker. @type {Map<string, string>} */
const stems = new Map();

/** @param {string} word */
export function stem(word) {
  const found = stems.get(word) ?? stemAfresh(folded(word));
  stems.set(word, found);
  return found;
}

/** @param {string} word */
function stemAfresh(word) {
  // No stem has capitals, so "AR" stays apart from "are", whose stem is "ar".
  if (word.length <= 2) return word.toUpperCase();
  if (!/\p{Script=Cyrillic}/u.test(word)) return english(word);
  // The stemmer misses the vowel that comes and goes, as in остаток and остатки.
  return russian(word).replace(/(?<=\p{L}{3})ок$/u, "к");
}
