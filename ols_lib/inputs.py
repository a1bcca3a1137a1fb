"""Turn what the caller passed into checked float64 arrays and names."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ols_lib.errors import InputError

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Positions = NDArray[np.intp]


def matrix(X: Any, name: str = "X", *, finite: bool = True, empty: bool = False) -> Array:
    """Return X as rows by columns; a 1-D X is one column. Float64 data is not copied.

    With `finite=False` the caller takes on the duty to call `require_finite`.
    """
    values = _floats(X, name)
    if values.ndim == 1:
        values = values[:, None]
    if values.ndim != 2:
        raise InputError(f"{name} must be rows by columns, but its shape is {values.shape}.")
    if len(values) == 0 and not empty:
        raise InputError(f"{name} has no rows.")
    if finite:
        require_finite(values, X, name)
    return values


def vector(y: Any, name: str = "y", *, empty: bool = False) -> Array:
    """Return y, given as (n,) or (n, 1), with shape (n,)."""
    values = matrix(y, name, empty=empty)
    if values.shape[1] != 1:
        raise InputError(f"{name} must be a single column, but its shape is {values.shape}.")
    return values[:, 0]


def system(A: Any, y: Any) -> tuple[Array, Array]:
    """Return a design matrix and a response with the same rows."""
    design, response = matrix(A, "A"), vector(y)
    same_rows(A=A, y=y)
    if design.shape[1] == 0:
        raise InputError("A has no columns.")
    return design, response


def coefficients(b: Any, count: int, name: str = "b") -> Array:
    """Return a vector with one entry for each of `count` columns."""
    values = vector(b, name)
    if len(values) != count:
        raise InputError(f"{name} has {len(values)} entries but A has {count} columns.")
    return values


def weights(w: Any, *, all_zero: bool = False) -> Array | None:
    """Return a copy of the weights: none negative and, unless allowed, not all zero."""
    if w is None:
        return None
    values = vector(w, "weights")
    if values.min() < 0:
        row = int(np.argmax(values < 0))
        raise InputError(f"weights must not be negative, but{_place(w, row)} is {values[row]}.")
    if not values.any() and not all_zero:
        raise InputError("All weights are zero, so there are no rows to fit.")
    return values.copy()


def weights_or_sigma(w: Any, sigma: Any, n: int, *, all_zero: bool = False) -> Array | None:
    """Return the weights, which are 1 / sigma² if that is given, for all n rows or for each."""
    if sigma is None:
        return weights(w, all_zero=all_zero)
    if w is not None:
        raise InputError("Pass sigma or weights, not both: the weights are 1 / sigma².")
    values = vector(np.full(n, sigma) if np.ndim(sigma) == 0 else sigma, "sigma")
    if (bad := (values < 1e-150) | (values > 1e150)).any():
        row = int(np.argmax(bad))
        raise InputError(
            f"sigma must be positive, and between 1e-150 and 1e150, but{_place(sigma, row)} is "
            f"{values[row]}."
        )
    return values**-2.0


def groups(values: Any, name: str) -> Positions:
    """Number the labels: numbers and dates in their order, and text as it first appears."""
    cells = np.asarray(values) if hasattr(values, "shape") else np.array(values, dtype=object)
    cells = cells[:, 0] if cells.shape[1:] == (1,) else cells
    if cells.ndim != 1:
        raise InputError(f"{name} must be a column's name, or one label for each row.")
    gaps = np.ravel(values.isna()) if is_pandas(values) else [c is None or c != c for c in cells]
    if np.any(gaps):
        raise InputError(f"{name} has a gap in{_place(values, int(np.argmax(gaps)))}.")
    if cells.dtype.kind in "OU" and any(isinstance(cell, str) for cell in cells):
        seen: dict[Any, int] = {}
        return np.array([seen.setdefault(cell, len(seen)) for cell in cells], dtype=np.intp)
    return np.unique(cells, return_inverse=True)[1]


def precision(X: Any, values: Array) -> Array | None:
    """The relative rounding of each column stored in less than float64, or None if none is.

    Whole numbers, such as counts and dummies, are taken to be exact.
    """
    dtypes = X.dtypes if is_pandas(X) and X.ndim == 2 else [getattr(X, "dtype", None)]
    steps = np.array([_step(dtype) for dtype in dtypes])
    return steps * (values != np.rint(values)).any(axis=0) if steps.any() else None


def same_rows(**arguments: Any) -> None:
    """Refuse arguments of unequal length, or pandas objects whose indexes disagree."""
    given = {name: value for name, value in arguments.items() if value is not None}
    for name, value in given.items():
        if not hasattr(value, "__len__"):
            raise InputError(f"{name} must have a value for each row, not {value!r:.60}.")
    first, *others = given
    for name in others:
        if len(given[name]) != len(given[first]):
            raise InputError(
                f"{first} has {len(given[first])} rows but {name} has {len(given[name])}."
            )
    labelled = [name for name in given if is_pandas(given[name])]
    for name in labelled[1:]:
        if not given[name].index.equals(given[labelled[0]].index):
            raise InputError(
                f"The indexes of {labelled[0]} and {name} disagree, so their rows may not match. "
                "Align them, or pass .to_numpy() to pair the rows by position."
            )


def require_finite(values: Array, original: Any, name: str) -> None:
    """Refuse NaN and infinity, saying where the first one is."""
    if values.size and not (np.isfinite(values.min()) and np.isfinite(values.max())):
        row, column = np.argwhere(~np.isfinite(values))[0]
        what = "a missing value (NaN)" if np.isnan(values[row, column]) else "infinity"
        raise InputError(f"{name} has {what} in{_place(original, row, column)}.")


def labels(X: Any) -> tuple[str, ...] | None:
    """Return the column names that X carries, if it carries any."""
    if hasattr(X, "columns"):
        return tuple(str(column) for column in X.columns)
    return (str(X.name),) if is_pandas(X) and X.name is not None else None


def names(X: Any, count: int) -> tuple[str, ...]:
    """Return X's column names, or x1, x2, ... when it has none."""
    found = labels(X) or tuple(f"x{j + 1}" for j in range(count))
    if len(set(found)) < len(found):
        repeated = next(name for name in found if found.count(name) > 1)
        raise InputError(f"X has more than one column named {repeated!r}. Rename one of them.")
    return found


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Number the repeats: beside the constant, a column called intercept is intercept_2."""
    names = tuple(names)
    taken, result = set(names), dict[str, None]()
    for stem in names:
        name, repeat = stem, 1
        while name in result or (name != stem and name in taken):
            name = f"{stem}_{(repeat := repeat + 1)}"
        result[name] = None
    return tuple(result)


def by_name(X: Any, wanted: Sequence[str]) -> Any:
    """Return the named columns in the wanted order. Unlabelled X is left as it is."""
    if labels(X) is None:
        return X
    X = X if hasattr(X, "columns") else X.to_frame()
    columns = dict(zip(names(X, 0), X.columns, strict=True))
    for name in wanted:
        if name not in columns:
            raise InputError(f"X has no column {name!r}. Its columns are {list(columns)}.")
    return X[[columns[name] for name in wanted]]


def whole_number(value: Any, name: str, least: int) -> int:
    """Return an integer argument that must be at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def non_negative(value: Any, name: str) -> float:
    """Return a finite number that must be zero or more."""
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise InputError(f"{name} must be a finite number, zero or more, not {value!r}.")
    return float(value)


