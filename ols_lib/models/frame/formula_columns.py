"""Prepare a table's columns for a formula: floats, times or categories, and nothing in between."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.tables import doubts

NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal", "boolean")


@dataclass(frozen=True)
class Kind:
    name: str  # "number", "date", "duration" or "category"
    precision: float = 0.0  # as `inputs.precision` gives it
    zone: Any = None
    spellings: tuple[str, ...] = ()  # of a category that is true or false in words
    is_truth: bool = False  # of a number that was true or false


def as_table(table: Any) -> pd.DataFrame:
    if isinstance(table, Mapping):
        try:
            one_row = all(map(pd.api.types.is_scalar, table.values()))
            table = pd.DataFrame([table] if one_row and table else table)
        except ValueError as error:
            raise InputError(f"Each column must be a list, all of one length: {error}") from error
    if not isinstance(table, pd.DataFrame):
        raise InputError(
            f"Expected a data frame or a dict of columns, not {type(table).__name__}. "
            "For a file, call read_table first."
        )
    if len(table) == 0:
        raise InputError("The table has no rows.")
    table = table.rename(columns=str)
    if table.columns.has_duplicates:
        repeated = table.columns[table.columns.duplicated()][0]
        raise InputError(f"The table has more than one column named {repeated!r}.")
    return table


def holds(column: pd.Series) -> str:
    """One word for the parser. "labels" is the nameless first column that pandas and R save."""
    if column.name in ("column_A", "Unnamed: 0") and column.is_unique:
        return "labels"
    inferred = pd.api.types.infer_dtype(column)
    if inferred == "boolean":
        return "truths"
    return "numbers" if inferred in NUMBERS or inferred.startswith(("date", "time")) else "text"


def kind_of(column: pd.Series, declared_category: bool) -> Kind:
    """What a column without gaps holds."""
    inferred = pd.api.types.infer_dtype(column)
    if inferred == "complex":
        raise InputError(f"Column {column.name!r} holds complex numbers.")
    long_labels = declared_category and inferred == "integer" and column.abs().max() > 2**53
    if inferred in NUMBERS and not long_labels:
        precision = inputs.precision(column, column.to_numpy(dtype=float)[:, None])
        step = 0.0 if precision is None else precision[0]
        return Kind("number", step, is_truth=inferred == "boolean")
    if inferred == "categorical" or (declared_category and column.dtype.kind not in "mM"):
        return Kind("category")
    if inferred.startswith("date"):
        return Kind("date", zone=getattr(column.dtype, "tz", None))
    if inferred.startswith("timedelta"):
        return Kind("duration")
    doubts.refuse_text(column)
    words = tuple(column.unique()[:3])
    in_words = all(str(word).lower() in ("true", "false") for word in words)
    return Kind("category", spellings=words if in_words else ())


def convert(column: pd.Series, kind: Kind) -> pd.Series:
    """Integers become floats, so that no product or power can overflow. Rows count from 0."""
    column = column.reset_index(drop=True)
    if kind.spellings and column.dtype == bool:
        return column.map(
            {False: "False", True: "True"} | {str(w).lower() == "true": w for w in kind.spellings}
        ).astype(object)
    if kind.name == "category":
        return column if isinstance(column.dtype, pd.CategoricalDtype) else column.astype(object)
    try:
        if kind.name == "number":
            if column.dtype.kind in "mM":
                raise TypeError("these are times")
            return column.astype(np.float64)
        if pd.api.types.is_numeric_dtype(column):
            raise TypeError("these are plain numbers")
        if kind.name == "duration":
            return pd.to_timedelta(column)
        return _dates(column, kind.zone)
    except (TypeError, ValueError) as error:
        raise InputError(f"Column {column.name!r} must hold {kind.name}s: {error}") from error


def _dates(column: pd.Series, zone: Any) -> pd.Series:
    """In the fitted column's zone, which a time that names none is taken to be in."""
    if zone is None:
        return pd.to_datetime(column, utc=True, format="ISO8601").dt.tz_localize(None)
    dates = pd.to_datetime(column, format="ISO8601")
    return dates.dt.tz_localize(zone) if dates.dt.tz is None else dates.dt.tz_convert(zone)


def describe(column: pd.Series, faulty: pd.Series) -> str:
    row = int(np.argmax(faulty))
    return f"the row with index {column.index[row]} has {column.tolist()[row]!r}"
