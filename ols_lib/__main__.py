"""`python -m ols_lib DIR` copies the course's notebooks to DIR."""

import argparse
import io
import os
import sys
from pathlib import Path

from ols_lib import course


def _main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a folder's name may be beyond the console
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="python -m ols_lib",
        description="Copy the course's notebooks to a folder. Files already there are kept.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument(
        "--no-solutions",
        action="store_true",
        help="for a class: keep the hints and checkers, and leave out the teachers' page",
    )
    options = parser.parse_args()
    folder, pages = options.folder.expanduser(), course.pages()
    if options.no_solutions:
        pages = [page for page in pages if page.name != course.FOR_TEACHERS]
    kept = [page for page in pages if os.path.lexists(folder / page.name)]
    try:
        if options.no_solutions and (solved := _solved(folder)):
            parser.exit(1, f"Nothing was copied: {solved[0]} has solutions. Use a new folder.\n")
        folder.mkdir(parents=True, exist_ok=True)
        for page in pages:
            if page not in kept:
                strip = options.no_solutions and page.suffix == ".ipynb"
                data = course.edited(page, course.for_a_class) if strip else page.read_bytes()
                (folder / page.name).write_bytes(data)
    except OSError as error:
        parser.exit(1, f"Cannot write to {folder}: {error.strerror}.\n")

    print(f"Copied {len(pages) - len(kept)} files to {folder}.")
    if kept:
        print(f"Left {len(kept)} as they were. For a fresh copy of one, move it away and rerun.")
    front = folder / "intro.ipynb"
    print(f'Open the course with:\n\n    "{sys.executable}" -m jupyterlab "{front}"\n')
    print('If JupyterLab is missing, run pip install ".[course]" in the course\'s repository.')


def _solved(folder: Path) -> list[Path]:
    """Notebooks from an earlier, full copy. JupyterLab keeps hidden copies of its own, too."""
    found = [*folder.glob("*.ipynb"), *folder.glob(".ipynb_checkpoints/*.ipynb")]
    return sorted(file for file in found if b"{admonition} Solution" in file.read_bytes())


if __name__ == "__main__":
    _main()
