"""One factor of a formula, such as log(x) or C(date.dt.month), and what it learnt from the rows."""

import ast
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from formulaic.errors import DataMismatchWarning
from formulaic.materializers.types import FactorValues
from formulaic.utils.cast import as_columns

from ols_lib.errors import InputError
from ols_lib.models.frame.formula_arithmetic import AsMeant, days
from ols_lib.models.frame.formula_functions import FUNCTIONS, LEARNING, advice_on, waves_to_fit
from ols_lib.models.frame.formula_names import ALIAS, alias, columns_in, restore


@dataclass(frozen=True)
class Expression:
    source: str  # as it was written, but with aliases
    code: str  # as it is run
    constants: dict[str, Any]  # such as np.mean(x), or the knots
    levels: list[Any] | None = None  # if it gives categories
    width: int = 1  # how many columns it gives, a baseline's included
    is_condition: bool = False  # whether it gives true or false
    by_row: bool = True  # whether each row's value depends on that row alone

    @classmethod
    def learn(
        cls, source: str, data: pd.DataFrame, index: pd.Index, wrapper: str = ""
    ) -> tuple["Expression", Any]:
        """Return the expression, and its values. `wrapper` names a function to apply last."""
        data = data[columns_in(source)]
        freezer = _Freezer(data)
        with explained(source):
            code = ast.unparse(freezer.visit(AsMeant(data).visit(ast.parse(source, mode="eval"))))
        result = cls(source, f"{wrapper}({code})", freezer.constants)
        values = result(data)
        plain = plain_values(values)
        levels = list(plain[0].astype("category").cat.categories) if _is_category(values) else None
        result = replace(
            result,
            levels=levels,
            width=plain.shape[1] if levels is None else len(levels),
            is_condition=levels is None and plain[0].dtype == bool,
            by_row=result.repeats(data, values),
        )
        if (gaps := plain.isna().any(axis=1)).any():
            result.require_by_row("The formula cannot be applied")
            if levels is not None:
                raise InputError(f"{result.label} gives no category at index {index[gaps][0]}.")
        return result, values

    @property
    def label(self) -> str:
        return restore(self.source)

    @cached_property
    def columns(self) -> list[str]:
        return columns_in(self.source)

    def __call__(self, data: pd.DataFrame) -> Any:
        with explained(self.source):
            values = _run(self.code, self.constants, data[self.columns])
            if not isinstance(values, FactorValues | dict) and np.ndim(values) == 1:
                values = days(pd.Series(values))
                if pd.api.types.is_string_dtype(values.dtype):
                    values = values.astype(object)
            if len(plain_values(values)) != len(data):
                raise ValueError("it does not give one value for each row")
        return values

    def require_by_row(self, refusal: str) -> None:
        if not self.by_row:
            name = [*self.columns, "x"][0]
            raise InputError(
                f"{refusal}, because {self.label} depends on the other rows. Make it a column of "
                f"the table first, as table['before'] = table[{name!r}].shift() does for a lag, "
                "or use center(...) or scale(...), which remember the fitted rows."
            )

    def repeats(self, data: pd.DataFrame, values: Any) -> bool:
        """Whether some rows, evaluated without the others, get the values that they had."""
        if ALIAS.fullmatch(self.source):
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
def explained(code: str, advice: str = "") -> Iterator[None]:
    """Word Python's and formulaic's complaints with the table's own column names."""
    try:
        with np.errstate(all="ignore"), warnings.catch_warnings():
            warnings.simplefilter("error", DataMismatchWarning)
            yield
    except InputError:
        raise
    except NameError as error:
        message = f"A formula has no function {error.name!r}, as in {restore(code)}."
        raise InputError(f"{message} {advice_on(str(error.name))}") from None
    except RecursionError:
        raise InputError(
            f"A term may nest about 200 operations deep, and {restore(code).strip():.80}... goes "
            "deeper. Work it out as a column of the table first."
        ) from None
    except Exception as error:  # a term is the user's own Python, and may raise anything
        cause = restore((getattr(error, "msg", str(error)) or repr(error)).splitlines()[0])
        raise InputError(
            f"The formula cannot be applied, in {restore(code).strip():.200}: "
            f"{cause.rstrip('.')}{advice}."
        ) from None


class _Freezer(ast.NodeTransformer):
    """Replace each part that sums the rows up, such as x.mean(), by its value in these rows.

    Each call of a transform such as center gets a dict, where formulaic keeps what it learns.
    """

    def __init__(self, data: pd.DataFrame) -> None:
        self.data = data
        self.constants: dict[str, Any] = {}

    def visit(self, node: Any) -> Any:
        node = self.generic_visit(node)
        if not isinstance(node, ast.Call | ast.Subscript | ast.Attribute):
            return node
        if isinstance(node, ast.Call) and ast.unparse(node.func) in LEARNING:
            node.keywords.append(ast.keyword("_state", self._keep({})))
            return node
        if not columns_in(code := ast.unparse(node)):
            return node
        value = _run(code, self.constants | {"waves": waves_to_fit}, self.data)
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
    columns = {alias(name): column for name, column in data.items()}
    return eval(code, FUNCTIONS | constants | columns)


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
