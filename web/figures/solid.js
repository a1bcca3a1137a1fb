// Draw traces in a cube, seen from any side. The projection is parallel, so right angles seen
// square on stay right angles.

import { shape } from "../dom.js";
import { label, marks, path, ticks } from "./drawing.js";

/** @typedef {{turn: number, tilt: number}} View in degrees */
/** @typedef {(x: number, y: number, z: number) => number[]} Project */

/** @param {{x: number, y: number, z: number}} eye @returns {View} */
export function viewFrom({ x, y, z }) {
  const degrees = (/** @type {number} */ angle) => Math.round((angle * 180) / Math.PI);
  return { turn: degrees(Math.atan2(y, x)), tilt: degrees(Math.atan2(z, Math.hypot(x, y))) };
}

/** From the cube of side 1 round the origin to [across, down, towards the eye]. @param {View} view */
function camera({ turn, tilt }) {
  const [a, b] = [turn, tilt].map((angle) => (angle * Math.PI) / 180);
  /** @type {Project} */
  return (x, y, z) => {
    const towards = x * Math.cos(a) + y * Math.sin(a);
    return [y * Math.cos(a) - x * Math.sin(a), towards * Math.sin(b) - z * Math.cos(b), towards * Math.cos(b) + z * Math.sin(b)];
  };
}

/** The far walls, and an axis along three outer edges. @param {any[]} axes @param {Project} place */
function cube(axes, place) {
  const at = (/** @type {number[]} */ [x, y, z]) => place(x, y, z);
  const moved = (/** @type {number[]} */ point, /** @type {number} */ i, /** @type {number} */ to) =>
    point.map((value, j) => (j === i ? to : value));
  const far = [0, 1, 2].map((i) => (at(moved([0, 0, 0], i, 1))[2] > 0 ? -0.5 : 0.5));
  const [one, two] = [[far[0], -far[1], 0], [-far[0], far[1], 0]];
  const edges = [[0, -far[1], far[2]], [-far[0], 0, far[2]], at(one)[0] < at(two)[0] ? one : two];
  return axes.flatMap(({ range: [low, high], title }, i) => {
    const [start, end, middle, centre] = [moved(edges[i], i, -0.5), moved(edges[i], i, 0.5), edges[i], [0, 0, 0]].map(at);
    const length = Math.hypot(end[0] - start[0], end[1] - start[1]) || 1;
    let out = [(end[1] - start[1]) / length, (start[0] - end[0]) / length];
    if (out[0] * (middle[0] - centre[0]) + out[1] * (middle[1] - centre[1]) < 0) out = [-out[0], -out[1]];
    const beside = (/** @type {number[]} */ p, /** @type {number} */ gap) => [p[0] + gap * out[0], p[1] + gap * out[1]];
    const [j, k] = [(i + 1) % 3, (i + 2) % 3];
    const wall = [[1, 1], [1, -1], [-1, -1], [-1, 1]].map(([u, v]) => at(moved(moved(far, j, u / 2), k, v / 2)));
    const values = length < 50 ? [] : ticks([low, high], length / 30).filter((value) => i === 2 || value > low);
    const upright = i === 2 && title.text.length > 2;
    const place = beside(middle, upright || title.text.length < 3 ? 32 : 36);
    return [
      shape("path", { class: "wall", d: `${path(wall)}Z` }),
      ...values.map((value) => label(value, beside(at(moved(edges[i], i, (value - low) / (high - low) - 0.5)), 13))),
      label(title.text, place, { class: "title", transform: `rotate(${upright ? -90 : 0} ${place[0]} ${place[1]})` }),
    ];
  });
}

/** Tiles from back to front, paler as they rise. @param {any} surface @param {Project} project @param {number} top */
function tiles({ x, y, z }, project, top) {
  const found = [];
  for (let i = 1; i < y.length; i++) {
    for (let j = 1; j < x.length; j++) {
      const corners = [[i - 1, j - 1], [i - 1, j], [i, j], [i, j - 1]];
      const places = corners.map(([a, b]) => project(x[b], y[a], z[a][b]));
      const height = corners.reduce((sum, [a, b]) => sum + z[a][b], 0) / 4 / top;
      const fill = `hsl(163 70% ${16 + 70 * Math.sqrt(height)}%)`;
      const depth = project((x[j - 1] + x[j]) / 2, (y[i - 1] + y[i]) / 2, 0)[2];
      found.push({ depth, tile: shape("path", { class: "tile", d: `${path(places)}Z`, fill }) });
    }
  }
  return found.sort((a, b) => a.depth - b.depth).map(({ tile }) => tile);
}

/**
 * @param {import("./types").Trace[]} traces
 * @param {import("./types").Layout} scene
 * @param {number} width
 * @param {View} view
 */
export function drawSolid(traces, scene, width, view) {
  const axes = [scene.xaxis, scene.yaxis, scene.zaxis];
  const side = Math.min((width - 100) / Math.SQRT2, 280); // room for any turn, with its labels
  const [height, seen] = [side * Math.sqrt(3) + 70, camera(view)];
  /** @type {Project} */
  const place = (x, y, z) => {
    const [across, down, depth] = seen(x, y, z);
    return [width / 2 + side * across, height / 2 + side * down, depth];
  };
  /** @type {Project} */
  const project = (...point) => {
    const [x, y, z] = axes.map(({ range: [low, high] }, i) => (point[i] - low) / (high - low) - 0.5);
    return place(x, y, z);
  };
  const sheetsFirst = [...traces].sort((a, b) => Number(b.type === "mesh3d") - Number(a.type === "mesh3d"));
  const drawn = sheetsFirst.flatMap((each) =>
    each.type === "surface" ? tiles(each, project, scene.zaxis.range[1]) : [marks(each, project)],
  );
  return shape("svg", { width, height }, ...cube(axes, place), ...drawn);
}
