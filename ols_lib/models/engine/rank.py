"""Which columns are independent, and how any other is best made from them.

Everything here is in the summary's scaled units. Float64 only ever proposes: a matrix R that makes
the columns roughly orthonormal, or a step towards a solution. The exact summary then says how good
the proposal is, and the rest is a well-conditioned problem.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ols_lib.inputs import Array
from ols_lib.models.engine.exact_gram import Gram, WideGram
from ols_lib.models.engine.fixed_point import Fixed
from ols_lib.models.engine.interface import row_lengths

CLEAR = 1e-4  # a gap that float64 can tell from zero, though the Gram matrix holds its square
FINEST = -156  # the floor at which a squared gap as small as the noise still has all its digits


@dataclass(frozen=True)
class Basis:
    """A[:, columns] @ R @ polish is orthonormal. R is exact, and `polish` well conditioned."""

    gram: Gram | WideGram
    columns: list[int]
    G: Fixed
    R: Fixed
    polish: Array

    @classmethod
    def find(cls, gram: Gram | WideGram, order: list[int], noise: Array) -> "Basis":
        """noise[j] is the length of the error that column j may carry from having been rounded.

        A column is dependent when the basis reproduces it to within the noise of all that take
        part, which is a test that no column's units can change. Each round takes, in order, the
        columns that are clearly independent, and looks closer at what is left of the others.
        """
        basis, waiting = cls.of(gram, [], np.empty((0, 0))), list(order)
        while waiting and (room := gram.n - len(basis.columns)):
            pending, waiting = waiting[: gram.n + 16], waiting[gram.n + 16 :]
            Z, H = basis._remainders(pending)
            gaps = np.sqrt(np.maximum(np.diag(H), 0))
            allowed = row_lengths(Z.T * noise[basis.columns + pending])
            alive = np.flatnonzero(gaps > allowed)
            scaled = H[np.ix_(alive, alive)] / np.outer(gaps[alive], gaps[alive])
            taken, T = _clear(scaled, np.maximum(allowed[alive] / gaps[alive], CLEAR), room)
            waiting = [pending[i] for i in np.delete(alive, taken)] + waiting
            if taken:
                size, new = len(basis.columns), alive[taken]
                V = (Z[:, new] / gaps[new])[[*range(size), *(size + new)]] @ T
                R = np.column_stack([np.pad(basis.root, ((0, len(new)), (0, 0))), V])
                basis = cls.of(gram, basis.columns + [pending[i] for i in new], R)
        return basis

    @classmethod
    def of(cls, gram: Gram | WideGram, columns: list[int], R: Array) -> "Basis":
        """From a triangular R that makes these columns roughly orthonormal."""
        G = gram.block(columns, columns)
        exponents = np.frexp(np.abs(R).max(axis=0, initial=0))[1] + 1
        reach = int(exponents.max(initial=0))  # the smallest gap is about 2**-reach
        size = int(np.frexp(np.sqrt(gram.n * max(len(columns), 1)))[1])
        rounded = Fixed.of(np.ldexp(R, -exponents), -reach - size - 6)
        floor = -2 * reach - 56
        H = np.ldexp(rounded.T.times(G.times(rounded, floor), floor).value(), exponents)
        L = np.linalg.cholesky(np.ldexp(H, exponents[:, None]))
        return cls(gram, columns, G, rounded, np.ldexp(np.linalg.inv(L.T), exponents[:, None]))

    @cached_property
    def root(self) -> Array:
        return self.R.value() @ self.polish

    def coordinates(self, products: Fixed, floor: int = FINEST) -> Array:
        """Of the columns that have these inner products with the basis columns."""
        return self.polish.T @ self.R.T.times(products, floor).value()

    def regress(self, products: Fixed, floor: int) -> Fixed:
        """Solve G B = products by refinement, until the SSE is right down to the floor."""
        B, left = Fixed.of(np.zeros(products.digits.shape[1:])), products
        for _ in range(8):
            step = self.coordinates(left, floor)
            size = int(np.frexp(np.abs(step).max(initial=2.0**floor))[1])
            change = self.R.times(Fixed.of(self.polish @ step, size - 60), size - 60)
            B += change
            if 2 * (size - 44) < floor:  # each step leaves 2**-44 of itself, or less
                break
            left -= self.G.times(change, floor)
        return B

    def left_over(self, targets: list[int], floor: int) -> tuple[Fixed, Array]:
        """The targets' coefficients, and the Gram matrix of their residuals."""
        products = self.gram.block(self.columns, targets)
        B = self.regress(products, floor)
        left = products - self.G.times(B, floor)
        return B, (self.gram.block(targets, targets) - B.T.times(products + left, floor)).value()

    def recipes(self, dependent: list[int], noise: Array) -> tuple[Array, Array]:
        """A column for each dependent one, as a pair, with zeros for those that play no part.

        Noise gives every column a tiny share in a relation. Left in, that share would let the
        shortest solution trade on it, and would blame innocent columns.
        """
        high, low = self.regress(self.gram.block(self.columns, dependent), -136).pair()
        shares = abs(high) * noise[self.columns, None]
        allowed = np.hypot(row_lengths(shares.T), noise[dependent])
        # Leaving column i out would widen the gap by its coefficient over the length of root[i].
        needed = abs(high) > np.outer(row_lengths(self.root), allowed)
        present = shares > 2.0**-64 * noise[dependent]
        high, low = np.where(present, [high, low], 0)
        for k in np.flatnonzero((present & ~needed).any(axis=0)):
            few = Basis.find(self.gram, np.compress(needed[:, k], self.columns).tolist(), noise)
            B, square = few.left_over([dependent[k]], FINEST)
            if square[0, 0] <= allowed[k] ** 2:
                places = [self.columns.index(j) for j in few.columns]
                high[:, k] = low[:, k] = 0
                high[places, k], low[places, k] = (part[:, 0] for part in B.pair())
        return high, low

    def _remainders(self, pending: list[int]) -> tuple[Array, Array]:
        """What the basis leaves of each column: as a combination, and their Gram matrix."""
        if not self.columns:
            return np.eye(len(pending)), self.gram.block(pending, pending).value()
        B, H = self.left_over(pending, FINEST)
        return np.vstack([-B.value(), np.eye(len(pending))]), H


def _clear(H: Array, margins: Array, most: int) -> tuple[list[Any], Array]:
    """Gram-Schmidt on columns of length one, passing over any whose gap is within the margins.

    Return the columns taken, and the triangular matrix that makes them orthonormal.
    """
    size, k = min(len(H), most), 0
    taken, T = np.zeros(size, int), np.zeros((size, size))  # T holds the transpose
    for j in range(len(H)):
        taken[k] = j
        along = T[:k, :k] @ H[j, taken[:k]]
        t, square = np.append(-along @ T[:k, :k], 1), 1 - along @ along
        if not k or square > np.sum((t * margins[taken[: k + 1]]) ** 2):
            T[k, : k + 1] = t / np.sqrt(square)
            if (k := k + 1) == size:
                break
    return taken[:k].tolist(), T[:k, :k].T
