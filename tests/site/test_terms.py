"""A term's meaning shows where it stands, by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.book.test_glossary import ROWS

MEANING = next(row[3] for row in ROWS if row[0] == "outlier").partition(" [")[0]


@pytest.fixture
def term(page):
    page.goto("book/02-why-squares.html")
    return page.locator("strong .term", has_text="outlier").first


def test_by_touch(page, term):
    term.tap()
    expect(page.get_by_role("tooltip")).to_contain_text(MEANING)
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    page.locator("article h1").tap()
    expect(page.get_by_role("tooltip")).to_be_hidden()


def test_by_mouse(page, term):
    term.hover()
    page.get_by_role("tooltip").get_by_role("link").hover()
    expect(page.get_by_role("tooltip")).to_contain_text(MEANING)
    page.mouse.move(0, 0)
    expect(page.get_by_role("tooltip")).to_be_hidden()


def test_by_keyboard(page, term):
    term.focus()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")
    expect(term).to_have_accessible_description(f"{MEANING} Ch. 2")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()


@pytest.mark.typeset
def test_an_earlier_chapters_term_has_its_formula_and_leads_back(page):
    page.goto("book/07-floating-point.html")
    page.evaluate("MathJax.startup.promise")
    page.locator(".term", has_text="normal equation").first.focus()
    expect(page.get_by_role("tooltip").locator("mjx-container").first).to_be_visible()
    page.keyboard.press("Enter")
    page.wait_for_url("**/04*.html#*")
