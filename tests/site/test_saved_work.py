"""What is kept of a reader's work, in the browser and in a file. None of this needs Python."""

import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.site.conftest import SITE
from tests.site.test_pages import soup
from tests.site.work import FILE, Exercise, another_browser, load, record, save

# What the site of commit c187d46 stored and saved, after a visit to chapters 1 and 2.
VERSION_1 = Path(__file__).with_name("version_1")
KEY = "ols-course:answer:rmse"
CHAPTER = "book/02-why-squares.html"
# Takes each step through the page's own boxes and buttons, and reports what they then show.
DRIVE = """async (steps) => {
    const box = name => document.querySelector(`.exercise[data-name=${name}]`);
    const find = (root, label) =>
        [...root.querySelectorAll("button")].find(b => b.textContent.includes(label) && !b.hidden);
    const panel = document.querySelector(".transfer");
    const [files, seen] = [[], []];
    URL.createObjectURL = blob => (files.push(blob), "");
    HTMLAnchorElement.prototype.click = () => {};
    const saveFile = () => (find(panel, "Save all").click(), files.pop());
    const saved = [];
    for (const [action, name, value] of steps) {
        const root = box(name), input = root.querySelector("input");
        if (action === "type") {
            input.value = value;
            input.dispatchEvent(new Event("input"));
        } else if (action === "save") saved.push(saveFile());
        else if (action === "load") {
            const chosen = new DataTransfer(), chooser = panel.querySelector("input");
            chosen.items.add(new File([saved[value]], "answers.json"));
            chooser.files = chosen.files;
            const message = panel.querySelector(".transfer-message");
            await new Promise((done, fail) => {
                onunhandledrejection = event => fail(event.reason);
                new MutationObserver(done).observe(message, {childList: true});
                chooser.dispatchEvent(new Event("change"));
            });
        } else if (action === "move") {
            localStorage.clear();
            dispatchEvent(new Event("storage"));
        } else find(root, action)?.click();
        const shown = {};
        for (const each of document.querySelectorAll(".exercise[data-kind=number]")) {
            shown[each.dataset.name] = {
                box: each.querySelector("input").value,
                tick: !each.querySelector(".exercise-tick").hidden,
                offered: Boolean(find(each, "my solved")),
                verdict: each.querySelector("[role=status]").textContent,
            };
        }
        seen.push(saveFile().text().then(text => ({shown, answers: JSON.parse(text).answers})));
    }
    return JSON.stringify(await Promise.all(seen));
}"""


@pytest.fixture
def number(page):
    page.goto(CHAPTER)
    return Exercise(page, "second_rmse")


@pytest.fixture
def code(page, number):
    return Exercise(page, "rmse")


def chapter_2(page):
    page.goto("book/intro.html")
    return page.locator(".course-progress li", has_text="Why squares")


def test_reset_check_reset_leaves_the_solved_answer_and_its_tick(page, number):
    number.check("3")
    number.press("Reset", "Check", "Reset")
    page.reload()
    assert (number.text(), number.tick.is_visible()) == ("", True)
    number.press("Bring back")
    assert (number.text(), number.tick.is_visible()) == ("3", True)
    expect(number.root.get_by_role("button", name="Check")).to_be_focused()


def test_every_attempt_that_reset_displaced_can_be_brought_back(page, code):
    starter = code.text()
    for text in ("first", "second"):
        code.editor.fill(text)
        code.press("Reset", "Reset")
    page.reload()
    assert code.text() == starter
    for text in ("second", "first", "second"):
        code.press("Bring back")
        assert code.text() == text


def test_the_verdict_clears_when_the_text_changes(number):
    assert number.check("3") == "Correct."
    number.editor.fill("999")
    assert (number.status.inner_text(), number.tick.is_visible()) == ("", True)


