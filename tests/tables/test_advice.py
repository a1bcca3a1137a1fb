"""Each message's advice is taken from its own words and followed, and must give the right table."""

import re
import warnings

import numpy as np
import pandas as pd
import pytest

import ols_lib as ols

VALUE = r"""(?:\{.*?\]\}|\[.*?\]|range\(.*?\)|True|False|'.'|\d+)"""
ARGUMENTS = "skip_rows|keep_rows|names|missing|zero|strip|text|decimal|day_first|first_year"
ADVICE = re.compile(rf"\b(?:{ARGUMENTS})={VALUE}(?:, names=\[.*?\])?")
GAP = np.nan


def column(*cells):
    return "t;y\n" + "".join(f"{t};{cell}\n" for t, cell in enumerate(cells, 1))


def days(*texts):
    return list(pd.to_datetime(texts))


def first_message(read, content, **arguments):
    with warnings.catch_warnings(action="error"):
        try:
            read(content, **arguments)
        except (ols.InputError, UserWarning) as said:
            return str(said)
    return ""


# A file, and column y after each piece of advice in turn. None is advice for another kind of file.
CASES = {
    "a dash": (column("-", "-", 3, 4), [[0, 0, 3, 4], [GAP, GAP, 3, 4], ["-", "-", "3", "4"]]),
    "a word": (column(1, "lost", 3), [[1, GAP, 3], ["1", "lost", "3"]]),
    "two words": (column(1, "lost", 3, "late", 4), [[1, GAP, 3, GAP, 4], None]),
    "a code": (column(2, 4, -999, 8), [[2, 4, GAP, 8]]),
    "a unit": (column("52 m2", "62 m2"), [[52, 62], ["52 m2", "62 m2"]]),
    "a flag": (column("12.5 p", 7, "3.25 ep"), [[12.5, 7, 3.25], None]),
    "a comma": (column(7, "1,234"), [[7, 1234], [7, 1.234], ["7", "1,234"]]),
    "a day": (column("03/04/2025"), [days("2025-04-03"), days("2025-03-04"), ["03/04/2025"]]),
    "a century": (column("13/04/45"), [days("1945-04-13"), days("2045-04-13"), ["13/04/45"]]),
    "no such date": (column("2025-02-28", "2025-02-30"), [days("2025-02-28", None), None]),
    "Namibia": (column("EU", "NA"), [["EU", GAP], ["EU", "NA"]]),
    "two spellings": (column("male", "Male", "male"), [["male", "Male", "male"]]),
    "two genotypes": (column("aa", "Aa", "aa"), [["aa", "Aa", "aa"]]),
    "long IDs": (column(10**19 + 1, 10**19 + 2), [[str(10**19 + 1), str(10**19 + 2)]]),
    "a labelled total": ("g,y\na,1\nb,2\nTotal,3\n", [[1, 2, 3]]),
    "a bare total": ("x,y\n1,2\n2,3\n3,5\n6,10\n", [[2, 3, 5], [2, 3, 5, 10]]),
    "a note": ("g,y\na,1\nb,2\nNorth and South,\n", [[1, 2, GAP]]),
    "a short row": ("x,z,y\n1,2,3\n4,5\n6,7,8\n", [[3, GAP, 8], [3, 8]]),
    "a long row": ("x,y\n1,2\n3,4,5\n6,7\n", [[2, 7]]),
    "units": ("x,y\ncm,kg\n1,2\n3,4\n", [[2, 4], None]),
    "a repeated header": ("x,y\n1,2\nx,y\n3,4\n", [[2, 4], None]),
    "a second table": ("x,y\n1,2\n3,4\n\np,q\n5,6\n", [[2, 4], None, None]),
    "a long preamble": (
        "".join(f"Setting {j},{'on' if j % 3 else j}\n" for j in range(1, 60)) + "x,y\n1,2\n3,4\n",
        [[2, 4], None],
    ),
    "a preamble of words": (
        "".join(f"Key,{w}\n" for w in "abc" * 9) + "x,y\n1,2\n3,4\n",
        [None, [2, 4]],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_each_argument_that_is_advised_settles_the_matter_in_one_step(read, name):
    content, outcomes = CASES[name]
    pieces = ADVICE.findall(first_message(read, content))
    for piece, expected in zip(pieces, outcomes, strict=True):
        if expected is not None:
            found = read(content, **eval(f"dict({piece})")).y
            assert found.astype(object).fillna("gap").tolist() == (
                pd.Series(expected, dtype=object).fillna("gap").tolist()
            ), piece


@pytest.mark.parametrize(
    ("content", "last"),
    [("1,2\n3,4\n", [2, 4]), ("x,y\n1,2,5\n3,4,6\n", [5, 6]), ("x,y,\n1,2,5\n3,4,\n", [5, GAP])],
)
def test_advised_names_lose_no_row(read, content, last):
    piece = next(
        piece for piece in ADVICE.findall(first_message(read, content)) if "names" in piece
    )
    np.testing.assert_array_equal(read(content, **eval(f"dict({piece})")).iloc[:, -1], last)


@pytest.mark.parametrize(
    ("cells", "mended", "coefficients"),
    [
        ([1, 2, -999, 4, 5], [1, 2, GAP, 4, 5], 2),
        (["1", "2", "3", "5", "5"], [1, 2, 3, 5, 5], 4),
        (
            ["2025-01-01", "2025-01-02"] * 2 + ["2025-01-09"],
            days(*["2025-01-01", "2025-01-02"] * 2, "2025-01-09"),
            3,
        ),
        (["male", "Male", "female", "female", "male"], ["male"] * 2 + ["female"] * 2 + ["male"], 3),
    ],
)
def test_a_fits_advice_on_a_table_that_pandas_made(cells, mended, coefficients):
    table = pd.DataFrame({"x": cells, "y": [1, 3, 2, 5, 4]})
    with pytest.raises(ols.InputError) as caught:
        ols.fit("y ~ x", table)
    as_it_is = re.search(r"write (\S+) in the formula", str(caught.value))[1]
    assert len(ols.fit(f"y ~ {as_it_is}", table).coef) == coefficients
    expected, scope = table.assign(x=mended), {"table": table.copy(), "pd": pd}
    exec(re.search(r"(table\S* = .*?\))\. ", str(caught.value))[1], scope)
    with warnings.catch_warnings(action="ignore"):  # of the row that has become a gap
        assert ols.fit("y ~ x", scope["table"]).coef == pytest.approx(
            ols.fit("y ~ x", expected).coef
        )
