"""The sheets and the worked key, as pages that need no network and no script."""

from collections.abc import Iterable
from html import escape
from math import ceil

from ols_lib.assignments.key import Answer, Student
from ols_lib.assignments.problem import DIGITS, TOLERANCE, Paper, Part, Problem, show

BLOCK = 6  # a long table is printed in blocks of so many rows, side by side
STYLE = """
@page { size: A4; margin: 18mm }
body { font: 11pt/1.45 system-ui, sans-serif; color: #111; background: #fff; max-width: 46em;
  margin: auto; padding: 0 1em 2em; overflow-wrap: anywhere }
h1 { font-size: 1.5em; margin: 1em 0 0.3em }
h2 { font-size: 1.1em; margin: 1.2em 0 0; padding-top: 0.6em; border-top: 1px solid #999 }
p { margin: 0.5em 0 }
section { break-inside: avoid }
article + article { break-before: page }
.blocks { display: flex; flex-wrap: wrap; align-items: start; gap: 0.6em 1.6em; overflow-x: auto }
table { border-collapse: collapse; font-size: 0.9em; font-variant-numeric: tabular-nums }
th, td { padding: 0 0.45em; text-align: right; white-space: nowrap }
th { border-bottom: 1px solid #111 }
.box { display: inline-block; width: 8em; height: 1.6em; border-bottom: 1px solid #111 }
.blank, code { white-space: nowrap }
.code { font: bold 1.2em ui-monospace, monospace; letter-spacing: 0.08em }
.working { margin-left: 1.5em }
.owner { display: none }
@media print {
  body { font-size: 10pt; max-width: none; padding: 0 }
  .owner { display: block; float: right; max-width: 40%; margin-top: 0.9em; font-size: 0.85em }
}
"""
RULES = (
    f"Give each answer to {DIGITS} significant figures, and round nothing until the end. It is "
    f"right if it is within {TOLERANCE:.1%} of the exact value. Write the number alone, with no "
    "mark between the thousands."
)


def page(title: str, articles: list[str]) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en-GB">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{STYLE}</style>\n{''.join(articles)}</html>\n"
    )


def data_file(number: str) -> str:
    return f"problem-{number.replace('.', '-')}.csv"


def table(problem: Problem, rows: list[tuple[str, ...]], cell_style: str = "") -> str:
    style = f' style="{cell_style}"' if cell_style else ""

    def row(tag: str, cells: Iterable[str]) -> str:
        return "<tr>" + "".join(f"<{tag}{style}>{escape(c)}</{tag}>" for c in cells) + "</tr>"

    return f"<table>{row('th', problem.table)}{''.join(row('td', cells) for cells in rows)}</table>"


def sheet(student: Student, paper: Paper) -> str:
    opening = (
        f"These numbers are yours alone. You may use a computer. {RULES} Enter your answers in "
        "the answer form, beside the labels given here. If you hand them in any other way, give "
        "your code with your name."
    )
    sections = []
    for number, problem in paper.items():
        parts = (
            f"<p><b>{number}{letter}</b> {escape(part.question)} <span class='blank'>"
            f"<span class='box'></span> {escape(part.unit)}</span></p>"
            for letter, part in problem.lettered().items()
        )
        sections.append(_section(student, number, problem, "".join(parts)))
    return _article(student, f"An assignment on least squares. {opening}", sections)


def worked(student: Student, paper: Paper) -> str:
    sections = []
    for number, problem in paper.items():
        parts = (_solution(number + letter, part) for letter, part in problem.lettered().items())
        sections.append(_section(student, number, problem, "".join(parts)))
    return _article(student, "The key, for the teacher only.", sections)


def _solution(label: str, part: Part) -> str:
    answer = Answer.of(part)
    return (
        f"<p><b>{label}</b> {escape(part.question)}</p><p class='working'>"
        f"<b>{show(answer.value)}</b> ± {answer.tolerance:g} {escape(part.unit)}<br>"
        f"{escape(part.working)}<br>"
        f"<i>The usual slip, {escape(answer.slip)}, gives {show(answer.slip_value)}.</i></p>"
    )


def _section(student: Student, number: str, problem: Problem, parts: str) -> str:
    """On paper each problem bears its owner's name, since loose pages get mixed."""
    rows = problem.rows()
    count = ceil(len(rows) / BLOCK) if len(rows) > 1.5 * BLOCK else 1
    size = ceil(len(rows) / count)
    blocks = "".join(table(problem, rows[i : i + size]) for i in range(0, len(rows), size))
    pieces = f", in {count} blocks here," if count > 1 else ""
    return (
        f"<section><span class='owner'><bdi>{escape(student.name)}</bdi> {student.code}</span>\n"
        f"<h2>Problem {number} {escape(problem.title)}</h2>\n"
        f"<p>{escape(problem.story)}</p>\n"
        f"<p>The table{pieces} is also in <code>{data_file(number)}</code>.</p>\n"
        f"<div class='blocks'>{blocks}</div>\n{parts}</section>\n"
    )


def _article(student: Student, opening: str, sections: list[str]) -> str:
    heading = (
        f"<h1><bdi>{escape(student.name)}</bdi></h1>\n"
        f"<p>Code: <strong class='code'>{student.code}</strong></p>\n<p>{opening}</p>\n"
    )
    return f"<article>{heading}{''.join(sections)}</article>\n"
