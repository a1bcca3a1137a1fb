"""The fast route: Cholesky on the centred normal equation, then one step of refinement.

It estimates its own error, and gives no answer rather than a doubtful one.
"""

import numpy as np

from ols_lib.inputs import Array
from ols_lib.models.engine import blocks, split
from ols_lib.models.engine.error_free import two_product, two_sum
from ols_lib.models.engine.gram import rough_mean, shifted_gram
from ols_lib.models.engine.problem import Design, Relations, Solution, noise

ROUTE = "fast (Cholesky with refinement)"
TOLERANCE = 5e-13  # relative error allowed in any coefficient or standard error
EPS = np.finfo(float).eps
GRAM_ERROR = 32 * EPS  # in an entry of the Gram matrix, once its diagonal is scaled to ones


def solve(design: Design, y: Array, weights: Array | None) -> tuple[Solution, Array] | None:
    """Return the solution and its residuals, or None. Data that is not finite gives None."""
    if design.X_low is not None or len(y) <= design.width or not design.X.shape[1]:
        return None
    with np.errstate(all="ignore"):  # an overflow fails the checks below
        try:
            return _attempt(design, y, weights)
        except np.linalg.LinAlgError:
            return None


def _attempt(design: Design, y: Array, weights: Array | None) -> tuple[Solution, Array] | None:
    X, first = design.X, int(design.intercept)
    centre, y_centre = np.zeros(X.shape[1]), 0.0
    if first:
        centre, y_centre = rough_mean(X, weights), rough_mean(y[:, None], weights)[0]
    G = shifted_gram(X, centre, y, y_centre, weights)[1 - first :, 1 - first :]
    if not np.all((np.diag(G) > 1e-120) & (np.diag(G) < 1e120)):
        return None

    scale = np.sqrt(np.diag(G)[:-1])
    L = np.linalg.cholesky(G[:-1, :-1] / np.outer(scale, scale))
    scaled_root = np.linalg.inv(L).T
    centred_root, R = scaled_root / scale[:, None], L.T * scale
    root = _uncentre(centred_root, centre)
    unit_se = np.linalg.norm(root, axis=1)
    # An error E in the scaled Gram matrix changes variance j by vᵀEv, with v as below.
    magnification = np.sum((root @ scaled_root.T) ** 2, axis=1) / unit_se**2
    if not magnification.max() * GRAM_ERROR / 2 < TOLERANCE:
        return None

    projection = G[-1, :-1] @ centred_root
    rough = root @ projection
    rough[:first] += y_centre
    R_raw = R + np.outer(R[:, 0], np.concatenate([np.zeros(first), centre]))
    lengths = np.linalg.norm(R_raw, axis=0)
    heaviest = 1.0 if weights is None else weights.max()
    bounds = lengths[first:] if weights is None else np.sqrt(np.einsum("ij,ij->j", X, X))
    pull = np.sqrt(heaviest * (abs(G[-1, -1] - projection @ projection) + 1e-10 * G[-1, -1]))
    residuals, gradient = split.residuals_and_gradient(design, y, weights, rough, bounds, pull)

    step = _centre_gradient(gradient, centre)[1 - first :] @ centred_root
    correction = root @ step
    coef, coef_low = two_sum(rough, correction)
    length = _length(residuals, weights)
    if np.linalg.norm(step) > TOLERANCE * length:  # so close a fit that the step shows in it
        residuals -= X @ correction[first:] + correction[:first].sum()
        length = _length(residuals, weights)

    # Rounding in the split products, taken as if it never averaged out over the rows.
    leak = EPS * 2.0**-split.BITS * np.sqrt(len(y))
    terms = np.abs(rough[first:]) @ bounds + np.abs(rough[:first]).sum()
    residual_error = leak * terms * np.sqrt(heaviest) + EPS * np.linalg.norm(step)
    gradient_error = leak * pull * np.linalg.norm(bounds / scale[first:])
    if weights is not None:
        gradient_error += 4 * EPS * length / np.sqrt(len(y))  # in multiplying by the weights
    step_error = np.sqrt(magnification) * gradient_error
    step_error += magnification.max() * GRAM_ERROR * np.linalg.norm(step)
    if not (
        residual_error < TOLERANCE * length
        and np.all(unit_se * (residual_error + step_error) < TOLERANCE * np.abs(coef))
    ):
        return None

    if np.linalg.norm(root * noise(lengths, 0 * lengths, design.precision)[:, None]) >= 0.5:
        return None

    return Solution(
        route=ROUTE,
        coef=coef,
        coef_low=coef_low,
        root=root,
        centre=centre,
        centred_root=centred_root,
        lengths=lengths,
        spreads=np.linalg.norm(R[first:], axis=0),
        typical=lengths[first:] / np.sqrt(len(y) if weights is None else weights.sum()),
        residual_length=length,
        effects=np.append(R_raw[:first] @ coef, R[first:, first:] @ coef[first:]),
        relations=Relations.none(design.width),
    ), residuals


def _uncentre(centred_root: Array, centre: Array) -> Array:
    root = centred_root.copy()
    root[0] -= centre @ centred_root[-len(centre) :]
    return root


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
