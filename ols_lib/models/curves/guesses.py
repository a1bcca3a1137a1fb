"""Other places to start from. A coefficient may be a place, a width, a rate or a height."""

from collections.abc import Iterator

import numpy as np

from ols_lib.inputs import Array

TRIALS = 50  # in a batch


class Guesses:
    """Random values, but the same ones in every run. `x` has a column for each variable."""

    def __init__(self, start: Array, x: Array, y: Array) -> None:
        self.start, self.rng = start, np.random.default_rng(0)
        self.shape = TRIALS, len(start)
        varying = [column for column in x.T if np.ptp(column) > 0] or [np.arange(2.0)]
        self.kinds = [np.concatenate(kind) for kind in zip(*map(_sizes, varying), strict=True)]
        self.kinds += [y, np.geomspace(0.1, 10), np.geomspace(1e-6, 1e6), np.geomspace(1e-30, 1e30)]
        if len(varying[0]) == len(y):
            self.kinds += [
                np.concatenate([column[[y.argmin(), y.argmax()]] for column in varying]),
                np.concatenate([_rhythm(column, y) for column in varying]),
            ]

    def batches(self, best: Array) -> Iterator[Array]:
        """Near the start, far from it, from the data, and the best so far with a part changed."""
        yield self._within(1.5)
        yield self._mixed(self._within(30), self.from_data(), 0.25)
        yield self._mixed(self._within(3), self.from_data(), 0.75)
        for _ in range(2):
            changed = self._mixed(best, self._mixed(self._within(3), self.from_data(), 0.75), 0.4)
            yield changed

    def from_data(self) -> Array:
        options = [self.rng.choice(kind, self.shape) for kind in self.kinds]
        values = np.choose(self.rng.integers(len(options), size=self.shape), options)
        return self._mixed(values, -values, 0.15)

    def _within(self, factor: float) -> Array:
        return self.start * factor ** self.rng.uniform(-1, 1, self.shape)

    def _mixed(self, usual: Array, other: Array, share: float) -> Array:
        return np.where(self.rng.random(self.shape) < share, other, usual)


def _sizes(x: Array) -> tuple[Array, Array, Array]:
    """Places along x, widths and rates."""
    widths = np.ptp(x) * np.geomspace(0.01, 2)
    return np.quantile(x, np.linspace(0, 1)), widths, 1 / widths


def _rhythm(x: Array, y: Array) -> Array:
    """The period, frequency and angular frequency of y's strongest wave.

    A wave's valley is too narrow to be hit by chance.
    """
    order, even = np.argsort(x), np.linspace(x.min(), x.max(), min(4 * len(x), 2**16))
    steps = np.arange(len(even))
    resampled = np.interp(even, x[order], y[order])
    wave = resampled - np.polyval(np.polyfit(steps, resampled, 1), steps)
    strongest = 1 + abs(np.fft.rfft(wave, 8 * len(even)))[1:].argmax()
    period = 8 * np.ptp(x) / strongest
    return np.array([period, 1 / period, 2 * np.pi / period])
