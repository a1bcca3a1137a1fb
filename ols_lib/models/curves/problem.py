"""What a search is given."""

from dataclasses import dataclass

import numpy as np

from ols_lib.inputs import Array
from ols_lib.models.curves.derivatives import Function
from ols_lib.models.engine.interface import row_lengths


@dataclass(frozen=True)
class Problem:
    """Bring f(b) near to y, with b between `low` and `high`. `f` and `y` are weighted already."""

    f: Function
    y: Array
    low: Array
    high: Array

    def length(self, b: Array) -> float:
        """The length of the residuals, which is infinite where the model has no value."""
        length = float(row_lengths(self.y - self.f(b)))
        return np.inf if np.isnan(length) else length
