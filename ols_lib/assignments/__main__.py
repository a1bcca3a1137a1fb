"""`python -m ols_lib.assignments STUDENTS FOLDER --seed SECRET` sets an assignment."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from ols_lib.assignments import command, key, moodle, pages
from ols_lib.assignments.names import file_name, identity
from ols_lib.assignments.problem import Paper
from ols_lib.assignments.problems import PROBLEMS, chapter_of, draw, stretched
from ols_lib.assignments.reading import Spreadsheet, class_list
from ols_lib.assignments.workbooks import workbook
from ols_lib.errors import InputError

LAST_CHAPTER = max(map(chapter_of, PROBLEMS))
SAFE_SEED = 16  # characters


def _main(arguments: list[str] | None = None) -> None:
    parser = command.parser_for(
        "ols_lib.assignments",
        "Write a sheet of problems for each student, with numbers of their own, and the teacher's "
        "key. To mark the answers, run python -m ols_lib.assignments.mark.",
    )
    parser.add_argument("students", metavar="STUDENTS", type=command.path, help="CSV or xlsx")
    parser.add_argument("folder", metavar="FOLDER", type=command.path, help="new or empty")
    parser.add_argument("--seed", metavar="SECRET", required=True, help="a phrase to keep secret")
    parser.add_argument(
        "--chapters", type=_numbers, default=list(PROBLEMS), help="such as 1-6 or 4,8-10 (all)"
    )
    options = parser.parse_args(arguments)
    if not options.seed.strip():
        parser.error("the seed is empty")
    folder, notes = options.folder, list[str]()
    with command.explained(options.students):
        names = class_list(Spreadsheet(options.students, options.sheet, options.encoding), notes)
    with command.explained(folder):
        if folder.exists() and any(folder.iterdir()):
            raise InputError("It is not empty, and nothing is overwritten. Name a new folder.")
        secret = stretched(options.seed)
        papers = {
            name: {number: draw(secret, identity(name), number) for number in options.chapters}
            for name in names
        }
        _write(folder.resolve(), papers)
    if len(options.seed) < SAFE_SEED:
        notes.append(
            "A student could find so short a seed by trial, and then everyone's answers. For work "
            f"that counts, use {SAFE_SEED} characters or more, such as five random words."
        )
    for place, name in enumerate(names, 1):
        print(f"{place:>4}  {name}")
    print(f"\nSet {len(options.chapters)} problems for a class of {len(names)}.")
    print("Check the names above: a total or a stray line in the list counts as a student.")
    print(f"Give each student their own folder from {folder / 'students'}.")
    print(f"Keep {folder / 'teacher'} and the seed to yourself.", *notes, sep="\n")


def _numbers(chapters: str) -> list[str]:
    """The numbers of the problems in these chapters."""
    chosen: set[int] = set()
    for span in chapters.split(","):
        ends = re.fullmatch(r"\s*(\d\d?)\s*(?:[-–]\s*(\d\d?)\s*)?", span)
        first, last = (int(ends[1]), int(ends[2] or ends[1])) if ends else (0, 0)
        if not 1 <= first <= last <= LAST_CHAPTER:
            raise argparse.ArgumentTypeError(
                f"{span!r} is not a chapter from 1 to {LAST_CHAPTER}, or a range such as 1-6"
            )
        chosen.update(range(first, last + 1))
    return [number for number in PROBLEMS if chapter_of(number) in chosen]


def _files(papers: dict[str, Paper]) -> Iterator[tuple[str, str | bytes]]:
    answers = {name: key.answers(paper) for name, paper in papers.items()}
    sheets = {name: pages.sheet(name, paper) for name, paper in papers.items()}
    labels = list(next(iter(answers.values())))
    for name, paper in papers.items():
        own = f"students/{file_name(name)}"
        yield f"{own}/sheet.html", pages.page(f"Assignment for {name}", [sheets[name]])
        yield f"{own}/answers-{file_name(name)}.xlsx", _own_form(name, paper)
        for number, problem in paper.items():
            lines = map(",".join, [tuple(problem.table), *problem.rows()])
            yield f"{own}/{pages.data_file(number)}", "\n".join(lines) + "\n"
    yield "teacher/all-sheets.html", pages.page("The class's sheets", list(sheets.values()))
    blank_rows = [[name] + [""] * len(labels) for name in papers]
    yield "teacher/answers.xlsx", workbook({"Answers": [["Name", *labels], *blank_rows]})
    yield "teacher/key.html", pages.page("The key", [pages.worked(*own) for own in papers.items()])
    yield "teacher/key.json", key.dumps(answers)
    yield "teacher/moodle.xml", moodle.quiz(list(papers.values()))


def _own_form(name: str, paper: Paper) -> bytes:
    parts = [
        [number + letter, "", part.unit, part.question]
        for number, problem in paper.items()
        for letter, part in problem.lettered().items()
    ]
    headings = ["Label", "Your answer", "Unit", "Question"]
    return workbook({"Answers": [headings, ["Name", name], *parts]})


def _write(folder: Path, papers: dict[str, Paper]) -> None:
    """Write beside the folder and then move, so that a failure leaves no half of an assignment."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        for name, content in _files(papers):
            file = Path(scratch, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("xb") as stream:
                stream.write(content.encode() if isinstance(content, str) else content)
        folder.mkdir(exist_ok=True)
        for half in ("teacher", "students"):
            Path(scratch, half).rename(folder / half)


if __name__ == "__main__":
    _main()
