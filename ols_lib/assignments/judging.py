"""Decide whether each of a student's cells is right. No cell is evaluated."""

import re
from collections.abc import Iterable
from math import isclose
from typing import Literal, NamedTuple

from ols_lib.assignments.key import Answer, Student
from ols_lib.assignments.names import tidy
from ols_lib.assignments.problem import TOLERANCE
from ols_lib.assignments.reading import Entry
from ols_lib.exercises import typed_numbers
from ols_lib.tables.grid import Cell, is_gap

LONGEST = 100  # characters of a cell that are read


class Outcome(NamedTuple):
    kind: Literal["right", "wrong", "blank", "to check", "held"]  # only the first earns a mark
    given: str = ""
    remark: str = ""


def readings(cell: Cell, unit: str) -> list[float]:
    """As the page's boxes read it. The likes of 1,234 have two, with the decimal comma's last."""
    text = tidy(cell).removesuffix(unit)
    return typed_numbers.readings(text) if len(text) <= LONGEST else []


def judge(cell: Cell, answer: Answer, decimal: str | None, habit: str | None) -> Outcome:
    """`decimal` is the teacher's ruling on the mark, and `habit` what the other cells suggest."""
    given = tidy(cell)[:LONGEST]
    if is_gap(cell):
        return Outcome("blank", given)
    values = readings(cell, answer.unit)
    if not values:
        return Outcome("to check", given, "is not a plain number")
    by_mark = {".": values[0], ",": values[-1]}
    if decimal:
        by_mark = {decimal: by_mark[decimal]}
    right = [mark for mark, x in by_mark.items() if abs(x - answer.value) <= answer.tolerance]
    if not right:
        near = TOLERANCE * abs(answer.slip_value)
        slipped = any(abs(x - answer.slip_value) <= near for x in by_mark.values())
        return Outcome("wrong", given, f"may come from {answer.slip}" if slipped else "")
    if len(right) == len(by_mark) or habit in right:
        return Outcome("right", given)
    either = f"could mean {by_mark['.']:g} or {by_mark[',']:g}"
    return Outcome("to check", given, f"{either}, and is right with --decimal {right[0]}")


def habit_of(rows: Iterable[Entry]) -> str | None:
    """The decimal mark, if the cells that can be read in only one way all have the same."""
    texts = [cell for row in rows for _, cell in row.answers if isinstance(cell, str)]
    clear = [text for text in texts if len(readings(text, "")) == 1]
    marks = {mark for text in clear for mark in re.findall("[.,]", text)[-1:]}
    return marks.pop() if len(marks) == 1 else None


def disputed(student: Student, rows: list[Entry]) -> list[str]:
    """The parts that have two different answers. Only the teacher knows which of them counts."""
    first: dict[str, Cell] = {}
    differing = set()
    for label, cell in (pair for row in rows for pair in row.answers):
        if label in student.answers and not is_gap(cell):
            earlier = first.setdefault(label, cell)
            if not _agree(earlier, cell, student.answers[label].unit):
                differing.add(label)
    return [label for label in student.answers if label in differing]


def _agree(one: Cell, other: Cell, unit: str) -> bool:
    pairs = ((x, y) for x in readings(one, unit) for y in readings(other, unit))
    return tidy(one) == tidy(other) or any(isclose(x, y) for x, y in pairs)


def mark_student(
    student: Student, rows: list[Entry], decimal: str | None, class_habit: str | None
) -> dict[str, Outcome]:
    """The outcome of each part, from rows that are not `disputed`."""
    outcomes = dict.fromkeys(student.answers, Outcome("blank"))
    for row in rows:
        habit = habit_of([row]) or class_habit
        for label, cell in row.answers:
            if label in outcomes and outcomes[label].kind in ("blank", "to check"):
                outcome = judge(cell, student.answers[label], decimal, habit)
                if outcome.kind != "blank" or outcomes[label].kind == "blank":
                    outcomes[label] = outcome
    # A part that has no place in the rows may have been answered under a mistyped label.
    cells = [pair for row in rows for pair in row.answers]
    strays = [label for label, cell in cells if label not in outcomes and not is_gap(cell)]
    if strays:
        for label in outcomes.keys() - dict(cells).keys():
            outcomes[label] = Outcome("to check", strays[0], "is no label here. Is it this one?")
    return outcomes
