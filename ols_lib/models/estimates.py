"""What linear fits and curves have in common: coefficients, their errors, and intervals."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Array, Mask
from ols_lib.models.engine.interface import Design, ratio
from ols_lib.models.frame.build import for_each_row
from ols_lib.models.record import Origin, Record

if TYPE_CHECKING:
    from pandas import DataFrame


class Result:
    """What every fitted model can do."""

    record: Origin

    @property
    def n(self) -> int:
        """The number of rows used, not counting those of weight zero."""
        return self.record.n

    @property
    def used(self) -> Mask:
        """False for each row dropped for a gap, so `table[fit.used]` holds the fitted rows."""
        return self.record.selection.used

    def predict(self, X: Any) -> Array:
        raise NotImplementedError


class Estimates(Result):
    record: Record

    def __init__(self, record: Record) -> None:
        self.record = record

    @property
    def coef(self) -> Array:
        """The coefficients."""
        return self.record.solution.coef.copy()

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each coefficient."""
        return self.record.encoding.names

    @property
    def response_name(self) -> str:
        """The left side of the formula, or the name that y had, or "y"."""
        return self.record.encoding.response

    @property
    def se(self) -> Array:
        """Standard errors; NaN for a coefficient that the data cannot determine."""
        return self.record.determined(self.record.covariance.sd(self.record.solution.root))

    @property
    def cov(self) -> Array:
        """The covariance matrix of the coefficients, whose diagonal is the square of `se`."""
        F = self.record.determined(self.record.covariance.root(self.record.solution.root))
        return F @ F.T

    @property
    def df(self) -> Array:
        """The degrees of freedom of each coefficient's t. With `cluster` each has its own."""
        return self.record.dfs.copy()

    @property
    def t(self) -> Array:
        """Each coefficient over its standard error."""
        return ratio(self.coef, self.se)

    @property
    def p_values(self) -> Array:
        """Two-sided p-values, each for the hypothesis that its coefficient is zero."""
        return self.record.covariance.p_values(self.t, self.df)

    @property
    def rank(self) -> int:
        """The number of independent columns, counting the intercept or the absorbed levels."""
        return self.record.rank

    @property
    def df_resid(self) -> int:
        """Residual degrees of freedom, n - rank."""
        return self.n - self.rank

    @property
    def sse(self) -> float:
        """The sum of squared residuals."""
        return self.record.solution.residual_length * self.record.solution.residual_length

    @property
    def mse(self) -> float:
        """SSE / n."""
        return self.sse / self.n

    @property
    def residual_sd(self) -> float:
        """The estimate of the noise's standard deviation, √(SSE / df_resid)."""
        return float(ratio(self.record.solution.residual_length, np.sqrt(self.df_resid)))

    @property
    def chi_square(self) -> float:
        """The sum of (residual / sigma)², on `df_resid` degrees of freedom. NaN without `sigma`."""
        return self.sse if self.record.covariance.is_known else np.nan

    @property
    def chi_square_p_value(self) -> float:
        """The probability of so large a χ², if the model and the error bars are both right."""
        from scipy.special import chdtrc

        return float(chdtrc(self.df_resid, self.chi_square)) if self.df_resid else np.nan

    @property
    def aic(self) -> float:
        """Akaike's criterion, -2 log likelihood + 2 × rank. Compare it only on the same y."""
        return self._deviance() + 2 * self.rank

    @property
    def bic(self) -> float:
        """The Bayesian criterion, which charges log(n) for each coefficient in place of 2."""
        return self._deviance() + float(np.log(self.n)) * self.rank

    @property
    def y(self) -> Array:
        """The response in each row that was not dropped, as a read-only array."""
        return _read_only(self.record.kept()[0].y)

    @property
    def weights(self) -> Array | None:
        """The weight of each of those rows, or None if the fit is not weighted."""
        weights = None if self.record.log_weights is None else self.record.kept()[0].weights
        return None if weights is None else _read_only(weights)

    @property
    def fitted(self) -> Array:
        """The fitted value of each row."""
        return self.y - self.residuals

    @property
    def residuals(self) -> Array:
        """y minus the fitted values, without weights, as a read-only array."""
        return _read_only(self.record.kept()[1])

    def conf_int(self, level: float = 0.95) -> Array:
        """Confidence intervals for the coefficients: a row for each, holding lower and upper ends.

        Examples
        --------
        >>> import ols_lib as ols
        >>> ols.fit([1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 6]).conf_int().round(2)
        array([[-2.11,  2.91],
               [ 0.24,  1.53]])
        """
        return self.record.interval(self.coef, self.se, level, self.df)

    def predict_interval(
        self,
        X: Any,
        level: float = 0.95,
        *,
        kind: str = "prediction",
        weights: Any = None,
        sigma: Any = None,
    ) -> Array:
        """Intervals at new rows: a row for each, holding lower and upper ends.

        A row that `predict` gives NaN has NaN here too.

        Parameters
        ----------
        X
            As for `predict`.
        level
            The share of such intervals that should hold the truth.
        kind
            "prediction" for one new y, or "confidence" for the mean of y at that row. The first
            rests on equal variance, so it needs classical errors.
        weights
            The new rows' inverse variances, which a weighted fit needs for "prediction".
        sigma
            Their standard deviations, for a fit with `sigma`. One that all rows shared is kept.

        Examples
        --------
        >>> import ols_lib as ols
        >>> fit = ols.fit([1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 6])
        >>> fit.predict_interval([7]).round(2)
        array([[ 2.92, 10.28]])
        >>> fit.predict_interval([7], kind="confidence").round(2)
        array([[4.09, 9.11]])
        """
        inputs.choice(kind, "kind", ("prediction", "confidence"))
        design, middle = self._at(X)
        if sigma is not None and not self.record.covariance.is_known:
            raise InputError("sigma= is for a fit that was made with sigma=.")
        given = for_each_row(X, len(middle), {"weights": weights, "sigma": sigma})
        inputs.same_rows(X=X if inputs.is_pandas(X) else middle, **given)
        w = inputs.weights_or_sigma(given.get("weights"), given.get("sigma"), len(middle))
        noise = self._noise(w) if kind == "prediction" else 0.0
        if self.record.encoding.levels:
            noise = np.hypot(noise, self._level_se(X))
        return self.record.band(design.dense(), middle, level, noise)

    def to_frame(self) -> "DataFrame":
        """A data frame with a row for each coefficient, and the ends of its 95% interval.

        Examples
        --------
        >>> import ols_lib as ols
        >>> ols.fit([1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 6]).to_frame().round(2)
                   coef    se     t  p_value   low  high
        intercept  0.40  0.90  0.44     0.68 -2.11  2.91
        x1         0.89  0.23  3.82     0.02  0.24  1.53
        """
        import pandas as pd

        values = np.column_stack([self.coef, self.se, self.t, self.p_values, self.conf_int()])
        return pd.DataFrame(values, list(self.names), ["coef", "se", "t", "p_value", "low", "high"])

    def __repr__(self) -> str:
        pairs = zip(self.names, self.coef, strict=True)
        shown = (
            f"{type(self).__name__}({', '.join(f'{name}={value:.6g}' for name, value in pairs)})"
        )
        return "\n".join([shown, *self.record.selection.notes])

    def _at(self, X: Any) -> tuple[Design, Array]:
        """The new rows of the design matrix, and their predictions."""
        raise NotImplementedError

    def _deviance(self) -> float:
        """-2 log likelihood, for normal noise."""
        length, log_weights = self.record.solution.residual_length, self.record.log_weights or 0
        if self.record.covariance.is_known:
            return float(self.n * np.log(2 * np.pi) + length**2 - log_weights)
        with np.errstate(divide="ignore"):
            log_variance = 2 * np.log(length) - np.log(self.n)
        return float(self.n * (np.log(2 * np.pi) + log_variance + 1) - log_weights)

    def _level_se(self, X: Any) -> Array:
        """The standard error of each new row's absorbed level, which is unrelated to the slopes."""
        if self.record.covariance.filling is not None:
            raise InputError(
                "With absorb=, a prediction has an interval only under classical errors or sigma=. "
                "Fit with those, or put the levels in the formula."
            )
        return self.record.covariance.scale * np.sqrt(self.record.encoding.level_at(X)[1])

    def _noise(self, weights: Array | None) -> Array | float:
        """The standard deviation of a new row's own noise."""
        covariance = self.record.covariance
        if covariance.filling is not None:
            raise InputError(
                "An interval for one new row needs every row to have the same variance, and "
                f"this fit's errors ({covariance.name}) do not assume that. Pass "
                "kind='confidence' for the mean, or fit with classical errors."
            )
        weight = self.record.shared_weight if weights is None else weights
        if weight is None:
            argument = "sigma" if covariance.is_known else "weights"
            raise InputError(f"The fit is weighted, so pass the new rows' {argument}= too.")
        return ratio(covariance.scale, np.sqrt(weight))


def _read_only(values: Array) -> Array:
    view = values.view()
    view.flags.writeable = False
    return view
