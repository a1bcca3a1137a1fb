"""The right minimum, from the starts and the models that a student types."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import curve_fit

import ols_lib as ols
from ols_lib import datasets

NOISE = np.random.default_rng(0).normal(0, 0.05, 81)


def test_an_enzyme_from_all_ones():
    s, rate = datasets.enzyme().to_numpy().T
    curve = ols.fit_curve(lambda s, v, k: v * s / (k + s), s, rate, [1, 1])
    assert_allclose(curve.coef, [212.68, 0.06412], rtol=1e-4)


@pytest.mark.parametrize("start", [(3, 1.6), (1, 1)])
def test_a_wave_from_the_wrong_frequency(start):
    t = np.arange(0, 20.1, 0.25)
    curve = ols.fit_curve(lambda t, a, w: a * np.sin(w * t), t, 3 * np.sin(2 * t) + NOISE, start)
    assert_allclose(curve.coef, [3, 2], rtol=0.01)


def test_of_two_equal_minima_the_users_own_is_kept():
    t = np.arange(0, 20.1, 0.25)
    curve = ols.fit_curve(lambda t, a, w: a * np.sin(w * t), t, 3 * np.sin(2 * t), [-3, -2.01])
    assert_allclose(curve.coef, [-3, -2])


def test_a_minimum_at_a_corner():
    x, y = np.arange(1, 8), [1, 2, 3, 4.4, 4, 4.1, 3.9]
    curve = ols.fit_curve(lambda x, a, b, k: a + b * np.minimum(x, k), x, y, [0, 1, 3.5])
    assert_allclose(curve.coef, [*ols.fit(np.minimum(x, 4), y).coef, 4], atol=1e-6)


@pytest.mark.parametrize("dtype", ["int64", "float32"])
def test_a_tables_columns_reach_the_model_as_float64(dtype):
    table = pd.DataFrame({"x": np.arange(1, 6) * 10**6}, dtype=dtype)
    y = 2 * np.arange(1.0, 6) ** 3 + NOISE[:5]
    expected = ols.fit(np.arange(1.0, 6) ** 3, y, intercept=False).coef / 1e18
    assert_allclose(ols.fit_curve(lambda d, a: a * d.x**3, table, y, [1]).coef, expected)


def test_a_model_that_leans_on_other_rows_cannot_predict():
    def decay(t, a, k):
        return a * np.exp(-k * (t - t[0]))

    curve = ols.fit_curve(decay, range(5), [8, 4, 2, 1, 0.5], [1, 1])
    assert_allclose(curve.coef, [8, np.log(2)])
    with pytest.raises(ols.InputError, match="depends on the other rows"):
        curve.predict([4])


def test_a_model_may_change_its_x():
    def line(t, a):
        t -= 1
        return a * t

    t = np.arange(1.0, 5)
    assert_allclose(ols.fit_curve(line, t, [0, 2, 4, 6], [1]).coef, [2])
    assert t.tolist() == [1, 2, 3, 4]


def decay(t, height, rate, background):
    return height * np.exp(-rate * t) + background


def test_a_coefficient_at_its_bound_has_no_error_and_the_others_take_it_as_fixed():
    t = np.linspace(0, 3, 81)
    y = decay(t, 2, 0.7, -0.2) + NOISE
    curve = ols.fit_curve(decay, t, y, [1, 1, 1], bounds=(0, np.inf))
    assert_allclose(curve.coef, curve_fit(decay, t, y, bounds=(0, np.inf))[0], atol=1e-5)
    without = ols.fit_curve(lambda t, a, k: decay(t, a, k, 0), t, y, [1, 1])
    assert_allclose(curve.se, [*without.se, np.nan], rtol=1e-6)
    assert_allclose(curve.predict_interval([1]), without.predict_interval([1]), rtol=1e-6)
    assert "background is at its bound" in str(curve.summary())


def test_a_bound_that_is_not_reached_changes_nothing():
    t = np.linspace(0, 3, 81)
    y, bounds = decay(t, 2, 0.7, 1) + NOISE, ([0, 0, -np.inf], 10)
    free, kept = (
        ols.fit_curve(decay, t, y, [1, 1, 1], **more) for more in ({}, {"bounds": bounds})
    )
    assert_allclose([kept.coef, kept.se], [free.coef, free.se], rtol=1e-7)


@pytest.mark.parametrize(
    ("bounds", "message"),
    [((2, 3), "height starts at 1"), ((1, 1), "not between"), ([(0, 9)] * 3, r"\(low, high\)")],
)
def test_bad_bounds(bounds, message):
    with pytest.raises(ols.InputError, match=message):
        ols.fit_curve(decay, range(5), range(5), [1, 1, 1], bounds=bounds)
