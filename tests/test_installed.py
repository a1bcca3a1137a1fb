"""The built wheel, in a clean environment away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest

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
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """An interpreter that has the wheel with its `course` extra, and nothing else."""
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    pins = re.findall(r"^\S+==\S+", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    (folder / "pins.txt").write_text("\n".join(pins))
    venv.create(folder / "env", symlinks=True)
    python, wheel = folder / "env" / "bin" / "python", next(folder.glob("*.whl"))
    install = ["install", "--no-compile", "--constraint", folder / "pins.txt", f"{wheel}[course]"]
    run(sys.executable, "-m", "pip", "--python", python, *install)
    return python


def test_every_copied_notebook_runs(python, tmp_path):
    assert "jupyterlab" in run(python, "-m", "ols_lib", "my course", cwd=tmp_path)
    copies = sorted((tmp_path / "my course").glob("*.ipynb"))
    assert [copy.read_bytes() for copy in copies] == [path.read_bytes() for path in NOTEBOOKS]
    assert str(python.parents[1]) in run(
        python, "-c", "import ols_lib; print(ols_lib)", cwd=tmp_path
    )

    # One process runs them all, to save starting a kernel for each. The front page gets a kernel.
    search = {"PATH": f"{python.parent}{os.pathsep}{os.defpath}", "MPLBACKEND": "agg"}
    options = {"cwd": tmp_path / "my course", "env": os.environ | search}
    assert run(python, "-c", RUN_ALL, *copies, **options).count("finished ") == len(copies)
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
