"""The zip files that the site carries: the course to download, and the page's Python packages."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

# Of book/, only the pages: readers keep their own data beside the notebooks.
COURSE = ["README.md", "CHANGELOG.md", "pyproject.toml", "docs/*.md", "book/*.ipynb", "book/*.md"]


def library(root: Path) -> list[Path]:
    """All of `ols_lib`, with its data of whatever kind."""
    files = (path for path in (root / "ols_lib").rglob("*") if path.is_file())
    return [file for file in files if "__pycache__" not in file.parts]


def write_course(root: Path, archive: Path) -> None:
    """What `pip install ".[course]"` needs, and the manual."""
    files = [file for pattern in COURSE for file in root.glob(pattern)]
    write(archive, files + library(root), root)


def write(archive: Path, files: Iterable[Path], root: Path) -> None:
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as opened:
        for file in sorted(files):
            opened.write(file, file.relative_to(root))
