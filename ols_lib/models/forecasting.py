"""Forecasts from a regression on a trend, a level for each season, and the series' own past."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Array, Positions

if TYPE_CHECKING:
    from pandas import DataFrame

PATHS = 4000
MOST_STEPS = 2000
MOST_CELLS = 20_000_000  # in the design matrix
SPARE = 6  # rows beyond the coefficients, to measure the shocks by
# A random walk often seems to return to a trend. In AIC, a fit that returns must win by this much.
HANDICAP = 6


def forecast(y: Any, steps: int, period: int | None = None, *, level: float = 0.95) -> "DataFrame":
    """Forecast a series, as a data frame with the columns `forecast`, `low` and `high`.

    Each value is regressed on a trend, a level for each season, and the values before it. AIC
    chooses how many of those to use, whether to fit the values or their changes, and whether to
    take logarithms. The frame's `attrs` say what it chose. The interval comes from simulated
    futures, each with its own shocks and its own plausible coefficients.

    It assumes that the future will behave like the past. So hold back the last season or two, and
    see whether the forecast beats simply repeating the season before.

    Parameters
    ----------
    y
        The values, oldest first, with NaN for a gap. Or a Series whose index holds their dates.
    steps
        How many values to forecast.
    period
        The number of steps in a season: 12 for months, 4 for quarters, 7 for days, or 1 for none.
        Left out, it is what the dates suggest, and 12 if there are none.
    level
        The share of the future values that should lie between `low` and `high`.

    Examples
    --------
    >>> import ols_lib as ols
    >>> sales = [20, 31, 44, 25, 23, 36, 47, 27, 28, 39, 52, 32, 31, 44, 55, 37]
    >>> ols.forecast(sales, 2, period=4).round()
        forecast   low  high
    16      35.0  33.0  38.0
    17      48.0  46.0  51.0
    """
    import pandas as pd

    from ols_lib.models.frame.timeline import timeline

    if inputs.whole_number(steps, "steps", 1) > MOST_STEPS:
        raise InputError(f"steps may be at most {MOST_STEPS:,}. To see further, use longer steps.")
    tail = (1 - inputs.fraction(level, "level")) / 2
    series = timeline(y, steps)
    period = (series.period or 12) if period is None else inputs.whole_number(period, "period", 1)

    model = min(_models(series.values, period), key=lambda each: each.aic)
    with np.errstate(over="ignore", invalid="ignore"):
        paths = np.array(list(_futures(model, steps)))
        columns = np.column_stack([paths[:, 0], *np.quantile(paths, [tail, 1 - tail], axis=1)])
        columns = np.exp(columns) if model.is_logarithm else columns
    if not np.isfinite(columns).all():
        raise InputError(f"The forecast grows without limit within {steps} steps. Ask for fewer.")
    if np.nanmin(series.values) == 0:  # such as sales, which stop there
        columns = np.maximum(columns, 0)
    table = pd.DataFrame(columns, series.future, ["forecast", "low", "high"])
    table.attrs = {
        "period": period,
        "lags": model.lags,
        "changes": model.is_of_changes,
        "logarithms": model.is_logarithm,
    }
    return table


@dataclass(frozen=True)
class _Model:
    z: Array  # the series, or its logarithms
    is_logarithm: bool
    is_of_changes: bool
    period: int
    lags: int
    R: Array  # the triangular factor of the design, with Qᵀ times the response as a last column
    sse: float
    df: int
    aic: float


def _models(y: Array, period: int) -> Iterator[_Model]:
    """The best number of lags for each form. All are scored on the same rows."""
    rows, most_lags = _usable_rows(y, period)
    n = len(rows)
    for is_logarithm in (False, True) if np.nanmin(y) > 0 else (False,):
        z = np.log(y) if is_logarithm else y
        past = z[rows[:, None] - np.arange(1, most_lags + 1)]
        for is_of_changes in (False, True):
            calendar = _calendar(rows, period, is_of_changes)
            lagged = -np.diff(past) if is_of_changes else past
            response = z[rows] - past[:, 0] if is_of_changes else z[rows]
            # One factorisation holds the fits with 0, 1, 2, ... lags, and the SSE of each.
            R = np.asarray(np.linalg.qr(np.column_stack([calendar, lagged, response]), mode="r"))
            sse = np.cumsum(R[::-1, -1] ** 2)[::-1][calendar.shape[1] :]
            sse = np.maximum(sse, 1e-24 * (z[rows] @ z[rows]) + 1e-300)  # less is only rounding
            p = calendar.shape[1] + np.arange(len(sse))
            aic = n * np.log(sse / n) + 2 * (p + 1) * n / (n - p - 2)  # as corrected for small n
            aic += 2 * z[rows].sum() * is_logarithm  # which puts it in the units of y
            aic += 0 if is_of_changes else HANDICAP
            lags = int(aic.argmin())
            kept = R[: p[lags], [*range(p[lags]), -1]]
            form = z, is_logarithm, is_of_changes, period
            yield _Model(*form, lags, kept, sse[lags], n - p[lags], aic[lags])


def _usable_rows(y: Array, period: int) -> tuple[Positions, int]:
    """The most lags that the series is long enough to try, and the rows that have them all."""
    if len(y) * (period + 30) > MOST_CELLS:
        raise InputError(
            f"{len(y):,} values with a period of {period:,} are too many. Use only the recent "
            "ones, or totals over longer steps."
        )
    for lags in range(min(max(period + 1, 9), 26, len(y) - 1), 0, -1):
        rows = lags + np.flatnonzero(~sliding_window_view(np.isnan(y), lags + 1).any(axis=1))
        has_every_season = len(np.unique(rows % period)) == period
        if has_every_season and len(rows) - period - 1 >= max(3 * lags, SPARE):
            return rows, lags
    raise InputError(
        f"With period={period}, a forecast needs about {period + SPARE + 2} values in a row, and y "
        f"has {np.isfinite(y).sum()} in all. If it has no season, pass period=1."
    )


def _calendar(times: Positions, period: int, is_of_changes: bool) -> Array:
    """A dummy for each season, and the trend. In the changes a trend is only a constant."""
    seasons = (times[:, None] % period == np.arange(period)).astype(float)
    return seasons if is_of_changes else np.column_stack([seasons, times])


def _futures(model: _Model, steps: int) -> Iterator[Array]:
    """Each step's value in every path. The first path has the fitted coefficients and no shocks."""
    rng = np.random.default_rng(0)
    sigma = np.sqrt(model.sse / rng.chisquare(model.df, PATHS))
    sigma[0] = 0
    R, effects = model.R[:, :-1], model.R[:, -1:]
    coefs = np.linalg.solve(R, effects + sigma * rng.normal(size=(len(R), PATHS)))
    of_calendar, slopes = np.split(coefs, [len(R) - model.lags])
    if model.is_of_changes:  # the same model, written for the values
        slopes = np.diff(np.vstack([-np.ones(PATHS), slopes, np.zeros(PATHS)]), axis=0)

    # A gap among the latest values is simulated too, so start before it.
    n, lags = len(model.z), len(slopes)
    start = next(t for t in range(n, -1, -1) if not np.isnan(model.z[t - lags : t]).any())
    recent = np.tile(model.z[start - lags : start][::-1, None], PATHS)
    for t in range(start, n + steps):
        value = _calendar(np.array([t]), model.period, model.is_of_changes)[0] @ of_calendar
        value += np.sum(slopes * recent, axis=0) + sigma * rng.normal(size=PATHS)
        if t >= n:
            yield value
        elif not np.isnan(model.z[t]):
            value[:] = model.z[t]
        recent = np.vstack([value, recent])[:lags]
