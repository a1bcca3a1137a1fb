"""Made-up rows that differ in one variable, for asking a fit what that variable does."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Array, Mask
from ols_lib.models.frame.formula_columns import as_table
from ols_lib.models.frame.formula_terms import Terms
from ols_lib.models.record import Record
from ols_lib.models.result import Fit, require_fit

MANY = 8  # a variable with more categories than this is not gone through one by one

Setting = dict[str, Any]
Ties = dict[str, tuple[float, tuple[str, ...]]]  # each is a number times a product of variables


@dataclass(frozen=True)
class TypicalRows:
    record: Record
    rows: pd.DataFrame  # the fitted rows of the variables
    levels: dict[str, list[Any]]  # of the categories, and of numbers that take only two values
    held: Setting  # each variable's median, or its commonest category
    ties: Ties  # variables that are not held, because they are made from others
    reach: float  # the largest leverage among the fitted rows, weights apart

    @classmethod
    def of(cls, fit: Fit, table: Any) -> "TypicalRows":
        require_fit(fit)
        if absorbed := fit.record.encoding.levels:
            raise InputError(
                f"A fit with absorb= has no typical row, since each {absorbed.name} has its own "
                "level. Read its summary(), or put the levels in the formula."
            )
        hat, record = fit.record.hat(table), fit.record
        variables, (kept, _) = record.encoding.variables, record.kept()
        if isinstance(record.encoding, Terms):
            table = as_table(table)
            table = table[fit.used] if len(table) == len(fit.used) else table
        elif set(variables) <= set(inputs.labels(table) or ()):
            table = pd.DataFrame(table).rename(columns=str)
        else:
            table = pd.DataFrame(inputs.matrix(table), columns=list(variables))
        rows = table.iloc[kept.counted][list(variables)].infer_objects()
        levels, held = {}, {}
        for name, column in rows.items():
            if column.dtype == object and not variables[name]:
                rows[name] = column = _typed(column)
            if variables[name] or column.nunique() <= 2:
                levels[name] = (
                    column.astype("category").cat.remove_unused_categories().cat.categories.tolist()
                )
                held[name] = max(levels[name], key=column.value_counts().get)
            else:
                held[name] = column.sort_values().iloc[(len(column) - 1) // 2]
        reach = np.sum(record.solution.coordinates(hat.design) ** 2, axis=1).max()
        ties = _ties(rows[[name for name in rows if not variables[name]]])
        held, levels = ({k: v for k, v in each.items() if k not in ties} for each in (held, levels))
        return cls(record, rows, levels, held, ties, reach)

    def table(self, settings: list[Setting]) -> pd.DataFrame:
        table = pd.DataFrame([self.held | setting for setting in settings])
        for name, (factor, parts) in self.ties.items():
            table[name] = factor * table[list(parts)].astype(float).prod(axis=1)
        return table

    def design(self, settings: list[Setting]) -> Array:
        """The design's rows; NaN for one that falls in a category that the fit has not seen."""
        encoding, table = self.record.encoding, self.table(settings)
        if isinstance(encoding, Terms):
            return encoding.where_known(table)[0].dense()
        return encoding.design(table).dense()

    def estimates(self, A: Array) -> Array:
        """For each row a of A: ab and its 95% interval's ends, or NaN if the data cannot say."""
        solution = self.record.solution
        middle = np.where(solution.relations.obeyed_by(A), A @ solution.working[0], np.nan)
        return np.column_stack([middle, self.record.band(A, middle, 0.95)])

    def quantile(self, name: str, share: float) -> Any:
        """A value that occurs in the data."""
        return self.rows[name].sort_values().iloc[round(share * (len(self.rows) - 1))]

    def commonest(self, name: str, most: int) -> list[Any]:
        counts = self.rows[name].value_counts()
        kept = sorted(self.levels[name], key=counts.get, reverse=True)[:most]
        return [level for level in self.levels[name] if level in kept]

    def terms(self) -> dict[str, tuple[str, ...]]:
        """The variables in each term."""
        sources = {name: parts for name, (_, parts) in self.ties.items()}
        return {
            term: tuple(dict.fromkeys(part for name in used for part in sources.get(name, [name])))
            for term, used in self.record.encoding.term_variables.items()
        }

    def derived(self) -> dict[str, bool]:
        """Terms best read as variables of their own, and whether each is true or false.

        Such are a ratio of columns that are in no other term, and seasons or a step cut from a
        number, so long as they are in no interaction.
        """
        encoding, terms, found = self.record.encoding, self.terms(), {}
        for factor in encoding.factors if isinstance(encoding, Terms) else ():
            used = set(terms.get(factor.label, ()))
            others = [set(each) for term, each in terms.items() if term != factor.label]
            ratio = len(used) > 1 and not any(used & each for each in others)
            alone = not any(len(each) > 1 and used & each for each in others)
            cut = len(used) == 1 and alone and not used <= self.levels.keys()
            if ratio or (cut and (factor.is_condition or factor.levels is not None)):
                found[factor.label] = factor.is_condition
        return found

    def partners(self, name: str) -> list[str]:
        """The variables that share a term with this one."""
        shared = (other for used in self.terms().values() if name in used for other in used)
        return [other for other in dict.fromkeys(shared) if other != name]

    def occurs(self, setting: Setting) -> bool:
        """Whether some rows have these categories, and numbers around these."""
        rows = self.rows
        for name in setting.keys() & self.levels.keys():
            rows = rows[rows[name] == setting[name]]
        for name in (name for name in setting if name not in self.levels and len(rows)):
            if not rows[name].min() <= setting[name] <= rows[name].max():
                return False
            nearest = np.argsort((rows[name] - setting[name]).abs().to_numpy(), kind="stable")
            rows = rows.iloc[nearest[: max(len(rows) // 3, 8)]]
        return len(rows) > 0

    def supported(self, settings: list[Setting]) -> Mask:
        """Whether each row is like the fitted ones: in range for its categories, and leverage."""
        table, A = self.table(settings), self.design(settings)
        inside = np.sum(self.record.coordinates(A) ** 2, axis=1) <= self.reach * (1 + 1e-6)
        numbers = [name for name in self.held if name not in self.levels]
        for category in (name for name, levels in self.levels.items() if len(levels) <= MANY):
            groups = self.rows.groupby(category, observed=True)[numbers]
            ends = groups.min(), groups.max()
            for name in numbers:
                low, high = (table[category].map(end[name]) for end in ends)
                inside &= table[name].between(low, high).to_numpy()
        return inside


def _ties(rows: pd.DataFrame) -> Ties:
    """Find ready-made squares, cubes and products, which cannot stay still as their parts move."""
    numbers = {n: c.to_numpy(float) for n, c in rows.items() if c.dtype.kind in "biuf"}
    names = list(numbers)[:30]
    powers = [(a,) * k for a in names for k in (2, 3, 4) if rows[a].nunique() > 2]
    ties: Ties = {}
    for parts in [*powers, *combinations(names, 2)]:
        made = np.prod([numbers[part] for part in parts], axis=0)
        busy = {*parts, *ties, *(part for _, each in ties.values() for part in each)}
        for name in (name for name in names if name not in busy and made.any()):
            factor = numbers[name] @ made / (made @ made)
            same = np.abs(factor * made - numbers[name]).max() < 1e-6 * np.ptp(numbers[name])
            if same and not ties.keys() & parts:
                ties[name] = factor, parts
    return ties


def _typed(column: pd.Series) -> pd.Series:
    """Python's own dates, or numbers such as decimals, as pandas' types."""
    dates = pd.api.types.infer_dtype(column).startswith("date")
    return pd.to_datetime(column, utc=True) if dates else column.astype(float)
