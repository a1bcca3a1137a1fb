"""Write a deck for each chapter into the built site."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from bs4 import BeautifulSoup

from publishing.slides.lecture import slides_of

FOLDER = "slides"
PAGE = """<!doctype html>
<html lang="en" data-theme="light">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: slides</title>
<link rel="icon" href="../_static/icon.svg">
<link rel="stylesheet" href="../_static/pygments.css">
<link rel="stylesheet" href="../_static/work.css">
<link rel="stylesheet" href="../_static/web/slides.css">
<script>MathJax = {{
  startup: {{typeset: false}},
  options: {{enableMenu: false, enableAssistiveMml: false, processHtmlClass: "math"}},
}}</script>
<script defer src="../_static/mathjax/tex-chtml.js"></script>
<script defer src="../_static/web/figures.js"></script>
<script defer src="../_static/web/slides.js"></script>
<body class="mathjax_ignore">
<div class="reveal"><div class="slides">
{slides}
</div></div>
"""


def write(site: Path, pages: Sequence[str]) -> None:
    """`pages` are the names of one chapter's pages. The deck takes that of the first."""
    files = (site / "book" / f"{page}.html" for page in pages)
    soups = (BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser") for file in files)
    slides = [slide for soup in soups for slide in slides_of(soup.select_one("article.bd-article"))]
    title = escape(BeautifulSoup(slides[0].heading, "html.parser").text)
    deck = PAGE.format(title=title, slides="\n".join(slide.html() for slide in slides))
    (site / FOLDER).mkdir(exist_ok=True)
    (site / FOLDER / f"{pages[0]}.html").write_text(deck, encoding="utf-8")
