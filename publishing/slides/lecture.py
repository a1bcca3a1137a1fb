"""Turn one built page into slides. What a lecturer would say goes into the notes."""

import copy
import re
from dataclasses import dataclass, field
from html import escape
from typing import Any

from publishing.slides.sentences import asks, sentences

UNSHOWN = ".headerlink, .toctree-wrapper, .column-name, .on-screen, .admonition.dropdown"
MOST_CODE, MOST_OUTPUT, WIDEST = 7, 12, 78  # lines, lines and characters
SHORT_SENTENCE = 50  # characters, as in "It does."
MOST_STEPS = 3  # formulas on one slide


@dataclass
class Slide:
    kind: str
    heading: str
    parts: list[str]
    notes: list[str] = field(default_factory=list)

    def html(self) -> str:
        return (
            f'<section class="is-{self.kind}"><h2>{self.heading}</h2>'
            f'<div class="body">{"".join(self.parts)}</div>'
            f'<aside class="notes">{"".join(self.notes)}</aside></section>'
        )


def slides_of(article: Any) -> list[Slide]:
    """The page's opening, and then its sections as far as the exercises."""
    article.select_one("#exercises").extract()
    for link in article.select("a:not(.headerlink)"):
        link.unwrap()
    for replies in article.select(".question details"):
        replies.replace_with(replies.ol.extract())
    for unwanted in article.select(UNSHOWN):
        unwanted.extract()
    for remarks in article.select(".ols-summary > table + p"):
        remarks.string = next(remarks.strings)  # only R² has room under the table

    top = article.section
    question, *rest = top.find_all("p", recursive=False)
    lecture = Lecture(Slide("opening", top.h1.decode_contents(), [str(question)]))
    lecture.slides[0].notes = [str(paragraph) for paragraph in (question, *rest)]
    for section in top.select("section"):
        lecture.add_section(section)
    return lecture.slides


