"""The question bank, read as Moodle's importer reads it. Moodle itself is not run."""

import re
from io import StringIO
from xml.etree import ElementTree

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from ols_lib.assignments import moodle
from ols_lib.assignments.problems import PROBLEMS
from tests.assignments.student import solve

# An embedded numerical answer: its marks, its value and its absolute tolerance.
NUMBER = r"-?\d+\.?\d*(?:e[-+]?\d+)?"
BOX = re.compile(rf"\{{1:NUMERICAL:=({NUMBER}):({NUMBER})\}}")


def test_each_problem_is_one_cloze_question_whose_table_gives_its_answers():
    bank = ElementTree.fromstring(moodle.quiz(b"secret", list(PROBLEMS), 1))
    assert [question.get("type") for question in bank] == ["category", "cloze"] * len(PROBLEMS)
    for number, question in zip(PROBLEMS, bank[1::2], strict=True):
        assert question.findtext("name/text").startswith(f"{number} ")
        page = BeautifulSoup(question.findtext("questiontext[@format='html']/text"), "html.parser")
        rows = [",".join(cell.text for cell in row(["th", "td"])) for row in page("tr")]
        pairs = solve(number, pd.read_csv(StringIO("\n".join(rows))), page.get_text(" "))
        for (right, _), (value, tolerance) in zip(pairs, BOX.findall(page.text), strict=True):
            assert float(value) == pytest.approx(float(right), rel=1e-5)
            assert float(tolerance) == pytest.approx(0.005 * abs(float(right)), rel=0.01)
        assert not re.search("[{}]", BOX.sub("", page.text))
        assert all("padding" in cell["style"] for cell in page(["th", "td"]))
        assert "Use a decimal point" in page.text


def test_a_resit_has_categories_of_its_own():
    banks = (moodle.quiz(secret, ["2.1", "2.2"], 1) for secret in (b"first", b"resit"))
    paths = [path.text for bank in banks for path in ElementTree.XML(bank).findall("*/category/")]
    assert len(set(paths)) == 4
    assert all(re.fullmatch(r"\$course\$/[^/]+/[^/]+", path) for path in paths)


def test_few_of_a_class_share_a_version():
    assert moodle.chance_of_sharing(30, 30) == pytest.approx(0.626, abs=0.001)
    assert moodle.chance_of_sharing(30, moodle.usual_versions(30, 4)) < 0.1
    assert moodle.usual_versions(1000, 39) * 39 <= moodle.LARGEST
    bank = ElementTree.XML(moodle.quiz(b"secret", ["2.1"], 5))
    assert len({question.findtext("questiontext/text") for question in bank[1:]}) == 5
