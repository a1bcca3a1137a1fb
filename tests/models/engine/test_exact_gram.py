"""The summary holds the very sums that rational arithmetic gives."""

from fractions import Fraction

import numpy as np
import pytest

from ols_lib.models.engine.exact_gram import Gram
from ols_lib.models.engine.fixed_point import BITS, Fixed
from ols_lib.models.engine.interface import Design

exactly = np.vectorize(Fraction, otypes=[object])


def value(fixed):
    return sum(
        exactly(d) * Fraction(2) ** (BITS * (fixed.top - k)) for k, d in enumerate(fixed.digits)
    )


@pytest.mark.parametrize("weighted", [False, True])
def test_chunks_of_any_scale_add_without_rounding(weighted):
    rng = np.random.default_rng(0)
    M = np.column_stack(
        [
            np.ones(2500),
            rng.lognormal(0, 5, 2500),
            rng.integers(2, size=2500),
            rng.normal(size=(2500, 2)),
        ]
    )
    M[:100, 1:3], M[2400:, 3] = [0, 0.1], 1e6 * M[2400:, 3]
    w = rng.uniform(0.01, 100, 2500) if weighted else None
    one, two, three = (
        Gram.of(Design(M[rows, 1:-1], True), M[rows, -1], w[rows] if weighted else None)
        for rows in (slice(100), slice(100, 2400), slice(2400, None))
    )
    total = one + (two + three)
    units = np.array([Fraction(2) ** int(exponent) for exponent in total.exponents])
    expected = (exactly(M).T * (exactly(w) if weighted else 1)) @ exactly(M)
    assert (value(total.sums) * np.outer(units, units) == expected).all()


@pytest.mark.parametrize("weight", [None, 2 - 2.0**-52, 0.5 + 2.0**-53, 1e-200])
def test_the_largest_digits_and_fractions_that_the_sample_misses(weight):
    full = 1 - 2.0**-22 - 2.0**-44 - 2.0**-53
    M = np.full((4200, 4), [1, 0, full, 2.0**-53 - 1])
    M[1, 1] = 0.1  # the sample takes every third row, so this column passes for a dummy
    w = None if weight is None else np.full(len(M), weight)
    gram = Gram.of(Design(M[:, 1:-1], True), M[:, -1], w)
    units = np.array([Fraction(2) ** int(exponent) for exponent in gram.exponents])
    usual, odd = exactly(M[:2])
    expected = Fraction(weight or 1) * (4199 * np.outer(usual, usual) + np.outer(odd, odd))
    assert (value(gram.sums) * np.outer(units, units) == expected).all()


def test_the_largest_digits_do_not_overflow_a_long_product():
    A = np.full((5000, 2), 2.0**21 - 0.5 - 2.0**-23) * [1, -1]
    assert (value(Fixed.of(A).T.times(Fixed.of(A))) == exactly(A).T @ exactly(A)).all()
