"""What the site needs beyond Jupyter Book: launch buttons, captions, formulas and tables."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

GITHUB = re.compile(r"(?:^|[@/])github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$")


def repository(folder: Path) -> str | None:
    """The book's GitHub address, from BOOK_REPO_URL or else from a git remote."""
    given = os.environ.get("BOOK_REPO_URL")
    for url in [given] if given else _remotes(folder):
        if found := GITHUB.search(url):
            return f"https://github.com/{found[1]}"
    if given:
        raise ConfigError("BOOK_REPO_URL must look like https://github.com/owner/repository")
    return None


def _remotes(folder: Path) -> list[str]:
    if not shutil.which("git") or not (folder / ".git").exists():
        return []
    listing = subprocess.check_output(["git", "remote", "-v"], cwd=folder, text=True)
    rows = [line.split() for line in listing.splitlines()]
    return [row[1] for row in sorted(rows, key=lambda row: row[0] != "origin") if row[1:]]


def set_launch_buttons(app: Sphinx, config: Config) -> None:
    """Left alone, the buttons would point at Jupyter Book's own repository."""
    url, options = repository(Path(app.srcdir)), config.html_theme_options
    options["repository_url"] = url or ""
    options["repository_branch"] = os.environ.get("BOOK_REPO_BRANCH") or "HEAD"
    options["use_repository_button"] = bool(url)
    services = {
        "binderhub_url": "https://mybinder.org",
        "colab_url": "https://colab.research.google.com",
        "notebook_interface": "jupyterlab",
    }
    options["launch_buttons"] = services if url else {}


def set_colab_branch(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """The theme has one branch for both buttons, but Colab's notebooks may have their own."""
    usual = app.config.html_theme_options["repository_branch"]
    branch = os.environ.get("BOOK_COLAB_BRANCH") or usual
    for group in context.get("header_buttons", ()):
        for button in group.get("buttons", ()):
            if button.get("text") == "Colab":
                button["url"] = button["url"].replace(f"/blob/{usual}/", f"/blob/{branch}/")


def mark_captions(app: Sphinx, doctree: nodes.document) -> None:
    """A caption is an ordinary paragraph, so that it shows in JupyterLab too."""
    for paragraph in doctree.findall(nodes.paragraph):
        if caption := re.match(r"(Figure \w+\.\d+)\. ", paragraph.astext()):
            paragraph["figure"] = caption[1]
            paragraph["ids"].append(nodes.make_id(caption[1]))  # so that a search can lead to it
            paragraph["classes"].append("figure-caption-text")


def mark_boxes(app: Sphinx, doctree: nodes.document) -> None:
    """A result or a worked example gets an anchor from its number, such as result-8-1."""
    for box in doctree.findall(nodes.admonition):
        if {"result", "worked"} & set(box["classes"]):
            box["ids"].append(nodes.make_id(box[0].astext().partition(":")[0]))
            box["is_boxed"] = True


def mark_answers(app: Sphinx, doctree: nodes.document) -> None:
    """Give classes to what would spoil a task, which the search and the PDF then go by.

    A question's wrong choices are false statements, so the whole of it is kept from the search.
    """
    for box in doctree.findall(nodes.admonition):
        fold_title = box[0].astext() if "dropdown" in box["classes"] else ""
        if "question" in box["classes"] or fold_title.startswith(("Hint", "Solution")):
            box["classes"].append("spoiler")
        if fold_title.startswith("Solution"):
            box["classes"].append("solution")


def keep_punctuation(app: Sphinx, doctree: nodes.document) -> None:
    """Browsers may break a line straight after a formula, and begin the next with its comma."""
    for formula in list(doctree.findall(nodes.math)):
        line, place = formula.parent, formula.parent.index(formula)
        after = formula.next_node(descend=False, siblings=True)
        if isinstance(after, nodes.Text) and (marks := re.match(r"[.,;:?)]+", after)):
            pair = nodes.inline("", "", formula, nodes.Text(marks[0]), classes=["unbroken"])
            line[place : place + 2] = [pair, nodes.Text(after[marks.end() :])]


def drop_thebe(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Thebe is unused, and its scripts throw an error on every page."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if "thebe" not in f"{asset.filename} {asset.attributes.get('body')}".lower()
        ]


def mark_tables(app: Sphinx, doctree: nodes.document) -> None:
    """A table of sentences is stacked on a phone, where each cell needs its column's name."""
    for table in doctree.findall(nodes.table):
        header, *rows = table.findall(nodes.row)
        if not any(len(cell.astext()) > 30 for row in rows for cell in row):
            continue
        table["classes"].append("wordy")
        for row in rows:
            if header[0].astext() == "Term":  # so that a search can lead to it
                row["ids"].append(f"term-{nodes.make_id(row[0].astext())}")
            for heading, cell in zip(header[1:], row[1:], strict=True):
                name = f"{heading.astext()}: "
                if cell.astext():
                    cell[0].insert(0, nodes.inline("", name, classes=["column-name"]))


def link_code(app: Sphinx, doctree: nodes.document) -> None:
    """The front page links to the repository or, with none, to an archive of the course."""
    url = app.config.html_theme_options["repository_url"] or "../course.zip"
    for section in doctree.findall(nodes.section):
        if "how-to-run-it" in section["ids"]:
            code = nodes.reference("", "Get the course's code", refuri=url)
            licences = nodes.reference("", "licences", refuri="../licences.txt")
            between = nodes.Text(". The site's scripts and fonts come under these ")
            line = [code, between, licences, nodes.Text(".")]
            section.insert(1, nodes.paragraph("", "", *line, classes=["on-screen"]))
        if "routes-through-the-book" in section["ids"]:  # publishing/pdf.py puts its link here
            section += nodes.raw("", "<!-- pdf -->", format="html")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", set_launch_buttons)
    app.connect("doctree-read", mark_captions)
    app.connect("doctree-read", mark_boxes)
    app.connect("doctree-read", mark_answers)
    app.connect("doctree-read", keep_punctuation)
    app.connect("doctree-read", mark_tables)
    app.connect("doctree-read", link_code)
    app.connect("html-page-context", set_colab_branch, priority=900)
    app.connect("html-page-context", drop_thebe, priority=900)
    return {"parallel_read_safe": True}
