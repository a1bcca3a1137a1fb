import numpy as np
import pytest
from numpy.testing import assert_allclose

import ols_lib as ols
from ols_lib import datasets, plots

BIRDS = datasets.penguins()


def test_lines_and_bands_are_the_fits_own():
    fit = ols.fit("body_mass_g ~ flipper_length_mm * sex + species", BIRDS, errors="HC3")
    ax = plots.effects(fit, BIRDS).axes[0]
    assert ax.get_title(loc="left") == "held: species = Adelie"
    for sex, whole, solid, band in zip(
        ("female", "male"), ax.lines[::2], ax.lines[1::2], ax.collections, strict=False
    ):
        x, y = whole.get_data()
        rows = {"flipper_length_mm": x, "sex": sex, "species": "Adelie"}
        assert_allclose(y, fit.predict(rows))
        ends, drawn = fit.predict_interval(rows, kind="confidence"), band.get_paths()[0].vertices
        assert_allclose([drawn[:, 1].min(), drawn[:, 1].max()], [ends.min(), ends.max()])
        assert 200 < x[np.isfinite(solid.get_ydata())].max() <= 210  # no Adelie's is longer


@pytest.mark.parametrize("form", [np.asarray, list, lambda column: column])
def test_fits_to_arrays_and_polynomials(form):
    table = datasets.engel()
    for fit in (
        ols.fit(form(table.income), table.food),
        ols.fit_polynomial(form(table.income), table.food, 3),
    ):
        x, y = plots.effects(fit, form(table.income)).axes[0].lines[0].get_data()
        assert_allclose(y, fit.predict(x))
    with pytest.raises(ols.InputError, match="not the data"):
        plots.effects(fit, form(table.income * 2))
