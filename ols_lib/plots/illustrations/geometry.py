"""Still pictures of lines, squares, bowls and solution sets."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.patches import Rectangle

from ols_lib.inputs import Array
from ols_lib.plots.illustrations.charts import draw_scatter
from ols_lib.plots.style import DATA, FAINT, FIT, FITS, GUIDE, RESIDUAL, RIVAL, THEORY, figure


def loss_grid(A: Array, y: Array, first: Array, second: Array) -> Array:
    """The SSE for each pair of coefficients; `first` runs along the rows of the result."""
    b = np.stack(np.meshgrid(first, second), axis=-1)
    return np.sum((y - b @ A.T) ** 2, axis=-1)


def contour(A: Array, y: Array, height: float) -> Array:
    """The ellipse of coefficient pairs on which the SSE is `height` above its minimum."""
    _, s, Vt = np.linalg.svd(A, full_matrices=False)
    angle = np.linspace(0, 2 * np.pi, 121)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    return np.linalg.lstsq(A, y)[0] + np.sqrt(height) * circle @ (Vt.T / s) @ Vt


def _draw_contours(ax: Any, A: Array, y: Array, top: float, **axes: Any) -> None:
    for height in top / 3.0 ** np.arange(7):
        ax.plot(*contour(A, y, height).T, color=FAINT, linewidth=1, zorder=0)
    ax.set(**axes)


def slide_and_tilt() -> None:
    """What the intercept and the slope each do to a line."""
    x = np.array([0, 4])
    with figure(1, 2, height=3.2, sharey=True) as (left, right):
        for C, k, style in zip((1, 3, -1), (0.5, 1.25, -0.5), FITS, strict=False):
            for ax, y, name in ((left, C + 0.5 * x, f"C = {C}"), (right, 1 + k * x, f"k = {k}")):
                ax.plot(x, y, **style)
                ax.text(4.1, y[1], name, va="center", fontsize=11)
        left.set(title="C slides it (k = 0.5)", xlabel="x", ylabel="y", xlim=(0, 6))
        right.set(title="k tilts it (C = 1)", xlabel="x", xlim=(0, 6))


def squares(x: Array, y: Array, b: Array) -> None:
    """A line, with each residual drawn as the side of a square."""
    with figure(height=4.2) as ax:
        draw_scatter(ax, x, y, {"fit": lambda x: b[0] + b[1] * x}, residuals=True, aspect="equal")
        for left, top, e in zip(x, y, y - b[0] - b[1] * x, strict=True):
            ax.add_patch(Rectangle((left, top), -e, -e, color=RESIDUAL, alpha=0.25, linewidth=0))
        ax.autoscale_view()


def pair_lines(x: Array, y: Array, best: Array, **axes: Any) -> None:
    """The line through each pair of points, and the residuals of the line `best`."""
    with figure(height=4.2) as ax:
        grid = draw_scatter(ax, x, y, **axes)
        ax.plot(grid, best[0] + best[1] * grid, label="least absolute deviations", **FITS[1])
        ax.vlines(x, y, best[0] + best[1] * x, color=RESIDUAL, label="residual")
        for one, other in combinations(zip(x, y, strict=True), 2):
            ax.axline(one, other, color=FAINT, linewidth=1, zorder=0)
        ax.plot([], [], color=FAINT, linewidth=1, label="through two points")


def flat_lines(A: Array, y: Array) -> None:
    """Contours of a line's SSE, and the line on which each partial derivative is zero."""
    G, h, best = A.T @ A, A.T @ y, np.linalg.lstsq(A, y)[0]
    C = best[0] + np.array([-2.5, 2.5])
    with figure(height=4.2) as ax:
        limits = {"xlim": C, "ylim": best[1] + np.array([-0.9, 0.9])}
        _draw_contours(ax, A, y, 40, xlabel="intercept C", ylabel="slope k", **limits)
        for j, name in enumerate("Ck"):
            ax.plot(C, (h[j] - G[j, 0] * C) / G[j, 1], label=f"∂S/∂{name} = 0", **FITS[j + 1])
        ax.plot(*best, "o", color=FIT, ms=9, label="minimum")


def slices(A: Array, y: Array, b: Array, names: list[str]) -> None:
    """The SSE as each coefficient moves alone."""
    steps = np.linspace(-0.3, 0.3, 61)
    with figure(1, len(b), height=2.8, sharey=True) as axes:
        for ax, column, value, name in zip(axes, A.T, b, names, strict=True):
            sse = np.sum((y - A @ b - steps[:, None] * column) ** 2, axis=1)
            ax.plot(value + steps, sse, color=RESIDUAL)
            ax.plot(value + steps[[10, -11]], [sse[30]] * 2, **THEORY)
            ax.plot(value, sse[30], "o", color=FIT)
            ax.set(xlabel=name, ylabel="S", ylim=(0, 2.5))
            ax.label_outer()


def weighted_planes(planes: Array, weights: Array, best: Array) -> None:
    """The two slopes of each plane, as a disc whose area is its weight."""
    with figure() as ax:
        area = 2500 * weights / weights.sum()
        ax.scatter(*planes[:, 1:].T, s=area, color=RIVAL, alpha=0.6, label="plane through 3 rows")
        ax.plot(*best[1:], "P", color=FIT, ms=11, mec="white", label="least squares")
        ax.margins(0.15)
        ax.set(xlabel="slope $k_1$", ylabel="slope $k_2$")


