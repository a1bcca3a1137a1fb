"""Check that time and memory grow no faster than the job, at ten times the rows."""

import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import ols_lib as ols
from benchmarks.measure import Call, best_times, extra_bytes, header, row
from benchmarks.problems import data, mixed_table

ALLOWED = 13  # ten, and a margin for a noisy machine and for leaving the processor's cache


def jobs(folder: Path) -> dict[str, Callable[[int], Call]]:
    def fitting(kind: str, n: int) -> Call:
        return partial(ols.fit, *data(n, 10, kind))

    def clustered(n: int) -> Call:
        return partial(ols.fit, *data(n, 10), cluster=np.arange(n) // 10)

    def chunked(n: int) -> Call:
        return partial(ols.fit_chunks, [data(10_000, 10)] * (n // 10_000), progress=False)

    def reading(n: int) -> Call:
        mixed_table(n // 4).to_csv(folder / f"{n}.csv", index=False)
        return partial(ols.read_table, folder / f"{n}.csv")

    kinds = ("independent", "one pair at 0.999", "condition 1e12")
    others = {"clustered errors": clustered, "fit_chunks": chunked, "read_table": reading}
    return {**{f"fit, {kind}": partial(fitting, kind) for kind in kinds}, **others}


def main() -> None:
    header("at ten times the rows", "time grows by", "memory grows by")
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for name, job in jobs(Path(folder)).items():
            calls = {"small": job(300_000), "large": job(3_000_000)}
            times = best_times(calls)
            growth = [
                times["large"] / times["small"],
                extra_bytes(calls["large"]) / extra_bytes(calls["small"]),
            ]
            row([name, *(f"{factor:.1f}" for factor in growth)])
            worst = max(worst, *growth)
    if worst > ALLOWED:
        sys.exit(f"Something grew {worst:.1f} times.")


if __name__ == "__main__":
    main()
