"""Dashes and codes among numbers: each is pointed out, and the advice works when followed."""

import re
import warnings
from pathlib import Path

import numpy as np
import pytest

import ols_lib as ols
from ols_lib import datasets


def listed(values):
    return "t;y\n" + "".join(f"{t};{y}\n" for t, y in enumerate(values, 1))


def advised(read, content, argument):
    with pytest.warns(UserWarning, match="Column 'y', row [34]") as caught:
        table = read(content)
    return table, {argument: eval(re.search(rf"{argument}=(\{{.*?\}})", str(caught[0].message))[1])}


@pytest.mark.parametrize("code", [-99.99, -999, 9999, -9999.0, -9, 999.9, -999.25, 9998])
def test_a_code_for_a_gap(read, code):
    content = listed([310.2, code, 312.1, 313.0, 314.2, code]).replace(";", ",")
    table, advice = advised(read, content, "missing")
    assert table.y[1] == code and advice == {"missing": {"y": [code]}}
    assert ols.fit("y ~ t", read(content, **advice).dropna()).coef[1] == pytest.approx(69 / 70)


@pytest.mark.parametrize("values", [[-30, "-99,9", 40, 5], [1, 98, 99, 5, 2], [3, -999, 9999, 7]])
def test_the_advice_covers_every_code(read, values):
    table = read(listed(values), **advised(read, listed(values), "missing")[1])
    assert table.y.abs().max() <= 40


def test_a_fit_refuses_a_code_until_it_is_named_or_called_real(read):
    content = listed([2, 4, -999, 8, 10, 12])
    table, advice = advised(read, content, "missing")
    for data in (("y ~ t", table), (table.t, table.y)):
        with pytest.raises(ols.InputError, match="-999.*far from its other values"):
            ols.fit(*data)
    assert ols.fit("y ~ t", read(content, **advice).dropna()).coef[1] == pytest.approx(2)
    assert ols.fit("I(y) ~ t", table).coef[1] == pytest.approx(30.714, abs=0.001)


def test_a_code_that_is_an_ordinary_value_elsewhere(read):
    table = read("score,kids\n95,1\n-1,2\n100,-1\n80,0\n", missing={"kids": [-1]})
    np.testing.assert_array_equal(table.T, [[95, -1, 100, 80], [1, 2, np.nan, 0]])


@pytest.mark.parametrize(
    "values", [[60, 99, 85], [-9, -4, 10], [120, 999, 800], [99, 150, 400], [97.1, 97.2, 98, 97.0]]
)
def test_ordinary_nines_pass_quietly(read, values):
    assert read(listed(values)).y.tolist() == values


@pytest.mark.parametrize(
    "path", sorted(Path(datasets.__file__).parent.glob("*.csv")), ids=lambda p: p.stem
)
def test_the_course_data_holds_no_codes(path):
    with warnings.catch_warnings(action="error"):
        ols.read_table(path)


@pytest.mark.parametrize("dash", ["-", "--", "–", "—", "−"])
def test_a_dash_is_zero_or_a_gap(read, dash):
    content = listed(["+0.4", dash, "-0.2", dash, "+0.6"])
    table, advice = advised(read, content, "zero")
    with pytest.raises(ols.InputError, match="among its numbers"):
        ols.fit("y ~ t", table)
    assert ols.fit("y ~ t", read(content, **advice)).coef == pytest.approx([0.04, 0.04])
    gappy = read(content, **advised(read, content, "missing")[1])
    np.testing.assert_array_equal(gappy.y, [0.4, np.nan, -0.2, np.nan, 0.6])


def test_zero_touches_only_numbers(read):
    table = read("n,share,kind,day\n2,5%,a,2025-01-02\n-,tr,-,-\n", zero=["-", "tr"])
    assert table.n.dtype == "int64" and table.iloc[1, :2].tolist() == [0, 0]
    assert table.iloc[1, 2:].isna().all()
