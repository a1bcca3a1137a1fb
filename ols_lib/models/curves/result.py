"""`Curve`: what a user can ask of a fitted function."""

from typing import Any

import numpy as np

from ols_lib.inputs import Array
from ols_lib.models.engine.interface import Design
from ols_lib.models.estimates import Estimates
from ols_lib.models.inference.summary import Summary, summarise


class Curve(Estimates):
    """The result of `fit_curve`. Its members mean what they do in a `Fit`.

    The errors and intervals are those of the model made linear at the best coefficients. They are
    good so long as the model is nearly linear within a standard error or two of them.

    Examples
    --------
    >>> import ols_lib as ols
    >>> curve = ols.fit_curve(lambda x, a, b: a * x**b, [1, 2, 3, 4], [2, 8, 17, 33], [1, 1])
    >>> curve.names, curve.se.round(2)
    (('a', 'b'), array([0.23, 0.1 ]))
    """

    @property
    def chi_square_p_value(self) -> float:
        """The probability of so large a χ², if the model and the error bars are both right.

        It is NaN for counts so small that their χ² does not follow the usual distribution.
        """
        return np.nan if self._has_small_counts() else super().chi_square_p_value

    def predict(self, x: Any) -> Array:
        """The fitted curve at new values of x."""
        return self._at(x)[1]

    def summary(self) -> Summary:
        """A report that prints as text, and shows as a table in a notebook."""
        small = "The counts are too small for chi-square to have a p-value. Wider bins give one."
        lines = [small] if self._has_small_counts() else []
        return summarise(self, "non-linear least squares", [], lines)

    def _at(self, X: Any) -> tuple[Design, Array]:
        middle = self._model.predicted(X)
        return self._model.design(X), middle

    @property
    def _model(self) -> Any:
        return self.record.encoding

    def _has_small_counts(self) -> bool:
        """Cochran's rule: no mean below 1, and at most a fifth of them below 5."""
        are_small = self.fitted.min() < 1 or np.mean(self.fitted < 5) > 0.2
        return bool(self._model.is_counts and are_small)

    def _deviance(self) -> float:
        if not self._model.is_counts:
            return super()._deviance()
        from scipy.stats import poisson

        return float(-2 * poisson.logpmf(self.y, np.maximum(self.fitted, 0)).sum())
