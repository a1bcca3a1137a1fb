// A figure with a slider, whose every position was computed in the notebook.

import { onArrows, onDrag, slider, within } from "./controls.js";
import { drawFlat } from "./flat.js";
import { frame } from "./frame.js";
import { drawSolid, viewFrom } from "./solid.js";

/** @param {HTMLElement} root @param {{data: import("./types").Trace[], layout: any}} figure */
export function stepped(root, { data, layout }) {
  const { steps, active, name } = layout.sliders[0];
  const view = layout.scene && viewFrom(layout.scene.camera.eye);
  const box = frame(root, draw);
  let position = active;

  function draw() {
    const [changes, moving] = steps[position].args;
    const traces = data.map((trace, i) => {
      const k = moving.indexOf(i);
      return k < 0 ? trace : { ...trace, ...Object.fromEntries(Object.keys(changes).map((key) => [key, changes[key][k]])) };
    });
    const svg = view ? drawSolid(traces, layout.scene, box.width(), view) : drawFlat(traces, layout, box.width()).svg;
    box.show(traces, svg, steps[position].label);
  }

  const main = slider(name, [0, steps.length - 1, 1], (k) => steps[k].label, (k) => {
    position = k;
    draw();
  });
  main.show(position);
  root.append(main.row);
  if (view) root.append(...turnable(box.stage, view, draw));
}

/** @param {HTMLElement} stage @param {import("./solid.js").View} view @param {() => void} draw */
function turnable(stage, view, draw) {
  const degrees = (/** @type {number} */ angle) => `${angle} degrees`;
  const turn = slider("turn the view", [-180, 180, 5], degrees, (to) => look(to, view.tilt));
  const tilt = slider("tilt the view", [-20, 85, 5], degrees, (to) => look(view.turn, to));
  /** @param {number} round @param {number} up */
  function look(round, up) {
    view.turn = Math.abs(round) > 180 ? round - 360 * Math.round(round / 360) : round;
    view.tilt = within(up, [-20, 85]);
    turn.show(view.turn);
    tilt.show(view.tilt);
    draw();
  }
  turn.show(view.turn);
  tilt.show(view.tilt);
  stage.classList.add("turnable");
  Object.assign(stage, { tabIndex: 0, role: "group", ariaLabel: "3-D view. The arrow keys turn it." });
  onArrows(stage, (right, up) => look(view.turn - 5 * right, view.tilt + 5 * up));
  onDrag(stage, () => {
    const from = { ...view };
    return (right, down) => look(from.turn - right / 2, from.tilt + down / 2);
  });
  return [turn.row, tilt.row];
}