def equations(systems: Mapping[str, tuple[Any, Any]]) -> None:
    """Each equation of a two-by-two system as a line."""
    b1 = np.array([-1.0, 3.0])
    with figure(1, len(systems), height=3, sharey=True) as axes:
        for ax, (title, (A, y)) in zip(axes, systems.items(), strict=True):
            for i, (colour, dash, width) in enumerate([(DATA, "-", 4), ("#56B4E9", "--", 2)]):
                b2 = (y[i] - A[i][0] * b1) / A[i][1]
                ax.plot(b1, b2, dash, color=colour, lw=width, label=f"equation {i + 1}")
            ax.set(title=title, xlabel="$b_1$", ylabel="$b_2$", ylim=(-1.5, 3.5))
            ax.label_outer()


def shortest_solution(b: Array, direction: Array, xlabel: str, ylabel: str) -> None:
    """The line of equally good solutions, and the one nearest the origin."""
    with figure(height=4) as ax:
        ax.axline(b, b + direction, color=RIVAL, linestyle="--", label="equally good")
        angle, radius = np.linspace(0, 2 * np.pi, 100), np.linalg.norm(b)
        ax.plot(radius * np.cos(angle), radius * np.sin(angle), **THEORY)
        ax.plot([0, b[0]], [0, b[1]], "o-", color=FIT, markevery=[1], ms=9, label="minimum norm")
        for zero in (ax.axhline, ax.axvline):
            zero(0, color=FAINT, linewidth=1, zorder=0)
        ax.set(xlabel=xlabel, ylabel=ylabel, aspect="equal", xlim=(-0.6, 1.3), ylim=(-0.5, 0.8))


def descent_paths(cases: Mapping[str, tuple[Array, Array, Array]]) -> None:
    """For each (A, y, path), the path on the contours of the loss."""
    with figure(1, len(cases), height=3.6) as axes:
        for ax, (title, (A, y, path)) in zip(axes, cases.items(), strict=True):
            best = np.linalg.lstsq(A, y)[0]
            window = 1.4 * np.abs(best - path[0]).max() * np.array([-1, 1])
            limits = {"xlim": best[0] + window, "ylim": best[1] + window, "aspect": "equal"}
            top = 3 * np.sum((A @ (best - path[0])) ** 2)
            _draw_contours(ax, A, y, top, title=title, xlabel="intercept", ylabel="slope", **limits)
            ax.plot(*path.T, "o-", color=FIT, ms=3, linewidth=1, label="steps")
            ax.plot(*best, "*", color=GUIDE, ms=11, zorder=1, label="minimum")


def cloud(estimates: Array, truth: Array, **axes: Any) -> None:
    """Pairs of coefficients from many samples."""
    with figure(height=4.2) as ax:
        ax.scatter(*estimates.T, s=8, color=FIT, alpha=0.4, linewidths=0, label="one sample's fit")
        ax.plot(*truth, "*", color=GUIDE, ms=12, label="truth")
        ax.set(aspect="equal", **axes)


def arrows(vectors: Mapping[str, Array], onto: Array) -> None:
    """Labelled vectors in the plane, and the first one's projection on the direction `onto`."""
    y = next(iter(vectors.values()))
    foot = onto * (onto @ y) / (onto @ onto)
    with figure() as ax:
        ax.axline((0, 0), onto, color=FAINT, linewidth=1, zorder=0)
        ax.plot(*np.transpose([y, foot]), color=RESIDUAL, label="residual")
        ax.plot(*foot, "o", color=FIT, label="projection")
        for (name, v), colour in zip(vectors.items(), (DATA, GUIDE), strict=True):
            ax.annotate("", v, (0, 0), arrowprops={"color": colour, "arrowstyle": "->", "lw": 2})
            ax.annotate(name, v, xytext=(-12, 6), textcoords="offset points", color=colour)
        ax.set(
            xlabel="first entry", ylabel="second entry", aspect="equal", xlim=(0, 6), ylim=(0, 4.5)
        )


def stretching(M: Array, reach: float = 3, height: float = 2.2) -> None:
    """The unit circle with the singular directions, and what a two-by-two matrix makes of them."""
    Vt = np.linalg.svd(M).Vh
    Vt = Vt * np.sign(Vt[:, 1:])  # the decomposition's own signs are arbitrary
    angle = np.linspace(0, 2 * np.pi, 121)
    views = [("before", np.eye(2), "$v_{0}$"), ("after", M, "$s_{0} u_{0}$")]
    with figure(1, 2, height=3.3, sharex=True, sharey=True) as axes:
        for ax, (title, matrix, name) in zip(axes, views, strict=True):
            ax.plot(*(matrix @ [np.cos(angle), np.sin(angle)]), color=FAINT)
            for j, (v, colour) in enumerate(zip(Vt @ matrix.T, (DATA, GUIDE), strict=True), 1):
                ax.annotate(
                    "", v, (0, 0), arrowprops={"color": colour, "arrowstyle": "->", "lw": 2}
                )
                ax.text(*(v + 0.45 * v / np.linalg.norm(v)), name.format(j), ha="center")
            ax.set(title=title, xlabel="first entry", ylabel="second entry", aspect="equal")
            ax.set(xlim=(-reach, reach), ylim=(-height, height))
            ax.label_outer()
