"""The wheel built from the site's course.zip, in a clean environment away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from publishing import archives
from tests.book.notebooks import NOTEBOOKS, ROOT

RUN_ALL = """
import sys, nbformat, matplotlib.pyplot as plt
for path in sys.argv[1:]:
    names = {}
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    plt.close("all")
    print("finished", path)
"""


def run(*command, **options):
    options["env"] = options.get("env", os.environ) | {"PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def python(tmp_path_factory, pytestconfig):
    """An interpreter that has a fresh wheel with its `course` extra, and nothing else.

    What the wheel requires is slow to install, so it is kept until the requirements change.
    """
    wheels, folder = tmp_path_factory.mktemp("wheel"), pytestconfig.cache.mkdir("reader")
    archives.write_course(ROOT, wheels / "course.zip")
    shutil.unpack_archive(wheels / "course.zip", wheels / "course")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "./course", cwd=wheels)
    wheel, stamp = next(wheels.glob("*.whl")), folder / "installed.txt"
    files = ("requirements.txt", "binder/requirements.txt", "pyproject.toml")
    wanted = "\n".join([sys.version, str(ROOT), *((ROOT / f).read_text("utf-8") for f in files)])
    builder = venv.EnvBuilder(symlinks=os.name != "nt")
    stale = not stamp.exists() or stamp.read_text("utf-8") != wanted
    if stale:
        shutil.rmtree(folder)
        builder.create(folder)
    python = Path(builder.ensure_directories(folder).env_exe)
    install = [sys.executable, "-m", "pip", "--python", python, "install"]
    if stale:
        (wheels / "pins.txt").write_text("\n".join(re.findall(r"^\S+==\S+", wanted, re.M)), "utf-8")
        run(*install, "--constraint", wheels / "pins.txt", f"{wheel}[course]")
        stamp.write_text(wanted, "utf-8")
    run(*install, "--force-reinstall", "--no-deps", wheel)
    return python


def test_a_readers_copies_are_the_books_own(python, tmp_path):
    assert "jupyterlab" in run(python, "-m", "ols_lib", "my course", cwd=tmp_path)
    copies = sorted((tmp_path / "my course").glob("*.ipynb"))
    assert [copy.read_bytes() for copy in copies] == [path.read_bytes() for path in NOTEBOOKS]
    assert str(python.parents[1]) in run(
        python, "-c", "import ols_lib; print(ols_lib)", cwd=tmp_path
    )


def test_every_notebook_of_a_class_runs(python, tmp_path):
    """A class's code is the same as a reader's, as tests/book/test_copies.py shows."""
    run(python, "-m", "ols_lib", "my course", "--no-solutions", cwd=tmp_path)
    copies = sorted((tmp_path / "my course").glob("*.ipynb"))
    # One process runs them all, to save starting a kernel for each. The front page gets a kernel.
    search = {"PATH": f"{python.parent}{os.pathsep}{os.defpath}", "MPLBACKEND": "agg"}
    options = {"cwd": tmp_path / "my course", "env": os.environ | search}
    assert run(python, "-c", RUN_ALL, *copies, **options).count("finished ") == len(NOTEBOOKS)
    run(python.parent / "jupyter-execute", "intro.ipynb", **options)


def test_a_readers_work_is_never_overwritten(python, tmp_path):
    mine = tmp_path / "01-hyperplane.ipynb"
    mine.write_text("my work")
    assert "Left 1 as" in run(python, "-m", "ols_lib", ".", cwd=tmp_path)
    assert mine.read_text() == "my work"
    assert (tmp_path / "glossary.md").exists()


def test_a_file_in_place_of_the_folder_is_explained(python, tmp_path):
    (tmp_path / "taken").touch()
    command = [python, "-m", "ols_lib", "taken"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Cannot write to taken")


def test_a_readers_file_beside_the_notebooks_is_neither_packed_nor_committed(tmp_path):
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, tmp_path)
    for name in ("ols_lib/__init__.py", "book/intro.ipynb", "book/pay.csv", "book/data/pay.xlsx"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    run("git", "init", "--quiet", cwd=tmp_path)
    assert run(
        "git", "ls-files", "--others", "--exclude-standard", "book", cwd=tmp_path
    ).split() == ["book/intro.ipynb"]
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ".", cwd=tmp_path)
    packed = zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist()
    assert [name for name in packed if "_course" in name] == ["ols_lib/_course/intro.ipynb"]
