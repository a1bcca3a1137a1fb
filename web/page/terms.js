// Show a term's meaning where it stands, on pointing, tapping or focusing. book/_ext/site_terms.py marks the terms.

import { all, element } from "../dom.js";

const MARGIN = 8;

export function explainTerms() {
  const note = element("div", { id: "term-meaning", class: "term-meaning", role: "tooltip", hidden: "" });
  /** @type {HTMLElement | null} */
  let current = null;
  let leaving = 0;

  /** @param {HTMLElement} term */
  function show(term) {
    clearTimeout(leaving);
    if (term === current) return;
    hide();
    current = term;
    const { meaning = "", place = "", address = "" } = term.dataset;
    const words = element("span", { class: "math" }, meaning);
    note.replaceChildren(words, " ", element("a", { href: address }, place));
    note.hidden = false;
    term.setAttribute("aria-describedby", note.id);
    position(term);
    if (meaning.includes("\\(")) /** @type {any} */ (window).MathJax?.typesetPromise?.([words]).then(() => current && position(current));
  }

  /** Under the term's last line, or above it if the window ends there. @param {HTMLElement} term */
  function position(term) {
    const { left, top, bottom } = term.getBoundingClientRect();
    const furthest = document.documentElement.clientWidth - note.offsetWidth - MARGIN;
    const fitsBelow = bottom + note.offsetHeight < innerHeight;
    note.style.left = `${scrollX + Math.max(MARGIN, Math.min(left, furthest))}px`;
    note.style.top = `${scrollY + (fitsBelow ? bottom + 2 : top - note.offsetHeight - 2)}px`;
  }

  function hide() {
    current?.removeAttribute("aria-describedby");
    current = null;
    note.hidden = true;
  }

  /** The pointer needs a moment to cross to the note and its link. @param {PointerEvent} event */
  function leave({ pointerType }) {
    if (pointerType === "mouse") leaving = setTimeout(hide, 250);
  }

  const terms = all("article .term");
  for (const term of terms) {
    term.tabIndex = 0;
    for (const event of ["focus", "click"]) term.addEventListener(event, () => show(term));
    term.addEventListener("pointerenter", ({ pointerType }) => pointerType === "mouse" && show(term));
    term.addEventListener("pointerleave", leave);
    term.addEventListener("keydown", ({ key }) => key === "Enter" && note.querySelector("a")?.click());
  }
  note.addEventListener("pointerenter", () => clearTimeout(leaving));
  note.addEventListener("pointerleave", leave);
  for (const event of ["pointerdown", "focusin"]) {
    document.addEventListener(event, ({ target }) => {
      if (target instanceof Element && !target.closest(".term, .term-meaning")) hide();
    });
  }
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  addEventListener("resize", hide);
  if (terms.length) document.body.append(note);
}
