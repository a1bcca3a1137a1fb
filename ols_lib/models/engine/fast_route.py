"""The fast route: Cholesky on the centred normal equation, then one step of refinement.

It estimates its own error, and gives no answer rather than a doubtful one. The symbols and
numbered steps are those of "The fast route's error bound" in docs/engine.md.
"""

from dataclasses import dataclass

import numpy as np

from ols_lib.inputs import Array
from ols_lib.models.engine import accurate_residuals, blocks
from ols_lib.models.engine.error_free import two_product, two_sum
from ols_lib.models.engine.fast_gram import Shifted
from ols_lib.models.engine.interface import Design, Moments, Relations, Solution

ROUTE = "fast"
TOLERANCE = 5e-13  # relative error allowed in any coefficient or standard error
EPS = np.finfo(float).eps
GRAM_ERROR = 32 * EPS  # γ, in the Gram matrix once its diagonal is scaled to ones
SUM_ERROR = 256 * EPS  # σ, relative, in a long sum of repeated terms
CROWDED = 4  # a column whose share of the inverse factor is longer than this, squared, is replaced


class Declined(Exception):
    """The fast route cannot vouch for its answer."""


@dataclass(frozen=True)
class Factor:
    root: Array  # R
    centred_root: Array  # C
    scale: Array  # D, the lengths of the centred columns
    se_error: float  # relative, in the worst standard error (step 1)


def solve(design: Design, y: Array, weights: Array | None) -> tuple[Solution, Array] | None:
    """Return the solution and its residuals, or None. Data that is not finite gives None."""
    if design.X_low is not None or len(y) <= design.width or not design.X.shape[1]:
        return None
    with np.errstate(all="ignore"):  # an overflow fails the checks
        try:
            data = Shifted.of(design, y, weights)
            whole = data.gram()
            _require(np.all((np.diag(whole) > 1e-120) & (np.diag(whole) < 1e120)))
            G, moments = whole[data.start :, data.start :], data.moments(whole)
            factor = _factor(data, G)
            noise = moments.noise(design.precision)[data.start : -1]
            _require(np.linalg.norm(factor.root * noise[:, None], axis=0).max() < 0.5)
            return _refined(data, G, factor, moments)
        except (Declined, np.linalg.LinAlgError):
            return None


def _require(condition: np.bool_ | bool) -> None:
    if not condition:
        raise Declined


def _factor(data: Shifted, G: Array) -> Factor:
    """Correlation magnifies the Gram matrix's rounding error.

    If that is too much, each crowded column is replaced by the part of it that the earlier ones
    leave, whose products are summed afresh from the rows. This is CholeskyQR2 on those columns.
    """
    scale = np.sqrt(np.diag(G)[:-1])
    H = G[:-1, :-1] / np.outer(scale, scale)
    T = _inverse_factor(H)
    explained = np.sum((G[-1, :-1] / scale @ T) ** 2)
    _require(G[-1, -1] - explained > 1e-14 * G[-1, -1])  # too close a fit to be worth trying
    if (factor := _assess(data, T, T, scale)).se_error < TOLERANCE:
        return factor
    lengths = np.linalg.norm(T, axis=0)
    _require(2 * EPS * lengths.max() < TOLERANCE)  # the rounding in making the new columns
    crowded = lengths**2 > CROWDED
    S = np.where(crowded, T, np.eye(len(T)))
    products = data.products(T[:, crowded] / scale[:, None], np.flatnonzero(crowded))
    products[~crowded] /= scale[~crowded, None]
    H[:, crowded], H[crowded] = products, products.T
    T = _inverse_factor(H)
    factor = _assess(data, S @ T, T, scale)
    _require(factor.se_error < TOLERANCE)
    return factor


def _inverse_factor(H: Array) -> Array:
    return np.linalg.inv(np.linalg.cholesky(H).T)


def _assess(data: Shifted, scaled_root: Array, T: Array, scale: Array) -> Factor:
    """T is the inverse factor of the matrix that was summed, and holds its rounding error."""
    centred_root = scaled_root / scale[:, None]
    root = centred_root.copy()
    root[0] -= data.centre @ centred_root[-len(data.centre) :]
    magnification = np.sum((root @ T.T) ** 2, axis=1) / np.sum(root**2, axis=1)
    return Factor(root, centred_root, scale, magnification.max() * GRAM_ERROR / 2)


