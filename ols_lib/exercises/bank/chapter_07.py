"""Chapter 7: Floating point and QR."""

import numpy as np

from ols_lib import solvers
from ols_lib.exercises.checker import TALL, Exercise
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array

# Columns so alike that classical Gram-Schmidt keeps few digits.
NEARLY_EQUAL = np.vstack([np.ones(3), 1e-6 * np.eye(3)])


def _orthonormal(A: Array) -> Array:
    Q, R = solvers.householder(A)
    return Q * np.sign(np.diag(R))


EXERCISES = {
    "digits_kept": Number(
        6, {"That is what QR keeps.": 11, "That is how many are lost.": 10}, places=0
    ),
    "variance": Exercise(
        lambda s: (s.x,),
        lambda x: np.var(x),
        {
            "It is right for values near zero, but not for the same values with 1e9 added.": (
                lambda x: np.mean(x**2) - np.mean(x) ** 2
            ),
            "Divide by n here, not by n - 1.": lambda x: np.var(x, ddof=1),
        },
        unusual=[(TALL.x + 1e9,), (TALL.y - 1e9,)],
    ),
    "scaled_condition": Exercise(
        lambda s: (s.A * 10.0 ** np.arange(len(s.b)),),
        lambda A: np.linalg.cond(A / np.linalg.norm(A, axis=0)),
        {
            "Scale each column by its own norm first.": np.linalg.cond,
            "That is for A.T @ A, which has the square.": (
                lambda A: np.linalg.cond(A / np.linalg.norm(A, axis=0)) ** 2
            ),
        },
        unusual=[(TALL.X * [1e3, 1, 1e-3],)],
    ),
    "orthonormalise": Exercise(
        lambda s: (s.A,),
        _orthonormal,
        {
            "Each column has norm 1, but they are not orthogonal.": (
                lambda A: A / np.linalg.norm(A, axis=0)
            ),
            "Divide each residual by its norm.": (
                lambda A: _orthonormal(A) * abs(np.diag(solvers.householder(A)[1]))
            ),
            "That is still classical Gram-Schmidt: it loses orthogonality when A is "
            "ill-conditioned.": lambda A: solvers.gram_schmidt(A)[0],
        },
        unusual=[(TALL.X,), (NEARLY_EQUAL,)],
    ),
}
