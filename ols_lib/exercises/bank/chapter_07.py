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
    "stored_value": Number(
        5.67,
        {"Three significant digits are two decimals here.": 5.7},
        places=2,
        label="(a) the stored number",
    ),
    "cancelled_answer": Number(
        0.02,
        {"That is the exact answer. Round each number first.": 0.025},
        places=3,
        label="(b) its answer",
    ),
    "cancelled_error": Number(
        0.2, {"Divide by the true value.": 0.005}, places=1, label="(c) the relative error"
    ),
    "kappa_from_values": Number(
        10000, {"Divide the largest by the smallest.": 4}, label="(a) the condition number"
    ),
    "largest_relative_error": Number(
        0.01,
        {"The data's errors are magnified by the condition number, not by its square.": 100},
        places=2,
        label="(b) the relative error",
    ),
    "digits_lost": Number(
        8, {"The normal equation squares the condition number.": 4}, label="(c) the digits lost"
    ),
    "last_unknown": Number(
        3, {"Divide by the diagonal entry.": 15}, label="(a) the last coefficient"
    ),
    "middle_unknown": Number(
        2, {"Take off the last coefficient's part first.": 3.5}, label="(b) the middle coefficient"
    ),
    "first_unknown": Number(
        3, {"Take off the other two parts first.": 8.5}, label="(c) the first coefficient"
    ),
    "r_top_left": Number(5, {"Take the square root.": 25}, label="(a) the first diagonal entry"),
    "r_bottom_right": Number(
        2, {"That is the dot product with Q1.": 5}, label="(b) the second diagonal entry"
    ),
    "qr_coefficient": Number(
        1.5,
        {"That is the second coefficient.": 0.5, "Take off the second column's part first.": 2},
        places=1,
        label="(c) the first coefficient",
    ),
}
