"""The built site, as a reader on a phone meets it."""

import io
import re
from functools import cache
from urllib.parse import unquote, urldefrag

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.book import notebooks
from tests.book.notebooks import ROOT, holds
from tests.site.conftest import SITE

SOURCES = sorted([*notebooks.NOTEBOOKS, *(ROOT / "book").glob("*.md")])
each_page = pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
PROSE = """() => {
    const article = document.querySelector("article.bd-article").cloneNode(true);
    const notProse = "pre, code, .sig, script, style, mjx-container, .cm-editor";
    article.querySelectorAll(notProse).forEach(e => e.remove());
    return article.textContent;
}"""
# Pixels between the top of each displayed formula and the edge of the box that clips it.
HEADROOM = """all => all.map(box =>
    box.firstElementChild.getBoundingClientRect().top - box.getBoundingClientRect().top)"""

# What scrolls sideways with nothing to say so.
UNCUED = """() => [...document.querySelectorAll("article *:not(.cm-editor *)")].filter(box =>
    box.scrollWidth > box.clientWidth + 8 && /auto|scroll/.test(getComputedStyle(box).overflowX)
    && !box.matches(".scrolls")).map(box => box.outerHTML.slice(0, 200))"""
# Punctuation that has gone to the line below its formula.
STRANDED = """() => [...document.querySelectorAll("article span.math:not(.too-long)")].filter(f => {
    if (!/^[.,;:?)]/.test(f.nextSibling?.nodeValue ?? "")) return false;
    const mark = new Range();
    mark.setStart(f.nextSibling, 0);
    mark.setEnd(f.nextSibling, 1);
    const end = box => box.getBoundingClientRect().right;
    return end(mark) < end(f.querySelector("mjx-math"));
}).map(f => f.closest("p").textContent)"""
TOO_WIDE = """() => {
    const edge = document.querySelector("article").getBoundingClientRect().right + 1;
    return [...document.querySelectorAll("article :is(table, pre span, mjx-math, img)")]
        .filter(box => box.getBoundingClientRect().right > edge)
        .map(box => box.textContent.slice(0, 80));
}"""
# The lowest ratio of light between a text and what lies behind it, as WCAG defines it.
CONTRAST = """all => Math.min(...all.map(text => {
    const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).reduce((sum, value, i) =>
        sum + [0.2126, 0.7152, 0.0722][i] * ((value / 255 + 0.055) / 1.055) ** 2.4, 0.05);
    let behind = text;
    while (getComputedStyle(behind).backgroundColor === "rgba(0, 0, 0, 0)")
        behind = behind.parentElement;
    const ratio = light(getComputedStyle(text).color)
        / light(getComputedStyle(behind).backgroundColor);
    return Math.max(ratio, 1 / ratio);
}))"""


def count(source, kind):
    return sum(holds(c, kind) for c in notebooks.cells(source)) if source.suffix == ".ipynb" else 0


@cache
def soup(file):
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


@cache
def anchors(file):
    return {each["id"] for each in soup(file).find_all(id=True)}


@each_page
@pytest.mark.typeset
def test_a_page_is_whole_on_a_phone_and_on_paper(page, source):
    page.emulate_media(color_scheme="dark")
    page.goto(f"book/{source.stem}.html")
    page.evaluate("() => window.MathJax?.startup?.promise")
    is_whole(page, source)
    prints_with_nothing_folded_cut_or_dark(page)
    fits_a_phone(page)


def is_whole(page, source):
    assert re.findall(r"\$|\\[a-z(\[]|:::|\{admonition|```|\*\*|\]\(", page.evaluate(PROSE)) == []
    assert page.locator("mjx-merror, mjx-mtext[style*='red']").count() == 0
    assert page.locator(".math:not(:has(mjx-container))").count() == 0

    images = page.locator("article img")
    assert images.count() == count(source, "image/png")
    assert images.evaluate_all("all => all.every(i => i.naturalWidth && i.alt.includes(' '))")

    assert not page.evaluate("'Plotly' in window")
    scripts = page.evaluate("[...document.scripts].map(script => script.src).join()")
    for script, user in (
        ("figures.js", ".interactive-figure"),
        ("editors.js", ".exercise, .question, .live"),
    ):
        assert (script in scripts) == bool(page.locator(user).count())


