"""Chapter 17's figure, against the library and its own caption."""

import numpy as np
import pytest

import ols_lib as ols
from ols_lib import bases, datasets
from tests.site.test_figures import numbers

DOWN, UP, LEFT = "ArrowDown", "ArrowUp", "ArrowLeft"


def test_the_dragged_autoregression_agrees_with_the_library(page):
    y = datasets.sunspots().query("year < 1900")["sunspots"].to_numpy()
    before = bases.lags(y, 2)
    least = ols.fit(before, y[2:]).mse ** 0.5
    page.goto("book/17b-autoregression.html")
    figure = page.locator(".interactive-figure:has(.figure-handle)")
    handle, verdicts = figure.get_by_role("slider"), []
    # This route leaves the triangle by each of its three sides, and comes back.
    for key in [DOWN, UP, UP, LEFT, LEFT, LEFT, UP, LEFT, LEFT, DOWN]:
        handle.press(f"Shift+{key}")
        slopes = np.array(numbers(handle.get_attribute("aria-valuetext")))
        left, values = y[2:] - before @ slopes, list(y)
        for _ in range(5):
            values.append(left.mean() + slopes @ [values[-1], values[-2]])
        readout = figure.locator(".figure-readout").inner_text()
        expected = [*slopes, 1904, values[-1], left.std(), least]
        assert numbers(readout) == pytest.approx(expected, abs=0.00501)
        verdicts.append("not stationary" not in readout)
        assert verdicts[-1] == (abs(np.roots([1, *-slopes])).max() < 1)
    assert set(verdicts) == {True, False}