def positive(value: Any, name: str) -> float:
    """Return a finite number that must be above zero."""
    if non_negative(value, name) == 0:
        raise InputError(f"{name} must be above zero.")
    return float(value)


def fraction(value: Any, name: str) -> float:
    """Return a number that must lie strictly between 0 and 1."""
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise InputError(f"{name} must be a number between 0 and 1, not {value!r}.")
    return float(value)


def choice(value: Any, name: str, options: Sequence[Any]) -> None:
    """Refuse a value that is not one of the options."""
    if not np.isscalar(value) or value not in options:
        raise InputError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.")


def generator(seed: Any) -> np.random.Generator:
    """Return the random generator for a seed."""
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError) as error:
        raise InputError(f"seed must be a whole number, zero or more, not {seed!r}.") from error


def is_pandas(value: Any) -> bool:
    """Recognise a Series or a DataFrame without importing pandas."""
    return hasattr(value, "iloc")


def _floats(data: Any, name: str) -> Array:
    if hasattr(data, "detach"):  # a tensor, perhaps with a gradient or a dtype NumPy lacks
        data = data.detach() if data.is_complex() else data.detach().double()
    if hasattr(data, "toarray"):
        raise InputError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    if is_pandas(data):
        dtypes = data.dtypes if data.ndim == 2 else [data.dtype]
        if all(dtype.kind in "biuf" for dtype in dtypes):
            return data.to_numpy(dtype=np.float64)
        data = data.astype(object)
    try:
        values = np.asarray(data)
    except ValueError as error:
        raise InputError(f"The rows of {name} have unequal lengths.") from error
    if values.ndim == 0:
        raise InputError(f"{name} must be a list, array or table of numbers, not {data!r:.60}.")
    if values.dtype.kind in "mM":
        raise InputError(f"{name} holds dates or durations. Convert them to numbers, such as days.")
    if values.dtype.kind not in "biuf":
        values = _from_objects(data, name)
    values = values.astype(np.float64, copy=False)
    return np.where(data.mask, np.nan, values) if isinstance(data, np.ma.MaskedArray) else values


def _step(dtype: Any) -> float:
    """The gap between 1 and the next number, in a short float of NumPy's, pandas' or PyTorch's."""
    name = str(dtype).lower().removeprefix("torch.").removesuffix("[pyarrow]")
    return {"float32": 2.0**-23, "float": 2.0**-23, "float16": 2.0**-10}.get(name, 0.0)


def _from_objects(data: Any, name: str) -> Array:
    cells = np.asarray(data, dtype=object)
    values = np.empty(cells.shape)
    for place, cell in np.ndenumerate(cells):
        if cell is None or type(cell).__name__ == "NAType":
            values[place] = np.nan
        elif isinstance(cell, Real | Decimal | np.bool_) or getattr(cell, "is_real", False):
            values[place] = float(cell)
        else:
            kinds = {str: "text", complex: "a complex number"}
            what = next((word for kind, word in kinds.items() if isinstance(cell, kind)), "a value")
            raise InputError(
                f"{name} must hold real numbers, but has {what}, {cell!r:.60}, "
                f"in{_place(data, *place[:2])}."
            )
    return values


def _place(data: Any, row: int, column: int = 0) -> str:
    """Describe a cell by its labels where it has them, else by positions counted from 0."""
    where = f" row {row}"
    if is_pandas(data) and str(data.index[row]) != str(row):
        where += f" (index {data.index[row]})"
    if known := labels(data):
        return f" column {known[column]!r},{where}"
    return f" column {column},{where}" if np.ndim(data) == 2 else where
