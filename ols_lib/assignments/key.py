"""The key as a file. Marking reads this alone, so it never has to draw the numbers again."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ols_lib.assignments.names import identity
from ols_lib.assignments.problem import Paper, Part
from ols_lib.assignments.secret import code_for
from ols_lib.errors import InputError

FORMAT = 2


@dataclass(frozen=True)
class Answer:
    value: float
    tolerance: float
    unit: str
    slip: str
    slip_value: float

    @classmethod
    def of(cls, part: Part) -> "Answer":
        """Short of the last digits, which differ between processors."""
        slip, slip_value = part.slip
        value, tolerance = float(f"{part.value:.7g}"), float(f"{part.tolerance:.3g}")
        return cls(value, tolerance, part.unit, slip, float(f"{slip_value:.7g}"))


@dataclass(frozen=True)
class Person:
    name: str  # unlike any other in the class, such as Sam Park (1043)
    listed: str  # as the class list has it, such as Sam Park
    ids: dict[str, str]  # IDs and e-mail addresses, by their headings in the list

    def same_id(self, other: "Person") -> bool | None:
        """None if they have no kind of ID in common."""
        shared = self.ids.keys() & other.ids.keys()
        if not shared:
            return None
        return all(identity(self.ids[kind]) == identity(other.ids[kind]) for kind in shared)


@dataclass(frozen=True)
class Student(Person):
    code: str
    answers: dict[str, Answer]  # by label


Key = dict[str, Student]  # by name


def answers(paper: Paper) -> dict[str, Answer]:
    return {
        number + letter: Answer.of(part)
        for number, problem in paper.items()
        for letter, part in problem.lettered().items()
    }


def labels(key: Key) -> list[str]:
    return list(next(iter(key.values())).answers)


def dumps(key: Key) -> str:
    students = [asdict(student) for student in key.values()]
    return json.dumps({"format": FORMAT, "students": students}, indent=1, ensure_ascii=False) + "\n"


def load(folder: Path) -> Key:
    """The class, with those who joined late."""
    first = folder / "teacher" / "key.json"
    if not first.is_file():
        raise InputError(f"{first} was not found. Name the folder that the assignment was set in.")
    late = sorted(folder.glob("teacher/late-*/key.json"), key=lambda path: (len(str(path)), path))
    key: Key = {}
    for path in [first, *late]:
        for student in _read(path):
            if student.name in key or (key and list(student.answers) != labels(key)):
                raise InputError(f"{path} repeats a student, or mixes two assignments' problems.")
            key[student.name] = student
    return key


def _read(path: Path) -> list[Student]:
    try:
        content = json.loads(path.read_bytes())
        if content["format"] not in (1, FORMAT):
            raise InputError(f"{path} is not a key of format 1 or 2. Use the release that set it.")
        stored = content["students"]
        if content["format"] == 1:
            stored = _from_format_1(stored)
        students = [_student(**own) for own in stored]
        if students[0].answers:
            return students
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise InputError(f"{path} is damaged. Set the assignment again, with its seed.")


def _from_format_1(stored: dict[str, Any]) -> list[dict[str, Any]]:
    """Its sheets had no codes. These ones are for the teacher, to say whose a held row is."""
    codes: list[str] = []
    for name in stored:
        codes.append(code_for(b"", name, codes))
    return [
        {"name": name, "listed": name, "ids": {}, "code": code, "answers": own}
        for (name, own), code in zip(stored.items(), codes, strict=True)
    ]


def _student(name: str, listed: str, ids: dict, code: str, answers: dict) -> Student:
    own = {label: _answer(**answer) for label, answer in answers.items()}
    return Student(str(name), str(listed), dict(ids), str(code), own)


def _answer(value: float, tolerance: float, unit: str, slip: str, slip_value: float) -> Answer:
    return Answer(float(value), float(tolerance), str(unit), str(slip), float(slip_value))
