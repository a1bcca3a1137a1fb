"""The notebooks as a class gets them, and as Colab does."""

import os
import re
import subprocess
import sys

import nbformat
import pytest

from ols_lib.course import QUESTION
from publishing import colab
from tests.book.notebooks import CHAPTERS, LESSONS, NOTEBOOKS, ROOT, cells, minutes, prose

URL = "https://github.com/owner/course"


def copy(folder, *options, **variables):
    command = [sys.executable, "-m", "ols_lib", folder, *options]
    return subprocess.run(command, capture_output=True, env=os.environ | variables)


def text(path, kind="markdown"):
    return "\n".join(cell.source for cell in cells(path) if cell.cell_type == kind)


@pytest.fixture(scope="module")
def for_a_class(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    assert copy(folder, "--no-solutions").returncode == 0
    return folder


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_class_gets_everything_but_the_solutions(for_a_class, path):
    theirs = for_a_class / path.name
    nbformat.validate(nbformat.read(theirs, as_version=4))
    outside, *folds = text(path).split(":::{admonition} Solution")
    expected = outside + "".join(fold.partition("\n:::")[2] for fold in folds)
    expected = re.sub(r"If you teach, see .*", "", expected)
    assert text(theirs).split() == expected.split()
    assert not any("given" in cell.metadata for cell in cells(theirs))
    # The code and its outputs are the book's own, in which every exercise is still unsolved.
    code = [[c for c in cells(file) if c.cell_type == "code"] for file in (path, theirs)]
    assert code[0] == code[1]
    for cell in (cell for cell in code[1] if re.search(r"^check\(", cell.source, re.M)):
        assert cell.outputs[-1].data["text/plain"].startswith("Not ")


def test_a_class_gets_neither_the_teachers_page_nor_a_link_to_it(for_a_class):
    assert not (for_a_class / "teachers.md").exists()
    assert [
        file.name for file in for_a_class.iterdir() if b"teachers.md" in file.read_bytes()
    ] == []


def test_a_folder_that_already_has_solutions_is_refused_and_left_alone(tmp_path):
    (tmp_path / "mine.ipynb").write_bytes(CHAPTERS[0].read_bytes())
    done = copy(tmp_path, "--no-solutions")
    assert (done.returncode, os.listdir(tmp_path)) == (1, ["mine.ipynb"])
    assert b"mine.ipynb has solutions" in done.stderr


def test_a_console_that_cannot_show_the_folders_name(tmp_path):
    folder = tmp_path / os.fsdecode("Übung".encode())  # a name that even an ASCII locale can pass
    assert copy(folder, PYTHONIOENCODING="cp1251").returncode == 0
    assert (folder / "intro.ipynb").exists()


def test_the_teachers_plans_set_real_exercises_and_allow_the_time_for_them():
    book = "\n".join(cell.source for path in LESSONS for cell in cells(path))
    exercises = {part.split()[0]: part for part in book.split("### Exercise ")[1:]}
    page = (ROOT / "book" / "teachers.md").read_text(encoding="utf-8")
    weeks = re.findall(r"^\| \d+ \|(.*)\|(.*)\|(.*)\|(.*)\|$", page, re.M)
    assert len(weeks) == 12 + 6 + 10
    for hours, reading, *tasks in weeks:
        to_set, to_discuss = (re.findall(r"\w+\.\d+", column) for column in tasks)
        assert all('check("' in exercises[number] for number in to_set)
        assert set(to_discuss) <= set(exercises)
        pages = [ROOT / "book" / file for file in re.findall(r"\]\((.+?)\)", reading)]
        read = sum(2 * minutes(path) + 2 * len(QUESTION.findall(prose(path))) for path in pages)
        work = sum(40 if "*Applied" in exercises[n] else 20 for n in to_set + to_discuss)
        assert float(hours) == pytest.approx((read + work) / 60, abs=0.25)


@pytest.fixture(scope="module")
def for_colab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("colab")
    colab.write(URL, folder)
    return folder / "book"


def test_colabs_copies_have_plain_folds_and_whole_addresses(for_colab):
    for path in NOTEBOOKS:
        theirs = text(for_colab / path.name)
        assert theirs.count("<details>") == text(path).count(":class: dropdown")
        assert theirs.count("**Question ") == text(path).count(":class: question")
        assert ":class:" not in theirs
        assert ":::" not in theirs
        assert re.findall(r"\]\((?!https://)[^)]*\)", theirs) == []
    workflow = (ROOT / ".github" / "workflows" / "book.yml").read_text(encoding="utf-8")
    assert f"BOOK_COLAB_BRANCH: {colab.BRANCH}\n" in workflow


@pytest.mark.parametrize(("missing", "stamped"), [(False, False), (True, False), (True, True)])
def test_the_first_cell_installs_only_what_is_missing(monkeypatch, for_colab, missing, stamped):
    done = []

    class Shell:
        def run_line_magic(self, *command):
            done.append(command)

    def ask(prompt):
        done.append("asked")
        return f" {URL} "

    source = cells(for_colab / CHAPTERS[0].name if stamped else CHAPTERS[0])[1].source
    monkeypatch.setattr("IPython.get_ipython", Shell)
    monkeypatch.setattr(sys, "modules", dict(sys.modules))  # the cell unloads chardet
    if missing:
        monkeypatch.setitem(sys.modules, "ols_lib", None)
    exec(source, {"input": ask})
    install = ("pip", f'install --quiet "ols-lib[dask] @ git+{URL}"')
    assert done == (["asked"] * (not stamped) + [install]) * missing


IN_COLAB = """
import sys, types, IPython
for name in ("chardet", "chardet.enums"):  # version 5, whose `detect` takes no list of encodings
    sys.modules[name] = types.ModuleType(name)
sys.modules["chardet"].detect = lambda data: {"encoding": "ascii"}
sys.modules["ols_lib"] = None
install = lambda *command: sys.modules.pop("ols_lib")
IPython.get_ipython = lambda: types.SimpleNamespace(run_line_magic=install)
exec(sys.argv[1])
import ols_lib
print(ascii(ols_lib.read_table(sys.argv[2]).columns[0]))
"""


def test_colab_reads_a_table_though_it_had_loaded_an_older_chardet(for_colab, tmp_path):
    file = tmp_path / "table.csv"
    file.write_bytes("Температура;Давление\n1;2\n3;5\n".encode("cp1251"))
    source = cells(for_colab / CHAPTERS[0].name)[1].source
    printed = subprocess.check_output([sys.executable, "-c", IN_COLAB, source, file], text=True)
    assert printed.strip() == ascii("Температура")
