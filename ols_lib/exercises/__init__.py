"""Checkers for the book's exercises. They need NumPy alone, so that they run in the page too."""

from typing import Any

from ols_lib import inputs
from ols_lib.exercises.bank import JUDGES
from ols_lib.exercises.checker import Verdict, wrong
from ols_lib.exercises.mistakes import CARET, has_caret, is_from_caret

__all__ = ["check"]


def check(name: str, answer: Any) -> Verdict:
    """Try your function on several inputs, and say what is wrong with it, if anything.

    The result shows as a message, and is true only if the function is right. A wrong or unfinished
    function raises no error, so the rest of a notebook still runs. For an exercise whose answer is
    a number, pass the number.

    Examples
    --------
    >>> from ols_lib.exercises import check
    >>> check("predict", lambda X, C, k: X @ k)
    Not yet. The intercept C is missing.
    >>> bool(check("predict", lambda X, C, k: C + X @ k))
    True
    """
    inputs.choice(name, "name", list(JUDGES))
    verdict = JUDGES[name].judge(answer)
    code = getattr(answer, "__code__", None)
    if not verdict and (is_from_caret(verdict.error) or (code and has_caret(code))):
        return wrong(CARET, verdict.error)
    return verdict
