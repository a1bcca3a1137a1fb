"""A series laid out on evenly spaced times, and the times that come next."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ols_lib import inputs
from ols_lib.errors import InputError, warn
from ols_lib.inputs import Array, Positions
from ols_lib.models.frame.order import ROW_LABELS, is_dates

DAY = 86_400  # seconds


@dataclass(frozen=True)
class Timeline:
    values: Array  # oldest first, up to the last that is known, with NaN for gaps
    period: int | None  # the length of the season, if the times suggest one
    future: pd.Index


@dataclass(frozen=True)
class _Clock:
    ticks: Positions  # each row's time, as a whole number of months, days or other units
    label: Callable[[Positions], Any]  # the times that lie so many ticks after the last row's
    cycle: int = 1  # the ticks in a year, week or day
    longer_cycle: float = 0  # for steps that are whole cycles: the ticks in a week or a year


def timeline(y: Any, steps: int) -> Timeline:
    if isinstance(y, pd.DataFrame) and y.shape[1] > 1:
        raise InputError(
            "y must be one series, not a table. Pass the column with its dates, like "
            "table.set_index('month')['sales']."
        )
    column = inputs.matrix(y, "y", finite=False)
    known = ~np.isnan(column[:, 0])
    values = inputs.vector(np.where(np.isnan(column), 0, column))[known]
    if len(values) < 2:
        raise InputError(f"y has {len(values)} value(s), which is too few to forecast from.")
    index = y.index if inputs.is_pandas(y) else pd.RangeIndex(len(known))
    times = _times(index)[known]
    if times.hasnans:
        raise InputError("A value of y has no date. Mend it, or pass y[y.index.notna()].")
    if times.has_duplicates:
        key = "y.index.tz_localize(None)" if getattr(index, "tz", None) else "level=0"
        raise InputError(
            f"y has more than one value for {times[times.duplicated()][0]}. If it holds several "
            "series, such as shops, pick one. Otherwise total each time's values, with "
            f"y.groupby({key}).sum(min_count=1), or take their .mean()."
        )
    order = times.argsort()
    times, values = times[order], values[order]
    clock = _by_numbers(times) if times.dtype.kind in "iuf" else _by_dates(times)

    ticks, period = _schedule(clock, steps)
    past, future = ticks[ticks <= clock.ticks[-1]], ticks[ticks > clock.ticks[-1]][:steps]
    laid_out = np.full(len(past), np.nan)
    laid_out[np.searchsorted(past, clock.ticks)] = values
    if len(past) > len(index):
        warn(
            f"y has no row for {len(past) - len(values)} of its {len(past)} times. Their values "
            "are taken as unknown. If they were zero, add rows that say so."
        )
    labels = pd.Index(clock.label(future - clock.ticks[-1]), name=index.name)
    if isinstance(index, pd.PeriodIndex):
        labels = pd.DatetimeIndex(labels).to_period(index.freq)
    return Timeline(laid_out, period, labels)


def _times(index: pd.Index) -> pd.Index:
    """The index as local dates or as numbers, if it does tell the time."""
    if isinstance(index, pd.PeriodIndex):
        return index.to_timestamp()
    if is_dates(index.to_series()):
        return pd.DatetimeIndex(index).tz_localize(None)
    if index.dtype.kind in "iuf":
        named = index.name is not None and str(index.name).lower() not in ROW_LABELS
        strides = np.unique(np.diff(index))
        # Row numbers that were sorted or thinned out say nothing about time.
        if named or (len(strides) == 1 and strides[0] > 0):
            return index
    raise InputError(
        "The index of y does not show the order of time. Give it dates, like "
        "y.set_axis(pd.to_datetime(dates)). If the values are in order, oldest first, and no time "
        "is left out, pass y.to_numpy()."
    )


def _by_numbers(times: Any) -> _Clock:
    """Counts, years, or years with fractions, which may have been rounded."""
    if np.all(times % 1 == 0):
        years = times[0] >= 1500 and times[-1] <= 2200 and str(times.name).lower() not in ROW_LABELS
        last = int(times[-1])
        return _Clock(times.to_numpy(int), lambda ahead: last + ahead, longer_cycle=years)
    strides = np.diff(times) / np.median(np.diff(times))
    if np.any(abs(strides - strides.round()) > 0.2 * strides.round()):
        raise _uneven()
    ticks = np.append(0, strides.round().cumsum()).astype(int)
    step = (times[-1] - times[0]) / ticks[-1]
    per_year = round(1 / step) if 1500 <= times[0] <= 2200 else 0
    return _Clock(ticks, lambda ahead: times[-1] + step * ahead, longer_cycle=per_year)


def _by_dates(dates: Any) -> _Clock:
    """Count in the longest unit that tells the dates apart."""
    last = dates[-1]
    if (months := dates.to_period("M")).is_unique:
        offset = pd.offsets.MonthEnd if dates.is_month_end.all() else _months
        return _Clock(months.asi8, lambda ahead: [last + offset(int(k)) for k in ahead], 12, 1)
    if (days := dates.to_period("D")).is_unique:
        return _Clock(days.asi8, lambda ahead: last + pd.to_timedelta(ahead, "D"), 7, 365.25)
    if (seconds := dates.to_period("s")).is_unique:
        return _Clock(seconds.asi8, lambda ahead: last + pd.to_timedelta(ahead, "s"), DAY)
    raise _uneven()


def _months(count: int) -> pd.DateOffset:
    return pd.DateOffset(months=count)


def _schedule(clock: _Clock, steps: int) -> tuple[Positions, int | None]:
    """The ticks at which a value is due, until `steps` beyond the last, and the season's length.

    A place in the cycle that never has a value, like a shop's Sunday, is no part of the schedule.
    """
    ticks, cycle = clock.ticks, clock.cycle
    step, span = np.gcd.reduce(np.diff(ticks)), ticks[-1] - ticks[0]
    repeat = np.lcm(step, cycle)
    places = np.unique((ticks - ticks[0]) % repeat)
    if span < repeat:  # too early to say that any place is always empty
        places = np.arange(0, repeat, step)
    if span // repeat * len(places) > 1.5 * len(ticks):
        raise _uneven()
    starts = ticks[0] + repeat * np.arange((span // repeat) + steps // len(places) + 2)
    schedule = (starts[:, None] + places).ravel()
    if len(places) > 1:
        return schedule, len(places) if repeat == cycle else None
    return schedule, max(round(clock.longer_cycle / step), 1) if clock.longer_cycle else None


def _uneven() -> InputError:
    return InputError(
        "The times of y are not evenly spaced, or over a third of them are missing. With dates as "
        "its index, take monthly means, y.resample('MS').mean(), or totals, with .sum(min_count=1) "
        "and only whole months. If each row is just the next step, pass y.sort_index().to_numpy()."
    )
