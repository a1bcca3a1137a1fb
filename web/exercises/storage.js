// Where answers are kept: in the browser, or, while one file is looked at alone, apart from it.

import { UNTOUCHED, VERSION, understood } from "./answer.js";

/** @typedef {import("./answer.js").Answer} Answer */

const PREFIX = "ols-course:answer:";
const VIEWED = "ols-course:viewed-file";
const LOADED = "ols-course:loaded";
const NOT_KEPT = "Your work is still in this page, but will go when you leave it. Press “Save all answers” first.";

/** @param {"localStorage" | "sessionStorage"} storage @param {string} key @returns {any} undefined if it cannot be read */
function stored(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return undefined;
  }
}

/** The file that this tab shows in place of the reader's own work. @type {{name: string, answers: [string, Answer][]} | null | undefined} */
export const viewed = stored("sessionStorage", VIEWED);

/** A viewed file's answers, or what could not be stored. @type {Map<string, Answer>} */
const onlyInPage = new Map(viewed?.answers);

/** @param {string} name @returns {Answer} */
export function read(name) {
  const record = viewed ? null : stored("localStorage", PREFIX + name);
  return onlyInPage.get(name) ?? understood(record, record?.version) ?? UNTOUCHED;
}

/** @param {string} name @param {Answer} answer @returns {string} what went wrong, or nothing */
export function write(name, answer) {
  onlyInPage.set(name, answer);
  if (viewed) return "";
  try {
    const key = PREFIX + name;
    const old = stored("localStorage", key);
    if (old?.version > VERSION) return `A newer edition of the course stored an answer here. Reload to get it. ${NOT_KEPT}`;
    const damaged = old !== null && !understood(old, old?.version);
    if (damaged) localStorage.setItem(`ols-course:damaged:${name}`, localStorage.getItem(key) ?? "");
    localStorage.setItem(key, JSON.stringify({ version: VERSION, ...answer }));
  } catch {
    return `This browser's storage is full or blocked. ${NOT_KEPT}`;
  }
  onlyInPage.delete(name);
  return "";
}

/** The name of every answer, including those that this edition lacks. */
export function names() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return [...keys.map((key) => key.slice(PREFIX.length)), ...onlyInPage.keys()];
  } catch {
    return [...onlyInPage.keys()];
  }
}

/** Run this whenever a loaded file, another tab, or a later page in this one may have changed an answer. @param {() => void} refresh */
export function onChangeElsewhere(refresh) {
  for (const event of [LOADED, "storage", "pageshow"]) addEventListener(event, refresh);
}

export function announceLoaded() {
  dispatchEvent(new Event(LOADED));
}

/**
 * Show one file in this tab, or with null the reader's own work again. The page is reloaded, so that
 * nothing passes from one person's work to the next through an editor's history or through Python.
 * @param {typeof viewed} file
 * @returns {string} what went wrong, or nothing
 */
export function view(file) {
  if (!viewed && onlyInPage.size) return "Some of your own work is only in this page. Press “Save all answers”, reload, and try again.";
  try {
    sessionStorage.setItem(VIEWED, JSON.stringify(file));
  } catch {
    return "This browser's storage is full or blocked, so the file cannot be shown.";
  }
  location.reload();
  return "";
}
