"""`fit_chunks`: one pass over data that need not fit in memory."""

from collections.abc import Iterable
from typing import Any

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.models import covariance, fitting
from ols_lib.models.encoding import Columns
from ols_lib.models.engine.triangular import Factor
from ols_lib.models.progress import bar
from ols_lib.models.result import Fit, Record

# Agreement with `fit` is about 1e-15 times the condition number of the centred columns.
DOUBTFUL = 1e4


def fit_chunks(pairs: Iterable[Any], intercept: bool = True, *, progress: bool = True) -> Fit:
    """Fit to an iterable of (X, y) chunks, reading it once and keeping none of its rows.

    Chunks may have any length, zero included. Data frames' columns are matched by name to those of
    the first chunk. The result has everything but `fitted`, `residuals` and what needs them.

    Examples
    --------
    >>> import ols_lib as ols
    >>> ols.fit_chunks([([1, 2], [1, 3]), ([3, 4, 5, 6], [2, 5, 4, 6])]).coef.round(6)
    array([0.4     , 0.885714])
    """
    if not isinstance(pairs, Iterable):
        raise InputError(f"pairs must be an iterable of (X, y), not {type(pairs).__name__}.")
    total, encoding = None, None
    with bar(None, progress, "rows") as counter:
        for number, pair in enumerate(pairs):
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise InputError(f"Chunk {number} must be a pair (X, y).")
            factor, encoding = factor_chunk(number, pair[0], pair[1], intercept, encoding)
            total = merge(total, factor)
            counter.update(factor.n if factor else 0)
    return finish(total, encoding)


def factor_chunk(
    number: int, X: Any, y: Any, intercept: bool, encoding: Columns | None
) -> tuple[Factor | None, Columns | None]:
    """Check and factor one chunk. The first chunk with rows settles the columns."""
    try:
        response = inputs.vector(y, empty=True)
        if not len(response) and not len(inputs.matrix(X, empty=True)):
            return None, encoding
        if encoding is None:
            encoding = Columns.of(X, inputs.matrix(X).shape[1], intercept, y)
        if encoding.labelled and (new := set(inputs.labels(X) or ()) - set(encoding.columns)):
            raise InputError(f"X has a column {min(new)!r} that the first chunk lacks.")
        features = encoding.design(X).X
        inputs.same_rows(X=X, y=y)
    except InputError as error:
        raise InputError(f"Chunk {number}: {error} (Chunks and their rows count from 0.)") from None
    return Factor.of(features, response), encoding


def merge(one: Factor | None, other: Factor | None) -> Factor | None:
    return one.merge(other) if one and other else one or other


def finish(factor: Factor | None, encoding: Columns | None) -> Fit:
    if factor is None or encoding is None:
        raise InputError("The chunks hold no rows. (A generator can be read only once.)")
    solution, notes = factor.solve(encoding.intercept), []
    if solution.condition(centred=True) > DOUBTFUL:
        notes.append(
            "The columns are nearly dependent, so a chunked fit may have fewer than 10 correct "
            "digits. `fit` keeps them all, if the data fits in memory."
        )
    errors = covariance.classical(solution, factor.n)
    return fitting.finish(Record(solution, encoding, errors, factor.n, None, tuple(notes)))
