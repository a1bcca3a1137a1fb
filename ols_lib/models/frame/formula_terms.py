"""The encoding of a formula fit: the same categories and transforms for every new table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ols_lib import inputs
from ols_lib.errors import InputError, warn
from ols_lib.inputs import Array, Mask
from ols_lib.models.engine.interface import Design
from ols_lib.models.frame import formula_columns as columns
from ols_lib.models.frame.encoding import Encoding, require_length
from ols_lib.models.frame.formula_expressions import Expression, explained, plain_values
from ols_lib.models.frame.formula_names import (
    ALIAS,
    alias,
    columns_in,
    declared_in,
    require_column,
    restore,
)


class UnusableRows(InputError):
    """Some new rows have a gap, or are in a category that no fitted row was."""

    def __init__(self, message: str, rows: Any = None) -> None:
        super().__init__(message)
        self.rows = np.asarray(rows)


@dataclass(frozen=True)
class Terms(Encoding):
    spec: Any  # formulaic's record of how the factors combine into columns
    kinds: dict[str, columns.Kind]  # of the table's columns
    left: Expression
    factors: tuple[Expression, ...]
    intercept: bool
    response: str
    remarks: tuple[str, ...]  # from reading the formula

    @classmethod
    def of(
        cls, spec: Any, kinds: Any, left: Expression, factors: Iterable[Expression], remarks: Any
    ) -> "Terms":
        """The categories become formulaic's, which include any that C(g, levels=...) declares."""
        levels = {
            source: state.get("categories") for source, (_, state) in spec.encoder_state.items()
        }
        learnt = tuple(replace(factor, levels=levels.get(factor.source)) for factor in factors)
        return cls(spec, kinds, left, learnt, spec.terms[0].degree == 0, left.label, remarks)

    @cached_property
    def features(self) -> tuple[str, ...]:
        """Integers were made floats, but the category 4 should not be shown as 4.0."""
        names = self.spec.column_names[self.intercept :]
        return tuple(restore(re.sub(r"(\)\[(T\.)?-?\d+)\.0]", r"\1]", name)) for name in names)

    @property
    def variables(self) -> dict[str, bool]:
        code = " ".join(factor.source for factor in self.factors)
        declared = declared_in(code)
        return {n: n in declared or self.kinds[n].name == "category" for n in columns_in(code)}

    @property
    def terms(self) -> dict[str, tuple[str, ...]]:
        names, parts = iter(self.names), self.spec.structure
        labels = inputs.distinct(_label(part.term) for part in parts)
        return {
            label: tuple(islice(names, len(part.columns)))
            for label, part in zip(labels, parts, strict=True)
        }

    @property
    def term_variables(self) -> dict[str, tuple[str, ...]]:
        used = (tuple(columns_in(str(term))) for term in self.spec.terms)
        return dict(zip(self.terms, used, strict=True))

    @property
    def interactions(self) -> list[str]:
        every = [frozenset(term.factors) for term in self.spec.terms]
        return [
            label
            for label, term in zip(self.terms, every, strict=True)
            if len(term) > 1 and all(term - {factor} in every for factor in term)
        ]

    @property
    def is_transformed(self) -> bool:
        return not ALIAS.fullmatch(self.left.source)

    @property
    def notes(self) -> tuple[str, ...]:
        notes = list(self.remarks)
        for factor in self.factors:
            if len(factor.levels or ()) == 1:
                notes.append(
                    f"Column {factor.label!r} has only one category in these rows, so it can "
                    "explain nothing."
                )
            if not factor.by_row:
                notes.append(
                    f"{factor.label} depends on the other rows, so this fit cannot predict."
                )
        code = " ".join(factor.code for factor in (self.left, *self.factors))
        for name, kind in self.kinds.items():
            if f"_days({alias(name)})" in code:
                unit = "days since 1970-01-01" if kind.name == "date" else "days"
                notes.append(f"Column {name!r} is counted in {unit}.")
        return tuple(notes)

    def require_by_row(self, table: pd.DataFrame) -> None:
        """For chunks: refuse a term that learns from the rows, or that these show to use others."""
        for factor in (f for f in (self.left, *self.factors) if not ALIAS.fullmatch(f.source)):
            data = self._data(table, [factor])
            if factor.constants or not factor.by_row or not factor.repeats(data, factor(data)):
                raise InputError(
                    f"{factor.label} depends on all the rows, and a chunk has only some. Make it "
                    "a column first, or use fixed numbers, such as I(x - 50) for center(x)."
                )

    def design(self, X: Any) -> Design:
        for factor in self.factors:
            factor.require_by_row("There is no prediction")
        return self._encode(columns.as_table(X))

    def fitted_design(self, X: Any, used: Mask, counted: Any) -> Design:
        table = columns.as_table(X)
        if len(table) == len(used):
            table = table[used]
        require_length(len(table), int(used.sum()))
        return self._encode(table.iloc[counted])

    def new_rows(self, X: Any) -> Design:
        design, reasons = self.where_known(X)
        if reasons:
            count = np.isnan(design.X).any(axis=1).sum()
            warn(f"{count} of the {len(design.X)} prediction(s) are NaN. {' '.join(reasons)}")
        return design

    def where_known(self, X: Any) -> tuple[Design, list[str]]:
        """`design`, but NaN in each row that has a gap or an unseen category; and the reasons."""
        table, reasons = columns.as_table(X), []
        usable = np.ones(len(table), dtype=bool)
        features = np.full((len(table), len(self.features)), np.nan)
        while usable.any():
            try:
                features[usable] = self.design(table[usable]).X
                break
            except UnusableRows as fault:
                usable[usable] = ~fault.rows
                reasons.append(str(fault))
        return Design(features, self.intercept, precision=self._precision()), reasons

    def response_in(self, X: Any) -> Array:
        table = columns.as_table(X)
        return self.numbers(self.left(self._data(table, [self.left])), table.index)

    def numbers(self, response: Any, index: pd.Index) -> Array:
        column = plain_values(response).set_axis(index).set_axis([self.response], axis=1)
        return inputs.vector(column).copy()

    def from_matrix(self, matrix: Any, table: pd.DataFrame) -> Design:
        features = np.asarray(matrix, dtype=float)[:, int(self.intercept) :]
        labelled = pd.DataFrame(features, table.index, list(self.features), copy=False)
        inputs.require_finite(features, labelled, "The formula's result")
        return Design(features, self.intercept, precision=self._precision())

    def _encode(self, table: pd.DataFrame) -> Design:
        data = self._data(table, self.factors)
        values = {factor.source: factor(data) for factor in self.factors}
        for factor in self.factors:
            if factor.levels is not None:
                _require_known(factor, values[factor.source], table)
        with explained("the new rows"):
            matrix = self.spec.get_model_matrix(data[[]], context=values)
        return self.from_matrix(matrix, table)

    def _data(self, table: pd.DataFrame, factors: Any) -> pd.DataFrame:
        """The columns that the factors use, of the kinds fitted."""
        data = {}
        for name in dict.fromkeys(name for factor in factors for name in factor.columns):
            require_column(name, table.columns)
            if (gaps := table[name].isna()).any():
                gap = columns.describe(table[name], gaps)
                raise UnusableRows(f"Column {name!r} has a gap: {gap}.", gaps)
            data[name] = columns.convert(table[name], self.kinds[name])
        return pd.DataFrame(data, index=range(len(table)))

    def _precision(self) -> Array | None:
        """Each feature is as coarse as the coarsest column that goes into it."""
        if not any(kind.precision for kind in self.kinds.values()):
            return None
        rounded = {
            factor.source: max(self.kinds[name].precision for name in factor.columns)
            for factor in self.factors
            if factor.levels is None and factor.columns
        }
        each = [
            max(rounded.get(factor.expr, 0.0) for factor in part.term.factors)
            for part in self.spec.structure
            for _ in part.columns
        ]
        return np.array(each[self.intercept :])


def _label(term: Any) -> str:
    return restore(":".join(factor.expr for factor in term.factors)) if term.degree else "intercept"


def _require_known(factor: Expression, values: Any, table: pd.DataFrame) -> None:
    column = plain_values(values)[0].set_axis(table.index)
    if not (known := column.isin(factor.levels)).all():
        name = factor.columns[0]
        itself = len(factor.columns) == 1 and np.array_equal(column, table[name])
        raise UnusableRows(
            f"{f'Column {name!r}' if itself else factor.label} has a category that the fit has "
            f"not seen: {columns.describe(table[name] if itself else column, ~known)}. "
            f"It knows {', '.join(map(repr, (factor.levels or [])[:20]))}.",
            ~known,
        )
