"""A table of text and the notes under it, as a LaTeX or a Word file."""

import os
from itertools import chain
from pathlib import Path
from typing import Any

from ols_lib.errors import InputError

Section = list[list[str]]  # rows of cells. A rule divides one section from the next.

# Two hyphens would join into a dash, and babel makes a command of the double quote.
LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {
        "-": "-{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "'": r"\textquotesingle{}",
        '"': r"\texttt{\char34}",
        "²": r"\textsuperscript{2}",
        "−": "$-$",
    }
)


def write(to: Any, sections: list[Section], notes: list[str]) -> None:
    """The first section is the heading."""
    writers = {".tex": _latex, ".docx": _word}
    if not isinstance(to, str | os.PathLike) or Path(to).suffix.lower() not in writers:
        raise InputError(f"to must be a file's name that ends in .tex or .docx, not {to!r}.")
    path = Path(to).expanduser()
    sections = [[[_one_line(cell) for cell in row] for row in rows] for rows in sections]
    try:
        writers[path.suffix.lower()](path, sections, [_one_line(note) for note in notes])
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def _one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _latex(path: Path, sections: list[Section], notes: list[str]) -> None:
    lines = [
        r"% For \input. With pdfLaTeX, Cyrillic needs \usepackage[T2A]{fontenc} in the preamble.",
        r"\begin{tabular}{l" + "c" * (len(sections[0][0]) - 1) + r"} \hline",
    ]
    for rows in sections:
        for row in rows:  # the braces keep a first [ or * from joining the line break before it
            first, *others = (cell.translate(LATEX) for cell in row)
            lines.append(" & ".join(["{" + first + "}", *others]) + r" \\")
        lines.append(r"\hline")
    lines.append(r"\end{tabular}\par\smallskip")
    lines += [r"{\footnotesize " + note.translate(LATEX) + r"\par}" for note in notes]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _word(path: Path, sections: list[Section], notes: list[str]) -> None:
    from docx import Document
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.shared import Inches, Pt

    document = Document()
    document.core_properties.author = document.core_properties.comments = ""
    document.styles["Normal"].font.size = Pt(10)
    table = document.add_table(0, 0, style="Table Grid")
    columns = zip(*chain(*sections), strict=True)
    letters = [3 + max(map(len, column)) for column in columns]
    for count in letters:  # the page's six inches, shared by the columns' longest cells
        table.add_column(Inches(6 * count / sum(letters)))
    for rows in sections:
        for row in rows:
            for place, cell in enumerate(table.add_row().cells):
                cell.paragraphs[0].add_run(row[place]).bold = rows is sections[0]
                if place:
                    cell.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.CENTER
    document.add_paragraph("\n".join(notes)).paragraph_format.space_before = Pt(4)
    document.save(str(path))
