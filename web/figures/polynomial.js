// Chapter 10: a stiff and a flexible polynomial through the same movable points.

import { DATA, FIT, RIVAL, trace } from "./drawing.js";
import { fit, shown } from "./fitting.js";

/** @type {import("./types").Model} */
export function polynomial(/** @type {{degrees: number[], grid: number[]}} */ { degrees, grid }, points) {
  const fits = degrees.map((degree) => fit(points, degree, grid));
  const curves = fits.map(({ more }, k) =>
    trace(grid.map((x, i) => [x, more[i]]), k ? RIVAL : FIT, `degree ${degrees[k]}`, k ? { dash: "dash" } : {}),
  );
  const scores = fits.map(({ fitted, leverage, sse }, k) => {
    const heldOut = points.reduce((sum, [, y], i) => sum + ((y - fitted[i]) / (1 - leverage[i])) ** 2, 0);
    const [seen, unseen] = [sse, heldOut].map((total) => shown(Math.sqrt(total / points.length), 2));
    return `Degree ${degrees[k]}: RMSE ${seen} on these points, and ${unseen} on each when it is left out.`;
  });
  return { traces: [...curves, trace(points, DATA, "data", { mode: "markers" })], readout: scores.join("\n") };
}
