"""What a fit predicts as each variable changes."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import ScaledTranslation

import ols_lib as ols
from ols_lib.models.inference.typical_rows import MANY, Setting, TypicalRows
from ols_lib.models.inference.wording import listed
from ols_lib.plots.labels import LITERAL, along_x, wrapped
from ols_lib.plots.style import DATA, FITS, GUIDE, SETTINGS

MOST = 8  # panels


def effects(fit: ols.Fit, table: Any) -> Figure:
    """Draw the prediction against each variable, with its 95% confidence band.

    `table` is the data that was fitted. The other variables are held at their medians or their
    commonest categories, which each panel states. A column that is the square or the product of
    others moves with them. A variable that interacts gets a line for each of up to four values of
    its first partner. Dots, or a hollow marker, show where the fitted rows have nothing like that
    combination. The first eight variables are drawn, and the eight commonest categories of each.
    The figure is left open, for `plt.show()` or its own `savefig`.

    Examples
    --------
    >>> import ols_lib as ols
    >>> from ols_lib import datasets, plots
    >>> birds = datasets.penguins()
    >>> figure = plots.effects(ols.fit("body_mass_g ~ bill_depth_mm + sex", birds), birds)
    >>> [ax.get_title(loc="left") for ax in figure.axes]
    ['held: sex = male', 'held: bill_depth_mm = 17.3']
    """
    typical = TypicalRows.of(fit, table)
    names = list(typical.held)[:MOST]
    with plt.rc_context(SETTINGS | LITERAL | {"font.size": 11, "legend.fontsize": 10}):
        heights = [_height(typical, name) for name in names] or [1]
        size = (6.4, sum(heights) + 0.4)
        fig, axes = plt.subplots(len(heights), figsize=size, squeeze=False, height_ratios=heights)
        if not names:
            axes[0, 0].set_axis_off()
            axes[0, 0].set_title("The fit has no variables.")
        response = f"predicted {fit.response_name}"
        strayed = [
            _panel(ax, typical, n, response) for ax, n in zip(axes.flat, names, strict=False)
        ]
        if any(strayed):
            key = Line2D([], [], color=GUIDE, linestyle=":", marker="o", markerfacecolor="white")
            fig.legend([key], ["outside the data"], loc="outside upper right")
    return fig


def _lines(typical: TypicalRows, name: str) -> list[Setting]:
    for partner in typical.partners(name):
        if partner in typical.levels:
            return [{partner: level} for level in typical.commonest(partner, len(FITS))]
        return [{partner: typical.quantile(partner, share)} for share in (0.25, 0.75)]
    return [{}]


def _height(typical: TypicalRows, name: str) -> float:
    lines = len(_lines(typical, name))
    legend = 0.25 * lines if lines > 1 else 0
    if name not in typical.levels:
        return 2.8 + legend
    return 1.1 + min(len(typical.levels[name]), MANY) * (0.3 + 0.1 * lines) + legend


def _panel(ax: Any, typical: TypicalRows, name: str, response: str) -> bool:
    """Return whether any of the panel lies outside the data."""
    lines, strayed = _lines(typical, name), False
    category = name in typical.levels
    values = typical.commonest(name, MANY) if category else _grid(typical.rows[name])
    for i, (line, style) in enumerate(zip(lines, FITS, strict=False)):
        settings = [line | {name: value} for value in values]
        middle, low, high = typical.estimates(typical.design(settings)).T
        inside, colour = typical.supported(settings), style["color"]
        strayed |= not inside.all()
        label = wrapped(listed(line), 60, 1)
        if category:
            places, marker = np.arange(len(values)) + 0.2 * (i - (len(lines) - 1) / 2), "os^d"[i]
            ax.hlines(places, low, high, color=colour, alpha=0.5, linewidth=3)
            ax.plot(middle, places, marker, color=colour, markerfacecolor="white")
            ax.plot(middle[inside], places[inside], marker, color=colour, label=label)
        else:
            x, unit = along_x(ax, pd.Series(values), 5)
            ax.fill_between(x, low, high, color=colour, alpha=0.2, linewidth=0)
            ax.plot(x, middle, ":", color=colour, linewidth=1.2)
            ax.plot(x, np.where(inside, middle, np.nan), label=label, **style)
    if category:
        ax.set_yticks(range(len(values)), [wrapped(value, 22, 2) for value in values])
        along_x(ax, pd.Series(ax.get_xlim()), 4)
        every = len(values) == len(typical.levels[name])
        ax.set(
            xlabel=wrapped(response, 45),
            ylabel=wrapped(name if every else f"{name} (some)", 14),
            ylim=(len(values) - 0.5, -0.5),
        )
    else:
        rug, _ = along_x(ax, typical.rows[name].iloc[:: len(typical.rows) // 2000 + 1], 5)
        ax.plot(
            rug,
            np.full(len(rug), 0.02),
            "|",
            color=DATA,
            alpha=0.4,
            transform=ax.get_xaxis_transform(),
        )
        ax.set(xlabel=wrapped(name + unit, 60), ylabel=wrapped(response, 24))
    if len(lines) > 1:
        below = ax.transAxes + ScaledTranslation(0, -0.45, ax.figure.dpi_scale_trans)
        ax.legend(loc="upper left", bbox_to_anchor=(0, 0), bbox_transform=below)
    held = {
        other: v for other, v in typical.held.items() if other != name and other not in lines[0]
    }
    title = wrapped(f"held: {listed(held)}", 56, 6) if held else ""
    ax.set_title(title, loc="left", fontsize=10, color=GUIDE)
    return strayed


def _grid(column: pd.Series) -> list[Any]:
    low, high = column.min(), column.max()
    return [low + (high - low) * share for share in np.linspace(0, 1, 81)[:-1]] + [high]
