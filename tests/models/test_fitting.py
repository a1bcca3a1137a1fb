"""What every fit promises, and the inputs that other tools get wrong."""

import decimal
import pickle
import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import ols_lib as ols
from tests.reference import digits, problem

X6, Y = np.arange(1, 7), np.array([1, 3, 2, 5, 4, 6])


def test_timestamps():
    fit = ols.fit(1_700_000_000 + 60 * np.arange(6), Y)
    assert (digits(fit.coef[1], 31 / 2100), fit.rank) == (15, 2)
    assert digits(fit.predict([1_700_000_000]), 9 / 7) >= 14


def test_mixed_units():
    X = np.column_stack([np.array([2, 9, 4, 7, 12, 5]) * 1e6, [0.02, 0.05, 0.01, 0.04, 0.03, 0.06]])
    assert_allclose(ols.fit(X, [5, 14, 5, 12, 15, 11]).coef, [0.786036, 9.42568e-7, 97.7317], 1e-6)


def test_large_integers():
    assert digits(ols.fit(X6 * 10**9, Y).coef, [0.4, 31 / 35e9]) >= 14


def test_y_as_a_column():
    fit = ols.fit(X6, Y[:, None])
    assert (fit.sse, fit.mse) == pytest.approx((132 / 35, 22 / 35))
    assert fit.residuals.shape == (6,)


def test_r_squared_without_an_intercept():
    fit = ols.fit(X6, [10, 11, 10, 12, 11, 12], intercept=False)
    assert fit.r_squared == pytest.approx(0.845537, abs=1e-6)
    assert "uncentred" in str(fit.summary())


def test_weights_are_inverse_variances():
    assert_allclose(ols.fit(X6, Y, weights=[1, 9, 1, 9, 1, 1]).coef, [1.10644, 0.879106], 1e-5)


def test_a_row_of_weight_zero_is_absent():
    fit = ols.fit([*X6, 1e300], [*Y, -1e300], weights=[1] * 6 + [0])
    plain = ols.fit(X6, Y)
    for name in ("coef", "se", "n", "df_resid", "mse", "adj_r_squared", "f_statistic"):
        assert_allclose(getattr(fit, name), getattr(plain, name), rtol=1e-12)
    assert_allclose(fit.residuals[:6], plain.residuals)


def test_predict_matches_columns_by_name():
    table = pd.DataFrame({"a": X6, "b": Y})
    fit = ols.fit(table, 1 + 2 * table.a + 3 * table.b)
    assert fit.predict(pd.DataFrame({"b": [50], "note": ["x"], "a": [7]})).tolist() == [165]
    with pytest.raises(ols.InputError, match="no column 'a'"):
        fit.predict(table[["b"]])
    with pytest.raises(ols.InputError, match="single row"):
        fit.predict([7, 50])


def test_a_series_is_matched_by_name_too():
    for fit in (
        ols.fit(pd.DataFrame({"x": X6}), Y),
        ols.fit_polynomial(pd.Series(X6, name="x"), Y, 1),
    ):
        assert fit.predict(pd.Series([7], name="x")) == pytest.approx([6.6])
        assert fit.predict(pd.Series([7])) == pytest.approx([6.6])
        with pytest.raises(ols.InputError, match="no column 'x'"):
            fit.predict(pd.Series([7], name="z"))


def test_a_column_called_intercept():
    table = pd.DataFrame({"intercept": X6})
    for data in [(table, Y), ("y ~ intercept", table.assign(y=Y))]:
        assert ols.fit(*data).names == ols.ridge(*data, 1).names == ("intercept", "intercept_2")
        assert ols.fit(*data).test("intercept_2").p_value == pytest.approx(0.018845, abs=1e-6)
        assert ols.fit(*data).predict(table[:1]) == pytest.approx([9 / 7])


def test_a_prediction_is_the_same_in_any_company():
    fit = ols.fit(1_700_000_000 + 60 * X6, Y)
    assert fit.predict([1_700_000_000.5, 1e300])[0] == fit.predict([1_700_000_000.5])[0]


