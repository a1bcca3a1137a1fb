// The front page's list of what the reader has done in each chapter.

import { address, all, element } from "./dom.js";
import { read } from "./exercises/storage.js";
import { transfer } from "./exercises/transfer.js";

for (const root of all(".course-progress")) {
  /** @type {{title: string, page: string, names: string[]}[]} */
  const chapters = JSON.parse(root.dataset.chapters ?? "[]");
  const list = element("ul");
  const draw = () =>
    list.replaceChildren(
      ...chapters.map(({ title, page, names }) => {
        const value = names.filter((name) => read(name)?.passed).length;
        const link = element("a", { href: address(`${page}.html#exercises`).href }, title);
        const bar = element("progress", { value, max: names.length, "aria-hidden": "true" });
        return element("li", {}, link, bar, element("span", {}, `${value} of ${names.length}`));
      }),
    );
  root.replaceChildren(list, transfer(draw));
  for (const event of ["storage", "pageshow"]) addEventListener(event, draw);
  draw();
}
