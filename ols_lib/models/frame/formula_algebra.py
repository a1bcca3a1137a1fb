"""The algebra of terms. A term is a set of factors, and the empty term is the intercept."""

from itertools import chain, product

from ols_lib.models.frame.limits import MOST_COLUMNS

Sum = dict[frozenset[str], tuple[str, ...]]  # each term, and its factors in the order written

INTERCEPT: Sum = {frozenset(): ()}


class TooMany(Exception):
    """Raised as soon as the limit is passed, and so before time or memory runs out."""


def single(*factors: str) -> Sum:
    return {frozenset(factors): tuple(dict.fromkeys(factors))}


def plus(a: Sum, b: Sum) -> Sum:
    total = a | minus(b, a)
    if len(total) > MOST_COLUMNS:
        raise TooMany
    return total


def minus(a: Sum, b: Sum) -> Sum:
    return {key: term for key, term in a.items() if key not in b}


def interact(a: Sum, b: Sum) -> Sum:
    if len(a) * len(b) > 50 * MOST_COLUMNS:
        raise TooMany
    total: Sum = {}
    for one, other in product(a, b):
        if one | other not in total:
            total |= single(*a[one], *b[other])
        if len(total) > MOST_COLUMNS:
            raise TooMany
    return total


def cross(a: Sum, b: Sum) -> Sum:
    return plus(plus(a, b), interact(a, b))


def nest(outer: Sum, inner: Sum) -> Sum:
    return plus(outer, interact(single(*chain(*outer.values())), inner))


def power(base: Sum, order: int) -> Sum:
    total = base
    for _ in range(order - 1):
        previous, total = total, interact(total, base)
        if len(total) == len(previous):  # no higher power adds a term
            break
    return total


OPERATIONS = {":": interact, "*": cross, "/": nest, "in": lambda a, b: nest(b, a)}
