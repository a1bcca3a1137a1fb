// Give each live example its "Edit and run" button.

import { all } from "./dom.js";
import { onChangeElsewhere } from "./exercises/storage.js";
import { example } from "./live/example.js";

// Python runs in a worker, which a page opened from a file cannot start.
if (location.protocol !== "file:") {
  /** @type {string[]} */
  const cells = JSON.parse(document.getElementById("live-cells")?.textContent ?? "[]");
  for (const root of all(".live")) {
    const place = Number(root.dataset.place);
    onChangeElsewhere(example(root, cells.slice(0, place), cells[place]));
  }
}
