"""A model's derivatives by central differences, with a step to suit each coefficient."""

from collections.abc import Callable

import numpy as np

from ols_lib.inputs import Array
from ols_lib.models.engine.interface import row_lengths

Function = Callable[[Array], Array]

EPS = np.finfo(float).eps
GOOD = 2e-10  # a relative error that ends the search for a better step
TRIES = 12


def jacobian(f: Function, b: Array, steps: Array) -> Array:
    """A column for each coefficient, of zeros where no step shows a slope. Updates `steps`.

    A coefficient's size is no guide to its step: it may be zero, or the place of a narrow peak. So
    the step is moved until the two errors balance. Rounding's falls as 1/h, and the bend's grows
    as h².
    """
    middle = f(b)
    J = np.zeros((len(middle), len(b)))
    for j, unit in enumerate(np.eye(len(b))):
        h, least = steps[j], 0.25
        for _ in range(TRIES):
            up, down = b + h * unit, b - h * unit
            above, below = f(up), f(down)
            rise = row_lengths(above - below)
            is_unseen = row_lengths(above - middle) <= 10 * EPS * row_lengths(middle)
            if is_unseen or not 0 < rise < np.inf:
                h *= 1e3 if is_unseen else 1e-3  # lost in the rounding, or far too long
                continue
            rounding = EPS * row_lengths(above) / rise + EPS
            bend = (row_lengths(above - 2 * middle + below) / rise) ** 2
            if rounding + bend < least:
                least, steps[j] = float(rounding + bend), h
                J[:, j] = (above - below) / (up[j] - down[j])
            change = np.cbrt(rounding / max(bend, 1e-9 * rounding))
            if least < GOOD or 0.5 < change < 2:
                break
            h *= change
    return J


def first_steps(b: Array) -> Array:
    return np.cbrt(EPS) * np.where(b, abs(b), 1)
