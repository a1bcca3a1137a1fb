"""No student gets a mark for another's work."""

import csv
import random

import pytest

from ols_lib.assignments import key
from ols_lib.assignments.key import Answer, Student
from ols_lib.assignments.mark import _total, mark_class
from ols_lib.assignments.reading import entries
from ols_lib.assignments.secret import code_for
from ols_lib.assignments.spreadsheet import Spreadsheet

NAMES = ["Sam Park", "Sam Park 2", "Li Wei", "Wei Li", "Орлов Пётр Ильич", "Ann Lee", "Bo Ray"]
LABELS = ["3.1a", "3.1b", "3.2a", "3.2b"]


def student(name, place, ids=()):
    """No two students' answers are close, so that a test can say what must happen."""
    values = [(j + 1) * 1.03**place for j in range(4)]
    answers = [Answer(value, 0.005 * value, "", "a slip", -value) for value in values]
    code = code_for(b"", name)
    return Student(name, name, dict(ids), code, dict(zip(LABELS, answers, strict=True)))


CLASS = {name: student(name, place) for place, name in enumerate(NAMES)}
SAM, SAM_2, _, _, PYOTR, ANN, BO = CLASS.values()


def work(author, right=4):
    """So many right answers, and then wrong ones that are nobody's."""
    values = [answer.value for answer in author.answers.values()]
    return [f"{value if j < right else 50 * value:.4g}" for j, value in enumerate(values)]


@pytest.fixture
def marked(tmp_path):
    """Mark rows of a name, a code and answers, and give the totals of those who have any."""

    def run(*rows, right=CLASS, notes=None):
        file, notes = tmp_path / "answers.csv", [] if notes is None else notes
        with file.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([["Name", "Code", *LABELS], *rows])
        found = entries(Spreadsheet(file, encoding="utf-8"), key.labels(right), notes)
        totals = {name: _total(own) for name, own in mark_class(right, found, None, notes).items()}
        return {name: total for name, total in totals.items() if total is not None}

    return run


def test_a_row_that_has_the_code_is_theirs_whatever_name_is_typed(marked):
    for name in ["Sam Park", "Ann Lee", "", "Donald Duck"]:
        assert marked([name, SAM_2.code.lower(), *work(SAM_2, 3)]) == {"Sam Park 2": 3}
        assert marked([name, SAM_2.code, *work(SAM_2, 0)]) == {"Sam Park 2": 0}


@pytest.mark.parametrize("right", [4, 1, 0])
def test_a_namesakes_signature_is_held_until_the_advice_is_followed(marked, right):
    notes, answers = [], work(SAM_2, right)
    assert marked(["Sam Park", "", *answers], notes=notes) == {"Sam Park": "?", "Sam Park 2": "?"}
    assert f"{SAM_2.code} for 'Sam Park 2'" in notes[0]
    assert marked([f"Sam Park {SAM_2.code}", "", *answers]) == {"Sam Park 2": right}


def test_a_name_that_two_might_sign_is_settled_by_its_own_answers_or_an_id(marked):
    assert marked(["Sam Park", "", *work(SAM, 1)]) == {"Sam Park": 1}
    pair = [student(f"Sam Park ({i})", i, {"Email": f"{i}@example.org"}) for i in (1, 2)]
    right = {own.name: own for own in pair}
    assert marked(["Sam Park", "2@example.org", *work(pair[1])], right=right) == {pair[1].name: 4}
    assert marked(["Sam Park", "", *work(pair[1])], right=right) == dict.fromkeys(right, "?")


@pytest.mark.parametrize("name", ["Орлов Петр Ильич", "петр орлов", "Opлов Пётр Ильич, Б1"])
def test_a_name_as_it_is_typed(marked, name):
    assert marked([name, "", *work(PYOTR)]) == {PYOTR.name: 4}


def test_a_code_of_another_assignment_holds_the_total(marked):
    assert marked(["Ann Lee", code_for(b"resit", "Ann Lee"), *work(ANN, 0)]) == {"Ann Lee": "?"}


def test_answers_typed_into_each_others_rows_are_held(marked):
    rows = ["Ann Lee", ANN.code, *work(BO)], ["Bo Ray", BO.code, *work(ANN)]
    assert marked(*rows) == {"Ann Lee": "?", "Bo Ray": "?"}
    assert marked(["Bo Ray", ANN.code, *work(BO, 1)]) == {"Ann Lee": "?", "Bo Ray": "?"}


def test_copied_answers_earn_nothing_and_are_pointed_out(marked):
    notes, rows = [], (["Ann Lee", ANN.code, *work(BO)], ["Bo Ray", BO.code, *work(BO)])
    assert marked(*rows, notes=notes) == {"Ann Lee": 0, "Bo Ray": 4}
    assert "marked for 'Ann Lee', but has the answers of 'Bo Ray'" in notes[0]


def mangled(rng, author, answers):
    """The rows that one student's work arrives in: whole, in halves or twice, and signed anyhow."""
    pieces = rng.choice([[answers], [answers] * 2, [answers[:2], ["", "", *answers[2:]]], []])
    for piece in pieces:
        backwards = " ".join(reversed(author.name.split()))
        wrong = [rng.choice(NAMES), author.name.split()[0], author.name[:-2], "", "Total"]
        name = rng.choice([author.name, author.name.upper(), backwards, rng.choice(wrong)])
        mistyped = author.code[:-1] + "B"
        code = rng.choice([author.code, author.code, "", "", mistyped])
        # Without a code, a classmate's name and no right answer, nothing shows whose a row is.
        if set(piece).isdisjoint(work(author)):
            code = author.code
        yield [name, code, *piece]


def test_however_the_rows_are_mixed_each_student_has_their_own_total_or_none(marked):
    rng, given = random.Random(0), 0
    for _ in range(300):
        rows, own = [], {}
        for author in CLASS.values():
            right = rng.randint(0, 4)
            if sent := list(mangled(rng, author, work(author, right))):
                rows += sent
                own[author.name] = right
        rng.shuffle(rows)
        totals = marked(*rows)
        final = {name: total for name, total in totals.items() if total != "?"}
        assert final.items() <= own.items(), rows
        assert own.keys() <= totals.keys(), rows  # nobody's work is lost without a word
        assert marked(*reversed(rows)) == totals
        given += len(final)
    assert given > 600  # holding everyone would pass the rest
