"""Chapter 19's slider solves for each penalty as the notebook does."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from tests.book.variables import variables
from tests.site.test_figures import numbers

CHAPTER = "19-constraints-and-inverse-problems"


def test_each_position_shows_the_notebooks_picture_and_numbers(page):
    chapter, errors = variables(CHAPTER), []
    page.goto("book/19b-inverse-problems.html")
    figure = page.get_by_role("figure")
    slider = figure.get_by_role("slider")
    slider.press("Home")
    for _ in range(int(slider.get_attribute("max")) + 1):
        penalty, residual, error = numbers(figure.locator(".figure-readout").inner_text())
        expected = chapter.sharpened(penalty)
        missed = chapter.blurred - expected @ chapter.A.T
        assert residual == pytest.approx(chapter.rms(missed), abs=0.006)
        assert error == pytest.approx(chapter.rms(expected - chapter.sharp), abs=0.06)
        png = base64.b64decode(figure.locator("image").last.get_attribute("href").split(",")[1])
        shown = np.asarray(Image.open(io.BytesIO(png)).convert("L"))
        assert chapter.rms(shown - expected.clip(0, 255)) < 1.5
        errors.append(error)
        slider.press("ArrowRight")
    assert min(errors[0], errors[-1]) > chapter.rms(chapter.blurred - chapter.sharp) > min(errors)
