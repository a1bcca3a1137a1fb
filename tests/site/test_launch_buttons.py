"""The Binder and Colab buttons follow the repository, and are absent when there is none."""

import runpy
import shutil
import subprocess
import sys

import pytest
from sphinx.errors import ConfigError

from tests.book.notebooks import ROOT

repository = runpy.run_path(ROOT / "book" / "_ext" / "course_site.py")["repository"]


@pytest.fixture(autouse=True)
def no_address(monkeypatch):
    monkeypatch.delenv("BOOK_REPO_URL", raising=False)
    monkeypatch.delenv("BOOK_REPO_BRANCH", raising=False)
    monkeypatch.setenv("BOOK_COLAB_BRANCH", "copies")


@pytest.mark.parametrize(
    ("remote", "expected"),
    [
        ("git@github.com:owner/course.git", "https://github.com/owner/course"),
        ("https://user:secret@github.com/owner/course", "https://github.com/owner/course"),
        ("https://notgithub.com/owner/course", None),
        ("../course.git", None),
    ],
)
def test_a_remote_gives_the_address(tmp_path, remote, expected):
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    subprocess.run(["git", "remote", "add", "origin", remote], cwd=tmp_path, check=True)
    assert repository(tmp_path) == expected


def test_a_malformed_address_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("BOOK_REPO_URL", "owner/course")
    with pytest.raises(ConfigError, match="BOOK_REPO_URL"):
        repository(tmp_path)


@pytest.mark.parametrize("address", [None, "https://github.com/owner/course"])
def test_the_built_page_has_a_button_only_with_an_address(tmp_path, monkeypatch, address):
    if address:
        monkeypatch.setenv("BOOK_REPO_URL", address)
        monkeypatch.setenv("BOOK_REPO_BRANCH", "trunk")
    shutil.copytree(ROOT / "book", tmp_path / "book", ignore=shutil.ignore_patterns("[0-9]*"))
    shutil.copytree(ROOT / "web", tmp_path / "web")  # but not what npm installs
    shutil.copy(ROOT / "_config.yml", tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/intro\n")
    build = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build", "."]
    assert "Left out" in subprocess.check_output(build, cwd=tmp_path, text=True)

    page = (tmp_path / "_build/html/book/intro.html").read_text(encoding="utf-8")
    link = "mybinder.org/v2/gh/owner/course/trunk?urlpath=lab/tree/book/intro.ipynb"
    assert (link in page) == ("mybinder.org" in page) == bool(address)
    link = "colab.research.google.com/github/owner/course/blob/copies/book/intro.ipynb"
    assert (link in page) == ("colab.research" in page) == bool(address)
    assert "course.pdf" not in page
    assert "executablebooks/jupyter-book" not in page
