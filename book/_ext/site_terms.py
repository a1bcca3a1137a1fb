"""Give each term the glossary's meaning, where it is in bold and where a section first uses it."""

import re
from functools import cache
from html import escape
from pathlib import Path

from docutils import nodes
from site_work import raw_html
from sphinx.application import Sphinx

ROW = re.compile(r"^\| (.+?) \|(.*?)\|.*?\| (.+) \[([^][]+)\]\(([\w-]+)\.ipynb(#\S+)\) \|$", re.M)
# These have an everyday meaning too, or two in the book, so they are marked only in bold.
EVERYDAY = {"basis", "consistent", "convergence", "dimension", "efficient", "estimate", "fitting"}
EVERYDAY |= {"fold", "independent", "index", "power", "prior", "probability", "rank", "robust"}
EVERYDAY |= {"sample", "separation", "shape", "span", "trace", "weight", "bias", "inverse"}
UNMARKED = (nodes.title, nodes.reference, nodes.literal, nodes.math, nodes.FixedTextElement)


@cache
def glossary(file: Path) -> tuple[dict[str, str], re.Pattern[str]]:
    """The opening tag for each name, and a pattern that finds the book's own names."""
    tags, own = {}, []
    for term, others, meaning, place, page, anchor in ROW.findall(file.read_text("utf-8")):
        meaning = re.sub(r"\$(.+?)\$", r"\\(\1\\)", meaning).replace("`", "").replace("*", "")
        data = {"meaning": meaning, "place": place, "address": f"{page}.html{anchor}"}
        attributes = "".join(f' data-{key}="{escape(value)}"' for key, value in data.items())
        for name in (term, *filter(None, others.strip().split(", "))):
            tags[_plain(name)] = f'<span class="term"{attributes}>'
        own += [] if term in EVERYDAY else [term]
    names = "|".join(map(re.escape, sorted(own, key=len, reverse=True)))
    return tags, re.compile(rf"(?<![\w-])(?:{names})s?(?![\w-])", re.I)


def _plain(name: str) -> str:
    return name.lower().replace("$", "").replace("’", "'").removesuffix(".").removesuffix("s")


def _can_be_marked(node: nodes.Node) -> bool:
    """A tap on a question's choice answers it, so its words must stay plain."""
    if isinstance(node, UNMARKED) or "question" in getattr(node, "attributes", {}).get(
        "classes", ()
    ):
        return False
    return node.parent is None or _can_be_marked(node.parent)


def mark_terms(app: Sphinx, doctree: nodes.document, page: str) -> None:
    source = Path(app.env.doc2path(page))
    if source.suffix != ".ipynb" or not source.with_name("glossary.md").exists():
        return
    tags, pattern = glossary(source.with_name("glossary.md"))
    seen: set[str] = set()
    for node in list(doctree.findall()):
        if isinstance(node, nodes.section):
            seen = set()
        elif not _can_be_marked(node):
            continue
        elif isinstance(node, nodes.strong) and (tag := tags.get(_plain(node.astext()))):
            seen.add(tag)
            node[:] = [raw_html(tag), *node.children, raw_html("</span>")]
        elif isinstance(node, nodes.Text) and not isinstance(node.parent, nodes.strong):
            node.parent.replace(node, _with_terms(node.astext(), tags, pattern, seen))


def _with_terms(
    text: str, tags: dict[str, str], pattern: re.Pattern[str], seen: set[str]
) -> list[nodes.Node]:
    pieces: list[nodes.Node] = []
    done = 0
    for found in pattern.finditer(text):
        if (tag := tags.get(_plain(found[0]))) and tag not in seen:
            seen.add(tag)
            pieces += [nodes.Text(text[done : found.start()]), raw_html(tag), nodes.Text(found[0])]
            pieces.append(raw_html("</span>"))
            done = found.end()
    return [*pieces, nodes.Text(text[done:])]


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-resolved", mark_terms)
    return {"parallel_read_safe": True}
