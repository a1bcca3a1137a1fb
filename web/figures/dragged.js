// A figure in which the reader moves points, and a model answers at once.

import { button, element } from "../dom.js";
import { onArrows, onDrag, within } from "./controls.js";
import { drawFlat } from "./flat.js";
import { frame } from "./frame.js";

/** @typedef {import("./types").Point} Point */

/**
 * @param {HTMLElement} root
 * @param {{data: any, layout: any, handles: import("./types").Handle[], colour: string}} figure
 * @param {import("./types").Model} model
 */
export function dragged(root, { data, layout, handles, colour }, model) {
  const ranges = [layout.xaxis.range, layout.yaxis.range];
  const start = () => handles.map(({ at }) => /** @type {Point} */ ([...at]));
  const box = frame(root, draw);
  let points = start();
  /** @type {ReturnType<typeof drawFlat>["panel"]} */
  let panel;

  const knobs = handles.map(({ name, free }, i) => {
    const knob = element("div", {
      class: "figure-handle", role: "slider", tabindex: 0, "aria-label": name, "aria-orientation": "vertical",
      "aria-valuemin": ranges[1][0], "aria-valuemax": ranges[1][1], style: `color: var(--ink-${colour.slice(1)}, ${colour})`,
    });
    /** @param {number[]} to */
    function move(to) {
      const [x, y] = to.map((value, k) => Number(within(value, ranges[k]).toFixed(2)));
      points[i] = [free ? x : points[i][0], y];
      draw();
    }
    const [across, up] = ranges.map(([low, high]) => (high - low > 20 ? 0.5 : 0.1));
    onArrows(knob, (right, rise) => move([points[i][0] + across * right, points[i][1] + up * (free ? rise : rise + right)]));
    onDrag(knob, () => {
      const [x, y] = panel.project(...points[i]);
      return (right, down) => move(panel.invert(x + right, y + down));
    });
    return knob;
  });

  function draw() {
    const { traces, readout } = model(data, points);
    const drawn = drawFlat(traces, layout, box.width());
    panel = drawn.panel;
    box.show(traces, drawn.svg, readout);
    knobs.forEach((knob, i) => {
      const [[x, y], [left, top]] = [points[i], panel.project(...points[i])];
      Object.assign(knob.style, { left: `${left}px`, top: `${top}px` });
      knob.setAttribute("aria-valuenow", String(y));
      knob.setAttribute("aria-valuetext", `${layout.xaxis.title.text} ${x}, ${layout.yaxis.title.text} ${y}`);
    });
  }

  box.stage.append(...knobs);
  const again = button("Start again", () => {
    points = start();
    draw();
  });
  root.append(element("p", { class: "figure-help" }, "Drag a ring, or Tab to it and use the arrow keys. ", again));
}
