"""What a result holds. The library's other functions read it, and users read the result."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import CollinearityWarning, InputError, warn
from ols_lib.inputs import Array, Positions
from ols_lib.models.engine import accurate_residuals
from ols_lib.models.engine.interface import Design, Solution
from ols_lib.models.frame.encoding import Encoding
from ols_lib.models.frame.rows import Rows, Selection
from ols_lib.models.inference.covariance import Covariance
from ols_lib.models.inference.hat import Hat


class RowsNotKept(InputError, AttributeError):
    """Also an AttributeError, so that `hasattr` and inspecting tools keep working."""


@dataclass(frozen=True)
class Origin:
    """What any result keeps of its model frame. One made in chunks has no rows."""

    encoding: Encoding
    selection: Selection
    n: int
    rows: Rows | None


@dataclass(frozen=True)
class Record(Origin):
    """All that a least squares fit holds."""

    residuals: Array | None
    solution: Solution
    covariance: Covariance
    log_weights: float | None  # their sum, if the fit is weighted
    notes: tuple[str, ...] = ()
    time_order: Positions | None = None  # sorts the counted rows, if they are one known series

    @property
    def rank(self) -> int:
        levels = self.encoding.levels
        return self.solution.rank + (len(levels.totals) if levels else 0)

    @property
    def is_centred(self) -> bool:
        """Whether the model has a constant of some kind, so that y is measured from its mean."""
        return self.encoding.intercept or self.encoding.levels is not None

    @property
    def shared_weight(self) -> float | None:
        """The weight that a new row can be taken to have, if there is one."""
        if self.log_weights is None:
            return 1.0
        if not self.covariance.is_known or self.rows is None:
            return None
        weights = np.asarray(self.rows.weights)
        return None if np.ptp(weights) else float(weights[0])

    @cached_property
    def dfs(self) -> Array:
        """Each coefficient's degrees of freedom."""
        return self.covariance.dfs(self.solution.root)

    def kept(self) -> tuple[Rows, Array]:
        if self.rows is None or self.residuals is None:
            raise RowsNotKept(
                "This fit was made in chunks and kept none of the rows, so it has no residuals, "
                "fitted values or diagnostics. For a chunk's residuals, use y - fit.predict(X)."
            )
        return self.rows, self.residuals

    def hat(self, X: Any) -> Hat:
        """Encode the counted rows again, refusing data that does not give the fitted values."""
        (rows, e), solution = self.kept(), self.solution
        design = self.encoding.fitted_design(X, self.selection.used, rows.counted)
        y, e = rows.y[rows.counted], e[rows.counted]
        first, coef = int(design.intercept), solution.working[0]
        gap = design.X @ coef[first:] + coef[:first].sum() - (y - e)
        if levels := self.encoding.levels:
            gap += levels.y[levels.of_rows]
        size = solution.moments.typical[1:-1] @ abs(coef[first:]) + abs(coef[:first]).sum()
        if np.any(abs(gap) > 1e-10 * (size + abs(y) + abs(e))):
            raise InputError("X is not the data that was fitted: its values or their order differ.")
        return Hat(design, rows.counted_weights, solution, levels)

    def predicted(self, design: Design) -> Array:
        predicted = 0.0 - accurate_residuals.misses(design, np.zeros(len(design.X)), self.solution)
        unsettled = np.isnan(predicted) & ~np.isnan(design.X).any(axis=1)
        if count := unsettled.sum():
            warn(
                f"The data cannot determine {count} of the {len(predicted)} prediction(s), which "
                f"are NaN. The first is for row {unsettled.argmax()}, counting from 0. "
                "The fitted columns were dependent, and no fitted row combines them as it does.",
                CollinearityWarning,
            )
        return predicted

    def coordinates(self, A: Array) -> Array:
        """`Solution.coordinates`, for rows of the design matrix or differences between them."""
        centre = np.pad(self.solution.centre, (int(self.encoding.intercept), 0))
        return (A - np.outer(A[:, 0], centre)) @ self.solution.centred_root

    def band(self, A: Array, middle: Array, level: float, noise: Array | float = 0.0) -> Array:
        """The intervals around `middle`, which is Ab. `noise` is the SD of a new row's own."""
        V = self.coordinates(A)
        se = np.hypot(self.covariance.sd(V), noise)
        return self.interval(middle, se, level, self.covariance.dfs(V))

    def interval(self, middle: Array, se: Array, level: float, df: Array | None = None) -> Array:
        half = se * self.covariance.multiplier(inputs.fraction(level, "level"), df)
        return np.column_stack([middle - half, middle + half])

    def determined(self, values: Array) -> Array:
        """Put NaN for each coefficient that the data does not fix."""
        values[self.solution.undetermined()] = np.nan
        return values
