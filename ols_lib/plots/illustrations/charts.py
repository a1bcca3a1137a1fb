"""The everyday charts: points with fits, curves, histograms, bars and intervals."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ols_lib.inputs import Array
from ols_lib.plots.style import DATA, FAINT, FIT, FITS, GUIDE, NEW, RESIDUAL, RIVAL, THEORY, figure

Curve = Callable[[Array], Array]


def draw_scatter(
    ax: Any,
    x: Any,
    y: Any,
    fits: Mapping[str, Curve] | None = None,
    *,
    truth: Curve | None = None,
    new: tuple[Any, Any] | None = None,
    residuals: bool = False,
    ring: int | None = None,
    **axes: Any,
) -> Array:
    """Points and fitted curves. Returns the grid of x that the curves were drawn on."""
    x, y = np.asarray(x), np.asarray(y)
    span = axes.get("xlim", x if new is None else np.append(x, new[0]))
    grid = np.linspace(np.min(span), np.max(span), 200)
    size, alpha = (40, 1) if len(x) < 50 else (16, 0.6)
    ax.scatter(x, y, s=size, alpha=alpha, color=DATA, linewidths=0, zorder=3, label="data")
    if new is not None:
        ax.scatter(*new, s=30, marker="^", color=NEW, linewidths=0, label="new data")
    for (label, curve), style in zip((fits or {}).items(), FITS, strict=False):
        ax.plot(grid, curve(grid), label=label, **style)
        if residuals and style is FITS[0]:
            ax.vlines(x, y, curve(x), color=RESIDUAL, label="residual")
    if truth is not None:
        ax.plot(grid, truth(grid), label="truth", **THEORY)
    if ring is not None:
        ax.scatter(x[ring], y[ring], s=220, facecolors="none", edgecolors=GUIDE)
    ax.set(**{"xlabel": "x", "ylabel": "y"} | axes)
    return grid


def scatter(x: Any, y: Any, fits: Mapping[str, Curve] | None = None, **options: Any) -> None:
    with figure() as ax:
        draw_scatter(ax, x, y, fits, **options)


def panels(cases: Mapping[str, tuple[Any, Any, Curve]], **options: Any) -> None:
    """One small scatter for each (x, y, fitted curve), on shared axes."""
    rows, columns = (2, 2) if len(cases) == 4 else (1, len(cases))
    with figure(rows, columns, height=1.2 + 2.1 * rows, sharex=True, sharey=True) as axes:
        for ax, (title, (x, y, curve)) in zip(axes.flat, cases.items(), strict=True):
            draw_scatter(ax, x, y, {"fit": curve}, title=title, **options)
            ax.label_outer()


def clouds(cases: Mapping[str, tuple[Any, Any]]) -> None:
    """One small scatter for each (x, y), with no fit, on shared and equal axes."""
    with figure(1, len(cases), height=2.8, sharex=True, sharey=True) as axes:
        for ax, (title, (x, y)) in zip(axes, cases.items(), strict=True):
            draw_scatter(ax, x, y, title=title, aspect="equal")
            ax.label_outer()


def groups(
    x: Any, y: Any, group: Any, overall: Curve, each: Callable[..., Array], **axes: Any
) -> None:
    """Points marked by group, with one line for all and `each(x, name)` within each group."""
    x, y, group = np.asarray(x), np.asarray(y), np.asarray(group)
    with figure(height=4.4) as ax:
        for name, marker, colour in zip(
            np.unique(group), "os^", (DATA, "#56B4E9", GUIDE), strict=True
        ):
            mine = group == name
            ax.scatter(x[mine], y[mine], s=18, marker=marker, color=colour, alpha=0.6, label=name)
            ends = np.array([x[mine].min(), x[mine].max()])
            ax.plot(ends, each(ends, name), **FITS[0])
        ax.plot([], [], label="within a group", **FITS[0])
        ends = np.array([x.min(), x.max()])
        ax.plot(ends, overall(ends), label="ignoring the groups", **FITS[1])
        ax.set(**axes)


def many_lines(x: Any, y: Any, coefficients: Any, truth: Curve) -> None:
    """One sample, among the lines fitted to many others."""
    with figure() as ax:
        grid = draw_scatter(ax, x, y, truth=truth)
        for intercept, slope in coefficients:
            ax.plot(grid, intercept + slope * grid, color=FIT, alpha=0.2, linewidth=1, zorder=1)
        ax.plot([], [], color=FIT, linewidth=1, label="fits to other samples")


def bands(fit: Any, x: Any, y: Any, **axes: Any) -> None:
    """A fitted line with its 95% confidence and prediction bands."""
    with figure(height=4.2) as ax:
        grid = draw_scatter(ax, x, y, {"fit": fit.predict}, **axes)
        for kind, alpha in (("prediction", 0.12), ("confidence", 0.45)):
            low, high = fit.predict_interval(grid, kind=kind).T
            ax.fill_between(
                grid, low, high, color=FIT, alpha=alpha, linewidth=0, label=f"95% {kind}"
            )


def curves(
    x: Any,
    series: Mapping[str, Any],
    *,
    theory: Mapping[str, Any] | None = None,
    dots: bool = False,
    **axes: Any,
) -> None:
    """Curves against a common x; a short series uses the start of it. Theory is drawn dotted."""
    x = np.asarray(x)
    with figure() as ax:
        marks = [("o", 5), ("s", 5), ("^", 11), ("d", 4)]  # curves that coincide all still show
        for (label, values), style, (mark, size) in zip(series.items(), FITS, marks, strict=False):
            look = {"marker": mark if dots else "", "ms": size, "mfc": "none" if size > 5 else None}
            ax.plot(x[: len(values)], values, label=label, **look, **style)
        for (label, values), dash in zip((theory or {}).items(), [":", (0, (6, 4))], strict=False):
            ax.plot(
                x, np.broadcast_to(values, x.shape), label=label, **THEORY | {"linestyle": dash}
            )
        ax.set(**axes)


def histograms(
    samples: Mapping[str, Any],
    density: Curve | None = None,
    marks: Mapping[str, float] | None = None,
    **axes: Any,
) -> None:
    edges = np.histogram_bin_edges(np.concatenate(list(samples.values())), 50)
    with figure(height=3.4) as ax:
        for (label, values), colour in zip(samples.items(), (FIT, RIVAL), strict=False):
            look = {"alpha": 0.6} if colour == FIT else {"histtype": "step", "linewidth": 2}
            ax.hist(values, edges, density=True, color=colour, label=label, **look)
        if density is not None:
            grid = np.linspace(edges[0], edges[-1], 200)
            ax.plot(grid, density(grid), label="formula", **THEORY)
        for (label, value), dash in zip((marks or {}).items(), ("-", "--"), strict=False):
            ax.axvline(value, color=DATA, linestyle=dash, label=label)
        ax.set(ylabel="density", **axes)


def bars(values: Mapping[str, float], xlabel: str, decimals: int = 3) -> None:
    with figure(height=1 + 0.45 * len(values)) as ax:
        drawn = ax.barh(list(values), list(values.values()), color=RESIDUAL, height=0.6)
        ax.bar_label(drawn, fmt=f"%.{decimals}f", padding=3)
        ax.invert_yaxis()
        ax.margins(x=0.15)
        ax.set(xlabel=xlabel)


def intervals(ends: Any, truth: float, ylabel: str) -> None:
    """One interval for each sample, with those that miss the truth picked out."""
    low, high = np.transpose(ends)
    number, missed = np.arange(1, len(low) + 1), (truth < low) | (truth > high)
    with figure(height=3.4) as ax:
        ax.vlines(number[~missed], low[~missed], high[~missed], FAINT, label="covers the truth")
        ax.vlines(number[missed], low[missed], high[missed], FIT, linewidth=3, label="misses it")
        ax.axhline(truth, label="truth", **THEORY)
        ax.set(xlabel="sample", ylabel=ylabel)


def estimates(x: Sequence[float], middle: Any, ends: Any, **axes: Any) -> None:
    """Estimates with their 95% intervals."""
    with figure(height=3.4) as ax:
        ax.vlines(x, *np.transpose(ends), color=FIT, alpha=0.5, linewidth=3, label="95% interval")
        ax.plot(x, middle, "o", color=FIT, label="estimate")
        ax.set(**axes)
