"""What a column holds, by its heading: a name or a part of one, an ID, a code or an answer."""

import re
from collections.abc import Sequence

from ols_lib.assignments.names import identity
from ols_lib.tables.grid import Cell

# Each list has the surest first, and is spelt as `bare` leaves it.
WHOLE = "fullname фио фамилияимя фамилияимяотчество nomcomplet nombrecompleto nomecompleto"
GIVEN = "firstname firstnames givenname givennames forename first имя vorname prénom voornaam"
MIDDLE = "middlename отчество"
FAMILY = (
    "lastname surname familyname last фамилия nachname apellido apellidos cognome sobrenome "
    "achternaam"
)
EITHER = "name names"  # the whole, or the half that has no other column
HALF = "nom nombre nome naam"  # likewise, but more often the half
PERSON = "student students pupil студент студенты ученик обучающийся"
CODE = "code sheetcode код кодлиста"

WHOSE = r"^(?:whatis)?(?:your|students?|ваше?|ваши)|(?:студента|обучающегося|ученика|слушателя)$"
IDENTIFIER = re.compile(r"\b(?:s?id|mail|email|login|username|matrik\w+|почт\w+|зач[её]тн\w+)\b")
GROUP = "section group groups class группа группы класс"
SERIAL = "no nr noпп пп n номер number"  # Unicode folds № to No
LABEL = re.compile(
    r"(?:problem|question|q|задача|задание|вопрос)?\W*(\d+)[._ ](\d+)[\W_]*([^\W\d_])\b"
)
LETTERS = str.maketrans("абс", "abc")  # from a Cyrillic keyboard
REMARK = re.compile(r"\[.*\]|\W*(?:score|points|marks?|grade|feedback|баллы?)\W*")


def bare(heading: Cell) -> str:
    """The heading's letters, less the likes of "your". A form's second Name is headed Name2."""
    letters = re.sub(r"[\W\d_]", "", identity(str(heading)))
    return re.sub(WHOSE, "", letters) or letters


def places(cells: Sequence[Cell], headings: str) -> list[int]:
    found = list(map(bare, cells))
    return [j for heading in headings.split() for j, own in enumerate(found) if own == heading]


def name_columns(cells: Sequence[Cell]) -> list[list[int]]:
    """Each set of columns that surely makes up a whole name, with the surest first."""
    given, family = places(cells, GIVEN), places(cells, FAMILY)
    either = places(cells, EITHER) + places(cells, HALF)
    ways = [[j] for j in places(cells, WHOLE)]
    if given or family:
        given, family = given or either, family or either
        if given and family:
            ways.append(given[:1] + places(cells, MIDDLE)[:1] + family[:1])
    ways += [[j] for j in places(cells, f"{EITHER} {PERSON}")]
    if sum(map(bool, cells)) == 1:  # then no other column has the other half
        ways += [[j] for j in places(cells, f"{GIVEN} {FAMILY} {HALF}")]
    return ways


def signature_columns(cells: Sequence[Cell]) -> list[list[int]]:
    """Where answers may be signed. Half a name will do, as it is checked against the key."""
    halves = places(cells, f"{FAMILY} {GIVEN} {HALF}")
    asked = [j for j, cell in enumerate(cells) if re.search(r"(?i)\b(name|имя|фио)\b", str(cell))]
    return name_columns(cells) + [[j] for j in halves + asked]


def chosen_columns(cells: Sequence[Cell], chosen: Sequence[str]) -> list[list[int]]:
    """The columns that the teacher has named, if this row has them all."""
    found = [identity(str(cell)) for cell in cells]
    columns = [found.index(heading) for heading in map(identity, chosen) if heading in found]
    return [columns] if chosen and len(columns) == len(chosen) else []


def is_identifier(heading: Cell) -> bool:
    return bool(IDENTIFIER.search(identity(str(heading)).replace("_", " ")))


def label(cell: Cell) -> str | None:
    """The part that a heading stands for, such as 8.1a."""
    match = LABEL.match(identity(str(cell)))
    return f"{match[1]}.{match[2]}{match[3].translate(LETTERS)}" if match else None


def answer_columns(cells: Sequence[Cell]) -> dict[int, str]:
    """The label of each column of answers. A quiz form puts "8.1a [Score]" beside "8.1a"."""
    labelled = {j: found for j, cell in enumerate(cells) if (found := label(cell))}
    headings = {j: identity(str(cells[j])) for j in labelled}

    def is_remark(heading: str) -> bool:
        shorter = (other for other in headings.values() if heading.startswith(other))
        return any(REMARK.fullmatch(heading.removeprefix(other).strip()) for other in shorter)

    return {j: found for j, found in labelled.items() if not is_remark(headings[j])}