def _refined(data: Shifted, G: Array, factor: Factor, moments: Moments) -> tuple[Solution, Array]:
    design, weights, first = data.design, data.weights, int(data.design.intercept)
    effects = G[-1, :-1] @ factor.centred_root
    rough = factor.root @ effects
    rough[:first] += data.y_centre
    if weights is None:
        heaviest, bounds = 1.0, moments.lengths[1:-1]  # L, the features' unweighted lengths
    else:
        heaviest, bounds = weights.max(), np.sqrt(np.einsum("ij,ij->j", design.X, design.X))
    most_sse = abs(G[-1, -1] - effects @ effects) + 1e-10 * G[-1, -1]
    pull = np.sqrt(heaviest * most_sse)  # P
    residuals, gradient = accurate_residuals.residuals_and_gradient(
        design, data.y, weights, rough, bounds, pull
    )

    step = _centre_gradient(gradient, data.centre)[data.start :] @ factor.centred_root
    correction, size = factor.root @ step, float(np.linalg.norm(step))
    coef, coef_low = two_sum(rough, correction)
    length = _length(residuals, weights)
    if size > TOLERANCE * length:  # so close a fit that the step shows in it
        residuals -= design.X @ correction[first:] + correction[:first].sum()
        length = _length(residuals, weights)

    leak = EPS * 2.0**-accurate_residuals.BITS * np.sqrt(len(data.y))  # λ (step 3)
    terms = abs(rough[first:]) @ bounds + abs(rough[:first]).sum()
    rounding = leak * pull * bounds + SUM_ERROR * abs(gradient[1, 1:])  # δg
    _check(
        factor,
        coef,
        step_length=size,
        y_length=np.sqrt(G[-1, -1]),
        term_lengths=np.dot(abs(rough), moments.lengths[data.start : -1]),
        residual_length=length,
        residual_error=leak * np.sqrt(heaviest) * terms,
        gradient_error=float(np.linalg.norm(rounding / factor.scale[first:])),
    )

    effects += step
    effects[:first] = moments.scale * moments.means[-1]
    return Solution(
        route=ROUTE,
        coef=coef,
        working=(coef, coef_low),
        root=factor.root,
        centre=data.centre,
        centred_root=factor.centred_root,
        moments=moments,
        residual_length=length,
        effects=effects,
        relations=Relations(list(range(design.width)), [], np.empty((design.width, 0))),
    ), residuals


def _check(
    factor: Factor,
    coef: Array,
    step_length: float,
    y_length: float,
    term_lengths: float,
    residual_length: float,
    residual_error: float,
    gradient_error: float,
) -> None:
    """The three tests of step 4."""
    scaled_root = factor.centred_root * factor.scale[:, None]
    skew = GRAM_ERROR * np.sum(scaled_root**2)  # φ
    # A longer step than rounding can explain means that the Gram matrix is worse than was assumed.
    _require(step_length <= skew * y_length + GRAM_ERROR * term_lengths)
    _require(residual_error + EPS * step_length < TOLERANCE * residual_length)
    coef_error = (
        np.linalg.norm(factor.root, axis=1) * (skew * step_length + residual_error)
        + np.linalg.norm(factor.root @ scaled_root.T, axis=1) * gradient_error
    )
    _require(np.all(coef_error < TOLERANCE * abs(coef)))


def _centre_gradient(gradient: Array, centre: Array) -> Array:
    """From the two parts of [1, X]ᵀe to [1, X - centre]ᵀe."""
    (exact, small), shift = gradient, np.concatenate([[0.0], centre])
    product, error = two_product(shift, exact[:1])
    return (exact - product) + (small - shift * small[0] - error)


def _length(residuals: Array, weights: Array | None) -> float:
    def block(rows: slice) -> Array:  # `sum` adds pairwise, and a dot product does not
        squares = residuals[rows] ** 2
        return np.asarray(np.sum(squares if weights is None else weights[rows] * squares))

    return float(np.sqrt(blocks.pairwise_sum(block, blocks.row_blocks(len(residuals), 2**15))))
