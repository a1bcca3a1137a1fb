"""Who is in a class, from its list. No column and no row is taken for a student by a guess."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ols_lib.assignments import headings
from ols_lib.assignments.key import Person
from ols_lib.assignments.names import identity, tidy
from ols_lib.assignments.spreadsheet import Spreadsheet, refuse_slipped, text_in
from ols_lib.errors import InputError
from ols_lib.tables.grid import Row

MAX_STUDENTS = 1000
MAX_NAME = 200
TOP = 20  # rows among which the headings are looked for
# What gradebooks add to a list. Such a row is mostly known by its lack of an ID, in any language.
NOBODY = re.compile(
    r"(?:(?:grand |sub)?totals?|(?:overall |group |class )?average|mean|median|points possible|"
    r"test student|student test|итого|всего|среднее|средний балл|общее среднее)"
    r"(?: (?:students|студентов|человек))?(?:[\W\d]*|\W+\d.*)"
)
LOOKS_LIKE_AN_ID = re.compile(r"\S+@\S+|\D{0,3}\d{5,}")


@dataclass(frozen=True)
class Line:
    """A row of the list that has a name."""

    number: int
    person: Person
    details: dict[str, str]  # what could tell namesakes apart, by heading, with the best first


def read_class(source: Spreadsheet, known: Sequence[Person], notes: list[str]) -> list[Person]:
    """The people in the list who are not `known` already, each under a name of their own."""
    lines = _lines(source, notes)
    if not 0 < len(lines) <= MAX_STUDENTS:
        raise InputError(f"It has {len(lines):,} names. A class has 1 to {MAX_STUDENTS:,}.")
    by_name = defaultdict(list)
    for line in lines:
        by_name[identity(line.person.listed)].append(line)
    known_as = defaultdict(list)
    for person in known:
        for spelling in {identity(person.name), identity(person.listed)}:
            known_as[spelling].append(person)
    found = []
    for name, namesakes in by_name.items():
        earlier = known_as[name]
        new = _newcomers(_without_repeats(namesakes, notes), earlier)
        new = [line for line in new if not any(map(line.person.same_id, known))]  # or renamed
        found += _told_apart(new) if new and len(new) + len(earlier) > 1 else new
    people = [line.person for line in sorted(found, key=lambda line: line.number)]
    taken = {identity(person.name) for person in known}
    for person in people:
        if identity(person.name) in taken:
            raise InputError(f"Two students would be called {person.name!r}. Change one name.")
        taken.add(identity(person.name))
    return people


def _lines(source: Spreadsheet, notes: list[str]) -> list[Line]:
    rows = source.rows(notes)
    header, ways = _header(rows, source.names)
    body = [row for row in rows if row.number > header.number and row.cells != header.cells]
    if len(header.cells) == 1:  # where commas do not separate cells, Smith, Ann is unquoted
        body = [Row(number, [", ".join(str(c) for c in cells if c)]) for number, cells in body]
    for row in body:
        refuse_slipped(row, header)
    # A form's export may have an empty column headed Name, before the one that was filled in.
    columns = next((way for way in ways if any(text_in(row, *way) for row in body)), ways[0])
    named = []
    for row in body:
        name = text_in(row, *columns)
        if len(name) > MAX_NAME:
            raise InputError(f"The name in row {row.number} has more than {MAX_NAME} characters.")
        if not identity(name):
            notes.append(f"Row {row.number} has no name, and was left out.")
        elif NOBODY.fullmatch(identity(name)):
            notes.append(f"Row {row.number}, {name!r}, is not a student, and was left out.")
        else:
            named.append(row)
    return _identified(named, header, columns, notes)


def _header(rows: list[Row], chosen: Sequence[str]) -> tuple[Row, list[list[int]]]:
    """The row of headings, and the sets of its columns that make up a name."""
    headed = []
    for row in rows[:TOP]:
        if chosen:
            ways = headings.chosen_columns(row.cells, chosen)
        else:
            ways = headings.name_columns(row.cells)
        if ways:
            headed.append((row, ways))
    if headed:
        return max(headed, key=lambda pair: _width(pair[0]))  # a title, "Students", is narrower
    widest = [tidy(cell)[:40] for cell in max(rows[:TOP], key=_width).cells if cell][:10]
    fault = f"No row has the headings {list(chosen)}" if chosen else "No heading means a whole name"
    raise InputError(
        f"{fault}. The first full row is {widest}. Say which column has the names, as --names "
        "HEADING, and give that twice for a name in two halves. Or put Name above the names."
    )


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _identifying(
    rows: list[Row], header: Row, columns: list[int]
) -> tuple[list[int], list[int], list[int]]:
    """The columns of IDs, of groups and of serial numbers that half the rows, or more, fill."""
    ids, groups, serials = [], [], []
    for j, heading in enumerate(header.cells):
        filled = [row for row in rows if text_in(row, j)]
        if j in columns or 2 * len(filled) < len(rows):
            continue
        values = [text_in(row, j) for row in filled]
        is_counting = values == [str(i + 1) for i in range(len(values))]
        if headings.is_identifier(heading) or all(map(LOOKS_LIKE_AN_ID.fullmatch, values)):
            if is_counting:  # such numbers move when someone joins
                serials.append(j)
            elif len(set(values)) < len({text_in(row, *columns) for row in filled}):
                groups.append(j)  # such as a course's ID
            else:
                ids.append(j)
        elif headings.places([heading], headings.SERIAL) or (is_counting and j == 0):
            serials.append(j)
        elif headings.places([heading], headings.GROUP):
            groups.append(j)
    return ids, groups, serials


def _identified(rows: list[Row], header: Row, columns: list[int], notes: list[str]) -> list[Line]:
    """Leave out the rows that lack what marks the others as students."""
    ids, groups, serials = _identifying(rows, header, columns)
    signs = ids + serials or groups

    def cells(row: Row, wanted: list[int]) -> dict[str, str]:
        return {text_in(header, j): text_in(row, j) for j in wanted if text_in(row, j)}

    alone = {j for j in ids if sum(not text_in(row, j) for row in rows) == 1}
    lines = []
    for row in rows:
        name = text_in(row, *columns)
        lacking = [j for j in signs if not text_in(row, j)]
        listed = " or ".join(repr(text_in(header, j)) for j in lacking)
        if signs and lacking == signs:
            notes.append(
                f"Row {row.number}, {name!r}, has no {listed}, and was left out. If it is a "
                "student, fill that in, and run the command again with --add."
            )
            continue
        if alone.intersection(lacking):
            notes.append(f"Row {row.number}, {name!r}, has no {listed}. Is it a student?")
        person = Person(name, name, cells(row, ids))
        lines.append(Line(row.number, person, cells(row, ids + groups + serials)))
    return lines


def _without_repeats(namesakes: list[Line], notes: list[str]) -> list[Line]:
    """A list of attempts, or of two sections, has some students twice."""
    kept: list[Line] = []
    for line in namesakes:
        if same := [other for other in kept if line.person.same_id(other.person)]:
            notes.append(f"Rows {same[0].number} and {line.number} are one student, by their ID.")
        else:
            kept.append(line)
    return kept


def _newcomers(namesakes: list[Line], earlier: list[Person]) -> list[Line]:
    """Someone who has an earlier student's name is new only if their IDs show it."""
    new = [
        line
        for line in namesakes
        if all(line.person.same_id(person) is False for person in earlier)
    ]
    if len(namesakes) - len(new) > len(earlier):
        raise InputError(
            f"More students are now called {namesakes[0].person.listed!r}, and no ID says which "
            "is new. Add an initial or a number to the new student's name."
        )
    return new


def _told_apart(namesakes: list[Line]) -> list[Line]:
    """Add to each name the first detail in which they all differ."""
    for heading in namesakes[0].details:
        tags = [line.details.get(heading, "") for line in namesakes]
        if all(tags) and len(set(map(identity, tags))) == len(tags):
            return [
                replace(line, person=replace(line.person, name=f"{line.person.listed} ({tag})"))
                for line, tag in zip(namesakes, tags, strict=True)
            ]
    first, last = namesakes[0], namesakes[-1]
    raise InputError(
        f"Rows {first.number} and {last.number} both have the name {last.person.listed!r}. "
        "Remove one or, if they are two people, add an initial or a number to one name."
    )
