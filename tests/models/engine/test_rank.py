"""Dependent columns: found in any units, named, and given the shortest solution."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ols_lib as ols
from ols_lib import datasets, solvers, symbolic
from tests.reference import digits, problem
from tests.strategies import systems

Y = [1, 3, 2, 5, 4, 6]


def collinear(X, y, match=None, **options):
    with pytest.warns(ols.CollinearityWarning, match=match) as caught:
        fit = ols.fit(X, y, **options)
    assert caught[0].filename == __file__
    return fit


def test_all_the_dummies():
    fit = collinear(np.repeat(np.eye(3), 2, axis=0), Y, "'x3' is a combination of 'intercept'")
    assert fit.coef.tolist() == [2.625, -0.625, 0.875, 2.375]
    assert np.isnan(fit.se).all()
    assert (fit.rank, fit.df_resid) == (3, 3)


def test_a_constant_column():
    fit = collinear(np.column_stack([range(1, 7), [5] * 6]), Y, "'x2' is constant")
    assert digits(fit.coef, [1 / 65, 31 / 35, 1 / 13]) == 15
    assert np.isnan(fit.se).tolist() == [True, False, True]
    assert fit.se[1] == pytest.approx(ols.fit(range(1, 7), Y).se[1])


def test_the_table_with_a_doubled_column():
    X, y = datasets.table()
    fit = collinear(np.column_stack([X, 2 * X[:, 0]]), y, "'x3' is a multiple of 'x1'")
    assert digits(fit.coef, [211 / 400, 159 / 800, -5 / 32, 159 / 400]) > 14
    with pytest.warns(ols.CollinearityWarning, match="1 of the 2"):
        intervals = fit.predict_interval([[1, 2, 2], [1, 2, 3]])
    np.testing.assert_allclose(intervals[0], ols.fit(X, y).predict_interval([[1, 2]])[0])
    assert np.isnan(intervals[1]).all()


@pytest.mark.parametrize("unit", [1e-30, 1e-9, 1, 1e9, 1e30])
def test_a_rounded_relation_spares_the_other_columns(unit):
    X, y = problem(0, 50, 3)
    table = pd.DataFrame({"C": X[:, 0], "other": X[:, 1] * unit, "time": 1.7e9 + 60 * X[:, 2]})
    fit = collinear(table.assign(F=1.8 * table.C + 32), y, "of 'intercept', 'C'\\.")
    without = ols.fit(table, y)
    assert digits(fit.coef[2:4], without.coef[2:]) >= 12
    assert digits(fit.se[2:4], without.se[2:]) >= 12
    np.testing.assert_allclose(fit.fitted, without.fitted, atol=1e-6)


def test_a_small_column_that_is_the_difference_of_two_large_ones():
    rng = np.random.default_rng(1)
    start, duration = 1.7e9 + rng.uniform(0, 1e6, 40), rng.uniform(0, 100, 40)
    assert collinear(np.column_stack([start, start + duration, duration]), duration).rank == 3


def test_shares_stored_in_float32():
    parts = np.random.default_rng(0).uniform(1, 2, (60, 3)).astype("f4")
    table = pd.DataFrame(parts / parts.sum(axis=1, keepdims=True), columns=list("abc"))
    y = 3 * table.a.astype(float) + np.sin(np.arange(60))
    for data in [(table, y), (table.to_numpy(), y), ("y ~ a + b + c", table.assign(y=y))]:
        fit = collinear(*data, "is a combination of 'intercept'")
        assert fit.rank == 3
        np.testing.assert_allclose(
            fit.predict(data[isinstance(data[0], str)]), fit.fitted, atol=1e-5
        )
    assert ols.fit(table[["a", "b"]], y).rank == 3
    assert abs(ols.ridge(table, y, 0).coef).max() < 10


@pytest.mark.parametrize("seed", range(5))
def test_a_sum_that_was_standardised(seed):
    def standardised(mean):
        a, b = np.random.default_rng(seed).normal([[mean], [2 * mean]], 10, (2, 50))
        X = np.column_stack([a, b, a + b])
        return (X - X.mean(axis=0)) / X.std(axis=0), np.sin(a)

    assert abs(collinear(*standardised(1000)).coef).max() < 1
    assert abs(collinear(*standardised(1e5)).coef).max() < 1


def test_only_zeros():
    fit = collinear(np.zeros(6), Y, "all zeros", intercept=False)
    assert (fit.coef.tolist(), fit.rank, fit.sse, fit.r_squared) == ([0], 0, 91, 0)
    assert "n/a" in str(fit.summary())


def test_wider_than_tall():
    X, y = problem(2, 8, 120)
    fit = collinear(X, y, "more coefficients", weights=np.arange(1, 9))
    np.testing.assert_allclose(fit.coef, np.linalg.pinv(solvers.design_matrix(X)) @ y, atol=1e-12)
    assert (fit.rank, fit.sse) == (8, 0)


@pytest.mark.filterwarnings("ignore::ols_lib.CollinearityWarning")
@given(systems(), st.integers(0, 12))
def test_matches_the_exact_pseudoinverse(system, power):
    X, y = system
    X = np.column_stack([X, X[:, 0] * 10**power - X[:, -1]])
    exact = symbolic.solve_exact(solvers.design_matrix(X), y)
    assert digits(ols.fit(X, y).coef, exact) >= 12


@pytest.mark.filterwarnings("ignore::ols_lib.CollinearityWarning")
@pytest.mark.parametrize("seed", range(12))
def test_the_shortest_solution_in_wildly_mixed_units(seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(-9, 10, (6, 4)) @ rng.integers(-2, 3, (4, 8)) * 2.0 ** rng.integers(0, 40, 8)
    y = rng.integers(-9, 10, 6)
    exact = symbolic.solve_exact(solvers.design_matrix(X).astype(int), y)
    assert digits(ols.fit(X, y).coef, exact) >= 12
