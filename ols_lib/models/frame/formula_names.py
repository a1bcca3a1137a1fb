"""Swap a formula's column names for aliases, and back.

A formula's parts are evaluated as Python. With the names swapped no header is ever evaluated, and a
column may be called `class`, `C`, `µg/m³` or `Sepal.Length`.
"""

import keyword
import re
from collections.abc import Collection
from difflib import get_close_matches

from ols_lib.errors import InputError

ALIAS = re.compile(r"_column_((?:[0-9a-f]{2})*)_")  # a header's bytes, in hexadecimal
PIECE = re.compile(
    r"""`(?P<ticked>[^`]*)` | Q\(\s*(?P<quote>['"])(?P<quoted>.*?)(?P=quote)\s*\)
    | '[^']*' | "[^"]*" | %in% | \d*\.?\d+(?:[eE][-+]?\d+)(?![\w.])
    | (?P<word>[^-+*/:^|%@&~<>=!,()\[\]{}`'"\s]+) (?=\s*(?P<next>\(|=(?!=))?)
    | (?P<unclosed>[`'"]) | \^""",
    re.VERBOSE,
)
CONTRASTS = ("Treatment", "Sum", "Helmert", "Diff", "Poly")
MODULES = ("np", "contr")
PYTHON = {"", "pi", "int", "float", "str", *MODULES, *CONTRASTS, *keyword.kwlist}


def alias(name: str) -> str:
    return f"_column_{name.encode().hex()}_"


def columns_in(code: str) -> list[str]:
    return [bytes.fromhex(digits).decode() for digits in dict.fromkeys(ALIAS.findall(code))]


def declared_in(code: str) -> list[str]:
    """The columns that stand alone in C(...)."""
    return columns_in(" ".join(re.findall(r"\bC\(\w+[,)]", code)))


def has_dot(code: str) -> bool:
    return "." in (match["word"] for match in PIECE.finditer(code))


def restore(code: str) -> str:
    return ALIAS.sub(lambda match: columns_in(match[0])[0], code)


def shown(code: str) -> str:
    """As the user would type it."""

    def header(match: re.Match[str]) -> str:
        name = restore(match[0])
        return name if name.isidentifier() else f"`{name}`"

    return ALIAS.sub(header, code.replace(" ** ", "^").replace(" : ", ":"))


def swap(formula: str, headers: Collection[str]) -> str:
    """The formula with an alias for each column, and `**` for `^`."""

    def piece(match: re.Match[str]) -> str:
        if match["unclosed"]:
            raise InputError(f"The formula opens a {match[0]} that is never closed.")
        if (name := match["ticked"] or match["quoted"]) is not None:
            require_column(name, headers)
            return alias(name)
        if match["word"] and match["next"] != "=":  # which would make it an argument's name
            return _word(match["word"], match["next"] == "(", headers)
        return "**" if match[0] == "^" else match[0]

    return PIECE.sub(piece, formula)


def _word(word: str, called: bool, headers: Collection[str]) -> str:
    if word.replace(".", "", 1).isdecimal():
        return word
    parts = word.split(".")
    for count in range(len(parts) - called, 0, -1):  # the rest are attributes, as in x.clip
        name = ".".join(parts[:count])
        if name and name in headers and (name == word or name not in MODULES):
            return alias(name) + word.removeprefix(name)
    is_function = called and len(parts) == 1
    if not is_function and parts[0] not in PYTHON:
        require_column(parts[0] if called else word, headers)
    return word


def require_column(name: str, headers: Collection[str]) -> None:
    if name in headers:
        return
    folded, word = {header.casefold(): header for header in headers}, name.casefold()
    near = [h for h in folded if word in h.split()] or get_close_matches(word, folded, n=1)
    message = f"The table has no column {name!r}."
    if not near:
        raise InputError(f"{message} Its columns are {', '.join(map(repr, list(headers)[:30]))}.")
    best = folded[near[0]]
    advice = "" if best.isidentifier() else f" In a formula, put it in backticks: `{best}`."
    raise InputError(f"{message} Did you mean {best!r}?{advice}")
