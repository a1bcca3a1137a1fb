// Say so, where something is wider than the page and has to be scrolled.

import { all, element } from "../dom.js";

const WIDE = "div.math mjx-container, .too-long, .pst-scrollable-table-container, .ols-summary, .cell_output .output, .cell_output:has(> img), .highlight > pre";

/** A formula that is only a little too wide is set smaller instead. @param {HTMLElement} box */
function shrink(box) {
  const { style } = /** @type {HTMLElement} */ (box.closest(".math"));
  style.fontSize = "";
  const formula = box.querySelector("mjx-math")?.getBoundingClientRect().width ?? 0;
  const share = (box.clientWidth - 8) / formula;
  if (share < 1 && share > 0.72) style.fontSize = `${share}em`;
}

/** Each cue is made afresh, so none outlasts its cause, nor one that was copied with an output. */
function update() {
  for (const inline of all("article span.math")) {
    const [formula, line] = [inline.querySelector("mjx-math"), inline.closest("p, li")];
    inline.style.fontSize = "";
    if (formula && line) inline.classList.toggle("too-long", formula.getBoundingClientRect().width > line.clientWidth);
  }
  all("article div.math mjx-container, article .too-long").forEach(shrink);
  const wide = all(WIDE, document.querySelector("article") ?? document).filter(scrollsSideways);
  for (const cue of all(".scroll-cue")) cue.remove();
  for (const box of all(".scrolls")) box.classList.remove("scrolls");
  for (const box of wide) {
    const cue = element("p", { class: "scroll-cue", "aria-hidden": "true" }, "scroll sideways for more →");
    (box.closest(".highlight, .math") ?? box).after(cue);
    box.classList.add("scrolls");
    box.tabIndex = 0;
  }
}

/** @param {HTMLElement} box */
function scrollsSideways(box) {
  return box.scrollWidth > box.clientWidth + 2 && getComputedStyle(box).overflowX !== "visible";
}

export function cueOverflow() {
  const article = document.querySelector("article");
  if (article) new ResizeObserver(() => requestAnimationFrame(update)).observe(article);
  addEventListener("load", () => /** @type {any} */ (window).MathJax?.startup?.promise?.then(update));
}
