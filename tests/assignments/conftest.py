import re
from dataclasses import asdict
from io import BytesIO

import openpyxl
import pytest

from ols_lib.assignments import __main__ as setting
from ols_lib.assignments import key, mark

SEED = "plum harbour violin gravel otter"


@pytest.fixture(autouse=True)
def quick_secret(monkeypatch):
    """The slow hash is tested through the real command, in test_setting.py."""
    monkeypatch.setattr(setting, "stretched", str.encode)


@pytest.fixture
def set_work(tmp_path):
    """Set an assignment from a class list's text or bytes, and give its folder."""

    def run(students, *options, folder="work", seed=SEED):
        file = tmp_path / "class.csv"
        file.write_bytes(students.encode() if isinstance(students, str) else students)
        usual = ["--chapters", "3", "--versions", "1", *(["--seed", seed] if seed else [])]
        setting._main([str(file), str(tmp_path / folder), *usual, *options])
        return tmp_path / folder

    return run


def key_of(folder):
    return {name: asdict(student)["answers"] for name, student in key.load(folder).items()}


def xlsx(rows):
    book, saved = openpyxl.Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def totals(capsys, *arguments):
    """Mark, and give the totals in the class's order, and all that was printed."""
    capsys.readouterr()
    mark._main(list(map(str, arguments)))
    printed = capsys.readouterr().out
    return " ".join(re.findall(r"^ *(\S+) of \d+  ", printed, re.M)), printed


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
