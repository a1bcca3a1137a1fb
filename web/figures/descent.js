// Chapter 6: gradient descent on a line's MSE, from wherever the handle is.

import { FIT, trace } from "./drawing.js";
import { shown } from "./fitting.js";

/** @type {import("./types").Model} */
export function descent(
  /** @type {{points: number[][], rate: number, count: number, behind: import("./types").Trace[]}} */ data,
  [start],
) {
  /** @param {number[]} b @param {(e: number, x: number) => number} term */
  const mean = ([C, k], term) => data.points.reduce((sum, [x, y]) => sum + term(y - C - k * x, x), 0) / data.points.length;
  const path = [start];
  for (let step = 0; step < data.count; step++) {
    const b = path[step];
    path.push([b[0] + 2 * data.rate * mean(b, (e) => e), b[1] + 2 * data.rate * mean(b, (e, x) => e * x)]);
  }
  const [first, last] = [start, path[data.count]].map((b) => shown(mean(b, (e) => e * e), 3));
  return {
    traces: [...data.behind, trace(path, FIT, "steps", { mode: "lines+markers", width: 1 })],
    readout: `MSE ${first} at the start, and ${last} after ${data.count} steps.`,
  };
}
