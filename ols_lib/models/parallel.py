"""`fit_dask`: the factors of `fit_chunks`, built by Dask and merged in a tree."""

from typing import Any

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.models import chunks
from ols_lib.models.encoding import Columns
from ols_lib.models.engine.triangular import Factor
from ols_lib.models.result import Fit


def fit_dask(X: Any, y: Any, intercept: bool = True) -> Fit:
    """Fit to Dask arrays or data frames, on the current scheduler. Needs the `dask` extra.

    Arrays of known shape may be chunked in any way. Otherwise X and y must have the same
    partitions, as columns of one data frame do. The result is like that of `fit_chunks`. For
    progress, use Dask's dashboard or its `ProgressBar`.

    Examples
    --------
    >>> import dask.array as da
    >>> import ols_lib as ols
    >>> x, y = da.arange(1, 7, chunks=2), da.from_array([1, 3, 2, 5, 4, 6], chunks=4)
    >>> ols.fit_dask(x, y).coef.round(6)
    array([0.4     , 0.885714])
    """
    try:
        import dask
    except ImportError as error:
        raise ImportError(
            'fit_dask needs Dask: pip install "dask[array,dataframe,distributed]". '
            "fit_chunks does the same job without it."
        ) from error
    for name, data in (("X", X), ("y", y)):
        if not (dask.is_dask_collection(data) and getattr(data, "ndim", None) in (1, 2)):
            raise InputError(
                f"{name} must be a Dask array or data frame, of one or two dimensions."
            )

    if _length(X) is not None and _length(y) is not None:
        inputs.same_rows(X=X, y=y)
        y = y.rechunk({0: X.chunks[0]})
    width = 1 if X.ndim == 1 else X.shape[1]
    encoding = Columns.of(X, width, intercept, y)
    X_parts, y_parts = _partitions(X), _partitions(y)
    if len(X_parts) != len(y_parts):
        raise InputError(
            f"X has {len(X_parts)} partitions but y has {len(y_parts)}. "
            "Take both from one data frame, or use arrays of known shape."
        )
    pairs = enumerate(zip(X_parts, y_parts, strict=True))
    level = [dask.delayed(_factor)(number, *pair, encoding) for number, pair in pairs]
    while len(level) > 1:
        merged = map(dask.delayed(chunks.merge), level[::2], level[1::2])
        level = [*merged, *level[len(level) // 2 * 2 :]]
    return chunks.finish(level[0].compute(), encoding)


def _length(data: Any) -> int | None:
    """The number of rows, where it is known without computing anything."""
    known = hasattr(type(data), "chunks") and isinstance(data.shape[0], int)
    return data.shape[0] if known else None


def _partitions(data: Any) -> list[Any]:
    # Unoptimised, X and y share the task that reads a partition, so it is read once.
    if not hasattr(type(data), "chunks"):
        return data.to_delayed(optimize_graph=False)
    whole_rows = data if data.ndim == 1 else data.rechunk({1: -1})
    return list(whole_rows.to_delayed(optimize_graph=False).ravel())


def _factor(number: int, X: Any, y: Any, encoding: Columns) -> Factor | None:
    return chunks.factor_chunk(number, X, y, encoding.intercept, encoding)[0]
