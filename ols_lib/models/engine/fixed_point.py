"""Matrices in fixed point, to as many digits as are needed, multiplied by BLAS without rounding.

A digit is a whole number of at most 2**21 in size. A product of two has 42 bits and a sum of 2**11
such products has 53, so float64 multiplies matrices of digits exactly. This is Ozaki's splitting.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ols_lib.inputs import Array

BITS = 22
HALF = 2 ** (BITS - 1)
SPAN = 2048  # terms in one sum of products
FLOOR = -260  # by default, what lies below 2**FLOOR is cut off


@dataclass(frozen=True)
class Fixed:
    """The sum over k of digits[k] · 2**(BITS · (top - k)). Floors are powers of two."""

    digits: Array
    top: int

    @classmethod
    def of(cls, values: Array, floor: int = FLOOR) -> "Fixed":
        largest = max(values.max(initial=0), -values.min(initial=0))
        top = math.frexp(math.nextafter(largest, 0))[1] // BITS  # a digit may equal HALF
        digits = np.empty((max(top - floor // BITS, 0) + 1, *values.shape))
        rest = np.ldexp(values, -BITS * top)
        for count, digit in enumerate(digits, 1):
            rest -= np.rint(rest, out=digit)
            if not np.count_nonzero(rest != 0):
                return cls(digits[:count], top)
            rest *= 2.0**BITS
        return cls(digits, top)

    @classmethod
    def carried(cls, places: NDArray[np.int64], top: int) -> "Fixed":
        """From sums of any size in each place, as in long multiplication. They are used up."""
        digits, filled = np.empty((len(places) + 3, *places.shape[1:])), []
        places += HALF
        for k in range(len(digits) - 1, -1, -1):
            total = places[max(k - 3, 0)]
            carry = total >> BITS
            total &= 2 * HALF - 1
            total -= HALF
            digits[k] = total
            if np.count_nonzero(total):
                filled.append(k)
            if k > 3:
                places[k - 4] += carry
            elif np.count_nonzero(carry):
                np.add(carry, HALF, out=total)
            else:
                break
        first, last = (filled[-1], filled[0]) if filled else (3, 3)
        return cls(digits[first : last + 1], top + 3 - first)

    @property
    def T(self) -> "Fixed":
        return Fixed(self.digits.swapaxes(1, 2), self.top)

    def __getitem__(self, index: tuple[Any, ...]) -> "Fixed":
        return Fixed(np.ascontiguousarray(self.digits[:, *index]), self.top)

    def __add__(self, other: "Fixed") -> "Fixed":
        top = max(self.top, other.top)
        count = max(top - each.top + len(each.digits) for each in (self, other))
        places = np.zeros((count, *self.digits.shape[1:]))
        for each in (self, other):
            places[top - each.top :][: len(each.digits)] += each.digits
        return Fixed.carried(places.astype(np.int64), top)

    def __sub__(self, other: "Fixed") -> "Fixed":
        return self + Fixed(-other.digits, other.top)

    def times(self, other: "Fixed", floor: int = FLOOR) -> "Fixed":
        """The matrix product."""
        _, inner, width = other.digits.shape
        beside = np.concatenate(other.digits, axis=1)  # so that one product serves all its digits

        def product(a: Array, count: int) -> NDArray[np.int64]:
            b, starts = beside[:, : count * width], range(0, max(inner, 1), SPAN)
            first, *rest = ((a[:, i : i + SPAN] @ b[i : i + SPAN]).astype(np.int64) for i in starts)
            return sum(rest, first).reshape(len(a), count, width).swapaxes(0, 1)

        return self._long(other, product, floor)

    def each(self, other: "Fixed") -> "Fixed":
        """The product entry by entry."""
        return self._long(
            other, lambda a, count: (a * other.digits[:count]).astype(np.int64), 2 * FLOOR
        )

    def sum(self) -> "Fixed":
        """Each column's total."""
        return Fixed.carried(self.digits.sum(axis=1).astype(np.int64), self.top)

    def shifted(self, exponents: Any) -> "Fixed":
        """Each entry times 2**exponent."""
        places = BITS * (self.top - np.arange(len(self.digits)))
        first, *rest = (
            Fixed.of(np.ldexp(digit, place + exponents))
            for digit, place in zip(self.digits, places, strict=True)
        )
        return sum(rest, first)

    def value(self) -> Array:
        total = np.zeros(self.digits.shape[1:])
        for digit in self.digits[::-1]:
            total *= 2.0**-BITS
            total += digit
        return np.ldexp(total, BITS * self.top)

    def pair(self) -> tuple[Array, Array]:
        """The value, and what rounding took off it."""
        rough = self.value()
        high = rough + (self - Fixed.of(rough)).value()
        return high, (self - Fixed.of(high)).value()

    def _long(self, other: "Fixed", product: Callable[..., Any], floor: int) -> "Fixed":
        """Digit i times digit j belongs in place i + j, whose sums may reach 50 bits above it."""
        top, most = self.top + other.top, len(self.digits) + len(other.digits) - 1
        count = min(max((BITS * top + 50 - floor) // BITS + 1, 1), most)
        first = product(self.digits[0], min(count, len(other.digits)))
        places = np.zeros((count, *first.shape[1:]), np.int64)
        places[: len(first)] = first
        for i, digit in enumerate(self.digits[1:count], 1):
            part = product(digit, min(count - i, len(other.digits)))
            places[i : i + len(part)] += part
        return Fixed.carried(places, top)
