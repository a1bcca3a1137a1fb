"""Decide whether each column holds numbers, dates, durations or text, and convert it."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from ols_lib.errors import InputError, warn
from ols_lib.tables import dates, numerals, spellings
from ols_lib.tables.codes import codes_in
from ols_lib.tables.grid import DASHES, IN_TEXT, Cell, Column, as_gaps, fault, is_gap

# Meant as a number, though it cannot be read as one: 12 kg, 12.5 p, <0.5, or ฿1.50 and the like.
# Eurostat flags its gaps too, as in ': c'.
MEASUREMENT = re.compile(
    r"(?:[<>~≈]?\s?[-+−]?\d+(?:(?:[.,\s]\d+)*\s|(?:[.,]\d+)+)|:\s)([^\d\s.,]{1,5}[23.]?)"
    r"|[^\x00-;=?-}]\s?\d*[.,]\d+"
)
CLOCK = re.compile(r".{0,30}\d:\d\d\b.{0,20}")
PLAIN = r"-?\d+(\.\d+)?(e[-+]\d+)?"
MANY = 1000  # distinct values in a column, which are too many to look at one by one


def convert_all(
    cells: pd.DataFrame, readers: dict[str, "Reader"], usual_mark: str | None
) -> pd.DataFrame:
    """Convert each column, with the help of what the others show of the file's habits."""
    evidence = [reader.evidence(cells[name]) for name, reader in readers.items()]
    marks = (numerals.proven_mark(numerals.misfits(values)) for values in evidence)
    usual_mark = _only([usual_mark, *marks])
    usual_order = _only(order for values in evidence for order in dates.proven_orders(values))
    table = {}
    for name, column in cells.items():
        reader = replace(readers[name], usual_mark=usual_mark, usual_order=usual_order)
        table[name] = reader.settle(column)
    return pd.DataFrame(table, copy=False)


@dataclass
class Reader:
    """The caller's arguments for one column, and the file's habits where it shows none itself."""

    separator: str | None = None
    decimal: str | None = None
    day_first: bool | None = None
    first_year: int | None = None
    missing: Collection[str] = ()
    zero: Collection[str] = ()
    strip: Collection[str] = ()
    is_text: bool = False
    usual_mark: str | None = None
    usual_order: bool | None = None

    def evidence(self, column: Column) -> list[Cell]:
        """The values that may show how the file writes its numbers and dates."""
        values = self._values(_sample(column)) if column.dtype.kind == "O" else []
        return [] if self.is_text or dates.are_dotted_months(values) else values

    def settle(self, column: Column) -> pd.Series:
        """The column as the table will hold it, with a warning of whatever a fit would refuse."""
        name = column.name
        if self.is_text:
            return self._text(column, [""]).astype("category")
        try:
            result = self.convert(column).rename(name)
        except InputError as doubt:
            labels = f"If its values are labels, pass text=[{name!r}]."
            warn(f"{doubt} {labels} For now the column is text, which a fit will refuse.")
            return self._text(column, [""])
        if result.dtype.kind == "O":
            return _respelt(result)
        if codes := codes_in(result):
            advice = f"If it is a code for a gap, pass missing={ {name: codes} }."
            warn(f"{fault(result, codes[0], ', far from its other values.')} {advice}")
        return result

    def convert(self, column: Column) -> pd.Series:
        """Numbers, times or text. An InputError says what is in doubt."""
        if column.dtype.kind != "O":
            return self._without_codes(column)
        if self.strip:
            endings = "|".join(map(re.escape, self.strip))
            column = column.replace(rf"^(.*?[\d:])\s*(?:{endings})$", r"\1", regex=True)
        sample = _sample(column)
        values = self._values(sample)
        if dates.are_dotted_months(values):
            return self._each(column, dates.to_months)
        if _are_bands(values, len(column)):
            return self._text(column, IN_TEXT)
        if (numbers := self._numbers(column, sample, values)) is not None:
            self._refuse_dashes(column[numbers.isna()])
            numerals.refuse_rounded(column, numbers)
            return self._without_codes(numbers)
        if (stamps := dates.standard(column, values)) is not None and not self.missing:
            return stamps
        if self._all(column, values, dates.split_date, "a date"):
            habits = self.day_first, self.usual_order, self.first_year
            return self._each(column, dates.to_dates, *habits)
        if not dates.are_seasons(values) and self._all(
            column, values, dates.split_month, "a month"
        ):
            return self._each(column, dates.to_months)
        if self._all(column, values, dates.is_duration, "a duration"):
            return self._each(column, lambda _, spans: pd.to_timedelta(spans).as_unit("us").array)
        return self._categories(column, set(map(str, sample)) - set(self.missing))

    def _numbers(self, column: Column, sample: list[Cell], values: list[Cell]) -> pd.Series | None:
        cells = column.mask(column.isin(self.zero), "0") if self.zero else column
        if len(sample) > MANY and (numbers := self._plain(cells, values)) is not None:
            return numbers
        _refuse_lookalikes(column, values)
        empty = not values and not {"None", "none"} & set(sample)
        if not empty and not self._all(column, values, numerals.is_number, "a number"):
            return None
        return self._each(cells, numerals.to_numbers, self.decimal, self.usual_mark, self.separator)

    def _refuse_dashes(self, gaps: Column) -> None:
        if dashes := sorted(DASHES.intersection(gaps.unique()).difference(self.missing)):
            named = {gaps.name: dashes}
            advice = f"Give read_table zero={named} if it means 0, or missing={named} for a gap."
            raise fault(gaps, dashes[0], f" among its numbers. {advice}")

    def _plain(self, column: Column, sample: list[Cell]) -> pd.Series | None:
        """Convert a column of plain numbers and gaps all at once, and not value by value."""
        unfit = numerals.misfits(sample)
        if not sample or all(unfit.values()):
            return None
        standard = "." if self.separator == "," else ""  # elsewhere 1.234 is in doubt
        mark = self.decimal or numerals.proven_mark(unfit) or self.usual_mark or standard
        plain = numerals.are_plain(column, mark) & ~column.isin(self.missing)
        if self._values(column[~plain].unique()):
            return None
        return numerals.from_plain(column[plain], mark).reindex(column.index)

    def _all(self, column: Column, sample: list[Cell], fits: Any, kind: str) -> bool:
        """Whether every value fits. If only most do, or half the cells, name one that does not."""
        values = self._values(column.unique()) if any(map(fits, sample)) else []
        if not (strays := [value for value in values if not fits(value)]):
            return bool(values)
        rows = column.index[column.isin(strays)]
        if 2 * len(strays) < len(values) or 2 * len(rows) <= column.isin(values).sum():
            count = f" ({len(rows):,} cells are not)" if len(rows) > 1 else ""
            raise fault(
                column, strays[0], f", which is not {kind}{count}. {as_gaps(column, strays)}"
            )
        return False

    def _categories(self, column: Column, values: set[str]) -> pd.Series:
        names = values - IN_TEXT
        codes = names - {"YES", "NO", "TRUE", "FALSE", "MALE"}
        capitals = codes and all(re.fullmatch("[A-Z]{2,5}", name) for name in names)
        if capitals and "NA" not in self.missing and (column == "NA").any():
            doubt = f", which could be a gap or a code like {min(codes)!r}."
            advice = f"For a gap, give read_table missing={ {column.name: ['NA']} }."
            raise fault(column, "NA", f"{doubt} {advice}")
        return self._text(column, IN_TEXT - DASHES if "+" in names else IN_TEXT)

    def _values(self, cells: Iterable[Cell]) -> list[Cell]:
        marks = {*self.missing, *self.zero}
        return [cell for cell in cells if not is_gap(cell) and cell not in marks]

    def _each(self, column: Column, convert: Callable[..., Any], *options: Any) -> pd.Series:
        """Convert each distinct value once."""
        codes, distinct = column.factorize()
        values = self._values(distinct)
        places = pd.Index(values, dtype=object).get_indexer(distinct)[codes]
        converted = convert(column, values, *options)
        return pd.Series(pd.api.extensions.take(converted, places, allow_fill=True), column.index)

    def _text(self, column: Column, gaps: Iterable[str]) -> pd.Series:
        return column.astype(str).mask(column.isin([*gaps, *self.missing]))

    def _without_codes(self, numbers: pd.Series) -> pd.Series:
        """Make missing=[-999] cover -999.0 and −999,00 as well."""
        codes = [float(code) for code in self.missing if re.fullmatch(PLAIN, code)]
        return numbers.mask(numbers.isin(codes)) if codes else numbers


