"""How a model turns new data into rows of its design matrix."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Array, Mask, Positions
from ols_lib.models.engine.interface import Design, Solution


@dataclass(frozen=True)
class Levels:
    """The levels that `absorb=` takes out."""

    name: str
    of_rows: Positions  # each counted row's level
    totals: Array  # each level's weight
    y: Array  # and its mean response


class Encoding:
    """What was learnt from the fitted rows about encoding others."""

    intercept: bool
    response: str
    levels: Levels | None = None

    @property
    def features(self) -> tuple[str, ...]:
        """The name of each column but the intercept's."""
        raise NotImplementedError

    @property
    def variables(self) -> dict[str, bool]:
        """The columns of the caller's that the features use, and whether each is a category."""
        return dict.fromkeys(self.features, False)

    @property
    def names(self) -> tuple[str, ...]:
        return inputs.distinct(("intercept", *self.features) if self.intercept else self.features)

    @property
    def terms(self) -> dict[str, tuple[str, ...]]:
        return {name: (name,) for name in self.names}

    @property
    def term_variables(self) -> dict[str, tuple[str, ...]]:
        """The caller's columns that each term of a formula uses."""
        return {}

    @property
    def interactions(self) -> list[str]:
        """The terms that are products, whose parts are all terms too."""
        return []

    @property
    def is_transformed(self) -> bool:
        """Whether the response is worked out from a column, as log(y) is."""
        return False

    @property
    def notes(self) -> tuple[str, ...]:
        """What the summary should say about the columns."""
        return ()

    def design(self, X: Any) -> Design:
        """Encode new rows."""
        raise NotImplementedError

    def new_rows(self, X: Any) -> Design:
        """`design`, but a formula's row that has a gap or an unseen category is NaN."""
        return self.design(X)

    def level_at(self, X: Any) -> tuple[Any, Any]:
        """What absorbed levels add to new rows' predictions, and its variance over the noise's."""
        return 0.0, 0.0

    def fitted_design(self, X: Any, used: Mask, counted: Any) -> Design:
        """Encode the counted rows again, from the data that was fitted."""
        design = self.design(X)
        require_length(len(design.X), len(used))
        return design.take(counted)

    def reported(self, solution: Solution) -> Solution:
        """Restate a solution for the design's columns as one for the named features."""
        return solution

    def response_in(self, X: Any) -> Array | None:
        """The response at new rows, if the model takes it from the same table as its features."""
        return None


@dataclass(frozen=True)
class Columns(Encoding):
    """Features used as they come, matched by name when both sides have names."""

    columns: tuple[str, ...] = ()
    intercept: bool = True
    labelled: bool = False
    response: str = "y"

    @classmethod
    def of(cls, X: Any, count: int, intercept: bool, y: Any) -> "Columns":
        if count == 0 and not intercept:
            raise InputError("X has no columns and there is no intercept: nothing to fit.")
        labelled = inputs.labels(X) is not None
        return cls(inputs.names(X, count), bool(intercept), labelled, cls.name_of(y))

    @staticmethod
    def name_of(y: Any) -> str:
        return (inputs.labels(y) or ["y"])[0]

    @property
    def features(self) -> tuple[str, ...]:
        return self.columns

    def design(self, X: Any) -> Design:
        X = inputs.by_name(X, self.columns) if self.labelled else X
        values = inputs.matrix(X)
        if values.shape[1] != len(self.columns):
            hint = " Write a single row as [[...]]." if np.ndim(X) == 1 else ""
            raise InputError(
                f"X has {values.shape[1]} column(s) but the fit has {len(self.columns)}.{hint}"
            )
        return Design(values, self.intercept, precision=inputs.precision(X, values))


def require_length(found: int, fitted: int) -> None:
    if found != fitted:
        raise InputError(f"X has {found} rows but the fit was given {fitted}.")
