"""A table and a formula, as the source of a model frame."""

import ast
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from math import prod
from typing import Any

import numpy as np
import pandas as pd
from formulaic.formula import SimpleFormula
from formulaic.parser.types import Factor, Term

from ols_lib.errors import InputError
from ols_lib.models.engine.interface import Design
from ols_lib.models.frame import formula_columns as columns
from ols_lib.models.frame import formula_syntax as syntax
from ols_lib.models.frame import formula_tree as tree
from ols_lib.models.frame.encoding import Encoding
from ols_lib.models.frame.formula_aliases import Aliases, unknown_column
from ols_lib.models.frame.formula_expressions import Expression, explained, plain_values
from ols_lib.models.frame.formula_terms import Terms, tied_to_rows
from ols_lib.models.frame.limits import MOST_CELLS, MOST_COLUMNS, MOST_DEGREE
from ols_lib.models.frame.rows import Selection
from ols_lib.models.frame.sources import Encoded, Source


@dataclass(frozen=True)
class Table(Source):
    parsed: syntax.Parsed
    aliases: Aliases
    mentioned: dict[str, bool]  # the aliases that it uses, and whether each stands alone in C(...)
    whole: bool = True  # False for a chunk, whose declared categories may come in later rows

    @classmethod
    def of(
        cls, formula: str, table: Any, intercept: bool, without: tuple[str, ...] = ()
    ) -> "Table":
        """`without` names the columns that have another job, which `.` leaves out."""
        table = columns.as_table(table)
        aliases = Aliases(tuple(table.columns))
        holds = cache(lambda name: columns.holds(table[name]))
        parsed = syntax.parse(formula, aliases, intercept, holds, without)
        sources = [parsed.response, *parsed.factors]
        nodes: list[Any] = [node for source in sources for node in ast.walk(ast.parse(source))]
        declared = {ast.unparse(node.args[0]) for node in nodes if tree.is_call(node, "C")}
        mentioned = {a: a in declared for source in sources for a in tree.columns_in(source)}
        return cls({"table": table}, parsed, aliases, mentioned)

    def column(self, argument: str, name: str) -> pd.Series:
        if name not in self.X:
            raise unknown_column(name, tuple(self.X.columns))
        return self.X[name]

    def selection(self, named: list[str]) -> Selection:
        names = list(dict.fromkeys([*map(self.aliases.restore, self.mentioned), *named]))
        if absent := [name for name in names if name not in self.X]:
            raise unknown_column(absent[0], tuple(self.X.columns))
        return Selection.of(self.X[names])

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
            y, known = encoding.response_in(table), encoding.known(table)
            X[known] = encoding.design(table[known]).X
        return encoding, Design(X, encoding.intercept), y

    def _learn(self, table: pd.DataFrame) -> Encoded:
        kinds, converted = {}, {}
        for alias, declared in self.mentioned.items():
            column = table[self.aliases.restore(alias)]
            if column.dtype == "category" and self.whole:
                column = column.cat.remove_unused_categories()
            kinds[alias] = columns.kind_of(column, declared)
            converted[alias] = columns.convert(column, kinds[alias])
        data = pd.DataFrame(converted, index=range(len(table)))

        left, y = self._factor(self.parsed.response, data, table.index)
        if left.source in kinds and kinds[left.source].spellings:
            left = replace(left, code=f"_number({left.code})", levels=None, width=1)
            y = left(data)
        if left.levels is not None or left.width != 1:
            raise InputError(
                "The left side of the formula must be one column of numbers. For the share of "
                "one category, write it like I(answer == 'yes')."
            )
        factors, values = {}, {}
        for source in self.parsed.factors:
            truth = source in kinds and kinds[source].is_truth
            factors[source], values[source] = self._factor(source, data, table.index, truth)
        self._refuse_too_many(factors, len(table))

        with explained("its terms", self.aliases):
            formula = SimpleFormula(list(map(_looked_up, self.parsed.terms)))
            options = {"context": values, "na_action": "ignore", "output": "numpy"}
            matrix = formula.get_model_matrix(data[[]], **options)
        spec, remarks = matrix.model_spec, self.parsed.remarks
        learnt = tuple(_with_declared_levels(factor, spec) for factor in factors.values())
        intercept = () in self.parsed.terms
        terms = Terms(spec, self.aliases, kinds, left, learnt, intercept, left.label, remarks)
        return terms, terms.from_matrix(matrix, table), terms.numbers(y, table.index)

    def _factor(
        self, source: str, data: pd.DataFrame, index: pd.Index, truth: bool = False
    ) -> tuple[Expression, Any]:
        factor, values = Expression.learn(source, self.aliases, data, truth)
        gaps = plain_values(values).isna().any(axis=1)
        if gaps.any() and not factor.by_row:
            raise InputError(f"The formula cannot be applied, because {tied_to_rows(factor)}")
        if gaps.any() and factor.levels is not None:
            raise InputError(f"{factor.label} gives no category at index {index[np.argmax(gaps)]}.")
        return factor, values

    def _refuse_too_many(self, factors: dict[str, Expression], n: int) -> None:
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
        terms = [[factors[source] for source in term] for term in self.parsed.terms]
        full = [prod(factor.width for factor in term) for term in terms]
        own = sum(prod(factor.width - factor.has_baseline for factor in term) for term in terms)
        most = min(MOST_COLUMNS, max(MOST_DEGREE, MOST_CELLS // n))
        if (count := max(own, *full)) > most:
            largest = ":".join(factor.label for factor in terms[full.index(max(full))])
            raise InputError(
                f"On {n:,} rows a formula may expand to {most:,} columns, and this one makes at "
                f"least {count:,}. Its largest term is {largest:.80}."
            )


def _looked_up(term: tuple[str, ...]) -> Term:
    """Each factor is evaluated beforehand, so formulaic only has to combine them."""
    factors = [Factor(source, eval_method="lookup") for source in term]
    return Term(factors or [Factor("1", eval_method="literal")])


def _with_declared_levels(factor: Expression, spec: Any) -> Expression:
    levels = spec.encoder_state.get(factor.source, (None, {}))[1].get("categories")
    return factor if factor.levels is None or levels is None else replace(factor, levels=levels)
