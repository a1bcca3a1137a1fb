"""Polynomials are fitted in Chebyshev's basis on the range of x, and reported in powers of x.

High powers are nearly parallel, and so are any powers of a year or a timestamp. Chebyshev's
polynomials span the same curves and are nearly orthogonal.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Array
from ols_lib.models.engine import exact_route as exact
from ols_lib.models.engine.error_free import Pair, add, dot, multiply, two_sum
from ols_lib.models.engine.interface import Design, Moments, Solution, row_lengths
from ols_lib.models.frame.encoding import Columns, Encoding
from ols_lib.models.frame.limits import MOST_DEGREE


@dataclass(frozen=True)
class Powers(Encoding):
    """The columns are held in twice the usual precision: rounding them would cost digits."""

    degree: int
    label: str | None
    response: str
    middle: float = 0.0
    stretch: float = 1.0  # (x - middle) · stretch runs from -1 to 1
    intercept: bool = True

    @classmethod
    def of(cls, x: Any, degree: int, y: Any) -> "Powers":
        label = (inputs.labels(x) or [None])[0]
        if inputs.whole_number(degree, "degree", 0) > MOST_DEGREE:
            raise InputError(f"degree may be up to {MOST_DEGREE:,}, not {degree:,}.")
        return cls(int(degree), label, Columns.name_of(y))

    def spanning(self, x: Array) -> "Powers":
        with np.errstate(over="ignore", under="ignore"):
            if self.degree and x.any() and not 1e-290 < np.abs(x).max() ** self.degree < 1e290:
                raise InputError(
                    f"x^{self.degree} is out of float64's range. Change the units of x."
                )
        half = x.max() / 2 - x.min() / 2
        return replace(self, middle=x.min() + half, stretch=1 / half if half else 1.0)

    @property
    def features(self) -> tuple[str, ...]:
        x = self.label or "x"
        return tuple(x if k == 1 else f"{x}^{k}" for k in range(1, self.degree + 1))

    @property
    def variables(self) -> dict[str, bool]:
        return {self.label or "x": False}

    def design(self, X: Any) -> Design:
        x = inputs.vector(inputs.by_name(X, [self.label]) if self.label else X, "x")
        with np.errstate(all="ignore"):
            u = multiply(two_sum(x, np.asarray(-self.middle)), _exactly(self.stretch))
            high, low = self._chebyshev(np.ones(len(x)), lambda T: multiply(u, T))
        if not np.isfinite(high).all():
            raise InputError(f"x^{self.degree} is out of float64's range. Change the units of x.")
        return Design(high[:, 1:], self.intercept, low[:, 1:])

    def reported(self, solution: Solution) -> Solution:
        def times_u(T: Pair) -> Pair:
            raised = np.roll(T[0], 1), np.roll(T[1], 1)
            return multiply(
                add(raised, multiply(T, _exactly(-self.middle))), _exactly(self.stretch)
            )

        with np.errstate(all="ignore"):
            M = self._chebyshev(np.eye(self.degree + 1)[0], times_u)  # column k: T_k's coefficients
            coef = dot(M, solution.working)[0]
        if not np.isfinite(coef).all():
            raise InputError("A coefficient is too large for float64. Change the units of x or y.")
        coef[abs(coef) < 1e-29 * (abs(M[0]) @ abs(solution.working[0]))] = 0
        return replace(solution, coef=coef, root=M[0] @ solution.root, basis_change=M[0])

    def _chebyshev(self, one: Array, times_u: Any) -> Pair:
        """T₀ = 1, T₁ = u, and each later one is 2u times the last, less the one before."""
        found = [_exactly(one)]
        for k in range(self.degree):
            high, low = times_u(found[-1])
            found.append(
                add((2 * high, 2 * low), (-found[-2][0], -found[-2][1])) if k else (high, low)
            )
        high, low = np.transpose(found, (1, 2, 0))
        return high, low


def in_powers(solution: Solution, x: Array, y: Array, weights: Array | None) -> Solution:
    """Add what only the plain powers can tell: their sizes and, if need be, the shortest."""
    degree, powers = len(solution.coef) - 1, [_exactly(np.ones(len(x)))]
    for _ in range(degree):
        powers.append(multiply(powers[-1], _exactly(x)))
    high, low = np.transpose(powers, (1, 2, 0))[:, :, 1:]
    solution = replace(solution, named_moments=_moments(high, y, weights))
    if len(np.unique(x)) > degree:
        return solution
    return replace(solution, coef=exact.solve(Design(high, True, low), y, weights)[0].coef)


def _moments(X: Array, y: Array, weights: Array | None) -> Moments:
    M, w = np.column_stack([np.ones(len(y)), X, y]), np.ones(len(y)) if weights is None else weights
    means = (w / w.sum()) @ M
    spreads = row_lengths((M - means).T * np.sqrt(w))
    return Moments(np.sqrt(w.sum()), means, spreads)


def _exactly(value: Any) -> Pair:
    return np.asarray(value), np.zeros(np.shape(value))
