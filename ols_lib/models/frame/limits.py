"""How large a model may be. Each limit is above real use, and is checked before the work."""

from ols_lib.errors import InputError

MOST_TERMS = 10_000  # that a formula expands to
MOST_DEGREE = 1000  # columns made from one number, by a polynomial, a spline or C(...)
MOST_BYTES = 2e9  # for a fit whose formula makes many columns out of few


def peak_bytes(rows: int, columns: int) -> float:
    """As measured: the design is copied as it is built, and the exact route holds many squares."""
    return 8 * columns * (2.5 * rows + 10 * columns + 50 * min(rows, columns))


def require_room(rows: int, columns: int, used: int, advice: str) -> None:
    """A table that is large in itself may have ten times what its `used` columns would take."""
    peak, most = peak_bytes(rows, columns), max(MOST_BYTES, 10 * peak_bytes(rows, used))
    if peak > most:
        raise InputError(
            f"The formula makes at least {columns:,} columns, which would take about "
            f"{peak / 1e9:,.1f} GB to fit, and {most / 1e9:,.1f} GB is the limit. {advice}"
        )


def require_basis(rows: int, columns: int) -> None:
    if columns > MOST_DEGREE:
        raise ValueError(f"it may make up to {MOST_DEGREE:,} columns")
    require_room(rows, columns, 3, "Ask for a curve with fewer columns.")
