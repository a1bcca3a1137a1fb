"""Numbers, dates, categories and gaps."""

import unicodedata
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import ols_lib as ols

MONTHS = pd.date_range("2024", periods=12, freq="MS")


@pytest.fixture
def column(read):
    """Read cells as column x of a file separated by semicolons. The first is in row 2."""

    def read_cells(*cells, **arguments):
        return read("x;y\n" + "".join(f"{cell};a\n" for cell in cells), **arguments).x

    return read_cells


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\u00a0234,5", 1234.5),
        ("1\u202f234\u202f567", 1234567),
        ("1'234.5", 1234.5),
        ("1,234,567", 1234567),
        ("12,34,567", 1234567),
        ("0,123", 0.123),
        ("−1,5E−03", -0.0015),
        ("+.5", 0.5),
        ("1.1%", 0.011),
        ("-$1,200.50", -1200.5),
        ("($12.50)", -12.5),
        ("1 200,50 руб.", 1200.5),
        ("12 €", 12),
        ("-Inf", -np.inf),
        ("9007199254740993", 9007199254740993),
        ("1" + "0" * 30, 1e30),
    ],
)
def test_spellings_of_a_number(column, cell, value):
    result = column(cell)
    assert result.tolist() == [value]
    assert result.dtype == type(value)


@pytest.mark.parametrize("mark", ".,")
def test_numbers_are_correctly_rounded(column, mark):
    digits = np.random.default_rng(0).integers(10**17, 10**18, size=(500, 2))
    cells = [f"{a % 1000}.{b}" for a, b in digits]
    exact = [Fraction(cell) for cell in cells]
    cells = [cell.replace(".", mark) for cell in cells]
    assert column(*cells).tolist() == [float(value) for value in exact]
    assert column(*(c + "%" for c in cells)).tolist() == [float(value / 100) for value in exact]


@pytest.mark.parametrize(
    ("cell", "point", "comma"), [("1,234", 1234, 1.234), ("1.234", 1.234, 1234)]
)
def test_a_doubtful_mark_needs_the_argument(column, refusal, cell, point, comma):
    refusal(lambda: column("7", cell), r"'x', .*ambiguous.*decimal='\.'")
    assert column(cell, decimal=".")[0] == point
    assert column(cell, decimal=",")[0] == comma


def test_the_rest_of_the_file_settles_the_mark(read, refusal):
    assert read("x;y\n1,234;2,5\n").x[0] == 1.234
    assert read("x;y\n1,234;2.5\n").x[0] == 1234
    assert read("x,y\n1.234,2\n").x[0] == 1.234
    refusal(lambda: read('x,y\n"1,234",2\n'), "ambiguous")


@pytest.mark.parametrize(
    "gap", ["", "NA", "n/a", "NaN", "None", "NULL", "?", ":", "#DIV/0!", "н/д"]
)
def test_gaps_among_numbers_and_dates(column, gap):
    np.testing.assert_array_equal(column(1, gap, 3), [1, np.nan, 3])
    assert column("2025-01-02", gap).isna().tolist() == [False, True]


def test_a_stray_word_is_named_and_can_be_settled_either_way(column, refusal):
    cells = [1, 2, "lost", 4]
    refusal(lambda: column(*cells), r"'x', .* holds 'lost'.*missing={'x': \['lost'\]}")
    np.testing.assert_array_equal(column(*cells, missing=["lost"]), [1, 2, np.nan, 4])
    assert column(*cells, text=["x"]).tolist() == ["1", "2", "lost", "4"]


def test_a_code_for_a_gap_matches_by_value(column):
    assert column("-999,0", "1,5", "-999", missing=-999).isna().tolist() == [True, False, True]


def test_categories_that_look_like_gaps(column):
    assert column("None", "Low", "Na").tolist() == ["None", "Low", "Na"]
    assert column("+", "-").tolist() == ["+", "-"]
    assert column("EU", "NA", text="x").tolist() == ["EU", "NA"]
    assert column("EU", "NA", missing="NA").isna().tolist() == [False, True]
    sex = column("male", "NA", "")
    assert sex.dtype == pd.Series(["text"]).dtype and sex.isna().tolist() == [False, True, True]


@pytest.mark.parametrize(
    "other", ["Malé", "malé.", "ｍａｌé", unicodedata.normalize("NFD", "malé"), "MALÉ"]
)
def test_two_spellings_of_a_category_are_joined(column, other):
    with pytest.warns(UserWarning, match="now joined"):
        assert column("malé", other, "female", "malé").nunique() == 2


def test_a_capital_that_may_matter_is_left_to_the_caller(column, refusal):
    with pytest.warns(UserWarning, match="'Aa' but also 'aa'"):
        table = column("aa", "Aa", "aa").to_frame().assign(y=[1, 2, 4])
    with pytest.raises(ols.InputError, match="'Aa' but also 'aa'"):
        ols.fit("y ~ x", table)
    assert column("Aa", "AA", text="x").nunique() == 2


def test_an_empty_named_column_is_all_gaps(column):
    result = column("", "NA")
    assert result.dtype == float and result.isna().all()


@pytest.mark.parametrize(
    "cell",
    ["2025-04-13", "2025/4/13", "13/04/2025", "4/13/25", "13.04.25", "13-Apr-25", "April 13, 2025"],
)
def test_spellings_of_a_date(column, cell):
    result = column(cell)
    assert result.dtype == "datetime64[us]" and result[0] == pd.Timestamp(2025, 4, 13)


