"""Encodings, workbooks, limits and arguments."""

import re
import zipfile
from datetime import datetime

import openpyxl
import pytest
from pandas.testing import assert_frame_equal

from ols_lib import read_table
from ols_lib.errors import InputError
from ols_lib.tables import grid

RUSSIAN = ["Масса;Длина", "год;цена", "Рост, см;Вес, кг", "ПЛОЩАДЬ;ЦЕНА", "x;вид"]
WESTERN = ["Größe;Gewicht", "Température;durée", "Précipitation;année", "Höhe;Länge", "£;°C"]


@pytest.mark.parametrize("rows", [1, 400])
@pytest.mark.parametrize(
    ("header", "code_page"), [(h, "cp1251") for h in RUSSIAN] + [(h, "cp1252") for h in WESTERN]
)
def test_encodings_are_recognised(read, header, code_page, rows):
    content = header + "\r\n" + "1\u00a0234,5;2\r\n" * rows
    for encoding in (code_page, "utf-8", "utf-8-sig", "utf-16"):
        table = read(content.encode(encoding))
        assert list(table) == header.split(";")
        assert table.iloc[-1].tolist() == [1234.5, 2]


@pytest.mark.parametrize("header", ["año;niño", "café;y"])
def test_a_code_page_with_too_few_letters_to_go_on_can_be_named(read, header):
    content = f"{header}\n1;2\n"
    assert list(read(content)) == header.split(";")
    assert read(content.encode("cp1252")).to_numpy().tolist() == [[1, 2]]
    assert list(read(content.encode("cp1252"), encoding="cp1252")) == header.split(";")


def test_another_encoding_can_be_named(read):
    assert list(read("Długość;y\n1;2\n".encode("cp1250"), encoding="cp1250")) == ["Długość", "y"]


def test_a_workbook_gives_the_same_table_as_text(read, workbook):
    rows = [
        ["Survey"],
        [],
        [None, "day", "n", "mass", "typed", "ok"],
        [None, datetime(2025, 4, 3), 1, 1.234, " 2,5 ", True],
        [],
        [None, datetime(2025, 4, 5, 6), "2", "#DIV/0!", 1.125, False],
    ]
    content = "day,n,mass,typed,ok\n2025-04-03,1,1.234,2.5,TRUE\n2025-04-05 06:00,2,,1.125,FALSE"
    assert_frame_equal(
        read_table(workbook(Notes=[["Read me"]], Data=rows, Empty=[])),
        read(content),
        check_exact=True,
    )


def test_workbook_rows_are_numbered_as_on_screen(workbook):
    path = workbook(Data=[[], ["x", "y"], [1, 2], [], [3, 4], [5, "lost"]])
    with pytest.warns(UserWarning, match="row 6 holds 'lost'"):
        read_table(path)


def test_several_sheets_need_a_choice(workbook):
    path = workbook(One=[["x"], [1]], Two=[["x"], [2]])
    with pytest.raises(InputError, match="sheet='One'"):
        read_table(path)
    with pytest.raises(InputError, match=r"no sheet named 'Three'.*\['One', 'Two'\]"):
        read_table(path, sheet="Three")
    assert read_table(path, sheet="Two").x[0] == 2


def test_a_formula_gives_its_saved_result(workbook, tmp_path):
    path = workbook(Data=[["x", "y"], [1, "=A2*2"]])
    with pytest.raises(InputError, match="B2 holds a formula with no saved result"):
        read_table(path)
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>2.5</v>", old.read(name)))
    assert read_table(tmp_path / "saved.xlsx").y[0] == 2.5


def test_an_empty_chart_sheet_is_passed_over(workbook):
    book = openpyxl.load_workbook(path := workbook(Data=[["x", "y"], [1, 2]]))
    book.create_chartsheet("Chart", 0)
    book["Data"].print_area = "A1:B2"  # which is filed under the sheet's place in the workbook
    book.save(path)
    assert read_table(path).to_dict("list") == {"x": [1], "y": [2]}


def test_escapes_in_a_workbook_are_undone(workbook):
    path = workbook(Data=[["body_x000D_\nmass", "kind"], ["2_x000D_", "cat_x000D_\n"]])
    assert read_table(path).to_dict("list") == {"body mass": [2], "kind": ["cat"]}


def test_a_file_past_the_limit_is_refused(tmp_path):
    with open(tmp_path / "big.csv", "wb") as file:
        file.truncate(grid.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="ols.fit_chunks"):
        read_table(tmp_path / "big.csv")


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_CELLS"])
def test_a_workbook_past_a_limit_is_refused(workbook, monkeypatch, limit):
    monkeypatch.setattr(f"ols_lib.tables.workbook.{limit}", 3)
    with pytest.raises(InputError, match="ols.fit_chunks"):
        read_table(workbook(Data=[["x", "y"], [1, 2]]))


def test_a_path_that_is_not_a_file(tmp_path):
    for path, message in [(tmp_path / "no.csv", "not found"), (tmp_path, "folder"), (3, "path")]:
        with pytest.raises(InputError, match=message):
            read_table(path)


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", {}, r"old \.xls"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", {}, "not a CSV"),
        (b"\x98\x81\x8d", {}, "cannot be read as text"),
        ("<!DOCTYPE html>\n<p>a,b</p>", {}, "not a CSV"),
        ("é\n1", {"encoding": "ascii"}, "cannot be read as text"),
        ("x\n1", {"encoding": "runes"}, "encoding='runes'"),
        ("x\n1", {"sheet": "One"}, "has no sheets"),
        ("x\n1", {"text": ["y"]}, r"the columns are \['x'\]"),
        ("x\n1", {"decimal": ";"}, "decimal must be"),
        ("x\n1", {"day_first": "yes"}, "day_first must be"),
        ("x\n1", {"zero": [-9]}, "neither numbers nor in missing"),
        ("x\n1", {"zero": "-", "missing": "-"}, "neither numbers nor in missing"),
        ("1,2\n3,4", {"names": ["x"]}, "names has 1 .* has 2 column"),
        ("a,b\n1,2\n3,4", {"names": ["x", "y"]}, r"row 1 holds 'a'.*skip_rows=\[1\]"),
        ("x\n1", {"skip_rows": [0]}, "start at 1"),
    ],
)
def test_a_bad_file_or_argument_is_explained(read, content, arguments, message):
    with pytest.raises(InputError, match=message):
        read(content, **arguments)


def test_a_control_character_in_a_small_file_does_not_hide_the_rest(tmp_path):
    (path := tmp_path / "odd.csv").write_bytes(b"a,b\n1,\x01\x02\x03\n")
    assert read_table(path)["a"].tolist() == [1]
