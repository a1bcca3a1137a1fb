"""The lasso's solver: minimise ‖y - Ab‖² / 2 + Σ charge × |b|, for columns of length one.

Once we know which slopes are not zero, and their signs, the problem is linear. So the solver
searches for that *active set*, and keeps a QR factorisation of its columns up to date.
"""

import numpy as np
from scipy.linalg import cho_solve, qr_delete, qr_insert
from scipy.linalg.lapack import dgeqrt, dpotrf, dpstrf, dtrcon, dtrtrs

from ols_lib.errors import InputError
from ols_lib.inputs import Array, Positions

CONDITION = 1e4  # the Gram matrix squares a condition number, and this one leaves 8 digits
CROWDED = 1e-3  # a column is crowded if the others leave less than this of it
APART = 0.1  # if the others leave more than this of a column, the Gram matrix keeps its digits
TOLERANCE = 1e-11  # on the optimality conditions, as a share of the terms that they add up


def minimise(M: Array, charges: Array, noise: Array) -> Array:
    """The slopes for each row of `charges`, which should fall from one row to the next.

    M is [A, y], with y of length one or zero. `noise` is the rounding that A's columns may carry.
    """
    A, y = _compressed(M)
    search = _Search(A, y, noise)
    slopes = np.array([search.solve(charge) for charge in charges])

    # The optimality conditions: no column's pull passes its charge, and an active one's equals it.
    residuals = y - slopes @ A.T
    pulls = residuals @ A
    allowed = np.maximum(charges, np.outer(np.linalg.norm(residuals, axis=1), search.doubt))
    gaps = np.where(slopes, abs(pulls - np.copysign(charges, slopes)), abs(pulls) - allowed)
    if not np.all(gaps <= TOLERANCE * (1 + abs(slopes).sum(axis=1, keepdims=True))):
        raise InputError(
            "Rounding kept the lasso from its minimum. Raise the penalty, or leave out columns "
            "that are nearly dependent."
        )
    return slopes


def _compressed(M: Array) -> tuple[Array, Array]:
    """The same problem in few rows. A last row of zeros leaves room for a dependent column."""
    rows, width = len(M), M.shape[1] - 1
    if rows > width:
        R, failed = dpotrf((G := M.T @ M)[:-1, :-1])
        if not failed and dtrcon(R)[0] > 1 / CONDITION:
            M = np.column_stack([R, dtrtrs(R, G[:-1, -1], trans=1)[0]])
        else:  # the Gram matrix has lost too many digits
            M = _from_rows(M, G)
    M = np.vstack([M, np.zeros(width + 1)])
    return M[:, :-1], M[:, -1].copy()


def _from_rows(M: Array, G: Array) -> Array:
    """Trust G for columns that stand well apart, and factorise what those leave of the rest."""
    R, order, count, _ = dpstrf(G[:-1, :-1], tol=APART**2)
    R, apart = np.triu(R[:count, :count]), order[:count] - 1
    rest = np.setdiff1d(np.arange(len(G)), apart)
    if count < 3 * len(rest):  # too few to save any time
        return _triangle(M)
    recipes = np.zeros((len(G), len(rest)))
    recipes[apart] = cho_solve((R, False), G[np.ix_(apart, rest)])
    left = M[:, rest] - M @ recipes
    step = np.zeros_like(recipes)  # a second round removes the first one's rounding
    step[apart] = cho_solve((R, False), (left.T @ M).T[apart])
    left -= M @ step
    small = np.zeros_like(G)
    small[:count, apart], small[:count, rest] = R, R @ (recipes + step)[apart]
    small[count:, rest] = _triangle(left)
    return small


def _triangle(M: Array) -> Array:
    """R in the QR factorisation of a tall M."""
    return np.triu(dgeqrt(min(M.shape[1], 32), M)[0][: M.shape[1]])


class _Search:
    """A[:, active] = QR, with Q square. Each solution is where the next search starts."""

    def __init__(self, A: Array, y: Array, noise: Array) -> None:
        self.A, self.y, self.noise = A, y, noise
        self.Q, self.R = np.eye(len(A), order="F"), np.empty((len(A), 0), order="F")
        self.active: Positions = np.empty(0, dtype=np.intp)
        self.slopes, self.signs = np.zeros((2, A.shape[1]))
        self.doubt = np.zeros(A.shape[1])  # the pull of a dependent column's rounding, over ‖e‖

    def solve(self, charge: Array) -> Array:
        """Let in the columns that pull harder than they are charged, until there are none."""
        seen, margin = set(), 1e-14
        while True:
            e = self._descend(charge)
            state = hash((self.signs.tobytes(), self.doubt.tobytes()))
            if state in seen:  # every round lowers the loss, so only rounding can bring us back
                margin *= 4
            seen.add(state)
            pull, length = e @ self.A, float(e @ e) ** 0.5 + 1e-10
            excess = abs(pull) - np.maximum(charge, self.doubt * length)
            excess[self.active] = 0
            keen = np.flatnonzero(excess > margin * length)
            room = len(self.A) - len(self.active)
            if not (len(keen) and room):
                return self.slopes.copy()
            most = min(max(room // 4, 1), 16 + len(self.active)) if len(keen) >= room else room
            self._admit(keen[np.argsort(-excess[keen], kind="stable")[:most]], pull, length)

    def _admit(self, new: Positions, pull: Array, length: float) -> None:
        """Take the new columns up to the first crowded one. That can only come in alone."""
        k, j = len(self.active), new[0]
        self.Q, R = qr_insert(self.Q, self.R, self.A[:, new], k, "col", None, True, False)
        left = abs(R.diagonal()[k:])
        count = max(int(np.cumprod(left > CROWDED).sum()), 1)
        if k and left[0] <= CROWDED:
            recipe = np.minimum(abs(dtrtrs(R[:, :k], R[:k, k])[0]), 1e4)
            if left[0] <= self.noise[j] + recipe @ self.noise[self.active]:
                self.doubt[j] = max(self.doubt[j], 2 * left[0])
                count = int(abs(pull[j]) > self.doubt[j] * length)
            # With next to nothing left, the step is a long one that keeps the predictions as
            # they are. It ends when another slope reaches zero, so the two columns swap.
            R[k, k] = np.copysign(max(left[0], 1e-18), R[k, k])
        self.R, self.active = R[:, : k + count], np.concatenate([self.active, new[:count]])
        self.signs[new[:count]] = np.sign(pull[new[:count]])

    def _descend(self, charge: Array) -> Array:
        """Go to the best active slopes, dropping any that reach zero. Return the residuals."""
        while k := len(self.active):
            active, along = self.active, self.y @ self.Q
            signs, now = self.signs[active], self.slopes[active]
            held_back = dtrtrs(self.R, signs * charge[active], trans=1)[0]
            best = dtrtrs(self.R, along[:k] - held_back)[0]
            crossing = np.flatnonzero(signs * best <= 0)
            if not len(crossing):
                self.slopes[active], along[:k] = best, held_back
                return self.Q @ along  # y - Ab would lose a small residual to cancellation
            shares = abs(now[crossing]) / (abs(now - best)[crossing] + 1e-300)
            self.slopes[active] += shares.min() * (best - now)
            gone = crossing[shares == shares.min()]
            for i in gone[::-1]:
                self.Q, self.R = qr_delete(self.Q, self.R, i, 1, "col", True, False)
            self.slopes[active[gone]] = self.signs[active[gone]] = 0
            self.active = active[self.signs[active] != 0]
        return self.y
