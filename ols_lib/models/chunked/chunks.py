"""`fit_chunks`: one pass over data that need not fit in memory."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.models import fitting
from ols_lib.models.engine import exact_route as exact
from ols_lib.models.engine.exact_gram import Gram
from ols_lib.models.frame.build import Frame, model_frame, source_of
from ols_lib.models.frame.encoding import Encoding
from ols_lib.models.frame.rows import NoRows, Selection
from ols_lib.models.inference import covariance
from ols_lib.models.progress import bar
from ols_lib.models.record import Record
from ols_lib.models.result import Fit


@dataclass(frozen=True)
class Tally:
    """All that is kept of some rows. There is no Gram matrix until a row counts."""

    selection: Selection
    gram: Gram | None = None
    precision: Any = 0.0
    log_weights: float | None = None

    @classmethod
    def of(cls, frame: Frame) -> "Tally":
        design, weights = frame.design, frame.weights
        precision = np.zeros(design.X.shape[1]) if design.precision is None else design.precision
        return cls(frame.selection, Gram.of(design, frame.y, weights), precision, frame.log_weights)

    def __add__(self, later: "Tally") -> "Tally":
        selection = self.selection + later.selection
        if self.gram is None or later.gram is None:
            return replace(later if self.gram is None else self, selection=selection)
        logs = [each.log_weights for each in (self, later) if each.log_weights is not None]
        if len(logs) == 1:
            raise InputError("Some chunks have weights and others do not.")
        precision = np.maximum(self.precision, later.precision)
        return Tally(selection, self.gram + later.gram, precision, sum(logs) if logs else None)


def fit_chunks(
    pairs: Iterable[Any] | None = None,
    intercept: bool = True,
    *,
    formula: str | None = None,
    data: Iterable[Any] | None = None,
    weights: str | None = None,
    progress: bool = True,
    **errors: Any,
) -> Fit:
    """Fit to an iterable of chunks, reading it once and keeping none of its rows.

    The result is as accurate as `fit`'s, and has everything but `residuals` and what needs them.
    That includes `errors`, `cluster` and `lags`, which are refused.

    Parameters
    ----------
    pairs
        Each chunk is (X, y) or (X, y, weights), or with `formula` a data frame. It may have any
        length, zero included. Data frames' columns are matched by name to the first chunk's.
    formula
        As for `fit_formula`, but with no term that learns from the rows, such as ``center(x)``.
        The first chunk settles the categories, and a later one that brings another is refused.
        To declare them all, give the column a `pandas.CategoricalDtype`.
    data
        Another name for `pairs`, to go with `formula`.
    weights
        With `formula`, the name of a column of weights.

    Examples
    --------
    >>> import pandas as pd
    >>> import ols_lib as ols
    >>> from ols_lib import datasets
    >>> ols.fit_chunks([([1, 2], [1, 3]), ([3, 4, 5, 6], [2, 5, 4, 6])]).coef.round(6)
    array([0.4     , 0.885714])
    >>> with pd.read_csv(datasets.path("engel"), chunksize=50) as frames:
    ...     ols.fit_chunks(frames, formula="food ~ income")
    Fit(intercept=147.475, income=0.485178)
    """
    refuse_errors(errors)
    if pairs is not None and data is not None:
        raise InputError("Pass the chunks once, as pairs or as data.")
    pairs = pairs if data is None else data
    if not isinstance(pairs, Iterable) or inputs.is_pandas(pairs) or isinstance(pairs, str):
        raise InputError(f"pairs must be an iterable of chunks, not {type(pairs).__name__}.")
    if formula is None and weights is not None:
        raise InputError("weights= needs formula=. Without one, pass chunks of (X, y, weights).")
    reader: Any = Pairs(intercept)
    if formula is not None:
        from ols_lib.models.chunked.formula_chunks import Tables

        reader = Tables(formula, intercept, weights)
    total = Tally(Selection(0))
    with bar(None, progress, "rows") as counter:
        for number, chunk in enumerate(pairs):
            if formula is None and not (isinstance(chunk, tuple | list) and len(chunk) in (2, 3)):
                raise InputError(
                    f"Chunk {number} must be a pair (X, y) or a triple (X, y, weights). A data "
                    "frame needs formula=."
                )
            part = tally(number, reader, chunk)
            total += part
            counter.update(part.selection.total)
    return finish(total, reader.encoding)


@dataclass
class Pairs:
    """Reads chunks of (X, y) or (X, y, weights). The first with rows settles the columns."""

    intercept: bool
    encoding: Encoding | None = None

    def frame(self, chunk: Any) -> Frame:
        X, y, weights = (*chunk, None)[:3]
        if not len(inputs.vector(y, empty=True)):
            inputs.same_rows(X=X, y=y)
            raise NoRows("The chunk is empty.")
        frame = model_frame(source_of(X, y, self.intercept), weights, encoding=self.encoding)
        if self.encoding is None:
            frame.source.check()
        self.encoding = frame.encoding
        new = set(inputs.labels(X) or ()) - set(frame.encoding.features)
        if new and getattr(frame.encoding, "labelled", False):
            raise InputError(f"X has a column {min(new)!r} that the first chunk lacks.")
        return frame


def tally(number: int, reader: Any, chunk: Any) -> Tally:
    try:
        return Tally.of(reader.frame(chunk))
    except NoRows as nothing:
        return Tally(nothing.selection)
    except InputError as error:
        raise InputError(f"Chunk {number}: {error} (Chunks and their rows count from 0.)") from None


def finish(total: Tally, encoding: Encoding | None) -> Fit:
    if total.gram is None or encoding is None:
        cause = total.selection.notes or ["(A generator can be read only once.)"]
        raise InputError(f"The chunks hold no rows to fit. {cause[0]}")
    solution, n = exact.from_summary(total.gram, encoding.intercept, total.precision), total.gram.n
    errors = covariance.classical(solution, n)
    return fitting.finish(
        Record(encoding, total.selection, n, None, None, solution, errors, total.log_weights)
    )


def refuse_errors(keywords: dict[str, Any]) -> None:
    for name, value in keywords.items():
        if name not in ("errors", "cluster", "lags"):
            raise TypeError(f"got an unexpected keyword argument {name!r}")
        if value is not None and not (
            isinstance(value, str) and (name, value) == ("errors", "classical")
        ):
            raise InputError(
                f"{name}= needs each row's residual, and a fit made in chunks keeps no rows. Use "
                "ols.fit, on a sample of the rows if they do not all fit in memory."
            )
