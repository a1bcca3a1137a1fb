"""Build each chapter's slides, and link to them from its pages and from the teachers' page."""

from html import escape
from pathlib import Path

from docutils import nodes
from site_assets import numpy_wheel
from site_work import raw_html
from sphinx.application import Sphinx

from publishing.slides import decks

PLACEHOLDER = '<div class="slide-decks">'
NO_SLIDES = "<p>This copy of the site was built without npm, so it has no slides.</p>"


def chapters(app: Sphinx) -> dict[str, list[str]]:
    """The names of each chapter's pages, under its number. 08b-… is a page of chapter 08."""
    found: dict[str, list[str]] = {}
    for name in sorted(Path(page).name for page in app.env.found_docs):
        if name[:2].isdigit():
            found.setdefault(name[:2], []).append(name)
    return found


def _link(first_page: str, words: str) -> str:
    return f'<a href="../{decks.FOLDER}/{first_page}.html">{escape(words)}</a>'


def link_decks(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for raw in list(doctree.findall(nodes.raw)):
        if raw.astext().startswith(PLACEHOLDER):
            links = (_link(pages[0], str(int(n))) for n, pages in chapters(app).items())
            listed = f'<p class="on-screen">The decks, by chapter: {", ".join(links)}.</p>'
            raw.replace_self(raw_html(listed if numpy_wheel(app) else NO_SLIDES))
    pages = chapters(app).get(Path(page).name[:2])
    if pages and numpy_wheel(app):
        link = _link(pages[0], "Slides for this chapter")
        title = doctree.next_node(nodes.title)
        title.parent.insert(1, raw_html(f'<p class="on-screen to-slides">{link}</p>'))


def write_decks(app: Sphinx, error: Exception | None) -> None:
    if not error and app.builder.format == "html" and numpy_wheel(app):
        for pages in chapters(app).values():
            decks.write(Path(app.outdir), pages)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-resolved", link_decks)
    app.connect("build-finished", write_decks)
    return {"parallel_read_safe": True}
