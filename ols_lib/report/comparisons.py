"""The comparisons that say what one variable does, whatever the terms that it is in."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from ols_lib.inputs import Array
from ols_lib.models.inference.typical_rows import MANY, Setting, TypicalRows
from ols_lib.models.inference.wording import short, shown

SPANS = {"year": "365.25D", "day": "1D", "hour": "1h", "minute": "1min", "second": "1s"}


@dataclass(frozen=True)
class Comparison:
    words: str  # what is compared with what
    difference: Array  # between the two rows of the design
    at: Setting  # the other variables on which it depends
    outside: str = ""  # why it lies outside the data, if it does


def comparisons(typical: TypicalRows, name: str) -> list[Comparison]:
    """One set of them or, if the variable interacts, a set for each setting of its partners."""
    compare = _categories if name in typical.levels else _numbers
    values = {
        partner: typical.commonest(partner, MANY)
        if partner in typical.levels
        else list(dict.fromkeys(typical.quantile(partner, share) for share in (0.25, 0.75)))
        for partner in typical.partners(name)
    }
    settings = [dict(zip(values, each, strict=True)) for each in product(*values.values())][:MANY]
    sets = [compare(typical, name, setting) for setting in settings]
    rows = [np.array([each.difference for each in one]) for one in sets]
    if all(one.shape == rows[0].shape and np.allclose(one, rows[0], 1e-9, 0) for one in rows):
        return compare(typical, name, {})
    return [each for one in sets for each in one]


def of_term(typical: TypicalRows, term: str, is_condition: bool) -> list[Comparison]:
    """The coefficients of a term that is read as a variable of its own."""
    encoding = typical.record.encoding
    unit, members = np.eye(len(encoding.names)), encoding.terms[term]
    words = (
        f"where {term} is true than where it is false" if is_condition else f"per unit of {term}"
    )
    return [
        Comparison(
            words if name == term else f"for {name} than for its baseline",
            unit[encoding.names.index(name)],
            {},
        )
        for name in members
        if name == term or name.startswith(f"{term}[T.")
    ]


def baseline(typical: TypicalRows, name: str) -> Any:
    """The category that has no column of its own, or None if the coding has no such category."""
    encoding, levels = typical.record.encoding, typical.levels[name]
    own = [
        c for term, used in typical.terms().items() if used == (name,) for c in encoding.terms[term]
    ]
    A = typical.design([{name: level} for level in levels])
    blank = ~A[:, np.isin(encoding.names, own)].any(axis=1)
    return levels[blank.argmax()] if blank.sum() == 1 else None


def reference(typical: TypicalRows, name: str) -> Any:
    """The category to compare with: the baseline, unless it has only one row."""
    base, counts = baseline(typical, name), typical.rows[name].value_counts()
    first = typical.levels[name][0] if base is None else base
    return counts.idxmax() if counts[first] == 1 < counts.max() else first


def _categories(typical: TypicalRows, name: str, at: Setting) -> list[Comparison]:
    first = reference(typical, name)
    levels = [first, *(level for level in typical.levels[name] if level != first)]
    settings = [at | {name: level} for level in levels]
    A, found = typical.design(settings), []
    for level, setting, row in zip(levels[1:], settings[1:], A[1:], strict=True):
        words = f"for {name} = {shown(level)} than for {shown(first)}"
        outside = _lacking(typical, settings[0], setting) or _apart(typical, name, first, level)
        found.append(Comparison(words, row - A[0], at, outside))
    return found


def _numbers(typical: TypicalRows, name: str, at: Setting) -> list[Comparison]:
    column = typical.rows[name]
    values = column.drop_duplicates().sort_values()
    values = values.iloc[np.unique(np.linspace(0, len(values) - 1, 41).astype(int))]
    A = _smooth(typical, [at | {name: value} for value in values])
    step, unit = _step(values.iloc[-1] - values.iloc[0])
    outside = _lacking(typical, at)
    if (slope := _slope(((values - values.iloc[0]) / step).to_numpy(float), A)) is not None:
        return [Comparison(f"per {unit} of {name}", slope, at, outside)]
    positive = column.dtype.kind in "iuf" and column.min() > 0
    if positive and (slope := _slope(np.log(values.to_numpy(float)), A)) is not None:
        percent = 10 if column.max() > 1.5 * column.min() else 1
        words = f"for {percent}% more {name}"
        return [Comparison(words, slope * np.log1p(percent / 100), at, outside)]
    marks = list(dict.fromkeys(typical.quantile(name, share) for share in (0.1, 0.5, 0.9)))
    marks = marks if len(marks) == 3 else list(values.iloc[[0, len(values) // 2, -1]])
    ends = [at | {name: mark} for mark in marks]
    A = _smooth(typical, ends)
    return [
        Comparison(
            f"at {name} = {shown(marks[i + 1])} than at {shown(marks[i])}",
            A[i + 1] - A[i],
            at,
            _lacking(typical, *ends[i : i + 2]),
        )
        for i in range(2)
    ]


def _smooth(typical: TypicalRows, settings: list[Setting]) -> Array:
    """The design's rows, with the terms that are read by themselves held still."""
    encoding, A = typical.record.encoding, typical.design(settings)
    still = [name for term in typical.derived() for name in encoding.terms[term]]
    A[:, np.isin(encoding.names, still)] = 0
    return A


def _step(span: Any) -> tuple[Any, str]:
    """One unit, unless that is more than the data spans, or vanishingly little of it."""
    if isinstance(span, pd.Timedelta):
        unit = next((u for u in SPANS if 3 * pd.Timedelta(SPANS[u]) <= span), "second")
        return pd.Timedelta(SPANS[unit]), unit
    if 1 <= span < 1e6:
        return 1, "unit"
    step = 10.0 ** np.floor(np.log10(float(span)) - (span > 1))
    return step, short(step)


def _slope(t: Array, A: Array) -> Array | None:
    """The change in the design's row for each unit of t, if it is the same all along."""
    slope = (A[-1] - A[0]) / (t[-1] - t[0])
    gap = A - A[0] - np.outer(t - t[0], slope)
    return slope if np.all(abs(gap) <= 1e-7 * np.ptp(A, axis=0) + 1e-14 * abs(A)) else None


def _lacking(typical: TypicalRows, *settings: Setting) -> str:
    for setting in settings:
        if not typical.occurs(setting):
            words = " with ".join(f"{name} = {shown(value)}" for name, value in setting.items())
            return f"no rows reach {words}"
    return ""


def _apart(typical: TypicalRows, name: str, one: Any, other: Any) -> str:
    """Two categories are far apart in a number if neither's middle is in the other's range."""
    a, b = (typical.rows[typical.rows[name] == level] for level in (one, other))
    for held in (other for other in typical.held if other != name):
        if held in typical.levels:
            if not a[held].isin(b[held]).any():
                return f"the two have no {held} in common"
        elif not any(
            p[held].min() <= q[held].median() <= p[held].max() for p, q in ((a, b), (b, a))
        ):
            spans = [
                f"{shown(p[held].min())} to {shown(p[held].max())} for {shown(level)}"
                for p, level in ((a, one), (b, other))
            ]
            return f"{held} runs from {spans[0]}, and from {spans[1]}, so typical rows never meet"
    return ""
