"""The decks, as a lecturer shows them."""

import io
import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from pypdf import PdfReader

from ols_lib.course import BOX, QUESTION
from publishing.pdf import SITE
from publishing.slides.sentences import sentences
from tests.book.notebooks import CHAPTERS, PAGES_OF, chapter_text

pytestmark = pytest.mark.typeset
each_deck = pytest.mark.parametrize("first", CHAPTERS, ids=lambda path: path.stem)
SCREENS = [{"width": 1280, "height": 720}, {"width": 1024, "height": 768}]

# Sizes are shares of the slide's height, in 720ths. A figure's labels may be smaller than text.
FAULTS = """async () => {
  const faults = [], frame = () => new Promise(requestAnimationFrame);
  for (const [number, slide] of deck.getSlides().entries()) {
    deck.slide(number, 0, 99);
    const figure = slide.querySelector(".interactive-figure");
    for (let still = 0, last; figure && still < 6; last = figure.outerHTML) {
      await frame();
      still = figure.outerHTML === last ? still + 1 : 0;
    }
    const edge = slide.getBoundingClientRect(), fault = (what) => faults.push(`${number}: ${what}`);
    if (edge.left < 0 || edge.top < 0 || edge.right > innerWidth || edge.bottom > innerHeight)
      fault("off the screen");
    for (const node of slide.querySelectorAll("h2, .body *")) {
      if (node.parentElement.closest("svg, mjx-math") || !node.checkVisibility()) continue;
      const box = node.getBoundingClientRect();
      const out = Math.max(edge.left - box.left, box.right - edge.right, box.bottom - edge.bottom);
      if (box.width && (out > 1 || node.matches("pre") && node.scrollWidth > node.clientWidth + 40))
        fault(`cut off: ${node.tagName}`);
      const scale = figure?.contains(node) ? Number(figure.style.scale) : 1;
      const size = parseFloat(getComputedStyle(node).fontSize) * scale;
      const words = [...node.childNodes].some((child) => child.data?.trim());
      if (words && size < 20 || node.matches("svg") && size < 17) fault(`type of ${size}`);
    }
    const shown = slide.cloneNode(true);
    shown.querySelectorAll("script, pre, code, style").forEach((node) => node.remove());
    if (/\\\\[a-z([]/.test(shown.textContent) || shown.querySelector("mjx-merror, merror"))
      fault("a raw formula");
  }
  return [...new Set(faults)];
}"""


def open_deck(page, name, query=""):
    page.set_viewport_size(SCREENS[0])
    page.goto(f"slides/{name}.html{query}")
    page.wait_for_function("window.deck?.isReady()")


def go_to(page, selector):
    page.evaluate("s => deck.slide(deck.getSlides().findIndex(x => x.querySelector(s)))", selector)
    return page.locator("section.present")


def soup(first):
    return BeautifulSoup((SITE / "slides" / f"{first.stem}.html").read_bytes(), "html.parser")


@each_deck
def test_every_slide_is_whole_legible_and_typeset(page, first):
    open_deck(page, first.stem)
    for screen in SCREENS:
        page.set_viewport_size(screen)
        page.evaluate("deck.layout()")
        assert page.evaluate(FAULTS) == []


@each_deck
def test_a_deck_has_the_chapters_results_figures_and_questions_and_no_exercise(site, first):
    deck, text = soup(first), chapter_text(first)
    headings = [heading.text for heading in deck.select("h2")]
    for box in BOX.finditer(text):
        assert any(heading.startswith(box["title"].partition(":")[0]) for heading in headings)
    for question in QUESTION.finditer(text):
        vote = headings.index(f"{question['title']}: vote")
        assert headings[vote + 1] == f"{question['title']}: the replies"
    captions = [caption.strong.text for caption in deck.select(".body > .figure-caption-text")]
    assert captions == re.findall(r"^\*\*(Figure \S+)\*\*", text, re.M)
    assert len(deck.select(".is-opening")) == headings.count("Recap") == len(PAGES_OF[first])
    assert not deck.select(".exercise, .solution") and "check(" not in deck.text


def test_each_chapter_and_the_teachers_page_link_to_the_decks(site):
    teachers = (SITE / "book" / "teachers.html").read_text(encoding="utf-8")
    for first in CHAPTERS:
        link = f'href="../slides/{first.stem}.html"'
        assert link in teachers
        for path in PAGES_OF[first]:
            html = (SITE / "book" / f"{path.stem}.html").read_text(encoding="utf-8")
            assert link in html and "web/slides" not in html
    assert "reveal.js\n===" in (SITE / "licences.txt").read_text(encoding="utf-8-sig")


def test_a_request_to_predict_comes_before_its_answer(site):
    asked = soup(CHAPTERS[1]).select_one(".is-predict")
    assert "Which do you expect" in asked.text
    assert asked.find_next_sibling().select(".printed, img")


def test_a_worked_example_appears_a_step_at_a_time_by_keys_and_clicker(page):
    open_deck(page, "08-uncertainty")
    steps = go_to(page, ".is-worked li").locator(".body li")
    expect(steps.first).to_be_hidden()
    for count, key in enumerate(["ArrowRight", "PageDown", "Space"]):
        expect(steps.nth(count)).to_be_hidden()
        page.keyboard.press(key)
        expect(steps.nth(count)).to_be_visible()


def test_a_swipe_turns_the_slide(page):
    open_deck(page, "02-why-squares")
    touch = page.context.new_cdp_session(page)
    for kind, places in [("Start", [900]), ("Move", [700]), ("Move", [500]), ("End", [])]:
        points = [{"x": x, "y": 400} for x in places]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    page.wait_for_function("deck.getIndices().h === 1")


def test_a_ring_follows_the_pointer_and_keeps_the_arrows_but_not_the_clicker(page):
    open_deck(page, "02-why-squares")
    ring = go_to(page, ".figure-handle").locator(".figure-handle").first
    expect(ring).to_have_attribute("aria-valuenow", re.compile(r"\d"))
    ring.hover()
    number, start = page.evaluate("deck.getIndices().h"), ring.bounding_box()
    page.mouse.down()
    page.mouse.move(start["x"] + start["width"] / 2, start["y"] + start["height"] / 2 - 80)
    page.mouse.up()
    assert ring.bounding_box()["y"] == pytest.approx(start["y"] - 80, abs=3)

    value = ring.get_attribute("aria-valuenow")
    ring.press("ArrowRight")
    assert ring.get_attribute("aria-valuenow") != value
    assert page.evaluate("deck.getIndices().h") == number
    page.keyboard.press("PageDown")
    assert page.evaluate("deck.getIndices().h") == number + 1


def test_the_speakers_window_shows_the_prose(page):
    open_deck(page, "02-why-squares")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text("what squaring buys")
    opened.value.close()


def test_a_deck_prints_a_page_for_each_slide(page):
    open_deck(page, "02-why-squares", "?print-pdf")
    page.wait_for_selector(".pdf-page")
    printed = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert len(printed) == page.locator(".slides section").count()
    assert "Recap" in printed[-1].extract_text()


def test_a_sentence_may_end_in_a_formula_or_hold_a_decimal_point():
    html = "<p>It is 0.5, or <span>1/2.</span> Is <em>a &lt; b</em>? Yes &amp; no</p>"
    found = sentences(BeautifulSoup(html, "html.parser").p)
    assert found == ["It is 0.5, or <span>1/2.</span>", "Is <em>a &lt; b</em>?", "Yes &amp; no"]
