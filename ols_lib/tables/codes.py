"""Find codes for a gap, such as -999, among a column's numbers."""

import numpy as np

from ols_lib.tables.grid import Column

NINES = [float("9" * n + end) for n in range(1, 9) for end in ("9", "8", "9.9", "9.99")]
CODES = [*NINES, *(-code for code in [*NINES, 9, 9.9, 9.99, 999.25, 7777, 8888, 32767, 32768])]


def codes_in(column: Column) -> list[float]:
    """The usual codes that lie far from the other values, or are the only negative ones."""
    if column.dtype.kind not in "if":
        return []
    values = column.to_numpy(dtype=float, na_value=np.nan)
    if np.fmin.reduce(values) not in CODES and np.fmax.reduce(values) not in CODES:
        return []
    usual = np.isin(values, CODES)
    others = values[~usual & np.isfinite(values)]
    if len(others) < 2:
        return []
    low, high = others.min(), others.max()
    ceiling = max(2 * high - low, 1.5 * high)
    floor = 0 if low >= 0 else min(1.5 * low - 0.5 * high, 2 * low)
    return [
        int(code) if code.is_integer() else code
        for code in np.unique(values[usual]).tolist()
        if code < floor or code > max(ceiling, 0)
    ]
