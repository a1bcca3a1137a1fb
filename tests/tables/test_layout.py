"""Separators, headers, footers and ragged rows."""

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from ols_lib.errors import InputError

CLEAN = "kind,n,mass\ncat,1,3.5\ndog,2,1200.25\ncat,4,0.5\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
TABLE = pd.DataFrame({"kind": ["cat", "dog", "cat"], "n": [1, 2, 4], "mass": [3.5, 1200.25, 0.5]})
FORMS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "padded": CLEAN.replace(",", " ,\u00a0 ").replace("dog", ' "dog"'),
    "sep line": "sep=;\r\n" + SEMICOLONS,
    "title": "Pets\n\n" + CLEAN,
    "padded title": "Pets,,\n,,\n" + CLEAN,
    "titles with commas": "Pets, by kind, 2025\nLeeds, York, Hull\n" + SEMICOLONS,
    "title with a comma": "Pets, by kind\n" + CLEAN,
    "details": "Author:,Ann\nYear,2025\n\n" + CLEAN,
    "comments": "# one, two, three\n" + CLEAN,
    "commented header": "# " + CLEAN,
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "empty columns": "".join(f",{line.replace(',', ',,')},\n" for line in CLEAN.splitlines()),
    "trailing commas": CLEAN.replace("5\n", "5,\n"),
    "pandas index": TABLE.to_csv(),
    "R index": TABLE.set_axis([1, 2, 3]).to_csv(quoting=2),
    "R write.table": TABLE.set_axis([1, 2, 3]).to_csv(sep="\t", index_label=False),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_table(read, form):
    assert_frame_equal(read(FORMS[form]), TABLE, check_exact=True)


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("x\n1,5\n2\n3,25\n", {"x": [1.5, 2, 3.25]}),
        ("Title\n\nx\n1\n2\n", {"x": [1, 2]}),
        ("Title\nx,y\n1,5\n2,6\n", {"x": [1, 2], "y": [5, 6]}),
        (",x\n0,1.5\n1,2.5\n", {"x": [1.5, 2.5]}),
        ("a, cm;b, kg\n1,5;2,5\n", {"a, cm": [1.5], "b, kg": [2.5]}),
        ("x,tags\n1,a;b\n2,c;d\n", {"x": [1, 2], "tags": ["a;b", "c;d"]}),
        ('"body\nmass",b\n1,"p, ""q"""\n', {"body mass": [1], "b": ['p, "q"']}),
        ("land,2019,2020\nPeru,1,2\n", {"land": ["Peru"], "2019": [1], "2020": [2]}),
        (",x\nFiat,1\nAudi,2\n", {"column_A": ["Fiat", "Audi"], "x": [1, 2]}),
        ("a,b\ncat,red\ndog,tan\n", {"a": ["cat", "dog"], "b": ["red", "tan"]}),
        (
            "a,b\nAverage,1\nGood,2\nAverage,4\n",
            {"a": ["Average", "Good", "Average"], "b": [1, 2, 4]},
        ),
        ("1+1,y\n=2+2,1\n", {"1+1": ["=2+2"], "y": [1]}),
    ],
)
def test_awkward_tables(read, content, columns):
    assert read(content).to_dict("list") == columns


def test_data_under_no_name_is_pointed_out(read):
    with pytest.warns(UserWarning, match="Row 2 has data under no name.*'column_C'"):
        assert read("a,b,\n1,2,cat\n").to_dict("list") == {"a": [1], "b": [2], "column_C": ["cat"]}
    with pytest.raises(InputError, match="no name.*decimal comma.*quotation marks"):
        read("x,y,,\n1,2,5,\n2,4,,\n3,6,5,\n4,8,5,\n")
    assert read('x,y,,\n1,"2,5",\n2,4,,\n3,"6,5",\n4,"8,5",\n').y.tolist() == [2.5, 4, 6.5, 8.5]


def test_repeated_names_are_numbered_without_a_clash(read):
    with pytest.warns(UserWarning, match="'x_3'") as caught:
        assert read("x,x,x_2\n1,2,3\n").to_dict("list") == {"x": [1], "x_3": [2], "x_2": [3]}
    assert caught[0].filename.endswith("conftest.py")


@pytest.mark.parametrize(
    "footer",
    ["Total,7,1204.25", "Итого:,,1204.25\nMean,2.3,401", "\nAnn,,", "Source: Ann, 2025", "3 rows"],
)
def test_totals_and_notes_are_left_out_with_a_warning(read, footer):
    with pytest.warns(UserWarning, match="Left out .* row [56]"):
        assert_frame_equal(read(CLEAN + footer), TABLE)


def test_a_row_of_units_is_named_and_can_be_skipped(read):
    content = "Title\n\nx,y\ncm,kg\n1,2\n3,4\n"
    with pytest.raises(InputError, match=r"row 4 holds 'cm'.*skip_rows=\[4\]"):
        read(content)
    assert read(content, skip_rows=4).to_dict("list") == {"x": [1, 3], "y": [2, 4]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (" \n,,\n", "is empty"),
        ("x,y\n", "no data below"),
        ("1,2\n3,4\n", "Row 1 should name the columns"),
        ("cat,1.5\ndog,2.5\n", "Row 1 should name the columns"),
        ("x,y\n1,2\n\n3,4,5\n6,7\n", "Row 4 has 3 cells"),
        ("x,y\n1,2,5\n2,3,5\n", "Row 2 has 3 cells"),
        ("x,y\ncat,dog,5\ncow,hen,6\n", "Row 2 has 3 cells"),
        ('x,y\n1,"a\n2,b\n', "Row 2 opens a quotation"),
        pytest.param('x,y\n1,"a\n' + "2,b\n" * 40_000, "Row 2 has an enormous", id="long quote"),
    ],
)
def test_a_broken_layout_is_explained(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)
