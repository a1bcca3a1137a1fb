"""The course's pages, and copies of its notebooks with their text changed."""

import json
import re
from collections.abc import Callable
from pathlib import Path

FOLD = re.compile(
    r"^:::\{admonition\} (?P<title>.*)\n:class: dropdown\n(?P<body>(?s:.*?))^:::$", re.M
)
QUESTION = re.compile(
    r"^::::\{admonition\} (?P<title>.*)\n:class: question (?P<classes>.*)\n:name: (?P<name>.*)\n"
    r"(?P<body>(?s:.*?))^::::$",
    re.M,
)
BOX = re.compile(
    r"^:::\{admonition\} (?P<title>.*)\n:class: (?P<kind>result|worked)\n(?P<body>(?s:.*?))^:::$",
    re.M,
)
FOR_TEACHERS = "teachers.md"


def pages() -> list[Path]:
    """A wheel carries them inside the package, and a checkout beside it."""
    package = Path(__file__).parent
    folder = package / "_course" if (package / "_course").is_dir() else package.parent / "book"
    return sorted(page for page in folder.iterdir() if page.suffix in (".ipynb", ".md"))


def edited(notebook: Path, change: Callable[[str], str]) -> bytes:
    """The notebook with `change` applied to each cell's text. A cell left empty is dropped."""
    content = json.loads(notebook.read_bytes())
    for cell in content["cells"]:
        cell["source"] = change("".join(cell["source"])).strip("\n").splitlines(keepends=True)
        cell["metadata"].pop("given", None)  # for the book's tests, and it can quote an answer
    content["cells"] = [cell for cell in content["cells"] if cell["source"]]
    return json.dumps(content, indent=1, ensure_ascii=False).encode() + b"\n"


def without_solutions(text: str) -> str:
    return FOLD.sub(lambda fold: "" if fold["title"].startswith("Solution") else fold[0], text)


def for_a_class(text: str) -> str:
    """Without the solutions, or any sentence that leads to the teachers' page."""
    sentence = rf" ?[A-Z][^.?\n]*\]\({re.escape(FOR_TEACHERS)}[^.]*\."
    return re.sub(sentence, "", without_solutions(text))
