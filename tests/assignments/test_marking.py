"""The command that marks, against a key whose values are known."""

import re
import subprocess
import sys
import zipfile
from io import BytesIO

import openpyxl
import pytest

from ols_lib.assignments import key
from ols_lib.assignments.judging import judge, readings
from ols_lib.assignments.key import Answer, Student
from ols_lib.assignments.names import file_name
from ols_lib.exercises import typed_numbers
from tests.assignments.conftest import key_of, totals, xlsx
from tests.exercises.number_cases import CASES

SLOPE = Answer(1.234, 0.00617, "mm", "dividing by n", 1.5)
PAPER = {"3.1a": SLOPE, "3.1b": Answer(-20.5, 0.1, "%", "losing the sign", 20.5)}


@pytest.fixture
def marked(tmp_path, capsys):
    """Mark some files. No draw could give this key, so the marks must come from the file."""
    (tmp_path / "teacher").mkdir()
    codes = {"Zoë Müller": "ZZZ-MMM", "Li Wei": "LLL-WWW", "Bo Ray": "BBB-RRR", "=1+1": "PLS-NNN"}
    right = {name: Student(name, name, {}, code, PAPER) for name, code in codes.items()}
    (tmp_path / "teacher/key.json").write_bytes(key.dumps(right).encode())

    def run(*files, options=(), made_for=()):
        stems = [f"answers-{file_name(name)} (1)" for name in made_for] or range(len(files))
        paths = [tmp_path / f"{stem}.csv" for stem in stems]
        for path, saved in zip(paths, files, strict=True):
            path.write_bytes(saved.encode() if isinstance(saved, str) else saved)
        return totals(capsys, tmp_path, *paths, *options)

    return run


@pytest.mark.parametrize(
    ("cell", "decimal", "habit", "kind"),
    [
        *((c, None, None, "right") for c in (1.234, "1.234", "1,23", "1.234 mm", "123,4E-2")),
        *((c, None, None, "wrong") for c in ("1.25", "-1.234", "1234", "9,876", "1e999", "0")),
        *((c, None, None, "blank") for c in ("", "-", "N/A", "?", "#DIV/0!")),
        *((c, None, None, "to check") for c in ("no idea", "1.234 or 1.5", "=1+0.234", "1.234 km")),
        ("1,234", None, None, "to check"),
        ("1,234", None, ",", "right"),
        ("1,234", None, ".", "to check"),
        ("1,234", ",", ".", "right"),
        ("1,234", ".", ",", "wrong"),
        ("1.234", None, ",", "right"),
        *((c, None, None, "right") for c in ("617/500", "12.34×10⁻¹", "123.4%", "１.２３４")),
        *((c, None, None, "to check") for c in ("(1.234)", "inf", "1.234" + "0" * 200 + " or 2")),
        ("1.23", ",", None, "right"),
    ],
)
def test_a_cell(cell, decimal, habit, kind):
    assert judge(cell, SLOPE, decimal, habit).kind == kind


def test_cells_are_read_as_the_pages_boxes_read_them():
    for number, text, _ in CASES:
        unit = "%" if number.in_percent else ""
        assert readings(text, unit) == typed_numbers.readings(text, number.in_percent), text


def test_a_cell_formatted_as_a_percentage_is_read_as_it_is_shown(marked):
    book, saved = openpyxl.Workbook(), BytesIO()
    for row in (["Name", "3.1a", "3.1b"], ["Zoë Müller", 1.234, -0.205], ["Li Wei", 1.234, -0.205]):
        book.active.append(row)
    book.active["B2"].number_format = book.active["C2"].number_format = "0.0%"
    book.save(saved)
    assert marked(saved.getvalue())[0] == "2 1 - -"


@pytest.mark.parametrize(
    "saved",
    [
        "Name,3.1a,3.1a [Score],3.1a [Feedback],3.1b C?,3.1b C? [Score]\n"
        "Zoe Muller,1.234,0 / 1,,-20.5,1",
        "ID,Email,Name,Name2,3.1a,Points - 3.1a,3.1b\n1,anonymous,,Zoë Müller,1.234,0,-20.5",
        "ID,Name,Please give your name,3.1a,3.1b\n1,,Zoë Müller,1.234,-20.5",
        "Имя;Задача 3.1а;3,1 б\nZоё Müller;1.234;-20.5",  # with some Cyrillic letters
        "Your code,3.1a,3.1b\nzzz mmm,1.234,-20.5",
        "Name,Code,3.1a,3.1b\nZoë Müller,STAT101,1.234,-20.5",
    ],
)
def test_a_web_forms_export(marked, saved):
    assert marked(saved)[0] == "2 - - -"


def test_another_heading_for_the_names_can_be_given(marked):
    saved = "Nimi,3.1a,3.1b\nLi Wei,1.234,-20.5"
    with pytest.raises(SystemExit, match="--names HEADING"):
        marked(saved)
    assert marked(saved, form("Bo Ray"), options=["--names", "Nimi"])[0] == "- 2 2 -"


