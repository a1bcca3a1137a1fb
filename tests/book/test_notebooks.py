"""What nbval cannot see: unexecuted notebooks, the prose, and the solutions."""

import contextlib
import io
import re
import tempfile
from functools import cache

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from ols_lib import exercises, plots
from tests.book import notebooks, prose
from tests.book.notebooks import CHAPTERS, LESSONS, NOTEBOOKS, holds, is_interactive

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


class NoFigures:
    def __getattr__(self, name):
        return lambda *args, **options: None


@contextlib.contextmanager
def own_settings():
    """Undo what a notebook does to the printing of arrays and tables."""
    options = ("display.float_format", None, "display.html.use_mathjax", True)
    with np.printoptions(), pd.option_context(*options):
        yield


@cache
def run_solutions(path):
    """Run the notebook with each solution in its place. Return their output and verdicts."""
    namespace, outputs, verdicts = {}, {}, {}

    def check(name, answer):
        verdicts[name] = exercises.check(name, answer)

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), own_settings():
        for i, cell in enumerate(notebooks.cells(path)):
            code = cell.source if cell.cell_type == "code" else notebooks.solution_code(cell)
            # nbval draws the cells' figures, so only the solutions' are drawn here.
            namespace["plots"] = NoFigures() if cell.cell_type == "code" else plots
            if not notebooks.is_uncompared(cell):
                with contextlib.redirect_stdout(io.StringIO()) as text:
                    exec(code, namespace)
                outputs[i] = text.getvalue()
            namespace.update(check=check, display=print)
    plt.close("all")
    return outputs, verdicts


def unexecuted(cells):
    counts = [cell.execution_count for cell in cells if cell.cell_type == "code"]
    return counts != list(range(1, len(counts) + 1))


@each_notebook
def test_committed_executed_from_top_to_bottom(path):
    cells = notebooks.cells(path)
    assert not unexecuted(cells), f"run: make notebook NB=book/{path.name}"
    for output in (output for cell in cells for output in cell.get("outputs", [])):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"


@each_notebook
def test_every_number_in_the_prose_comes_from_a_cell(path):
    assert prose.unsupported(notebooks.cells(path), run_solutions(path)[0]) == []


@each_notebook
def test_uncompared_cells_are_few_and_assert_something(path):
    cells = notebooks.cells(path)
    uncompared = [cell for cell in cells if notebooks.is_uncompared(cell)]
    assert len(uncompared) <= 3
    assert all("assert " in cell.source for cell in uncompared)
    for cell in cells:
        assert set(cell.metadata.get("tags", [])) <= {
            "hide-input",
            "live",
            "slide",
            "no-slide",
            "remove-cell",
            notebooks.UNCOMPARED,
        }
        assert not re.search("NBVAL_|PYTEST_VALIDATE", cell.source)


@each_notebook
def test_figures_have_captions_and_alternative_text(path):
    cells = notebooks.cells(path)
    figures = [i for i, cell in enumerate(cells) if holds(cell, "image/png")]
    assert set(figures) >= {i for i, cell in enumerate(cells) if is_interactive(cell)}
    assert figures
    for i in figures:
        assert re.match(r"\*\*Figure \w+\.\d+\.\*\* ", cells[i + 1].source)
        assert len(cells[i].metadata.mystnb.image.alt) > 30


@each_notebook
def test_each_notebook_starts_with_the_same_installing_cell_and_hides_no_other(path):
    code = [cell for cell in notebooks.cells(path) if cell.cell_type == "code"]
    assert code[0].source == notebooks.cells(CHAPTERS[0])[1].source
    assert [cell for cell in code if "remove-cell" in cell.metadata.get("tags", [])] == code[:1]


@each_lesson
def test_every_solution_passes_its_checker(path):
    asked = re.findall(
        r'check\("(\w+)"', "".join(c.source for c in notebooks.cells(path) if c.cell_type == "code")
    )
    verdicts = run_solutions(path)[1]
    assert asked
    assert {name: verdicts[name] for name in asked if not verdicts[name]} == {}
