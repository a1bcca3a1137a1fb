// Sliders and dragging, by keyboard, mouse and touch.

import { element } from "../dom.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {string} name
 * @param {number[]} range the least value, the greatest and the step
 * @param {(value: number) => string} spoken
 * @param {(value: number) => void} changed
 */
export function slider(name, [min, max, step], spoken, changed) {
  const input = element("input", { type: "range", role: "slider", "aria-label": name, min, max, step });
  /** @param {number} value */
  function show(value) {
    input.value = String(value);
    input.setAttribute("aria-valuenow", input.value);
    input.setAttribute("aria-valuetext", spoken(input.valueAsNumber));
  }
  input.addEventListener("input", () => {
    show(input.valueAsNumber);
    changed(input.valueAsNumber);
  });
  return { row: element("label", { class: "figure-slider" }, element("span", {}, name), input), show };
}

/** @param {HTMLElement} node @param {(right: number, up: number) => void} pressed */
export function onArrows(node, pressed) {
  node.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    event.stopPropagation(); // or the theme would go to the next chapter
    const [right, up] = ARROWS[event.key].map((step) => step * (event.shiftKey ? 5 : 1));
    pressed(right, up);
  });
}

/**
 * @param {HTMLElement} node
 * @param {() => (right: number, down: number) => void} begin returns what follows the pointer
 */
export function onDrag(node, begin) {
  node.addEventListener("pointerdown", (start) => {
    const [follow, dragging] = [begin(), new AbortController()];
    const options = { signal: dragging.signal };
    node.setPointerCapture(start.pointerId);
    const scale = node.getBoundingClientRect().width / node.offsetWidth; // a slide is magnified
    node.addEventListener("pointermove", (now) => follow((now.clientX - start.clientX) / scale, (now.clientY - start.clientY) / scale), options);
    node.addEventListener("lostpointercapture", () => dragging.abort(), options);
  });
}

/** @param {number} value @param {number[]} range */
export const within = (value, [low, high]) => Math.max(low, Math.min(high, value));