@pytest.mark.parametrize(
    "cell",
    [
        "13.04.2025 14:05",
        "4/13/2025 2:05 PM",
        "2025-04-13T15:05+01:00",
        "2025-04-13 14:05:00 UTC",
        "2025/04/13 5:05:00 PM GMT+3",
        "2025-04-13 8:35 GMT-05:30",
    ],
)
def test_times_of_day(column, cell):
    assert column(cell)[0] == pd.Timestamp(2025, 4, 13, 14, 5)


def test_a_doubtful_date_needs_evidence_or_the_argument(column, read, refusal):
    refusal(lambda: column("03/04/2025"), "holds '03/04/2025'.*day_first=True")
    assert column("03/04/2025", day_first=True)[0].month == 4
    assert column("03/04/2025", day_first=False)[0].month == 3
    assert column("03/04/2025", "03/14/2025")[0].month == 3
    assert column("03.04.2025")[0].month == 4
    assert read("a,b\n03/04/2025,14/04/2025\n").a[0].month == 4


@pytest.mark.parametrize(
    ("cells", "arguments", "message"),
    [
        (["1.5", "2,5"], {}, "mixes decimal commas"),
        (["5%", "0.2"], {}, "units differ"),
        (["$5", "€6"], {}, "units differ"),
        (["12 kg", "3.5 kg"], {}, "strip="),
        (["1.5", "2.5", "nd", "nd", "nd"], {}, r"holds 'nd'.*\(3 cells"),
        (["1.5", "1_000", "2"], {}, "not a number"),
        (["1,5", "01.май", "2,5"], {}, "not a number"),
        (["2025-01-02", "soon", "2025-01-03"], {}, "holds 'soon', which is not a date"),
        (["2025-01-02", "2025-02-30"], {}, "02-30.*not a real date"),
        (["13/01/2025", "01/13/2025"], {}, "01/13.*not a real date"),
        (["5:30", "6:10", "5:30"], {}, "holds '5:30', which is not a time"),
        (["2024-03-11 10:00 EST", "2024-03-12 10:00 EST"], {}, "not a time"),
        (["1,5 p", "2,5", "3,5"], {}, "strip="),
        (["EU", "NA"], {}, "holds 'NA', which could be a gap or a code"),
    ],
)
def test_a_doubtful_column_is_explained(column, refusal, cells, arguments, message):
    refusal(lambda: column(*cells, **arguments), message)


@pytest.mark.parametrize(
    "form",
    ["2024-{:02}", "2024/{:02}", "2024M{:02}", "{}/2024", "{:02}-2024"],
)
def test_months_in_figures(column, form):
    result = column(*map(form.format, range(1, 13)), "")
    assert result.dtype == "datetime64[us]" and pd.isna(result[12])
    assert result[:12].tolist() == MONTHS.tolist()


@pytest.mark.parametrize("form", ["{} 2024", "{}-2024", "2024 {}", "{} 2024 г."])
@pytest.mark.parametrize(
    "names",
    [
        " ".join(MONTHS.month_name()),
        "Jan Feb Mar Apr May Jun Jul Aug Sept Oct Nov Dec",
        "Январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
        "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
        "янв. февр. мар. апр. май июн. июл. авг. сент. окт. нояб. дек.",
    ],
)
def test_months_in_words(column, form, names):
    assert column(*map(form.format, names.split())).tolist() == MONTHS.tolist()


@pytest.mark.parametrize(
    "cells",
    [
        ["2019-20", "2020-21"],
        ["2009-10", "2010-11", "2011-12"],
        ["2010/11", "2011/12", "2012/13"],
        ["2000-04", "2005-09"],
        ["1234-01", "1234-02"],
        ["марка 2024", "майор 2024"],
    ],
)
def test_seasons_and_codes_are_not_months(column, cells):
    assert column(*cells).tolist() == cells


def test_months_among_other_things(column, read, refusal):
    assert column("2011-11", "2011-12", "2012-01")[1] == pd.Timestamp(2011, 12, 1)
    assert list(read("land,2024-01,2024-02\nPeru,1,2\n")) == ["land", "2024-01", "2024-02"]
    refusal(lambda: column("Jan-24", "Feb-24"), "a month or a day. Write the year in full")
    cells = ["2024-01", "soon", "2024-03"]
    refusal(lambda: column(*cells), r"not a month.*missing={'x': \['soon'\]}")
    assert column(*cells, missing=["soon"])[2] == MONTHS[2]


def test_months_with_a_full_stop_are_not_decimals(column):
    months = column("11.2022", "12.2022", "01.2023", "02.2023")
    assert months.tolist() == list(pd.date_range("2022-11", periods=4, freq="MS"))
    assert column("1.2022", "1.2023").tolist() == [1.2022, 1.2023]


def test_a_date_of_birth_is_not_in_the_future(column):
    assert column("13/04/55")[0].year == 1955


def test_answers_in_bands_are_categories(column, refusal):
    assert ols.fit("y ~ x", {"x": column(*[0, 1, 2, "3+"] * 4), "y": range(16)}).rank == 4
    refusal(lambda: column(*["<0.5", "0.7", "0.9"] * 5), "not a plain number")