def test_an_older_file_takes_no_tick_away_and_the_message_names_the_exercise(page, number):
    number.check("3")
    tie = Exercise(page, "best_constant")
    tie.check("8")
    older = save(page)
    tie.check("3")
    row = chapter_2(page)
    expect(load(page, older)).to_contain_text("your own answer stays: Exercise 2.7.")
    expect(row).to_contain_text("2 of 13 exercise parts")
    assert save(page)["answers"]["best_constant"] == record("3", "3", ["8"])


def test_a_solved_answer_that_was_reset_reaches_another_browser(page, number):
    number.check("3")
    number.press("Reset")
    file = save(page)
    another_browser(page)
    expect(load(page, file)).to_have_text("Loaded 1 answer.")
    number.press("Bring back")
    assert (number.text(), number.tick.is_visible()) == ("3", True)


def test_a_file_displaces_a_draft_runs_nothing_and_keeps_unknown_names(page, code):
    code.editor.fill("mine")
    page.reload()  # typing started Python
    answers = {"rmse": record("theirs"), "__proto__": record("é", "é")}
    expect(load(page, FILE | {"answers": answers})).to_contain_text("bring back: Exercise 2.5.")
    assert (code.text(), page.workers) == ("theirs", [])
    assert save(page) == FILE | {"answers": answers | {"rmse": record("theirs", None, ["mine"])}}


def test_a_teacher_sees_each_file_alone_and_keeps_their_own_work(page, number):
    number.check("1.5")
    own = save(page)
    tie, banner = Exercise(page, "best_constant"), page.locator(".viewed-file")
    for name, answers in [
        ("Анна <b>.json", {"second_rmse": record("3", "3")}),
        ("Ben.json", {"best_constant": record("8", "8")}),
    ]:
        with page.expect_navigation():
            load(page, FILE | {"answers": answers}, "Look at one file alone", name)
        expect(banner).to_contain_text(name)
        expect(banner).to_be_in_viewport()
        expect(page.locator(".exercise-tick:visible")).to_have_count(1)
    assert (number.text(), tie.verdict()[:7]) == ("", "Not yet")
    assert page.get_by_role("button", name="Load answers").count() == 0
    number.check("3")
    expect(chapter_2(page)).to_contain_text("1 of 13 exercise parts")
    with page.expect_navigation():
        page.get_by_role("button", name="Back to my own work").click()
    assert (save(page), banner.count()) == (own, 0)


@pytest.mark.parametrize("source", ["the browser", "a file"])
def test_version_1_opens_whole(page, number, code, source):
    file = (VERSION_1 / "least-squares-answers.json").read_text(encoding="utf-8")
    if source == "a file":
        expect(load(page, file)).to_have_text("Loaded 6 answers.")
    else:
        entries = json.loads((VERSION_1 / "local-storage.json").read_text(encoding="utf-8"))
        page.evaluate("entries => { Object.assign(localStorage, entries) }", entries)
        page.reload()
    old, new = json.loads(file)["answers"], save(page)["answers"]
    for name, was in old.items():
        earlier = [was["earlier"]] if "earlier" in was else []
        solved = was["text"] if was["passed"] else None
        assert new.get(name, record()) == record(was["text"], solved, earlier)
    intercept = Exercise(page, "best_intercept")
    assert (intercept.text(), intercept.tick.is_visible()) == (old["best_intercept"]["text"], True)
    code.press("Bring back")
    assert code.text() == old["rmse"]["earlier"]
    expect(chapter_2(page)).to_contain_text("2 of 13 exercise parts")


def random_steps(rng, names, count):
    actions = ["type"] * 6 + ["Check"] * 5 + ["Reset", "save", "load"] * 2
    actions += ["my solved", "my earlier"] * 2 + ["move"]
    steps, files = [("save", names[0], None)], 1
    for action in rng.choices(actions, k=count):
        texts = ["3", "3.0", "6/2", "8", "999", "three", ""]
        value = rng.randrange(files) if action == "load" else rng.choice(texts)
        steps.append((action, rng.choice(names), value))
        files += action == "save"
    return steps


