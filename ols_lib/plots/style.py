"""One look for every figure. The colours are Okabe and Ito's, safe for colour-blind eyes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.pyplot as plt

DATA = "#0072B2"
FIT = "#D55E00"
RESIDUAL = "#009E73"
RIVAL = "#CC79A7"  # a fit that is shown for comparison
NEW = "#E69F00"  # rows that the fit has not seen
GUIDE = "#444444"  # the truth, theory, and reference lines
FAINT = "#BBBBBB"
# Several fits in one picture differ in dash as well as in colour.
FITS: list[dict[str, Any]] = [
    {"color": FIT, "linestyle": "-"},
    {"color": RIVAL, "linestyle": "--"},
    {"color": "#56B4E9", "linestyle": "-."},
    {"color": "#000000", "linestyle": (0, (5, 1, 1, 1, 1, 1))},
]
THEORY: dict[str, Any] = {"color": GUIDE, "linestyle": ":", "linewidth": 1.6}

SETTINGS: Any = {
    "font.size": 12,
    "axes.titlesize": 12,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.dpi": 130,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "legend.frameon": False,
    "legend.fontsize": 11,
    "lines.linewidth": 2,
}


@contextmanager
def figure(rows: int = 1, columns: int = 1, height: float = 3.8, **options: Any) -> Iterator[Any]:
    """Yield the axes of a figure narrow enough for a phone, then show it."""
    with plt.rc_context(SETTINGS):
        fig, axes = plt.subplots(rows, columns, figsize=(6.4, height), **options)
        yield axes
        add_legend(fig)
        plt.show()


def add_legend(fig: Any) -> None:
    entries = {
        label: handle
        for ax in fig.axes
        for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    if len(entries) > 1:
        columns = len(entries) if sum(len(label) + 7 for label in entries) < 70 else 2
        fig.legend(entries.values(), entries, loc="outside upper center", ncols=columns)
