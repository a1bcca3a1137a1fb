"""Arithmetic that returns its own rounding error, so that a pair of floats holds 32 digits."""

import numpy as np

from ols_lib.inputs import Array

Pair = tuple[Array, Array]


def two_sum(a: Array, b: Array) -> Pair:
    """Knuth's sum: a + b equals total + error, exactly."""
    total = a + b
    b_part = total - a
    return total, (a - (total - b_part)) + (b - b_part)


def two_product(a: Array, b: Array) -> Pair:
    """Dekker's product: halves of 26 bits multiply without rounding. Needs |a|, |b| < 1e300."""
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    product = a * b
    return product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2


def add(a: Pair, b: Pair) -> Pair:
    total, error = two_sum(a[0], b[0])
    return two_sum(total, error + (a[1] + b[1]))


def multiply(a: Pair, b: Pair) -> Pair:
    product, error = two_product(a[0], b[0])
    return two_sum(product, error + (a[0] * b[1] + a[1] * b[0]))


def dot(M: Pair, v: Pair) -> Pair:
    """M @ v, in any mixture of units."""
    high, error = two_product(M[0], v[0])
    low = error.sum(axis=1) + M[0] @ v[1] + M[1] @ v[0]
    while high.shape[1] > 1:
        half = high.shape[1] // 2
        total, error = two_sum(high[:, :half], high[:, half : 2 * half])
        high, low = np.column_stack([total, high[:, 2 * half :]]), low + error.sum(axis=1)
    return two_sum(high.sum(axis=1), low)


def _halves(a: Array) -> Pair:
    spread = (2.0**27 + 1) * a
    high = spread - (spread - a)
    return high, a - high
