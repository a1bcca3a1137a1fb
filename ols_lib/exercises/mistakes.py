"""Say where a reader's code went wrong and, where Python's own words do not help, why."""

import dis
import re
import traceback
import unicodedata
from types import CodeType

FILE = "<your code>"
PACKAGES = "This page's Python has only NumPy and sympy. For more, use the notebook."
CARET = "In Python, ^ is not a power. Write ** for that, as in v**2."

# Cyrillic and Greek letters, and the Latin ones that they cannot be told from.
LATIN = str.maketrans(
    "АВЕКМНОРСТУХІаеорсухкіΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEKMHOPCTYXIaeopcyxkiABEZHIKMNOPTYXo"
)
# What a word processor, a PDF or a phone's keyboard puts in place of Python's own signs.
SIGNS = {
    "“”„«»": ("a curly quote", 'a straight one, "'),
    "‘’": ("a curly quote", "a straight one, '"),
    "\u00a0\u202f\u2009": ("a no-break or narrow space", "an ordinary space"),
    "−–—": ("a long dash", "a hyphen, -"),
    "×·": ("a multiplication sign", "*"),
}


def no_input(prompt: str = "") -> str:
    """Stands in for `input`."""
    raise RuntimeError("input() cannot ask for anything here. Write the value in the code.")


def explain(error: BaseException, text: str, unknown_name: str = "") -> str:
    """The reader's own lines, the innermost three at most, then the error and any advice."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [frame.lineno for frame in frames if frame.filename == FILE]
    cause = f"{type(error).__name__}: {error}"
    lines = dict(enumerate(text.split("\n"), 1))
    advice = ""
    if isinstance(error, SyntaxError) and error.filename == FILE:
        places, cause = [error.lineno], f"{type(error).__name__}: {error.msg}"
        advice = _wrong_sign(error.msg) or look_alike(text, lines.get(error.lineno or 0, ""))
    elif isinstance(error, NameError | AttributeError):
        advice = look_alike(text, error.name or "")
        if isinstance(error, NameError) and not isinstance(error, UnboundLocalError):
            advice = advice or unknown_name
    elif isinstance(error, ImportError):
        advice = look_alike(text, str(error)) or PACKAGES
    elif is_from_caret(error):
        advice = CARET
    elif isinstance(error, OverflowError) and re.search("int32|C long", str(error)):
        advice = "Here an array's whole numbers stop near 2e9. Use floats, such as 3.0 for 3."
    shown = [f"line {n}: {lines.get(n or 0, '').strip()}" for n in dict.fromkeys(places[-3:])]
    return "\n".join([*shown, cause, advice]).strip()


def is_from_caret(error: BaseException | None) -> bool:
    """Python and NumPy both refuse ^ between floats, each in its own words."""
    return isinstance(error, TypeError) and bool(re.search(r"bitwise_xor|for \^", str(error)))


def has_caret(code: CodeType) -> bool:
    """Between whole numbers ^ raises no error, and gives a wrong answer."""
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    signs = (step.argrepr for step in dis.get_instructions(code) if step.opname == "BINARY_OP")
    return any(sign.startswith("^") for sign in signs) or any(map(has_caret, inner))


def look_alike(text: str, suspects: str) -> str:
    """Name a letter from another alphabet, in a word of `text` that looks like a suspect."""
    spellings = re.findall(r"\w+", suspects.translate(LATIN))
    for number, line in enumerate(text.split("\n"), 1):
        code = re.sub(r"""#.*|"[^"]*"|'[^']*'""", "", line)
        for word in re.findall(r"\w+", code):
            latin = word.translate(LATIN)
            if latin != word and latin.isascii() and latin in spellings:
                letter = next(letter for letter in word if not letter.isascii())
                alphabet = unicodedata.name(letter).split()[0].title()
                return (
                    f"On line {number}, the {letter} in {word} is a {alphabet} letter that looks "
                    f"like the Latin {letter.translate(LATIN)}. Retype it with an English keyboard."
                )
    return ""


def _wrong_sign(message: str) -> str:
    """Python's message gives the number of a character that it cannot read."""
    number = re.search(r"U\+([0-9A-F]+)", message)
    if not number:
        return ""
    for signs, (typed, wanted) in SIGNS.items():
        if chr(int(number[1], 16)) in signs:
            return f"That line has {typed}, as copied text often does. Replace it with {wanted}"
    return (
        "That line has a character that Python cannot read. It may be invisible: retype the line."
    )
