"""`python -m ols_lib.assignments STUDENTS FOLDER` sets an assignment."""

import argparse
import re
from itertools import chain
from pathlib import Path

from ols_lib.assignments import command, folder, key, moodle
from ols_lib.assignments.class_list import read_class
from ols_lib.assignments.key import Key, Person, Student
from ols_lib.assignments.names import identity
from ols_lib.assignments.problem import Paper
from ols_lib.assignments.problems import PROBLEMS, chapter_of, draw
from ols_lib.assignments.secret import code_for, is_guessable, new_seed, stretched
from ols_lib.errors import InputError

LAST_CHAPTER = max(map(chapter_of, PROBLEMS))
MAX_VERSIONS = 10_000


def _main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    with command.explained(options.folder):
        earlier = _earlier(options.folder, options.add)
        numbers = _problems(earlier, options.chapters)
        seed = options.seed or _kept_seed(options.folder)
    notes: list[str] = []
    with command.explained(options.students):
        source = command.spreadsheet(options.students, options)
        people = read_class(source, list(earlier.values()), notes)
        if not people:
            raise InputError(" ".join(["Everyone in it has a sheet already.", *notes]))
    teacher = folder.late_folder(options.folder) if earlier else "teacher"
    extras: dict[str, str | bytes] = {}
    if not seed:
        seed = new_seed()
        extras["teacher/seed.txt"] = seed + "\n"
    secret = stretched(seed)
    versions = options.versions or moodle.usual_versions(len(people), len(numbers))
    with command.explained(options.folder):
        papers = _papers(secret, people, numbers, earlier)
        if not earlier:
            extras["teacher/moodle.xml"] = moodle.quiz(secret, numbers, versions)
        folder.write(options.folder.resolve(), chain(folder.files(papers, teacher), extras.items()))

    for place, (student, _) in enumerate(papers, len(earlier) + 1):
        print(f"{place:>4}  {student.code}  {student.name}")
    print("", *notes, sep="\n")
    if earlier:
        print(f"Added {len(people)} to a class of {len(earlier)}. Nobody else's sheet has changed.")
    else:
        print(f"Set {len(numbers)} problems for a class of {len(people)}. Check the names above.")
        print(
            f"For Moodle, the category {moodle.category(secret)!r} has {versions} versions of each "
            f"problem. About {moodle.chance_of_sharing(len(people), versions):.0%} of the class "
            "would share theirs, and --versions changes that."
        )
    print(f"Give each student their own folder from {options.folder / 'students'}.")
    print(f"Keep {options.folder / teacher} to yourself.")


def _parser() -> argparse.ArgumentParser:
    parser = command.parser_for(
        "ols_lib.assignments",
        "Write a sheet of problems for each student, with numbers of their own, and the teacher's "
        "key. To mark the answers, run python -m ols_lib.assignments.mark.",
    )
    parser.add_argument("students", metavar="STUDENTS", type=command.path, help="CSV or xlsx")
    parser.add_argument("folder", metavar="FOLDER", type=command.path, help="new or empty")
    parser.add_argument("--chapters", type=_numbers, help="such as 1-6 or 4,8-10 (all)")
    parser.add_argument(
        "--add", action="store_true", help="give late joiners sheets, in a FOLDER that is set"
    )
    parser.add_argument(
        "--seed", metavar="SECRET", type=_seed, help="what the numbers come from (a new one)"
    )
    parser.add_argument(
        "--versions", type=_versions, help="of each problem for Moodle (up to ten a student)"
    )
    return parser


def _seed(seed: str) -> str:
    if is_guessable(seed):
        raise argparse.ArgumentTypeError(
            "a student could find this seed by trial, and then everyone's answers. Leave --seed "
            "out, and a strong one is made and kept for you. Or use five random words. For someone "
            "who joins late, name the assignment's own folder, with --add and no seed."
        )
    return seed


def _versions(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MAX_VERSIONS:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {MAX_VERSIONS}")
    return int(text)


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


def _earlier(path: Path, adding: bool) -> Key:
    """The students who have their sheets already."""
    if adding:
        return key.load(path)
    if path.exists() and any(path.iterdir()):
        raise InputError(
            "It is not empty, and nothing is overwritten. Name a new folder or, for students who "
            "have joined late, pass --add."
        )
    return {}


def _problems(earlier: Key, chosen: list[str] | None) -> list[str]:
    if not earlier:
        return chosen or list(PROBLEMS)
    numbers = list(dict.fromkeys(label[:-1] for label in key.labels(earlier)))
    if chosen not in (None, numbers):
        raise InputError(f"It has the problems {', '.join(numbers)}. Leave out --chapters.")
    if not PROBLEMS.keys() >= set(numbers):
        raise InputError("It has problems that this release lacks. Use the release that set it.")
    return numbers


def _kept_seed(path: Path) -> str:
    file = path / "teacher" / "seed.txt"
    return file.read_text("utf-8-sig", errors="replace").strip() if file.exists() else ""


def _papers(
    secret: bytes, people: list[Person], numbers: list[str], earlier: Key
) -> list[tuple[Student, Paper]]:
    codes = {student.code for student in earlier.values()}
    papers = []
    for person in people:
        paper = {number: draw(secret, identity(person.name), number) for number in numbers}
        code = code_for(secret, person.name, codes)
        codes.add(code)
        student = Student(person.name, person.listed, person.ids, code, key.answers(paper))
        papers.append((student, paper))
    return papers


if __name__ == "__main__":
    _main()
