"""Models from laboratory courses, in the units that they are measured in, with simulated data."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy import cos, exp, pi, sin, sqrt, tanh
from numpy import geomspace as geometric
from numpy import linspace as even

from ols_lib.inputs import Array

# Each has a function, the range and spacing of x, and typical coefficients.
MODELS: dict[str, tuple[Callable[..., Any], Any, float, float, list[float]]] = {
    "enzyme": (lambda s, v, k: v * s / (k + s), geometric, 0.02, 1.1, [210, 0.064]),
    "inhibited enzyme": (
        lambda s, v, k, i: v * s / (k + s + s**2 / i),
        geometric,
        1,
        2000,
        [80, 25, 300],
    ),
    "decay": (lambda t, a, k, c: a * exp(-k * t) + c, even, 0, 600, [900, 0.008, 40]),
    "capacitor": (lambda t, v, tau: v * (1 - exp(-t / tau)), even, 0, 5e-4, [5, 1e-4]),
    "cooling": (
        lambda t, room, hot, tau: room + (hot - room) * exp(-t / tau),
        even,
        0,
        3600,
        [21, 85, 900],
    ),
    "two decays": (
        lambda t, a, j, b, k: a * exp(-j * t) + b * exp(-k * t),
        geometric,
        0.1,
        48,
        [30, 1.5, 12, 0.08],
    ),
    "oral dose": (
        lambda t, a, j, k: a * (exp(-j * t) - exp(-k * t)),
        even,
        0.25,
        24,
        [11, 0.1, 1.5],
    ),
    "growth": (lambda t, k, r, m: k / (1 + exp(-r * (t - m))), even, 0, 200, [4e4, 0.07, 90]),
    "Gompertz": (lambda t, a, b, c: a * exp(-b * exp(-c * t)), even, 0, 60, [700, 6, 0.1]),
    "dose and response": (
        lambda c, low, high, half, n: low + (high - low) / (1 + (half / c) ** n),
        geometric,
        1e-9,
        1e-4,
        [5, 100, 3e-7, 1.2],
    ),
    "spectral line": (
        lambda w, a, m, s, c: a * exp(-((w - m) ** 2) / (2 * s**2)) + c,
        even,
        400,
        700,
        [1500, 550, 14, 200],
    ),
    "two lines": (
        lambda x, a, m, s, b, n, t: a * exp(-(((x - m) / s) ** 2)) + b * exp(-(((x - n) / t) ** 2)),
        even,
        0,
        100,
        [50, 30, 7, 30, 65, 9],
    ),
    "Lorentzian": (
        lambda f, a, m, g: a / (1 + ((f - m) / g) ** 2),
        even,
        2e6,
        5e6,
        [0.02, 3.4e6, 2e5],
    ),
    "resonance": (
        lambda w, a, m, g: a / sqrt((m**2 - w**2) ** 2 + (g * w) ** 2),
        even,
        10,
        90,
        [800, 45, 8],
    ),
    "wave": (lambda t, a, w, p, c: a * sin(w * t + p) + c, even, 0, 10, [3, 4, 0.7, 10]),
    "damped swing": (
        lambda t, a, tau, period, p: a * exp(-t / tau) * cos(2 * pi * t / period + p),
        even,
        0,
        12,
        [0.2, 6, 1.9, 0.4],
    ),
    "Malus": (
        lambda d, a, p, c: a * cos(np.radians(d - p)) ** 2 + c,
        even,
        0,
        180,
        [320, 25, 15],
    ),
    "slit": (lambda x, a, w, m: a * np.sinc((x - m) / w) ** 2, even, -0.02, 0.02, [4, 6e-3, 1e-3]),
    "power law": (lambda m, a, p: a * m**p, geometric, 0.02, 500, [70, 0.75]),
    "Arrhenius": (lambda t, a, e: a * exp(-e / (8.314 * t)), even, 290, 350, [2e7, 5e4]),
    "diode": (lambda v, i, n: i * (exp(v / (n * 0.02585)) - 1), even, 0.4, 0.7, [1e-9, 1.8]),
    "low-pass filter": (lambda f, g, c: g / sqrt(1 + (f / c) ** 2), geometric, 10, 1e5, [10, 1600]),
    "inverse square": (lambda r, a, d, c: a / (r + d) ** 2 + c, even, 0.05, 1, [12, 0.03, 40]),
    "stretched decay": (
        lambda t, a, tau, p: a * exp(-((t / tau) ** p)),
        geometric,
        1,
        3e3,
        [2, 150, 0.6],
    ),
    "magnetisation": (lambda h, m, c, w: m * tanh((h - c) / w), even, -800, 800, [1.4e-3, 60, 180]),
}


@dataclass(frozen=True)
class Experiment:
    name: str
    model: Callable[..., Any]
    x: Array
    y: Array
    truth: Array
    guess: Array  # each coefficient is out by up to a factor of three


def experiments(seed: int, each: int = 4) -> Iterator[Experiment]:
    """Of 30 to 100 points, with coefficients within 25% of the typical, and noise of 1 to 3%."""
    rng = np.random.default_rng(seed)
    for name, (model, spacing, first, last, typical) in MODELS.items():
        for _ in range(each):
            x = spacing(first, last, rng.choice([30, 50, 100]))
            truth = typical * 1.25 ** rng.uniform(-1, 1, len(typical))
            curve = model(x, *truth)
            y = rng.normal(curve, rng.uniform(0.01, 0.03) * np.ptp(curve))
            yield Experiment(name, model, x, y, truth, truth * 3 ** rng.uniform(-1, 1, len(truth)))
