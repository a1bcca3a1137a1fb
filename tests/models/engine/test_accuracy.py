"""`fit` against exact rational arithmetic and NIST's certified values."""

from fractions import Fraction

import numpy as np
import pytest

import ols_lib as ols
from ols_lib.models.engine import fast_route as fast
from ols_lib.models.engine.fast_gram import Shifted
from ols_lib.models.engine.interface import Design
from tests.reference import NIST, NIST_SETS, digits, exact_fit, nist, problem


def assert_accurate(X, y, **options):
    fit = ols.fit(X, y, **options)
    coef, se = exact_fit(X, y, **options)
    assert fit.rank == len(coef)
    assert digits(fit.coef, coef) >= 12
    assert digits(fit.se, se) >= 12
    return fit.record.solution.route


@pytest.mark.skipif(not NIST.is_dir(), reason="NIST's files are not here: set NIST_DIR")
@pytest.mark.parametrize("name", NIST_SETS)
def test_nist(name):
    X, y, certified = nist(name)
    fits = []
    if certified["degree"] in (None, 1):
        fits.append(ols.fit(X, y, intercept=certified["intercept"]))
    if certified["degree"] and certified["intercept"]:
        fits.append(ols.fit_polynomial(X, y, certified["degree"]))
    assert fits
    for fit in fits:
        for statistic in ("coef", "se", "residual_sd", "r_squared"):
            assert digits(getattr(fit, statistic), certified[statistic]) >= 13, statistic


@pytest.mark.parametrize("condition", [1, 10, 30, 1e3, 1e6, 1e9])
@pytest.mark.parametrize("noise", [0, 1e-9, 1, 1e6])
@pytest.mark.parametrize("offset", [0, 1e3])
def test_generated_problems(condition, noise, offset):
    X, y = problem(1, 200, 6, condition, offset, noise, units=12)
    assert_accurate(X, y)
    assert_accurate(X, y, intercept=False)
    assert_accurate(X, y, weights=10 ** np.random.default_rng(2).uniform(-4, 4, 200))


@pytest.mark.parametrize(
    ("condition", "offset", "noise", "route"),
    [(2, 5, 1, "fast"), (2, 1e4, 1e3, "fast"), (1e9, 0, 1e3, "exact"), (1e3, 1e6, 1e-3, "exact")],
)
def test_tall_problems(condition, offset, noise, route):
    X, y = problem(3, 300_000, 3, condition, offset, noise, units=6)
    assert route in assert_accurate(X, y)


def test_repeated_values_whose_rounding_errors_do_not_average_out():
    rng = np.random.default_rng(4)
    X = np.sort(rng.choice([0.1, 0.3, 0.7], size=(100_000, 3)), axis=0) + [0, 5, 100]
    X[:, 1:] = rng.permuted(X[:, 1:], axis=0)
    assert "fast" in assert_accurate(X, 3 * X[:, 0] + rng.choice([0.1, 0.2], len(X)))


def awkward_problem(seed):
    """Of every four, the last two repeat a few rows, and the odd ones have a tiny last slope."""
    rng = np.random.default_rng([seed, 1])
    n, m, intercept = int(10 ** rng.uniform(1.2, 3.7)), rng.integers(1, 8), rng.random() < 0.8
    condition, offset = 10 ** rng.uniform(0, 3.3), rng.choice([0, 1, 1e2, 1e4])
    X, y = problem(seed, n, m, condition, offset, noise=10 ** rng.uniform(-7, 2), units=6)
    weighted = rng.random() < 0.5
    w = 10 ** (rng.uniform(-1, 1, n) * rng.uniform(0, 4)) if weighted else np.ones(n)
    if seed % 4 >= 2:
        distinct = min(rng.integers(m + 2, m + 12), n)
        rows = rng.integers(distinct, size=int(10 ** rng.uniform(3, 4.5)))
        if rng.random() < 0.5:
            rows.sort()
        X, y, w = X[rows], y[rows], w[rows]
    if seed % 2:
        coef, se = exact_fit(X, y, intercept, w)
        y = y - (coef[-1] - se[-1] * 10 ** rng.uniform(-4, 0)) * X[:, -1]
    return X, y, intercept, w if weighted else None


def share_of_tolerance(seed):
    """The fast route's worst true error, over its tolerance. NaN if it declines."""
    X, y, intercept, weights = awkward_problem(seed)
    if not (answer := fast.solve(Design(X, intercept), y, weights)):
        return np.nan
    solution, (coef, se) = answer[0], exact_fit(X, y, intercept, weights)
    sd = solution.residual_length / np.sqrt(len(y) - len(coef))
    ratios = np.array([solution.coef / coef, sd * np.linalg.norm(solution.root, axis=1) / se])
    return abs(ratios - 1).max() / fast.TOLERANCE


def test_what_the_fast_route_accepts_is_within_its_tolerance():
    shares = np.array([share_of_tolerance(seed) for seed in range(100)])
    assert np.isfinite(shares).sum() > 60
    assert np.nanmax(shares) < 1


@pytest.mark.parametrize("seed", [887, 11079, 11318, 12315, 12751])
def test_the_fast_route_allows_for_repeated_rows_in_its_gradient(seed):
    share = share_of_tolerance(seed)
    assert np.isnan(share) or share < 1


@pytest.mark.parametrize("size", [1e-4, 1e-8, 1e-14])
def test_a_tiny_coefficient_beside_large_ones(size):
    X, y = problem(5, 2000, 4)
    assert_accurate(X, y - (ols.fit(X, y).coef[2] - size) * X[:, 1])


@pytest.mark.parametrize("offset", [1e6, 1e9, 1e12])
def test_large_offsets(offset):
    X, y = problem(6, 500, 3)
    assert_accurate(X + offset, y + offset)


