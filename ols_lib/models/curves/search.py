"""Find the valleys, and choose among them."""

from dataclasses import dataclass

import numpy as np

from ols_lib.errors import InputError
from ols_lib.inputs import Array, Positions
from ols_lib.models.curves.function import Applied
from ols_lib.models.curves.guesses import Guesses
from ols_lib.models.curves.minimum import descend, minimum, shown
from ols_lib.models.curves.problem import Problem
from ols_lib.models.curves.valleys import explore
from ols_lib.models.engine.interface import row_lengths

SAMPLE = 1000  # longer data is explored on so many rows
ATTEMPTS = 2  # at valleys other than the start's


@dataclass(frozen=True)
class Search:
    """`y` and `root`, the roots of the weights, are of the model's counted rows."""

    model: Applied
    y: Array
    root: Array
    low: Array
    high: Array

    def problem(self, rows: Positions | None = None) -> Problem:
        """Weighted least squares on all the counted rows, or on some."""
        model = self.model if rows is None else self.model.on(rows)
        root, y = (self.root, self.y) if rows is None else (self.root[rows], self.y[rows])
        return Problem(lambda b: root * model(b), root * y, self.low, self.high)

    def best(self, start: Array, exact: Problem) -> tuple[Array, tuple[str, ...]]:
        """The minimum of `exact` in the best valley, and a note if the start led elsewhere."""
        problem, names = self.problem(), self.model.names
        own = descend(problem, start, 50)
        guesses = Guesses(start, self.model.variables(), self.y)
        others = explore(self._sampled(own), guesses, own)
        contenders = self._contenders(problem, start, own, others)
        if not contenders:
            raise InputError(
                f"At the start, {shown(names, start)}, the model gives NaN or infinity, first in "
                f"row {np.argmin(np.isfinite(problem.f(start)))}, and no other values did better. "
                "Look for a logarithm or root of a negative number, or a division by zero."
            )
        faults = []
        for b in contenders:
            try:
                found = minimum(exact, b, names)
            except InputError as fault:
                faults.append(fault)
                continue
            if problem.length(own) <= 1.1 * problem.length(b) + self._rounding():
                return found, ()
            return found, ("Another start gave a closer fit than yours did, and this is that fit.",)
        raise faults[0]

    def clearly_above(self, length: float) -> float:
        """A length of residuals whose SSE is more by four times the noise's variance."""
        df = max(len(self.y) - len(self.low), 1)
        return length * (1 + 4 / df) ** 0.5 + self._rounding()

    def _rounding(self) -> float:
        return 1e-10 * float(row_lengths(self.root * self.y))

    def _sampled(self, b: Array) -> Problem:
        if len(self.y) <= SAMPLE:
            return self.problem()
        rows = np.sort(np.random.default_rng(0).choice(len(self.y), SAMPLE, replace=False))
        return self.problem(rows if self.model.is_the_same_on([rows], b) else None)

    def _contenders(
        self, problem: Problem, start: Array, own: Array, others: list[Array]
    ) -> list[Array]:
        """The points that are not clearly worse than the lowest, in the order to try them."""
        points = [own, *others]
        lengths = np.array([problem.length(b) for b in points])
        close = np.flatnonzero(
            np.isfinite(lengths) & (lengths <= self.clearly_above(lengths.min()))
        )
        if not len(close):
            return []
        # A fast wave can pass through the same points as a slow one, and so can a curve with a
        # pole between them. Such a curve wins only if the user started there.
        travel = np.array([self.model.travel(points[i]) for i in close])
        calm = close[(travel <= 1.5 * travel.min()) | (close == 0)]
        tie = lengths[calm].min() * (1 + 1e-6) + self._rounding()

        def rank(i: int) -> tuple[float, int, int, float]:
            flipped = int(np.sum(points[i] * start < 0))
            distance = abs(np.arcsinh(points[i]) - np.arcsinh(start)).sum()
            return max(lengths[i], tie), min(i, 2), flipped, distance  # 0 and 1 are from the start

        order = sorted(calm, key=rank)
        return [points[i] for place, i in enumerate(order) if place < ATTEMPTS or i == 0]
