"""Students' names: when two are the same, and what to call their files."""

import hashlib
import re
import unicodedata
from collections import Counter
from itertools import groupby

from ols_lib.tables.grid import Cell

LOOK_ALIKES = str.maketrans("АВЕКМНОРСТХУ", "ABEKMHOPCTXY")  # Cyrillic capitals, and Latin ones


def tidy(cell: Cell) -> str:
    """On one line, with single spaces, and with no character that XML forbids."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", str(cell))
    return " ".join(unicodedata.normalize("NFC", text).split())


def identity(name: str) -> str:
    """What stays the same however a name is typed. A student's numbers are drawn from it."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("’", "'").replace(",", " ")
    visible = "".join(letter for letter in folded if unicodedata.category(letter) != "Cf")
    return tidy(visible)


def capitals(text: str) -> str:
    """Without accents, so that Пётр is Петр, and the same whichever keyboard typed an A."""
    apart = unicodedata.normalize("NFD", identity(text))
    return re.sub("[\u0300-\u036f]", "", apart).upper().translate(LOOK_ALIKES)


def words(name: str) -> Counter[str]:
    """A name's words, in no order. Two people may have the same, so they prove less than it."""
    return Counter(_runs(capitals(name).replace("'", "")))


def file_name(name: str) -> str:
    """The name's letters and digits. The ending tells apart names that differ in other ways."""
    start = "-".join(_runs(name))[:40].rstrip("-")
    ending = hashlib.sha256(identity(name).encode()).hexdigest()[:6]
    return f"{start or 'student'}-{ending}"


def _runs(text: str) -> list[str]:
    runs = groupby(text, key=lambda letter: unicodedata.category(letter)[0] in "LMN")
    return ["".join(run) for is_word, run in runs if is_word]
