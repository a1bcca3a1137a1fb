"""Noise whose size depends on the curve itself: error bars on x, and counts.

Each kind has a sum of squares of its own to minimise, and then the weights that give the errors.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Array
from ols_lib.models.curves.function import Applied
from ols_lib.models.curves.problem import Problem


@dataclass(frozen=True)
class Noise:
    """Plain least squares, whose weights are given. All the arrays are of the counted rows."""

    model: Applied
    y: Array
    weights: Array

    def problem(self, rough: Problem) -> Problem:
        """What to minimise. `rough` has the fixed weights, and is good enough to find valleys."""
        return rough

    def weights_at(self, b: Array) -> Array:
        return self.weights

    def at_true_x(self, b: Array) -> Applied:
        """The model where each row most likely lies, which is where its Jacobian is taken."""
        return self.model


@dataclass(frozen=True)
class BothWays(Noise):
    """An error in x moves y by the slope times as much. For a line this is York's fit."""

    sigma_x: Array

    @classmethod
    def of(cls, model: Applied, y: Array, weights: Array, sigma_x: Any) -> "BothWays":
        if model.x.ndim > 1:
            raise InputError("sigma_x needs x to be one column of numbers, and not a table.")
        bars = inputs.vector(sigma_x, "sigma_x")
        if bars.min() < 0:
            raise InputError(f"sigma_x must not be negative, but it has {bars.min()}.")
        return cls(model, y, weights, bars)

    def problem(self, rough: Problem) -> Problem:
        return replace(
            rough, f=lambda b: rough.y + np.sqrt(self.weights_at(b)) * (self.model(b) - self.y)
        )

    def weights_at(self, b: Array) -> Array:
        return 1 / (1 / self.weights + self._rises(b) ** 2)

    def at_true_x(self, b: Array) -> Applied:
        shift = self.sigma_x * self._rises(b) * self.weights_at(b) * (self.y - self.model(b))
        moved = replace(self.model, x=self.model.x + shift)
        return replace(self.model, x=np.where(np.isfinite(moved(b)), moved.x, self.model.x))

    def _rises(self, b: Array) -> Array:
        """The curve's slope at each row, times sigma_x."""
        share = 0.01  # of the error bar, as the step that measures the slope
        here = self.model(b)
        ahead, behind = (
            sign * (replace(self.model, x=self.model.x + sign * share * self.sigma_x)(b) - here)
            for sign in (1, -1)
        )
        return np.asarray(np.nanmean([ahead, behind], axis=0) / share)  # the model may end here


@dataclass(frozen=True)
class Counts(Noise):
    """A count's variance is its mean, which is the curve's value and not the count itself.

    Reweighting by the curve settles where the Poisson deviance is least. That is a sum of squares
    too, so it is minimised directly.
    """

    @classmethod
    def of(cls, model: Applied, y: Array) -> "Counts":
        if (unfit := (y < 0) | (y % 1 != 0)).any():
            raise InputError(
                f"sigma='counts' needs the counts themselves, but y has {y[unfit][0]}. Do not "
                "subtract a background or divide by the time: put those in the model."
            )
        if not y.any():
            raise InputError("Every count is zero, so there is no curve to fit.")
        return cls(model, y, 1 / (y + 1))

    def problem(self, rough: Problem) -> Problem:
        return replace(rough, f=lambda b: rough.y + self._roots_of_deviance(self.model(b)))

    def weights_at(self, b: Array) -> Array:
        return 1 / np.maximum(self.model(b), 1e-100)  # a peak's tail may underflow

    def _roots_of_deviance(self, mean: Array) -> Array:
        """Near and below a mean of zero they carry on, so that a search can find its way back."""
        y = np.maximum(self.y, 1)
        excess = np.maximum(mean, 1e-9) / y - 1
        roots = np.sign(excess) * np.sqrt(2 * y * (excess - np.log1p(excess)))
        return np.where(self.y > 0, roots + 100 * np.minimum(mean, 0), np.sqrt(2 * abs(mean)))
