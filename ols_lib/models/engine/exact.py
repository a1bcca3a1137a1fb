"""The exact route: the normal equation, formed without rounding and solved in 80 digits or more.

Forming AᵀA squares the condition number, which costs at most 30 of those digits.
"""

import decimal
from contextlib import AbstractContextManager
from decimal import Decimal

import numpy as np

from ols_lib.errors import InputError
from ols_lib.inputs import Array
from ols_lib.models.engine import problem, split
from ols_lib.models.engine.basis import NEGLIGIBLE, Basis, Inner, shortest
from ols_lib.models.engine.integer_gram import Decimals, decimals, exact_gram
from ols_lib.models.engine.problem import Design, Relations, Solution

ROUTE = "exact (normal equation in extended precision)"
PRECISION = 80
ZERO = Decimal("1e-30")  # a term this far below y is the rounding of a weight's root or a power


def arithmetic(extra_digits: int = 0) -> AbstractContextManager[decimal.Context]:
    """A decimal context of our own, whatever the caller has done to theirs."""
    return decimal.localcontext(decimal.Context(prec=PRECISION + extra_digits))


def solve(design: Design, y: Array, weights: Array | None) -> tuple[Solution, Array]:
    """Return the solution and its residuals. The data must be finite, the weights positive."""
    with arithmetic():
        if len(y) >= design.width:
            G = exact_gram(design, y, weights)
            inner: Inner = lambda i, j: G[i, j]  # noqa: E731
        else:  # wider than tall: the Gram matrix would be larger than the data
            M = decimals(np.column_stack([design.dense(), y]))
            if design.X_low is not None:
                M[:, int(design.intercept) : -1] += decimals(design.X_low)
            if weights is not None:
                M *= np.sqrt(decimals(weights))[:, None]
            inner = lambda i, j: M[:, j] @ M[:, i]  # noqa: E731
        solution = from_products(
            inner, design.width, design.intercept, len(y), ROUTE, precision=design.precision
        )
    if solution.residual_length == 0:
        return solution, np.zeros(len(y))
    return solution, split.residuals(design, y, solution.coef, solution.coef_low)


def from_products(
    inner: Inner,
    width: int,
    intercept: bool,
    n: int,
    route: str,
    noise: Decimals | None = None,
    precision: Array | None = None,
) -> Solution:
    """Solve from the inner products of the columns of [A, y]. `noise` adds to their rounding."""
    first = int(intercept)
    squares = np.array([inner([j], j)[0] for j in range(width + 1)])
    lengths, y_square = np.sqrt(squares[:-1]), squares[-1]
    spreads = lengths
    if intercept:
        sums = inner(list(range(width)), 0)
        spreads = np.sqrt(abs(squares[:-1] - sums**2 / sums[0]))
    rounding = problem.noise(lengths.astype(float), spreads.astype(float) * intercept, precision)
    noise = decimals(rounding) + (0 if noise is None else noise)
    basis = Basis(inner, range(width), noise, min(n, width))
    dependent = sorted(set(range(width)) - set(basis.columns))

    projection = basis.coordinates(inner(basis.columns, width))
    coef = np.full(width, Decimal(0))
    coef[basis.columns] = basis.combination(projection)
    coef[abs(coef) * lengths < ZERO * y_square.sqrt()] = Decimal(0)
    recipes = basis.recipes(dependent)
    if dependent:
        sizes = [length.adjusted() for length in lengths if length] or [0]
        with arithmetic(2 * (max(sizes) - min(sizes))):  # "shortest" mixes the columns' units
            coef[basis.columns], coef[dependent] = shortest(coef[basis.columns], recipes)

    def length(square: Decimal) -> float:
        return float(square.sqrt()) if square > NEGLIGIBLE * y_square else 0.0

    root = np.full((width, len(basis.columns)), Decimal(0))
    root[basis.columns] = basis.root
    centred_root, centre = root.copy(), np.zeros(width - first)
    if intercept:
        centre = (sums[1:] / sums[0]).astype(float)
        centred_root[0] += decimals(centre) @ root[1:]

    rounded = coef.astype(float)
    if not np.isfinite(rounded).all():
        raise InputError("A coefficient is too large for float64. Change the units of X or y.")
    sse = y_square - projection @ projection
    return Solution(
        route=route,
        coef=rounded,
        coef_low=(coef - decimals(rounded)).astype(float),
        root=root.astype(float),
        centre=centre,
        centred_root=centred_root.astype(float),
        lengths=lengths.astype(float),
        spreads=spreads.astype(float),
        typical=(lengths[first:] / (lengths[0] if intercept else Decimal(n).sqrt())).astype(float),
        residual_length=length(sse) if n > len(basis.columns) else 0.0,
        effects=np.array([float(p) if length(p * p) else 0.0 for p in projection]),
        relations=Relations(
            basis.columns,
            dependent,
            recipes.astype(float),
            8
            * (rounding[basis.columns] @ abs(recipes.astype(float)) + rounding[dependent])
            / n**0.5,
        ),
    )
