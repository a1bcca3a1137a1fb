"""The exact summary of any number of rows: the Gram matrix of [1, X, y], with no rounding error.

Each column is first scaled by a power of two to below 1/2 in size. Only what then lies below
2**-260 is cut off.
"""

from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Any

import numpy as np

from ols_lib.inputs import Array
from ols_lib.models.engine import blocks
from ols_lib.models.engine.error_free import two_product
from ols_lib.models.engine.fixed_point import BITS, SPAN, Fixed
from ols_lib.models.engine.interface import Design

DIGITS = 3  # these hold all but a few entries of a float64 column
BATCH = 128 * SPAN  # rows whose sums cannot overflow an int64
EMPTY = -4000  # the exponent of a column of zeros, below that of any other


@dataclass(frozen=True)
class Gram:
    """Entry (i, j) is sums[i, j] · 2**(exponents[i] + exponents[j]). Summaries of chunks add."""

    sums: Fixed
    exponents: Any
    n: int

    @classmethod
    def of(cls, design: Design, y: Array, weights: Array | None) -> "Gram":
        """The data must be finite, and the weights positive."""
        data = Scaled(design, y, weights)

        def run(rows: slice) -> Fixed:
            return reduce(add, map(data.sums, blocks.row_blocks(rows.stop, BATCH, rows.start)))

        return cls(blocks.threaded_sum(run, design.X), data.exponents, len(y))

    def __add__(self, other: "Gram") -> "Gram":
        exponents = np.maximum(self.exponents, other.exponents)
        return Gram(self._at(exponents) + other._at(exponents), exponents, self.n + other.n)

    def block(self, rows: Any, columns: Any) -> Fixed:
        return self.sums[np.ix_(rows, columns)]

    def diagonal(self) -> Fixed:
        return self.sums[np.diag_indices(len(self.exponents))]

    def _at(self, exponents: Any) -> Fixed:
        shift = self.exponents - exponents
        return self.sums.shifted(shift[:, None] + shift) if shift.any() else self.sums


@dataclass(frozen=True)
class WideGram:
    """The same for more columns than rows, where only a few blocks of it are ever needed."""

    left: Fixed
    right: Fixed
    exponents: Any
    n: int

    @classmethod
    def of(cls, design: Design, y: Array, weights: Array | None) -> "WideGram":
        data, rows = Scaled(design, y, weights), slice(None)
        M = data.with_low(data.block(rows), rows)
        return cls(M, data.weighted(M, rows), data.exponents, len(y))

    def block(self, rows: Any, columns: Any) -> Fixed:
        return self.left[rows,].times(self.right[columns,].T)

    def diagonal(self) -> Fixed:
        return self.left.each(self.right).T.sum()


