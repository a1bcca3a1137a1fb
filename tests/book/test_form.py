"""The form of a chapter or primer, which docs/writing.md describes."""

import re

import pytest

from ols_lib.course import BOX
from ols_lib.exercises.bank import NUMBERS
from tests.book import notebooks
from tests.book.notebooks import (
    CHAPTERS,
    LESSONS,
    NOTEBOOKS,
    PAGES_OF,
    ROOT,
    cells,
    chapter_cells,
    chapter_text,
)

each_page = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
each_chapter = pytest.mark.parametrize("first", PAGES_OF, ids=lambda path: path.stem)

NUMBERED = {  # where each kind of thing gets its number, and how the text refers to it
    r"^\*\*Figure (\w+\.\d+)\.\*\*": r"Figures? ",
    r"^### Exercise (\w+\.\d+)": r"Exercises? ",
    r"\{admonition\} Question (\w+\.\d+)": r"Questions? ",
    r"\{admonition\} Result (\w+\.\d+)": r"Results? ",
    r"\{admonition\} Worked example (\w+\.\d+)": r"[Ee]xamples? ",
    r"\\tag\{(\w+\.\d+)\}": r"[Ee]quations? \(",
}


def exercises(first):
    texts = ("\n".join(cell.source for cell in cells(page)) for page in PAGES_OF[first])
    return [exercise for text in texts for exercise in text.split("### Exercise ")[1:]]


def test_every_notebook_is_in_the_contents():
    listed = re.findall(r"book/(\S+)", (ROOT / "_toc.yml").read_text(encoding="utf-8"))
    assert {path.stem for path in NOTEBOOKS} <= set(listed)


@pytest.mark.parametrize("first", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_has_up_to_three_pages_and_three_figures_or_more(first):
    assert len(PAGES_OF[first]) <= 3
    for page, letter in zip(PAGES_OF[first], ["", "b", "c"], strict=False):
        assert page.name.startswith(f"{first.name[:2]}{letter}-")
        assert cells(page)[0].source.startswith(f"# {int(first.name[:2])}{letter}. ")
    assert sum(notebooks.holds(cell, "image/png") for cell in chapter_cells(first)) >= 3


@each_page
def test_a_page_says_how_long_it_takes_and_ends_with_a_recap_and_exercises(path):
    assert f"about {notebooks.minutes(path)} minutes" in cells(path)[0].source
    assert re.findall(r"^## (.*)", notebooks.prose(path), re.M)[-2:] == ["Recap", "Exercises"]


@pytest.mark.parametrize(
    "first",
    [path for path in NOTEBOOKS if path in PAGES_OF or path not in LESSONS],
    ids=lambda path: path.stem,
)
def test_numbers_run_on_through_the_pages(first):
    text = chapter_text(first)
    label = re.search(r"\*\*Figure (\w+)\.", text)[1]
    assert first not in CHAPTERS or label == str(int(first.name[:2]))
    for pattern in NUMBERED:
        found = re.findall(pattern, text, re.M)
        assert found == [f"{label}.{number}" for number in range(1, len(found) + 1)]


def test_whatever_is_referred_to_by_number_exists():
    texts = [notebooks.prose(path) for path in NOTEBOOKS]
    texts += [path.read_text(encoding="utf-8") for path in (ROOT / "book").glob("*.md")]
    book = "\n".join(texts)
    for pattern, word in NUMBERED.items():
        assert set(re.findall(rf"{word}(\w+\.\d+)", book)) <= set(re.findall(pattern, book, re.M))


@each_chapter
def test_results_are_boxed_and_then_worked_by_hand(first):
    kinds = [box["kind"] for box in BOX.finditer(chapter_text(first))]
    assert kinds.count("result") >= 2 and kinds.count("worked") >= 2
    for page in PAGES_OF[first]:
        boxes = list(BOX.finditer(notebooks.prose(page)))
        assert boxes and boxes[-1]["kind"] == "worked"
        for box in boxes:
            name = "Result" if box["kind"] == "result" else "Worked example"
            assert re.fullmatch(rf"{name} \w+\.\d+: .+", box["title"])
            assert box["kind"] == "worked" or "In words" in box["body"]


@each_page
def test_a_worked_example_is_a_cell_of_its_own_and_the_next_confirms_it(path):
    page = cells(path)
    for i, cell in enumerate(page):
        if ":class: worked" in cell.source:
            assert BOX.fullmatch(cell.source)
            assert page[i + 1].get("outputs"), cell.source[:60]


@each_chapter
def test_exercises_are_varied_and_have_hints_and_solutions(first):
    for exercise in exercises(first):
        for fold in ("Hint", "Solution"):
            assert f"{{admonition}} {fold}\n:class: dropdown" in exercise
    kinds = ("*On paper.*", "*In code.*", "*Find the error.*")
    assert all(kind in chapter_text(first) for kind in kinds)


@each_chapter
def test_three_problems_are_set_as_an_exam_would_set_them(first):
    problems = list(filter(notebooks.is_lettered, exercises(first)))
    assert len(problems) >= 3
    for problem in problems:
        asked, _, solution = problem.partition("{admonition} Solution")
        _, *pieces = re.split(r"\*\*\(([a-z])\)\*\*", asked)
        parts = dict(zip(pieces[::2], pieces[1::2], strict=True))
        assert "".join(parts) == "abcdefgh"[: len(parts)]
        assert re.search(r'^check\("', parts["a"], re.M), problem[:40]
        for letter, part in parts.items():
            assert f"**({letter})**" in solution
            for name in re.findall(r'^check\("(\w+)"', part, re.M):
                assert NUMBERS[name].label.startswith(f"({letter}) ")
                assert not re.search(rf'check\("{name}", -?[\d.]+\)', solution), "compute it"
