"""The quick questions, by touch, by keyboard, without scripts and on paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.book.notebooks import CHAPTERS, PAGES_OF
from tests.book.test_questions import questions
from tests.site.work import another_browser, load, save

CHAPTER = "book/04-normal-equation.html"
NAME = "#q-orthogonal-to-what"  # it has formulas throughout, and the second choice is right
# For each choice of each question: the reply's first word, whether it is that choice's own, and
# whether the question has its tick.
TRY_ALL = """all => all.map(question => [...question.querySelectorAll("input")].map((radio, i) => {
    radio.click();
    const said = question.querySelector("fieldset [role=status]").textContent;
    const own = question.querySelectorAll("details li")[i].textContent;
    return [said.split(" ")[0], said === own, !question.querySelector(".exercise-tick").hidden];
}))"""


class Question:
    def __init__(self, page):
        self.root = page.locator(NAME)
        self.radios, self.status = self.root.get_by_role("radio"), self.root.get_by_role("status")
        self.tick, self.replies = self.root.get_by_text("Done"), self.root.locator("details li")


@pytest.fixture
def question(page):
    page.goto(CHAPTER)
    return Question(page)


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_each_choice_gets_its_own_reply_and_only_the_right_one_earns_the_tick(page, path):
    found = []
    for each in PAGES_OF[path]:
        page.goto(f"book/{each.stem}.html")
        found += page.locator(".question").evaluate_all(TRY_ALL)
    assert found == [
        [
            ["Right." if i == each.right else "No.", True, i >= each.right]
            for i in range(len(each.choices))
        ]
        for each in questions(path)
    ]
    assert page.workers == []


@pytest.mark.typeset
def test_by_touch_with_formulas_typeset_and_the_reply_still_there_next_time(page, question):
    page.evaluate("() => MathJax.startup.promise")
    expect(question.root.get_by_role("group")).to_have_accessible_name(re.compile("orthogonal"))
    assert question.root.locator("legend mjx-container").count() == 1
    assert question.status.inner_text() == ""
    expect(question.replies.first).to_be_hidden()
    question.root.locator("label mjx-container").first.tap()
    expect(question.status).to_contain_text("No. Since")
    expect(question.status).to_be_in_viewport()
    assert all(
        label.bounding_box()["height"] >= 44 for label in question.root.locator("label").all()
    )
    page.reload()
    expect(question.radios.first).to_be_checked()
    expect(question.status.locator(".math:not(:has(mjx-container))")).to_have_count(0)
    expect(question.status.locator("mjx-container").first).to_be_visible()


def test_arrow_keys_move_without_answering(page, question):
    question.radios.first.focus()
    for key, place in [("Down", 1), ("Right", 2), ("Down", 3), ("Down", 0), ("Left", 3), ("Up", 2)]:
        page.keyboard.press(f"Arrow{key}")
        expect(question.radios.nth(place)).to_be_focused()
        expect(question.status).to_contain_text("Press Enter or Space")
    page.keyboard.press("Space")
    expect(question.status).to_contain_text("No. The two live")
    expect(question.tick).to_be_hidden()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(question.status).to_contain_text("Right.")
    expect(question.tick).to_be_visible()
    page.keyboard.press("Tab")
    assert question.root.locator(":focus").count() == 0


def test_questions_count_in_the_progress_and_travel_in_a_file(page, question):
    question.radios.nth(1).check()
    question.radios.nth(0).check()  # reading another reply costs nothing
    file = save(page)
    another_browser(page)
    expect(question.tick).to_be_hidden()
    load(page, file)
    expect(question.tick).to_be_visible()
    expect(question.radios.first).to_be_checked()
    page.goto("book/intro.html")
    row = page.locator(".course-progress li", has_text="The normal equation")
    expect(row).to_contain_text(re.compile(r"1 of \d questions"))


def test_on_paper_it_is_a_numbered_list_with_its_replies(page, question):
    question.radios.first.check()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(question.root.locator("fieldset ol")).to_have_css("list-style-type", "decimal")
    assert question.root.locator("li:visible").count() == 8
    assert question.root.locator(":is(input, [role=status]):visible").count() == 0


def test_without_scripts_it_is_a_list_with_a_folded_answer(browser, site):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(site + CHAPTER)
        question = Question(page)
        assert question.root.locator("li:visible").count() == 4
        question.root.locator("summary").click()
        expect(question.replies.nth(1)).to_be_visible()
