"""Numbers and values, as a person would write them."""

from typing import Any

import numpy as np
import pandas as pd


def short(value: float, scale: float = np.inf) -> str:
    """Four significant digits, or as many as it takes to show differences of the size `scale`.

    Examples
    --------
    >>> from ols_lib import report
    >>> report.short(3.14159), report.short(1234.5678, scale=0.1)
    ('3.142', '1234.568')
    """
    if not np.isfinite(value):
        return "n/a"
    extra = np.log10(abs(value) / scale) if value and 0 < scale < np.inf else 0
    digits = int(np.clip(extra + 3, 4, 15))
    if value and not 1e-9 < abs(value) < 1e15:
        return f"{value:.{digits}g}"
    digits = max(digits, len(str(int(abs(value)))))
    return np.format_float_positional(value + 0.0, digits, fractional=False, trim="-")


def shown(value: Any) -> str:
    """A value from the table."""
    if isinstance(value, pd.Timestamp):
        return str(value.date() if value == value.normalize() else value)
    if isinstance(value, pd.Timedelta):
        return str(value).removeprefix("0 days ")
    return f"{value:.7g}" if isinstance(value, float | np.floating) else str(value)


def listed(values: dict[str, Any]) -> str:
    return ", ".join(f"{name} = {shown(value)}" for name, value in values.items())
