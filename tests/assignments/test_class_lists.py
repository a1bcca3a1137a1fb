"""Class lists as they are exported: which column has the names, and which rows are students."""

import os
import unicodedata

import pytest

from tests.assignments.conftest import key_of, xlsx

TWO = ["Zoë Müller", "José Peña"]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffName\r\n  Zoë \u00a0Müller \r\n\r\nJosé\x01Peña\r\n",
        unicodedata.normalize("NFD", "name\nZoë Müller\nJosé Peña\n"),
        "Surname\tFirst name\nMüller\tZoë\nPeña\tJosé\n".encode("utf-16"),
        "Nr;Name;Vorname;Note\n1;Müller;Zoë;1,3\n2;Peña;José;\n".encode("cp1252"),
        "Students\n\nID,first_name,last_name,Role\n1,Zoë,Müller,Student\n2,José,Peña,Student\n",
        "sep=;\nFirst name;Full name\nZoë;Zoë Müller\nJosé;José Peña\n",
        xlsx([["Statistics 1"], [], [None, "Student name", "Group"], *([None, n] for n in TWO)]),
    ],
)
def test_class_lists_as_they_are_saved(set_work, saved):
    assert list(key_of(set_work(saved))) == TWO


def test_a_code_page_is_reported_as_a_guess_and_can_be_named(set_work, capsys):
    russian = set_work("Фамилия;Имя\nКовалевская;Софья\nМарков;Андрей\n".encode("cp1251"))
    assert list(key_of(russian)) == ["Софья Ковалевская", "Андрей Марков"]
    assert "--encoding" in capsys.readouterr().out
    polish = set_work("Name\nŁukasz Żak\n".encode("cp1250"), "--encoding", "cp1250", folder="pl")
    assert list(key_of(polish)) == ["Łukasz Żak"]


def test_a_lone_column_may_have_commas(set_work):
    assert list(key_of(set_work("Name\nLee, Ann\nRoy, Bob\nCy\n"))) == [
        "Lee, Ann",
        "Roy, Bob",
        "Cy",
    ]


@pytest.mark.parametrize(
    ("students", "message"),
    [
        ("", "is empty"),
        ("Name\n", "has 0 names"),
        ("Name\nAnn Lee\nBob\nann  lee\n", "Rows 2 and 4 both have the name"),
        ("Ann;1\nBob;2\n", "put Name above"),
        ("Name,Group\nLee, Ann,A\nBob,B\n", "Row 2 has 3 cells"),
        ("Name\n" + "x" * 201, "more than 200"),
        ("Name\n" + "".join(f"S{i}\n" for i in range(1001)), "1 to 1,000"),
        ("x" * 5_000_001, "limit of 5 MB"),
        (b"\xd0\xcf\x11\xe0" + bytes(range(256)), "CSV, TSV or xlsx"),
    ],
    ids=range(9),
)
def test_a_bad_list_is_explained_and_nothing_is_written(set_work, tmp_path, students, message):
    with pytest.raises(SystemExit, match=f"class.csv: .*{message}"):
        set_work(students)
    assert os.listdir(tmp_path) == ["class.csv"]


@pytest.mark.parametrize(
    ("saved", "stray"),
    [
        ("Student,ID,Section\n    Points Possible,,\nZoë Müller,11,A\nJosé Peña,12,A", "Points"),
        ("Student,ID,Section\n    Poäng möjliga,,\nZoë Müller,11,A\nJosé Peña,12,A", "Poäng"),
        ('Student,ID\nZoë Müller,11\nJosé Peña,12\n"Student, Test",13', "Student, Test"),
        ("Surname,First name\nMüller,Zoë\nPeña,José\nOverall average,", "Overall"),
        ("Name,Posti\nZoë Müller,z@example.org\nJosé Peña,j@example.org\nKeskiarvo,", "Keski"),
        ("Name,Group\nZoë Müller,A\nJosé Peña,B\nTotal,2", "Total"),
        ("Name\nZoë Müller\nJosé Peña\nTotal: 2 students", "Total"),
        ("№;ФИО студента;Группа\n1;Zoë Müller;Б1\n2;José Peña;Б1\n;Декан;Б1", "Декан"),
    ],
)
def test_a_row_that_is_no_student_is_left_out_and_named(set_work, capsys, saved, stray):
    assert list(key_of(set_work(saved))) == TWO
    assert f", '{stray}" in capsys.readouterr().out


def test_a_student_is_not_lost_for_a_missing_grade_or_a_name_like_a_statistic(set_work, capsys):
    saved = "Name,ID,Email,Quiz\nMax,21,m@example.org,3\nMin,22,n@example.org,\nTotally,23,,5\n"
    assert list(key_of(set_work(saved))) == ["Max", "Min", "Totally"]
    assert "'Totally', has no 'Email'. Is it a student?" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("saved", "names"),
    [
        ("Etunimi,Sukunimi,Email\nZoë,Müller,z@x.org\nJosé,Peña,j@x.org", ["Etunimi", "Sukunimi"]),
        ("ID,Nimi\n11,Zoë Müller\n12,José Peña", ["nimi"]),
        ("Ad,Surname\nZoë,Müller\nJosé,Peña", ["Ad", "Surname"]),
        ("Nome,Apelido\nZoë,Müller\nJosé,Peña", ["Nome", "Apelido"]),
        ("Nimi\nZoë Müller\nJosé Peña", ["Nimi"]),
    ],
)
def test_a_column_of_names_is_never_guessed(set_work, saved, names):
    with pytest.raises(SystemExit, match="--names HEADING"):
        set_work(saved)
    options = [word for name in names for word in ("--names", name)]
    assert list(key_of(set_work(saved, *options))) == TWO


@pytest.mark.parametrize(
    ("saved", "tags"),
    [
        ("Student,ID,Section\nSam Park,11,A\nSam Park,12,B\nSam Park,11,B", ["11", "12"]),
        (
            "Name,ID number,Email address\nSam Park,,a@x.org\nSam Park,,b@x.org",
            ["a@x.org", "b@x.org"],
        ),
        ("№;Ф.И.О.;Группа\n1;Sam Park;Б1\n2;Sam Park;Б2", ["Б1", "Б2"]),
        ("№ п/п;ФИО;Группа\n1;Sam Park;Б1\n2;Sam Park;Б1", ["1", "2"]),
        ("Name,Course ID,Group\nSam Park,70,A\nSam Park,70,B\nAnn,70,B", ["A", "B"]),
    ],
)
def test_namesakes_are_told_apart_by_what_the_list_says_of_them(set_work, saved, tags):
    key = key_of(set_work(saved))
    first, second = (key.pop(f"Sam Park ({tag})") for tag in tags)
    assert first != second and list(key) in ([], ["Ann"])
