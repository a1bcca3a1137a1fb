// What every interactive figure has: a legend, a drawing that fits its width, and a readout.

import { element } from "../dom.js";
import { legend } from "./drawing.js";

/** @param {HTMLElement} root @param {() => void} redraw called whenever the width changes */
export function frame(root, redraw) {
  const [key, picture] = [element("div", { class: "figure-legend" }), element("div", { "aria-hidden": "true" })];
  const stage = element("div", { class: "figure-stage" }, picture);
  const readout = element("p", { class: "figure-readout", "aria-live": "polite" });
  let width = 0;
  root.append(key, stage, readout);
  new ResizeObserver(() => {
    if (stage.clientWidth && stage.clientWidth !== width) {
      width = stage.clientWidth;
      requestAnimationFrame(redraw);
    }
  }).observe(root);
  return {
    stage,
    width: () => width,
    /** @param {import("./types").Trace[]} traces @param {Element} svg @param {string} words */
    show(traces, svg, words) {
      key.replaceChildren(...legend(traces));
      picture.replaceChildren(svg);
      if (readout.textContent !== words) readout.textContent = words;
    },
  };
}
