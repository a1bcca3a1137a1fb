"""The problems as Moodle XML: a category for each, of cloze questions with different numbers."""

from html import escape
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from ols_lib.assignments import pages
from ols_lib.assignments.key import Answer
from ols_lib.assignments.problem import Part, Problem
from ols_lib.assignments.problems import draw
from ols_lib.assignments.secret import code_for

PER_STUDENT = 10  # versions, so that fewer than one student in ten shares theirs
LARGEST = 2000  # questions in a bank, unless the teacher asks for more
CELL = "padding: 0.1em 0.7em; text-align: right"  # Moodle's theme gives a table's cells none


def usual_versions(students: int, problems: int) -> int:
    return min(PER_STUDENT * students, LARGEST // problems)


def chance_of_sharing(students: int, versions: int) -> float:
    """Moodle deals each student a version with no regard to what their classmates have."""
    return 1 - (1 - 1 / versions) ** (students - 1)


def category(secret: bytes) -> str:
    """Moodle adds to a category that exists, so a resit's needs a name of its own."""
    return f"Least squares {code_for(secret, '')}"


def quiz(secret: bytes, numbers: list[str], versions: int) -> bytes:
    """The versions are nobody's sheet, so a quiz's review gives away no answer that counts."""
    root = Element("quiz")
    for number in numbers:
        # No student's name has a tab.
        problems = [draw(secret, f"version\t{i}", number) for i in range(versions)]
        title = f"{number} {problems[0].title}"
        heading = SubElement(root, "question", type="category")
        _text(SubElement(heading, "category"), f"$course$/{category(secret)}/{title}")
        for version, problem in enumerate(problems, 1):
            root.append(_question(f"{title}, version {version}", problem))
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"


def _question(name: str, problem: Problem) -> Element:
    """One question holds all the parts, so that they share their data."""
    parts = "".join(_part(letter, part) for letter, part in problem.lettered().items())
    wording = (
        f"<p>{escape(problem.story)}</p>{pages.table(problem, problem.rows(), CELL)}{parts}"
        f"<p>{pages.RULES} Use a decimal point, and not a comma.</p>"
    )
    question = Element("question", type="cloze")
    _text(SubElement(question, "name"), name)
    _text(SubElement(question, "questiontext", format="html"), wording)
    return question


def _part(letter: str, part: Part) -> str:
    answer = Answer.of(part)
    box = f"{{1:NUMERICAL:={answer.value!r}:{answer.tolerance!r}}}"  # worth one mark
    return f"<p>({letter}) {escape(part.question)} {box} {escape(part.unit)}</p>"


def _text(parent: Element, text: str) -> None:
    SubElement(parent, "text").text = text
