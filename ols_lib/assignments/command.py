"""What the two commands share: the options for reading a file, and errors without a traceback."""

import argparse
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ols_lib.assignments.spreadsheet import Spreadsheet
from ols_lib.errors import InputError


def parser_for(module: str, description: str) -> argparse.ArgumentParser:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may be beyond the console
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
    parser.add_argument("--sheet", help="the sheet to read, if a workbook has several")
    parser.add_argument("--encoding", help="such as cp1250, if a CSV file's letters come out wrong")
    parser.add_argument(
        "--names",
        metavar="HEADING",
        action="append",
        default=[],
        help="the column of names; give it twice if they are in two halves",
    )
    return parser


def spreadsheet(file: Path, options: argparse.Namespace) -> Spreadsheet:
    return Spreadsheet(file, options.sheet, options.encoding, options.names)


def path(text: str) -> Path:
    return Path(os.path.expanduser(text))


def reason(error: InputError | OSError) -> str:
    if isinstance(error, OSError):
        return f"{error.strerror}."
    # The library's readers give their advice as Python arguments.
    return re.sub(r"\b(sheet|encoding)=", r"--\1 ", str(error))


@contextmanager
def explained(file: Path | None = None) -> Iterator[None]:
    """Stop with a message that starts with the file at fault."""
    try:
        yield
    except (InputError, OSError) as error:
        sys.exit(f"{file}: {reason(error)}" if file else reason(error))
