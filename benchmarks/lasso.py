"""Time `lasso` and `lasso_path` beside scikit-learn's, at the same accuracy.

The true slopes solve the optimality conditions, which are checked here apart from the library.
Both sides must come within 1e-6 of each of them. scikit-learn gets the loosest `tol` among 1e-2,
1e-3, ... that does so, and otherwise its defaults. Its `lasso_path` fits no intercept, so its time
includes centring. The path falls from the least penalty that zeroes every slope to a hundredth of
that, and the single penalty is a twentieth of it. Times are the processor's, so set
OPENBLAS_NUM_THREADS=1.
"""

from functools import partial

import numpy as np
from sklearn.linear_model import Lasso, lasso_path

import ols_lib as ols
from benchmarks.measure import header, milliseconds, processor_times, row
from ols_lib.inputs import Array

SHAPES = [(1_000, 50, False), (100_000, 100, False), (100_000, 100, True), (200, 2_000, False)]
ACCURACY = 1e-6


def problem(n: int, p: int) -> tuple[Array, Array]:
    """Twenty of the features matter. They are independent, which suits coordinate descent."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p))
    return X, X[:, :20] @ rng.normal(size=20) + rng.normal(size=n)


def ours(X: Array, y: Array, penalties: Array) -> Array:
    if len(penalties) == 1:
        return ols.lasso(X, y, penalties[0], standardise=False).coef[None, 1:]
    return np.array([fit.coef[1:] for fit in ols.lasso_path(X, y, penalties, standardise=False)])


def theirs(X: Array, y: Array, penalties: Array, tol: float) -> Array:
    alphas = penalties / (2 * len(y))
    if len(alphas) == 1:
        return Lasso(alphas[0], tol=tol, max_iter=10**6).fit(X, y).coef_[None]
    return lasso_path(X - X.mean(axis=0), y - y.mean(), alphas=alphas, tol=tol, max_iter=10**6)[1].T


def truth(G: Array, pulls: Array, penalty: float, signs: Array) -> Array:
    """The solution with these signs, which is proved to be the lasso's."""
    on, b = signs != 0, np.zeros(len(signs))
    b[on] = np.linalg.solve(G[np.ix_(on, on)], pulls[on] - penalty / 2 * signs[on])
    assert np.array_equal(np.sign(b), signs)
    assert abs(pulls - b[on] @ G[on]).max() <= penalty / 2 * (1 + 1e-9)
    return b


def furthest(slopes: Array, true: Array, repeat: bool) -> float:
    """If the last column repeats the first, only the sum of their slopes is settled."""
    errors = slopes - true
    if repeat:
        errors[:, 0], errors[:, -1] = errors[:, 0] + errors[:, -1], 0
    return float(abs(errors).max())


def compare(X: Array, y: Array, shares: Array, repeat: bool) -> list[str]:
    Z = X - X.mean(axis=0)
    G, pulls = Z.T @ Z, Z.T @ y
    penalties = 2 * abs(pulls).max() * shares
    found = ours(X, y, penalties)
    true = np.array(list(map(partial(truth, G, pulls), penalties, np.sign(found))))
    error = furthest(found, true, repeat)
    assert error <= ACCURACY
    peers = (partial(theirs, X, y, penalties, 10.0**-digits) for digits in range(2, 16))
    peer = next(peer for peer in peers if furthest(peer(), true, repeat) <= ACCURACY)
    mine, other = processor_times([partial(ours, X, y, penalties), peer])
    times = [milliseconds(mine), milliseconds(other), f"{mine / other:.2f}"]
    return [f"{error:.0e}", f"{peer.args[-1]:.0e}", *times]


def main() -> None:
    names = "our error", "their tol", "ours, ms", "scikit-learn, ms", "ratio"
    header("rows × features", "penalties", *names)
    for n, p, repeat in SHAPES:
        (X, y), name = problem(n, p), f"{n:,} × {p:,}"
        if repeat:
            X[:, -1], name = X[:, 0], f"{name}, one column repeated"
        for shares in (np.array([0.05]), np.geomspace(1, 0.01, 100)):
            row([name, len(shares), *compare(X, y, shares, repeat)])


if __name__ == "__main__":
    main()
