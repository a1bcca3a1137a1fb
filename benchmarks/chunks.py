"""Stream generated rows through `fit_chunks`, beside `lstsq` in memory. Needs Linux."""

import resource
import time
from collections.abc import Iterator
from functools import partial

import numpy as np

import ols_lib as ols
from benchmarks.measure import best_times, header, milliseconds, processor_times, row
from ols_lib.inputs import Array
from ols_lib.solvers import design_matrix

COLUMNS, CHUNK = 20, 100_000
SLOPES = np.arange(1.0, COLUMNS + 1)


def chunks(n: int, making: list[float]) -> Iterator[tuple[Array, Array]]:
    """Fresh rows for every chunk. The seconds spent on making them are added to `making`."""
    rng = np.random.default_rng(0)
    for _ in range(n // CHUNK):
        start = time.perf_counter()
        X = rng.random((CHUNK, COLUMNS))
        y = X @ SLOPES + rng.normal(size=CHUNK)
        making.append(time.perf_counter() - start)
        yield X, y


def main() -> None:
    header("method", "rows", "seconds", "million rows a second", "peak MB of the process")
    for n in (10**7, 10**8):
        making: list[float] = []
        start = time.perf_counter()
        fit = ols.fit_chunks(chunks(n, making), progress=False)
        report("fit_chunks", n, time.perf_counter() - start - sum(making))
        assert np.all(abs(fit.coef[1:] - SLOPES) < 5 * fit.se[1:])

    for n in (10**6, 10**7):
        report("lstsq in memory", n, lstsq_seconds(n))
    compare_weights()


def compare_weights() -> None:
    plain, rng = list(chunks(10**6, [])), np.random.default_rng(1)
    weighted = [(X, y, rng.uniform(0.5, 2, CHUNK)) for X, y in plain]
    times = processor_times([partial(ols.fit_chunks, c, progress=False) for c in (plain, weighted)])
    header("rows", "unweighted, ms", "weighted, ms", "weighted / unweighted")
    row(["1,000,000", *map(milliseconds, times), f"{times[1] / times[0]:.1f}"])


def lstsq_seconds(n: int) -> float:
    X, y = map(np.concatenate, zip(*chunks(n, []), strict=True))
    X = design_matrix(X)
    return best_times({"lstsq": lambda: np.linalg.lstsq(X, y)})["lstsq"]


def report(method: str, n: int, seconds: float) -> None:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    row([method, f"{n:,}", f"{seconds:.1f}", f"{n / seconds / 1e6:.1f}", f"{peak:.0f}"])


if __name__ == "__main__":
    main()
