"""The book's notebooks, and what their cells hold."""

import re
from pathlib import Path

import nbformat

from ols_lib.course import FOLD, QUESTION

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "book").glob("*.ipynb"))
CHAPTERS = [path for path in NOTEBOOKS if path.name[0].isdigit()]
LESSONS = CHAPTERS + [
    path for path in NOTEBOOKS if path.name.startswith("primer-")
]  # those with exercises
PLOTLY = "application/vnd.plotly.v1+json"
DRAGGED = "application/vnd.ols-figure+json"
UNCOMPARED = "nbval-ignore-output"


def cells(path):
    return nbformat.read(path, as_version=4).cells


def prose(path):
    return "\n\n".join(cell.source for cell in cells(path) if cell.cell_type == "markdown")


def main_line(path):
    """The number of words outside folds, questions and exercises. A formula's pieces count."""
    text = prose(path).partition("\n## Exercises")[0]
    return len(FOLD.sub("", QUESTION.sub("", text)).split())


def minutes(path):
    """One reading by a beginner, at 40 words a minute, to the nearest five."""
    return 5 * round(main_line(path) / 40 / 5)


def holds(cell, kind):
    return any(kind in output.get("data", {}) for output in cell.get("outputs", []))


def is_interactive(cell):
    return holds(cell, PLOTLY) or holds(cell, DRAGGED)


def is_uncompared(cell):
    return UNCOMPARED in cell.metadata.get("tags", [])


def printed(cell):
    """The cell's output as text, unless it is a figure's or may differ from run to run."""
    if is_uncompared(cell):
        return ""
    return "\n".join(
        output.get("text") or output.data.get("text/plain", "")
        for output in cell.get("outputs", [])
        if "image/png" not in output.get("data", {})
    )


def solution_code(cell):
    """The Python in a folded solution."""
    _, _, solution = cell.source.partition("{admonition} Solution")
    return "\n".join(re.findall(r"```python\n(.*?)```", solution, re.DOTALL))
