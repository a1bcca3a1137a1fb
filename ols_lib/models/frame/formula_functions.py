"""The functions that a formula can call: NumPy's and formulaic's, with a few mended."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
import pandas as pd
from formulaic.materializers.types import FactorValues
from formulaic.transforms import TRANSFORMS

from ols_lib import bases
from ols_lib.models.frame import formula_arithmetic as arithmetic
from ols_lib.models.frame.limits import require_basis


def _basis(name: str, **defaults: Any) -> Callable[..., Any]:
    @wraps(TRANSFORMS[name])
    def limited(x: Any, *args: Any, **options: Any) -> Any:
        sizes = (*args[:1], options.get("df"), options.get("degree"))
        require_basis(len(x), max(size or 0 for size in sizes))
        values = TRANSFORMS[name](x, *args, **(defaults | options))
        if name in ("cr", "cs", "cc") and options.get("constraints") is None:
            # These columns add up to one, so beside an intercept the first must go.
            return FactorValues(values, spans_intercept=True, drop_field=1)
        return values

    return limited


def _waves(x: pd.Series, period: float, count: int = 1) -> dict[str, Any]:
    require_basis(len(x), 2 * count)
    columns = bases.waves(x, period, count).T
    names = (f"{wave}{j + 1}" for j in range(count) for wave in ("cos", "sin"))
    return dict(zip(names, columns, strict=True))


def waves_to_fit(x: pd.Series, period: float, count: int = 1) -> dict[str, Any]:
    """Rows over half a period apart cannot tell a wave from a slower one. New rows may be."""
    steps = np.diff(np.unique(x))
    if len(steps) > 1 and period < 1.99 * steps.min():
        raise ValueError(
            f"a period of {period:g} is too short for rows {steps.min():g} apart. It has the "
            "column's units, and dates count in days: for a yearly wave write waves(date, 365.25) "
            "or waves(date.dt.month, 12)"
        )
    return _waves(x, period, count)


def _dummies(column: pd.Series) -> FactorValues:
    """True or false is a category. Beside an intercept, its one column keeps the plain name."""
    return FactorValues(
        {"False": 1 - column, "True": column},
        kind="numerical",
        spans_intercept=True,
        drop_field="False",
        format_reduced="{name}",
    )


FUNCTIONS = {
    **{name: value for name, value in vars(np).items() if isinstance(value, np.ufunc)},
    **{name: value for name, value in TRANSFORMS.items() if name not in ("hashed", "lag")},
    **{name: _basis(name) for name in ("poly", "cr", "cs", "cc")},
    "bs": _basis("bs", extrapolation="extend"),  # as in R, the end pieces carry on past the knots
    "exp10": lambda x: 10.0**x,  # formulaic's own raises x to the tenth power
    "waves": _waves,
    "natural_spline": bases.natural_spline,
    "pi": np.pi,
    "_dummies": _dummies,
    **arithmetic.HELPERS,
}
LEARNING = {name for name, f in FUNCTIONS.items() if hasattr(f, "__is_stateful_transform__")}


def advice_on(name: str) -> str:
    """What to write in place of a function that is not there."""
    if name in ("diff", "shift", "lag", "pct_change"):
        method = name.replace("lag", "shift")
        return f"Make it a column first, as in table['new'] = table['x'].{method}()."
    return f"Write np.{name}." if hasattr(np, name) else "It knows log, sqrt, I, C and others."
