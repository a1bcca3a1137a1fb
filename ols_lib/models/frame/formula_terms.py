"""The encoding of a formula fit: the same categories and transforms for every new table."""

import ast
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Array, Mask
from ols_lib.models.engine.interface import Design
from ols_lib.models.frame import formula_columns as columns
from ols_lib.models.frame.encoding import Encoding, require_length
from ols_lib.models.frame.formula_aliases import Aliases, unknown_column
from ols_lib.models.frame.formula_expressions import Expression, explained, plain_values


class UnseenCategory(InputError):
    """A new row is in a category that no fitted row was."""


@dataclass(frozen=True)
class Terms(Encoding):
    spec: Any  # formulaic's record of how the factors combine into columns
    aliases: Aliases
    kinds: dict[str, columns.Kind]  # of the table's columns, by alias
    left: Expression
    factors: tuple[Expression, ...]
    intercept: bool
    response: str
    remarks: tuple[str, ...]  # from reading the formula

    @cached_property
    def features(self) -> tuple[str, ...]:
        names = self.spec.column_names[self.intercept :]
        return tuple(self.aliases.restore(_whole_levels(name)) for name in names)

    @property
    def variables(self) -> dict[str, bool]:
        categories = {alias for alias, kind in self.kinds.items() if kind.name == "category"}
        for factor in self.factors:
            match ast.parse(factor.source, mode="eval").body:
                case ast.Call(ast.Name("C"), [ast.Name(alias), *_]):
                    categories.add(alias)
        every = (alias for factor in self.factors for alias in factor.columns)
        return {self.aliases.restore(alias): alias in categories for alias in every}

    @property
    def terms(self) -> dict[str, tuple[str, ...]]:
        names, parts = iter(self.names), self.spec.structure
        labels = (self._label(part.term) for part in parts)
        return {
            label: tuple(islice(names, len(part.columns)))
            for label, part in zip(inputs.distinct(labels), parts, strict=True)
        }

    @property
    def term_variables(self) -> dict[str, tuple[str, ...]]:
        uses = {factor.source: factor.columns for factor in self.factors}
        every = (
            (alias for factor in part.term.factors for alias in uses.get(factor.expr, ()))
            for part in self.spec.structure
        )
        found = (tuple(map(self.aliases.restore, dict.fromkeys(used))) for used in every)
        return dict(zip(self.terms, found, strict=True))

    @property
    def interactions(self) -> list[str]:
        every = [frozenset(part.term.factors) for part in self.spec.structure]
        return [
            label
            for label, term in zip(self.terms, every, strict=True)
            if len(term) > 1 and all(term - {factor} in every for factor in term)
        ]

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
        for alias, kind in self.kinds.items():
            if f"_days({alias})" in code:
                unit = "days since 1970-01-01" if kind.name == "date" else "days"
                notes.append(f"Column {self.aliases.restore(alias)!r} is counted in {unit}.")
        return tuple(notes)

    def require_by_row(self, table: pd.DataFrame) -> None:
        """For chunks: refuse a term that learns from the rows, or that these show to use others."""
        for factor in (f for f in (self.left, *self.factors) if f.source not in self.kinds):
            data = self._data(table, [factor])
            if factor.constants or not factor.by_row or not factor.repeats(data, factor(data)):
                raise InputError(
                    f"{factor.label} depends on all the rows, and a chunk has only some. Make it "
                    "a column first, or use fixed numbers, such as I(x - 50) for center(x)."
                )

    def design(self, X: Any) -> Design:
        for factor in self.factors:
            if not factor.by_row:
                raise InputError(f"There is no prediction, because {tied_to_rows(factor)}")
        return self._encode(columns.as_table(X))

    def fitted_design(self, X: Any, used: Mask, counted: Any) -> Design:
        table = columns.as_table(X)
        if len(table) == len(used):
            table = table[used]
        require_length(len(table), int(used.sum()))
        return self._encode(table.iloc[counted])

    def known(self, X: Any) -> Mask:
        categories = [factor for factor in self.factors if factor.levels is not None]
        data = self._data(columns.as_table(X), categories)
        seen = [plain_values(factor(data))[0].isin(factor.levels) for factor in categories]
        return np.all([np.ones(len(data), dtype=bool), *seen], axis=0)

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
        with explained("the new rows", self.aliases):
            matrix = self.spec.get_model_matrix(data[[]], context=values)
        return self.from_matrix(matrix, table)

    def _data(self, table: pd.DataFrame, factors: Any) -> pd.DataFrame:
        """The columns that the factors use, under their aliases and of the kinds fitted."""
        data = {}
        for alias in dict.fromkeys(alias for factor in factors for alias in factor.columns):
            name = self.aliases.restore(alias)
            if name not in table:
                raise unknown_column(name, tuple(table.columns))
            if table[name].isna().any():
                gap = columns.describe(table[name], table[name].isna())
                raise InputError(f"Column {name!r} has a gap: {gap}.")
            data[alias] = columns.convert(table[name], self.kinds[alias])
        return pd.DataFrame(data, index=range(len(table)))

    def _precision(self) -> Array | None:
        """Each feature is as coarse as the coarsest column that goes into it."""
        if not any(kind.precision for kind in self.kinds.values()):
            return None
        rounded = {
            factor.source: max(self.kinds[alias].precision for alias in factor.columns)
            for factor in self.factors
            if factor.levels is None and factor.columns
        }
        each = [
            max(rounded.get(factor.expr, 0.0) for factor in part.term.factors)
            for part in self.spec.structure
            for _ in part.columns
        ]
        return np.array(each[self.intercept :])

    def _label(self, term: Any) -> str:
        if not term.degree:
            return "intercept"
        return ":".join(self.aliases.restore(factor.expr) for factor in term.factors)


def tied_to_rows(factor: Expression) -> str:
    """Explain a term whose value in one row depends on the others."""
    name = factor.aliases.restore([*factor.columns, "x"][0])
    return (
        f"{factor.label} depends on the other rows. Make it a column of the table first, as "
        f"table['before'] = table[{name!r}].shift() does for a lag, or use center(...) or "
        "scale(...), which remember the fitted rows."
    )


def _require_known(factor: Expression, values: Any, table: pd.DataFrame) -> None:
    column = plain_values(values)[0].set_axis(table.index)
    if not (known := column.isin(factor.levels)).all():
        name = factor.aliases.restore(factor.columns[0])
        itself = len(factor.columns) == 1 and np.array_equal(column, table[name])
        unseen = table[name][~known.to_numpy()].unique().tolist()
        cure = f", as table[~table[{name!r}].isin({unseen})] does" if itself else ""
        raise UnseenCategory(
            f"{f'Column {name!r}' if itself else factor.label} has a category that the fit has "
            f"not seen: {columns.describe(table[name] if itself else column, ~known)}. "
            f"It knows {', '.join(map(repr, (factor.levels or [])[:20]))}. "
            f"To go on, leave such rows out{cure}."
        )


def _whole_levels(name: str) -> str:
    """Integers were made floats, but the category 4 should not be shown as 4.0."""
    first, *rest = name.split(")[")
    for part in rest:
        level, _, tail = part.partition("]")
        whole = level.removesuffix(".0")
        first += f")[{whole if whole.removeprefix('T.').lstrip('-').isdigit() else level}]{tail}"
    return first
