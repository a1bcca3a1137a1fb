"""The order of time is named, or shown by the table, or the call is refused."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import ols_lib as ols
from ols_lib import datasets

WAVES = pd.DataFrame({"wave": range(1, 13), "y": [1, 2, 4, 5, 5, 4, 4, 5, 7, 10, 12, 13]})
ODD_FIRST = pd.concat([WAVES[::2], WAVES[1::2]], ignore_index=True)
DATES = pd.date_range("2020-01-01", periods=13, freq="MS")[ODD_FIRST.wave]


@pytest.mark.parametrize(
    ("table", "time"),
    [
        (WAVES, None),
        (ODD_FIRST, "wave"),
        (ODD_FIRST, list(ODD_FIRST.wave)),
        (ODD_FIRST, pd.Categorical(DATES.month_name(), DATES.sort_values().month_name(), True)),
        (ODD_FIRST.sort_values("wave"), None),
        (ODD_FIRST.assign(when=DATES), None),
        (ODD_FIRST.assign(when=DATES.date, saved=DATES[0]), None),
        (ODD_FIRST.assign(when=DATES.to_period("M")), None),
        (ODD_FIRST.set_index(DATES), None),
        (ODD_FIRST.assign(when=DATES).set_index("when", drop=False), None),
    ],
)
def test_the_rows_are_taken_in_order_of_time(table, time):
    fit, sorted_fit = ols.fit("y ~ wave", table, lags=2, time=time), ols.fit(WAVES.wave, WAVES.y)
    assert fit.se[1] == pytest.approx(0.1377, abs=5e-5)
    assert fit.durbin_watson == pytest.approx(sorted_fit.durbin_watson)
    assert_allclose(fit.y, table.y)
    scores = ols.cross_validate("y ~ wave", table, folds=3, ordered=True, time=time)
    assert_allclose(scores, ols.cross_validate(WAVES.wave, WAVES.y, folds=3, ordered=True))


@pytest.mark.parametrize(
    "table",
    [
        ODD_FIRST,
        WAVES[::-1],
        ODD_FIRST.sort_values("y"),
        ODD_FIRST.assign(number=range(12)),
        WAVES[::-1].assign(number=range(12)),
        ODD_FIRST.assign(wave=ODD_FIRST.wave**2, rownames=range(12)),
        ODD_FIRST.assign(sent=DATES, received=DATES.shift(1, "D"), number=range(12)),
    ],
)
def test_an_unknown_order_is_refused_and_the_advice_keeps_the_rows_as_they_are(table):
    for call in (
        lambda: ols.fit("y ~ wave", table, lags=2),
        lambda: ols.cross_validate("y ~ wave", table, ordered=True),
    ):
        with pytest.raises(ols.InputError, match="needs the order of time") as refusal:
            call()
    advised = eval(re.search(r"time=(\S+) vouches", str(refusal.value))[1])
    as_arrays = ols.fit(table.wave.to_numpy(), table.y.to_numpy(), lags=2)
    assert_allclose(ols.fit("y ~ wave", table, lags=2, time=advised).se, as_arrays.se)


def test_shuffled_columns_of_a_table_are_not_taken_for_arrays():
    rows = datasets.engel().sample(50, random_state=0)
    with pytest.raises(ols.InputError, match="needs the order of time"):
        ols.fit(rows.income, rows.food, lags=2)


def test_a_panel_has_no_lags_but_can_be_tested_on_later_years():
    firms = datasets.grunfeld().assign(number=range(220))
    with pytest.raises(ols.InputError, match="'year' does not run forward"):
        ols.fit("invest ~ value", firms, lags=2)
    with pytest.raises(ols.InputError, match="as cluster="):
        ols.fit("invest ~ value", firms, lags=2, time="year")
    assert_allclose(
        ols.cross_validate("invest ~ value", firms, ordered=True, time="year"),
        ols.cross_validate("invest ~ value", firms, ordered=True, groups="year"),
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ols.fit("y ~ wave", WAVES, time=list("abcdefghijkl")), "time holds text"),
        (lambda: ols.fit("y ~ wave", WAVES, time=[np.nan, *range(11)]), "time has a gap in row 0"),
        (lambda: ols.fit("y ~ wave", WAVES, time=[1, 2]), "time has 2"),
        (lambda: ols.cross_validate("y ~ wave", WAVES, time="wave"), "goes with ordered=True"),
    ],
)
def test_bad_times(call, message):
    with pytest.raises(ols.InputError, match=message):
        call()
