"""A reader's copy of the released notebooks still runs against today's library."""

import contextlib
import io
import os
import subprocess

import matplotlib.pyplot as plt
import nbformat
import pytest

from ols_lib.exercises import check
from tests.book.notebooks import ROOT, solution_code
from tests.book.test_notebooks import own_settings

VERSION_1 = "7bd4f63"


def git(*arguments):
    done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")
    if done.returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs git's whole history.")
    return done.stdout


@pytest.mark.parametrize("start", [f"{number:02}" for number in range(1, 13)] + ["intro", "primer"])
def test_version_1_runs_and_its_solutions_pass(start, tmp_path):
    files = git("ls-tree", "--name-only", VERSION_1, "book/").split()
    (file,) = (name for name in files if name.startswith(f"book/{start}"))
    namespace, verdicts = {}, {}
    with contextlib.chdir(tmp_path), own_settings(), contextlib.redirect_stdout(io.StringIO()):
        for cell in nbformat.reads(git("show", f"{VERSION_1}:{file}"), as_version=4).cells:
            exec(cell.source if cell.cell_type == "code" else solution_code(cell), namespace)
            namespace["check"] = lambda name, answer: verdicts.update({name: check(name, answer)})
            namespace["display"] = print
            plt.close("all")
    assert all(verdicts.values()), verdicts
    assert verdicts or not start.isdigit()
