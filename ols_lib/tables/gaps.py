"""The spellings of a missing value."""

from ols_lib.tables.grid import Cell

ERROR_CELLS = (
    "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #Н/Д #ДЕЛ/0! #ЗНАЧ! #ССЫЛКА! "
    "#ИМЯ? #ЧИСЛО! #ПУСТО! #NV #WERT! #BEZUG! #ZAHL!"
)
USUAL = r"NA N/A n/a N.A. n.a. <NA> NaN nan NaT NULL null \N н/д Н/Д ? . .. ... … - -- – —"
# Case counts among text, where Na is sodium and Nan is a name.
IN_TEXT = frozenset(["", *USUAL.split(), *ERROR_CELLS.split()])
# These could name a category, but cannot be numbers or dates.
WORDS = {"none", "nil", "missing", "unknown", "no data", "n.d.", "k.a.", "нет данных"}
IN_NUMBERS = frozenset(gap.lower() for gap in IN_TEXT | WORDS)


def is_gap(cell: Cell) -> bool:
    """Tell whether a cell would be a gap in a column of numbers or dates."""
    return isinstance(cell, str) and (cell.lower() in IN_NUMBERS or not cell.strip(".:-−"))
