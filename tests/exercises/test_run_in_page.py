"""What the page's worker runs, here in ordinary Python."""

import json
import subprocess
import sys

import pytest

from ols_lib.exercises import check
from ols_lib.exercises.run_in_page import MOST, attempt


@pytest.mark.parametrize(
    ("text", "message", "traceback"),
    [
        ("def predict(X, C, k):\n    return C + X @ k", "Correct", ""),
        ("f = lambda X, C, k: X @ k\ncheck('predict', f)", "intercept C is missing", ""),
        ("check('predict', predict)\ndef predict(X, C, k):\n    return C + X @ k", "Correct", ""),
        ("def predict(X, C, k):\n    return C + X @ k^2", "Write **", "Write **"),
        ("np.dot = (1, 2)", "AttributeError", "np.dot is part of a library"),
        ("x = 1", "Define a function called predict", ""),
        ("x = 1\ndef predict(:", "SyntaxError", "line 2: def predict(:"),
        ("def predict(X, C, k):\n    return np.linalg.inv(X)", "LinAlgError", "line 2: return"),
        ("\nraise SystemExit", "SystemExit", "line 2"),
        ("import nothing_such", "ModuleNotFoundError", "only NumPy and sympy"),
        ("k = input('k?')", "RuntimeError", "Write the value in the code"),
        ("print(“a”)", "SyntaxError", "a curly quote"),
        ("print(‘a’)", "SyntaxError", "a curly quote"),
        ("x =\u00a01", "SyntaxError", "no-break"),
        ("def predict(X, C, k):\n\u00a0   return 1", "Error", "no-break"),
        ("x = 2 − 1", "SyntaxError", "a long dash"),
        ("x\u200b = 1", "SyntaxError", "may be invisible"),
        ("def predict(X, C, k):\n    return С + X @ k", "NameError", "line 2, the С in С is a Cyr"),
        ("def predict(X, С, k):\n    return C + X @ k", "NameError", "line 1, the С in С is a Cyr"),
        ("def predict(X, C, k):\n    return X.Τ", "AttributeError", "Greek letter"),
        ("def predict(X, C, k):\n    rеturn X", "SyntaxError", "like the Latin e"),
        ("def рredict(X, C, k):\n    return X", "р in рredict is a Cyrillic", ""),
        ("def predict(X, C, k):\n    с = C + X @ k  # сумма\n    return с", "Correct", ""),
        (
            "def predict(X, C, k):\n    return line(k)",
            "NameError",
            "cannot see the chapter's cells",
        ),
        ("def predict(X, C, k):\n    print(C + X @ k)", "prints, but returns nothing", ""),
    ],
)
def test_a_verdict_and_the_readers_own_line(text, message, traceback):
    result = json.loads(attempt("predict", text))
    assert message in result["message"]
    assert result["correct"] == (message == "Correct")
    assert traceback in result["traceback"] and ".py" not in result["traceback"]


def test_long_output_is_cut():
    assert len(json.loads(attempt("predict", "print('a' * 10**6)"))["output"]) < MOST + 20


def test_numbers_as_people_type_them():
    assert all(check("slope_through_origin", text) for text in ("1.4", " 1,4 ", "7/5", "1.40"))
    assert all(check("kappa_in_millimetres", text) for text in ("1,000", "1 000", "1e3"))
    assert check("one_residual", "−1")
    assert not any(check("rows_to_halve", text) for text in ("", "four", "1/0", "nan", "0,4", None))


def test_the_checkers_need_numpy_alone():
    script = (
        "import sys; from ols_lib.exercises import bank, check, run_in_page; "
        "assert all(check(name, each.right) for name, each in bank.CODED.items()); "
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"scipy", "pandas", "matplotlib", "sympy", "tqdm"} & set(loaded)
