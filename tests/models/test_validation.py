import re
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.model_selection import TimeSeriesSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import ols_lib as ols
from ols_lib import datasets


def test_splits_partition_the_rows_and_follow_the_seed():
    folds = ols.k_fold(23, 4, seed=1)
    for train, test in [*folds, ols.train_test_split(23, 0.001)]:
        assert len(test) > 0
        assert sorted([*train, *test]) == list(range(23))
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(23))
    tests = [ols.train_test_split(23, seed=seed)[1].tolist() for seed in (1, 1, 2)]
    assert tests[0] == tests[1] != tests[2]


def test_scaling_is_learnt_inside_each_fold(penguins):
    X, y, _ = penguins
    pipeline = make_pipeline(StandardScaler(), Ridge(30))
    theirs = cross_val_score(pipeline, X, y, cv=ols.k_fold(333), scoring="neg_mean_squared_error")
    assert_allclose(ols.cross_validate(X, y, partial(ols.ridge, penalty=30)), -theirs, rtol=1e-9)


def test_leave_one_out_matches_refitting(pair):
    fit, _, X, y, options = pair
    found, w = ols.leave_one_out(fit, X), options["weights"]
    for i in range(0, len(y), 30):
        keep = np.arange(len(y)) != i
        refit = ols.fit(X[keep], y[keep], options["intercept"], None if w is None else w[keep])
        assert found[i] == pytest.approx(y.iloc[i] - refit.predict(X[~keep])[0], rel=1e-9)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ols.k_fold(3, 5), "more folds"),
        (lambda: ols.cross_validate(range(9), range(9), lambda X, y: 1), "predict method"),
        (lambda: ols.cross_validate(range(9), range(9), Spy(), weights=[1] * 9), "takes none"),
        (lambda: ols.k_fold(3, 1), "at least 2"),
        (lambda: ols.k_fold(9, seed="a"), "seed"),
        (lambda: ols.train_test_split(9, 20), "between 0 and 1"),
        (lambda: ols.cross_validate([1, 2, 3], [1, 2, 4]), "more folds"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ols.InputError, match=message):
        call()


class Spy:
    """A model that records the values of x that it is trained and tested on."""

    def __init__(self):
        self.splits = []

    def __call__(self, X, y):
        self.train = X[:, 0]
        return self

    def predict(self, X):
        self.splits.append((self.train, X[:, 0]))
        return np.zeros(len(X))


def test_a_group_is_never_split():
    spy, labels = Spy(), np.array(list("abcdefg") * 3)
    ols.cross_validate(range(21), range(21), spy, groups=labels)
    assert sorted(np.concatenate([test for _, test in spy.splits])) == list(range(21))
    for train, test in spy.splits:
        assert not set(labels[train.astype(int)]) & set(labels[test.astype(int)])


def test_ordered_folds_train_on_the_past():
    spy = Spy()
    ols.cross_validate(range(23), range(23), spy, ordered=True)
    for ours, theirs in zip(spy.splits, TimeSeriesSplit(5).split(range(23)), strict=True):
        assert [list(part) for part in ours] == [list(part) for part in theirs]
    spy, years = Spy(), [2003, 2001, 2002] * 2
    ols.cross_validate(years, years, spy, 2, groups=years, ordered=True)
    assert [(max(a), set(b)) for a, b in spy.splits] == [(2001, {2002}), (2002, {2003})]


def test_the_score_is_on_the_scale_of_the_left_side():
    table = datasets.engel()
    expected = ols.cross_validate(table.income, np.log(table.food))
    assert_allclose(ols.cross_validate("log(food) ~ income", table), expected)
    for model in [
        lambda rows, y: ols.fit("log(food) ~ income", rows),
        lambda rows, y: ols.ridge("log(food) ~ income", rows, 1),
        lambda rows, y: ols.fit(rows[["income"]], np.log(y)),
    ]:
        with pytest.raises(ols.InputError, match="not on the scale of y"):
            ols.cross_validate(table, table.food, model)
    assert_allclose(
        ols.cross_validate(table, table.food, lambda rows, y: ols.fit("food ~ income", rows)),
        ols.cross_validate("food ~ income", table),
    )


def test_the_encoder_is_learnt_inside_each_fold():
    table = datasets.engel()
    expected = []
    for train, test in ols.k_fold(235):
        rich = table.income > table.income[train].median()
        predicted = ols.fit(rich[train], table.food[train]).predict(rich[test])
        expected.append(np.mean((table.food[test] - predicted) ** 2))
    assert_allclose(ols.cross_validate("food ~ I(income > income.median())", table), expected)


def advice(error):
    """The code that a refusal says to write."""
    return re.search(r"table\.\w+\(.*\)", str(error.value)).group()


def test_a_row_that_the_other_folds_cannot_predict_is_refused_with_advice_that_works():
    table = datasets.engel().assign(kind=["rare"] + ["a", "b"] * 117)
    with pytest.raises(ols.InputError, match="lack the category 'rare' of 'kind'") as error:
        ols.cross_validate("food ~ kind", table)
    assert_allclose(
        ols.cross_validate("food ~ kind", eval(advice(error))),
        ols.cross_validate("food ~ kind", table[1:]),
    )
    dummies = np.column_stack([table.kind == "b", table.kind == "rare"])
    with pytest.warns(ols.CollinearityWarning), pytest.raises(ols.InputError, match="rows alone"):
        ols.cross_validate(dummies, table.food)


def test_two_models_are_scored_on_the_same_rows_or_not_at_all():
    z = [1, 0, 0, 1, 1, 0, 1, 0, None, None]
    table = pd.DataFrame({"x": range(1, 11), "y": [1, 3, 2, 5, 4, 6, 8, 7, 20, 0], "z": z})
    assert ols.cross_validate("y ~ x", table, folds=10).mean() == pytest.approx(
        np.mean(ols.leave_one_out(ols.fit("y ~ x", table), table) ** 2)
    )
    with pytest.raises(ols.InputError, match="2 row.s. have a response") as error:
        ols.cross_validate("y ~ x + z", table)
    assert eval(advice(error)).equals(table[:8])
    no_response = table.assign(y=table.y.where(table.z.notna()))
    assert_allclose(
        ols.cross_validate("y ~ x + z", no_response), ols.cross_validate("y ~ x + z", table[:8])
    )


def test_folds_are_made_one_at_a_time():
    train, test = ols.k_fold(200_000, 200_000)[-1]
    assert (len(train), len(test)) == (199_999, 1)


def test_rows_of_weight_zero_are_absent_everywhere(penguins):
    X, y, w = penguins
    keep = np.arange(len(y)) % 4 > 0
    zeroed, kept = (X, y.where(keep, 1e6)), (X[keep], y[keep])

    def results(X, y, w):
        draws = ols.bootstrap(ols.fit(X, y, weights=w), X, 3)
        shrunk = ols.ridge(X, y, 5, weights=w)
        return [*draws.flat, *ols.cross_validate(X, y, weights=w), *shrunk.coef, shrunk.loo_mse]

    assert_allclose(results(*zeroed, w * keep), results(*kept, w[keep]))
