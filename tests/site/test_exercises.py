"""Doing the exercises in the page."""

import re

import pytest
from playwright.sync_api import expect

from ols_lib.exercises.bank import NUMBERS
from tests.book import notebooks
from tests.book.notebooks import LESSONS
from tests.site.conftest import SITE
from tests.site.work import Exercise

RIGHT = "def predict(X, C, k):\n    return C + X @ k"
HOST = '<iframe style="width: 95vw; height: 95vh"></iframe>'
SHARE_WORKER = """if (window !== top) window.Worker = function (...given) {
    return (top.python ??= new top.Worker(...given));
}"""


@pytest.fixture
def predict(page):
    page.goto("book/01-hyperplane.html")
    return Exercise(page, "predict")


# There are hundreds of number boxes. tests/site/test_typing.py tries one with the keyboard.
TRY_NUMBERS = """async (answers) => {
  const verdicts = {};
  for (const [name, right] of Object.entries(answers)) {
    const root = document.querySelector(`.exercise[data-name="${name}"]`);
    verdicts[name] = [];
    for (const text of ["77.7", right]) {
      root.querySelector("input").value = text;
      root.querySelector("input").dispatchEvent(new Event("input", { bubbles: true }));
      [...root.querySelectorAll("button")].find((button) => button.textContent === "Check").click();
      await new Promise((done) => setTimeout(done));
      verdicts[name].push(root.querySelector("[role=status]").textContent.slice(0, 7));
    }
  }
  return verdicts;
}"""


def solutions(path):
    """What a reader would type for each exercise: the solution's own code, or its number."""
    found = {}
    for cell in notebooks.cells(path):
        for code in re.findall(
            r"```python\n(.*?)```", cell.source.partition("} Solution")[2], re.S
        ):
            for name in re.findall(r'^check\("(\w+)", ', code, re.M):
                # A solution may compute its number. The book's tests see that it gets this one.
                found[name] = str(NUMBERS[name].right) if name in NUMBERS else code
    return found


def test_every_solution_passes_a_wrong_answer_fails_and_the_work_is_kept(page, subtests):
    """Python is slow to start, so the pages take turns in a frame, and share the outer worker."""
    page.add_init_script(SHARE_WORKER)
    page.goto("licences.txt")  # any address on the site that has no scripts of its own
    page.evaluate("html => document.body.innerHTML = html", HOST)
    page.wait_for_selector("iframe")
    frame = page.frames[1]
    answers = {path: found for path in notebooks.NOTEBOOKS if (found := solutions(path))}
    assert all(len(answers[path]) >= 3 for path in LESSONS)
    for path, found in answers.items():
        with subtests.test(path.stem):
            frame.goto(f"book/{path.stem}.html")
            assert frame.locator(".exercise").count() == len(found)
            assert frame.get_by_role("button", name="Save all answers").count() == 1
            assert frame.locator(".cell:has(.exercise) .cell_input:visible").count() == 0
            boxes = frame.locator(".exercise-number input")
            labels = boxes.evaluate_all("all => all.map(box => box.ariaLabel)")
            assert len(set(labels)) == len(labels), "each box says what it is for"
            numbers = {name: answer for name, answer in found.items() if name in NUMBERS}
            verdicts = frame.evaluate(TRY_NUMBERS, numbers)
            assert verdicts == {name: ["Not yet", "Correct"] for name in numbers}
            for name, answer in found.items():
                if name in numbers:
                    continue
                wrong = f"def {name}(*arguments):\n    return 77.7"
                assert Exercise(frame, name).check(wrong).startswith("Not yet"), name
                assert Exercise(frame, name).check(answer).startswith("Correct"), name
            frame.goto(frame.url)
            assert {name: Exercise(frame, name).text() for name in found} == found
            expect(frame.locator(".exercise .exercise-tick:visible")).to_have_count(len(found))
    page.goto("book/intro.html")
    assert "project-library" in [path.stem for path in answers]
    for path, found in answers.items():
        row = page.locator(".course-progress li", has=page.locator(f"a[href*='{path.stem}.html']"))
        expect(row).to_contain_text(f"{len(found)} of {len(found)} exercise")


def test_output_errors_and_an_endless_loop(page, predict):
    assert not page.workers
    assert predict.check(predict.text()).startswith("Not attempted")
    assert "ZeroDivisionError" in predict.check("print('<b>$a$')\ndef predict(X, C, k):\n    1 / 0")
    expect(predict.root.locator("pre")).to_contain_text("<b>$a$")
    expect(predict.root.locator("pre")).to_contain_text("line 3: 1 / 0")
    assert predict.check("while True:\n    print('again')").startswith("Stopped")
    assert predict.check(RIGHT).startswith("Correct")


def test_a_pass_is_kept_though_the_reader_types_on_while_python_loads(page, predict):
    predict.editor.fill(RIGHT)
    predict.press("Check")
    predict.editor.fill("something else")
    expect(predict.tick).to_be_visible(timeout=120_000)
    expect(predict.status).not_to_contain_text("Correct")
    predict.press("Reset")
    assert predict.verdict().startswith("Not attempted")
    predict.press("Reset", "Bring back my solved answer")
    assert (predict.text(), predict.tick.is_visible()) == (RIGHT, True)


def test_the_editor_indents_highlights_and_lets_the_keyboard_out(page, predict):
    predict.editor.fill("")
    page.keyboard.type("def f():\nreturn 1")
    assert predict.text() == "def f():\n    return 1"
    expect(predict.root.locator(".code-keyword").first).to_have_text("def")
    page.keyboard.press("ArrowLeft")  # which the theme would take for "previous chapter"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(predict.root.get_by_role("button", name="Check")).to_be_focused()


def test_from_a_file_the_page_reads_and_says_how_to_serve_it(browser):
    with browser.new_page() as page:
        page.goto((SITE / "book" / "02-why-squares.html").as_uri())
        expect(Exercise(page, "rmse").root).to_contain_text("make serve")
        expect(page.locator(".cell:has([data-name=rmse]) .cell_input")).to_be_visible()
        assert Exercise(page, "second_rmse").check("3") == "Correct."
        expect(page.locator(".interactive-figure svg").first).to_be_visible()


def test_the_site_carries_its_licences(site):
    text = (SITE / "licences.txt").read_text(encoding="utf-8-sig")
    for name in (
        "Pyodide",
        "Python",
        "NumPy:",
        "MathJax",
        "@codemirror/view",
        "pydata-sphinx-theme",
    ):
        assert re.search(rf"^{name}.*\n=+\n\s*\S", text, re.M), name
