"""Files as other programs export them: each is read rightly, or its advice works when followed."""

import re
import zipfile
from datetime import timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest

import ols_lib as ols

X, Y = [1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 6]
BODY = "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True))
LINE = [0.4, 31 / 35]


def advised_rows(read, content, cause):
    with pytest.raises(ols.InputError, match=cause) as caught:
        read(content)
    return eval(re.search(r"skip_rows=(\[.*?\]|range\(.*?\))", str(caught.value))[1])


@pytest.mark.parametrize("name", ["BMI", "MZ", "ID3", "PAR1", "GIF89a", "BMI und Körpergröße"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_header_that_begins_like_a_binary_format(read, name, encoding):
    assert read(f"{name},y\n{BODY}".encode(encoding)).to_dict("list") == {name: X, "y": Y}


def test_one_year_as_a_name(read):
    assert read("country,2021\nPeru,3.5\nChad,1\n")["2021"].tolist() == [3.5, 1]
    with pytest.raises(ols.InputError, match="should name the columns"):
        read("Peru,2021\nChad,2020\n")


@pytest.mark.parametrize("odd", ["pending", "1,234", "12 kg", "03/04/2025", "5:30"])
def test_a_column_that_is_not_used_never_stops_a_fit(read, odd):
    spare = [7, 8, odd, 9, 7, 7] if odd[-1].isalpha() else [odd] * 6
    with pytest.warns(UserWarning, match="'spare'"):
        table = read(pd.DataFrame({"x": X, "y": Y, "spare": spare}).to_csv(index=False))
    assert table["spare"][2] == odd
    assert ols.fit("y ~ x", table).coef == pytest.approx(LINE)
    with pytest.raises(ols.InputError, match="Column 'spare', index"):
        ols.fit("y ~ .", table[1:])
    assert ols.fit("y ~ spare", table.assign(spare=X)).coef == pytest.approx(LINE)


@pytest.mark.parametrize("labels", [[2, 5, 8, 9, 14, 20], [5, 0, 3, 1, 2, 4], list("pqrstu")])
def test_saved_row_labels_are_not_a_predictor(read, labels):
    table = read(pd.DataFrame({"x": X, "y": Y}, labels).to_csv())
    fit = ols.fit("y ~ .", table)
    assert fit.coef == pytest.approx(LINE)
    assert "'column_A' holds row labels" in str(fit.summary())
    assert table["column_A"].tolist() == labels


@pytest.mark.parametrize("form", ["0:0{}:00", "0 days 00:0{}:00", "2024-03-11 10:0{}:00 UTC"])
def test_repeated_times_are_one_column(read, form):
    table = read("t,y\n" + "".join(f"{form.format(k)},{3 * k}\n" for k in X * 2))
    assert ols.fit("y ~ t", table).coef[1:] == pytest.approx([3 * 24 * 60])


@pytest.mark.parametrize("form", ["[h]:mm:ss", "h:mm:ss", "mm:ss.0"])
def test_cells_formatted_as_durations(tmp_path, form):
    spans = [timedelta(hours=26, minutes=3), timedelta(minutes=5), timedelta(seconds=61.5)]
    book = openpyxl.Workbook()
    book.active.append(["t", "y"])
    for row, span in enumerate(spans, 2):
        book.active.append([span.total_seconds() / 86400, 1])
        book.active.cell(row, 1).number_format = form
    book.save(tmp_path / "t.xlsx")
    assert ols.read_table(tmp_path / "t.xlsx").t.tolist() == spans


def test_strict_open_xml_is_named(workbook, tmp_path):
    usual = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    path, strict = workbook(Data=[["x", "y"], [1, 2]]), tmp_path / "strict.xlsx"
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(strict, "w") as new:
        for name in old.namelist():
            part = old.read(name).replace(usual, b"http://purl.oclc.org/ooxml/spreadsheetml/main")
            relations = b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
            purl = b"http://purl.oclc.org/ooxml/officeDocument/relationships"
            new.writestr(name, part.replace(relations, purl))
    with pytest.raises(ols.InputError, match="Strict Open XML.*Excel Workbook"):
        ols.read_table(strict)


def test_a_survey_with_three_rows_of_names(read):
    ids = '"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"'
    content = f"x,y\nHow old are you?,How many pets?\n{ids}\n{BODY}"
    rows = advised_rows(read, content, "row 2 holds 'How old")
    assert read(content, skip_rows=rows).to_dict("list") == {"x": X, "y": Y}


def test_flagged_numbers_are_not_called_gaps(read, refusal):
    content = "geo,x\nAT,12.5 p\nBE,:\nBG,7\nCY,3.25 ep\nCZ,: c\nDE,8.5\n"
    message = refusal(lambda: read(content), "'12.5 p'.*strip=")
    assert "missing=" not in message
    table = read(content, strip=eval(re.search(r"strip=(\{.*?\})", message)[1]))
    np.testing.assert_array_equal(table.x, [12.5, np.nan, 7, 3.25, np.nan, 8.5])


def test_a_header_among_comments(read):
    notes = "# SOURCE: a weather service\n# TG = mean temperature, in tenths, by day\n#\n"
    table = read(f"{notes}# STN,YYYYMMDD,   TG\n# \n  260,20240101,   78\n  260,20240102,  -5\n")
    assert table.to_dict("list") == {
        "STN": [260, 260],
        "YYYYMMDD": [20240101, 20240102],
        "TG": [78, -5],
    }


@pytest.mark.parametrize(
    "second",
    [
        "\nprice,stock\n10,20\n30,40\n",
        "\nSecond year\nprice,stock\n10,20\n30,40\n",
        "\ntown,people,area\nYork,20,3\nHull,40,5\n",
        "\ntown\nYork,20\nHull,40\n",
    ],
)
def test_two_tables_in_one_file(read, second):
    content = f"x,y\n{BODY}{second}"
    rows = advised_rows(read, content, "second table")
    assert read(content, skip_rows=rows).to_dict("list") == {"x": X, "y": Y}


def test_two_files_joined_with_their_headers(read):
    content = f"x,y\n{BODY}" * 2
    assert read(content, skip_rows=advised_rows(read, content, "repeated")).x.tolist() == X * 2


@pytest.mark.parametrize("title", ["", "Bench A\n\n", "# bench A, run 2\n"])
@pytest.mark.parametrize("form", ["{},{}\n", "{}\t{}\r\n", "{},{},\n", ",{},{}\n"])
def test_a_file_with_no_header(read, title, form):
    content = title + "".join(map(form.format, [0.0, 0.5, 1.0, 1.5], [1.1, 2.0, 3.1, 3.9]))
    if "#" not in title:  # a comment as wide as the data passes for its names
        with pytest.raises(ols.InputError, match=r"names=\['x1', 'x2'\]"):
            read(content)
    assert ols.fit("x2 ~ x1", read(content, names=["x1", "x2"])).coef == pytest.approx([1.1, 1.9])


def test_names_lose_no_row(read):
    assert read("1,\n2,5\n3,6\n", names=["x", "y"]).x.tolist() == [1, 2, 3]
    assert read("cat,red\ndog,tan\n", names=["x", "y"]).x.tolist() == ["cat", "dog"]
    assert read("1,5\n2,5\n", names="x", decimal=",").x.tolist() == [1.5, 2.5]


@pytest.mark.parametrize(
    "preamble",
    [
        "Device,Bench A\nTime,600\n",
        "Time,600\nDevice,Bench A\n",
        "Time,600\n",
        "Run 4\nDevice,Bench A\nDate,2025-04-13\nOperator,Ann\n\n",
        "".join(f"Setting {letter},1\n" for letter in "ABCDEFGHIJ"),
    ],
)
def test_lines_of_key_and_value_above_the_names(read, preamble):
    content = f"{preamble}Channel,Counts\n1,5\n2,7\n3,9\n4,11\n"
    table = read(content, skip_rows=advised_rows(read, content, "seems to name the columns"))
    assert ols.fit("Counts ~ Channel", table).coef == pytest.approx([3, 2])


def test_a_preamble_of_words_alone(read):
    content = f"Device,Bench A\nOperator,Ann\nx,y\n{BODY}"
    with pytest.raises(ols.InputError, match=r"names are in row 3, pass skip_rows=\[1, 2\]"):
        read(content)
    assert read(content, skip_rows=[1, 2]).to_dict("list") == {"x": X, "y": Y}


@pytest.mark.parametrize(
    "content",
    [
        "N T\n1 273\n2 283\n3 293\n",
        "  N     T\n  1   273\n  2   283\n  3   293\n",
        "N\tT\n1 273\n2\t283\n3 \t293\n",
        "# N T\n1 273\n2 283\n3 293\n",
        "Spectro 2000\0\0\0\0\nN\tT\n1\t273\n2\t283\n3\t293\n",
    ],
)
def test_columns_as_an_instrument_writes_them(read, content):
    assert read(content).to_dict("list") == {"N": [1, 2, 3], "T": [273, 283, 293]}


def test_spaces_and_tabs_mixed_in_one_row(read):
    table = read("t V\tI\n1 2.5\t7\n2 3.5\t8\n")
    assert table.to_dict("list") == {"t": [1, 2], "V": [2.5, 3.5], "I": [7, 8]}


def test_a_merged_cell_fills_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in zip(["g", "a", None, None, "b", None, None], ["y", 1, 2, 3, 7, 8, 12], strict=True):
        book.active.append(row)
    book.active.merge_cells("A2:A4")
    book.active.merge_cells("A5:A7")
    book.save(tmp_path / "t.xlsx")
    assert ols.fit("y ~ g", ols.read_table(tmp_path / "t.xlsx")).coef == pytest.approx([2, 7])


def test_one_accent_is_not_taken_for_cyrillic(read):
    assert read("shop;y\ncafé;1\nbar;2\n".encode("cp1252")).shop[0] == "café"
    with pytest.raises(ols.InputError, match="encoding=1252"):
        read("x,y\n1,2\n", encoding=1252)


def test_a_doubt_survives_a_merge(read):
    with pytest.warns(UserWarning, match="ambiguous"):
        table = read('id,x\n1,"1,200"\n2,"2,500"\n3,"1,200"\n')
    with pytest.raises(ols.InputError, match="'1,200', which is ambiguous"):
        ols.fit("y ~ x", table.merge(pd.DataFrame({"id": [1, 2, 3], "y": [1, 3, 2]})))
