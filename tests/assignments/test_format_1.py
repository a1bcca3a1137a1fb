"""A key and forms that release 1.0 wrote, in `format_1`, with answers typed into three forms."""

import shutil
from pathlib import Path

import openpyxl
import pytest

from ols_lib.assignments import key
from tests.assignments.conftest import contents, key_of, totals

SAMPLE = Path(__file__).with_name("format_1")
CLASS = "Name\nAnn Lee\nSam Park\nSam Park 2\nПётр Орлов\n"


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(SAMPLE, tmp_path / "work"))


def test_the_students_forms_are_marked(capsys):
    assert totals(capsys, SAMPLE, SAMPLE / "returned")[0] == "4 3 2 -"


def test_the_classs_form_is_marked(folder, capsys):
    book = openpyxl.load_workbook(file := folder / "teacher/answers.xlsx")
    for name, *cells in book.active.iter_rows(min_row=2):
        for cell, answer in zip(cells, key_of(folder)[name.value].values(), strict=True):
            cell.value = f"{answer['value']:.4g}"
    book.save(file)
    assert totals(capsys, folder, file)[0] == "4 4 4 4"


def test_a_namesakes_form_is_held_and_can_be_settled(folder, capsys):
    book = openpyxl.load_workbook(file := next(folder.glob("returned/*Sam-Park-2-*")))
    book.active["B2"] = "Sam Park"
    book.save(file)
    found, printed = totals(capsys, folder, folder / "returned")
    code = key.load(folder)["Sam Park 2"].code
    assert found == "4 ? ? -" and f"{code} for 'Sam Park 2'" in printed
    book.active["B2"] = f"Sam Park {code}"
    book.save(file)
    assert totals(capsys, folder, folder / "returned")[0] == "4 3 2 -"


def test_a_late_joiner_is_added_without_the_seed(folder, set_work, capsys):
    before = contents(folder)
    set_work(CLASS + "Di Roy\n", "--add", seed=None)
    assert before.items() < contents(folder).items()
    lines = [f"{label},{answer['value']}" for label, answer in key_of(folder)["Di Roy"].items()]
    (folder / "returned/di.csv").write_text("\n".join(["Name,Di Roy", *lines]))
    assert totals(capsys, folder, folder / "returned")[0] == "4 3 2 - 4"


def test_a_key_made_again_from_the_seed_marks_none_of_the_old_forms(set_work, capsys):
    found, printed = totals(capsys, set_work(CLASS), SAMPLE / "returned")
    assert found.startswith("? ? ?") and "may be another folder's" in printed
