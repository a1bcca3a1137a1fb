"""The user's function: its coefficients' names, its x, its values and its Jacobian."""

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Array, Mask
from ols_lib.models.curves.derivatives import jacobian
from ols_lib.models.engine.interface import Design
from ols_lib.models.frame.encoding import Encoding


@dataclass(frozen=True)
class Applied:
    """The user's function with its x. It turns coefficients into the counted rows' values."""

    function: Callable[..., Any]
    names: tuple[str, ...]
    x: Any
    n: int  # the number of rows in x
    places: Any  # an index for those that count

    def __call__(self, b: Array) -> Array:
        try:
            found = values(self.function, self.x, b)
        except (ArithmeticError, ValueError, TypeError, LookupError):
            found = np.empty(0)  # the search tries values that the model was not written for
        return (found if len(found) == self.n else np.full(self.n, np.nan))[self.places]

    def on(self, rows: Any) -> "Applied":
        """The function with only some of the counted rows as its x."""
        places = np.arange(self.n)[self.places][rows]
        x = self.x.take(places, axis=0 if len(self.x) == self.n else -1)  # SciPy stacks them so
        return replace(self, x=x, n=len(places), places=slice(None))

    def is_the_same_on(self, subsets: Iterable[Any], b: Array) -> bool:
        """Whether these rows' values stay the same when the other rows are taken away."""
        whole = self(b)
        finite = np.nan_to_num(whole, posinf=0, neginf=0)
        slack = 1e-4 * np.ptp(finite) + 1e-12 * abs(finite).max()
        for rows in subsets:
            gaps = abs(self.on(rows)(b) - whole[rows])[np.isfinite(whole[rows])]
            if not (gaps <= slack).all():
                return False
        return True

    def treats_rows_alone(self, b: Array) -> bool:
        """False for a model that uses such things as x[0] or x.mean()."""
        return self.is_the_same_on(np.linspace(0, len(self(b)) - 1, 8, dtype=int)[:, None], b)

    def variables(self) -> Array:
        """The counted rows of x's numerical columns that have no gaps."""
        x = self.x.select_dtypes("float").to_numpy() if hasattr(self.x, "columns") else self.x
        x = (x if len(x) == self.n else x.T).reshape(self.n, -1)[self.places]
        return x[:, np.isfinite(x).all(axis=0)]

    def travel(self, b: Array) -> float:
        """How far the curve goes up and down, between the rows too. It is 0 for several x."""
        if self.x.ndim > 1:
            return 0.0
        between = np.quantile(self.x, np.sort(np.random.default_rng(0).random(2000)))
        curve = replace(self, x=between, n=len(between), places=slice(None))(b)
        return float(np.nansum(abs(np.diff(curve))))


@dataclass(frozen=True)
class Model(Encoding):
    """The fitted function. Its design matrix is its Jacobian at `coef`."""

    function: Callable[..., Any]
    arguments: tuple[str, ...]
    response: str
    coef: Array
    steps: Array
    free: Mask  # False for a coefficient at its bound, which counts as fixed
    columns: tuple[Any, ...]  # those of x, if it was a data frame
    row_shape: tuple[int, ...]
    only_x: Any  # the fitted x, if the function's value at one row depends on the others
    is_counts: bool
    intercept: bool = False

    @property
    def features(self) -> tuple[str, ...]:
        return self.arguments

    def as_fitted(self, X: Any) -> Any:
        """New rows in the form that the function knows, since it may take columns by position."""
        if self.columns and hasattr(X, "columns"):
            return numbers(X.reindex(columns=self.columns))  # those it does not use may be absent
        x = numbers(X)
        width, fitted = (int(np.prod(shape)) for shape in (x.shape[1:], self.row_shape))
        if width != fitted:
            raise InputError(f"x has {width} column(s) but the fit has {fitted}.")
        x = inputs.matrix(x, "x").reshape(len(x), *self.row_shape)
        if not self.columns:
            return x
        import pandas as pd

        return pd.DataFrame(x, columns=self.columns)

    def predicted(self, X: Any) -> Array:
        x = self.as_fitted(X)
        same = x.equals(self.only_x) if self.columns else np.array_equal(x, self.only_x)
        if self.only_x is not None and not same:
            raise InputError(
                "The model's value at one row depends on the other rows, as with x[0] or x.mean(), "
                "so it cannot predict at new ones. Work that number out beforehand, as in "
                "x0 = x[0], use it in the model, and fit again."
            )
        with np.errstate(all="ignore"):
            found = values(self.function, x, self.coef)
        absent = [name for name in self.columns if name not in getattr(X, "columns", [name])]
        if absent and np.isnan(found).any():
            raise InputError(f"x lacks {absent}, and the model needs at least one of those.")
        return found

    def design(self, X: Any) -> Design:
        x = self.as_fitted(X)
        with np.errstate(all="ignore"):
            J = jacobian(lambda b: values(self.function, x, b), self.coef, self.steps.copy())
        return Design(J * self.free, False)


