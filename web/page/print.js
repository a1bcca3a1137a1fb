// On paper nothing is folded, and the theme is the light one.

import { all } from "../dom.js";

export function prepareForPrint() {
  const settings = document.documentElement.dataset;
  let undo = () => {};
  addEventListener("beforeprint", () => {
    const [theme, folded] = [settings.theme, all("article details:not([open])")];
    settings.theme = "light";
    folded.forEach((each) => each.setAttribute("open", ""));
    undo = () => {
      settings.theme = theme;
      folded.forEach((each) => each.removeAttribute("open"));
    };
  });
  addEventListener("afterprint", () => undo());
}
