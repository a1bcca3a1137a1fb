"""Split a text file into rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from statistics import mode

from chardet import detect

from ols_lib.errors import InputError
from ols_lib.tables.dates import is_value
from ols_lib.tables.grid import Cell, Row
from ols_lib.tables.numerals import is_number

SEPARATORS = "\t;|,"  # the earlier wins a tie, since commas also turn up in numbers and names
# Two spaces where a cell may hold one, and else any. A unit in brackets stays with its name.
SPACED = {
    "  ": re.compile(r"[^ \t\n]+(?: [^ \t\n]+)*"),
    " ": re.compile(r'"[^"\n]*"|[^ \t\n]+(?: [(\[][^\d\n][^)\]\n]*[)\]])?'),
}
# Turkish cp1254 is cp1252 but for a few letters. With it, a lone é is not taken for a Cyrillic й.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
ENCODINGS += ["cp1251", "cp1252", "cp1254"]
LOWER = bytes(range(256)).lower()


class TextFile:
    def __init__(self, path: Path, encoding: str | None, decimal: str | None) -> None:
        # Digits would drown a table's few words, and capitals such as BM can pass for a picture's.
        self.path, self.words = path, path.read_bytes().translate(LOWER, b"0123456789")
        if encoding is None:
            found = detect(self.words, include_encodings=ENCODINGS, max_bytes=len(self.words) + 1)
            encoding = found["encoding"] or "cp1252"
        self.encoding = encoding
        sample = "".join(islice(self.lines(), 1000))[:100_000]
        is_binary = b"\0" in self.words and re.search(r"[\x01-\x08\x0e-\x1a]", sample)
        if is_binary or re.match(r"\s*(<[!?]|<html|<table|%PDF|\[?\s*\{\s*\")", sample, re.I):
            raise InputError(
                "The file is not a CSV, TSV or xlsx table. Save it as one of those or, if it is "
                "text, name its encoding, such as encoding='utf-16-le'."
            )
        declared = re.match(r'"?sep=(.)"?[,;\t]*\n', sample, re.I)
        self.hidden = int(bool(declared))  # spreadsheets do not show or number that line
        self.separator = declared[1] if declared else _find_separator(sample, decimal)

    def lines(self) -> Iterator[str]:
        try:
            with self.path.open(encoding=self.encoding) as file:
                for line in chain([file.readline().removeprefix("\ufeff")], file):
                    yield line.replace("\0", " ").rstrip("\x1a")  # instruments pad with NUL
        except (LookupError, TypeError, ValueError) as error:
            raise InputError(
                f"The file cannot be read as text with encoding={self.encoding!r}. Either it is "
                "not a CSV, TSV or xlsx table, or it needs another encoding, such as 'cp1250'."
            ) from error

    def rows(self) -> Iterator[Row]:
        if self.separator in SPACED:
            for number, line in enumerate(self.lines(), 1):
                cells: list[Cell] = [*_at_spaces(line.lstrip().removeprefix("#"), self.separator)]
                if cells and line.lstrip().startswith("#"):
                    cells[0] = f"# {cells[0]}"  # the mark of a remark is no column
                yield Row(number, cells)
            return
        # The added empty line comes back as an empty row unless an open quotation swallows it.
        lines, number, record = chain(islice(self.lines(), self.hidden, None), "\n"), 0, [""]
        try:
            reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
            for number, record in enumerate(reader, 1):
                yield Row(number, list(map(str.strip, record)))
        except csv.Error:
            raise InputError(f"Row {number + 1} has an enormous cell: an open quote?") from None
        if record:
            raise InputError(f"Row {number} opens a quotation mark that is never closed.")


def _find_separator(sample: str, decimal: str | None) -> str:
    lines = [line for line in sample.splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith("#")] or lines
    scores = {separator: _score(lines, separator) for separator in SEPARATORS}
    most = max(agreeing for _, agreeing in scores.values())
    best = max((s for s in SEPARATORS if 2 * scores[s][1] >= most), key=scores.__getitem__)
    if spaces := _find_spaces(sample.splitlines(), best):
        return spaces
    if most == 0:
        return "," if decimal != "," else ";"
    with_commas = [line for line in (lines[1:] if decimal == "," else lines) if "," in line]
    named = decimal == "," or not is_number(lines[0])
    one_column = named and all(is_number(line.strip()) for line in with_commas)
    return ";" if best == "," and one_column and with_commas else best


def _find_spaces(lines: list[str], rival: str) -> str | None:
    """The spacing that divides the columns, if it does so better than the best separator."""
    # The last lines of values stand for the data, and the nearest line of words for its names.
    valued = [i for i, line in enumerate(lines) if any(map(is_value, _at_spaces(line, " ")))][-50:]
    if not valued:
        return None
    data = [lines[i] for i in valued]
    others = [
        line
        for line in lines[: valued[-1]]
        if line.strip() and not re.search(r"(^|\s)[-+.]?\d", line)
    ]
    *theirs, their_names = csv.reader([*data, *(others or [""])[-1:]], delimiter=rival)
    cells = [cell.strip() for row in theirs for cell in row]
    if len(their_names) > 1 and _usual_width(theirs) > 1:  # then only a tab can have joined columns
        joined = (pieces for cell in cells if len(pieces := _at_spaces(cell, " ")) > 1)
        if rival != "\t" or not any(all(map(is_number, pieces)) for pieces in joined):
            return None
    for spaces in SPACED:
        ours = [_at_spaces(line, spaces) for line in data]
        width, values = _usual_width(ours), [is_value(cell) for row in ours for cell in row]
        names = _at_spaces(others[-1].removeprefix("#") if others else "", spaces)
        by_r = len(names) + 1 == width and others[-1:] and others[-1].startswith('"')
        # 1 273 is a number too, so it takes a name for each part to divide it.
        only_so = all(values) and not all(map(is_value, cells))
        finds_more = width > 1 and sum(values) > sum(map(is_value, cells))
        if finds_more and (len(names) == width or by_r or only_so):
            return spaces
    return None


def _at_spaces(line: str, spaces: str) -> list[str]:
    return [cell.strip('"') for cell in SPACED[spaces].findall(line.strip())]


def _usual_width(rows: list[list[str]]) -> int:
    return mode(map(len, rows))


def _score(lines: list[str], separator: str) -> tuple[int, int]:
    """Count the characters that end up in numbers, and the rows that agree on a width."""
    rows = [r for r in csv.reader(lines, delimiter=separator, skipinitialspace=True) if len(r) > 1]
    in_numbers = sum(len(cell) for row in rows for cell in row if is_number(cell.strip()))
    return in_numbers, max(Counter(map(len, rows)).values(), default=0)