def test_a_total_that_awaits_the_teacher_does_not_look_final(marked):
    printed = marked(form("Li Wei", "about 1.2"), form("Bo Ray").replace("3.1b", "3.1d"))[1]
    assert "  ? of 2  Li Wei  (1 so far, and 1 to check)" in printed
    assert "  ? of 2  Bo Ray  (1 so far, and 1 to check)" in printed


def test_the_usual_slip_is_named():
    assert judge("1,501", SLOPE, None, None).remark == "may come from dividing by n"


@pytest.mark.parametrize(
    "saved",
    [
        "Name,3.1a,3.1b\nZoë Müller,1.234,-20.5\nLi Wei,,-20.5\nBo Ray,9,-\n",
        'name,3.1b,3.1a\nZOE\u0308  müller,"-20,5","1,234"\nLi Wei,−20.5%\nBo Ray,0,0\n',
        "Name;3.1a;3.1b\r\nMüller, Zoë;1,234;-20,5\r\nLi Wei;1,234;\r\nBo Ray;1;\r\n".encode(
            "cp1252"
        ),
        "Quiz 3\n\nLast name\tFirst name\tProblem 3.1 (a)\tQ3.1B\tTime\n"
        "Müller\tZoë\t1.234\t-20.5\t9:00\nWei\tLi\t1.23\t\t\nRay\tBo\t5\t\t\n".encode("utf-16"),
        xlsx(
            [["Name", "3.1a", "3.1b"], [], ["Zoë Müller", 1.234, "-20,5"], ["Li Wei", 1.23]]
            + [["Bo Ray", 3]]
        ),
        "Name,3.1a,3.1b\nZoë Müller,1.234,-20.5\nName,3.1b,3.1a\nLi Wei,-20.5,\nBo Ray,1.234,\n",
    ],
)
def test_answers_as_they_are_saved(marked, saved):
    found, printed = marked(saved)
    assert found == "2 1 0 -"
    assert "Nothing marked for '=1+1'" in printed


def test_a_comma_in_doubt_gets_no_mark_until_the_advice_is_followed(marked):
    saved = "Name;3.1a;3.1b\nZoë Müller;1,234;\nLi Wei;1,234;-20,5\nBo Ray;1.234;-20.5\n"
    found, printed = marked(saved)
    assert found == "? 2 2 -"
    assert "could mean 1234 or 1.234, and is right with --decimal ," in printed
    assert marked(saved, options=["--decimal", ","])[0].startswith("1 2")


def test_unknown_names_and_columns_are_reported(marked):
    found, printed = marked("Name,3.1a,4.1a\nZoe Miller,7,1\n,7,1\n")
    assert found == "? - - -"
    assert re.search("row 2: the name 'Zoe Miller' is not in .* ZZZ-MMM for 'Zoë Müller'", printed)
    assert "row 3: the name '' is not in the class" in printed
    assert "No column or row was found for 3.1b" in printed and "not marked: 4.1a" in printed


def test_two_tries_do_not_earn_the_better_mark(marked):
    head = "Name,3.1a,3.1b\nZoë Müller,"
    found, printed = marked(head + "1.234,-20.5\n", head + "1.5,\n", head + "1.234,\n")
    assert found == "? - - -"
    assert re.search(
        r"'Zoë Müller', whose answers to 3.1a differ in .*0.csv, row 2 and .*1.csv", printed
    )
    assert marked(head + "1.234,\n", head + "1.234,-20.5\n")[0] == "2 - - -"
    assert marked(head + "7,8\n", head + "7,9\n")[0] == "? - - -"  # though both are wrong
    assert marked(head + "7,8\n", head + "7.0,8\n")[0] == "0 - - -"


def form(name, first="1.234", second="-20.5"):
    return f"Label,Your answer,Unit,Question\nName,{name},,\n3.1a,{first},mm,k?\n3.1b,{second},%,\n"


@pytest.mark.parametrize(
    "saved",
    [
        form("Zoë Müller", '"1,234"', '"-20,5"'),
        "Label;Your answer;Unit;Question\nName;Zoë Müller;;\n3.1a;1,234;mm;At (1, 2, 3), k?\n"
        "3.1b;-20,5;%;And C, at (1, 2, 3)?\n",
        "Name,Zoë Müller\n3.1 (b),-20.5\n\n3.1 (a),1.234\nThank you\n",
        xlsx([["Week 3"], ["Name", "Zoë Müller"], ["3.1a", 1.234, "mm"], ["3.1b", "-20.5"]]),
        form("Li Wei", "", "") + form("Zoë Müller"),
    ],
)
def test_a_form_with_a_row_for_each_part(marked, saved):
    assert marked(saved)[0] == "2 - - -"


