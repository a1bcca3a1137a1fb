"""Find the rows that total or sum up other rows, by their arithmetic."""

import re
from collections.abc import Container

import numpy as np
import pandas as pd

from ols_lib.errors import InputError, warn
from ols_lib.inputs import Array, Mask
from ols_lib.tables import numerals
from ols_lib.tables.grid import listed

# A label only says which arithmetic to try: SD is also South Dakota, and Total an oil company.
LABELS = {
    "sum": r".*\b((sub)?totaa?l[es]?|sum|\w*summe|(ins)?gesamt|somme|suma|итого?|всего|сумма)\b.*",
    "mean": r"((\S+ )?(mean|average|avg|среднее)|mittelwert|moyenne|m[eé]dia|promedio)\b.*",
    "median": "median[ae]?|медиана",
    "min": "min(imum)?|мин(имум)?",
    "max": "max(imum)?|макс(имум)?",
    "std": r"s\.?d|std|st(an)?d?(ard)?\W*dev\w*|ско",
    "sem": r"s\.?e\.?m?|st(an)?d(ard)?\W*err\w*",
    "var": "var(iance)?|дисперсия",
    "count": "n|count",
}
LABEL = re.compile(
    "(?:" + "|".join(f"(?P<{name}>{words})" for name, words in LABELS.items()) + r")[.:]?",
    re.IGNORECASE,
)
# The share of a row's numbers that must agree, if not all. Totals and means are often mixed.
AGREEING = {"sum": 0.5, "mean": 0.51}
LONGEST_GROUP = 2000  # rows, for a subtotal that has no known label
ENOUGH = 6  # evidence for such a row: three parts in each of two columns


def without_totals(cells: pd.DataFrame, keep: Container[int]) -> pd.DataFrame:
    """Leave out the rows whose label and arithmetic agree. Refuse those with arithmetic alone."""
    rough = {name: numerals.roughly(column) for name, column in cells.items()}
    columns = {name: column for name, column in rough.items() if column is not None}
    if not columns:
        return cells
    numbers, labels = pd.DataFrame(columns, copy=False), _labels(cells)
    labels = labels.drop([row for row in labels.index if row in keep])
    with np.errstate(all="ignore"):
        sure, unsure = _labelled(numbers, labels) if len(labels) else ([], [])
        rest = numbers.drop(sure + unsure) if sure or unsure else numbers
        unsure = sorted(int(row) for row in {*unsure, *_unlabelled(rest)} if row not in keep)
    if unsure:
        raise InputError(
            f"Row {unsure[0]} seems to total or sum up other rows. If so, pass "
            f"skip_rows={unsure}. If it is an observation, pass keep_rows={unsure}."
        )
    if not sure:
        return cells
    warn(
        f"Left out {len(sure)} row(s) that total or sum up others, starting with row {sure[0]} "
        f"({labels[sure[0]]!r}). If they are observations, pass keep_rows={listed(sure)}."
    )
    return cells.drop(sure)


def _labels(cells: pd.DataFrame) -> pd.Series:
    """The first cell of each row that names a statistic, for the rows that have one."""
    found = pd.Series(dtype=object)
    for _, column in cells.items():
        if column.dtype.kind == "O":
            distinct = pd.Series(column.unique()).astype(str)
            words = distinct[distinct.str.contains(r"^\D|[^\d\s.,:/-]{3}")]  # no dates, for speed
            named = column[column.isin(list(filter(LABEL.fullmatch, words)))]
            found = found.combine_first(named.astype(object)) if len(named) else found
    return found


def _labelled(numbers: pd.DataFrame, labels: pd.Series) -> tuple[list[int], list[int]]:
    """The rows that are what their labels say, and totals that stand out but do not add up."""
    is_labelled = numbers.index.isin(labels.index)
    data, rows = numbers[~is_labelled], numbers[is_labelled]
    if len(data) < 2:
        return [], []
    # The labelled rows cut the data into groups. Each is tried on the group to either side.
    group = np.cumsum(is_labelled & ~np.r_[False, is_labelled[:-1]])
    groups, below = data.groupby(group[~is_labelled]), group[is_labelled]
    statistics = np.array([found.lastgroup for found in map(LABEL.fullmatch, labels) if found])
    agrees = pd.Series(False, rows.index)
    for name in set(statistics):
        each = groups.agg(name)[groups.size() > 1]
        for expected in (each.reindex(below - 1), each.reindex(below), data.agg(name)):
            share = _share(rows.to_numpy(), expected.to_numpy(), name)
            agrees |= (statistics == name) & (share >= AGREEING.get(name, 1))
    # A label that recurs is judged on all its rows, since one of them could agree by chance.
    sure, is_total = agrees.groupby(labels).transform("mean") >= 0.5, statistics == "sum"
    together = rows.groupby(labels).transform("sum").to_numpy()
    sure |= is_total & (_share(together, data.sum().to_numpy(), "sum") > 0.5)
    largest = (rows > data.max()).any(axis=1).groupby(labels).transform("any")
    return rows.index[sure].tolist(), rows.index[is_total & largest & ~sure].tolist()


