// Start a deck, once its formulas are typeset and every slide has been made to fit.

import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";
import "reveal.js/reveal.css";
import "./slides/slides.css";
import { all } from "./dom.js";
import { enlargeFigure, fit } from "./slides/fit.js";

/** The speaker's window has no MathJax, but it can show MathML. */
function typesetNotes() {
  for (const formula of all(".notes .math")) {
    const tex = (formula.textContent ?? "").trim().slice(2, -2);
    formula.innerHTML = mathJax.tex2mml(tex, { display: formula.tagName === "DIV" });
    formula.classList.remove("math");
  }
}

/** A figure's ring or slider keeps the arrow keys. A clicker's Page Down still turns the slide. */
function leaveArrowsToFigures() {
  for (const figure of all(".interactive-figure")) {
    figure.dataset.preventSwipe = "true";
    figure.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Page")) return event.stopPropagation();
      event.preventDefault();
      /** @type {HTMLElement} */ (event.target).blur();
    });
  }
}

const mathJax = /** @type {any} */ (window).MathJax;

async function start() {
  await mathJax.startup.promise;
  typesetNotes();
  await mathJax.typesetPromise();
  await document.fonts.ready;
  all(".slides > section").forEach(fit);
  all(".interactive-figure").forEach(enlargeFigure);
  leaveArrowsToFigures();
  const deck = new Reveal({
    width: 1280, height: 720, margin: 0.01, center: false, display: "flex", transition: "none",
    hash: true, controls: false, slideNumber: "c/t", scrollActivationWidth: 0, pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1, plugins: [Notes],
  });
  Object.assign(window, { deck });
  await deck.initialize();
}

if (document.readyState === "complete") start();
else addEventListener("load", start);
