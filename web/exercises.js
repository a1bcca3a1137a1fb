// Make the page's exercises and quick questions into places to work.

import { all } from "./dom.js";
import { exercise } from "./exercises/box.js";
import { question } from "./exercises/question.js";
import { onChangeElsewhere } from "./exercises/storage.js";
import { announceViewedFile, transfer } from "./exercises/transfer.js";

// Python runs in a worker, which a page opened from a file cannot start.
const boxes = all(location.protocol === "file:" ? ".exercise[data-kind=number]" : ".exercise");
const shows = [...all(".admonition.question").map(question), ...boxes.map(exercise)];

all(".exercise, .admonition.question").at(-1)?.closest("article > section > section")?.append(transfer());
shows.forEach(onChangeElsewhere);
announceViewedFile();
