"""Swap a formula's column names for neutral ones.

Terms are evaluated as Python. With the names swapped no header is ever evaluated, and a column may
be called `class`, `C`, `µg/m³` or `Sepal.Length`.
"""

import keyword
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import filterfalse, islice

from formulaic.transforms import TRANSFORMS

from ols_lib.errors import InputError

PUNCTUATION = frozenset("~+-*/:^|%@&<>=!,()[]{}")
QUOTES = frozenset("`'\"")
MODULES = ("np", "contr")
PREFIX = "_ols_column_"


@dataclass(frozen=True)
class Aliases:
    headers: tuple[str, ...]

    def of(self, name: str) -> str:
        if name not in self.headers:
            raise unknown_column(name, self.headers)
        return f"{PREFIX}{self.headers.index(name)}_"

    def swap(self, formula: str) -> list[str]:
        """The formula's words and signs, with an alias for each column and `**` for `^`."""
        pieces, result = deque(_pieces(formula)), []
        while pieces:
            piece = pieces.popleft()
            ahead = list(islice(filterfalse(str.isspace, pieces), 3))
            if piece == "Q" and ahead[::2] == ["(", ")"] and ahead[1][0] in QUOTES:
                piece = self.of(ahead[1][1:-1])
                while pieces.popleft() != ")":
                    pass
            elif piece[0] == "`":
                piece = self.of(piece[1:-1])
            elif _is_word(piece[0]) and not (piece == "in" and ahead[:1] == ["%"]):
                piece = self._word(piece, "".join(ahead))
            result.append("**" if piece == "^" else piece)
        return result

    def restore(self, text: str, backticks: bool = False) -> str:
        """Put the headers back, in backticks where a formula would need them."""
        first, *rest = text.split(PREFIX)
        for part in rest:
            number, _, tail = part.partition("_")
            name = self.headers[int(number)]
            first += (f"`{name}`" if backticks and not name.isidentifier() else name) + tail
        return first

    def _word(self, word: str, ahead: str) -> str:
        if (ahead.startswith("=") and not ahead.startswith("==")) or _is_number(word):
            return word  # the name of an argument, or a number
        parts, called = word.split("."), ahead.startswith("(")
        for count in range(len(parts) - called, 0, -1):  # the rest are attributes, as in x.clip
            name = ".".join(parts[:count])
            if name in self.headers and (name == word or name not in MODULES):
                return self.of(name) + word[len(name) :]
        if (called and len(parts) == 1) or _is_python(parts[0]):
            return word
        raise unknown_column(parts[0] if called else word, self.headers)


def unknown_column(name: str, headers: tuple[str, ...]) -> InputError:
    folded = {header.casefold(): header for header in headers}
    word = name.casefold()
    near = [h for h in folded if word in h.split()] or get_close_matches(word, folded, n=1)
    message = f"The table has no column {name!r}."
    if not near:
        return InputError(f"{message} Its columns are {', '.join(map(repr, headers[:30]))}.")
    best = folded[near[0]]
    advice = "" if best.isidentifier() else f" In a formula, put it in backticks: `{best}`."
    return InputError(f"{message} Did you mean {best!r}?{advice}")


def _pieces(text: str) -> Iterator[str]:
    """Words, quotations and single signs. Python's own tokeniser stops at a header such as m³."""
    start = 0
    while start < len(text):
        end = start + 1
        if text[start] in QUOTES:
            end = text.find(text[start], end) + 1
            if not end:
                raise InputError(f"The formula opens a {text[start]} that is never closed.")
        elif _is_word(text[start]):
            while end < len(text) and _is_word(text[end]):
                end += 1
        yield text[start:end]
        start = end


def _is_word(character: str) -> bool:
    return not (character.isspace() or character in PUNCTUATION or character in QUOTES)


def _is_number(word: str) -> bool:
    """The e may end the word, since the sign in 1e-3 is a piece of its own."""
    digits, _, exponent = word.lower().partition("e")
    return digits.replace(".", "", 1).isdecimal() and (exponent.isdecimal() or not exponent)


def _is_python(name: str) -> bool:
    """Whether a word that is neither a column nor called can still mean something."""
    contrast = name in TRANSFORMS and name.istitle() and len(name) > 1
    return (
        contrast or keyword.iskeyword(name) or name in (*MODULES, "", "pi", "int", "float", "str")
    )
