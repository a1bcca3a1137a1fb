"""Of all the coefficients that give the same fit, the shortest."""

from typing import Any

import numpy as np

from ols_lib.inputs import Array
from ols_lib.models.engine.error_free import Pair, dot, two_sum

TAME = 2.0**12  # with no recipe larger than this, the sums below lose nothing to cancellation


def shortest(coef: Pair, recipes: Pair) -> tuple[Array, Array]:
    """Share the basis columns' coefficients with the dependent columns.

    With Z the recipes, the solutions are all (u, v) with u + Zv = coef. The shortest has v = Zᵀu,
    and so (I + ZZᵀ)u = coef, which is refined in twice the precision.
    """
    used, shared = recipes[0].any(axis=1), coef[0].copy()
    (Z, Z_low), (c, c_low) = ((high[used], low[used]) for high, low in (recipes, coef))
    root = np.linalg.inv(np.linalg.qr(np.vstack([np.eye(len(Z)), Z.T]), mode="r"))
    u = root @ (c @ root), np.zeros(len(Z))
    for _ in range(2):
        given, given_low = dot((Z, Z_low), dot((Z.T, Z_low.T), u))
        kept, error = two_sum(c, -given)
        step = (kept - u[0]) + (error + c_low - given_low - u[1])
        u = two_sum(u[0], u[1] + root @ (step @ root))
    shared[used] = u[0]
    return shared, dot((Z.T, Z_low.T), u)[0]


def tamer(basis: list[int], dependent: list[int], Z: Array, exponents: Any) -> list[int]:
    """Swap dependent columns into the basis for as long as a recipe is far above 1.

    Z is in scaled units, and each column's own are 2**exponent of those.
    """
    basis, dependent, Z = list(basis), list(dependent), Z.copy()
    for _ in range(4 * len(basis)):
        sizes = np.where(Z, np.frexp(Z)[1] + exponents[dependent] - exponents[basis, None], 0)
        i, j = np.unravel_index(sizes.argmax(), Z.shape)
        if sizes[i, j] < 4:
            break
        row, column, pivot = Z[i] / Z[i, j], Z[:, j].copy(), Z[i, j]
        taken = np.outer(column, row)
        Z = np.where(abs(Z - taken) > 1e-9 * abs(taken), Z - taken, 0)  # the rest is rounding
        Z[i], Z[:, j] = row, -column / pivot
        Z[i, j], basis[i], dependent[j] = 1 / pivot, dependent[j], basis[i]
    return basis
