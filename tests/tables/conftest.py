import re
import warnings

import openpyxl
import pytest

import ols_lib as ols
from ols_lib.errors import InputError


@pytest.fixture(autouse=True)
def no_unexpected_warnings():
    with warnings.catch_warnings(action="error", category=UserWarning):
        yield


@pytest.fixture
def read(tmp_path):
    """Save text or bytes as a file, and read it."""

    def save_and_read(content, **arguments):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return ols.read_table(path, **arguments)

    return save_and_read


@pytest.fixture
def workbook(tmp_path):
    """Save sheets, each a list of rows, as a workbook, and return its path."""

    def save(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "table.xlsx")
        return tmp_path / "table.xlsx"

    return save


@pytest.fixture
def refusal():
    """A doubtful column is read with a warning, and a fit that uses it fails in the same words."""

    def use(reading, message, name="x"):
        with pytest.warns(UserWarning, match="row \\d+ holds") as warned:
            table = reading()
        assert re.search(message, str(warned[0].message))
        table = table.to_frame() if table.ndim == 1 else table
        with pytest.raises(InputError, match=message):
            ols.fit(table[[name]], range(len(table)))
        with pytest.raises(InputError, match=message) as caught:
            ols.fit(f"count ~ {name}", table.assign(count=range(len(table))))
        return str(caught.value)

    return use