def _are_bands(values: list[Cell], rows: int) -> bool:
    """A few answers that recur, such as 0, 1, 2 and 3+, of which one has no single number."""
    is_open = any(re.fullmatch(r"[<>≤≥]\s?\d+\D*|\d+\+\D*", str(value)) for value in values)
    has_decimals = any(re.search(r"\d[.,]\d", str(value)) for value in values)
    return is_open and not has_decimals and len(values) <= min(12, rows / 4)


def _respelt(column: Column) -> Column:
    """Join the spellings of one category, unless a capital may be what tells two apart."""
    if not (changes := spellings.respellings(column)):
        return column
    odd, usual = next(iter(changes.items()))
    both = fault(column, odd, f" but also {usual!r}.")
    apart = f"If they are two categories, pass text=[{column.name!r}]."
    if not all(spellings.is_slip(*pair) for pair in changes.items()):
        warn(f"{both} {apart} Until then a fit will refuse the column, and say how to join them.")
        return column
    warn(f"{both} Such spellings are now joined. {apart}")
    return column.mask(column.isin(list(changes)), column.map(changes))


def _refuse_lookalikes(column: Column, values: list[Cell]) -> None:
    """Times and amounts that cannot be read must not pass for categories, or be called gaps."""
    words = [str(v) for v in values if not (dates.is_value(v) or dates.split_month(v))]
    if 2 * len(times := list(filter(CLOCK.fullmatch, words))) > len(values):
        advice = "Write it like 14:05:00, or 2025-04-13 14:05 +01:00."
        raise fault(column, times[0], f", which is not a time that can be read. {advice}")
    marked = list(filter(None, map(MEASUREMENT.fullmatch, words)))
    if marked and 2 * (len(words) - len(marked)) < len(values):
        every = list(filter(None, map(MEASUREMENT.fullmatch, map(str, column.unique()))))
        endings = {column.name: sorted({found[1] or "" for found in every})}
        advice = f"If all are in one unit, give read_table strip={endings}. If not, convert them."
        if any(not found[1] or found[0][0] in "<>~≈" for found in every):
            advice = (
                "Write a number in its place. If a sign looks garbled, give the file's encoding."
            )
        raise fault(column, marked[0][0], f", which is not a plain number. {advice}")


def _sample(column: Column) -> list[Cell]:
    """All the distinct values or, where they are thousands, enough to show the column's kind."""
    some = column.iloc[:: len(column) // 2000 + 1].unique()
    return list(some if len(some) > MANY else column.unique()[:5000])


def _only(findings: Iterable[Any]) -> Any:
    """Return what the columns agree on, or None."""
    distinct = set(findings) - {None}
    return distinct.pop() if len(distinct) == 1 else None
