"""Real key presses, which `fill` skips: every key types, and Python loads as the reader writes."""

import pytest
from playwright.sync_api import expect

from tests.book import notebooks
from tests.site.test_exercises import solutions
from tests.site.test_live import Example
from tests.site.work import PRINTABLE, Exercise, text_of, type_in


@pytest.mark.parametrize(
    "box", [".exercise[data-kind=code]", ".exercise[data-kind=number]", ".live"]
)
def test_every_printable_key_types(page, box):
    page.route("**/python/*", lambda route: None)  # no Python is needed
    page.goto("book/02-why-squares.html")
    root = page.locator(box).first
    if box == ".live":
        root.get_by_role("button", name="Edit and run").tap()
    editor = root.get_by_role("textbox")
    for keys in (PRINTABLE[:48], PRINTABLE[48:]):  # a number box holds only 60
        type_in(editor, keys)
        assert text_of(editor) == keys


@pytest.mark.parametrize("chapter", ["02", "10", "19"])
def test_a_chapters_solutions_typed_key_by_key(page, chapter):
    for path in (path for path in notebooks.NOTEBOOKS if path.stem.startswith(chapter)):
        page.goto(f"book/{path.stem}.html")
        for name, answer in solutions(path).items():
            exercise = Exercise(page, name)
            type_in(exercise.editor, answer)
            assert exercise.verdict().startswith("Correct"), name


def test_python_loads_at_the_first_key_and_each_check_starts_clean(page):
    page.goto("book/01-hyperplane.html")
    predict = Exercise(page, "predict")
    predict.editor.tap()
    assert not page.workers
    with page.expect_worker():
        page.keyboard.press("x")
    assert "AttributeError" in predict.check("np.dot = (1, 2)")
    assert predict.check("def predict(X, C, k):\n    return C + np.dot(X, k)").startswith("Correct")


def test_a_live_example_counts_and_warns_as_a_notebook_does_and_keeps_its_edit(page):
    page.goto("book/01-hyperplane.html")
    example = Example(page)
    example.button("Edit and run").tap()
    assert example.run("print(np.array([50_000]) ** 2, np.arange(1, 16).prod())") == (
        "[2500000000] 1307674368000"
    )
    assert "RuntimeWarning: divide by zero" in example.run("print(1 / np.zeros(1))")
    page.reload()
    expect(example.editor).to_have_text("print(1 / np.zeros(1))")
    assert not page.workers
    example.button("Restore the original").tap()
    page.reload()
    expect(example.editor).to_be_hidden()
