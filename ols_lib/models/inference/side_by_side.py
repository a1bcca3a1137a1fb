"""`compare`: several fits in one table."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ols_lib.errors import InputError, warn
from ols_lib.models.inference import export
from ols_lib.models.result import Fit, require_fit

if TYPE_CHECKING:
    from pandas import DataFrame

MOST = 8  # coefficients of one term that are shown
STARS = {"*": 0.1, "**": 0.05, "***": 0.01}  # for a p-value below each
MEASURES = {"R²": "r_squared", "adjusted R²": "adj_r_squared", "within R²": "within_r_squared"}

Cells = dict[tuple[str, str], dict[Any, str]]  # by the row's two names, and then by the fit's label


def compare(fits: Mapping[str, Fit], to: Any = None) -> "DataFrame":
    r"""Set fits side by side, with each standard error in brackets under its coefficient.

    The cells are text, rounded for reading. For the numbers, use each fit's `to_frame`. A
    coefficient that the data cannot settle is left blank. Absorbed levels, or a term with more than
    eight coefficients, get one row saying "yes". It warns if the fits used different rows, since
    their differences may then come from that.

    Parameters
    ----------
    fits
        A dict from each column's heading to its fit.
    to
        A file to write, or to replace: "table.docx" for Word, or "table.tex" for LaTeX's
        ``\input``. It also has the adjusted R², and stars from each fit's own p-values, with their
        key. For Cyrillic names, pdfLaTeX needs ``\usepackage[T2A]{fontenc}`` in your preamble.

    Examples
    --------
    >>> import ols_lib as ols
    >>> from ols_lib import datasets
    >>> firms = datasets.grunfeld()
    >>> pooled, within = ols.fit("invest ~ value", firms), ols.fit("invest ~ value + firm", firms)
    >>> ols.compare({"pooled": pooled, "within": within}).loc[["value", "firm", "n"]]
                    pooled     within
    value coef      0.1411     0.1898
          se    (0.005607)  (0.01715)
    firm                          yes
    n                  220        220
    """
    import pandas as pd

    if not isinstance(fits, Mapping) or not fits:
        raise InputError("Pass the fits in a dict, such as {'plain': a, 'controls': b}.")
    for label, fit in fits.items():
        require_fit(fit, f"fits[{label!r}]")
    cells = _coefficients(fits, starred=False)
    cells["response", ""] = {label: fit.response_name for label, fit in fits.items()}
    cells["n", ""] = {label: f"{fit.n:,}" for label, fit in fits.items()}
    cells["R²", ""] = {label: _share(fit, fit.r_squared) for label, fit in fits.items()}
    cells["errors", ""] = {k: fit.record.covariance.name.split(",")[0] for k, fit in fits.items()}

    first, *others = fits.values()
    if not all(_same_rows(first, other) for other in others):
        counts = ", ".join(f"{label}: {fit.n:,}" for label, fit in fits.items())
        warn(
            f"The fits used different rows ({counts}), which may be why they differ. If gaps are "
            "the cause, fit them all to table[a.used & b.used & ...], with every fit's used."
        )
    if to is not None:
        export.write(to, _for_print(fits), _notes(fits))
    rows = [[row.get(label, "") for label in fits] for row in cells.values()]
    return pd.DataFrame(rows, pd.MultiIndex.from_tuples(cells), list(fits))


def _coefficients(fits: Mapping[str, Fit], starred: bool) -> Cells:
    from ols_lib.models.inference.wording import short

    long = {term for fit in fits.values() for term, names in fit.terms.items() if len(names) > MOST}
    cells: Cells = {}
    present: Cells = {}
    for label, fit in fits.items():
        estimates = zip(fit.record.determined(fit.coef), fit.se, fit.p_values, strict=True)
        found = dict(zip(fit.names, estimates, strict=True))
        if levels := fit.record.encoding.levels:
            present.setdefault((levels.name, " "), {})[label] = "yes"
        for term, names in fit.terms.items():
            if term in long:
                present.setdefault((term, " "), {})[label] = "yes"
                continue
            for name in names:
                coef, se, p = found[name]
                above, below = (cells.setdefault((name, part), {}) for part in ("coef", "se"))
                if not np.isnan(coef):
                    stars = "*" * sum(p < level for level in STARS.values()) if starred else ""
                    above[label], below[label] = short(coef, 10 * se) + stars, f"({short(se)})"
    return cells | present


def _for_print(fits: Mapping[str, Fit]) -> list[export.Section]:
    heading = [["", *map(str, fits)], ["response", *(fit.response_name for fit in fits.values())]]
    body = [
        ["" if part == "se" else name, *(row.get(label, "").replace("-", "−") for label in fits)]
        for (name, part), row in _coefficients(fits, starred=True).items()
    ]
    foot = [["n", *(f"{fit.n:,}" for fit in fits.values())]]
    for name, measure in MEASURES.items():
        if any(row := [_share(fit, getattr(fit, measure)) for fit in fits.values()]):
            foot.append([name, *(cell.replace("-", "−") for cell in row)])
    return [heading, body, foot]


def _notes(fits: Mapping[str, Fit]) -> list[str]:
    kinds: dict[str, list[str]] = {}
    for label, fit in fits.items():
        kinds.setdefault(fit.record.covariance.name, []).append(str(label))
    each = [f"{kind} ({', '.join(labels)})" for kind, labels in kinds.items()]
    errors = "; ".join(each if len(kinds) > 1 else kinds)
    key = ", ".join(f"{stars} p < {level}" for stars, level in STARS.items())
    return [f"Standard errors in brackets: {errors}.", f"{key}."]


def _share(fit: Fit, value: float) -> str:
    if np.isnan(value):
        return ""
    return f"{value:.4f}" + ("" if fit.record.is_centred else " (uncentred)")


def _same_rows(one: Fit, other: Fit) -> bool:
    if one.n != other.n or (len(one.used) == len(other.used) and (one.used != other.used).any()):
        return False
    a, b = one.record.rows, other.record.rows
    if a is None or b is None or one.response_name != other.response_name:
        return True
    return np.array_equal(np.sort(a.y[a.counted]), np.sort(b.y[b.counted]))
