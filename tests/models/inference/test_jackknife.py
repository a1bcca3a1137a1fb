"""Clustered errors against refitting by brute force."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose
from scipy import stats

import ols_lib as ols
from ols_lib import datasets


def by_refitting(A, y, labels, combination):
    """Hansen's error and df from their definition, with the whole of L. A has its weights in it."""
    whole = combination @ np.linalg.pinv(A)
    rests = (A * (labels != label)[:, None] for label in np.unique(labels))
    C = np.array([combination @ np.linalg.pinv(rest) - whole for rest in rests])
    L = C @ C.T
    se = np.sqrt(np.sum((C @ y) ** 2) * (whole @ whole) / np.trace(L))
    return se, np.trace(L) ** 2 / np.trace(L @ L)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("effects", ["", "+ firm", "+ firm + C(year)"])
def test_errors_and_df_equal_their_definition(weighted, effects):
    firms = datasets.grunfeld().sample(150, random_state=0)
    w = 1.0 + weighted * (np.arange(150) % 7)
    fit = ols.fit(f"invest ~ value + capital {effects}", firms, weights=w, cluster="firm")
    A = fit.record.encoding.design(firms).dense() * np.sqrt(w)[:, None]
    data = A, fit.y * np.sqrt(w), firms.firm.to_numpy()
    unit = np.eye(A.shape[1])
    for j in (1, 2):
        se, df = by_refitting(*data, unit[j])
        assert_allclose([fit.se[j], fit.df[j], np.sqrt(fit.cov[j, j])], [se, df, se], rtol=1e-7)
        assert_allclose(fit.conf_int()[j], stats.t.interval(0.95, df, fit.coef[j], se), rtol=1e-7)
    se, df = by_refitting(*data, unit[1] - unit[2])
    t, found = (fit.coef[1] - fit.coef[2]) / se, fit.test("value = capital")
    expected = [t**2, 2 * stats.t.sf(abs(t), df), 1, df]
    assert_allclose([found.statistic, found.p_value, *found.df], expected, rtol=1e-7)


def test_clusters_of_every_size_and_a_band():
    children = datasets.galton()
    x, y = children[["father", "mother"]].to_numpy(), children["height"].to_numpy()
    fit, A = ols.fit(x, y, cluster=children.family), np.column_stack([np.ones(len(x)), x])
    se, df = by_refitting(A, y, children.family.to_numpy(), A[5])
    band = stats.t.interval(0.95, df, A[5] @ fit.coef, se)
    assert_allclose(fit.predict_interval(x[5:6], kind="confidence")[0], band, rtol=1e-9)


def test_a_cluster_that_outweighs_the_rest_keeps_the_digits_of_df():
    x, labels = [1, 2, 3, 1, 2, 4, 2, 30_000], np.arange(8) // 2
    column = sympy.Matrix(x)
    rests = (sympy.diag(*map(int, labels != label)) * column for label in range(4))
    C = sympy.Matrix.vstack(*(rest.pinv() - column.pinv() for rest in rests))
    L = C * C.T
    exact = Fraction(str(L.trace() ** 2 / (L * L).trace()))
    fit = ols.fit(x, np.sin(x), intercept=False, cluster=labels)
    assert fit.df[0] - 1 == pytest.approx(float(exact - 1), abs=1e-12)


def test_grunfeld():
    fit = ols.fit("invest ~ value + capital", datasets.grunfeld(), cluster="firm")
    assert_allclose([*fit.se[1:], *fit.df[1:]], [0.011153, 0.12212, 1.509, 2.193], rtol=4e-4)
    assert "1.509" in str(fit.summary())


@pytest.mark.filterwarnings("error")
def test_fixed_effects_inside_the_clusters_need_no_warning():
    table = {
        "g": list("aabbccddeeff"),
        "x": [1, 2, 1, 3, 2, 5, 1, 4, 2, 3, 0, 2],
        "y": [1, 3, 2, 3, 4, 9, 0, 2, 5, 5, 1, 4],
    }
    fit = ols.fit("y ~ x + g", table, cluster="g")
    assert_allclose([fit.se[1], fit.df[1]], [0.3111, 2.773], rtol=2e-4)
    assert np.isnan(fit.se[0]) and "has its own level" in str(fit.summary())


def test_with_equal_clusters_the_joint_test_is_hotellings():
    y = np.random.default_rng(0).normal(size=(9, 3))
    fit = ols.fit(np.tile(np.eye(3), (9, 1)), y.ravel(), False, cluster=np.arange(27) // 3)
    squared = 9 * y.mean(axis=0) @ np.linalg.solve(np.cov(y.T), y.mean(axis=0))
    assert fit.f_p_value == pytest.approx(stats.f.sf(squared * 6 / (3 * 8), 3, 6))


def test_the_joint_test_does_not_depend_on_how_it_is_written():
    fit = ols.fit("height ~ father + mother", datasets.galton(), cluster="family")
    one, other = fit.test("father, mother"), fit.test("father = mother, 9 * father + mother")
    assert_allclose([one.statistic, *one.df], [other.statistic, *other.df])
    assert fit.f_statistic == pytest.approx(one.statistic)
