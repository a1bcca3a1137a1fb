"""Decide whose each row is, and whether each of its cells is right. No cell is evaluated."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from textwrap import shorten
from typing import Literal, NamedTuple

import pandas as pd

from ols_lib.assignments.key import Answer, Key
from ols_lib.assignments.names import file_name, identity, tidy
from ols_lib.assignments.problem import TOLERANCE
from ols_lib.assignments.reading import Entry
from ols_lib.tables import numerals
from ols_lib.tables.grid import Cell, is_gap


class Outcome(NamedTuple):
    kind: Literal["right", "wrong", "blank", "to check", "held"]  # only the first earns a mark
    given: str = ""
    remark: str = ""


Signed = list[tuple[Entry, str | None]]  # each with the student whom its file is named for
Marks = dict[str, dict[str, Outcome]]  # by name, and then by label


def mark_class(key: Key, rows: list[Entry], decimal: str | None, notes: list[str]) -> Marks:
    marks = {name: dict.fromkeys(own, Outcome("blank")) for name, own in key.items()}
    class_habit = _habit(cell for row in rows for _, cell in row.answers)
    for name, signed in _by_student(key, rows, notes).items():
        own = marks[name]
        for row, _ in signed:
            habit = _habit(cell for _, cell in row.answers) or class_habit
            for label, cell in row.answers:
                if label in own:
                    own[label] = _merged(own[label], judge(cell, key[name][label], decimal, habit))
        if doubt := _doubt(name, signed, own.values()):
            notes.append(f"No total yet for {name!r}, {doubt}")
            marks[name] = dict.fromkeys(own, Outcome("held", remark="see the notes"))
    return marks


def judge(cell: Cell, answer: Answer, decimal: str | None, habit: str | None) -> Outcome:
    """`decimal` is the teacher's ruling on the mark, and `habit` what the other cells suggest."""
    given = shorten(tidy(cell), 100)
    if is_gap(cell):
        return Outcome("blank", given)
    readings = _readings(cell if isinstance(cell, float) else given, answer.unit)
    if not readings:
        return Outcome("to check", given, "is not a plain number")
    if decimal in readings:
        readings = {decimal: readings[decimal]}
    right = [mark for mark, x in readings.items() if abs(x - answer.value) <= answer.tolerance]
    if not right:
        near = TOLERANCE * abs(answer.slip_value)
        slipped = any(abs(x - answer.slip_value) <= near for x in readings.values())
        return Outcome("wrong", given, f"may come from {answer.slip}" if slipped else "")
    # A point needs no evidence, as in read_table. A comma does, since it also groups thousands.
    likely = habit or ("." if "," not in given else None)
    if len(right) == len(readings) or likely in right:
        return Outcome("right", given)
    either = f"could mean {readings['.']:g} or {readings[',']:g}"
    return Outcome("to check", given, f"{either}, and is right with --decimal {right[0]}")


def _readings(cell: Cell, unit: str) -> dict[str, float]:
    """The cell's value under each decimal mark that fits it."""
    bare = cell.removesuffix(unit).strip() if isinstance(cell, str) else cell
    fitting = [mark for mark, unfit in numerals.misfits([bare]).items() if not unfit]
    column = pd.Series([bare])
    return {m: float(numerals.to_numbers(column, [bare], m, None, None)[0]) for m in fitting}


def _habit(cells: Iterable[Cell]) -> str | None:
    return numerals.proven_mark(numerals.misfits(list(filter(numerals.is_number, cells))))


def _merged(first: Outcome, second: Outcome) -> Outcome:
    """Where a student has two rows, only the teacher knows which of them counts."""
    if second.kind == "blank" and first.kind != "blank":
        return first
    return second if first.kind in ("blank", second.kind) else Outcome("held")


def _doubt(name: str, signed: Signed, verdicts: Iterable[Outcome]) -> str | None:
    """Why the answers under this name may not all be this student's final ones."""
    places = " and ".join(row.place for row, _ in signed)
    if others := [other for _, other in signed if other not in (None, name)]:
        return (
            f"whose name is in {places}. The form made for {others[0]!r} bears this name. Correct "
            "the name in it or, if that is right, rename the file."
        )
    if any(verdict.kind == "held" for verdict in verdicts):
        return f"whose answers differ in {places}. Correct a name, or remove the extra answers."
    return None


def _by_student(key: Key, rows: list[Entry], notes: list[str]) -> dict[str, Signed]:
    names = {identity(name): name for name in key}
    stems = {file_name(name): name for name in key}
    sizes = Counter(row.file for row in rows)
    students = defaultdict(list)
    for row in rows:
        # A file that holds several students says nothing of any one of them.
        title = tidy(row.file.name) if sizes[row.file] == 1 else ""
        made_for = next((name for stem, name in stems.items() if stem in title), None)
        if name := _owner(row, names, made_for, notes):
            students[name].append((row, made_for))
    return students


def _owner(row: Entry, names: dict[str, str], made_for: str | None, notes: list[str]) -> str | None:
    typed = identity(row.name)
    if typed in names:
        return names[typed]
    words = sorted(typed.split())
    reordered = [name for known, name in names.items() if sorted(known.split()) == words]
    if len(reordered) == 1:
        notes.append(f"{row.place}: took {row.name!r} for {reordered[0]!r}.")
        return reordered[0]
    close = get_close_matches(typed[:200], names, n=1)
    hint = f" Is it {names[close[0]]!r}?" if close else ""
    if made_for:
        hint = f" Is it {made_for!r}, as the file's name says?"
    notes.append(f"{row.place}: unknown name {row.name[:200]!r}, not marked.{hint}")
    return None
