"""The book's notebooks, and what their cells hold."""

import re
from pathlib import Path

import nbformat
import yaml

from ols_lib.course import FOLD, QUESTION

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "book").glob("*.ipynb"))
CONTENTS = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
# The pages of each chapter and primer, under its first.
PAGES_OF = {
    ROOT / f"{entry['file']}.ipynb": [
        ROOT / f"{page['file']}.ipynb" for page in [entry, *entry.get("sections", [])]
    ]
    for part in CONTENTS["parts"]
    for entry in part["chapters"]
    if re.match(r"book/(\d|primer)", entry["file"])
}
CHAPTERS = [first for first in PAGES_OF if first.name[0].isdigit()]
LESSONS = [page for pages in PAGES_OF.values() for page in pages]
PLOTLY = "application/vnd.plotly.v1+json"
DRAGGED = "application/vnd.ols-figure+json"
UNCOMPARED = "nbval-ignore-output"


def cells(path):
    return nbformat.read(path, as_version=4).cells


def chapter_cells(first):
    """Those of all the pages of a chapter or primer."""
    return [cell for page in PAGES_OF.get(first, [first]) for cell in cells(page)]


def chapter_text(first):
    return "\n".join(cell.source for cell in chapter_cells(first))


def is_lettered(exercise):
    return "*On paper.*" in exercise and all(f"**({part})**" in exercise for part in "abc")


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
