"""The exact route: one solver for the exact summary, whether its rows came whole or in chunks."""

import numpy as np

from ols_lib.errors import InputError
from ols_lib.inputs import Array
from ols_lib.models.engine import accurate_residuals, blocks, minimum_norm
from ols_lib.models.engine.error_free import Pair
from ols_lib.models.engine.exact_gram import EMPTY, Gram, WideGram
from ols_lib.models.engine.fixed_point import FLOOR, Fixed
from ols_lib.models.engine.interface import Design, Moments, Relations, Solution
from ols_lib.models.engine.rank import Basis

ROUTE = "exact"
ROUNDS = 8  # of choosing the basis anew; one is usual
ZERO = 1e-30  # a term this far below y is only the rounding of the coefficients
PERFECT = 1e-20  # and residuals this far below it are zero


def solve(design: Design, y: Array, weights: Array | None) -> tuple[Solution, Array]:
    """Return the solution and its residuals. The data must be finite, the weights positive."""
    gram = (Gram if len(y) >= design.width else WideGram).of(design, y, weights)
    solution = from_summary(gram, design.intercept, design.precision)
    if solution.residual_length == 0:
        return solution, np.zeros(len(y))
    # Without weights, the summary's scales save a pass over X.
    bounds = np.ldexp(0.25, gram.exponents[1:-1]) if weights is None else blocks.largest(design.X)
    return solution, accurate_residuals.residuals(design, y, solution.working, bounds)


def from_summary(gram: Gram | WideGram, intercept: bool, precision: Array | None) -> Solution:
    """The summary's columns are [1, X, y], so the design's begin at `start`."""
    start, last = 1 - intercept, len(gram.exponents) - 1
    exponents = np.where(gram.exponents == EMPTY, 0, gram.exponents)
    scaled = _moments(gram)
    noise = scaled.noise(precision)
    basis = Basis.find(gram, list(range(start, last)), noise)
    dependent = sorted(set(range(start, last)) - set(basis.columns))
    working, square = _coefficients(basis, scaled, exponents)
    coef, recipes = working[0], np.empty((2, len(basis.columns), 0))
    if dependent:
        recipes = np.array(basis.recipes(dependent, noise))
        coef = _shortest(basis, dependent, recipes, working, scaled, exponents, noise)
    if not np.isfinite([coef, working[0]]).all():
        raise InputError("A coefficient is too large for float64. Change the units of X or y.")

    root, centred_root = _roots(basis, scaled, intercept)
    effects = _effects(basis, scaled, intercept)
    perfect = square <= (PERFECT * scaled.lengths[-1]) ** 2 or gram.n == len(basis.columns)

    with np.errstate(over="ignore"):
        raw = np.ldexp(recipes[0], exponents[dependent] - exponents[basis.columns, None])
    slack = 8 * (noise[basis.columns] @ abs(recipes[0]) + noise[dependent]) / scaled.scale
    slack = np.ldexp(slack, exponents[dependent])
    moments = _in_units(scaled, exponents)
    return Solution(
        route=ROUTE,
        coef=coef[start:],
        working=(working[0][start:], working[1][start:]),
        root=np.ldexp(root, -exponents[:-1, None])[start:],
        centre=moments.means[1:-1] if intercept else np.zeros(last - 1),
        centred_root=np.ldexp(centred_root, -exponents[:-1, None])[start:],
        moments=moments,
        residual_length=0.0 if perfect else float(np.ldexp(np.sqrt(square), exponents[-1])),
        effects=np.ldexp(effects, exponents[-1]),
        relations=Relations(
            [j - start for j in basis.columns],
            [j - start for j in dependent],
            raw,
            slack / moments.scale,
        ),
    )


