"""Chapter 18's error ellipse, against the library's covariance for the same beacons."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import stats

import ols_lib as ols
from tests.site.test_figures import numbers

SIGMA = 0.5


def distances(beacons, east, north):
    return np.hypot(*(beacons - [east, north]).T)


def move(handle, east, north):
    """By the arrow keys, which go a tenth of a metre, or five times that with Shift."""
    steps = np.round(2 * (np.array([east, north]) - place(handle))).astype(int)
    for count, (back, on) in zip(steps, [("Left", "Right"), ("Down", "Up")], strict=True):
        for _ in range(abs(count)):
            handle.press(f"Shift+Arrow{on if count > 0 else back}")


def place(handle):
    return numbers(handle.get_attribute("aria-valuetext"))


def test_the_ellipse_agrees_with_the_library(page):
    page.goto("book/18c-fitting-curves.html")
    handles = page.get_by_role("slider").all()
    for number, to in [(0, (-8, -1)), (1, (3, 5)), (2, (8, -4))]:
        move(handles[number], *to)
        beacons = np.array([place(handle) for handle in handles])
        cov = ols.fit_curve(distances, beacons, distances(beacons, 0, 0), [1, 1], sigma=SIGMA).cov
        variances, axes = np.linalg.eigh(cov)
        short, long = np.sqrt(stats.chi2.ppf(0.95, 2) * variances)
        shown = numbers(page.locator(".figure-readout").inner_text())
        assert shown == pytest.approx([long, short, np.trace(cov) ** 0.5 / SIGMA], abs=0.00501)

        # The outline's own long axis, in pixels, where north is up.
        outline = page.locator(".interactive-figure path[fill-opacity='0.25']").get_attribute("d")
        points = np.reshape(numbers(outline), (-1, 2))[:-1] * [1, -1]
        drawn = np.linalg.eigh(np.cov(points.T))[1]
        assert abs(drawn[:, 1] @ axes[:, 1]) > 0.999


def test_beacons_in_one_line_give_no_ellipse(page):
    page.goto("book/18c-fitting-curves.html")
    for handle in page.get_by_role("slider").all():
        move(handle, place(handle)[0], 0)
    expect(page.locator(".figure-readout")).to_contain_text("in one line")
