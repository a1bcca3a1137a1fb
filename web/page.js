// What every page needs.

import { offerToEnlarge } from "./page/enlarge.js";
import { highlightFound } from "./page/highlight.js";
import { cueOverflow } from "./page/overflow.js";
import { prepareForPrint } from "./page/print.js";
import { explainTerms } from "./page/terms.js";

// On a phone the contents are in a dialog, which the theme leaves open after a tap on an entry.
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element) target.closest("a[href]")?.closest("dialog")?.close();
});

offerToEnlarge();
cueOverflow();
prepareForPrint();
highlightFound();
explainTerms();
