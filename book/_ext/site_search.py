"""The search's index: the plain words of each section, caption, box, glossary row and API entry.

A section also gets the names of the glossary's terms that it introduces. Hints, solutions and
questions have the class `spoiler`, and are left out, but for a question's number.
"""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from docutils import nodes
from site_assets import add_script, numpy_wheel
from sphinx import addnodes
from sphinx.application import Sphinx

SIGNS = {"top": "ᵀ", "times": "×", "cdot": "·", "sum": "Σ", "dots": "…", "nabla": "∇"}
SIGNS |= {"le": "≤", "ge": "≥", "partial": "∂", "sqrt": "√", "pm": "±", "log": "log"}
GLOSSARY = "book/glossary"
OWN_ENTRY = (nodes.section, addnodes.desc)
UNREAD = (nodes.raw, nodes.math_block, nodes.literal_block, nodes.image, nodes.title)
UNREAD_CLASSES = {"column-name", "spoiler"}


def readable(latex: str) -> str:
    """A short formula as plain text. Any other is left out."""

    def sign(command: re.Match[str]) -> str:
        with suppress(KeyError):
            name = command[1].removeprefix("var").upper().replace("LAMBDA", "LAMDA")
            return unicodedata.lookup(f"GREEK SMALL LETTER {name}")
        return SIGNS.get(command[1], command[0])

    text = re.sub(r"\\([a-zA-Z]+)", sign, latex.replace("\\,", " "))
    text = text.replace("^ᵀ", "ᵀ").replace("^2", "²").replace("{,}", ",")
    return "…" if re.search(r"[\\{^]", text) else text.replace("_", "")


def words(node: nodes.Node, top: bool = True) -> str:
    if isinstance(node, nodes.math):
        return readable(node.astext())
    if not isinstance(node, nodes.Element):
        return node.astext()
    apart = isinstance(node, OWN_ENTRY + UNREAD) or _is_term(node) or "figure" in node
    if (apart and not top) or UNREAD_CLASSES & set(node["classes"]):
        return ""
    inner = "".join(words(child, top=False) for child in node.children)
    return inner if isinstance(node, nodes.Inline) else f"{inner} "


def entries(doctree: nodes.document) -> Iterator[tuple[str, str, str]]:
    """The anchor, the title and the text of each place that can be a result."""
    for node in doctree.findall(nodes.Element):
        if isinstance(node, nodes.section) or _is_term(node):
            yield node["ids"][0], words(node[0]), words(node)
        elif "figure" in node:
            yield node["ids"][0], node["figure"], words(node)
        elif "is_boxed" in node:
            yield node["ids"][0], words(node[0]), words(node)
        elif isinstance(node, nodes.admonition) and "question" in node["classes"]:
            yield node["ids"][0], words(node[0]), ""
        elif isinstance(node, addnodes.desc):
            signature: Any = node[0]
            for anchor in signature["ids"][:1]:
                yield anchor, anchor, words(node[-1])


def _is_term(node: nodes.Element) -> bool:
    return isinstance(node, nodes.row) and bool(node["ids"])


def introduced(app: Sphinx) -> dict[str, list[list[str]]]:
    """By a section's address, its terms: for each, the glossary's own name and then the others."""
    glossary = app.env.get_and_resolve_doctree(GLOSSARY, app.builder)
    terms = defaultdict(list)
    for row in filter(_is_term, glossary.findall(nodes.row)):
        *names, meaning = row.children
        (link,) = meaning.findall(nodes.reference)
        listed = ",".join(words(cell) for cell in names).split(",")
        terms[f"book/{link['refuri']}"].append([name.strip() for name in listed if name.strip()])
    return terms


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    found, terms = [], introduced(app) if GLOSSARY in app.env.found_docs else {}
    for page in sorted(app.env.found_docs):
        chapter = words(app.env.titles[page]).strip()
        for anchor, *texts in entries(app.env.get_doctree(page)):
            title, text = (" ".join(each.split()) for each in texts)
            place = {"page": page, "anchor": anchor, "chapter": chapter}
            named = terms.get(f"{page}.html#{anchor}", [])
            found.append(place | {"title": title, "text": text, "terms": named})
    script = f"window.courseSections = {json.dumps(found, ensure_ascii=False)};"
    Path(app.outdir, "_static", "sections.js").write_text(script, encoding="utf-8")


def add_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> str | None:
    """Without npm there is no MiniSearch, and the page keeps Sphinx's own search."""
    if page != "search" or not numpy_wheel(app):
        return None
    app.add_js_file("sections.js")
    add_script(app, "search.js")
    return "course-search.html"


def setup(app: Sphinx) -> dict[str, bool]:
    app.config.templates_path.append(str(Path(__file__).parent))
    app.connect("html-page-context", add_scripts)
    app.connect("build-finished", write_index)
    return {"parallel_read_safe": True}
