"""Chapter 5: Collinearity and the pseudoinverse."""

import numpy as np

from ols_lib.exercises.checker import Exercise, Sample
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array


def _sometimes_dependent(s: Sample) -> tuple[Array]:
    """Two trials are in units that defeat any fixed cut-off, and one has a small value to keep."""
    if len(s.y) == 9:
        return (s.A * [1, 1e-11],)
    unit = {7: 1e-20, 12: 1e20}.get(len(s.y), 1)
    return (unit * (s.A if len(s.y) % 2 else np.column_stack([s.A, 0.3 * s.x])),)


def _invert_above(A: Array, cutoff: float) -> Array:
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return Vt.T / np.where(s > cutoff, s, np.inf) @ U.T


EXERCISES = {
    "shared_coefficient": Number(0.5, {"That is the sum of the two coefficients.": 1}, places=2),
    "pinv": Exercise(
        _sometimes_dependent,
        lambda A: np.linalg.pinv(A, 1e-12),
        {
            "A singular value that is only rounding error got inverted.": lambda A: _invert_above(
                A, 0
            ),
            "Make the cut-off a share of the largest singular value.": lambda A: _invert_above(
                A, 1e-11
            ),
            "The cut-off is too high: a small singular value that is real got dropped.": (
                lambda A: np.linalg.pinv(A, 1e-6)
            ),
        },
    ),
    "shortest": Exercise(
        lambda s: (s.y, s.w),
        lambda b, v: b - (b @ v) / (v @ v) * v,
        {
            "v does not have norm 1: divide by v @ v.": lambda b, v: b - (b @ v) * v,
            "That is the projection onto v. Take it off b.": lambda b, v: (b @ v) / (v @ v) * v,
        },
    ),
}
