"""Find the exercises, quick questions and interactive figures, and mark them in the pages."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from site_assets import add_script, numpy_wheel
from sphinx.application import Sphinx

from ols_lib.exercises.bank import NUMBERS

FIGURES = ("application/vnd.plotly.v1+json", "application/vnd.ols-figure+json")
# The classes that call for each script.
SCRIPTS = {
    "figures.js": "figure-data",
    "exercises.js": "exercise|question",
    "progress.js": "course-progress",
}
CONTENTS = "course-work.js"
SERVE = (
    "To do this exercise in the page, allow scripts and open the site from a web server: "
    "run <code>make serve</code> in the course's folder."
)
NO_NPM = "This copy of the site was built without npm, so do this exercise in the notebook."


def mark_cells(app: Sphinx, doctree: nodes.document) -> None:
    path = Path(app.env.doc2path(app.env.docname))
    if path.suffix != ".ipynb":
        return
    cells = nbformat.read(path, as_version=4).cells
    for node in doctree.findall(nodes.container):
        if node.get("nb_element") != "cell_code":
            continue
        cell = cells[node["cell_index"]]
        if checked := re.search(r'^check\("(\w+)"', cell.source, re.M):
            node["exercise"] = checked[1]
            note = SERVE if numpy_wheel(app) else NO_NPM
            node += _exercise(checked[1], _title(node), cell.source, note)
            if line := _on_paper(checked[1], cell.source):
                node["classes"].append("is-blank")
                node += raw_html(line)
        for output in cell.outputs:
            for kind in set(FIGURES) & set(output.get("data", {})):
                text = json.dumps(output.data[kind], separators=(",", ":"))
                script = '<script class="figure-data" type="application/json">{}</script>'
                node += raw_html(script.format(text.replace("<", "\\u003c")))


def _exercise(name: str, title: str, source: str, note: str) -> nodes.raw:
    data = {"name": name, "title": title}
    if name in NUMBERS:
        data |= {"kind": "number", "rules": json.dumps(NUMBERS[name].for_page())}
        data |= {"label": _label(name)}
    else:
        data |= {"kind": "code", "starter": source}
    attributes = "".join(f' data-{key}="{escape(value)}"' for key, value in data.items())
    help_text = f'<p class="exercise-help">{note}</p>'
    return raw_html(
        f'<div class="exercise tex2jax_ignore mathjax_ignore"{attributes}>{help_text}</div>'
    )


def _label(name: str) -> str:
    label = NUMBERS[name].label or "your number"
    return label[0].upper() + label[1:]


def _on_paper(name: str, source: str) -> str:
    """What is printed in place of a cell that holds only a gap for the answer, and its check."""
    if name in NUMBERS:
        return f'<p class="on-paper answer">{escape(_label(name))}:</p>'
    if blank := re.fullmatch(r"def (.*):\s+return None\s+check\(.*\)", source):
        return f'<p class="on-paper">Write the function <code>{escape(blank[1])}</code>.</p>'
    return ""


def _sections(node: nodes.Element) -> list[nodes.section]:
    """Those that hold the node, from the whole page inwards."""
    outer = _sections(node.parent) if node.parent else []
    return [*outer, node] if isinstance(node, nodes.section) else outer


def _title(cell: nodes.Element) -> str:
    """A numbered heading up to its number, such as "Exercise 2.3", or else the page's title."""
    headings = [section[0].astext() for section in _sections(cell)]
    numbered = re.match(r"\S+ \w+\.\d+", headings[-1])
    return numbered[0] if numbered else headings[0]


def _questions(doctree: nodes.document) -> list[nodes.admonition]:
    return [box for box in doctree.findall(nodes.admonition) if "question" in box["classes"]]


def fold_replies(app: Sphinx, doctree: nodes.document) -> None:
    """The theme's folds need a script, and without one a question would show its answer."""
    for question in _questions(doctree):
        (fold,) = question.findall(nodes.admonition, include_self=False)
        fold["classes"].append("toggle-shown")  # or the theme would fold it a second time
        opening = raw_html(f"<details><summary>{escape(fold[0].astext())}</summary>")
        question.replace(fold, [opening, fold, raw_html("</details>")])


def write_contents(app: Sphinx, error: Exception | None) -> None:
    """List what there is to do, in the book's order, for the progress and for naming answers."""
    if error or app.builder.format != "html":
        return
    pages = []
    for page in app.env.collect_relations():
        doctree = app.env.get_doctree(page)
        cells = [cell for cell in doctree.findall(nodes.container) if "exercise" in cell]
        exercises = {cell["exercise"]: _title(cell) for cell in cells}
        questions = {box["ids"][0]: box[0].astext() for box in _questions(doctree)}
        if exercises or questions:
            # The link leads to the part of the page that holds the exercises.
            anchor = _sections(cells[-1])[1]["ids"][0] if cells else ""
            place = {"title": app.env.titles[page].astext(), "address": f"{page}.html#{anchor}"}
            pages.append(place | {"exercises": exercises, "questions": questions})
    script = f"window.courseWork = {json.dumps(pages)};"
    Path(app.outdir, "_static", CONTENTS).write_text(script, encoding="utf-8")


def raw_html(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def add_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    add_script(app, "page.js")
    for script, classes in SCRIPTS.items():
        if re.search(f'class="({classes})[" ]', context.get("body", "")):
            if script != "figures.js":
                # It must run before the editors, whichever extension asks for those first.
                app.add_js_file(CONTENTS, priority=400, loading_method="defer")
            add_script(app, script)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", mark_cells)
    app.connect("doctree-read", fold_replies)
    app.connect("html-page-context", add_scripts)
    app.connect("build-finished", write_contents)
    return {"parallel_read_safe": True}