def _moments(gram: Gram | WideGram) -> Moments:
    """In scaled units, where a row's "one" is means[0], and the total weight counts as 1."""
    every = np.arange(len(gram.exponents))
    ends = gram.block([0, every[-1]], every)
    sums, weight = ends[0,], ends[0, :1]
    squares = (gram.diagonal().each(weight) - sums.each(sums)).value() / weight.value()
    with_y = (ends[1,].each(weight) - sums.each(sums[-1:,])).value() / weight.value()
    spreads = np.sqrt(np.maximum(squares, 0))
    return Moments.of(1.0, sums.value() / np.sqrt(weight.value()), spreads, with_y)


def _in_units(scaled: Moments, exponents: np.ndarray) -> Moments:
    means = np.ldexp(scaled.means / scaled.means[0], exponents - exponents[0])
    scale = float(np.ldexp(scaled.means[0], exponents[0]))
    return Moments(scale, means, np.ldexp(scaled.spreads, exponents), scaled.correlations)


def _roots(basis: Basis, scaled: Moments, intercept: bool) -> tuple[Array, Array]:
    """For the design as it is, and centred, where the row of the ones is a sum that cancels."""
    root = np.zeros((len(scaled.means) - 1, len(basis.columns)))
    root[basis.columns] = basis.root
    centred = root.copy()
    if intercept:
        means = Fixed.of(scaled.means[None, basis.columns] / scaled.means[0])
        centred[0] = means.times(basis.R).value() @ basis.polish
    return root, centred


def _effects(basis: Basis, scaled: Moments, intercept: bool) -> Array:
    """y's mean is taken off exactly, so that a large one leaves no rounding in the rest."""
    ones, y = (basis.gram.block(basis.columns, [j]) for j in (0, len(scaled.means) - 1))
    if intercept:
        y -= ones.times(Fixed.of(scaled.means[None, -1:] / scaled.means[0]))
    effects = basis.coordinates(y, FLOOR)[:, 0]
    effects[: int(intercept)] = scaled.means[-1]
    return np.where(abs(effects) < PERFECT * scaled.lengths[-1], 0, effects)


def _coefficients(basis: Basis, scaled: Moments, exponents: np.ndarray) -> tuple[Pair, float]:
    """In the data's units, with zeros outside the basis; and the SSE, in scaled units."""
    B, square = basis.left_over([len(exponents) - 1], FLOOR + 30)
    parts = np.zeros((2, len(exponents) - 1))
    parts[:, basis.columns] = np.array(B.pair())[:, :, 0]
    parts[:, abs(parts[0]) * scaled.lengths[:-1] < ZERO * scaled.lengths[-1]] = 0
    with np.errstate(over="ignore"):
        high, low = np.ldexp(parts, exponents[-1] - exponents[:-1])
    return (high, low), float(square[0, 0])


def _shortest(
    basis: Basis,
    dependent: list[int],
    recipes: Array,
    coef: Pair,
    scaled: Moments,
    exponents: np.ndarray,
    noise: Array,
) -> Array:
    """Shortness mixes the columns' units, so the basis may have to be chosen anew to suit them."""
    for _ in range(ROUNDS):
        with np.errstate(over="ignore"):
            high, low = np.ldexp(recipes, exponents[dependent] - exponents[basis.columns, None])
        if np.abs(high).max(initial=0) <= minimum_norm.TAME:
            shared, pair = coef[0].copy(), (coef[0][basis.columns], coef[1][basis.columns])
            shared[basis.columns], shared[dependent] = minimum_norm.shortest(pair, (high, low))
            return shared
        chosen = minimum_norm.tamer(basis.columns, dependent, recipes[0], exponents)
        other = Basis.find(basis.gram, chosen, noise / 16)  # the rank is settled already
        if len(other.columns) < len(chosen):
            break
        basis, dependent = other, sorted({*basis.columns, *dependent} - set(chosen))
        recipes = np.array(basis.recipes(dependent, noise))
        coef = _coefficients(basis, scaled, exponents)[0]
    return coef[0]  # any shorter solution would be trading on the columns' rounding