class Lecture:
    """Prose waits in `unsaid` for the slide that it leads up to."""

    def __init__(self, opening: Slide) -> None:
        self.slides = [opening]
        self.heading = ""
        self.unsaid: list[Any] = []
        self.lead: list[str] = []  # the sentences of the last paragraph, until a slide uses them
        self.terms: dict[str, str] = {}  # the names for each meaning, since the last slide of terms

    def add_section(self, section: Any) -> None:
        heading, *blocks = (b for b in section.find_all(recursive=False) if b.name != "section")
        self.heading, self.lead, count = heading.decode_contents(), [], len(self.slides)
        for block in blocks:
            before, after = block.find_previous_sibling(), block.find_next_sibling()
            if _is(block, "cell"):
                self.add_cell(block, before, after)
            elif _is(block, "question"):
                if not _is(block, "from-output"):  # or its output would be two slides back
                    self.add_terms()
                self.add_question(block)
            elif _is(block, "result") or _is(block, "worked"):
                self.add_box(block)
            elif _is(block, "math"):
                self.add_formula(f"{self.lead_in()}{block}")
            elif block.name in ("ol", "ul") or block.select("table"):
                self.add("list", self.lead_in(), _stepped(block), said=block)
            elif not _is(block, "figure-caption-text"):
                self.add_prose(block, before)
        self.add_terms()
        if self.unsaid and len(self.slides) == count:  # a section that is all prose
            self.add("list", f"<p>{' '.join(sentences(self.unsaid[0])[:2])}</p>")
        self.slides[-1].notes += map(str, self.unsaid)
        self.unsaid = []

    def add(self, kind: str, *parts: str, heading: str = "", said: Any = None) -> None:
        notes = [str(block) for block in (*self.unsaid, said) if block is not None]
        self.slides.append(Slide(kind, heading or self.heading, list(parts), notes))
        self.unsaid = []

    def add_formula(self, html: str) -> None:
        """Formulas that follow each other are the steps of one derivation."""
        last = self.slides[-1]
        if (last.kind, last.heading) == ("formulas", self.heading) and len(last.parts) < MOST_STEPS:
            last.parts.append(f'<div class="fragment">{html}</div>')
            last.notes += map(str, self.unsaid)
            self.unsaid = []
        else:
            self.add("formulas", f"<div>{html}</div>")

    def add_terms(self) -> None:
        """The new words are written up together, once they have been explained."""
        entries = []
        for meaning, name in self.terms.items():
            typeset = re.sub(r"\\\(.*?\\\)", _as_formula, escape(meaning))
            entries.append(f"<dl><dt>{name}</dt><dd>{typeset}</dd></dl>")
        if entries:
            self.add("terms", *entries)
        self.terms = {}

    def lead_in(self) -> str:
        lead, self.lead = self.lead[-2:], []
        return f'<p class="lead">{" ".join(lead)}</p>' if lead else ""

    def add_prose(self, block: Any, before: Any) -> None:
        comments = _is(before, "cell") or _is(before, "figure-caption-text")
        if comments and before.select(".cell_output, strong"):
            self.slides[-1].notes.append(str(block))
        else:
            self.unsaid.append(block)
        self.lead = sentences(block) if block.name == "p" else []
        for term in block.select("strong > .term"):
            self.terms.setdefault(term["data-meaning"], term.decode_contents())

    def add_box(self, box: Any) -> None:
        title, *body = box.find_all(recursive=False)
        if _is(box, "worked"):
            parts = [str(body[0]), *map(_stepped, body[1:])]
        else:
            parts = [str(part) for part in body]
        self.lead = []
        kind = "worked" if _is(box, "worked") else "result"
        self.add(kind, *parts, heading=title.decode_contents(), said=body[-1])

    def add_question(self, question: Any) -> None:
        title, *asked, choices, replies = question.find_all(recursive=False)
        unsaid, self.unsaid = self.unsaid, []
        self.slides[-1].notes += map(str, unsaid)
        self.add("vote", *map(str, (*asked, choices)), heading=f"{title.text}: vote", said=replies)
        answers = []
        for choice, reply in zip(choices.select("li > p"), replies.select("li > p"), strict=True):
            verdict = "right" if reply.text.startswith("Right") else "wrong"
            answers.append(f'<li class="fragment {verdict}">{choice}{reply}</li>')
        self.add("replies", f"<ol>{''.join(answers)}</ol>", heading=f"{title.text}: the replies")

    def add_cell(self, cell: Any, before: Any, after: Any) -> None:
        """The cell that confirms a worked example only repeats it."""
        is_wanted = _is(cell, "tag_slide")
        if _is(cell, "tag_no-slide") or (_is(before, "worked") and not is_wanted):
            return
        code, outputs = cell.select_one(".cell_input pre"), cell.select(".cell_output > *")
        is_short = not _is(cell, "tag_hide-input") and _fits(code.text, MOST_CODE)
        shown = [f'<div class="highlight">{code}</div>'] if is_short or is_wanted else []
        if picture := cell.select_one("img"):
            self.ask_to_predict()
            data = cell.select_one("script.figure-data") or ""
            figure = f'<div class="cell"><div class="cell_output">{picture}</div>{data}</div>'
            self.add("figure", figure, str(after), said=after)
            self.lead = []
        elif after and _is(after, "cell") and not is_wanted:
            return  # nothing is said of it, and the next cell is the point
        elif outputs and _fits("\n".join(_lines(output) for output in outputs), MOST_OUTPUT):
            self.ask_to_predict()
            printed = f'<div class="printed">{"".join(map(str, outputs))}</div>'
            self.add("cell", self.lead_in(), *shown, printed, _conclusion(after))
        elif is_wanted:
            self.add("cell", self.lead_in(), *shown)

    def ask_to_predict(self) -> None:
        """A paragraph that ends by asking gets a slide of its own, before the answer is shown."""
        if any(map(asks, self.lead[-2:])):
            self.add("predict", f"<p>{' '.join(self.lead[-3:])}</p>", heading="What do you expect?")
            self.lead = []


def _is(block: Any, name: str) -> bool:
    return name in block.get("class", ())


def _conclusion(block: Any) -> str:
    """What the prose first says of the output above it, unless that leads in to a list."""
    if block is None or block.name != "p" or block.css.match(":has(+ :is(ul, ol))"):
        return ""
    first, *rest = sentences(block)
    second = rest[:1] if len(first) < SHORT_SENTENCE else []
    return f'<p class="fragment">{" ".join([first, *second])}</p>'


def _fits(text: str, most_lines: int) -> bool:
    lines = text.strip().splitlines()
    return len(lines) <= most_lines and max(map(len, lines), default=0) <= WIDEST


def _lines(output: Any) -> str:
    """A table counts a line for each row, and a formula counts as one."""
    if rows := output.select("tr"):
        return "\n".join(" ".join(row.text.split()) for row in rows)
    return "formula" if output.select(".math") else output.text.strip()


def _stepped(block: Any) -> str:
    """The block, with each of its steps held back until the lecturer asks for it."""
    block = copy.copy(block)
    for step in block.find_all("li", recursive=False) or ([] if block.select("table") else [block]):
        step["class"] = [*step.get("class", ()), "fragment"]
    return str(block)


def _as_formula(found: re.Match[str]) -> str:
    return f'<span class="math">{found[0]}</span>'
