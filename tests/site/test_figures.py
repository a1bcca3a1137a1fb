"""The interactive figures, by keyboard and by touch, and their arithmetic."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import ols_lib as ols
from ols_lib import descent, losses, solvers
from tests.book import notebooks
from tests.book.notebooks import CHAPTERS, DRAGGED, is_interactive

PAGES = [path for path in CHAPTERS if any(map(is_interactive, notebooks.cells(path)))]
CUT_LABELS = """svg => {
    const box = svg.getBoundingClientRect();
    return [...svg.querySelectorAll("text")].filter(text => {
        const {left, right, top, bottom} = text.getBoundingClientRect();
        return Math.max(box.left - left, right - box.right, box.top - top, bottom - box.bottom) > 1;
    }).map(text => text.textContent);
}"""


def swipe(page, target, right, down):
    target.evaluate("e => e.scrollIntoView({block: 'center', behavior: 'instant'})")
    box, session = target.bounding_box(), page.context.new_cdp_session(page)
    x, y, before = (
        box["x"] + box["width"] / 2,
        box["y"] + box["height"] / 2,
        page.evaluate("scrollY"),
    )
    for step in range(9):
        point = {"x": x + right * step / 8, "y": y + down * step / 8}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return before


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_every_control_moves_its_figure_by_keyboard(page, path):
    page.goto(f"book/{path.stem}.html")
    figures = page.get_by_role("figure")
    assert figures.count() == sum(map(is_interactive, notebooks.cells(path)))
    assert page.locator(".has-figure img:visible").count() == 0
    for figure in figures.all():
        svg = figure.locator("svg").first
        for control in figure.get_by_role("slider").all():
            if control.get_attribute("type") == "range":
                control.press("Home")  # it may open at its last position
            for key in ("ArrowUp", "ArrowUp", "ArrowDown"):
                drawn, spoken = svg.inner_html(), control.get_attribute("aria-valuetext")
                control.press(key)
                assert control.get_attribute("aria-label")
                assert control.get_attribute("aria-valuetext") not in (spoken, None)
                assert svg.inner_html() != drawn
                assert svg.evaluate(CUT_LABELS) == []
    assert path.stem in page.url


@pytest.mark.parametrize("name", ["01-hyperplane", "04-normal-equation", "05-pseudoinverse"])
def test_a_solid_figure_turns_keeps_its_labels_and_lets_the_page_scroll(page, name):
    page.goto(f"book/{name}.html")
    stage, turn = page.locator(".turnable"), page.get_by_role("slider", name="turn the view")
    for key in ["Shift+ArrowLeft"] * 14 + ["Shift+ArrowUp", "Shift+ArrowLeft"] * 3:
        stage.press(key)
        assert stage.locator("svg").evaluate(CUT_LABELS) == []
    angle = turn.input_value()
    swipe(page, stage, 100, 0)
    expect(turn).not_to_have_value(angle)
    angle = turn.input_value()
    page.wait_for_function("before => scrollY > before + 50", arg=swipe(page, stage, 0, -150))
    assert turn.input_value() == angle


def test_a_finger_moves_a_handle_and_not_the_page(page):
    page.goto("book/09-diagnostics.html")
    handle = page.get_by_role("slider")
    before = swipe(page, handle, 80, 60)
    assert page.evaluate("scrollY") == before
    x, y = numbers(handle.get_attribute("aria-valuetext"))
    assert x > 8 and y < 7


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def line(data, handles):
    (x, y), through = np.transpose(data["points"]), ols.fit(*handles.T)
    return [*through.coef, losses.sse(y, through.predict(x)), ols.fit(x, y).sse]


def walk(data, handles):
    x, y = np.transpose(data["points"])
    options = {"max_iter": data["count"], "tol": 0, "start": handles[0]}
    run = descent.gradient_descent(solvers.design_matrix(x), y, data["rate"], **options)
    return [run.losses[0], run.losses[-1], data["count"]]


def leverage(data, handles):
    x, y = np.vstack([data["points"], handles]).T
    fit = ols.fit(x, y)
    found = ols.influence(fit, x)
    return [found.leverage[-1], fit.residuals[-1], found.cooks_distance[-1], fit.coef[1]]


def polynomial(data, handles):
    fits = {degree: ols.fit_polynomial(*handles.T, degree) for degree in data["degrees"]}
    scores = (
        (d, fit.mse, np.mean(ols.leave_one_out(fit, handles[:, 0]) ** 2)) for d, fit in fits.items()
    )
    return [value for d, seen, unseen in scores for value in (d, seen**0.5, unseen**0.5)]


@pytest.mark.parametrize(
    ("chapter", "expected"), [(2, line), (6, walk), (9, leverage), (10, polynomial)]
)
def test_a_dragged_figure_agrees_with_the_library(page, chapter, expected):
    path, rng = CHAPTERS[chapter - 1], np.random.default_rng(chapter)
    (spec,) = (
        o.data[DRAGGED]
        for c in notebooks.cells(path)
        for o in c.get("outputs", [])
        if DRAGGED in o.get("data", {})
    )
    page.goto(f"book/{path.stem}.html")
    figure = page.locator(".interactive-figure:has(.figure-handle)")
    handles = figure.get_by_role("slider").all()
    for _ in range(10):
        handles[rng.integers(len(handles))].press(
            f"Shift+Arrow{rng.choice(['Up', 'Down', 'Right'])}"
        )
        places = np.array([numbers(handle.get_attribute("aria-valuetext")) for handle in handles])
        shown = numbers(figure.locator(".figure-readout").inner_text())
        assert shown == pytest.approx(expected(spec["data"], places), abs=0.00501)


def test_figures_follow_the_theme(page):
    page.goto("book/02-why-squares.html")
    label, colours = page.locator(".interactive-figure text").first, set()
    for theme in ("light", "dark"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        colours.add(label.evaluate("text => getComputedStyle(text).fill"))
    assert len(colours) == 2


def test_without_scripts_the_still_picture_shows(browser, site):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(f"{site}book/01-hyperplane.html")
        expect(page.locator(".cell:has(.figure-data) img")).to_be_visible()