def values(function: Callable[..., Any], x: Any, b: Array) -> Array:
    """The function gets a copy of x, which it is free to change."""
    found = inputs.matrix(np.atleast_1d(function(x.copy(), *b)), "model(x)", finite=False)
    if found.shape[1] != 1:
        raise InputError(f"model must give one value a row, not the shape {found.shape}.")
    return np.full(len(x), found[0, 0]) if len(found) == 1 else found[:, 0]


def first_values(function: Callable[..., Any], x: Any, start: Array) -> Array:
    """`values`, with advice for a function that was written for one number at a time."""
    try:
        return values(function, x, start)
    except (TypeError, ValueError) as error:
        if not re.search("scalar|truth value|convert the series|not .?Series", str(error)):
            raise
        raise InputError(
            "The model is given all of x at once, so write it with NumPy: np.exp in place of "
            f"math.exp, np.minimum for min, and np.where for if. It raised: {error}"
        ) from error


def numbers(x: Any) -> Any:
    """x in float64, since whole numbers overflow and short floats hide a small step."""
    if hasattr(x, "columns"):
        return x.astype({name: float for name, dtype in x.dtypes.items() if dtype.kind in "iuf"})
    found = inputs.matrix(np.atleast_1d(x) if np.isscalar(x) else x, "x")
    return found[:, 0] if np.ndim(x) < 2 else found


def named(model: Any, start: Any) -> tuple[tuple[str, ...], Array]:
    """The coefficients' names, and the start in their order."""
    labels = list(start.keys()) if hasattr(start, "keys") else []
    if not labels or not all(isinstance(label, str) for label in labels):
        in_order = inputs.vector(start, "start")
        return _names(model, len(in_order)), in_order.copy()
    names = _names(model, len(labels))
    if set(labels) != set(names):
        raise InputError(f"start names {labels}, but the model takes {list(names)}.")
    return names, inputs.vector([start[name] for name in names], "start")


def ends(bounds: Any, names: tuple[str, ...], start: Array) -> tuple[Array, Array]:
    """Each coefficient's lower and upper bound."""
    try:
        low, high = (np.broadcast_to(np.asarray(end, float), start.shape) for end in bounds)
    except (TypeError, ValueError):
        raise InputError(
            f"bounds must be (low, high), each a number or one for each of {', '.join(names)}. "
            "Use np.inf for a coefficient that has none."
        ) from None
    for name, *limits, value in zip(names, low, high, start, strict=True):
        if not (limits[0] <= value <= limits[1] and limits[0] < limits[1]):
            raise InputError(
                f"{name} starts at {value:g}, which is not between its bounds, "
                f"{limits[0]:g} below and {limits[1]:g} above."
            )
    return low, high


def _names(model: Any, count: int) -> tuple[str, ...]:
    if not callable(model):
        raise InputError(f"model must be a function such as model(x, a, b), not {model!r:.60}.")
    signature = inspect.signature(model)
    in_order = (p for p in signature.parameters.values() if p.kind <= p.POSITIONAL_OR_KEYWORD)
    names = [p.name for p in in_order][1:]
    try:
        signature.bind(*range(count + 1))
    except TypeError:
        raise InputError(
            f"start has {count} value(s), but after x the model takes {len(names)}: "
            f"{', '.join(names)}. Write it as model(x, a, b, ...), and give a value for each."
        ) from None
    return (*names[:count], *(f"b{j + 1}" for j in range(len(names), count)))
