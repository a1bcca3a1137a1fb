// Make each slide fit: with smaller type, down to a limit, and then by carrying on to another slide.

import { all } from "../dom.js";

const [LARGEST, SMALLEST] = [36, 26]; // the type's size, on a slide that is 720 high
const BESIDE = 24; // that of the words beside a figure
const [WIDEST, NARROWEST] = [440, 240];
const [MOST_MAGNIFIED, LEAST_MAGNIFIED] = [1.6, 1.35];

/** @param {HTMLElement} body */
const tooTall = (body) => body.scrollHeight > body.clientHeight + 1;

/** @param {HTMLElement} body */
const tooWide = (body) => body.scrollWidth > body.clientWidth + 1;

/** @param {HTMLElement} slide */
export function fit(slide) {
  const [body] = all(".body", slide);
  for (let size = LARGEST; size >= SMALLEST; size -= 2) {
    body.style.fontSize = `${size}px`;
    if (!tooTall(body) && !tooWide(body)) return;
  }
  if (!tooTall(body) || slide.matches(".is-figure")) return;
  const next = /** @type {HTMLElement} */ (slide.cloneNode(true));
  const [kept, carried] = [pieces(slide), pieces(next)];
  if (kept.length < 2) return;
  let count = kept.length;
  while (count > 1 && (tooTall(body) || count > (kept.length + 1) / 2 + 1)) remove(kept[--count]);
  for (const piece of carried.slice(0, count)) {
    if (piece.parentElement instanceof HTMLOListElement) piece.parentElement.start += 1;
    remove(piece);
  }
  carried[count].classList.remove("fragment");
  slide.after(next);
  fit(slide);
  fit(next);
}

/** A slide may be cut between its paragraphs, or between the items of a list. @param {HTMLElement} slide */
function pieces(slide) {
  return all(".body > :not(ol, ul), .body > :is(ol, ul) > li", slide);
}

/** @param {HTMLElement} piece */
function remove(piece) {
  const list = piece.closest("ol, ul");
  piece.remove();
  if (list?.children.length === 0) list.remove();
}

/**
 * A figure is drawn as for a phone, and then magnified, so that its labels grow too. A tall one is
 * drawn narrower, until it can be magnified enough.
 * @param {HTMLElement} figure
 */
export function enlargeFigure(figure) {
  const body = /** @type {HTMLElement} */ (figure.closest(".body"));
  const [stage] = all(".figure-stage", figure);
  figure.append(all(".figure-caption-text", body)[0].cloneNode(true));
  let width = WIDEST;
  const arrange = () => {
    if (!stage.offsetHeight || !body.clientHeight) return;
    const scale = Math.min(body.clientHeight / stage.offsetHeight, MOST_MAGNIFIED);
    const isRedrawn = stage.querySelector("svg")?.getAttribute("width") === String(width);
    if (isRedrawn && scale < LEAST_MAGNIFIED && width > NARROWEST) width -= 40;
    stage.style.width = `${width}px`;
    Object.assign(figure.style, { scale, width: `${body.clientWidth / scale}px`, fontSize: `${BESIDE / scale}px` });
  };
  stage.style.width = `${width}px`;
  new ResizeObserver(() => requestAnimationFrame(arrange)).observe(stage);
}
