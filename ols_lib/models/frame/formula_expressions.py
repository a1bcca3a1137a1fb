"""One factor of a formula, such as log(x) or C(date.dt.month), and what it learnt from the rows."""

import ast
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from formulaic.errors import DataMismatchWarning
from formulaic.materializers.types import FactorValues
from formulaic.utils.cast import as_columns

from ols_lib.errors import InputError
from ols_lib.models.frame import formula_arithmetic as arithmetic
from ols_lib.models.frame.formula_aliases import Aliases
from ols_lib.models.frame.formula_functions import FUNCTIONS, LEARNING, advice_on
from ols_lib.models.frame.formula_tree import columns_in


@dataclass(frozen=True)
class Expression:
    source: str  # as it was written, but with aliases
    aliases: Aliases
    code: str = ""  # as it is run
    constants: dict[str, Any] = field(default_factory=dict)  # such as np.mean(x), or the knots
    levels: list[Any] | None = None  # if it gives categories
    width: int = 1  # how many columns it gives, a baseline's included
    has_baseline: bool = False
    is_condition: bool = False  # whether it gives true or false
    by_row: bool = True  # whether each row's value depends on that row alone

    @classmethod
    def learn(
        cls, source: str, aliases: Aliases, data: pd.DataFrame, truth: bool = False
    ) -> tuple["Expression", Any]:
        """Return the expression, and its values. `truth` marks a bare true-or-false column."""
        result = cls(source, aliases)
        data = data[result.columns]
        with explained(result.label, aliases):
            tree = arithmetic.as_meant(ast.parse(source, mode="eval"), data)
            code = ast.unparse(_Freezer(result.constants, data).visit(tree))
        result = replace(result, code=f"_dummies({code})" if truth else code)
        values = result(data)
        plain = plain_values(values)
        levels = plain[0].dropna().unique().tolist() if _is_category(values) else None
        return replace(
            result,
            levels=levels,
            width=plain.shape[1] if levels is None else len(levels),
            has_baseline=truth or levels is not None,
            is_condition=levels is None and plain[0].dtype == bool,
            by_row=result.repeats(data, values),
        ), values

    @property
    def label(self) -> str:
        return self.aliases.restore(self.source)

    @cached_property
    def columns(self) -> list[str]:
        return columns_in(self.source)

    def __call__(self, data: pd.DataFrame) -> Any:
        with explained(self.label, self.aliases):
            values = _run(self.code, self.constants, data[self.columns])
            if not isinstance(values, FactorValues | dict) and np.ndim(values) == 1:
                values = arithmetic.days(pd.Series(values))
                if pd.api.types.is_string_dtype(values.dtype):
                    values = values.astype(object)
            if len(plain_values(values)) != len(data):
                raise ValueError("it does not give one value for each row")
        return values

    def repeats(self, data: pd.DataFrame, values: Any) -> bool:
        """Whether some rows, evaluated without the others, get the values that they had."""
        if self.source in data:
            return True
        n, whole = len(data), plain_values(values)
        unlike_first = int(np.argmax((whole != whole.iloc[0]).any(axis=1)))
        for rows in ([0], [n - 1], [unlike_first], np.arange(n)[:: -(n // 500 + 2)]):
            try:
                again = plain_values(self(data.iloc[rows].reset_index(drop=True)))
            except InputError:
                return False
            if not _same(again, whole.iloc[rows]):
                return False
        return True


def plain_values(values: Any) -> pd.DataFrame:
    """A factor's values as numbered columns, without formulaic's wrapping."""
    while isinstance(values, FactorValues):
        values = values.__wrapped__
    if isinstance(values, dict) or np.ndim(values) == 2:
        found = as_columns(values)
        kept = [column for key, column in found.items() if not str(key).startswith("__")]
        return pd.DataFrame(dict(enumerate(map(np.asarray, kept))))
    if np.ndim(values) == 0:
        raise ValueError("it does not give one value for each row")
    return pd.DataFrame({0: pd.Series(values).reset_index(drop=True)})


@contextmanager
def explained(what: str, aliases: Aliases) -> Iterator[None]:
    """Word Python's and formulaic's complaints with the table's own column names."""
    try:
        with np.errstate(all="ignore"), warnings.catch_warnings():
            warnings.simplefilter("error", DataMismatchWarning)
            yield
    except NameError as error:
        message = f"A formula has no function {error.name!r}, as in {what}."
        raise InputError(f"{message} {advice_on(str(error.name))}") from None
    except Exception as error:  # a term is the user's own Python, and may raise anything
        cause = aliases.restore((str(error) or repr(error)).splitlines()[0]).rstrip(".")
        raise InputError(f"The formula cannot be applied, in {what}: {cause}.") from None


class _Freezer(ast.NodeTransformer):
    """Replace each part that sums the rows up, such as x.mean(), by its value in these rows.

    Each call of a transform such as center gets a dict, where formulaic keeps what it learns.
    """

    def __init__(self, constants: dict[str, Any], data: pd.DataFrame) -> None:
        self.constants, self.data = constants, data

    def visit(self, node: Any) -> Any:
        node = self.generic_visit(node)
        if not isinstance(node, ast.Call | ast.Subscript | ast.Attribute):
            return node
        if isinstance(node, ast.Call) and ast.unparse(node.func) in LEARNING:
            node.keywords.append(ast.keyword("_state", self._keep({})))
            return node
        if not columns_in(code := ast.unparse(node)):
            return node
        value = _run(code, self.constants, self.data)
        if isinstance(value, FactorValues):
            return node
        array = isinstance(value, np.ndarray | pd.Series | tuple | list)
        if pd.api.types.is_scalar(value) or (array and np.shape(value)[:1] != (len(self.data),)):
            return self._keep(value)
        return node

    def _keep(self, value: Any) -> ast.Name:
        self.constants[name := f"_learnt_{len(self.constants)}"] = value
        return ast.Name(name, ast.Load())


def _run(code: str, constants: dict[str, Any], data: pd.DataFrame) -> Any:
    return eval(code, FUNCTIONS | constants | dict(data.items()))


def _is_category(values: Any) -> bool:
    if isinstance(values, FactorValues) and values.__formulaic_metadata__.kind.value != "unknown":
        return bool(values.__formulaic_metadata__.kind.value == "categorical")
    return getattr(getattr(values, "dtype", None), "kind", "") == "O"


def _same(one: pd.DataFrame, other: pd.DataFrame) -> bool:
    a, b = one.to_numpy(), other.to_numpy()
    if a.shape != b.shape or a.dtype.kind != "f" or b.dtype.kind != "f":
        return bool(pd.DataFrame(a, dtype=object).equals(pd.DataFrame(b, dtype=object)))
    size = np.abs(b[np.isfinite(b)]).max(initial=0)
    return np.allclose(a, b, rtol=0, atol=1e-12 * size, equal_nan=True)