def _unlabelled(numbers: pd.DataFrame) -> list[int]:
    """The rows whose arithmetic is too good for chance, whatever they are called."""
    found = list({*_subtotals(numbers), *_subtotals(numbers[::-1])})
    rest = numbers.drop(found) if found else numbers
    sums = rest.sum().to_numpy()
    # A grand total, wherever it stands, is the largest number in some column.
    for row in {column.idxmax() for _, column in rest.items() if column.any()}:
        total = rest.loc[row].to_numpy()
        adds_up = _share(total, sums - total, "sum") > 0.5
        if adds_up and _evidence(total, rest.drop(row).to_numpy()) >= ENOUGH:
            return [*found, row]
    return [*found, *_last_statistics(rest)]


def _subtotals(numbers: pd.DataFrame) -> list[int]:
    """From the top, each row that is the sum of those since the last such row."""
    found, start, evidence = [], 0, 0
    while len(rows := numbers.iloc[start : start + LONGEST_GROUP].to_numpy()) > 2:
        above = np.nancumsum(rows, axis=0) - rows
        places = np.flatnonzero(_share(rows, above, "sum")[2:] > 0.5) + 2
        if not len(places):
            break
        evidence += _evidence(rows[places[0]], rows[: places[0]])
        found.append(int(numbers.index[start + places[0]]))
        start += places[0] + 1
    return found if evidence >= ENOUGH else []


def _evidence(total: Array, parts: Array) -> int:
    """Count the numbers that add up to the row. It counts for more if no column disagrees."""
    adds_up = _matches(total, np.nansum(parts, axis=0), "sum")
    counts = np.count_nonzero(np.nan_to_num(parts), axis=0)
    # Two parts, or parts that cancel, add up to the next row too often to be worth anything.
    telling = adds_up & (counts > 2) & (np.abs(total) > np.fmax.reduce(np.abs(parts)))
    bonus = 2 if telling.any() and (adds_up | np.isnan(total)).all() else 0
    return int(counts[telling].sum()) + bonus


def _last_statistics(numbers: pd.DataFrame) -> list[int]:
    """The last few rows, if all are statistics of the rest, and one is their mean."""
    if len(numbers) > 100_000:  # so many rows are not summed up by hand
        return []
    values = numbers.to_numpy()
    for start in range(max(3, len(values) - 7), len(values)):
        above, rows = values[:start], values[start:]
        mean, spread = pd.DataFrame(above).agg(["mean", "std"]).to_numpy()
        chances = np.where(_matches(rows, mean, "mean"), 2 * _rounding(rows) / spread, 1)
        is_mean = (_share(rows, mean, "mean") == 1) & (np.fmin(chances, 1).prod(axis=1) < 1e-4)
        if is_mean.any():
            shares = [_share(rows, numbers[:start].agg(name).to_numpy(), name) for name in LABELS]
            if (np.max(shares, axis=0) > 0.5).all():
                return list(numbers.index[start:].tolist())
    return []


def _share(rows: Array, expected: Array, statistic: str) -> Array:
    """The share of each row's numbers that are as expected, leaving aside columns of zeros."""
    telling = np.isfinite(rows) & ((rows != 0) | (expected != 0))
    matches = telling & _matches(rows, expected, statistic)
    return matches.sum(axis=-1) / np.maximum(telling.sum(axis=-1), 1)


def _matches(values: Array, expected: Array, statistic: str) -> Mask:
    slack = _rounding(values)
    if statistic == "sum":  # a published table's parts are rounded, each by itself
        slack = np.minimum(10 * slack, 0.005 * np.abs(values))
    else:  # or a 0 or 1 would pass for any share, rounded
        slack = np.minimum(slack, 0.1 * np.abs(values))
    return np.abs(values - expected) <= slack


def _rounding(values: Array) -> Array:
    """Half a unit in the last decimal place that each number shows, and a little for float64."""
    half_unit = np.zeros(values.shape)
    for places in range(8, -1, -1):
        half_unit[np.round(values, places) == values] = 0.5 * 10.0**-places
    return half_unit + 1e-9 * np.abs(values)
