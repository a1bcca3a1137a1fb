"""Break the book in each way that it could drift, and see the check fail."""

import base64
import io
import shutil
import subprocess
import sys

import nbformat
import pytest
from PIL import Image, ImageDraw

from tests.book import notebooks, prose
from tests.book.notebooks import ROOT, holds
from tests.book.test_notebooks import run_solutions, unexecuted

CHAPTER = ROOT / "book" / "03-differentiating.ipynb"


def test_nbval_fails_on_a_changed_number_and_a_changed_picture(tmp_path):
    notebook = nbformat.read(ROOT / "book" / "intro.ipynb", as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    text = code[-1].outputs[0].data
    text["text/plain"] = text["text/plain"].replace("0.5275", "0.5276")

    data = next(cell for cell in code if holds(cell, "image/png")).outputs[0].data
    picture, file = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))), io.BytesIO()
    ImageDraw.Draw(picture).ellipse([200, 100, 210, 110], fill="black")  # one extra point
    picture.save(file, "png")
    data["image/png"] = base64.b64encode(file.getvalue()).decode()

    nbformat.write(notebook, tmp_path / "drifted.ipynb")
    shutil.copy(ROOT / "conftest.py", tmp_path)
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "drifted.ipynb"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert f"2 failed, {len(code) - 2} passed" in report
    assert "0.5276" in report
    assert "A figure differs" in report


@pytest.mark.parametrize("count", [None, 99])
def test_a_cell_that_was_not_run_in_order_is_caught(count):
    cells = notebooks.cells(CHAPTER)
    next(cell for cell in cells[::-1] if cell.cell_type == "code").execution_count = count
    assert unexecuted(cells)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("**0.23575**", "**0.23576**"),
        ("**0.04715**", "**-0.60918**"),  # occurs in an exercise, but is not this result
        ("**0.5275**", "**−0.5275**"),
        (r"0.99375\,x_1", r"0.99357\,x_1"),
        ("gives the MSE, 0.04715", "gives the MSE, 0.04751"),  # in a solution
    ],
)
def test_a_wrong_number_in_the_prose_is_caught(right, wrong):
    cells = notebooks.cells(CHAPTER)
    cell = next(cell for cell in cells if cell.cell_type == "markdown" and right in cell.source)
    cell.source = cell.source.replace(right, wrong)
    assert len(prose.unsupported(cells, run_solutions(CHAPTER)[0])) == 1