class Tensor:
    """What the library needs of a PyTorch tensor. It refuses NumPy until detached."""

    def __init__(self, values):
        self.values = values

    def __len__(self):
        return len(self.values)

    def is_complex(self):
        return False

    def detach(self):
        return self

    def double(self):
        return self.values.astype(float)


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        pd.DataFrame,
        Tensor,
        lambda X: pd.DataFrame(X, dtype="Int64"),
        lambda X: np.repeat(X, 2, axis=1).astype(float)[:, ::2],
        *(lambda X, t=t: X.astype(t) for t in ("u1", "f2", "f4", ">f8", object)),
    ],
)
def test_every_form_of_input_gives_the_same_fit(form):
    X = np.column_stack([X6, X6**2 % 7])
    assert_allclose(ols.fit(form(X), Y).coef, ols.fit(X, Y).coef, rtol=1e-14)


@pytest.mark.parametrize(
    ("X", "y", "weights", "message"),
    [
        ([[1, 2], [3, np.inf], [4, 1], [2, 2]], Y[:4], None, "X has infinity in column 1, row 1"),
        ([1, np.nan, 3, 4], Y[:4], [1, 0, 1, 1], "X has a missing value .* row 1"),
        ([1, 2, 3], [1, None, 3], None, "y has a missing value .* row 1"),
        (
            pd.DataFrame({"a": [1, None]}, list("pq"), dtype="Int64"),
            [1, 2],
            None,
            "'a', row 1 .index q",
        ),
        (np.ma.array([1, 2, 3], mask=[0, 0, 1]), [1, 2, 3], None, "missing value .* row 2"),
        ([[1, "2"], [3, 4]], [1, 2], None, "text, '2', in column 1, row 0"),
        (pd.DataFrame({"a": [1, 2], "b": ["u", "v"]}), [1, 2], None, "text, 'u', in column 'b'"),
        ([1, 2j], [1, 2], None, "complex"),
        (np.array(["2025-01-01"], "datetime64[ns]"), [1], None, "dates"),
        ([], [], None, "X has no rows"),
        (None, [1], None, "X must be a list"),
        ([[1, 2], [3]], [1, 2], None, "unequal lengths"),
        (np.ones((2, 2, 2)), [1, 2], None, "shape"),
        ([1, 2], [[1, 2], [3, 4]], None, "y must be a single column"),
        ([1, 2], [1, 2], [1, 1, 1], "weights has 3"),
        ([1, 2], [1, 2], [1, -1], "negative, but row 1"),
        ([1, 2], [1, 2], [0, 0], "All weights are zero"),
        (pd.Series([1, 2]), pd.Series([1, 2], [1, 0]), None, "indexes of X and y disagree"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), [1], None, "more than one column named 'a'"),
    ],
)
def test_bad_input(X, y, weights, message):
    with pytest.raises(ols.InputError, match=message):
        ols.fit(X, y, weights=weights)


@pytest.mark.parametrize(("x", "degree"), [(X6, -1), (X6, 1.5), (X6 * 1e200, 2), (X6 * 1e-200, 2)])
def test_bad_polynomial(x, degree):
    with pytest.raises(ols.InputError, match="degree|range"):
        ols.fit_polynomial(x, Y, degree)


@pytest.mark.parametrize("condition", [1, 1e6])
def test_the_fit_and_the_data_leave_each_other_alone(condition):
    X, y = problem(0, 40, 3, condition)
    w = np.linspace(1, 2, 40)
    copies = [a.copy() for a in (X, y, w)]
    fit = ols.fit(X, y, weights=w)
    for array, copy in zip((X, y, w), copies, strict=True):
        assert np.array_equal(array, copy)
    before = pickle.dumps(fit)
    X[:] = y[:] = w[:] = fit.coef[:] = 0
    assert pickle.dumps(fit) == before
    assert str(pickle.loads(before).summary()) == str(fit.summary())


def test_the_callers_decimal_context_is_irrelevant():
    with decimal.localcontext(prec=3, traps=[decimal.FloatOperation, decimal.Inexact]):
        assert digits(ols.fit_polynomial(X6, Y, 1).coef, [0.4, 31 / 35]) == 15


@pytest.mark.parametrize("condition", [1, 1e8])
def test_extra_memory_is_a_fraction_of_x(condition):
    X, y = problem(0, 200_000, 50, condition, offset=3)
    tracemalloc.start()
    ols.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 4


def test_importing_and_fitting_load_only_numpy():
    heavy = {"scipy", "sympy", "pandas", "matplotlib", "plotly", "dask", "formulaic"}
    code = (
        f"import sys, ols_lib; ols_lib.fit([1,2,3], [1,2,4]).se; print({heavy} & {{*sys.modules}})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
