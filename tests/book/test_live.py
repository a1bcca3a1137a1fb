"""The book has its live examples, and the build refuses one that the page could not run."""

import pytest
from nbformat.v4 import new_code_cell, new_output

from tests.book.notebooks import CHAPTERS, ROOT, chapter_cells

NEEDS_PANDAS = {"11-your-own-data"}  # every one of its cells works on the reader's table


def live(path):
    return [cell.source for cell in chapter_cells(path) if "live" in cell.metadata.get("tags", [])]


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_has_enough_live_examples(path):
    number = int(path.name[:2])
    if path.stem in NEEDS_PANDAS:
        assert not live(path)
    else:
        assert len(live(path)) >= (3 if number <= 7 else 1)


def test_the_differentiation_is_live():
    assert any("sp.diff(S, " in source for source in live(CHAPTERS[2]))


def test_the_build_says_why_a_cell_cannot_be_live(monkeypatch):
    pytest.importorskip("sphinx")
    monkeypatch.syspath_prepend(ROOT / "book" / "_ext")
    from site_live import faults

    def cell(source, text):
        return new_code_cell(source, outputs=[new_output("stream", text=text)] if text else [])

    book = [
        cell("import pandas as pd\nfrom ols_lib import plots, solvers\nt = pd.Series([1])", ""),
        cell("print(solvers.design_matrix([2]))", "[[1. 2.]]\n"),
        cell("print(len(t))", "1\n"),
        cell("print(solvers.cholesky([[1]], [2]))", "[2.]\n"),
        cell("print(2)", "3\n"),
        cell("x = 1", ""),
    ]
    found = faults(book, [1, 2, 3, 4, 5])
    reasons = {2: "import pandas as pd", 3: "'scipy'", 4: "book shows\n3", 5: "shows nothing"}
    assert found.keys() == reasons.keys()
    assert all(reasons[place] in found[place] for place in found)
