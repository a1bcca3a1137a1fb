"""Tests of the classical assumptions. Each asks whether the residuals hold a certain pattern."""

import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError, warn
from ols_lib.inputs import Array, Mask, Positions
from ols_lib.models import fitting
from ols_lib.models.inference.hat import WHOLE, Hat
from ols_lib.models.result import Fit, require_fit

if TYPE_CHECKING:
    from pandas import DataFrame

Test = tuple[float, int, float]  # the statistic, its degrees of freedom and its p-value

UNTESTABLE: Test = (np.nan, 0, np.nan)
MOST_PRODUCTS, MOST_CELLS = 1000, 3e7  # for White's full test, which then takes some seconds


def assumptions(fit: Fit, X: Any, *, lags: int | None = None) -> "DataFrame":
    """Test the classical assumptions. X is the data that was fitted.

    The result has the columns `statistic`, `df` and `p_value`, and a row for each test. A small
    p-value speaks against the assumption. A test that has nothing to try is NaN, on 0 `df`.

    - **Breusch-Pagan**, for equal variance, in Koenker's form: n times the R² of the squared
      residuals on the features.
    - **White**: the same, with the features' squares and products too. If those are too many, it
      warns, and uses the fitted values and their squares.
    - **RESET**, for the formula's shape: F for adding the fitted values' squares and cubes, on `df`
      and `fit.df_resid - df` degrees of freedom. Like `fit.test`, it uses the fit's kind of errors.
    - **Jarque-Bera**, for normal noise, from the residuals' skewness and kurtosis.
    - **Breusch-Godfrey**, for noise that is unrelated in time: n times the R² of the residuals on
      the features and the `lags` residuals before. `lags` is by default a fifth of the rows, up to
      10. The row is there if the fit knows the order of time, from `time=`, `lags=` or dates.

    All but RESET are χ² tests for large samples, and the three that do not look at time take the
    rows to be independent. A weighted fit is judged by its weighted residuals. Absorbed levels do
    not count as features, and the tests allow for the correlation that they leave in the residuals.

    Examples
    --------
    >>> import ols_lib as ols
    >>> from ols_lib import datasets
    >>> households = datasets.engel()
    >>> ols.assumptions(ols.fit("food ~ income", households), households).round(2)
                   statistic  df  p_value
    Breusch-Pagan     109.26   1      0.0
    White             181.12   2      0.0
    RESET              33.88   2      0.0
    Jarque-Bera       927.68   2      0.0
    """
    import pandas as pd

    require_fit(fit)
    record, hat, (rows, residuals) = fit.record, fit.record.hat(X), fit.record.kept()
    _require_testable(fit)
    e = hat.weighted(residuals[rows.counted]) / fit.residual_sd
    encoding = getattr(record.encoding, "inner", record.encoding)  # before levels were absorbed
    features = _varying(encoding.fitted_design(X, fit.used, rows.counted).X)
    fitted = fit.fitted[rows.counted, None]
    if not features.size or fit.r_squared < 1e-12:  # they would differ only by rounding
        fitted = np.zeros_like(fitted)
    noise = _Noise.of(hat, e)
    tests = {
        "Breusch-Pagan": noise.breusch_pagan(features),
        "White": noise.breusch_pagan(_products(features, fitted)),
        "RESET": _reset(fit, hat, e, fitted),
        "Jarque-Bera": noise.jarque_bera(),
    }
    if record.time_order is not None:
        lags = min(10, fit.n // 5) if lags is None else inputs.whole_number(lags, "lags", 1)
        tests["Breusch-Godfrey"] = _breusch_godfrey(hat, e, record.time_order, lags)
    elif lags is not None:
        raise InputError("lags= needs one series in time. Fit again with time=, as time='year'.")
    return pd.DataFrame(list(tests.values()), list(tests), ["statistic", "df", "p_value"])


def unexplained(hat: Hat, columns: Array) -> Array:
    """An orthonormal basis for what these weighted columns would add to the fit's own."""
    Q, left = hat.rows(slice(None)), columns.copy()
    if levels := hat.levels:
        root = hat.weighted(np.ones(len(Q)))
        for column in left.T:
            means = np.bincount(levels.of_rows, root * column) / levels.totals
            column -= root * means[levels.of_rows]
    return _basis(left - Q @ (Q.T @ left), np.linalg.norm(columns))


def _require_testable(fit: Fit) -> None:
    if not fit.df_resid or not fit.r_squared < 1:
        raise InputError("The fit passes through every row, so it leaves no residuals to test.")
    encoding = fit.record.encoding
    for term, names in fit.terms.items():
        # Residuals in a small category are correlated. That raises χ² by so many of its SDs.
        excess = len(names) / (fit.n - len(names)) * np.sqrt(len(names) / 2)
        variables = encoding.term_variables.get(term, ())
        is_category = len(variables) == 1 and encoding.variables[variables[0]]
        if is_category and len(names) > 8 and excess > 0.5 and not encoding.levels:
            raise InputError(
                f"{term} has so few rows in each category that the tests would find faults that "
                f"are not there. Take it out of the formula, and fit with absorb={variables[0]!r}."
            )


@dataclass(frozen=True)
class _Noise:
    """The residuals, each over its own SD.

    Two rows that share an absorbed level have the correlation -ties[i] * ties[j]. For normal noise,
    the k-th moments that the tests use have that correlation's k-th power.
    """

    values: Array
    free: Mask  # False for a row that is alone in its level, and so has no residual
    level: Positions
    ties: Array

    @classmethod
    def of(cls, hat: Hat, e: Array) -> "_Noise":
        share, level = np.zeros(len(e)), np.zeros(len(e), dtype=int)
        if hat.levels:
            level = hat.levels.of_rows
            share = (1 if hat.weights is None else hat.weights) / hat.levels.totals[level]
        free = share < WHOLE
        room = 1 - share[free]
        return cls(e[free] / np.sqrt(room), free, level[free], np.sqrt(share[free] / room))

    def variance(self, M: Array, power: int) -> Array:
        """MᵀRM, where R holds the rows' correlations, each raised to this power."""
        sign, ties = (-1) ** power, self.ties**power
        sums = np.array([np.bincount(self.level, ties * column) for column in M.T])
        return (M.T * (1 - sign * ties**2)) @ M + sign * sums @ sums.T

    def breusch_pagan(self, columns: Array) -> Test:
        """Without levels the variance is the identity, and the statistic is n R²."""
        Z, squares = _varying(columns[self.free]), self.values**2
        if not Z.size or squares.std() < 1e-8:
            return UNTESTABLE
        variances, directions = np.linalg.eigh(self.variance(Z, 2))
        scores = directions.T @ Z.T @ (squares - squares.mean()) / squares.std()
        seen = variances > 1e-8
        return _chi_square(scores[seen] ** 2 / variances[seen])

    def jarque_bera(self) -> Test:
        z = (self.values - self.values.mean()) / self.values.std()
        sums, ones = np.array([np.sum(z**3), np.sum(z**4 - 3)]), np.ones((len(z), 1))
        variances = np.append(6 * self.variance(ones, 3), 24 * self.variance(ones, 4))
        seen = variances > 1e-8 * len(z)  # the residuals of pairs have no skewness
        return _chi_square(sums[seen] ** 2 / variances[seen])


def _products(features: Array, fitted: Array) -> Array:
    """The columns of White's test."""
    n, width = features.shape
    first, second = np.triu_indices(width)
    if len(first) <= min(MOST_PRODUCTS, MOST_CELLS / n) or width == 1:
        # No column is rescaled, since a product that should be zero is left as rounding.
        full = np.hstack([features, np.sqrt(n) * features[:, first] * features[:, second]])
        full = _basis(full - full.mean(axis=0), np.linalg.norm(full))
        if full.shape[1] < n - 1:
            return full
    warn(
        f"The squares and products of {width} features are too many for {n:,} rows, so White's "
        "test uses the fitted values and their squares in their place."
    )
    return np.hstack([fitted, _varying(fitted) ** 2])


def _reset(fit: Fit, hat: Hat, e: Array, fitted: Array) -> Test:
    if fit.record.is_centred:  # the powers then span the same space, and keep more digits
        fitted = fitted - fitted.mean()
    fitted = fitted / (abs(fitted).max() or 1)
    root = hat.weighted(np.ones(len(e)))
    added = unexplained(hat, root[:, None] * fitted ** [2, 3])
    count, covariance = added.shape[1], fit.record.covariance
    if not 0 < count < fit.df_resid:
        return UNTESTABLE
    order = fit.record.time_order
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # the fit gave them
        larger = fitting.fit(
            np.hstack([added, hat.rows(slice(None))]) / root[:, None],
            e / root,
            intercept=False,
            weights=hat.weights,
            errors=covariance.errors,
            cluster=covariance.clusters,
            lags=covariance.lags,
            time=None if order is None else np.argsort(order),
            absorb=hat.levels.of_rows if hat.levels else None,
        )
    try:
        test = larger.test(", ".join(larger.names[:count]))
    except InputError:  # the powers rest on one row or cluster
        return UNTESTABLE
    return test.statistic, count, test.p_value


def _breusch_godfrey(hat: Hat, e: Array, order: Positions, lags: int) -> Test:
    """The residuals before the first are taken as zero, so that no row is lost."""
    if not 0 < lags < len(e) - hat.rank:
        return UNTESTABLE
    earlier = np.zeros((len(e), lags))
    for lag in range(1, lags + 1):
        earlier[order[lag:], lag - 1] = e[order[:-lag]]
    return _chi_square((e @ unexplained(hat, earlier)) ** 2 / np.mean(e**2))


def _chi_square(terms: Array) -> Test:
    """Each term is the square of an independent standard normal, if the assumption holds."""
    from scipy.special import chdtrc

    return (terms.sum(), len(terms), chdtrc(len(terms), terms.sum())) if len(terms) else UNTESTABLE


def _varying(columns: Array) -> Array:
    """An orthonormal basis for the columns less their means, whatever their units."""
    shifted = columns - columns[0]  # so that a constant is exactly zero
    sizes = abs(shifted).max(axis=0)
    scaled = shifted[:, sizes > 0] / sizes[sizes > 0]
    return _basis(scaled - scaled.mean(axis=0), np.linalg.norm(scaled))


def _basis(columns: Array, size: Any) -> Array:
    """Orthonormal columns, without the directions that are only rounding beside this size."""
    U, lengths, _ = np.linalg.svd(columns, full_matrices=False)
    return U[:, lengths > 1e-9 * size]
