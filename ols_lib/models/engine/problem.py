"""What goes into a route, and what comes out."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ols_lib.inputs import Array


@dataclass(frozen=True)
class Design:
    """The design matrix, without ever storing its column of ones."""

    X: Array
    intercept: bool
    X_low: Array | None = None  # the features are X + X_low, where one float cannot hold them
    precision: Array | None = None  # of the features, where they were stored in short floats

    @property
    def width(self) -> int:
        return self.X.shape[1] + self.intercept

    def take(self, rows: Any) -> "Design":
        low = None if self.X_low is None else self.X_low[rows]
        return replace(self, X=self.X[rows], X_low=low)

    def dense(self, centre: Array | float = 0.0) -> Array:
        """Write the matrix out, with `centre` taken off the features."""
        A = np.ones((len(self.X), self.width))
        np.subtract(self.X, centre, out=A[:, int(self.intercept) :])
        return A


@dataclass(frozen=True)
class Relations:
    """How the dependent columns are made: A[:, dependent] = A[:, basis] @ recipe."""

    basis: list[int]
    dependent: list[int]
    recipe: Array
    slack: Array | float = 0.0  # by how much rounding may break each relation in one row

    @classmethod
    def none(cls, width: int) -> "Relations":
        return cls(list(range(width)), [], np.empty((width, 0)))

    def involved(self) -> list[int]:
        """The columns whose coefficients the data cannot determine."""
        used = [j for j, row in zip(self.basis, self.recipe, strict=True) if row.any()]
        return sorted(used + self.dependent)

    def obeyed_by(self, A: Array) -> NDArray[np.bool_]:
        """Which new rows keep these relations. Only at those does the data fix a prediction."""
        if not self.dependent:
            return np.ones(len(A), dtype=bool)
        gap = A[:, self.dependent] - A[:, self.basis] @ self.recipe
        return np.all(
            abs(gap) <= 1e-9 * (abs(A[:, self.basis]) @ abs(self.recipe)) + self.slack, axis=1
        )


@dataclass(frozen=True)
class Solution:
    """All that the statistics need. Lengths stand in for sums of squares, which overflow sooner."""

    route: str
    coef: Array
    coef_low: Array  # what rounding took off `coef`; predictions far from zero need it
    root: Array  # columns by rank, with root @ root.T = inverse(AᵀWA)
    centre: Array  # a point among the features; zeros without an intercept
    centred_root: Array  # `root` for the design with `centre` taken off
    lengths: Array  # of the design's columns
    spreads: Array  # the same about their means, when there is an intercept
    typical: Array  # the root mean square of each feature
    residual_length: float
    effects: Array  # y in the orthonormal basis, so that coef = root @ effects
    relations: Relations

    @property
    def rank(self) -> int:
        return len(self.relations.basis)

    def coordinates(self, design: Design) -> Array:
        """The rows, in the basis that makes the fitted design's weighted columns orthonormal."""
        return design.dense(self.centre) @ self.centred_root

    def scaled_root(self, centred: bool = False) -> Array:
        """`root` for columns of length one."""
        if not centred:
            return self.root * self.lengths[:, None]
        first = len(self.coef) - len(self.centre)
        return self.centred_root * np.append(self.lengths[:first], self.spreads[first:])[:, None]

    def condition(self, centred: bool = False) -> float:
        """The condition number of the independent columns, each scaled to length one."""
        return float(np.linalg.cond(self.scaled_root(centred))) if self.rank else np.nan


def ratio(top: Any, bottom: Any) -> Any:
    """Divide quietly: x/0 is infinite and 0/0 is NaN, which is what the statistics mean."""
    with np.errstate(all="ignore"):
        return np.divide(top, bottom)


def noise(lengths: Array, spreads: Array, precision: Array | None) -> Array:
    """The length of the error that each column of the design may carry from having been rounded.

    16 eps of a column covers data saved with 15 digits. A column that was shifted before it came
    here has the rounding of the larger numbers that it was made from, so a share of its spread is
    allowed too, and a larger share if its mean of zero shows that it was centred.
    """
    relative = np.full(len(lengths), 2.0**-48)
    if precision is not None:
        relative[len(lengths) - len(precision) :] += 4 * precision
    return relative * lengths + spreads * np.where(
        spreads > (1 - 1e-15) * lengths, 2.0**-35, 2.0**-43
    )


def row_lengths(M: Array) -> Array:
    """Euclidean lengths along the last axis, safe from overflow and underflow."""
    scale = np.abs(M).max(axis=-1, initial=np.finfo(float).tiny)
    return scale * np.linalg.norm(M / scale[..., None], axis=-1)
