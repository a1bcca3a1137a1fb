"""Bind the site's pages into one HTML document, with contents in front and solutions behind."""

import json
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urldefrag

from bs4 import BeautifulSoup

from publishing import sliders

UNPRINTED_SECTION = "your-progress"
ONLY_ON_SCREEN = (
    "script, style, summary, .headerlink, .toctree-wrapper, .column-name, .on-screen, "
    f"#{UNPRINTED_SECTION}, .cell:has(.exercise) .output.text_plain, .exercise, .live, "
    ".is-blank > :not(.on-paper)"
)
NOTE = (
    "<p>On the website, the figures can be moved and the exercises checked. "
    "Here the answers to the questions and the solutions to the exercises are at the back. "
    "The code in small type is folded away there, and you may skip it.</p>"
)


@dataclass
class Entry:
    """A line of the contents, and a bookmark. A part has no anchor of its own."""

    title: str
    anchor: str = ""
    within: list["Entry"] = field(default_factory=list)


def parts(site: Path) -> dict[str, list[str]]:
    """The pages' names under each caption of the site's menu, after the front page."""
    menu = _read(site / "book" / "intro.html").select(".bd-docs-nav .caption")
    return {"": ["intro"]} | {
        caption.text: [Path(a["href"]).stem for a in caption.find_next("ul").select("a")]
        for caption in menu
    }


def bind(
    site: Path, pages: dict[str, list[str]], outputs: dict[str, list[str]]
) -> tuple[str, list[Entry]]:
    """The document, whose addresses start from the pages' own folder, and its contents.

    `outputs` has, by a page's name, the HTML of what each block of its solutions' code shows.
    """
    names = [name for group in pages.values() for name in group]
    contents, body, solutions = [], [], []
    for caption, group in pages.items():
        contents.append(Entry(caption))
        for name in group:
            article = _article(site, name, names)
            title = article.h1.text if name != "intro" else "Before you begin"
            article.h1.string = title
            sections = [Entry(_plain(h), h.parent["id"]) for h in article.select("h2")]
            contents[-1].within.append(Entry(title, name, sections))
            if name in outputs:
                _add_outputs(article, outputs[name])
            if found := _take_answers(article, name) + _take_solutions(article, name):
                solutions.append((Entry(title, f"solutions--{name}"), found))
            body.append(str(article))

    answers = "".join(f'<h2 id="{e.anchor}">{escape(e.title)}</h2>{html}' for e, html in solutions)
    body.append(f'<article id="solutions"><h1>Solutions</h1>{answers}</article>')
    contents.append(Entry("", "", [Entry("Solutions", "solutions", [e for e, _ in solutions])]))
    style = Path(__file__).with_name("volume.css").read_text(encoding="utf-8")
    name = escape(_read(site / "book" / "intro.html").select("article h1")[0].contents[0])
    return (
        f'<!doctype html><html lang="en" data-theme="light"><meta charset="utf-8">'
        f"<title>{name}</title>"
        f'<link rel="stylesheet" href="../_static/pygments.css"><style>{style}</style>'
        "<script>MathJax = {options: {enableAssistiveMml: false, enableMenu: false, "
        'processHtmlClass: "math"}}</script><script defer src="../_static/mathjax/tex-chtml.js">'
        f'</script><body class="tex2jax_ignore mathjax_ignore">'
        f"<header><h1>{name}</h1>{NOTE}</header>"
        f"<nav><h1>Contents</h1>{''.join(map(_listed, contents))}</nav>{''.join(body)}"
    ), contents


def _read(file: Path) -> Any:
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


def _plain(heading: Any) -> str:
    """A bookmark cannot hold a formula, so a letter in one loses its brackets."""
    return str(heading.text).replace(r"\(", "").replace(r"\)", "")


def _article(site: Path, name: str, names: list[str]) -> Any:
    """One page's text. Its anchors get its name in front, so that they stay distinct."""
    article = _read(site / "book" / f"{name}.html").select_one("article.bd-article")
    for script in article.select("script.figure-data"):
        _replace_slider(script.find_parent(class_="cell"), json.loads(script.string))
    for unwanted in article.select(ONLY_ON_SCREEN):
        unwanted.extract()
    for fold in article.select("details"):
        fold.name, fold["class"] = "div", "folded"
    for element in article.select("[id]"):
        element["id"] = f"{name}--{element['id']}"
    for link in article.select("a[href]:not([href*='://'])"):
        file, anchor = urldefrag(link["href"])
        target = Path(file).stem or name
        if target in names and anchor != UNPRINTED_SECTION:
            link["href"] = f"#{target}--{anchor}" if anchor else f"#{target}"
        else:
            link.unwrap()
    for image in article.select(".cell_output:has(img)"):  # a figure stays with its caption
        caption = image.parent.find_next_sibling()
        image.wrap(_fragment("<figure></figure>")).append(caption.extract())
    article.attrs = {"id": name}
    return article


def _replace_slider(cell: Any, figure: dict[str, Any]) -> None:
    if "sliders" in figure.get("layout", {}):  # the others keep their still pictures
        images = (f'<img src="data:image/png;base64,{png}">' for png in sliders.pictures(figure))
        note = "<p>On screen this figure has a slider. Here are some of its positions.</p>"
        cell.img.replace_with(_fragment(f'<div class="positions">{"".join(images)}{note}</div>'))


def _add_outputs(article: Any, outputs: list[str]) -> None:
    for code, shown in zip(article.select(".solution .highlight-python"), outputs, strict=True):
        if shown:
            code.insert_after(_fragment(f'<div class="cell_output">{shown}</div>'))


def _take_answers(article: Any, name: str) -> str:
    """Each question keeps its list of choices, and the replies to them go to the back."""
    taken = []
    for number, question in enumerate(article.select(".question")):
        heading = question.select_one(".admonition-title").decode_contents()
        replies = question.select_one(".dropdown")
        taken.append(_send_back(replies, f"{name}--answer-{number}", "Answer", heading))
    return "".join(taken)


def _take_solutions(article: Any, name: str) -> str:
    taken = []
    for number, fold in enumerate(article.select(".solution")):
        heading = fold.parent.h3.decode_contents() if fold.parent.h3 else "One good answer"
        taken.append(_send_back(fold, f"{name}--solution-{number}", "Solution", heading))
    return "".join(taken)


def _send_back(fold: Any, anchor: str, kind: str, heading: str) -> str:
    """Leave a pointer in place of a fold, and return its text under a heading that points back."""
    pointer = f'<p class="pointer" id="{anchor}-from">{kind} on page {_page(anchor)}</p>'
    fold.replace_with(_fragment(pointer))
    fold.select_one(".admonition-title").extract()
    back = f'<span class="pointer">from page {_page(f"{anchor}-from")}</span>'
    return f'<h3 id="{anchor}">{heading} {back}</h3>{fold.decode_contents()}'


def _fragment(html: str) -> Any:
    return BeautifulSoup(html, "html.parser").contents[0]


def _page(anchor: str) -> str:
    """Room for a page's number, which is known only after a first printing."""
    return f'<a class="page" href="#{anchor}"></a>'


def _listed(part: Entry) -> str:
    def line(entry: Entry, kind: str) -> str:
        link = f'<a href="#{entry.anchor}">{escape(entry.title)}</a>'
        return f'<p class="{kind}">{link}{_page(entry.anchor)}</p>'

    chapters = (
        f"<div>{line(page, 'chapter')}{''.join(line(s, 'section') for s in page.within)}</div>"
        for page in part.within
    )
    return f"<h2>{escape(part.title)}</h2>" * bool(part.title) + "".join(chapters)
