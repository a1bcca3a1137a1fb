"""Recognise dates and durations, and convert dates without guessing between day and month."""

import re
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from ols_lib.tables.grid import Cell, Column, as_gaps, fault
from ols_lib.tables.numerals import is_number

MONTHS = (
    "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|"
    "янв|фев|мар|апр|май|июн|июл|авг|сен|окт|ноя|дек"
)
ENDINGS = "r?uary|ch|il|e|y|ust|t|t?ember|ober|(?:ар|рал|ел|т?я?бр|абр)?[ья]|(?:ус)?та?|б|р"
NAME = rf"(?P<month>{MONTHS}|мая)(?:{ENDINGS})?\.?"
DAY, YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4}|\d\d)"
TIME = (
    r"(?:(?:T|,?\s+)(?P<hour>\d\d?)(?P<rest>:\d\d(?::\d\d(?:\.\d+)?)?)"
    r"\s?(?P<half>[AP]M)?\s?(?:Z|UTC|GMT)?"
    r"(?:(?P<sign>[-+])(?P<ahead>\d\d?)(?::?(?P<minutes>\d\d))?)?)?"
)
FORMS = [
    re.compile(form + TIME, re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<one>\d\d?)(?P<mark>[-/])(?P<two>\d\d?)(?P=mark)" + YEAR,
        r"(?!\d\.\d\d?\.\d\d$)(?P<one>\d\d?)(?P<mark>\.)(?P<two>\d\d?)\." + YEAR,  # not 1.2.10
        rf"{DAY}[- ]{NAME}[- ]{YEAR}",
        rf"{NAME} {DAY},? {YEAR}",
    )
]
FULL_YEAR, NUMBER = r"(?P<year>(?:1[6-9]|20)\d\d)", r"(?P<month>0?[1-9]|1[0-2])"
MONTH_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{FULL_YEAR}(?:[-/](?=\d\d)|-?M){NUMBER}",
        rf"{NUMBER}[-/.]{FULL_YEAR}",
        rf"{FULL_YEAR}[- ]{NAME}",
        rf"{NAME}(?:[-.]|\s?(?=\d{{4}})){YEAR}(?:\s?г\.?)?",
    )
]
SEASON = re.compile(r"\d\d(\d\d)[-/](\d\d)")
DURATION = re.compile(r"-?(\d+ days?,? \+?)?\d+:[0-5]\d:[0-5]\d(\.\d+)?")

Parts = dict[str, str]


def split_date(cell: Cell, forms: list[re.Pattern[str]] = FORMS) -> Parts:
    """Return the named parts of a date, or nothing if the cell is not one."""
    for form in forms:
        if match := form.fullmatch(str(cell)):
            return match.groupdict("")
    return {}


def split_month(cell: Cell) -> Parts:
    return split_date(cell, MONTH_FORMS)


def is_value(cell: Cell) -> bool:
    return is_number(cell) or bool(split_date(cell)) or is_duration(cell)


def are_dotted_months(cells: Collection[Cell]) -> bool:
    """Tell 11.2022 and 12.2022 from decimals, which would not all end in a year."""
    if not all(is_number(cell) and split_month(cell) for cell in cells):
        return False
    months = {split_month(cell)["month"] for cell in cells}
    return len(months) > 1 or any(month.startswith("0") for month in months)


def are_seasons(cells: list[Cell]) -> bool:
    """Tell spans of years, such as 2010-11 and 2011-12, from months."""
    spans = [found for cell in cells if (found := SEASON.fullmatch(str(cell)))]
    lengths = {(int(span[2]) - int(span[1])) % 100 for span in spans}
    return (len(lengths) == 1 and max(lengths) < 10) or not all(split_month(s[0]) for s in spans)


def to_months(column: Column, cells: list[Cell]) -> Any:
    """Convert each month to its first day."""
    months = list(map(split_month, cells))
    for cell, month in zip(cells, months, strict=True):
        if len(month["year"]) == 2:
            raise fault(column, cell, ", which could be a month or a day. Write the year in full.")
    return np.array([f"{m['year']}-{_number(m['month'])}" for m in months], "datetime64[us]")


def is_duration(cell: Cell) -> bool:
    return bool(DURATION.fullmatch(str(cell)))


def proven_orders(cells: Sequence[Cell]) -> set[bool]:
    """Return the values of day_first that some date demands."""
    pairs = {(int(d["one"]), int(d["two"])) for d in map(split_date, cells) if "one" in d}
    return {one > 12 for one, two in pairs if (one > 12) != (two > 12)}


def standard(column: Column, values: list[Cell]) -> pd.Series | None:
    """Convert at pandas' speed, if every cell is empty or written year first in one way."""
    form = values and FORMS[0].fullmatch(first := str(values[0])) and guess_datetime_format(first)
    if not form or not form.startswith("%Y-%m-%d") or "%z" in form.lower():
        return None
    stamps = pd.to_datetime(column, format=form, errors="coerce").dt.as_unit("us")
    return stamps if (column[stamps.isna()] == "").all() else None


def to_dates(
    column: Column,
    cells: list[Cell],
    given: bool | None,
    usual: bool | None,
    first_year: int | None,
) -> Any:
    """Convert to datetime64. Times with a zone become UTC."""
    day_first = max(proven_orders(cells), default=None) if given is None else given
    dates = list(map(split_date, cells))
    for cell, date in zip(cells, dates if day_first is None else (), strict=False):
        # Dates written with dots put the day first wherever they are in use.
        doubtful = "one" in date and date["mark"] != "." and int(date["one"]) != int(date["two"])
        if doubtful and (day_first := usual) is None:
            advice = (
                "Give read_table day_first=True if the day comes first, or else day_first=False."
            )
            raise fault(column, cell, f", which is ambiguous. {advice}")
    for cell, date in zip(cells, dates, strict=True):
        if len(year := date["year"]) == 2:
            if first_year is None and "30" <= year < "50":
                advice = "Give read_table the earliest year, as first_year=1930 or first_year=2000."
                raise fault(column, cell, f", which could be in 19{year} or 20{year}. {advice}")
            start = first_year or 1950
            date["year"] = str(start + (int(year) - start) % 100)
    texts = [_iso(date, day_first in (None, True)) for date in dates]
    stamps = pd.to_datetime(texts, format="ISO8601", errors="coerce", utc=True)
    if stamps.hasnans:
        unreal = [cell for cell, stamp in zip(cells, stamps.isna(), strict=True) if stamp]
        order = f" with day_first={day_first}" if "one" in split_date(unreal[0]) else ""
        raise fault(
            column, unreal[0], f", which is not a real date{order}. {as_gaps(column, unreal)}"
        )
    return stamps.tz_localize(None).as_unit("us").to_numpy()


def _number(month: str) -> str:
    if month.isalpha():
        month = str(MONTHS.split("|").index(month.casefold().replace("мая", "май")) % 12 + 1)
    return month.zfill(2)


def _iso(date: Parts, day_first: bool) -> str:
    if "one" in date:
        day, month = (date["one"], date["two"]) if day_first else (date["two"], date["one"])
    else:
        day, month = date["day"], date["month"]
    year, hour = date["year"], int(date["hour"] or 0)
    if date["half"]:
        hour = hour % 12 + (12 if date["half"].upper() == "PM" else 0)
    zone = f"{date['sign'] or '+'}{date['ahead']:0>2}:{date['minutes']:0>2}"
    return f"{year}-{_number(month)}-{day:0>2}T{hour:02}{date['rest'] or ':00'}{zone}"