def texts(answer):
    return {answer["text"], answer["solved"], *answer["earlier"]} - {None, ""}


def test_after_any_sequence_of_steps_the_text_that_passed_is_there(page, number):
    """A "move" is to another browser, in which only the saved files are left."""
    names = ["second_rmse", "best_constant"]  # the answer to both is 3
    steps = random_steps(random.Random(0), names, 1000)
    passed, files, before = {}, [], None
    seen = json.loads(page.evaluate(DRIVE, steps))
    for (action, target, value), after in zip(steps, seen, strict=True):
        if action == "Check" and before["shown"][target]["box"] in ("3", "3.0", "6/2"):
            passed[target] = before["shown"][target]["box"]
        elif action == "save":
            files.append((dict(passed), after["answers"]))
        elif action == "load":
            passed = files[value][0] | passed
        elif action == "move":
            passed = {}
        for name in names:
            shown, answer = after["shown"][name], after["answers"].get(name, record())
            assert answer["solved"] == passed.get(name)
            assert shown["tick"] == (name in passed)
            assert shown["offered"] == (shown["box"] != passed.get(name, shown["box"]))
            if (action, name) == ("my solved", target) and name in passed:
                assert shown["box"] == passed[name]
            if before and shown["box"] != before["shown"][name]["box"]:
                assert shown["verdict"] == ""
            if before and action not in ("type", "Check", "move"):
                assert texts(answer) >= texts(before["answers"].get(name, record()))
            if action == "load":
                assert texts(answer) >= texts(files[value][1].get(name, record()))
        before = after


def test_a_bad_file_changes_nothing(page, code):
    code.editor.fill("mine")
    good = {"rmse": record("theirs", "theirs")}
    for content, message in [
        ("x,y\n1,2", "not a file of answers"),
        (FILE | {"version": 3, "answers": good}, "newer edition"),
        (FILE | {"answers": [1]}, "That file is damaged"),
        (FILE | {"answers": good | {"pinv": record("a", None, [3])}}, "“pinv” in that file is"),
        (FILE | {"version": 1, "answers": good}, "“rmse” in that file is damaged"),
        (" " * 5_000_001, "over 5 MB"),
    ]:
        expect(load(page, content)).to_contain_text(message)
        assert save(page)["answers"] == {"rmse": record("mine")}


@pytest.mark.parametrize(
    "fault",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('') }})",
        f"localStorage.setItem('{KEY}', '{{\"version\": 3}}')",
    ],
    ids=["full", "blocked", "newer"],
)
def test_storage_that_cannot_be_written_loses_nothing(page, code, fault):
    page.evaluate(f"() => {{ {fault} }}")
    code.editor.fill("mine")
    expect(code.root.get_by_role("alert")).to_contain_text("Save all answers")
    other = load(page, FILE | {"answers": {}}, "Look at one file alone")
    expect(other).to_contain_text("only in this page")
    assert save(page)["answers"]["rmse"]["text"] == code.text() == "mine"


def test_a_damaged_record_is_copied_before_it_is_replaced(page, code):
    page.evaluate('key => localStorage.setItem(key, \'{"version": 2, "text": "cut\')', KEY)
    code.editor.fill("mine")
    assert page.evaluate("localStorage['ols-course:damaged:rmse']").endswith('"cut')


def test_the_progress_leads_to_each_pages_exercises_and_warns_about_safari(page):
    page.goto("book/intro.html")
    expect(page.locator(".transfer")).to_contain_text("Safari erases them after seven days")
    links = page.locator(".course-progress li a").evaluate_all("all => all.map(a => a.href)")
    places = dict(link.rpartition("/")[2].split("#") for link in links)
    assert "project-library.html" in places
    for file, anchor in places.items():
        assert soup(SITE / "book" / file).find(id=anchor).select(".exercise"), file
