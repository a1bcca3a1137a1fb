"""Time `fit(X, y).se` beside the peers, on problems shaped as real ones are."""

import warnings
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import polars_ols
import pyfixest
import statsmodels.api as sm

import ols_lib as ols
from benchmarks.measure import best_times, extra_bytes, header, milliseconds, row
from benchmarks.peers import PEERS
from benchmarks.problems import SIZES, data, panel
from ols_lib.inputs import Array
from ols_lib.solvers import design_matrix

RIVALS = ("lstsq", "gelsy", "scikit-learn")
KINDS = ("independent", "one pair at 0.999", "condition 1e12", "noise-free y")


def ours(X: Array, y: Array) -> Array:
    return ols.fit(X, y).se


def with_polars(frame: Any) -> Any:
    fit = polars_ols.compute_least_squares
    return frame.select(fit("y", *frame.columns[:-1], add_intercept=True, mode="coefficients"))


def compare(name: str, X: Array, y: Array, rounds: int = 2) -> None:
    A, frame = design_matrix(X), pl.DataFrame(X).with_columns(y=pl.Series(y))
    calls = {"ours": partial(ours, X, y)} | {k: partial(f, X, A, y) for k, f in PEERS.items()}
    others = {"statsmodels": calls.pop("statsmodels"), "polars-ols": partial(with_polars, frame)}
    times = best_times(calls, rounds) | best_times(others, rounds // 2)
    speed = min(times[rival] for rival in RIVALS) / times["ours"]
    floor, memory = times["ours"] / times["floor"], extra_bytes(calls["ours"]) / X.nbytes
    row(
        [
            f"{name}, {len(X):,} × {X.shape[1]}",
            *map(milliseconds, times.values()),
            f"{speed:.2f}",
            f"{floor:.1f}",
            f"{memory:.2f}",
        ]
    )


def compare_panels() -> None:
    header(
        "4,360 rows, 545 people", "ols.fit", "statsmodels", "ols.fit, formula", "pyfixest, formula"
    )
    table = panel()
    for name, extra in (("555 columns", []), ("and one that is dependent", ["schooling"])):
        columns = ["a", "b", "c", *extra]
        dummies = pd.get_dummies(table[["year", "person"]].astype(str), drop_first=True)
        X, y = table[columns].join(dummies).to_numpy(float), table["y"].to_numpy()
        formula = f"y ~ {' + '.join(columns)}"
        calls = {
            "ours": partial(ours, X, y),
            "statsmodels": partial(lambda A, y: sm.OLS(y, A).fit().bse, design_matrix(X), y),
            "formula": partial(lambda f: ols.fit(f, table).se, f"{formula} + C(year) + C(person)"),
            "pyfixest": partial(
                lambda f: pyfixest.feols(f, table).se(), f"{formula} | year + person"
            ),
        }
        row([name, *map(milliseconds, best_times(calls, 4).values())])


def main() -> None:
    warnings.simplefilter("ignore")  # of dependent columns
    print("Times are in milliseconds.")
    ratios = ["fastest rival / ours", "ours / floor", "extra memory / X"]
    header("data", "ols.fit", *RIVALS, "floor", "statsmodels", "polars-ols", *ratios)
    for kind in KINDS:
        for n, m in SIZES:
            compare(kind, *data(n, m, kind))
    compare("independent", *data(100, 3), 300)
    compare_panels()

    X, y = data(100, 500)
    A = design_matrix(X)
    times = best_times({"ours": partial(ours, X, y), "lstsq": lambda: np.linalg.lstsq(A, y)}, 9)
    header("wider than tall", "ols.fit", "lstsq", "ours / lstsq")
    row(["100 × 500", *map(milliseconds, times.values()), f"{times['ours'] / times['lstsq']:.1f}"])


if __name__ == "__main__":
    main()
