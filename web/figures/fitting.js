// Least squares for a polynomial, by Gram-Schmidt, so that nothing is squared.

/** @param {number[]} u @param {number[]} v */
const dot = (u, v) => u.reduce((sum, value, i) => sum + value * v[i], 0);

/**
 * The fitted values at the points and at `more` values of x, and each point's leverage.
 * @param {number[][]} points
 * @param {number} degree
 * @param {number[]} more
 */
export function fit(points, degree, more = []) {
  const n = points.length;
  const [x, y] = [[...points.map((p) => p[0]), ...more], points.map((p) => p[1])];
  /** @type {number[][]} columns that are orthonormal on the first n rows */
  const Q = [];
  for (let k = 0; k <= degree; k++) {
    let q = x.map((value, i) => (k ? value * Q[k - 1][i] : 1));
    for (const earlier of [...Q, ...Q]) {
      const share = dot(earlier.slice(0, n), q);
      q = q.map((value, i) => value - share * earlier[i]);
    }
    const length = Math.hypot(...q.slice(0, n));
    Q.push(q.map((value) => value / length));
  }
  const along = Q.map((q) => dot(y, q));
  const rows = x.map((_, i) => Q.map((q) => q[i]));
  const values = rows.map((row) => dot(row, along));
  const sse = y.reduce((sum, value, i) => sum + (value - values[i]) ** 2, 0);
  return { fitted: values.slice(0, n), more: values.slice(n), leverage: rows.slice(0, n).map((row) => dot(row, row)), sse };
}

/** @param {number} value @param {number} places */
export const shown = (value, places) => (Number(value.toFixed(places)) + 0).toFixed(places).replace("-", "−");
