"""Mark the cells that are tagged `live`, once each has shown that it can run in the page."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from site_assets import add_script, numpy_wheel
from site_work import raw_html
from sphinx.application import Sphinx
from sphinx.util import logging

REHEARSAL = Path(__file__).with_name("live_rehearsal.py")
SERVE = (
    "To edit and run this example, allow scripts and open the site from a web server: "
    "run <code>make serve</code> in the course's folder."
)


def faults(cells: list[Any], places: list[int]) -> dict[int, str]:
    """Why the code cells at those places could not be live, for those that could not."""
    given = json.dumps({"cells": [cell.source for cell in cells], "places": places})
    replies = subprocess.check_output([sys.executable, REHEARSAL], input=given, text=True)
    found = zip(places, json.loads(replies), strict=True)
    return {place: why for place, reply in found if (why := _fault(cells[place], reply))}


def _fault(cell: Any, reply: dict[str, Any]) -> str:
    if reply["traceback"]:
        return str(reply["traceback"])
    saved = "".join(_text(output.get("data") or output) for output in cell.outputs)
    shown = "".join(_text(output) for output in reply["outputs"])
    if not saved:
        return "It shows nothing, so a change to it would show nothing."
    if shown.split() != saved.split():
        return f"It would show\n{shown}\nbut the book shows\n{saved}"
    return ""


def _text(output: dict[str, str]) -> str:
    """A formula by its LaTeX. The page and the notebook name the kinds of output differently."""
    if latex := output.get("latex") or output.get("text/latex"):
        return latex.strip("$") + "\n"
    return output.get("text") or output.get("text/plain", "") + "\n"


def mark_cells(app: Sphinx, doctree: nodes.document) -> None:
    path = Path(app.env.doc2path(app.env.docname))
    if path.suffix != ".ipynb":
        return
    # The installing cell is left out: it is not in the page, and is not plain Python.
    code = {
        index: cell
        for index, cell in enumerate(nbformat.read(path, as_version=4).cells)
        if cell.cell_type == "code" and "remove-cell" not in cell.metadata.get("tags", ())
    }
    cells = list(code.values())
    places = [place for place, cell in enumerate(cells) if "live" in cell.metadata.get("tags", ())]
    if not places:
        return
    for place, why in faults(cells, places).items():
        message = f"The live cell {cells[place].id} cannot run in the page. {why}"
        logging.getLogger(__name__).error(message, location=app.env.docname)
    if not numpy_wheel(app):
        return

    live = {list(code)[place]: place for place in places}
    for node in doctree.findall(nodes.container):
        if node.get("nb_element") == "cell_code" and node["cell_index"] in live:
            place = live[node["cell_index"]]
            name = f"example:{path.stem}:{cells[place].id}"  # a reader's edit is stored under it
            node += raw_html(
                f'<div class="live" data-place="{place}" data-name="{name}">'
                f'<p class="exercise-help">{SERVE}</p></div>'
            )
    sources = json.dumps([cell.source for cell in cells[: places[-1] + 1]]).replace("<", "\\u003c")
    doctree += raw_html(f'<script id="live-cells" type="application/json">{sources}</script>')


def add_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    if 'id="live-cells"' in context.get("body", ""):
        add_script(app, "live.js")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", mark_cells)
    app.connect("html-page-context", add_scripts)
    return {"parallel_read_safe": True}
