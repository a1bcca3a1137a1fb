"""The quick questions and the applied problems have their form, and nothing gives answers away."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

import pytest

from ols_lib.course import FOLD, QUESTION
from ols_lib.exercises.bank import NUMBERS
from tests.book.notebooks import CHAPTERS, PAGES_OF, cells, chapter_cells, chapter_text

each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
from_chapter_8 = pytest.mark.parametrize("path", CHAPTERS[7:], ids=lambda path: path.stem)


@dataclass
class Question:
    cell: int
    title: str
    name: str
    classes: list
    right: int
    choices: list
    replies: list


def listed(text):
    return re.findall(r"^\d\. (.*)$", text, re.M)


@cache
def questions(path):
    return [
        Question(
            cell=index,
            title=found["title"],
            name=found["name"],
            classes=found["classes"].split(),
            right=int(re.search(r"right-(\d)", found["classes"])[1]) - 1,
            choices=listed(FOLD.sub("", found["body"])),
            replies=listed(FOLD.search(found["body"])["body"]),
        )
        for index, cell in enumerate(chapter_cells(path))
        if (found := QUESTION.fullmatch(cell.source))
    ]


def every_question():
    return [question for path in CHAPTERS for question in questions(path)]


@each_chapter
def test_a_chapter_has_its_questions_with_a_reply_to_each_choice(path):
    assert len(questions(path)) >= 4
    for page in PAGES_OF[path]:
        assert 2 <= sum(bool(QUESTION.fullmatch(cell.source)) for cell in cells(page)) <= 6
    for number, question in enumerate(questions(path), start=1):
        assert question.title == f"Question {int(path.name[:2])}.{number}"
        assert len(question.choices) in (3, 4)
        verdicts = [
            "Right." if i == question.right else "No." for i in range(len(question.choices))
        ]
        assert [reply.split()[0] for reply in question.replies] == verdicts
        assert all(len(reply.split()) > 5 for reply in question.replies)
    assert len({question.right for question in questions(path)}) >= 3


@from_chapter_8
def test_two_questions_ask_what_follows_from_an_output(path):
    reading = [question for question in questions(path) if "from-output" in question.classes]
    assert len(reading) >= 2
    for question in reading:
        above = chapter_cells(path)[question.cell - 2 : question.cell]
        assert any(cell.get("outputs") for cell in above)


def test_each_question_has_a_name_of_its_own():
    names = [question.name for question in every_question()]
    assert len(names) == len(set(names))
    assert all(re.fullmatch(r"q(-[a-z0-9]+)+", name) for name in names)


def test_no_rule_of_length_or_place_does_much_better_than_guessing():
    scores = Counter()
    for question in every_question():
        lengths = [len(choice) for choice in question.choices]
        for rule, length in {"longest": max(lengths), "shortest": min(lengths)}.items():
            if lengths[question.right] == length:
                scores[rule] += 1 / lengths.count(length)  # a tie is broken at random
        scores[f"choice {question.right + 1}"] += 1
    assert max(scores.values()) <= 0.4 * len(every_question()), scores


@from_chapter_8
def test_the_last_exercise_is_an_applied_problem_on_other_data(path):
    chapter, _, problem = chapter_text(path).rpartition("### Exercise ")
    assert "*Applied problem.*" in problem
    assert len(set(re.findall(r'^check\("(\w+)"', problem, re.M)) & set(NUMBERS)) >= 2
    used, new = (
        set(re.findall(r"datasets\.(?:path\(.)?(\w+)", text)) for text in (chapter, problem)
    )
    assert new - used
