// Draw traces on flat axes, in one panel or two.

import { shape } from "../dom.js";
import { label, marks, path, ticks } from "./drawing.js";

/** @typedef {import("./types").Axis} Axis */

const [LEFT, RIGHT, TOP, BOTTOM] = [50, 14, 10, 46];

/** One panel's place on the screen. @param {Axis} x @param {Axis} y @param {number} width @param {number} top */
function panel(x, y, width, top) {
  const [across, up] = [x, y].map(({ range }) => range[1] - range[0]);
  let w = width - LEFT - RIGHT;
  const h = y.scaleanchor ? Math.min((w * up) / across, 400) : top ? 120 : Math.min(0.8 * w, 330);
  if (y.scaleanchor) w = (h * across) / up;
  const [left, bottom] = [LEFT + (width - LEFT - RIGHT - w) / 2, top + TOP + h];
  return {
    x, y, w, h, left, bottom,
    /** @param {number} a @param {number} b */
    project: (a, b) => [left + ((a - x.range[0]) / across) * w, bottom - ((b - y.range[0]) / up) * h],
    /** @param {number} a @param {number} b */
    invert: (a, b) => [x.range[0] + ((a - left) / w) * across, y.range[0] + ((bottom - b) / h) * up],
  };
}

/** @param {ReturnType<typeof panel>} panel */
function axes({ x, y, w, h, left, bottom, project }) {
  const turned = { transform: `rotate(-90 ${left - 40} ${bottom - h / 2})` };
  return [
    shape("path", { class: "axis", d: path([[left, bottom - h], [left, bottom], [left + w, bottom]]) }),
    ...ticks(x.range, w / 45).map((at) => label(at, [project(at, 0)[0], bottom + 13])),
    ...ticks(y.range, h / 35).map((at) => label(at, [left - 6, project(0, at)[1]], { "text-anchor": "end" })),
    label(x.title.text, [left + w / 2, bottom + 33]),
    label(y.title.text, [left - 40, bottom - h / 2], turned),
  ];
}

/**
 * @param {import("./types").Trace[]} traces
 * @param {import("./types").Layout} layout
 * @param {number} width
 */
export function drawFlat(traces, layout, width) {
  const panels = [panel(layout.xaxis, layout.yaxis, width, 0)];
  if (layout.xaxis2) panels.push(panel(layout.xaxis2, layout.yaxis2, width, panels[0].bottom + BOTTOM));
  const svg = shape("svg", { width, height: panels[panels.length - 1].bottom + BOTTOM });
  panels.forEach((each, i) => {
    const [x, y, w, h] = [each.left, each.bottom - each.h, each.w, each.h];
    const window = shape("svg", { x, y, width: w, height: h, viewBox: `${x} ${y} ${w} ${h}` });
    window.append(...traces.filter((one) => Boolean(one.xaxis) === Boolean(i)).map((one) => marks(one, each.project)));
    svg.append(...axes(each), window);
  });
  return { svg, panel: panels[0] };
}
