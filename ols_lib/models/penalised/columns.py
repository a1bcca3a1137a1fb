"""The data as a penalty sees it: centred, weighted, and with a scale for each column."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ols_lib.inputs import Array, Mask
from ols_lib.models.engine.interface import Design, Moments, row_lengths
from ols_lib.models.frame.build import model_frame, source_of
from ols_lib.models.record import Origin


@dataclass(frozen=True)
class Problem:
    """The rows to fit, as they were given."""

    design: Design
    y: Array
    weights: Array
    standardise: bool

    def take(self, rows: Mask) -> "Problem":
        return Problem(self.design.take(rows), self.y[rows], self.weights[rows], self.standardise)

    def misses(self, rows: Any, coefs: Array) -> Array:
        """These rows' weighted residuals, with a row of them for each row of coefficients."""
        predicted = coefs @ self.design.take(rows).dense().T
        return np.sqrt(self.weights[rows]) * (self.y[rows] - predicted)


def read(
    X: Any, y: Any, data: Any, intercept: bool, weights: Any, standardise: bool
) -> tuple[Problem, Origin]:
    frame = model_frame(source_of(X, y, intercept, data, others=[weights]), weights)
    frame.source.check()
    frame.selection.warn_beyond(0.5)
    n = len(frame.y)
    w = np.ones(n) if frame.weights is None else frame.weights
    record = Origin(frame.encoding, frame.selection, n, frame.rows)
    return Problem(frame.design, frame.y, w, standardise), record


@dataclass(frozen=True)
class Centred:
    intercept: bool
    M: Array  # a copy of [X, y], less `mean`, times the roots of the weights
    mean: Array  # zeros without an intercept
    lengths: Array  # of M's columns
    noise: Array  # the length of each feature's rounding
    scale: Array  # the penalty falls on slope × scale; infinite for a constant feature

    @classmethod
    def of(cls, problem: Problem) -> "Centred":
        design, w, intercept = problem.design, problem.weights, problem.design.intercept
        M = np.column_stack([design.X, problem.y])
        mean, total = np.zeros(M.shape[1]), np.sqrt(w.sum())
        for _ in range(2 if intercept else 0):  # the second pass removes the first one's rounding
            shift = w @ M / w.sum()
            M -= shift
            mean += shift
        if np.any(w != 1):
            M *= np.sqrt(w)[:, None]
        lengths = np.sqrt(np.einsum("ij,ij->j", M, M))
        extreme = (lengths < 1e-140) | (lengths > 1e140)  # their squares may be out of range
        lengths[extreme] = row_lengths(M.T[extreme])

        level, spread = (mean, lengths) if intercept else (lengths / total, 0 * lengths)
        moments = Moments(total, np.append(1, level), np.append(0, spread))
        spreads, noise = lengths[:-1], moments.noise(design.precision)[1:-1]
        scale = np.where(spreads > noise, spreads / total if problem.standardise else 1.0, np.inf)
        return cls(intercept, M, mean, lengths, noise, scale)

    @property
    def varies(self) -> Mask:
        return np.isfinite(self.scale)

    @property
    def sizes(self) -> Array:
        """The length of each feature that varies, once it is scaled."""
        return (self.lengths[:-1] / self.scale)[self.varies]

    def scaled(self) -> Array:
        return self.M[:, :-1] / self.scale

    def coefficients(self, slopes: Array) -> Array:
        """Put the intercept, if there is one, before each row of slopes."""
        if not self.intercept:
            return slopes
        return np.column_stack([self.mean[-1] - slopes @ self.mean[:-1], slopes])
