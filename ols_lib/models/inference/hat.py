"""The hat matrix QQᵀ, a block of Q's rows at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ols_lib.inputs import Array
from ols_lib.models.engine import blocks
from ols_lib.models.engine.interface import Design, Solution
from ols_lib.models.frame.encoding import Levels

RowsOfQ = Callable[[slice | np.ndarray], Array]

NEAR_ONE = 1 - 1e-4  # beyond this, subtracting a leverage from 1 would lose too many digits
WHOLE = 1 - 1e-10  # a share above this is all of it, but for rounding


@dataclass(frozen=True)
class Hat:
    design: Design
    weights: Array | None
    solution: Solution
    levels: Levels | None = None  # those absorbed, which Q leaves out

    def rows(self, which: slice | np.ndarray) -> Array:
        Q = self.solution.coordinates(self.design.take(which))
        return Q if self.weights is None else Q * np.sqrt(self.weights[which, None])

    def blocks(self) -> Iterator[tuple[slice, Array]]:
        return _blocks(self.rows, self.design.X)

    def weighted(self, values: Array) -> Array:
        return values if self.weights is None else np.sqrt(self.weights) * values

    def leverages(self) -> tuple[Array, Array]:
        h, room = leverages(self.rows, self.design.X, self.solution.magnification())
        if self.levels is None:
            return h, room
        weights = 1 if self.weights is None else self.weights
        h = h + weights / self.levels.totals[self.levels.of_rows]  # its share of its level's mean
        h[h > WHOLE] = 1
        return h, 1 - h

    @property
    def rank(self) -> int:
        return self.solution.rank + (len(self.levels.totals) if self.levels else 0)


def leverages(rows_of: RowsOfQ, X: Array, magnification: float) -> tuple[Array, Array]:
    """Each row's leverage h, and 1 - h, which is exactly zero where the others say nothing of it.

    Q is an orthonormal basis for X, whose rounding errors are magnified by so much.
    """
    if rows_of(slice(0, 1)).shape[1] == len(X):
        return np.ones(len(X)), np.zeros(len(X))
    h = np.concatenate([np.einsum("ij,ij->i", Q, Q) for _, Q in _blocks(rows_of, X)])
    room = 1 - h
    if len(high := np.flatnonzero(h > NEAR_ONE)):
        # As HH = H, h(1 - h) is the sum of the other squares in H's row. That needs no subtraction.
        mine, total = rows_of(high), np.zeros(len(high))
        for rows, Q in _blocks(rows_of, X):
            H = Q @ mine.T
            H[np.arange(rows.start, rows.stop)[:, None] == high] = 0
            total += np.einsum("ij,ij->j", H, H)
        rounding = 64 * np.finfo(float).eps * magnification
        room[high] = np.where(total > rounding**2, total, 0.0) / h[high]
        h[high] = 1 - room[high]
    return h, room


def _blocks(rows_of: RowsOfQ, X: Array) -> Iterator[tuple[slice, Array]]:
    for rows in blocks.row_blocks(len(X), blocks.block_rows(X, least=1024)):
        yield rows, rows_of(rows)
