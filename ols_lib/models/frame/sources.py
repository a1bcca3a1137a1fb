"""The forms that data can come in. A table with a formula is in `formula_table`."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.inputs import Array
from ols_lib.models.engine.interface import Design
from ols_lib.models.frame.encoding import Columns, Encoding
from ols_lib.models.frame.polynomial import Powers
from ols_lib.models.frame.rows import Selection

Encoded = tuple[Encoding, Design, Array]  # the last is the response


@dataclass(frozen=True)
class Source:
    """What the caller passed. It encodes the rows that it is asked for, and chooses none."""

    given: dict[str, Any]  # the arguments that hold rows, by name, with the features first

    @property
    def X(self) -> Any:
        return next(iter(self.given.values()))

    def selection(self, named: list[str]) -> Selection:
        """The rows without a gap, in the model's columns or those named. Arrays may have none."""
        return Selection(len(self.X))

    def encode(self, rows: Any, encoding: Encoding | None = None) -> Encoded:
        """Learn the encoding from these rows, unless it is given. Here the model does its own."""
        y = self._response(rows)
        encoding = Columns(response=Columns.name_of(self.given["y"]))
        return encoding, Design(np.empty((len(y), 0)), True), y

    def encode_idle(self, rows: Any, encoding: Encoding) -> Encoded:
        """The same for rows of weight zero, which need only their residuals."""
        return self.encode(rows, encoding)

    def refuse_codes(self, rows: Any) -> None:
        """Refuse a code for a gap, such as -999, in a pandas column. Arrays are trusted."""
        for argument, table in self.given.items():
            if inputs.is_pandas(table):
                from ols_lib.tables.doubts import refuse_codes  # it needs pandas

                for _, column in table.items() if table.ndim == 2 else [(argument, table)]:
                    refuse_codes(column.iloc[rows], f"pass {argument}.to_numpy() for {argument}")

    def check(self) -> None:
        """Raise if the design is not finite, where `encode` has not seen to that."""

    def _response(self, rows: Any) -> Array:
        return inputs.vector(self.given["y"])[rows].copy()


@dataclass(frozen=True)
class Arrays(Source):
    """An answer from the fast route proves X finite, so the pass that checks it can wait."""

    intercept: bool
    features: Array

    def encode(self, rows: Any, encoding: Encoding | None = None) -> Encoded:
        if encoding is not None:
            return encoding, encoding.design(self.X).take(rows), self._response(rows)
        encoding = Columns.of(self.X, self.features.shape[1], self.intercept, self.given["y"])
        precision = inputs.precision(self.X, self.features)
        design = Design(self.features, encoding.intercept, precision=precision)
        return encoding, design.take(rows), self._response(rows)

    def check(self) -> None:
        inputs.require_finite(self.features, self.X, "X")


@dataclass(frozen=True)
class Polynomial(Source):
    degree: int

    def encode(self, rows: Any, encoding: Encoding | None = None) -> Encoded:
        x = inputs.vector(self.X, "x")[rows]
        encoding = encoding or Powers.of(self.X, self.degree, self.given["y"]).spanning(x)
        return encoding, encoding.design(x), self._response(rows)
