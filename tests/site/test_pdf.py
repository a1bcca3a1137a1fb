"""The PDF, made from a few of the pages. `make pdf` checks the layout of them all."""

import io
import re
import shutil

import pytest
from pypdf import PdfReader

from ols_lib.course import QUESTION
from publishing import pdf, sliders, volume
from tests.book.notebooks import LESSONS, NOTEBOOKS, PLOTLY, ROOT, cells, holds, prose
from tests.book.test_notebooks import run_solutions
from tests.site.conftest import SITE

PARTS = {"": ["intro"], "Part I": ["02-why-squares"], "More": ["project-library", "formulas"]}


@pytest.fixture(scope="module")
def book(browser, site):
    return PdfReader(io.BytesIO(pdf.make(browser, SITE, PARTS)))


@pytest.fixture(scope="module")
def pages(book):
    return [" ".join(page.extract_text().replace("ﬁ", "fi").split()) for page in book.pages]


def bookmarks(book, items):
    for item in items:
        if isinstance(item, list):
            yield from bookmarks(book, item)
        else:
            yield item.title, book.get_destination_page_number(item)


def test_the_whole_book_has_every_page_and_every_solution_behind_them(site):
    parts = volume.parts(SITE)
    sources = {file.stem for kind in ("ipynb", "md") for file in (ROOT / "book").glob(f"*.{kind}")}
    names = [name for group in parts.values() for name in group]
    assert sorted(names) == sorted(sources)
    lessons = sorted(LESSONS, key=lambda path: names.index(path.stem))
    html, _ = volume.bind(SITE, parts, outputs={})
    front, back = html.split('<article id="solutions">')
    text = "".join(cell.source for path in lessons for cell in cells(path))
    exercises = re.findall(r"### (Exercise \S+)", text)
    assert re.findall(r">(Exercise \S+)", "".join(re.findall("<h3.*?</h3>", back))) == exercises
    assert ">Solution<" not in front and ">Answer<" not in front
    assert "allow scripts" not in front
    questions = [found["title"] for path in lessons for found in QUESTION.finditer(prose(path))]
    assert re.findall(r'<h3 id="[^"]*">(Question \S+)', back) == questions != []
    moving = sum(holds(cell, PLOTLY) for path in NOTEBOOKS for cell in cells(path))
    assert front.count('class="positions"') == moving
    assert front.count('class="on-paper answer"') == text.count("answer = None") > 0
    assert "The amplitude:" in front and "<code>hinge_columns(x, knots)</code>" in front
    outside_math = re.sub(r'class="math[^>]*>[^<]*|data-meaning="[^"]*"', "", html)
    assert "\\(" not in outside_math
    assert set(re.findall(r'href="#([^"]+)"', html)) <= set(re.findall(r' id="([^"]+)"', html))


def test_the_bookmarks_and_the_contents_lead_to_the_right_pages(book, pages):
    marks = [mark for mark in bookmarks(book, book.outline) if mark[0] not in PARTS]
    assert len(marks) > 20
    for title, index in marks[1:]:
        assert title in pages[index]
        assert f"{title} {index + 1}" in pages[1]
    for number, page in enumerate(book.pages[1:], start=2):
        assert page.extract_text(extraction_mode="layout").split()[-1] == str(number)


def test_each_exercise_points_to_its_solution_at_the_back(book, pages):
    back = dict(bookmarks(book, book.outline))["Solutions"]
    pointed = [int(number) for number in re.findall(r"Solution on page (\d+)", " ".join(pages))]
    titles = [*(f"Exercise 2.{number}" for number in range(1, 9)), "One good answer"]
    for title, number in zip(titles, pointed, strict=True):
        assert number > back and title in pages[number - 1]
    assert ["The MAE prefers the second" in text for text in pages].index(True) >= back


def test_a_question_is_a_list_and_its_answer_is_at_the_back(book, pages):
    back = dict(bookmarks(book, book.outline))["Solutions"]
    questions = list(QUESTION.finditer(prose(ROOT / "book" / "02-why-squares.ipynb")))
    front = " ".join(pages[:back])
    pointed = [int(number) for number in re.findall(r"Answer on page (\d+)", front)]
    for question, number in zip(questions, pointed, strict=True):
        assert re.search(rf"{question['title']} .*? 1\. .*? 2\. .*? 3\. .*?Answer on", front)
        assert number > back and question["title"] in pages[number - 1]
    assert "Right." not in front and " ".join(pages[back:]).count("Right.") == len(questions) > 0


def test_a_solution_shows_what_its_code_prints(book, pages):
    back = "".join(pages[dict(bookmarks(book, book.outline))["Solutions"] :]).replace(" ", "")
    path = ROOT / "book" / "02-why-squares.ipynb"
    printed, _ = run_solutions(path)
    lines = [
        line
        for i, cell in enumerate(cells(path))
        if cell.cell_type == "markdown"
        for line in printed[i].splitlines()
    ]
    assert lines and [line for line in lines if line.replace(" ", "") not in back] == []


def test_a_slider_is_printed_at_its_ends_where_it_opens_and_in_between():
    assert sliders.positions(19, opening=3) == [0, 3, 10, 18]
    assert sliders.positions(3, opening=0) == [0, 1, 2]
    (cell,) = (c for c in cells(ROOT / "book" / "02-why-squares.ipynb") if holds(c, PLOTLY))
    figure = cell.outputs[0].data[PLOTLY]
    for step in figure["layout"]["sliders"][0]["steps"]:
        step["label"] = ""  # so that only the drawing can differ
    assert len(set(sliders.pictures(figure))) == 4


def test_the_formula_sheet_has_two_pages(book):
    marks = dict(bookmarks(book, book.outline))
    assert marks["Solutions"] - marks["Formula sheet"] == 2


@pytest.fixture
def front(site, tmp_path):
    """A site with only its front page."""
    (tmp_path / "book").mkdir()
    for folder in ("_static/mathjax", "_images"):
        shutil.copytree(SITE / folder, tmp_path / folder)
    return shutil.copy(SITE / "book" / "intro.html", tmp_path / "book" / "intro.html")


@pytest.mark.parametrize("formula", ["a + " * 60 + "b", r"\frac{1}"], ids=["wide", "broken"])
def test_a_formula_that_would_be_cut_stops_the_printing(browser, front, formula):
    added = f'<div class="math">\\[{formula}\\]</div></article>'.encode()
    front.write_bytes(front.read_bytes().replace(b"</article>", added))
    with pytest.raises(pdf.LayoutError, match="intro"):
        pdf.make(browser, front.parents[1], {"": ["intro"]})


def test_the_front_page_links_to_the_pdf_once_it_is_there(front):
    for _ in range(2):
        pdf.add_to(front.parents[1], b"%PDF")
    assert front.read_bytes().count(b'href="../course.pdf"') == 1
    assert (front.parents[1] / "course.pdf").read_bytes() == b"%PDF"
