// Chapter 2: a line through two handles, with its squares.

import { DATA, FIT, RESIDUAL, trace } from "./drawing.js";
import { fit, shown } from "./fitting.js";

/** @type {import("./types").Model} */
export function line(/** @type {{points: number[][]}} */ { points }, [[x1, y1], [x2, y2]]) {
  const k = (y2 - y1) / (x2 - x1);
  const C = y1 - k * x1;
  const misses = points.map(([x, y]) => y - C - k * x);
  const squares = points.flatMap(([x, y], i) => {
    const e = misses[i];
    return [[x, y], [x, y - e], [x - e, y - e], [x - e, y], [x, y], [NaN, NaN]];
  });
  const [sse, best] = [misses.reduce((sum, e) => sum + e * e, 0), fit(points, 1).sse];
  return {
    traces: [
      trace(squares, RESIDUAL, "squares", { fill: "toself", width: 1 }),
      trace([-99, 99].map((x) => [x, C + k * x]), FIT, "your line"),
      trace(points, DATA, "data", { mode: "markers", marker: { color: DATA, size: 9 } }),
    ],
    readout: `C = ${shown(C, 2)}, k = ${shown(k, 2)}. Total area ${shown(sse, 3)}; the least possible is ${shown(best, 3)}.`,
  };
}
