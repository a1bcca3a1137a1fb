"""Errors on rows that a fit has not seen."""

import inspect
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ols_lib import inputs, losses
from ols_lib.errors import InputError
from ols_lib.inputs import Array, Positions
from ols_lib.models import fitting
from ols_lib.models.estimates import Result
from ols_lib.models.frame.build import Frame, model_frame, source_of
from ols_lib.models.frame.sources import Source
from ols_lib.models.progress import bar
from ols_lib.models.result import Fit, require_fit

Split = tuple[Positions, Positions]


@dataclass(frozen=True)
class Folds(Sequence[Split]):
    """A list of (train, test) pairs, each made when it is asked for, since n of them hold n²."""

    fold_of: Positions  # each row's. One of -1 is never tested.
    ordered: bool = False  # whether to train only on the earlier folds

    def __len__(self) -> int:
        return int(self.fold_of.max()) + 1

    def __getitem__(self, place: Any) -> Any:
        fold = range(len(self))[place]
        if isinstance(fold, range):
            return [self[each] for each in fold]
        train = self.fold_of < fold if self.ordered else self.fold_of != fold
        return np.flatnonzero(train), np.flatnonzero(self.fold_of == fold)


def train_test_split(n: int, test_share: float = 0.25, *, seed: int | None = 0) -> Split:
    """Split the row numbers 0 to n - 1 at random into (train, test). Neither part is empty.

    Examples
    --------
    >>> import ols_lib as ols
    >>> train, test = ols.train_test_split(8, seed=1)
    >>> len(train), len(test)
    (6, 2)
    """
    order = inputs.generator(seed).permutation(inputs.whole_number(n, "n", 2))
    size = min(max(round(n * inputs.fraction(test_share, "test_share")), 1), n - 1)
    return np.sort(order[size:]), np.sort(order[:size])


def k_fold(n: int, folds: int = 5, *, seed: int | None = 0) -> Folds:
    """Return (train, test) row numbers for each fold. Every row is tested exactly once.

    Examples
    --------
    >>> import ols_lib as ols
    >>> [len(test) for train, test in ols.k_fold(7, folds=3, seed=1)]
    [3, 2, 2]
    """
    if inputs.whole_number(folds, "folds", 2) > inputs.whole_number(n, "n", 1):
        raise InputError(f"There are more folds ({folds}) than rows ({n}).")
    return Folds(inputs.generator(seed).permutation(np.arange(n) % folds))


def cross_validate(
    X: Any,
    y: Any = None,
    model: Callable[..., Any] = fitting.fit,
    folds: int = 5,
    *,
    data: Any = None,
    weights: Any = None,
    groups: Any = None,
    ordered: bool = False,
    time: Any = None,
    seed: int | None = 0,
    progress: bool = True,
) -> Array:
    """Return the mean squared error on each held-out fold.

    A formula and a table can take the place of X and y. The errors are on the scale of y or of the
    formula's left side, so those of "log(y) ~ x" are in logarithms, and cannot be compared with
    those of "y ~ x". Every row that has a response is scored, so that two models' scores can be
    compared. If one cannot be, for a gap or a category that the training rows lack, the call is
    refused, and the message says which rows to drop.

    Parameters
    ----------
    model
        Called as `model(X, y)` or `model(formula, table)` with the training rows only, so nothing
        that it learns can leak from the test rows. It returns something with a `predict` method.
    weights
        Passed on as `model(..., weights=...)`. The squared errors are weighted too.
    groups
        A label for each row, or a column's name. A group is never split between folds.
    ordered
        Train on the past and test on what follows. The rows are cut into `folds` + 1 runs of time,
        and each run but the first is predicted from all before it. With `groups` the runs are of
        whole groups: numbers and dates in their order, and text as it appears.
    time
        For `ordered`, as in `fit`. Rows with the same time stay in the same run.

    Examples
    --------
    >>> import ols_lib as ols
    >>> x, y = [1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 6]
    >>> errors = ols.cross_validate(x, y, lambda x, y: ols.ridge(x, y, penalty=0), folds=6)
    >>> print(errors.mean().round(3))
    1.136
    """
    inputs.choice(ordered, "ordered", (True, False))
    formula = X if isinstance(X, str) else None
    if formula is not None or data is not None or y is None:
        source = source_of(X, y, data=data, others=[weights])
    else:  # a table may hold categories, for a model that encodes them
        source = Source({"X": X if inputs.is_pandas(X) else inputs.matrix(X), "y": y})
    if time is not None and (groups is not None or not ordered):
        raise InputError("time= goes with ordered=True, and without groups=.")
    if not callable(model):
        raise InputError(f"model must be a function such as ols.fit, not {model!r:.60}.")
    if weights is not None:
        _require_weights_taken(model)
    frame = model_frame(source, weights, groups=groups, time=time)
    _require_no_gaps(frame, [each for each in (weights, groups, time) if isinstance(each, str)])

    units = frame.times("ordered=True") if ordered and groups is None else frame.numbered("groups")
    units = np.arange(len(frame.y)) if units is None else units
    splits = _folds(units, folds, ordered, seed)
    X = source.X
    if formula and isinstance(weights, str) and weights not in formula:
        X = X.drop(columns=weights)  # or a dot would take it in
    rows = X.iloc[frame.places].iloc if inputs.is_pandas(X) else X[frame.places]
    w, errors = frame.weights, []
    for train, test in bar(splits, progress, "folds"):
        if ordered:
            train = train[np.argsort(units[train], kind="stable")]
        given = (formula, rows[train]) if formula else (rows[train], frame.y[train])
        fitted = model(*given, **({} if w is None else {"weights": w[train]}))
        actual, predicted = _held_out(fitted, rows[test], frame.y[test], bool(formula))
        if not formula and isinstance(fitted, Result):
            _require_same_scale(fitted, frame.y[train])
        if np.isnan(predicted).any():
            raise _unpredictable(fitted, rows[train], rows[test[np.isnan(predicted)]])
        root = 1.0 if w is None else np.sqrt(w[test])
        errors.append(losses.mse(root * actual, root * predicted))
    return np.array(errors)


