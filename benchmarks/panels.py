"""`absorb=` with clustered errors on large panels, beside pyfixest."""

from functools import partial

import numpy as np
import pandas as pd
import pyfixest

import ols_lib as ols
from benchmarks.measure import best_times, extra_bytes, header, milliseconds, row

YEARS = 8


def panel(units: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    firm, year = np.divmod(np.arange(units * YEARS), YEARS)
    level = rng.normal(size=units)[firm]
    x, z, noise = rng.normal(size=(3, len(firm))) + level
    return pd.DataFrame({"firm": firm, "year": year, "x": x, "z": z, "y": 2 * x - z + noise})


def ours(formula: str, table: pd.DataFrame) -> object:
    return ols.fit(formula, table, absorb="firm", cluster="firm").conf_int()


def theirs(formula: str, table: pd.DataFrame) -> object:
    return pyfixest.feols(formula, table, vcov={"CRV1": "firm"}).confint()


def main() -> None:
    header("model", "units × 8 years", "ours, ms", "pyfixest, ms", "ratio", "our extra MB")
    for formula, absorbed in {
        "y ~ x + z": "y ~ x + z | firm",
        "y ~ x + z + C(year)": "y ~ x + z | firm + year",
    }.items():
        for units in (5_000, 50_000):
            table = panel(units)
            calls = {"ours": partial(ours, formula, table), "": partial(theirs, absorbed, table)}
            own, other = best_times(calls, rounds=5).values()
            memory = extra_bytes(calls["ours"]) / 1e6
            times = [milliseconds(own), milliseconds(other), f"{own / other:.1f}"]
            row([f"`{formula}`", f"{units:,}", *times, f"{memory:.0f}"])


if __name__ == "__main__":
    main()
