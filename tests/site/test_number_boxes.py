"""A number box answers without Python, and as the notebook's `check` does."""

import random

from ols_lib.exercises.typed_numbers import readings
from tests.book.notebooks import ROOT
from tests.exercises.number_cases import CASES, RIGHT
from tests.site.work import Exercise, type_in

CALL = """async ([source, name, calls]) => {
    const module = await import(URL.createObjectURL(new Blob([source], {type: "text/javascript"})));
    return calls.map(given => module[name](...given));
}"""


def in_browser(page, function, calls):
    page.goto("licences.txt")  # any address on the site that has no scripts of its own
    source = (ROOT / "web" / "exercises" / "number.js").read_text(encoding="utf-8")
    return page.evaluate(CALL, [source, function, calls])


def test_the_table_of_cases(page):
    verdicts = in_browser(page, "judge", [[number.for_page(), text] for number, text, _ in CASES])
    for (_, text, message), verdict in zip(CASES, verdicts, strict=True):
        assert (verdict["message"], verdict["correct"]) == (message, message == RIGHT), text


def test_both_read_random_text_alike(page):
    rng = random.Random(0)
    pieces = [*"0123456789" * 2, *".,.,  -–+%/eE^x×½³⁻'(_)\u00a0٣", "000", "10^", "**"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 7))) for _ in range(8000)]
    expected = [readings(text) for text in texts]
    assert sum(map(bool, expected)) > 1000
    assert in_browser(page, "readings", [[text] for text in texts]) == expected


def test_a_box_answers_without_loading_python(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("book/02-why-squares.html")
    box = Exercise(page, "second_rmse")
    assert box.check("1½") == "Not yet. That is its MAE."
    assert "2 decimal places" in box.check("3.02")
    type_in(box.editor, "6/2")
    box.editor.press("Enter")
    assert (box.status.inner_text(), box.tick.is_visible()) == ("Correct.", True)
    assert [url for url in asked if "worker" in url or "/python/" in url] == []
