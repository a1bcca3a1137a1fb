"""Make the Python inside a term mean what it says on paper.

True and false count as 1 and 0 in a sum, and 1 and 0 as true and false in a condition. A date
counts in days, unless its calendar is asked for.
"""

import ast
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from ols_lib.models.frame.formula_tree import is_call

DAY = pd.Timedelta(days=1)
EPOCH = pd.Timestamp("1970-01-01", tz="UTC")


def days(column: pd.Series) -> pd.Series:
    """Dates as days since 1970, and durations as days. Anything else is left as it is."""
    if column.dtype.kind == "M":
        return (pd.to_datetime(column, utc=True) - EPOCH) / DAY
    return column / DAY if column.dtype.kind == "m" else column


def conditions(value: Any) -> Any:
    """A file's TRUE and FALSE are read as text. Anything else is left as it is."""
    if isinstance(value, pd.Series) and value.dtype == object:
        words = value.astype(str).str.lower()
        return words == "true" if words.isin(["true", "false"]).all() else value
    return value


def _number(value: Any) -> Any:
    """Floats, so that true + true is 2 and no product overflows."""
    value = conditions(value)
    whole = getattr(getattr(value, "dtype", None), "kind", "O") in "biu"
    return value.astype(float) if whole and np.ndim(value) else value


def _truth(value: Any) -> Any:
    value = conditions(value)
    if not np.all((value == 0) | (value == 1)):
        raise ValueError("&, | and ~ need conditions, each in brackets, as in (x > 2) & (z < 5)")
    return np.not_equal(value, 0)


HELPERS = {"_days": days, "_number": _number, "_truth": _truth}


def as_meant(tree: ast.AST, data: pd.DataFrame) -> ast.AST:
    times = {name: column for name, column in data.items() if column.dtype.kind in "mM"}
    return _Operators().visit(_Times(times).visit(tree))


class _Times(ast.NodeTransformer):
    def __init__(self, times: dict[str, pd.Series]) -> None:
        self.times = times
        self.beside: pd.Series | None = None  # the column that a quoted date is measured against

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.Attribute) and node.attr == "dt":
            return node
        if is_call(node, "C") and isinstance(node.args[0], ast.Name):
            return node
        if isinstance(node, ast.Name) and node.id in self.times:
            return _call("_days", node)
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return node if self.beside is None else ast.Constant(self._in_days(node.value))
        outer = self.beside
        if not isinstance(node, ast.List | ast.Tuple):
            self.beside = self._operand(node)
        node, self.beside = self.generic_visit(node), outer
        return node

    def _operand(self, node: ast.AST) -> pd.Series | None:
        """The time column that a comparison, a sum or a method works on directly."""
        parts: list[Any] = []
        if isinstance(node, ast.Compare | ast.BinOp):
            parts = list(ast.iter_child_nodes(node))
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            parts = [node.func.value]
        names = (part.id for part in parts if isinstance(part, ast.Name))
        return next((self.times[name] for name in names if name in self.times), None)

    def _in_days(self, text: str) -> float:
        assert self.beside is not None
        if self.beside.dtype.kind == "m":
            return float(pd.Timedelta(text) / DAY)
        try:
            moment = pd.to_datetime(pd.Series([text]), format="ISO8601")
        except ValueError:
            raise ValueError(f"write the date {text!r} year first, as '2025-04-13'") from None
        if moment.dt.tz is None:
            moment = moment.dt.tz_localize(self.beside.dt.tz)
        return float(days(moment)[0])


class _Operators(ast.NodeTransformer):
    def visit_BinOp(self, node: Any) -> ast.AST:
        kind = "_truth" if isinstance(node.op, ast.BitAnd | ast.BitOr) else "_number"
        left, right = self.visit(node.left), self.visit(node.right)
        if kind == "_number" and isinstance(left, ast.BinOp):  # a long sum would nest too deep
            return ast.BinOp(left, node.op, _call(kind, right))
        return ast.BinOp(_call(kind, left), node.op, _call(kind, right))

    def visit_UnaryOp(self, node: Any) -> ast.AST:
        if isinstance(node.op, ast.Invert | ast.Not):
            return ast.UnaryOp(ast.Invert(), _call("_truth", self.visit(node.operand)))
        return ast.UnaryOp(node.op, _call("_number", self.visit(node.operand)))

    def visit_Call(self, node: Any) -> ast.AST:
        """NumPy would take the base in log(x, 2) for the place to put its result."""
        name = ast.unparse(node.func).removeprefix("np.")
        if (
            isinstance(function := getattr(np, name, None), np.ufunc)
            and len(node.args) > function.nin
        ):
            raise ValueError(f"{name} takes {function.nin} argument(s); for a base, write log10(x)")
        return self.generic_visit(node)

    def visit_BoolOp(self, node: Any) -> ast.AST:
        sign = ast.BitAnd() if isinstance(node.op, ast.And) else ast.BitOr()
        return self.visit(reduce(lambda a, b: ast.BinOp(a, sign, b), node.values))

    def visit_Compare(self, node: Any) -> ast.AST:
        if len(node.ops) == 1:
            self.generic_visit(node)
            if ast.unparse(node.comparators[0]) in ("True", "False"):
                node.left = _call("_number", node.left)
            return node
        sides = [node.left, *node.comparators]  # 2 < x < 5 is two conditions
        pairs = zip(sides, node.ops, sides[1:], strict=False)
        each = [
            ast.parse(ast.unparse(ast.Compare(a, [op], [b])), mode="eval") for a, op, b in pairs
        ]
        return self.visit(ast.BoolOp(ast.And(), [tree.body for tree in each]))


def _call(name: str, argument: Any) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), [argument], [])
