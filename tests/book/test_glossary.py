"""The glossary and the pages agree: a term is in bold where its entry says it is introduced."""

import re
from functools import cache

import pytest

from tests.book.notebooks import LESSONS, NOTEBOOKS, ROOT, main_line, prose

TABLE = (ROOT / "book" / "glossary.md").read_text(encoding="utf-8").split("\n## ")[3]
ROWS = [[cell.strip() for cell in row.split("|")] for row in re.findall(r"^\|(.*)\|$", TABLE, re.M)]
NAMES = {term: [term, *filter(None, others.split(", "))] for term, others, *_ in ROWS[2:]}
LINKS = {row[0]: re.search(r"\]\((.+)#(.+)\)$", row[3]).groups() for row in ROWS[2:]}


def plain(name):
    return name.lower().removesuffix(".").removesuffix("s")


@cache
def bold(page):
    """What is in bold under each heading, by the heading's anchor."""
    text = re.sub(r"```.*?```", "", prose(ROOT / "book" / page), flags=re.S)
    _, *parts = re.split(r"^#+ (.*)$", text, flags=re.M)
    anchors = (re.sub(r"\$.*?\$|[^\w -]", "", title.lower()) for title in parts[::2])
    return {
        anchor.replace(" ", "-"): re.findall(r"\*\*(.+?)\*\*", body)
        for anchor, body in zip(anchors, parts[1::2], strict=True)
    }


def test_each_term_is_in_bold_in_the_section_that_its_entry_links_to():
    astray = [
        term
        for term, (page, anchor) in LINKS.items()
        if not set(map(plain, NAMES[term])) & set(map(plain, bold(page)[anchor]))
    ]
    assert len(LINKS) > 300 and astray == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_each_term_in_bold_has_an_entry(path):
    """Results, captions and leads are bold too, but none starts with a small letter."""
    known = {plain(name) for names in NAMES.values() for name in names}
    found = [text for texts in bold(path.name).values() for text in texts if text[0].islower()]
    assert [text for text in found if plain(text) not in known] == []


def test_each_entry_has_its_russian_and_no_name_belongs_to_two():
    assert [term for term, _, russian, _ in ROWS[2:] if not re.search("[А-я]", russian)] == []
    names = [plain(name) for each in NAMES.values() for name in each]
    assert len(NAMES) == len(ROWS[2:]) and len(names) == len(set(names))


def introduced(path):
    return [term for term, (page, _) in LINKS.items() if page == path.name]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_page_brings_in_at_most_eight_terms_in_a_thousand_words(path):
    assert 1000 * len(introduced(path)) / main_line(path) <= 8


def uses(term, path):
    """The ending may change, as from "standardising" to "standardised"."""
    stems = (re.sub(r"(?<=\w{4})(e|ed|ing|y|ion|ce|t|ix)$", "", plain(n)) for n in NAMES[term])
    text = re.sub(r"^#.*|\]\(.*?\)", "", prose(path).lower(), flags=re.M)
    return len(re.findall("|".join(map(re.escape, stems)), text))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_each_term_is_used_again_on_the_page_where_it_arrives(path):
    assert [term for term in introduced(path) if uses(term, path) < 2] == []
