"""Generated problems for the benchmarks."""

import numpy as np
import pandas as pd

from ols_lib.inputs import Array

SIZES = [(10**6, 10), (10**6, 50), (10**5, 300)]


def data(n: int, m: int, kind: str = "independent") -> tuple[Array, Array]:
    """Normal columns with means between -5 and 5, but for those of a given condition number."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, m))
    if kind == "one pair at 0.999":
        X[:, 1] = 0.999 * X[:, 0] + np.sqrt(1 - 0.999**2) * X[:, 1]
    if kind == "condition 1e12":
        X = X * np.geomspace(1, 1e-12, m) @ np.linalg.qr(rng.normal(size=(m, m))).Q
    else:
        X += rng.uniform(-5, 5, m)
    return X, 1 + X @ rng.normal(size=m) + rng.normal(size=n) * (kind != "noise-free y")


def panel(people: int = 545, years: int = 8) -> pd.DataFrame:
    """Shaped like a study of wages. Schooling never changes, so the people's dummies cover it."""
    rng, n = np.random.default_rng(0), people * years
    person, year = np.divmod(np.arange(n), years)
    a, b, c = rng.normal(size=n), rng.integers(2, size=n), rng.integers(2, size=n)
    y = a + b - c + 0.1 * year + rng.normal(size=people)[person] + rng.normal(size=n)
    schooling = rng.integers(8, 17, people)[person]
    return pd.DataFrame(
        {"y": y, "a": a, "b": b, "c": c, "schooling": schooling, "person": person, "year": year}
    )


def mixed_table(n: int) -> pd.DataFrame:
    """Numbers, a count, a category and a day, as a real export has."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(n, 8)).round(4)).add_prefix("x")
    days = np.datetime64("2015-01-01") + rng.integers(3650, size=n)
    shop = rng.choice(["north", "south", "east", "west"], n)
    return table.assign(count=rng.integers(1000, size=n), shop=shop, day=days)
