"""`fit_curve`: find the minimum, and treat the Jacobian there as a design matrix."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Array, Mask
from ols_lib.models import fitting
from ols_lib.models.curves.derivatives import first_steps, jacobian
from ols_lib.models.curves.function import (
    Applied,
    Model,
    ends,
    first_values,
    named,
    numbers,
    values,
)
from ols_lib.models.curves.minimum import shown
from ols_lib.models.curves.noise import BothWays, Counts, Noise
from ols_lib.models.curves.result import Curve
from ols_lib.models.curves.search import Search
from ols_lib.models.engine.interface import Design, row_lengths
from ols_lib.models.frame.build import Frame, model_frame
from ols_lib.models.frame.sources import Source
from ols_lib.models.inference import covariance
from ols_lib.models.record import Record


def fit_curve(
    model: Callable[..., Any],
    x: Any,
    y: Any,
    start: Any,
    sigma: Any = None,
    weights: Any = None,
    *,
    sigma_x: Any = None,
    bounds: Any = (-np.inf, np.inf),
) -> Curve:
    """Fit a function that is not linear in its coefficients, from a first guess at them.

    It searches from your start and from many others, always the same ones, and gives the closest
    fit that it finds. Of fits that are equally close it keeps yours. No search can try everything,
    so a start whose curve lies near the data still helps, and so does a look at the result.

    Parameters
    ----------
    model
        Called as `model(x, a, b, ...)`, as in SciPy's `curve_fit`. It returns a prediction for
        each row. The coefficients take their names from its arguments.
    x
        Passed to the model as an array of the same shape, or as the data frame that it is.
    start
        A first guess at each coefficient: in order, or by name in a dict or a Series.
    sigma, weights
        As for `fit`. `sigma="counts"` says that y holds counts of random events, zeros included.
        Each then has the curve's own value as its variance, which is maximum likelihood.
    sigma_x
        The standard deviation of each x, or of all. It needs `sigma` too. A row's variance becomes
        sigma² + (slope × sigma_x)², which for a straight line is York's fit.
    bounds
        `(low, high)`, each a number or one for every coefficient, as in SciPy. A coefficient that
        ends at its bound has no standard error, and the others' errors take it as fixed there.

    Raises
    ------
    InputError
        If the search does not reach a minimum, if the data cannot tell the coefficients apart, or
        if the curve fits clearly worse than the mean of y.

    Examples
    --------
    >>> import numpy as np
    >>> import ols_lib as ols
    >>> def decay(t, height, rate):
    ...     return height * np.exp(-rate * t)
    >>> curve = ols.fit_curve(decay, [0, 1, 2, 3], [9.9, 6.2, 3.6, 2.3], [1, 1], sigma=0.1)
    >>> curve
    Curve(height=9.93426, rate=0.491109)
    >>> curve.se.round(3), round(curve.chi_square, 2)
    (array([0.095, 0.01 ]), 3.07)
    """
    if isinstance(y, str):
        raise InputError(f"y must be the values themselves, such as table[{y!r}].")
    is_counts = isinstance(sigma, str) and sigma == "counts"
    if sigma_x is not None and (sigma is None or is_counts):
        raise InputError("sigma_x needs the error bars of y too, as numbers in sigma=.")
    if is_counts and weights is not None:
        raise InputError("Pass sigma or weights, not both: counts have weights of their own.")
    source = Source({"x": x, "y": y} if inputs.is_pandas(x) else {"y": y})
    frame = model_frame(source, weights, sigma=None if is_counts else sigma, sigma_x=sigma_x)
    names, start = named(model, start)
    low, high = ends(bounds, names, start)
    applied = Applied(model, names, numbers(x), len(frame.rows.y), frame.places)
    noise = _noise(frame, applied, is_counts)
    search = Search(applied, frame.y, np.sqrt(noise.weights), low, high)
    # The search tries wild values, and what the model has to say of those is of no interest.
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        _require_usable(applied, start, len(frame.y))
        b, notes = search.best(start, noise.problem(search.problem()))
        record = _record(frame, noise, b, (low < b) & (b < high), sigma is not None)
        _require_usable_weights(record, noise)
        _require_better_than_the_mean(search, noise, b)
    return Curve(replace(record, notes=(*notes, *record.notes)))


def _noise(frame: Frame, model: Applied, is_counts: bool) -> Noise:
    if is_counts:
        return Counts.of(model, frame.y)
    weights = np.ones(len(frame.y)) if frame.weights is None else frame.weights
    if "sigma_x" in frame.labels:
        return BothWays.of(model, frame.y, weights, frame.labels["sigma_x"])
    return Noise(model, frame.y, weights)


def _require_usable(model: Applied, start: Array, counted: int) -> None:
    first = first_values(model.function, model.x, start)
    if len(first) != model.n:
        raise InputError(f"model(x) has {len(first)} values but y has {model.n}.")
    if hasattr(model.x, "columns"):  # a gap matters only in a column that the model uses
        gaps = (np.isnan(first) & model.x.isna().any(axis=1)).iloc[model.places]
        if gaps.any():
            raise InputError(f"x has a gap in row {gaps.idxmax()}. Drop the rows with gaps first.")
    if counted < len(start):
        raise InputError(f"{counted} row(s) cannot fix {len(start)} coefficients. Use fewer.")


def _require_better_than_the_mean(search: Search, noise: Noise, b: Array) -> None:
    weights = noise.weights_at(b)
    about_mean, about_curve = (
        float(row_lengths(np.sqrt(weights) * (noise.y - middle)))
        for middle in (np.average(noise.y, weights=weights), noise.model(b))
    )
    if about_curve > search.clearly_above(about_mean):
        raise InputError(
            f"The best curve found, at {shown(noise.model.names, b)}, fits clearly worse than the "
            "mean of y would. Check the model's signs and brackets, and whether it needs a "
            "constant added. If it is right, start where its curve lies near the data."
        )


def _require_usable_weights(record: Record, noise: Noise) -> None:
    """Weights that come from the curve can go wrong in ways that given ones cannot."""
    b, names = record.solution.coef, noise.model.names
    if isinstance(noise, BothWays) and not noise.model.treats_rows_alone(b):
        raise InputError(
            "sigma_x needs the model's slope, but its value at one row depends on the others, as "
            "with x[0]. Work that number out beforehand, as in x0 = x[0], and use it in the model."
        )
    if isinstance(noise, Counts):
        # A peak's tail nears zero ever more slowly. A curve that could cross zero has been stopped.
        mean, slopes = noise.model(b), abs(record.encoding.design(noise.model.x).X)
        if (mean < 1e-6 * (slopes / slopes.max(axis=0, initial=1e-300)).max(axis=1) - 1e-20).any():
            raise InputError(
                f"The best curve, at {shown(names, b)}, is pressed against a mean of zero counts. "
                "If it has a background, keep that from going below zero with bounds=. Otherwise "
                "use a model that stays positive, such as an exponential."
            )


def _record(frame: Frame, noise: Noise, b: Array, free: Mask, known: bool) -> Record:
    model, n, steps = noise.model, len(frame.y), first_steps(b)
    rows, weights = frame.rows, frame.weights
    if type(noise) is not Noise:
        weights = noise.weights_at(b)
        rows = replace(rows, weights=weights)
    residuals = rows.y - values(model.function, model.x, b)
    J = jacobian(noise.at_true_x(b), b, steps) * free
    solution = fitting.solve(Design(J, False), residuals[rows.counted], weights)[0]
    length = float(row_lengths(np.sqrt(noise.weights_at(b)) * residuals[rows.counted]))
    solution = replace(solution, coef=b, residual_length=length)
    errors = covariance.KNOWN if known else covariance.classical(solution, n)
    encoding = Model(
        model.function,
        model.names,
        frame.encoding.response,
        b,
        steps,
        free,
        columns=tuple(getattr(model.x, "columns", ())),
        row_shape=model.x.shape[1:],
        only_x=None if model.treats_rows_alone(b) else model.x.copy(),
        is_counts=isinstance(noise, Counts),
    )
    log_weights = None if weights is None else float(np.log(weights).sum())
    pinned = np.array(model.names)[~free]
    notes = tuple(f"{name} is at its bound, so it has no standard error." for name in pinned)
    return Record(
        encoding, frame.selection, n, rows, residuals, solution, errors, log_weights, notes
    )
