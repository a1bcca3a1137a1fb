"""Run a chapter's own cells, so that a test can try its functions against another library's."""

import contextlib
import io
from types import SimpleNamespace

from tests.book.notebooks import ROOT, chapter_cells
from tests.book.test_notebooks import NoFigures, own_settings


def variables(page):
    """Whatever the chapter has defined by the end of its last page. Nothing is drawn or printed."""
    found = {}
    with contextlib.redirect_stdout(io.StringIO()), own_settings():
        for cell in chapter_cells(ROOT / "book" / f"{page}.ipynb"):
            if cell.cell_type == "code":
                exec(cell.source, found)
                found["plots"] = NoFigures()
    return SimpleNamespace(**found)