def leave_one_out(fit: Fit, X: Any) -> Array:
    """Each row's residual from the fit to all the other rows, without refitting.

    X is the data that was fitted. A row of leverage 1 gets NaN: the others cannot predict it.

    Examples
    --------
    >>> import ols_lib as ols
    >>> ols.leave_one_out(ols.fit([0, 1, 2], [0, 1, 4]), [0, 1, 2])
    array([ 2., -1.,  2.])
    """
    require_fit(fit)
    room = fit.record.hat(X).leverages()[1]
    return fit.residuals / fit.record.kept()[0].spread(np.where(room > 0, room, np.nan), 1.0)


def _folds(units: Positions, folds: int, ordered: bool, seed: int | None) -> Folds:
    """Rows of one unit, which is a group or a time, stay together."""
    count = int(units.max()) + 1
    if inputs.whole_number(folds, "folds", 2) + ordered > count:
        what = "rows" if count == len(units) else "groups"
        raise InputError(
            f"There are more folds ({folds}) than {what} to test ({count - ordered}). "
            "Pass a smaller folds=."
        )
    if not ordered:
        return Folds(k_fold(count, folds, seed=seed).fold_of[units])
    size = count // (folds + 1)
    first_tested = count - folds * size
    return Folds(np.maximum((units - first_tested) // size, -1), ordered=True)


def _require_weights_taken(model: Callable[..., Any]) -> None:
    try:
        inspect.signature(model).bind_partial(weights=None)
    except TypeError:
        raise InputError(
            "The weights are passed on to the model, and this one takes none. Write it like "
            "lambda X, y, weights: ols.fit(X, y, weights=weights)."
        ) from None


def _require_no_gaps(frame: Frame, named: list[str]) -> None:
    """A row without a response is lost to every model alike. Other gaps differ by model."""
    gaps, table = frame.selection.gaps, frame.source.X
    features = [name for name in gaps if name in frame.encoding.variables or name in named]
    if not features:
        return
    has_response = table[[name for name in gaps if name not in features]].notna().all(axis=1)
    if count := np.sum(has_response & ~frame.selection.used):
        raise InputError(
            f"{count} row(s) have a response but cannot be scored, because of their gaps. Scores "
            f"can be compared only on the same rows, so pass table.dropna(subset={features}), to "
            "this model and to each that you compare with it."
        )


def _unpredictable(model: Result, train: Any, missed: Any) -> InputError:
    start = f"The other folds cannot predict {len(missed)} held-out row(s), so there is no score."
    for name, is_category in model.record.encoding.variables.items():
        if is_category and len(unseen := missed[name][~missed[name].isin(train[name])]):
            return InputError(
                f"{start} They lack the category {unseen.tolist()[0]!r} of {name!r}. Leave that "
                f"column out or, if the category is rare, give every model table.groupby({name!r})"
                ".filter(lambda rows: len(rows) >= 5)."
            )
    return InputError(
        f"{start} Some coefficient or absorbed level rests on those rows alone. Leave out the "
        "column or interaction that singles them out, or use fewer columns."
    )


def _held_out(model: Any, rows: Any, y: Array, own_response: bool) -> tuple[Array, Array]:
    """The response and the predictions, which are NaN where the model cannot know."""
    if not hasattr(model, "predict"):
        raise InputError(f"model must return something with a predict method, not {model!r:.60}.")
    if not isinstance(model, Result):
        return y, inputs.vector(model.predict(rows), "predict")
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # NaN is refused instead
        predicted = model.predict(rows)
    response = model.record.encoding.response_in(rows) if own_response else None
    return y if response is None else response, predicted


def _require_same_scale(model: Result, y: Array) -> None:
    """A model may leave rows out, or smooth y, but not swap y for its logarithm."""
    encoding, rows = model.record.encoding, model.record.rows
    if rows is None or np.isin(own := rows.y, y).mean() >= 0.5:
        return
    if abs(own.mean() - y.mean()) > 0.1 * y.std() or own.std() > 2 * y.std():
        name = "another response" if encoding.response == "y" else encoding.response
        raise InputError(
            f"The model was fitted to {name}, so its predictions are not on the scale of y. Pass "
            "that response as y, or use a formula, as in cross_validate('log(y) ~ x', table)."
        )
