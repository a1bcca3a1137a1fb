"""Leaving out each cluster in turn without refitting, and Bruce Hansen's use of the result.

Everything is in orthonormal coordinates. Let a cluster have the rows Q and the residuals e, and
let R = (I - QQᵀ)^(-1/2) Q. Leaving the cluster out moves the fit by Rᵀ(I - QQᵀ)^(-1/2) e.

For a combination v of the coefficients, that move is cᵀy, where c depends only on the design. The
products of the clusters' c make a matrix L. Its diagonal holds |Rv|², and its other entries are
minus the products of the clusters' z = RᵀRv. Hansen needs only the traces of L and of L².
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ols_lib.inputs import Array, Positions
from ols_lib.models.engine.blocks import CELLS, row_blocks
from ols_lib.models.engine.interface import ratio
from ols_lib.models.inference.hat import WHOLE, Hat


@dataclass(frozen=True)
class Jackknife:
    pulls: Array  # for each cluster, Qᵀe
    moves: Array  # and how far the fit moves without it
    own: Array  # rows are directions that lie wholly in one cluster, where no residual has a part
    owners: int  # the number of clusters that have such a direction
    roots: list[Array]  # each cluster's R, in stacks of one shape

    @classmethod
    def of(cls, hat: Hat, e: Array, clusters: Positions) -> "Jackknife":
        pulls, moves, own, owners, roots = [], [], [], 0, []
        for stack in _stacks(hat, e, clusters):
            Q = stack[..., :-1]
            pulls.append(np.einsum("gij,gi->gj", Q, stack[..., -1]))
            scaled, inside = _rescaled(stack)
            own.append(inside[inside.any(axis=2)])
            owners += inside.any(axis=(1, 2)).sum()
            roots.append(scaled[..., :-1])
            moves.append(np.einsum("gij,gi->gj", roots[-1], scaled[..., -1]))
        return cls(np.vstack(pulls), np.vstack(moves), np.vstack(own), owners, roots)

    @cached_property
    def expected(self) -> Array:
        """The sum of the moves' outer products, on average, if the noise were classical.

        The true covariance would then be I, and the trace of L is vᵀ(this)v.
        """
        return np.sum([np.tensordot(R, R, axes=([0, 1], [0, 1])) for R in self.roots], axis=0)

    def shrinkage(self, V: Array) -> Array:
        """For each row v of V, the factor that makes the squared error right on average."""
        unit = ratio(V, abs(V).max(axis=1, keepdims=True, initial=0))
        trace = np.sum(unit @ self.expected * unit, axis=1)
        return np.where(V.any(axis=1), np.sqrt(ratio(np.sum(unit**2, axis=1), abs(trace))), 1)

    def df(self, v: Array) -> float:
        """Satterthwaite's degrees of freedom, trace(L)² / trace(L²)."""
        along = [R @ (v / abs(v).max()) for R in self.roots]
        diagonal = np.concatenate([np.einsum("gi,gi->g", each, each) for each in along])
        Z = np.vstack([each[:, None] @ R for each, R in zip(along, self.roots, strict=True)])[:, 0]

        # ZᵀZ gives the sum of L's other squares without L, but only after a subtraction. That
        # would lose the digits of a cluster that outweighs the rest, so those are taken singly.
        lengths = np.einsum("gi,gi->g", Z, Z)
        is_heavy = lengths > diagonal.sum()
        heavy, light = Z[is_heavy], Z[~is_heavy]
        among_light = np.sum((light.T @ light) ** 2) - np.sum(lengths[~is_heavy] ** 2)
        with_heavy = np.sum((light @ heavy.T) ** 2) + np.sum(np.triu(heavy @ heavy.T, 1) ** 2)
        squares = diagonal @ diagonal + among_light + 2 * with_heavy
        return float(ratio(diagonal.sum() ** 2, squares))

    def joint(self, directions: Array) -> tuple[Array, float]:
        """For an F test along orthonormal directions: a matrix to multiply the gaps by, and df.

        Hansen's scale and df are found along the axes of the jackknife's bias. Hotelling's charge
        for estimating a whole matrix goes by the mean of those df, and F gets no more than the
        least. With one direction, this is the t test.
        """
        biases, axes = np.linalg.eigh(directions @ self.expected @ directions.T)
        dfs = np.array([self.df(v) for v in axes.T @ directions])
        left = dfs.mean() - (len(dfs) - 1)
        charge = left / dfs.mean() if left > 0 else np.nan
        return axes * np.sqrt(charge * biases) @ axes.T, float(min(left, dfs.min()))


def _rescaled(stack: Array) -> tuple[Array, Array]:
    """Each cluster's [Q, e] times a root of (I - QQᵀ)⁻¹, and the directions that it has alone.

    Any root will do. Cholesky's is quickest, and is safe while no cluster has much of the leverage.
    """
    Q = stack[..., :-1]
    products = Q @ Q.mT
    if np.trace(products, axis1=1, axis2=2).max() < 0.5:
        lower = np.linalg.cholesky(np.eye(Q.shape[1]) - products)
        return np.linalg.solve(lower, stack), Q[:, :0]
    shares, axes = np.linalg.eigh(products)
    turned, is_own = axes.mT @ stack, shares[..., None] > WHOLE
    return turned / np.sqrt(np.where(is_own, np.inf, 1 - shares[..., None])), turned[
        ..., :-1
    ] * is_own


def _stacks(hat: Hat, e: Array, clusters: Positions) -> Iterator[Array]:
    """The clusters' [Q, e], stacked by size, so that NumPy can work on many at once.

    Only the products of the columns matter, so a tall cluster is reduced to its triangle.
    """
    sizes, width = np.bincount(clusters), hat.solution.rank + 1
    order, starts = np.argsort(clusters, kind="stable"), np.cumsum(sizes) - sizes
    for size in np.unique(sizes):
        members = order[starts[sizes == size, None] + np.arange(size)]
        for batch in row_blocks(len(members), CELLS // (size * width) + 1):
            rows = members[batch].ravel()
            stack = np.column_stack([hat.rows(rows), e[rows]]).reshape(-1, size, width)
            yield np.asarray(np.linalg.qr(stack, mode="r")) if size > width else stack
