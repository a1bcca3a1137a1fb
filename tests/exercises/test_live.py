"""Live examples, here in ordinary Python: what runs first, what is shown, and what cannot run."""

import ast
import json

import numpy as np
import pytest

from ols_lib.exercises.cell_dependencies import needed
from ols_lib.exercises.run_in_page import MOST, example

IMPORTS = "import numpy as np\nimport absent\nfrom ols_lib import solvers, lacking"


def run(text, *earlier):
    return json.loads(example(earlier, text))


def printed(text, *earlier):
    reply = run(text, *earlier)
    assert reply["traceback"] == ""
    return "".join(output["text"] for output in reply["outputs"])


@pytest.mark.parametrize(
    ("earlier", "text"),
    [
        ("a = 1\nb = a + 1\na = 5", "print(a, b)"),
        ("a = 1\na += 2", "a += 1\nprint(a)"),
        ("a = np.eye(2)\na[0, 1] = 7\na.T[0][1] = 8", "print(a)"),
        ("a = np.ones((2, 2))\nnp.fill_diagonal(a, 0)", "print(a)"),
        ("a = []\nfor i in range(3):\n    a.append(i)", "print(a, i)"),
        ("def f():\n    return g()\ng = lambda: late\nlate = 1\nlate = 2", "print(f())"),
        ("k = 2\nf = lambda x: k * x", "k = 3\nprint(f(1))"),
        ("k = 2", "print([k * x for x in range(3)])"),
        ("k = 2", "def f():\n    return k\nprint(f())"),
        ("rng = np.random.default_rng(0)\nunused = rng.normal()", "print(rng.normal())"),
        ("r, n = np.random.default_rng(0), 1\nf = lambda: r.normal()\nf()", "print(f())"),
        ("mix = np.random.default_rng(0).permutation\nmix(9)", "print(mix(9))"),
        ("np.set_printoptions(precision=2)\na = np.ones(1) / 3", "print(a)"),
    ],
)
def test_an_example_sees_what_it_would_in_the_notebook(earlier, text, capsys):
    with np.printoptions():
        exec(f"{earlier}\n{text}", {"np": np})
    assert printed(text, IMPORTS, earlier) == capsys.readouterr().out != ""


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("print(x)", ["x = 2"]),
        ("y = 1\nprint(y)", []),
        ("for y in (1, 2):\n    print([y for _ in 'ab'])", []),
        ("def f(y):\n    return y\nf(1)", []),
        ("solvers", ["from ols_lib import solvers"]),
    ],
)
def test_nothing_runs_that_is_not_needed(text, lines):
    cells = [IMPORTS, "x = 1\ny = absent.table()\nx = 2\nabsent.plot(x)"]
    found = [ast.unparse(statement) for statement in needed(cells, ast.parse(text))]
    assert found == ["import numpy as np", *lines]


def test_outputs_keep_their_order_and_earlier_cells_show_nothing():
    earlier = "import sympy as sp\nfrom IPython.display import display"
    noisy = "for x in sp.symbols('x,'):\n    print(x)\n    display(x)"
    assert run("print(1)\ndisplay(x / 2, sp.Symbol)\nx**2", earlier, noisy)["outputs"] == [
        {"text": "1\n"},
        {"text": "x/2", "latex": r"\displaystyle \frac{x}{2}"},
        {"text": "<class 'sympy.core.symbol.Symbol'>\n"},
        {"text": "x**2", "latex": r"\displaystyle x^{2}"},
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("print(y)", "earlier cell, which cannot run here:\nimport absent\nModuleNotFoundError"),
        ("x = 1\nprint(x / 0)", "line 2: print(x / 0)\nZeroDivisionError"),
        ("\nreturn 1", "line 2: return 1\nSyntaxError"),
        ("input('n?')", "Write the value in the code"),
        ("np.arange(3, dtype='int32') + 10**12", "Use floats"),
    ],
)
def test_an_error_is_explained(text, words):
    assert words in run(text, IMPORTS, "y = absent.table()")["traceback"]


def test_a_run_leaves_nothing_behind_and_long_output_is_cut():
    assert len(printed("np.set_printoptions(precision=1)\nprint('a' * 10**6)", IMPORTS)) < MOST + 20
    assert printed("np.ones(1) / 8", IMPORTS) == "array([0.125])\n"
    assert printed("") == ""
