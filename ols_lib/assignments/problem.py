"""What a problem is, and the few tools that problems are written with."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ols_lib.models.fitting import fit
from ols_lib.models.result import Fit

DIGITS = 4  # significant figures that a student is asked for
TOLERANCE = 0.005  # relative: ten times the most that rounding to DIGITS can cost


@dataclass(frozen=True)
class Part:
    """One number to find."""

    question: str
    value: float
    working: str
    slip: tuple[str, float]  # the usual wrong method, and what it gives
    unit: str = ""
    others: Sequence[float] = ()  # what other wrong methods give

    @property
    def tolerance(self) -> float:
        return TOLERANCE * abs(self.value)

    def is_fair(self) -> bool:
        """Whether the tolerance has some width, and every wrong method lands well outside it."""
        nearest = min(abs(wrong - self.value) for wrong in [self.slip[1], *self.others])
        return abs(self.value) > 1e-4 and nearest > 3 * self.tolerance


@dataclass(frozen=True)
class Problem:
    """All the text is plain, and is escaped where it is written into a page."""

    title: str
    story: str
    table: dict[str, Any]  # columns of rounded numbers or of words, with NaN for a gap
    parts: list[Part]
    fits_story: bool = True  # for what no choice of true values and noise can make sure of

    def lettered(self) -> dict[str, Part]:
        return dict(zip(ascii_lowercase, self.parts, strict=False))

    def rows(self) -> list[tuple[str, ...]]:
        """The table as it is printed, with no digit lost."""
        return list(zip(*map(_printed, self.table.values()), strict=True))


Paper = dict[str, Problem]  # one student's problems, by number


def _printed(column: ArrayLike) -> list[str]:
    values = np.asarray(column)
    if values.dtype.kind == "U":
        return values.tolist()
    known = values[~np.isnan(values)]
    places = next((d for d in range(7) if (known.round(d) == known).all()), None)
    if places is None:
        raise ValueError("A problem must round its table before it computes from it.")
    return ["" if np.isnan(value) else f"{value + 0.0:.{places}f}" for value in values]


class Dice:
    """Random numbers that are already rounded, so that what is printed is what is used."""

    def __init__(self, seed: bytes) -> None:
        # NumPy promises that this older generator's stream will never change.
        self.stream = np.random.RandomState(np.frombuffer(seed, dtype="<u4"))

    def number(self, low: float, high: float, places: int = 0) -> float:
        value = round(self.stream.uniform(low, high), places)
        return value if places else int(value)

    def numbers(self, low: float, high: float, n: int, places: int = 0) -> np.ndarray:
        return self.stream.uniform(low, high, n).round(places)

    def rising(self, low: float, high: float, n: int, places: int = 0) -> np.ndarray:
        """Distinct values in order, spread over the whole range."""
        steps = np.arange(n) + self.stream.uniform(0.2, 0.8, n)
        return (low + (high - low) * steps / n).round(places)

    def noisy(self, mean: np.ndarray, sd: ArrayLike, places: int = 0) -> np.ndarray:
        return (mean + self.stream.standard_normal(len(mean)) * np.asarray(sd)).round(places)


def regress(y: np.ndarray, *features: np.ndarray, **options: Any) -> Fit:
    return fit(np.column_stack(features), y, **options)


def wrong_lines(y: np.ndarray, x: np.ndarray) -> np.ndarray:
    """Rows (C, k): the line through the end points, that of x on y, and that through the origin."""
    chord = (y[-1] - y[0]) / (x[-1] - x[0])
    C, k = regress(x, y).coef
    return np.array([[y[0] - chord * x[0], chord], [-C / k, 1 / k], [0, x @ y / (x @ x)]])


def design(*features: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(features[0])), *features])


def leverages(A: np.ndarray) -> np.ndarray:
    return np.diag(A @ np.linalg.pinv(A))


def standardised(x: np.ndarray) -> np.ndarray:
    return (x - x.mean()) / x.std()


def show(value: Any) -> str:
    """A worked value, or a vector of them, to six significant figures."""
    if np.ndim(value):
        return f"({', '.join(map(show, value))})"
    return f"{round(float(value), 11) + 0.0:.6g}"  # rounding error and -0 are shown as 0
