"""How often each test of `assumptions` rejects, at 5%, an assumption that holds."""

from typing import Any

import numpy as np
import pandas as pd

import ols_lib as ols
from benchmarks.measure import header, row

DRAWS = 1000
TESTS = ["Breusch-Pagan", "White", "RESET", "Jarque-Bera", "Breusch-Godfrey"]

# Each setting's rows, and the tests whose assumption it breaks or that it has no use for.
SETTINGS = {
    "normal noise": ([30, 100, 1000], []),
    "skewed noise": ([200], ["Jarque-Bera"]),
    "weights": ([200], []),
    "unequal noise, HC3": ([200], ["Breusch-Pagan", "White", "Jarque-Bera"]),
    "40 clusters": ([200], ["Breusch-Godfrey"]),
    "absorbed pairs": ([400], ["Breusch-Godfrey"]),
    "absorbed, uneven": ([400], ["Breusch-Godfrey"]),
}


def p_values(setting: str, n: int, rng: np.random.Generator) -> pd.Series:
    sizes = {"40 clusters": 5, "absorbed pairs": 2}
    unit = np.arange(n) // sizes[setting] if setting in sizes else rng.integers(n // 3, size=n)
    shared, x = rng.normal(size=(2, n))[:, unit]
    x = x + rng.normal(size=n)
    X = np.column_stack([x, rng.lognormal(0, 0.5, n), np.arange(n) % 2])
    noise = rng.normal(size=n)
    options: dict[str, Any] = {"time": np.arange(n)}
    if setting == "skewed noise":
        noise = rng.gamma(4, 0.5, n)
    elif setting == "weights":
        noise, options["weights"] = noise * X[:, 1], X[:, 1] ** -2
    elif setting == "unequal noise, HC3":
        noise, options["errors"] = noise * X[:, 1], "HC3"
    elif setting == "40 clusters":
        noise, options["cluster"] = noise + shared, unit
    elif setting.startswith("absorbed"):
        noise, options["absorb"] = noise + shared, unit
    return ols.assumptions(ols.fit(X, X.sum(axis=1) + noise, **options), X).p_value


def main() -> None:
    header(f"% of {DRAWS:,} draws", "rows", *TESTS)
    rng = np.random.default_rng(0)
    for setting, (lengths, unused) in SETTINGS.items():
        for n in lengths:
            rejected = pd.DataFrame([p_values(setting, n, rng) < 0.05 for _ in range(DRAWS)])
            shares = [
                "" if test in unused else f"{100 * rejected[test].mean():.1f}" for test in TESTS
            ]
            row([setting, n, *shares])


if __name__ == "__main__":
    main()
