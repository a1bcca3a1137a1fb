"""A fit that must obey a rule, or that weighs two aims."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ols_lib.inputs import Array
from ols_lib.plots.style import DATA, FAINT, FIT, GUIDE, RESIDUAL, figure


def touching(measured: Sequence[float], total: float) -> None:
    """Contours of the SSE round two measured angles, and the line on which they make `total`."""
    centre = np.array(measured, dtype=float)
    correction = np.full(2, (total - centre.sum()) / 2)
    best, turn = centre + correction, np.linspace(0, 2 * np.pi, 200)
    circle = np.linalg.norm(correction) * np.column_stack([np.cos(turn), np.sin(turn)])
    first = centre[0] + np.array([-8, 5])
    with figure(height=4.6) as ax:
        for size in (0.5, 1.5, 2):
            ax.plot(*(centre + size * circle).T, color=FAINT, linewidth=1)
        ax.plot(*(centre + circle).T, color=RESIDUAL, label="lowest contour that touches")
        ax.plot(first, total - first, color=GUIDE, label=f"$b_1 + b_2 = {total:g}$")
        ax.plot(*centre, "o", color=DATA, ms=9, label="measured")
        ax.plot(*best, "s", color=FIT, ms=9, label="best allowed")
        arrow = {"arrowstyle": "<|-", "color": FIT, "linewidth": 2}
        ax.annotate("", best, best + correction, arrowprops=arrow)
        ax.text(*best + correction, "gradient", ha="right", va="top")
        ax.set(xlabel="$b_1$ (degrees)", ylabel="$b_2$ (degrees)", aspect="equal")
        ax.set(xlim=first, ylim=centre[1] + np.array([-6, 4]))


def trade_off(aims: Callable[[float], Array], marked: Sequence[float], **axes: Any) -> None:
    """The two losses that `aims` gives for each penalty, one against the other."""
    first, second = np.transpose([aims(penalty) for penalty in np.geomspace(1e-4, 1e4, 200)])
    right, top = 1.15 * first.max(), 1.15 * second.max()
    with figure() as ax:
        ax.fill_between(first, second, color=FAINT, alpha=0.4, linewidth=0)
        ax.text(0.08 * right, 0.06 * top, "impossible", size=11)
        ax.text(0.45 * right, 0.5 * top, "possible, but\nboth could be lower", size=11)
        ax.plot(first, second, color=FIT, clip_on=False)
        for penalty in marked:
            ax.plot(*aims(penalty), "o", color=FIT, clip_on=False)
            ax.annotate(f"λ = {penalty:g}", aims(penalty), (7, 7), textcoords="offset points")
        ax.set(xlim=(0, right), ylim=(0, top), **axes)
