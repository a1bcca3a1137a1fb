"""The command that sets an assignment: the seed, late joiners, and the files that it writes."""

import os
import re
import subprocess
import sys

import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from ols_lib.assignments import key, pages
from ols_lib.assignments.secret import code_for, is_guessable, new_seed
from tests.assignments.conftest import SEED, contents, key_of
from tests.assignments.student import solve

AWKWARD = [
    "../x",
    "CON",
    "=1+1",
    "<b>",
    "#N/A",
    "007",
    'A "B" & C]]>',
    "???",
    "!!!",
    "华罗庚",
    "محمد الخوارزمي",
    "श्रीनिवास",
    "𠮷" * 200,
]


def text_of(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")


def test_the_same_seed_gives_the_same_bytes_in_another_process(tmp_path):
    (tmp_path / "class.csv").write_text("Name\nСофья\nAnn\n", encoding="utf-8")
    for folder, zone in (("1", "UTC"), ("2", "Asia/Tokyo")):
        command = [sys.executable, "-m", "ols_lib.assignments", tmp_path / "class.csv"]
        options = [tmp_path / folder, "--seed", SEED, "--chapters", "8", "--versions", "2"]
        differences = {"TZ": zone, "PYTHONHASHSEED": folder, "PYTHONIOENCODING": "ascii"}
        done = subprocess.run(command + options, env=os.environ | differences, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
    assert len(contents(tmp_path / "1")) == 2 * 4 + 5
    created = openpyxl.load_workbook(tmp_path / "1/teacher/answers.xlsx").properties.modified
    assert created.year == 2000


def test_numbers_depend_on_the_seed_the_name_and_the_problem_alone(set_work):
    first = set_work("Name\nAnn Lee\nBob\nCy\n")
    other = set_work("Name\nDi\nBob\nAnn Lee\n", folder="other")
    own = {name: data for name, data in contents(first).items() if re.search("/(Ann|Bob)", name)}
    assert len(own) == 8 and own.items() <= contents(other).items()
    more = set_work("Name\nANN  LEE\n", "--chapters", "1,3-4", folder="more")
    assert key_of(first)["Ann Lee"].items() < key_of(more)["ANN LEE"].items()
    assert key_of(first)["Ann Lee"] != key_of(first)["Bob"]
    assert (
        key_of(first)["Bob"]
        != key_of(set_work("Name\nBob\n", folder="new", seed=SEED + "s"))["Bob"]
    )


def test_the_sheet_and_its_files_give_the_key(set_work):
    folder = set_work("Name\nAnn\n", "--chapters", "1-19")
    (own,), right = (folder / "students").iterdir(), key_of(folder)["Ann"]
    sheet, solved = text_of(own / "sheet.html"), {}
    for section in sheet("section"):
        number, file = section.h2.text.split()[1], own / section.code.text
        printed = [",".join(td.text for td in tr("td")) for tr in section("tr") if tr.td]
        assert printed == file.read_text().splitlines()[1:]
        pairs = solve(number, pd.read_csv(file), section.get_text(" "))
        solved |= {b.text: float(pair[0]) for b, pair in zip(section("b"), pairs, strict=True)}
    assert solved == pytest.approx({label: a["value"] for label, a in right.items()}, rel=1e-5)
    assert not sheet(["script", "link", "img", "a"]) and "url(" not in sheet.style.text

    worked = [float(p.b.text) for p in text_of(folder / "teacher/key.html")(class_="working")]
    assert worked == pytest.approx(list(solved.values()), rel=1e-5)


def test_students_get_no_answer_no_seed_and_nobody_elses_name(set_work):
    folder = set_work("Name\nAnn\nBob\n")
    assert not any(SEED.encode() in data for data in contents(folder).values())
    given = b"".join(contents(next((folder / "students").glob("Ann*"))).values()).decode("latin-1")
    assert "Bob" not in given and "slip" not in given
    assert not any(f"{answer['value']:.5g}" in given for answer in key_of(folder)["Ann"].values())


def test_any_name_stays_text(set_work, tmp_path):
    folder = set_work(pd.DataFrame({"Name": AWKWARD}).to_csv(index=False))
    assert {path.name for path in tmp_path.iterdir()} == {"class.csv", "work"}
    owns = list((folder / "students").iterdir())
    assert not any(re.search(r'[<>:"/\\|?*.= ]|^CON$', own.name) for own in owns)
    assert sorted(text_of(own / "sheet.html").h1.text for own in owns) == sorted(AWKWARD)
    for page in ("key.html", "all-sheets.html"):
        assert [h1.text for h1 in text_of(folder / "teacher" / page)("h1")] == AWKWARD
    cells = openpyxl.load_workbook(folder / "teacher/answers.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in AWKWARD]


@pytest.mark.parametrize("chapters", ["0", "20", "6-1", "1-", "one", "", "1-999999999999"])
def test_bad_chapters(set_work, capsys, chapters):
    with pytest.raises(SystemExit):
        set_work("Name\nAnn\n", "--chapters", chapters)
    assert "from 1 to 19" in capsys.readouterr().err


@pytest.mark.parametrize(
    "seed",
    [
        "week3",
        "",
        "YOUR SECRET",
        "a" * 40,
        "12345678901234567890",
        "abcdefghijklmnopqrstuvwxyz",
        "ottersottersottersotters",
        "Statistics 101, week 3, autumn 2026",
        "least-squares-assignment-3",
        "задание 3, группа Б1, 2026",
    ],
)
def test_a_seed_that_can_be_guessed_is_refused(set_work, tmp_path, capsys, seed):
    with pytest.raises(SystemExit):
        set_work("Name\nAnn\n", "--seed", seed, seed=None)
    assert "Leave --seed out" in capsys.readouterr().err
    assert os.listdir(tmp_path) == ["class.csv"]


def test_strong_seeds_are_accepted():
    strong = ["correct horse battery staple", "xK9mQ2vLp7RtZ4wB", "слива гавань скрипка выдра"]
    assert not any(map(is_guessable, [*strong, *(new_seed() for _ in range(100))]))


def test_without_a_seed_a_new_one_is_made_and_kept_for_the_teacher(set_work):
    first, second = (set_work("Name\nAnn\n", folder=name, seed=None) for name in "12")
    assert key_of(first) != key_of(second)
    seed = (first / "teacher/seed.txt").read_text().strip()
    holders = [name for name, data in contents(first).items() if seed.encode() in data]
    assert holders == ["teacher/seed.txt"]
    assert key_of(set_work("Name\nAnn\n", folder="again", seed=seed)) == key_of(first)


def test_a_late_joiner_is_added_and_no_file_changes(set_work):
    folder = set_work("Name\nAnn\nCy\n", seed=None)
    before = contents(folder)
    set_work("Name\nAnn\nBob\nCy\n", "--add", seed=None)
    set_work("Name\nDi\n", "--add", seed=None)
    assert before.items() < contents(folder).items()
    assert list(key_of(folder)) == ["Ann", "Cy", "Bob", "Di"]
    assert len(list(folder.glob("students/*/sheet.html"))) == 4
    seed = before["teacher/seed.txt"].decode().strip()
    assert key_of(set_work("Name\nAnn\nBob\nCy\nDi\n", folder="all", seed=seed)) == key_of(folder)
    with pytest.raises(SystemExit, match="has a sheet already"):
        set_work("Name\nAnn\nDi\n", "--add")
    with pytest.raises(SystemExit, match="has the problems 3.1, 3.2"):
        set_work("Name\nEd\n", "--add", "--chapters", "4")


def test_a_late_namesake_leaves_the_first_as_they_were(set_work):
    folder = set_work("Name,ID\nSam Park,52\nAnn Lee,31\n")
    set_work("Name,ID\nAnn Roy,31\nSam Park,47\nSam Park,52\n", "--add")
    assert list(key_of(folder)) == ["Sam Park", "Ann Lee", "Sam Park (47)"]
    set_work("№,Name\n1,Sam Park\n", folder="no ids")
    with pytest.raises(SystemExit, match="no ID says which is new"):
        set_work("№,Name\n1,Sam Park\n2,Sam Park\n", "--add", folder="no ids")


def test_each_sheet_and_form_has_its_students_own_code(set_work):
    folder = set_work("Name\nAnn\nBob\n")
    for name, student in key.load(folder).items():
        (own,) = folder.glob(f"students/{name}*")
        sheet = text_of(own / "sheet.html")
        assert sheet.find(class_="code").text == student.code
        assert {owner.text for owner in sheet(class_="owner")} == {f"{name} {student.code}"}
        assert openpyxl.load_workbook(next(own.glob("*.xlsx"))).active["B3"].value == student.code
    first = code_for(b"secret", "Ann")
    assert len({first, code_for(b"secret", "Ann", [first]), code_for(b"resit", "Ann")}) == 3


def test_a_students_form_runs_down_and_the_classs_runs_across(set_work):
    folder = set_work("Name\nAnn\nBob\n")
    own = list(openpyxl.load_workbook(next(folder.glob("students/Ann*/*.xlsx"))).active.values)
    assert [row[0] for row in own[1:]] == ["Name", "Code", *key_of(folder)["Ann"]]
    assert own[1][1] == "Ann" and own[3] == ("3.1a", None, "mm/N", "What is the slope k?")
    sheet = openpyxl.load_workbook(next(folder.glob("students/Ann*/*.xlsx"))).active
    assert sheet.row_dimensions[6].height == 2 * sheet.row_dimensions[4].height  # 3.2a is long
    whole = list(openpyxl.load_workbook(folder / "teacher/answers.xlsx").active.values)
    assert whole[0] == ("Name", "Code", *key_of(folder)["Ann"]) and len(whole) == 3


def test_nothing_is_overwritten(set_work, tmp_path):
    (tmp_path / "work").mkdir()
    before = contents(set_work("Name\nAnn\n"))
    with pytest.raises(SystemExit, match="nothing is overwritten"):
        set_work("Name\nBob\n")
    with pytest.raises(SystemExit, match="class.csv: "):
        set_work("Name\nBob\n", folder="class.csv")
    assert contents(tmp_path / "work") == before


def test_a_full_disk_leaves_nothing_behind(set_work, tmp_path, monkeypatch):
    def fail(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(pages, "worked", fail)
    with pytest.raises(SystemExit, match="work: No space left"):
        set_work("Name\nAnn\n")
    assert os.listdir(tmp_path) == ["class.csv"]
