"""Sums over the roughly centred rows, in ordinary floats, for the fast route."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ols_lib.inputs import Array
from ols_lib.models.engine import blocks
from ols_lib.models.engine.interface import Design, Moments


@dataclass(frozen=True)
class Shifted:
    """The matrix √W [1, X - centre, y - y_centre], which is only ever made a block at a time."""

    design: Design
    y: Array
    weights: Array | None
    centre: Array
    y_centre: float

    @classmethod
    def of(cls, design: Design, y: Array, weights: Array | None) -> "Shifted":
        if not design.intercept:
            return cls(design, y, weights, np.zeros(design.width), 0.0)
        centre, y_centre = (_rough_mean(each, weights) for each in (design.X, y[:, None]))
        return cls(design, y, weights, centre, y_centre[0])

    @property
    def start(self) -> int:
        """The first of the columns that belong to the design."""
        return 1 - self.design.intercept

    def gram(self) -> Array:
        m = len(self.centre)

        def block(B: Array, ends: Array) -> Array:
            G = np.empty((m + 2, m + 2))
            G[1:-1, 1:-1] = np.dot(B.T, B)  # `@` would keep the GIL for so small a result
            G[:: m + 1, 1:-1] = np.dot(ends, B)
            G[1:-1, :: m + 1] = G[:: m + 1, 1:-1].T
            G[:: m + 1, 0], G[:: m + 1, -1] = ends @ ends[0], ends @ ends[1]
            return G

        return self._sum(block)

    def products(self, S: Array, columns: Any) -> Array:
        """With these columns of the design replaced by A @ S, their products with all of them."""
        first = int(self.design.intercept)

        def block(B: Array, ends: Array) -> Array:
            new = np.dot(S[first:].T, B.T)
            if first:
                new += S[0, :, None] * ends[0]
            B[:, columns - first] = new.T
            with_features = np.dot(new, B).T
            return np.vstack([new @ ends[0], with_features]) if first else with_features

        return self._sum(block)

    def moments(self, G: Array) -> Moments:
        offsets = G[0] / G[0, 0]
        centred = np.array([np.diag(G) - offsets * G[0], G[-1] - offsets * G[0, -1]])
        centred[:, 0] = 0
        means = offsets + np.concatenate([[0], self.centre, [self.y_centre]])
        return Moments.of(np.sqrt(G[0, 0]), means, np.sqrt(abs(centred[0])), centred[1])

    def _sum(self, term: Callable[[Array, Array], Array]) -> Array:
        """Add up term(features, [ones, y]) over the blocks of rows."""
        X, weights = self.design.X, self.weights
        size = blocks.block_rows(X, least=1024)

        def run(part: slice) -> Array:
            shift, buffer = blocks.scratch(X, size, self.centre), blocks.scratch(X, size)
            border = np.ones((2, size))

            def block(rows: slice) -> Array:
                count = rows.stop - rows.start
                B, ends = np.subtract(X[rows], shift[:count], out=buffer[:count]), border[:, :count]
                np.subtract(self.y[rows], self.y_centre, out=ends[1])
                if weights is not None:
                    root = np.sqrt(weights[rows])
                    B *= root[:, None]
                    ends = ends * root
                return term(B, ends)

            return blocks.pairwise_sum(block, blocks.row_blocks(part.stop, size, part.start))

        return blocks.threaded_sum(run, X)


def _rough_mean(X: Array, weights: Array | None) -> Array:
    """Column means with only a few bits of the spread, so that integers stay exact when shifted."""
    sample = X[:: len(X) // 512 + 1 | 1]
    mean = sample.mean(axis=0) if weights is None else weights @ X / weights.sum()
    exponent = np.frexp(np.abs(sample - mean).mean(axis=0))[1] - 5
    return np.ldexp(np.rint(np.ldexp(mean, -exponent)), exponent)
