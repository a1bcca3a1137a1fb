"""The seed, and what is made from it that a student must not be able to make: their code."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Collection
from itertools import count
from math import log2

from ols_lib.assignments.names import capitals, identity

# Raise this whenever a problem's draws change. Were only some answers to change, a key made again
# from an old seed would mark the old sheets wrongly. As it is, marking sees that nothing fits.
EDITION = 2
# Without vowels or digits, a code spells no word, and no spreadsheet takes it for a date.
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE = re.compile(rf"(?<![^\W_])([{LETTERS}]{{3}})[-‐-―_ ]?([{LETTERS}]{{3}})(?![^\W_])")

WORD = 13  # bits in a word picked at random from some thousands
ENOUGH = 3 * WORD
SHORTEST = 16  # characters
OBVIOUS = re.compile(
    r"assignment|homework|chapters?|problems?|course|class|week|term|semester|resit|exam|quiz|test|"
    r"spring|summer|autumn|fall|winter|least|squares|linear|regression|stat(?:istic)?s?|maths?|"
    r"ordinary|secret|seed|password|phrase|your|five|random|words|(?:19|20)\d\d|"
    r"задание|неделя|семестр|курс|группа|статистика|регрессия|пароль|секрет"
)
RUNS = "0123456789012 abcdefghijklmnopqrstuvwxyz qwertyuiop asdfghjkl zxcvbnm йцукенгшщз"


def new_seed() -> str:
    """Thirty letters, which is 129 bits."""
    return "-".join("".join(secrets.choice(LETTERS) for _ in range(5)) for _ in range(6)).lower()


def is_guessable(seed: str) -> bool:
    """A rough count of the guesses needed, in which repeats and a course's own words are free."""
    text = re.sub(r"(.{2,}?)\1+", r"\1", OBVIOUS.sub(" ", seed.casefold()))
    bits = 0.0
    for piece in set(re.findall(r"[^\W\d_]+|\d+", text)):
        in_runs = sum(piece[i : i + 3] in RUNS for i in range(len(piece) - 2))
        length = len(piece) - in_runs
        by_character = length * log2(10 if piece.isdigit() else 26)
        bits += min(by_character, max(WORD, 2 * length))  # a long piece may be several words
    return len(seed) < SHORTEST or bits < ENOUGH


def stretched(seed: str) -> bytes:
    """A slow hash, since a student can test a guess at the seed against their own sheet."""
    text = seed.encode(errors="surrogateescape")
    return hashlib.pbkdf2_hmac("sha256", text, f"ols_lib.assignments {EDITION}".encode(), 300_000)


def code_for(secret: bytes, name: str, taken: Collection[str] = ()) -> str:
    """Six letters, such as KMT-XPD, that nobody else in the class has."""
    for attempt in count():
        digest = hmac.digest(secret, f"code {attempt} {identity(name)}".encode(), "sha256")
        letters = "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:6])
        code = f"{letters[:3]}-{letters[3:]}"
        if code not in taken:
            break
    return code


def codes_in(text: str) -> list[str]:
    """Whatever has the shape of a code, spelt as on the sheet."""
    return ["-".join(halves) for halves in CODE.findall(capitals(text))]
