"""`fit_curve`: find the minimum, and treat the Jacobian there as a design matrix."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Array
from ols_lib.models import fitting
from ols_lib.models.curves.derivatives import first_steps, jacobian
from ols_lib.models.curves.function import Applied, Model, first_values, named, numbers, values
from ols_lib.models.curves.minimum import shown
from ols_lib.models.curves.search import Search
from ols_lib.models.engine.interface import Design, row_lengths
from ols_lib.models.estimates import Estimates
from ols_lib.models.frame.build import Frame, model_frame
from ols_lib.models.frame.sources import Source
from ols_lib.models.inference import covariance
from ols_lib.models.inference.summary import Summary, summarise
from ols_lib.models.record import Record


class Curve(Estimates):
    """The result of `fit_curve`. Its members mean what they do in a `Fit`.

    The errors and intervals are those of the model made linear at the best coefficients. They are
    good so long as the model is nearly linear within a standard error or two of them.

    Examples
    --------
    >>> import ols_lib as ols
    >>> curve = ols.fit_curve(lambda x, a, b: a * x**b, [1, 2, 3, 4], [2, 8, 17, 33], [1, 1])
    >>> curve.names, curve.se.round(2)
    (('a', 'b'), array([0.23, 0.1 ]))
    """

    def predict(self, x: Any) -> Array:
        """The fitted curve at new values of x."""
        return self._at(x)[1]

    def summary(self) -> Summary:
        """A report that prints as text, and shows as a table in a notebook."""
        return summarise(self, "non-linear least squares", [])

    def _at(self, X: Any) -> tuple[Design, Array]:
        model: Any = self.record.encoding
        middle = model.predicted(X)
        return model.design(X), middle


def fit_curve(
    model: Callable[..., Any], x: Any, y: Any, start: Any, sigma: Any = None, weights: Any = None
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
        As for `fit`.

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
    source = Source({"x": x, "y": y} if inputs.is_pandas(x) else {"y": y})
    frame = model_frame(source, weights, sigma=sigma)
    names, start = named(model, start)
    low, high = np.full(len(start), -np.inf), np.full(len(start), np.inf)
    applied = Applied(model, names, numbers(x), len(frame.rows.y), frame.places)
    root = np.ones(len(frame.y)) if frame.weights is None else np.sqrt(frame.weights)
    search = Search(applied, frame.y, root, low, high)
    # The search tries wild values, and what the model has to say of those is of no interest.
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        _require_usable(applied, start, len(frame.y))
        b, notes = search.best(start, search.problem())
        _require_better_than_the_mean(search, b)
        return Curve(_record(frame, applied, b, sigma is not None, notes))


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


def _require_better_than_the_mean(search: Search, b: Array) -> None:
    mean = np.average(search.y, weights=search.root**2)
    about_mean = float(row_lengths(search.root * (search.y - mean)))
    if search.problem().length(b) > search.clearly_above(about_mean):
        raise InputError(
            f"The best curve found, at {shown(search.model.names, b)}, fits clearly worse than the "
            "mean of y would. Check the model's signs and brackets, and whether it needs a "
            "constant added. If it is right, start where its curve lies near the data."
        )


def _record(frame: Frame, model: Applied, b: Array, known: bool, notes: tuple[str, ...]) -> Record:
    rows, n, x, steps = frame.rows, len(frame.y), model.x, first_steps(b)
    J = jacobian(model, b, steps)
    residuals = rows.y - values(model.function, x, b)
    solution = fitting.solve(Design(J, False), residuals[rows.counted], frame.weights)[0]
    root = 1.0 if frame.weights is None else np.sqrt(frame.weights)
    length = float(row_lengths(root * residuals[rows.counted]))
    solution = replace(solution, coef=b, residual_length=length)
    errors = covariance.KNOWN if known else covariance.classical(solution, n)
    encoding = Model(
        model.function,
        model.names,
        frame.encoding.response,
        b,
        steps,
        columns=tuple(getattr(x, "columns", ())),
        row_shape=x.shape[1:],
        only_x=None if model.treats_rows_alone(b) else x.copy(),
    )
    return Record(
        encoding, frame.selection, n, rows, residuals, solution, errors, frame.log_weights, notes
    )
