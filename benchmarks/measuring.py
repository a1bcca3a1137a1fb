"""The coverage of 95% intervals in the laboratory: `calibrate`, `sigma_x` and `sigma="counts"`."""

from collections.abc import Callable
from typing import Any

import numpy as np

import ols_lib as ols
from benchmarks.measure import header, row

Trial = Callable[[np.random.Generator], Any]  # whether each interval holds its true value


def assay(noise: float, readings: int, grows: bool = False) -> Trial:
    standards, truth = np.arange(0.0, 13, 2), 3.0

    def trial(rng: np.random.Generator) -> Any:
        sd = noise * (1 + grows * np.append(standards, truth) / 2)
        line = ols.fit(standards, rng.normal(1 + 2 * standards, sd[:-1]), weights=sd[:-1] ** -2)
        sample = rng.normal(1 + 2 * truth, sd[-1], readings)
        if grows:
            _, low, high = line.calibrate(sample, sigma=line.residual_sd * sd[-1])
        else:
            _, low, high = ols.fit(standards, line.y).calibrate(sample)
        return [low < truth < high]

    return trial


def holds(curve: ols.Curve, truth: list[float]) -> Any:
    low, high = curve.conf_int().T
    return (low < truth) & (truth < high)


def both_ways(model: Callable[..., Any], truth: list[float], sx: float, sy: float) -> Trial:
    x = np.linspace(1, 10, 12)

    def trial(rng: np.random.Generator) -> Any:
        seen = rng.normal(x, sx), rng.normal(model(x, *truth), sy)
        return holds(ols.fit_curve(model, *seen, truth, sigma=sy, sigma_x=sx), truth)

    return trial


def counted(model: Callable[..., Any], truth: list[float]) -> Trial:
    x = np.arange(40.0)

    def trial(rng: np.random.Generator) -> Any:
        counts = rng.poisson(model(x, *truth))
        return holds(ols.fit_curve(model, x, counts, truth, sigma="counts"), truth)

    return trial


def line(x: Any, a: float, b: float) -> Any:
    return a + b * x


def decay(t: Any, a: float, k: float, background: float = 0) -> Any:
    return a * np.exp(-k * t) + background


TRIALS: dict[str, tuple[int, Trial]] = {
    "calibrate, one reading": (4000, assay(0.4, 1)),
    "calibrate, five readings": (4000, assay(0.4, 5)),
    "calibrate, a weak slope": (4000, assay(4, 3)),
    "calibrate, noise that grows": (4000, assay(0.2, 3, grows=True)),
    "sigma_x, a line": (500, both_ways(line, [1, 2], 0.3, 0.3)),
    "sigma_x, a line with wide bars": (500, both_ways(line, [1, 2], 1, 0.3)),
    "sigma_x, a decay": (500, both_ways(decay, [10, 0.3], 0.2, 0.1)),
    "counts, from 500 down to 20": (3000, counted(decay, [480, 0.15, 20])),
    "counts, from 10, half of them zero": (500, counted(decay, [10, 0.15])),
}


def main() -> None:
    header("interval", "trials", "refused", "coverage, for each coefficient")
    for name, (count, trial) in TRIALS.items():
        rng, hits = np.random.default_rng(0), []
        for _ in range(count):
            try:
                hits.append(trial(rng))
            except ols.InputError:
                continue
        shares = ", ".join(f"{share:.1%}" for share in np.mean(hits, axis=0))
        row([name, count, count - len(hits), shares])


if __name__ == "__main__":
    main()
