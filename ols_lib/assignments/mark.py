"""`python -m ols_lib.assignments.mark FOLDER ANSWERS...` marks what the class sent back."""

import sys
from pathlib import Path

from ols_lib.assignments import command, key
from ols_lib.assignments.judging import Outcome, disputed, habit_of, mark_student
from ols_lib.assignments.names import identity, tidy
from ols_lib.assignments.owners import by_student
from ols_lib.assignments.reading import Entry, entries
from ols_lib.assignments.workbooks import workbook
from ols_lib.errors import InputError

Marks = dict[str, dict[str, Outcome]]  # by name, and then by label


def _main(arguments: list[str] | None = None) -> None:
    parser = command.parser_for(
        "ols_lib.assignments.mark", "Mark the students' numbers against an assignment's key."
    )
    parser.add_argument("folder", metavar="FOLDER", type=command.path, help="the assignment")
    parser.add_argument(
        "answers", metavar="ANSWERS", type=command.path, nargs="+", help="files, or their folder"
    )
    parser.add_argument("--to", metavar="MARKS.xlsx", type=command.path, help="a new workbook")
    parser.add_argument(
        "--decimal", choices=[".", ","], metavar="MARK", help="what settles 1,234: . or ,"
    )
    options = parser.parse_args(arguments)
    if options.to and options.to.suffix.lower() != ".xlsx":
        parser.error("the marks are a workbook, so end the name after --to with .xlsx")
    with command.explained():
        right = key.load(options.folder)
    labels = key.labels(right)
    files = list[Path]()
    for given in options.answers:
        with command.explained(given):
            files += _files(given)
    rows, unread, notes = list[Entry](), list[str](), list[str]()
    known = set(map(identity, right))
    for file in files:
        guesses = list[str]()
        try:
            found = entries(command.spreadsheet(file, options), labels, guesses)
        except (InputError, OSError) as error:
            unread.append(f"Not read, and not marked: {file}: {command.reason(error)}")
            continue
        rows += found
        if any(identity(row.name) not in known for row in found):  # or the encoding was good enough
            notes += guesses
    if len(unread) == len(files):
        sys.exit("\n".join(unread))
    notes = unread + notes
    marks = mark_class(right, rows, options.decimal, notes)
    notes += _about_columns(labels, rows) + _about_cells(marks)
    if options.to:
        with command.explained(options.to):
            _save(options.to, _workbook(right, marks, notes))
    for name, outcomes in marks.items():
        total = _total(outcomes)
        print(f"{'-' if total is None else total:>3} of {len(labels)}  {name}{_so_far(outcomes)}")
    print("", *notes, sep="\n")


def mark_class(right: key.Key, rows: list[Entry], decimal: str | None, notes: list[str]) -> Marks:
    owned, held = by_student(right, rows, notes)
    class_habit = habit_of(rows)
    marks = {}
    for name, student in right.items():
        own = owned.get(name, [])
        if parts := disputed(student, own):
            held.add(name)
            notes.append(
                f"No total yet for {name!r}, whose answers to {', '.join(parts)} differ in "
                f"{' and '.join(row.place for row in own)}. Remove those that do not count."
            )
        if name in held:
            marks[name] = dict.fromkeys(student.answers, Outcome("held", remark="see the notes"))
        else:
            marks[name] = mark_student(student, own, decimal, class_habit)
    return marks


def _files(given: Path) -> list[Path]:
    """The file, or a folder's at any depth, except hidden ones and Excel's locks."""
    if not given.resolve(strict=True).is_dir():  # a mistyped path stops here
        return [given]
    files = [f for f in given.rglob("*") if f.is_file() and not f.name.startswith((".", "~$"))]
    if not files:
        raise InputError("The folder is empty.")
    return sorted(files)


def _total(outcomes: dict[str, Outcome]) -> int | str | None:
    """A student who sent nothing has no total, which is not the same as zero."""
    kinds = [outcome.kind for outcome in outcomes.values()]
    if "held" in kinds or "to check" in kinds:
        return "?"
    return None if set(kinds) == {"blank"} else kinds.count("right")


def _so_far(outcomes: dict[str, Outcome]) -> str:
    kinds = [outcome.kind for outcome in outcomes.values()]
    if "to check" in kinds:
        return f"  ({kinds.count('right')} so far, and {kinds.count('to check')} to check)"
    return "  (held: see below)" if "held" in kinds else ""


def _about_columns(labels: list[str], rows: list[Entry]) -> list[str]:
    found = {label for row in rows for label, _ in row.answers}
    absent = [label for label in labels if label not in found]
    notes = [f"No column or row was found for {', '.join(absent)}."] if absent else []
    if extra := sorted(found.difference(labels)):
        notes.append(f"Not in this assignment, and not marked: {', '.join(extra)}.")
    return notes


def _about_cells(marks: Marks) -> list[str]:
    notes = [f"Nothing marked for {name!r}." for name, own in marks.items() if _total(own) is None]
    for name, outcomes in marks.items():
        for label, (kind, given, remark) in outcomes.items():
            if kind == "to check":
                notes.append(f"To check, with no mark yet: {name}, {label}: {given!r} {remark}")
    return notes


def _workbook(right: key.Key, marks: Marks, notes: list[str]) -> bytes:
    labels = key.labels(right)
    points = {"right": 1, "wrong": 0, "blank": None, "to check": "?", "held": "?"}
    totals: list[list] = [["Name", "Total", "Out of", *labels]]
    details: list[list] = [["Name", "Part", "Given", "Key", "Verdict", "Remark"]]
    for name, outcomes in marks.items():
        each = [points[outcome.kind] for outcome in outcomes.values()]
        totals.append([name, _total(outcomes), len(labels), *each])
        for label, (kind, given, remark) in outcomes.items():
            details.append([name, label, given, right[name].answers[label].value, kind, remark])
    remarks = [["Notes"], *([tidy(note)] for note in notes)]
    return workbook({"Marks": totals, "Details": details, "Notes": remarks})


def _save(file: Path, content: bytes) -> None:
    if file.exists():
        raise InputError("It exists, and nothing is overwritten. Name a new file.")
    stream = file.open("xb")
    try:
        with stream:
            stream.write(content)
    except OSError:
        file.unlink()
        raise


if __name__ == "__main__":
    _main()
