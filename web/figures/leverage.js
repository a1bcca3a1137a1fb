// Chapter 9: one free point, and how far it pulls the line.

import { DATA, FIT, RIVAL, trace } from "./drawing.js";
import { fit, shown } from "./fitting.js";

/** @type {import("./types").Model} */
export function leverage(/** @type {{points: number[][]}} */ { points }, [point]) {
  const [n, ends] = [points.length + 1, [-99, 99]];
  const [whole, without] = [fit([...points, point], 1, ends), fit(points, 1, ends)];
  const [h, e] = [whole.leverage[n - 1], point[1] - whole.fitted[n - 1]];
  const cook = ((e / (1 - h)) ** 2 * h) / ((2 * whole.sse) / (n - 2));
  const slope = (whole.more[1] - whole.more[0]) / (ends[1] - ends[0]);
  return {
    traces: [
      trace(ends.map((x, i) => [x, without.more[i]]), RIVAL, "fit without it", { dash: "dash" }),
      trace(ends.map((x, i) => [x, whole.more[i]]), FIT, "fit with it"),
      trace([...points, point], DATA, "data", { mode: "markers", marker: { color: DATA, size: 8 } }),
    ],
    readout: `Leverage ${shown(h, 3)}, residual ${shown(e, 2)}, Cook's distance ${shown(cook, 2)}, slope ${shown(slope, 2)}.`,
  };
}
