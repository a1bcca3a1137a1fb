"""Recognise numbers as people write them, and convert them with a single rounding."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import filterfalse

import numpy as np
import pandas as pd

from ols_lib.tables.grid import Cell, Column, fault, is_gap

SPACES = " \u00a0\u2009\u202f"
MINUSES = "−–‒‑－"
CURRENCY = r"(?:[$€£¥₽₹₴₸₩₺₪]|R\$|руб\.?|р\.|zł|Kč|kr\.?|USD|EUR|GBP|RUB|CHF)"
UNIT = re.compile(f"%|{CURRENCY}")
OTHER_MARK = {".": ",", ",": "."}


def _grammar(mark: str) -> re.Pattern[str]:
    point, other = re.escape(mark), re.escape(OTHER_MARK[mark])
    sign, gap = f"[-+{MINUSES}]", f"[{SPACES}]*"
    thousands = rf"[1-9]\d{{0,2}}(?:(?:[{SPACES}'’]\d{{3}})+|(?:{other}\d{{3}})+)"
    lakhs = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if mark == "." else ""
    size = rf"(?:(?:\d+|{thousands}{lakhs})(?:{point}\d*)?|{point}\d+)"
    amount = rf"(?:{CURRENCY}{gap}{size}|{size}{gap}(?:%|{CURRENCY})?)"
    forms = [
        rf"{sign}?{size}(?:[eE]{sign}?\d+)?",
        rf"{sign}?{amount}",
        rf"{CURRENCY}{gap}{sign}{size}",
        rf"\({amount}\)|{CURRENCY}{gap}\({size}\)",  # an accountant's negative
        rf"{sign}?(?:[Ii]nf|Infinity)",
    ]
    return re.compile("|".join(forms), re.ASCII)


GRAMMAR = {mark: _grammar(mark) for mark in OTHER_MARK}


def is_number(cell: Cell) -> bool:
    return not isinstance(cell, str) or any(g.fullmatch(cell) for g in GRAMMAR.values())


def are_plain(column: Column, marks: str) -> Column:
    """Which cells are numbers such as -1.5e3, with one of these decimal marks or with none."""
    fraction = f"(?:[{marks}][0-9]+)?" if marks else ""
    return column.astype(str).str.fullmatch(f"[-+]?[0-9]+{fraction}(?:[eE][-+]?[0-9]+)?")


def from_plain(column: Column, mark: str) -> Column:
    """Convert cells that are all plain, at pandas' speed unless they may be integers."""
    numbers = column.astype(str).str.replace(",", ".").astype(float)
    if (numbers == numbers.round()).all():
        return pd.Series(_convert(column, column.tolist(), mark or "."), column.index)
    return numbers


def roughly(column: Column) -> Column | None:
    """A column's numbers as floats, guessing where it must, or None if it is mostly words."""
    if column.dtype.kind != "O":
        return column.astype(float)
    sample = [cell for cell in column.iloc[:: len(column) // 100 + 1] if not is_gap(cell)]
    if 2 * len(numbers := list(filter(is_number, sample))) <= len(sample):
        return None
    mark = proven_mark(misfits(numbers)) or "."
    texts = column.astype(str).str.replace(
        f"[{SPACES}'’)%{OTHER_MARK[mark]}]|{CURRENCY}", "", regex=True
    )
    texts = texts.str.replace(f"[{MINUSES}(]", "-", regex=True).str.replace(",", ".")
    return texts.where(are_plain(texts, ".")).astype(float)


def misfits(values: Sequence[Cell]) -> dict[str, list[str]]:
    """List, for each decimal mark, the values that are not numbers under it."""
    texts = [value for value in values if isinstance(value, str)]
    return {mark: list(filterfalse(g.fullmatch, texts)) for mark, g in GRAMMAR.items()}


def proven_mark(unfit: dict[str, list[str]]) -> str | None:
    """Return the only decimal mark that fits every value, if there is just one."""
    fitting = [mark for mark in unfit if not unfit[mark]]
    return fitting[0] if len(fitting) == 1 else None


def to_numbers(
    column: Column, values: Sequence[Cell], given: str | None, usual: str | None, sep: str | None
) -> np.ndarray:
    """Take the decimal mark from the caller, the column's own values or the file, in turn."""
    unfit = misfits(values)
    if given and unfit[given]:
        raise fault(column, unfit[given][0], f", which does not fit decimal={given!r}. Correct it.")
    if unfit["."] and unfit[","]:
        mixes = "so it mixes decimal commas with decimal points. Use one of the two throughout."
        raise fault(column, unfit["."][0], f" but also {unfit[','][0]!r}, {mixes}")
    mark = given or proven_mark(unfit) or usual
    for value in () if mark else values:  # in a standard CSV file, 1.234 is not in doubt
        if isinstance(value, str) and re.search("," if sep == "," else r",|\.\d", value):
            point, comma = (_convert(column, [value], each)[0] for each in ".,")
            advice = f"Give read_table decimal='.' if it is {point}, or decimal=',' if {comma}."
            raise fault(column, value, f", which is ambiguous. {advice}")
    return _convert(column, values, mark or ".") if values else np.empty(0)


def _convert(column: Column, values: Sequence[Cell], mark: str) -> np.ndarray:
    """Convert values that all fit the mark: to int64 if they are whole, or else to float64."""
    texts = [v if isinstance(v, str) else repr(v).replace(".", mark) for v in values]
    joined = "\n".join(texts)
    if re.search(r"[^-+\d.,\neE]", joined):
        _check_units(column, values)
        joined = re.sub(CURRENCY, "", joined)
    # A percentage becomes an exponent, since dividing by 100 would round a second time.
    plain = dict.fromkeys(SPACES + "'’)" + OTHER_MARK[mark], "") | dict.fromkeys(MINUSES + "(", "-")
    joined = joined.translate(str.maketrans({**plain, mark: ".", "%": "e-2"}))
    texts = joined.split("\n")
    numbers = np.array(list(map(float, texts)))
    if not re.search("[.eEnN]", joined) and np.all(np.abs(numbers) < 2**63):
        return np.array(list(map(int, texts)), dtype=np.int64)
    return numbers


def refuse_rounded(column: Column, numbers: Column) -> None:
    """Refuse a whole number that float64 would change, since it is more likely an ID."""
    if numbers.dtype.kind == "f" and (large := numbers.abs() >= 2**53).any():
        for cell in map(str, column[large]):
            if cell.isdecimal() and Decimal(repr(float(cell))) != Decimal(cell):
                x = f"table[{column.name!r}]"
                advice = f"If it is an amount, round it with {x} = {x}.astype(float)."
                raise fault(column, cell, f", which has more digits than a float keeps. {advice}")


def _check_units(column: Column, values: Sequence[Cell]) -> None:
    texts = [value for value in values if isinstance(value, str) and value != "0"]
    units = {"".join(UNIT.findall(text)): text for text in reversed(texts)}
    if len(units) > 1 and ("%" in units or len(units.keys() - {""}) > 1):
        one, another, *_ = (units[unit] for unit in sorted(units, reverse=True))
        raise fault(column, one, f" but also {another!r}, so its units differ. Use one throughout.")
