"""The penalties to try: the caller's, or a range that suits the data."""

from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Array
from ols_lib.models.penalised.columns import Centred, Problem


def checked(penalties: Any) -> Array:
    grid = inputs.vector(penalties, "penalties")
    if grid.min() < 0:
        raise InputError(f"penalties must not be negative, but one is {grid.min()}.")
    return grid


def for_ridge(problem: Problem) -> Array:
    """A penalty halves a direction when it equals that direction's squared length."""
    squares = _to_choose_from(problem).sizes ** 2
    if not len(squares):
        return np.zeros(1)
    return _falling(100 * squares.sum(), 1e-8 * squares.min(), per_decade=4)


def for_lasso(problem: Problem) -> Array:
    """They fall from the least penalty that makes every slope zero."""
    columns = _to_choose_from(problem)
    pulls, sizes = abs(columns.M[:, -1] @ columns.scaled()), columns.sizes
    if not pulls.any():
        return np.zeros(1)
    # With more columns than rows, small penalties all fit the rows exactly, and are slow.
    depth = 1e-3 if len(sizes) >= len(problem.y) else 1e-6
    top = 2 * pulls.max() * (1 + 1e-12)  # so that rounding leaves no slope
    return _falling(top, top * depth * sizes.min() / sizes.max(), per_decade=12)


def _to_choose_from(problem: Problem) -> Centred:
    if (n := len(problem.y)) < 3:
        raise InputError(f"Choosing a penalty takes at least 3 rows, not {n}. Pass penalty=.")
    return Centred.of(problem)


def _falling(top: float, bottom: float, per_decade: int) -> Array:
    decades = np.log10(top) - np.log10(bottom)
    return np.geomspace(top, bottom, round(per_decade * decades) + 1)
