// Marks and ticks, shared by the flat and the solid figures.

import { element, shape } from "../dom.js";

/** @typedef {import("./types").Trace} Trace */
/** @typedef {import("./types").Point} Point */

export const [DATA, FIT, RESIDUAL, RIVAL] = ["#0072B2", "#D55E00", "#009E73", "#CC79A7"];

/** The style sheet may give a colour another shade in the dark theme. @param {string} colour */
export const themed = (colour) => `var(--ink-${colour.slice(1)}, ${colour})`;

/**
 * @param {number[][]} points NaN lifts the pen
 * @param {string} color
 * @param {string} name
 * @param {Partial<Trace> & {width?: number, dash?: string}} more
 * @returns {Trace}
 */
export function trace(points, color, name = "", { width = 2.5, dash, ...more } = {}) {
  const [x, y] = [0, 1].map((i) => points.map((point) => point[i]));
  return { x, y, name, mode: "lines", line: { color, width, dash }, marker: { color, size: 5 }, ...more };
}

/** About `count` round numbers in the range. @param {number[]} range @param {number} count */
export function ticks([low, high], count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((size) => size * power >= rough) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, i) => Number(((first + i) * step).toPrecision(10)));
}

/** @param {string | number} words @param {number[]} place @param {Record<string, string>} more */
export function label(words, [x, y], more = {}) {
  const text = typeof words === "number" ? String(words).replace("-", "−") : words;
  return shape("text", { x, y, "text-anchor": "middle", "dominant-baseline": "middle", ...more }, text);
}

/** @param {(number[] | null)[]} places null lifts the pen */
export function path(places) {
  const far = (/** @type {number} */ value) => Math.max(-1e5, Math.min(1e5, value)).toFixed(1);
  return places.map((p, i) => (p ? `${places[i - 1] ? "L" : "M"}${far(p[0])} ${far(p[1])}` : "")).join("");
}

/** @param {Trace} trace @param {(x: number, y: number, z: number) => number[]} project */
export function marks(trace, project) {
  const places = trace.x.map((x, i) =>
    Number.isFinite(x) && Number.isFinite(trace.y[i]) ? project(x, trace.y[i], trace.z?.[i]) : null,
  );
  const colour = themed(trace.color ?? trace.line?.color ?? DATA);
  const group = shape("g", { style: `stroke: ${colour}; fill: ${colour}` });
  const sheet = trace.type === "mesh3d";
  if (sheet || trace.mode?.includes("lines")) {
    group.append(
      shape("path", {
        d: path(places) + (sheet ? "Z" : ""),
        "fill-opacity": sheet || trace.fill ? 0.25 : 0,
        "stroke-width": (trace.line?.width ?? 2) / (trace.z ? 2 : 1),
        "stroke-dasharray": trace.line?.dash ? "6 4" : "none",
      }),
    );
  }
  const r = (trace.marker?.size ?? 8) * (trace.z ? 0.7 : 0.5);
  for (const place of trace.mode?.includes("markers") ? places : []) {
    if (place) group.append(shape("circle", { cx: place[0], cy: place[1], r, stroke: "none" }));
  }
  return group;
}

/** @param {Trace[]} traces */
export function legend(traces) {
  return traces
    .filter((each) => each.name)
    .map((each) => {
      const kind = each.type === "mesh3d" || each.fill ? "area" : each.line?.dash ? "dashed" : each.mode;
      const colour = themed(each.color ?? each.line?.color ?? DATA);
      return element("span", {}, element("i", { "data-kind": kind ?? "", style: `color: ${colour}` }), each.name ?? "");
    });
}