def test_a_form_signed_with_a_classmates_name_holds_the_total(marked, tmp_path):
    to = tmp_path / "marks.xlsx"
    forms = form("Li Wei"), form("Li Wei", "7", "8")
    found, printed = marked(*forms, made_for=["Li Wei", "Bo Ray"], options=["--to", to])
    assert found == "- ? ? -" and "To check" not in printed
    (note,) = [line for line in printed.splitlines() if "Not marked" in line]
    assert file_name("Bo Ray") in note and "on the form made for another student" in note
    assert list(openpyxl.load_workbook(to)["Marks"].values)[2] == ("Li Wei", "?", 2, "?", "?")
    assert marked(forms[1], made_for=["Bo Ray"])[0] == "- ? ? -"  # with no form to clash with


def test_forms_pasted_into_one_students_file_are_all_marked(marked):
    assert marked(form("Li Wei") + form("Bo Ray"), made_for=["Li Wei"])[0] == "- 2 2 -"


def test_a_lost_name_is_suggested_from_the_files_name(marked):
    found, printed = marked(form("??? ??????"), made_for=["Zoë Müller"])
    assert found.startswith("?")
    assert re.search(r"row 2: the name '[? ]+' is not in .*: ZZZ-MMM for 'Zoë Müller'", printed)


def test_files_that_cannot_be_read_are_listed_and_the_rest_are_marked(marked):
    ods = BytesIO()
    with zipfile.ZipFile(ods, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    found, printed = marked(ods.getvalue(), "%PDF-1.7", "", form("Bo Ray", "1,2"), form("Li Wei"))
    assert found == "- 2 - -"
    assert re.findall(r"Not read, and not marked: .*(\d).csv: ", printed) == list("0123")


def test_a_guessed_encoding_is_mentioned_only_if_a_name_is_unknown(marked):
    assert "--encoding" not in marked(form("Zoë Müller").encode("cp1252"))[1]
    assert "--encoding" in marked(form("Zoé Möller").encode("cp1252"))[1]


def test_a_mistyped_path_stops_the_marking(marked, tmp_path):
    with pytest.raises(SystemExit, match="retruned: No such file"):
        marked(form("Li Wei"), options=[tmp_path / "retruned"])


def test_the_workbook_of_marks_keeps_text_as_text_and_is_never_overwritten(marked, tmp_path):
    saved, to = "Name,3.1a,3.1b\n=1+1,1.234,=SUM(A1)\x02\n", ["--to", tmp_path / "marks.xlsx"]
    marked(saved, options=[*to, "--encoding", "utf-8"])
    book = openpyxl.load_workbook(to[1])
    assert list(book["Marks"].values)[-1] == ("=1+1", "?", 2, 1, "?")
    assert list(book["Details"].values)[-1][2:5] == ("=SUM(A1)", -20.5, "to check")
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    with pytest.raises(SystemExit, match="nothing is overwritten"):
        marked("Name,3.1a\n", options=to)


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("Name,3.1a,3.1b\nLi Wei,1,234,-20,5\n", "Row 2 has 5 cells"),
        ("Name,3.1a,3.1b\nLi Wei,1,234,\n", "Row 2 has 4 cells"),
        ("Name,Li Wei\n3.1a,1,234\n", "Row 2 has 3 cells"),
        ("Name,8.1a\nLi Wei,1\n", "such as Name and 3.1a"),
    ],
)
def test_a_bad_sheet_is_explained(marked, saved, message):
    with pytest.raises(SystemExit, match=f"0.csv: .*{message}"):
        marked(saved)


@pytest.mark.parametrize(
    ("text", "message"),
    [("{", "damaged"), ('{"format": 1, "students": {}}', "damaged"), ('{"format": 3}', "format 1")],
)
def test_a_bad_key_is_explained(marked, tmp_path, text, message):
    (tmp_path / "teacher/key.json").write_text(text)
    with pytest.raises(SystemExit, match=message):
        marked("Name,3.1a\n")


def test_the_whole_round_with_the_students_own_forms(set_work, tmp_path):
    folder, returned = set_work("Name\nAnn\n<b>\n"), tmp_path / "returned"
    returned.mkdir()
    (returned / "~$lock.xlsx").touch()
    for form in folder.glob("students/*/*.xlsx"):
        book = openpyxl.load_workbook(form)
        name = book.active["B2"].value
        for head, cell in book.active.iter_rows(min_row=4, max_col=2):
            answer = key_of(folder)[name][head.value]
            cell.value = f"{answer['value' if name == 'Ann' else 'slip_value']:.4g}"
        book.save(returned / form.name)
    command = [sys.executable, "-m", "ols_lib.assignments.mark", folder, returned]
    assert subprocess.check_output(command, text=True) == "  4 of 4  Ann\n  0 of 4  <b>\n\n"
