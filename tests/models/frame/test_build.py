"""Every way in treats the same awkward rows in the same way."""

import re
from functools import partial

import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from numpy.testing import assert_allclose

import ols_lib as ols

FORMULA = "log(y) ~ year + g"
CLEAN = pd.DataFrame(
    {
        "year": np.arange(2001, 2025),
        "g": pd.Categorical(list("ab") * 12),
        "y": 10 + np.arange(24) * 7 % 11 + np.arange(24) / 3,
        "w": 1.0 + np.arange(24) % 3,
    }
)


def in_chunks(formula, data, **options):
    return ols.fit_chunks(formula=formula, data=[data[:5], data[5:6], data[6:]], **options)


ENTRIES = {
    "fit": ols.fit,
    "fit_formula": ols.fit_formula,
    "ridge": partial(ols.ridge, penalty=0),
    "ridge_path": lambda *given, **options: ols.ridge_path(*given, penalties=[0], **options)[0],
    "lasso": partial(ols.lasso, penalty=0),
    "lasso_path": lambda *given, **options: ols.lasso_path(*given, penalties=[0], **options)[0],
    "fit_chunks": in_chunks,
}


def with_rows(**spoilt):
    """Two more rows, at positions 5 and 6. The first is a whole chunk."""
    table = CLEAN.astype({"g": object})
    return pd.concat([table[:5], table[:2].assign(**spoilt), table[5:]], ignore_index=True)


AWKWARD = {  # the table, and the column whose gaps should be reported
    "a gap in a feature": (with_rows(year=np.nan), "year"),
    "a gap in a category": (with_rows(g=None), "g"),
    "a gap in a weight": (with_rows(w=np.nan), "w"),
    "zero weights": (with_rows(w=0, y=1e9), None),
    "zero weights on a logarithm of zero": (with_rows(w=0, y=0), None),
    "zero weights on an unseen category": (with_rows(w=0, g="rare"), None),
    "a repeated index": (with_rows(y=np.nan).set_axis([7, 8] * 13), "y"),
    "unsorted time": (CLEAN.iloc[np.r_[1:24:2, 0:24:2]].iloc[np.arange(24) * 5 % 24], None),
}


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("entry", ENTRIES)
def test_awkward_rows(entry, case, recwarn):
    table, column = AWKWARD[case]
    before, result = table.copy(), ENTRIES[entry](FORMULA, data=table, weights="w")
    pd.testing.assert_frame_equal(table, before)
    assert not recwarn
    assert_allclose(result.coef, ols.fit(FORMULA, CLEAN, weights="w").coef)
    assert result.n == 24
    assert np.flatnonzero(~result.used).tolist() == ([5, 6] if column else [])
    note = f"Dropped 2 of 26 rows for missing values in {column!r} (2)"
    assert (note in repr(result)) == bool(column)


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_rows_are_scored_or_refused(case):
    table, column = AWKWARD[case]
    if column not in (None, "y"):
        with pytest.raises(ols.InputError, match=re.escape(f"dropna(subset=['{column}'])")):
            ols.cross_validate(FORMULA, table, weights="w")
        table = table.dropna(subset=[column])
    rows = table if case == "unsorted time" else CLEAN
    X = np.column_stack([rows.year, rows.g == "b"])
    expected = ols.cross_validate(X, np.log(rows.y), weights=rows.w)
    assert_allclose(ols.cross_validate(FORMULA, table, weights="w"), expected)


@pytest.mark.parametrize("entry", ENTRIES)
def test_losing_most_rows_warns(entry):
    table = CLEAN.assign(z=CLEAN.w.where(CLEAN.year > 2014))
    with pytest.warns(UserWarning, match="Dropped 14 of 24 rows .* do without 'z'") as caught:
        ENTRIES[entry]("y ~ year + z", data=table)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("entry", ENTRIES)
def test_only_the_rows_with_an_unseen_category_have_no_prediction(entry):
    result, table = ENTRIES[entry](FORMULA, data=CLEAN), with_rows(g=["rare", "odd"])
    with pytest.warns(UserWarning, match="2 of the 26 .* has not seen"):
        predicted = result.predict(table)
    assert_allclose(predicted, np.insert(ols.fit(FORMULA, CLEAN).fitted, 5, [np.nan] * 2))


ARRAYS = {
    "fit": ols.fit,
    "fit_polynomial": partial(ols.fit_polynomial, degree=1),
    "ridge": partial(ols.ridge, penalty=0),
    "lasso": partial(ols.lasso, penalty=0),
    "fit_chunks": lambda x, y, weights: ols.fit_chunks([(x, y, weights)]),
    "cross_validate": ols.cross_validate,
}


@pytest.mark.parametrize("entry", ARRAYS)
def test_awkward_arrays(entry):
    def numbers(table):
        result = ARRAYS[entry](table.year.to_numpy(), table.y, weights=table.w)
        return result if entry == "cross_validate" else [*result.coef, result.n, result.used.all()]

    assert_allclose(numbers(with_rows(w=0, y=1e9).set_axis([7, 8] * 13)), numbers(CLEAN))
    for weight in (0, 1):
        with pytest.raises(ols.InputError, match="missing value"):
            numbers(with_rows(year=np.nan, w=weight))


@pytest.mark.parametrize(
    ("given", "data"), [(["y ~ year"], None), (["y ~ year", CLEAN], CLEAN), ([CLEAN.year], CLEAN)]
)
def test_the_table_is_passed_once_and_with_a_formula(given, data):
    with pytest.raises(ols.InputError, match="data=table"):
        ols.fit(*given, data=data)


def test_a_notebook_shows_the_message_alone(capsys):
    InteractiveShell().run_cell("import ols_lib; ols_lib.fit([1, 2, 3], [1, 2])")
    assert capsys.readouterr().out.strip() == "InputError: X has 3 rows but y has 2."