def fits_a_phone(page):
    page.locator("details").evaluate_all("all => all.forEach(d => d.open = true)")
    page.locator(".toggle-hidden").evaluate_all(
        "all => all.forEach(d => d.classList.remove('toggle-hidden'))"
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
    assert all(room >= 2 for room in page.locator("div.math mjx-container").evaluate_all(HEADROOM))
    page.evaluate(
        "async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame) }"
    )
    assert page.evaluate(UNCUED) == []
    assert page.evaluate(STRANDED) == []
    inline = page.locator("article p span.math:not(.too-long) mjx-math")
    assert inline.evaluate_all("all => all.every(f => f.getBoundingClientRect().right <= 400)")


def prints_with_nothing_folded_cut_or_dark(page):
    page.set_viewport_size({"width": 700, "height": 1000})  # A4, less its margins
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate("document.documentElement.dataset.theme") == "light"
    code = ":not(.is-blank) > .cell_input"  # an empty box gives way to a line to write on
    for hidden in ("img", code, ".on-paper", ".admonition.dropdown > p:not(.scroll-cue)"):
        assert (
            page.locator(f"article {hidden}").count()
            == page.locator(f"article {hidden}:visible").count()
        )
    assert page.locator(".interactive-figure:visible").count() == 0
    assert page.evaluate(TOO_WIDE) == []
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.emulate_media(media="screen")
    page.set_viewport_size({"width": 400, "height": 800})


@each_page
def test_links_lead_somewhere(site, source):
    file = SITE / "book" / f"{source.stem}.html"
    links = {a["href"] for a in soup(file).select("a[href]") if "://" not in a["href"]}
    assert links
    for address, anchor in map(urldefrag, links):
        target = (file.parent / unquote(address)).resolve() if address else file
        assert target.is_file(), address
        assert not anchor or unquote(anchor) in anchors(target), f"{address}#{anchor}"


def test_the_root_leads_to_the_front_page(page):
    page.goto("index.html", wait_until="commit")
    page.wait_for_url("**/book/intro.html")
    expect(page.locator("article h1")).to_contain_text("Least squares")


def test_the_root_has_the_icon_that_browsers_ask_for_unbidden(page):
    """The headless shell never asks, so the other tests would not miss it."""
    assert Image.open(io.BytesIO(page.request.get("favicon.ico").body())).format == "ICO"


def test_the_phone_menu_opens(page):
    page.goto("book/intro.html")
    link = page.locator(".bd-docs-nav a", has_text="References")
    expect(link).not_to_be_in_viewport()
    page.locator("button.primary-toggle:visible").click()
    link.click()
    page.wait_for_url("**/references.html")
    expect(page.locator("article h1")).to_contain_text("References")


@pytest.mark.typeset
def test_the_contents_drawer_closes_after_a_tap(page):
    page.goto("book/09c-the-wrong-columns.html")
    page.locator("button.secondary-toggle:visible").click()
    page.locator("dialog[open] a", has_text="Multicollinearity").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#multicollinearity h2")).to_be_in_viewport()


@pytest.mark.typeset
def test_the_formula_sheet_prints_on_two_pages(page):
    page.goto("book/formulas.html")
    page.evaluate("() => MathJax.startup.promise")
    for paper in ("A4", "Letter"):
        margins = dict.fromkeys(("top", "bottom", "left", "right"), "1cm")
        assert len(PdfReader(io.BytesIO(page.pdf(format=paper, margin=margins))).pages) == 2


@pytest.mark.typeset
def test_the_glossarys_meanings_are_in_sight(page):
    page.goto("book/glossary.html")
    box = page.locator("#term-leverage td").last.bounding_box()
    assert box["x"] + box["width"] <= 400


def test_a_solution_unfolds(page):
    page.goto("book/11-your-own-data.html")
    solution = page.locator(".admonition", has_text="Solution").first
    folded = solution.bounding_box()["height"]
    solution.locator(".admonition-title").click()
    expect(solution).not_to_have_class(re.compile("toggle-hidden"))
    assert solution.bounding_box()["height"] > folded + 30


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize(
    ("address", "small_print"),
    [
        ("api.html#ols_lib.fit", ".sig-param .pre"),
        ("04-normal-equation.html", ".scroll-cue:visible"),
    ],
)
def test_small_print_stands_out_from_its_background(page, theme, address, small_print):
    page.emulate_media(color_scheme=theme)
    page.goto(f"book/{address}")
    expect(page.locator(small_print).first).to_be_visible()
    assert page.locator(small_print).evaluate_all(CONTRAST) >= 4.5


def test_a_still_figure_fills_a_phone_and_can_be_enlarged(page):
    page.goto("book/09-diagnostics.html")
    cell = page.locator("#four-panels-on-real-data .cell:has(img)")
    assert cell.locator("img").bounding_box()["width"] == pytest.approx(400, abs=1)
    cell.get_by_role("button", name="Enlarge").tap()
    assert cell.locator("img").bounding_box()["width"] == pytest.approx(640, abs=1)
    expect(cell.locator(".cell_output + .scroll-cue")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
    cell.get_by_role("button", name="Fit to the screen").tap()
    assert cell.locator("img").bounding_box()["width"] == pytest.approx(400, abs=1)
    assert page.locator(".has-figure .enlarge:visible").count() == 0


@pytest.mark.parametrize("name", ["project-prediction", "project-explanation"])
def test_a_project_that_needs_its_notebook_says_how_to_get_it(site, name):
    work = soup(SITE / "book" / f"{name}.html").find(id="your-work")
    assert work.p.a["href"] == "intro.html#how-to-run-it" and f"{name}.ipynb" in work.text
    assert not work.select(".cell")  # it would look like an editor


@pytest.mark.parametrize("path", notebooks.NOTEBOOKS, ids=lambda path: path.stem)
def test_a_request_to_move_a_figure_says_where_that_works(path):
    """JupyterLab cannot drag a handle, and paper cannot move anything."""
    cells = notebooks.cells(path)
    around = [
        text
        for i in range(len(cells))
        if notebooks.is_interactive(cells[i])
        for text in (
            cells[i - 1].source.rpartition("\n\n")[2],
            cells[i + 1].source.partition("\n\n")[0],
        )
    ]
    asking = [text for text in around if re.search(r"\b([Dd]rag|[Ss]lider?)\b", text)]
    assert [text for text in asking if not re.search("[Oo]n (screen|the website)", text)] == []
