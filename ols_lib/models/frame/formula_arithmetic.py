"""Make the Python inside a term mean what it says on paper.

True and false count as 1 and 0 in a sum, and 1 and 0 as true and false in a condition. A date
counts in days, unless its calendar is asked for.
"""

import ast
from typing import Any

import numpy as np
import pandas as pd

from ols_lib.models.frame.formula_names import alias

DAY = pd.Timedelta(days=1)
EPOCH = pd.Timestamp("1970-01-01", tz="UTC")
JOIN = "join conditions with & or |, each in brackets, as in (x > 2) & (z < 5)"


def days(column: pd.Series) -> pd.Series:
    """Dates as days since 1970, and durations as days. Anything else is left as it is."""
    if column.dtype.kind == "M":
        return (pd.to_datetime(column, utc=True) - EPOCH) / DAY
    return column / DAY if column.dtype.kind == "m" else column


def _conditions(value: Any) -> Any:
    """A file's TRUE and FALSE are read as text. Anything else is left as it is."""
    if isinstance(value, pd.Series) and value.dtype == object:
        words = value.astype(str).str.lower()
        return words == "true" if words.isin(["true", "false"]).all() else value
    return value


def _number(value: Any) -> Any:
    """Floats, so that true + true is 2 and no product overflows."""
    value = _conditions(value)
    whole = getattr(getattr(value, "dtype", None), "kind", "O") in "biu"
    return value.astype(float) if whole and np.ndim(value) else value


def _truth(value: Any) -> Any:
    value = _conditions(value)
    if not np.all((value == 0) | (value == 1)):
        raise ValueError(JOIN)
    return np.not_equal(value, 0)


HELPERS = {"_days": days, "_number": _number, "_truth": _truth}


class AsMeant(ast.NodeTransformer):
    def __init__(self, data: pd.DataFrame) -> None:
        self.times = {alias(name): each for name, each in data.items() if each.dtype.kind in "mM"}

    def visit(self, node: Any) -> Any:
        match node:
            case ast.Attribute(ast.Name(), "dt") | ast.Call(ast.Name("C"), [ast.Name(), *_]):
                return node
            case ast.Name(name) if name in self.times:
                return _call("_days", node)
            case ast.Compare(_, [_, _, *_]) | ast.BoolOp():
                raise ValueError(JOIN)
            case ast.Compare(first, _, [second]) | ast.BinOp(first, _, second):
                self._count_in_days(first, [second])
                self._count_in_days(second, [first])
            case ast.Call(ast.Attribute(owner), arguments, keywords):
                self._count_in_days(owner, [*arguments, *(each.value for each in keywords)])
        return _with_operands_converted(self.generic_visit(node))

    def _count_in_days(self, node: Any, beside: list[Any]) -> None:
        """If the node is a column of times, so is the quoted text beside it."""
        times = self.times.get(getattr(node, "id", ""))
        for quoted in (each for other in beside for each in getattr(other, "elts", [other])):
            if times is not None and isinstance(getattr(quoted, "value", None), str):
                quoted.value = _in_days(quoted.value, times)


def _in_days(text: str, times: pd.Series) -> float:
    if times.dtype.kind == "m":
        return float(pd.Timedelta(text) / DAY)
    try:
        moment = pd.to_datetime(pd.Series([text]), format="ISO8601")
    except ValueError:
        raise ValueError(f"write the date {text!r} year first, as '2025-04-13'") from None
    return float(days(moment if moment.dt.tz else moment.dt.tz_localize(times.dt.tz))[0])


def _with_operands_converted(node: Any) -> Any:
    match node:
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr(), right):
            node.left, node.right = _call("_truth", left), _call("_truth", right)
        case ast.BinOp(ast.BinOp(), _, right):  # a long sum would nest too deep
            node.right = _call("_number", right)
        case ast.BinOp(left, _, right):
            node.left, node.right = _call("_number", left), _call("_number", right)
        case ast.UnaryOp(ast.Invert() | ast.Not(), operand):
            node.op, node.operand = ast.Invert(), _call("_truth", operand)
        case ast.UnaryOp(_, operand):
            node.operand = _call("_number", operand)
        case ast.Compare(left, _, [ast.Constant(bool())]):
            node.left = _call("_number", left)
        case ast.Call(function, arguments):
            # NumPy would take the base in log(x, 2) for the place to put its result.
            name = ast.unparse(function).removeprefix("np.")
            if len(arguments) > getattr(vars(np).get(name), "nin", len(arguments)):
                raise ValueError(f"{name} has too many arguments; for a base, write log10(x)")
    return node


def _call(name: str, argument: Any) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), [argument], [])
