"""The files of an assignment, and how they are written so that none is lost or half made."""

from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from ols_lib.assignments import key, pages
from ols_lib.assignments.key import Student
from ols_lib.assignments.names import file_name
from ols_lib.assignments.problem import Paper
from ols_lib.assignments.workbooks import workbook
from ols_lib.errors import InputError

Files = Iterable[tuple[str, str | bytes]]  # each with its path inside the assignment's folder


def late_folder(folder: Path) -> str:
    """Late joiners' keys stand beside the class's, so that no file is ever replaced."""
    names = (f"teacher/late-{i}" for i in count(1))
    return next(name for name in names if not (folder / name).exists())


def files(papers: list[tuple[Student, Paper]], teacher: str) -> Iterator[tuple[str, str | bytes]]:
    sheets = [pages.sheet(student, paper) for student, paper in papers]
    for (student, paper), sheet in zip(papers, sheets, strict=True):
        stem = file_name(student.name)
        yield f"students/{stem}/sheet.html", pages.page(f"Assignment for {student.name}", [sheet])
        yield f"students/{stem}/answers-{stem}.xlsx", _own_form(student, paper)
        for number, problem in paper.items():
            lines = map(",".join, [tuple(problem.table), *problem.rows()])
            yield f"students/{stem}/{pages.data_file(number)}", "\n".join(lines) + "\n"
    right = {student.name: student for student, _ in papers}
    labels = key.labels(right)
    blank_rows = [[own.name, own.code] + [""] * len(labels) for own in right.values()]
    yield f"{teacher}/all-sheets.html", pages.page("The class's sheets", sheets)
    yield f"{teacher}/answers.xlsx", workbook({"Answers": [["Name", "Code", *labels], *blank_rows]})
    yield f"{teacher}/key.html", pages.page("The key", [pages.worked(*own) for own in papers])
    yield f"{teacher}/key.json", key.dumps(right)


def _own_form(student: Student, paper: Paper) -> bytes:
    parts = [
        [number + letter, "", part.unit, part.question]
        for number, problem in paper.items()
        for letter, part in problem.lettered().items()
    ]
    headings = ["Label", "Your answer", "Unit", "Question"]
    code = ["Code", student.code, None, "Leave this as it is. It shows that the work is yours."]
    return workbook({"Answers": [headings, ["Name", student.name], code, *parts]})


def write(folder: Path, contents: Files) -> None:
    """Write beside the folder and then move, so that a failure leaves no half of an assignment."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        for name, content in contents:
            file = Path(scratch, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("xb") as stream:
                stream.write(content.encode() if isinstance(content, str) else content)
        made = [path.relative_to(scratch) for path in sorted(Path(scratch).glob("*/*"))]
        for path in made:
            if (folder / path).exists():
                raise InputError(f"{path} exists, and nothing is overwritten. Move it away.")
        for path in made:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, path).rename(folder / path)
