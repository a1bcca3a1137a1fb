"""A table and a formula, as the source of a model frame."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from math import prod
from typing import Any

import numpy as np
import pandas as pd
from formulaic.formula import SimpleFormula

from ols_lib.errors import InputError
from ols_lib.models.engine.interface import Design
from ols_lib.models.frame import formula_columns as columns
from ols_lib.models.frame import formula_names as names
from ols_lib.models.frame.encoding import Encoding
from ols_lib.models.frame.formula_expressions import Expression, explained
from ols_lib.models.frame.formula_syntax import INTERCEPT, RightSide, Sum, factors_in, read_left
from ols_lib.models.frame.formula_terms import Terms
from ols_lib.models.frame.limits import MOST_DEGREE, require_room
from ols_lib.models.frame.rows import Selection
from ols_lib.models.frame.sources import Encoded, Source
from ols_lib.tables import doubts


@dataclass(frozen=True)
class Table(Source):
    left: str  # as Python, with aliases for the columns
    right: Sum
    remarks: tuple[str, ...]
    whole: bool = True  # False for a chunk, whose declared categories may come in later rows

    @classmethod
    def of(
        cls, formula: str, table: Any, intercept: bool, without: tuple[str, ...] = ()
    ) -> "Table":
        """`without` names the columns that have another job, which `.` leaves out."""
        table = columns.as_table(table)
        holds = cache(lambda name: columns.holds(table[name]))
        left, _, right = names.swap(formula, table.columns).partition("~")
        if not (left.strip() and right.strip()) or "~" in right.split():
            raise InputError(f"A formula looks like 'y ~ x + group', but this one is {formula!r}.")
        with explained(left):
            left = read_left(left)
        taken = names.columns_in(left)
        free = [name for name in table if name not in taken] if names.has_dot(right) else []
        labels = [name for name in free if holds(name) == "labels"]
        dot = [name for name in free if name not in (*labels, *without)]
        with explained(right, ". Join terms with +, and put a comparison in I(...), as I(x > 2)"):
            terms = RightSide(holds, dot).read(right)
        if not (terms := terms if intercept else terms - INTERCEPT):
            raise InputError("The right side of the formula must be one sum of at least one term.")
        factors = factors_in(terms)
        if left in factors or (len(taken) == 1 and taken[0] in names.columns_in(" ".join(factors))):
            raise InputError(
                f"{names.restore(left)!r} is on both sides of the formula, and would explain "
                "itself. Take it off the right side."
            )
        remarks = tuple(f"Column {name!r} holds row labels, and is left out." for name in labels)
        return cls({"table": table}, left, terms, remarks)

    @property
    def code(self) -> str:
        return " ".join([self.left, *factors_in(self.right)])

    def selection(self, named: list[str]) -> Selection:
        used = list(dict.fromkeys([*names.columns_in(self.code), *named]))
        for name in used:
            names.require_column(name, self.X.columns)
        return Selection.of(self.X[used])

    def refuse_codes(self, rows: Any) -> None:
        """A column is taken as it is wherever the formula wraps it in I(...) or C(...)."""
        meant = re.findall(rf"\b[IC]\({names.ALIAS.pattern}[,)]", self.code)
        for name in names.columns_in(self.code):
            if name.encode().hex() not in meant:
                doubts.refuse_codes(self.X[name].iloc[rows], f"write I(`{name}`) in the formula")

    def encode(self, rows: Any, encoding: Encoding | None = None) -> Encoded:
        table = self.X.iloc[rows]
        if not isinstance(encoding, Terms):
            return self._learn(table)
        return encoding, encoding.design(table), encoding.response_in(table)

    def encode_idle(self, rows: Any, encoding: Any) -> Encoded:
        """Rows of weight zero never stop a fit. What cannot be worked out for them is NaN."""
        table, y = self.X.iloc[rows], np.full(len(rows), np.nan)
        X = np.full((len(rows), len(encoding.features)), np.nan)
        with suppress(InputError):
            y = encoding.response_in(table)
            X = encoding.where_known(table)[0].X
        return encoding, Design(X, encoding.intercept), y

    def _learn(self, table: pd.DataFrame) -> Encoded:
        kinds, converted, declared = {}, {}, names.declared_in(self.code)
        for name in names.columns_in(self.code):
            column = table[name]
            if column.dtype == "category" and self.whole:
                column = column.cat.remove_unused_categories()
            kinds[name] = columns.kind_of(column, name in declared)
            converted[name] = columns.convert(column, kinds[name])
        data = pd.DataFrame(converted, index=range(len(table)))

        in_words = [names.alias(name) for name, kind in kinds.items() if kind.spellings]
        wrapper = "_number" if self.left in in_words else ""
        left, y = Expression.learn(self.left, data, table.index, wrapper)
        if left.levels is not None or left.width != 1:
            raise InputError(
                "The left side of the formula must be one column of numbers. For the share of "
                "one category, write it like I(answer == 'yes')."
            )
        truths = [names.alias(name) for name, kind in kinds.items() if kind.is_truth]
        factors, values = {}, {}
        for source in factors_in(self.right):
            wrapper = "_dummies" if source in truths else ""
            factors[source], values[source] = Expression.learn(source, data, table.index, wrapper)
        self._refuse_too_many(factors, *data.shape)

        with explained("its terms"):
            options = {"context": values, "na_action": "ignore", "output": "numpy"}
            matrix = SimpleFormula(list(self.right)).get_model_matrix(data[[]], **options)
        terms = Terms.of(matrix.model_spec, kinds, left, factors.values(), self.remarks)
        return terms, terms.from_matrix(matrix, table), terms.numbers(y, table.index)

    def _refuse_too_many(self, factors: dict[str, Expression], n: int, used: int) -> None:
        for factor in factors.values():
            levels = factor.levels or []
            if self.whole and len(levels) == n > 10:
                raise InputError(
                    f"Column {factor.label!r} has a different category in every row, like a name "
                    "or an ID, so it would explain everything and predict nothing. Leave it out "
                    "of the formula."
                )
            if len(levels) > MOST_DEGREE and any(isinstance(v, float) and v % 1 for v in levels):
                raise InputError(
                    f"{factor.label} makes {len(levels):,} categories of a measurement, and "
                    f"{MOST_DEGREE:,} is the limit. Use it as a number, without C."
                )
        # A term spans its `full` columns, and adds at least its `own` to those of the others.
        terms = [[factors[source] for source in factors_in([term])] for term in self.right]
        full = [prod(factor.width for factor in term) for term in terms]
        own = sum(prod(f.width - (f.levels is not None) for f in term) for term in terms)
        largest = terms[full.index(max(full))]
        advice = f"Its largest term is {':'.join(factor.label for factor in largest):.80}. "
        if len(largest) == 1 and largest[0].levels and self.whole:
            name = largest[0].columns[0] if largest[0].columns else "group"
            advice += f"Take that out, and pass absorb={name!r} to fit, which needs no dummies."
        else:
            advice += "Make it smaller, or give fit_chunks fewer rows at a time."
        count = max(own, *full)
        require_room(n if self.whole else max(n, count), count, used, advice)