@pytest.mark.parametrize("power", [-900, -500, 500, 900])
def test_units_near_the_ends_of_the_float_range(power):
    X, y = problem(7, 30, 2)
    plain, scaled = ols.fit(X, y), ols.fit(X * 2.0**power, y * 2.0**power)
    assert digits(scaled.coef / [2.0**power, 1, 1], plain.coef) >= 12
    assert digits(scaled.t, plain.t) >= 12
    assert digits(scaled.residuals / 2.0**power, plain.residuals) >= 10
    assert scaled.r_squared == pytest.approx(plain.r_squared, rel=1e-12)


def test_polynomial_uses_the_exact_powers():
    rng = np.random.default_rng(8)
    x, y, w = rng.uniform(3, 9, 60), rng.normal(size=60), rng.uniform(1, 9, 60)
    powers = [[Fraction(value) ** k for k in range(1, 12)] for value in x]
    for weights in (None, w):
        coef, se = exact_fit(powers, y, weights=weights)
        fit = ols.fit_polynomial(x, y, 11, weights=weights)
        assert min(digits(fit.coef, coef), digits(fit.se, se)) >= 14
        assert np.sum(fit.residuals**2 * (1 if weights is None else w)) == pytest.approx(fit.sse)
        np.testing.assert_allclose(fit.predict(x), fit.fitted, atol=1e-10)


def test_the_integer_sums_carry_between_batches(monkeypatch):
    monkeypatch.setattr("ols_lib.models.engine.exact_gram.BATCH", 4096)
    assert "exact" in assert_accurate(*problem(9, 10_000, 3, condition=1e7))


@pytest.mark.parametrize("correlation", [0.999, 0.99999])
@pytest.mark.parametrize("options", [{}, {"intercept": False}, {"weights": np.arange(1.0, 20_001)}])
def test_ordinary_correlation_stays_on_the_fast_route(correlation, options):
    X, y = problem(10, 20_000, 5)
    X[:, 3] = correlation * X[:, 1] + np.sqrt(1 - correlation**2) * X[:, 3]
    assert "fast" in assert_accurate(X + 0.1, y + X[:, 3], **options)


def test_a_dummy_for_each_person_stays_on_the_fast_route():
    rng = np.random.default_rng(11)
    x, y = rng.normal(size=(2, 300, 4))
    fit = ols.fit(np.column_stack([x.ravel(), np.eye(300)[:, 1:].repeat(4, axis=0)]), y.ravel())
    within = ols.fit(*((each - each.mean(axis=1, keepdims=True)).ravel() for each in (x, y)))
    assert "fast" in fit.record.solution.route
    assert digits([fit.coef[1], fit.sse], [within.coef[1], within.sse]) >= 12


@pytest.mark.parametrize("condition", [1e10, 1e12])
def test_the_worst_conditioning(condition):
    assert_accurate(*problem(12, 300, 12, condition))


def test_the_fast_route_declines_when_its_step_shows_a_spoilt_gram_matrix(monkeypatch):
    gram = Shifted.gram
    monkeypatch.setattr(Shifted, "gram", lambda data: gram(data) * (1 + 1e-9 * np.eye(5)))
    assert "exact" in assert_accurate(*problem(13, 500, 3))


def test_the_refinement_step_reaches_the_residuals_of_a_close_fit():
    X, y = problem(14, 400, 3, offset=100, noise=1e-5)
    fit = ols.fit(X, y)
    assert "fast" in fit.record.solution.route
    assert abs(fit.residuals.mean()) < 1e-13 * fit.residual_sd


@pytest.mark.parametrize(
    ("x", "degree"),
    [(np.arange(1.0, 101), 25), (np.arange(1980.0, 2021), 6), (1.7e9 + 60 * np.arange(50), 3)],
)
def test_polynomials_in_awkward_x_keep_their_rank(x, degree):
    y = np.random.default_rng(15).normal(size=len(x))
    fit = ols.fit_polynomial(x, y, degree)
    coef, se = exact_fit([[int(value) ** k for k in range(1, degree + 1)] for value in x], y)
    assert fit.rank == degree + 1
    assert min(digits(fit.coef, coef), digits(fit.se, se)) >= 13
    assert np.sum(fit.residuals**2) == pytest.approx(fit.sse, rel=1e-12)
    between = x[:-1] + np.diff(x) / 2
    expected = np.polynomial.Chebyshev.fit(x, y, degree)(between)
    np.testing.assert_allclose(fit.predict(between), expected, atol=1e-7)
    assert ols.influence(fit, x).leverage.sum() == pytest.approx(degree + 1)
    assert fit.test(fit.names[2]).statistic == pytest.approx(fit.t[2] ** 2)


def test_a_polynomial_with_too_few_distinct_points():
    x, y = [0, 1, 2, 0, 1, 2], [1, 3, 2, 5, 4, 6]
    with pytest.warns(ols.CollinearityWarning):
        fit = ols.fit_polynomial(x, y, 4)
    np.testing.assert_allclose(fit.coef, np.linalg.pinv(np.vander(x, 5, increasing=True)) @ y)
    np.testing.assert_allclose(fit.predict(x), [3, 3.5, 4] * 2)
    assert np.isnan(fit.se).tolist() == [False, True, True, True, True]


def test_weights_that_undo_a_vast_range_of_sizes():
    rng = np.random.default_rng(16)
    size = 10 ** rng.uniform(-40, 40, 60)
    X = size[:, None] * problem(16, 60, 3, condition=1e8)[0]
    y = X.sum(axis=1) + size * rng.normal(size=60)
    assert_accurate(X, y, intercept=False, weights=size**-2)