class Scaled:
    """[1, X, y]. A power of two near each weight's root moves to its row, to keep both in range."""

    def __init__(self, design: Design, y: Array, weights: Array | None) -> None:
        self.design, self.y, self.weights = design, y, weights
        X, heaviest = design.X, 0
        parts: Any = [X]
        if weights is not None:
            half = np.frexp(weights)[1] // 2
            self.roots, self.weights = np.ldexp(1.0, half), np.ldexp(weights, -2 * half)
            heaviest, roots = half.max(), self.roots / self.roots.max()
            parts = (X[rows] * roots[rows, None] for rows in blocks.row_blocks(len(y), SPAN))
            y = y * roots
        largest = np.r_[1, reduce(np.maximum, map(blocks.largest, parts)), abs(y).max()]
        self.exponents = np.where(largest > 0, np.frexp(largest)[1] + 1 + heaviest, EMPTY)
        steps = np.where(largest > 0, -self.exponents, 0)[:, None]
        halves = [steps] if abs(steps).max() < 1000 else [steps // 2, steps - steps // 2]
        self.factors = np.ldexp(1.0, halves)  # two, if one would be out of range

    def block(self, rows: Any) -> Array:
        """These rows, transposed."""
        y = self.y[rows]
        M = np.empty((len(self.exponents), len(y)))
        M[0], M[1:-1], M[-1] = 1.0, self.design.X[rows].T, y
        return self._scale(M, rows)

    def with_low(self, M: Array, rows: Any) -> Fixed:
        if self.design.X_low is None:
            return Fixed.of(M)
        low = np.pad(self.design.X_low[rows].T, ((1, 1), (0, 0)))
        return Fixed.of(M) + Fixed.of(self._scale(low, rows))

    def weighted(self, M: Fixed, rows: Any) -> Fixed:
        return M if self.weights is None else M.each(Fixed.of(self.weights[None, rows]))

    def sums(self, batch: slice) -> Fixed:
        """Multiply the first digits. The few entries with more are added afterwards."""
        rows, weights = np.arange(batch.start, batch.stop), self.weights
        sample = self.block(rows[:: len(rows) // SPAN + 1 | 1]) * 2.0**BITS
        long = (sample != np.rint(sample)).any(axis=1)  # dummies and counts need one digit only
        units = 2.0 ** (BITS * np.where(long, DIGITS, 1))[:, None]
        every = np.ones_like(long)
        place, column = down = np.nonzero([every, *[long] * (DIGITS - 1)])  # of each stacked digit
        across = down if weights is None else np.nonzero([every] * (2 * DIGITS))
        size = SPAN if weights is None else SPAN // 2  # a weighted digit has one more bit
        sums, longer = np.zeros((len(place), len(across[0])), np.int64), []
        for part in blocks.row_blocks(batch.stop, size, batch.start):
            M = self.block(part)
            left = np.empty((len(place), M.shape[1]))
            right = left if weights is None else _weigh(_head(M, units), weights[part])
            _peel(M, left[None, : len(M)])
            rest = _peel(M[long], left[len(M) :].reshape(DIGITS - 1, -1, M.shape[1]))
            longer.append((rest != 0).any(axis=0) | M[~long].any(axis=0))
            sums += np.dot(left, right.T).astype(np.int64)
        places = np.zeros((place[-1] + across[0][-1] + 1, len(long), len(long)), np.int64)
        np.add.at(places, (place[:, None] + across[0], column[:, None], across[1]), sums)
        if self.design.X_low is None:
            rows = rows[np.concatenate(longer)]
        tails = (self._tails(rows[part], units) for part in blocks.row_blocks(len(rows), SPAN))
        return sum(tails, Fixed.carried(places, -2))

    def _tails(self, rows: Any, units: Array) -> Fixed:
        """What these rows add beyond their first digits."""
        M = self.block(rows)
        head = _head(M, units)
        tail = self.with_low(M - head, rows)
        columns = np.flatnonzero(tail.digits.any(axis=(0, 2)))
        tail = tail[columns,]
        weighted = self.weighted(tail, rows).T
        cross, square = Fixed.of(head).times(weighted), tail.times(weighted)
        one, two = (np.zeros((len(each.digits), len(M), len(M))) for each in (cross, square))
        one[:, :, columns], two[:, columns[:, None], columns] = cross.digits, square.digits
        return Fixed(one + one.swapaxes(1, 2), cross.top) + Fixed(two, square.top)

    def _scale(self, M: Array, rows: Any) -> Array:
        for factor in self.factors:
            M *= factor
        if self.weights is not None:
            M *= self.roots[rows]
        return M


def _head(M: Array, units: Array) -> Array:
    return np.rint(M * units) / units


def _peel(rest: Array, digits: Array) -> Array:
    """Move the next digits out of `rest`, and return what is left."""
    for digit in digits:
        rest *= 2.0**BITS
        rest -= np.rint(rest, out=digit)
    return rest


def _weigh(head: Array, weights: Array) -> Array:
    """Stack the digits of the product, which has at most twice as many."""
    product, error = two_product(head, weights)
    digits = np.empty((2, DIGITS, *head.shape))
    rest = _peel(product, digits[0])
    error *= 2.0 ** (DIGITS * BITS)  # it begins in the last of those digits
    digits[0, -1] += (whole := np.rint(error))
    _peel(rest + (error - whole), digits[1])
    return digits.reshape(-1, len(weights))
