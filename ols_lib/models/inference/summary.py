"""A fit in words: the summary, as text and as HTML."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from ols_lib.models.inference.hypotheses import FTest


@dataclass(frozen=True, repr=False)
class Summary:
    title: str
    header: tuple[str, ...]
    table: list[tuple[str, ...]]
    lines: list[str]

    def __repr__(self) -> str:
        rows = [self.header, *((" ".join(name.splitlines()), *rest) for name, *rest in self.table)]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        table = [
            "  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in rows
        ]
        return "\n".join([self.title, "", *table, "", *self.lines])

    def _repr_html_(self) -> str:
        def row(cells: Sequence[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{_text(cell)}</{tag}>" for cell in cells) + "</tr>"

        return (
            '<div class="ols-summary tex2jax_ignore mathjax_ignore" style="overflow-x: auto">'
            f"<p><strong>{_text(self.title)}</strong></p>"
            f'<table class="dataframe"><thead>{row(self.header, "th")}</thead>'
            f"<tbody>{''.join(row(cells, 'td') for cells in self.table)}</tbody></table>"
            f"<p>{'<br>'.join(map(_text, self.lines))}</p></div>"
        )


def summarise(fit: Any, method: str, above: list[str], below: list[str]) -> Summary:
    """Report on a fit. The text is ASCII, the user's names apart, so any console can print it."""
    record, known = fit.record, fit.record.covariance.is_known
    columns = zip(fit.names, fit.coef, fit.se, fit.t, fit.p_values, fit.conf_int(), strict=True)
    freedom = f"on {fit.df_resid:,} degrees of freedom"
    noise = f"Residual SD {_number(fit.residual_sd, 6)} {freedom}."
    if known:
        noise = (
            f"Chi-square {_number(fit.chi_square, 6)} {freedom}, p {_p(fit.chi_square_p_value)}."
        )
    lines = [*above, noise, f"Standard errors: {record.covariance.name}.", *below]
    if fit.chi_square_p_value < 0.01:
        lines.append("The scatter is too large for sigma, so doubt the model, and these errors.")
    elif fit.chi_square_p_value > 0.99:
        lines.append("The scatter is too small for sigma, so sigma may be overstated.")
    lines += [*record.selection.notes, *record.encoding.notes, *record.notes]
    method = method if record.log_weights is None else f"weighted {method}"
    title = f"{method.capitalize()} fit to {'1 row' if fit.n == 1 else f'{fit.n:,} rows'}"
    header: tuple[str, ...]
    header = ("term", "coef", "std err", "z" if known else "t", "p", "95% low", "95% high")
    table = [_row(*values) for values in columns]
    if record.covariance.jackknife:
        header = (*header, "df")
        table = [(*row, _number(df, 4)) for row, df in zip(table, fit.df, strict=True)]
    return Summary(title, header, table, lines)


def linear_lines(fit: Any, overall: FTest) -> tuple[list[str], list[str]]:
    """What only a `Fit` has to say, above and below the lines that all fits share."""
    solution, (count, df) = fit.record.solution, overall.df
    lines = [f"R-squared {_number(fit.r_squared, 6)}, adjusted {_number(fit.adj_r_squared, 6)}."]
    if fit.record.encoding.levels:
        lines[0] += f" Within the levels, {_number(fit.within_r_squared, 6)}."
    if np.isnan(overall.statistic):
        if count and fit.residual_sd > 0:
            lines.append("There is no F, because these errors cannot test all the slopes at once.")
    elif df < np.inf:
        lines.append(
            f"F {_number(overall.statistic, 4)} on {count} and {round(df, 2):,} degrees of "
            f"freedom, p {_p(overall.p_value)}."
        )
    neighbours = f"Durbin-Watson {_number(fit.durbin_watson, 3)}. " if fit.record.rows else ""
    lines.append(f"{neighbours}Condition number of A, scaled: {_number(solution.condition(), 2)}.")
    if not fit.record.is_centred:
        lines.append("There is no intercept, so R-squared is uncentred: it is measured from y = 0.")
    if fit.df_resid == 0:
        lines.append("The fit passes through every row, so none is left to measure the noise.")
    elif np.isnan(fit.r_squared):
        lines.append("y is constant, so there is nothing to explain and R-squared is undefined.")
    elif fit.residual_sd == 0:
        lines.append("The fit is perfect: every residual is zero.")
    return lines[:1], lines[1:]


def _row(name: str, b: float, se: float, t: float, p: float, ends: Any) -> tuple[str, ...]:
    """A well-determined coefficient gets the digits that tell it from its interval's ends."""
    needed = min(int(np.log10(abs(t))) + 2, 15) if 1 < abs(t) < np.inf else 0
    low, high = (_number(end, max(4, needed)) for end in ends)
    return name, _number(b, max(6, needed)), _number(se, 4), _number(t, 3), _p(p), low, high


def _number(value: float, digits: int) -> str:
    if np.isnan(value):
        return "n/a"
    return f"{value:.0f}" if 10 ** (digits - 1) <= abs(value) < 1e7 else f"{value:z.{digits}g}"


def _p(value: float) -> str:
    return "n/a" if np.isnan(value) else "<0.0001" if value < 1e-4 else f"{value:.4f}"


def _text(text: str) -> str:
    """Escape HTML, and fence off the marks that a notebook would typeset as mathematics."""
    return escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
