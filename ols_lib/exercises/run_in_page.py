"""Run what a reader typed into the web page: an answer to judge, or a live example to show."""

import ast
import contextlib
import io
import json
import sys
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import numpy.random  # every check needs it, so it loads while the reader is still typing

import ols_lib as ols
from ols_lib import bases, descent, losses, solvers
from ols_lib.exercises import cell_dependencies, check
from ols_lib.exercises.checker import Verdict, wrong
from ols_lib.exercises.mistakes import FILE, PACKAGES, explain, look_alike, no_input
from ols_lib.exercises.page_compiler import HELPERS, compiled

MOST = 5000  # characters of output
CUT = "\n… and more."
MODULES = {"np": np, "ols": ols, "bases": bases, "descent": descent}
MODULES |= {"losses": losses, "solvers": solvers}
OWN_CODE_ONLY = (
    "This box cannot see the chapter's cells or the other boxes. If the name is from one of them, "
    f"copy its definition here. Already imported: {', '.join(MODULES)}."
)


class _Shown(io.TextIOBase):
    """What is printed and displayed, in order. Only the start is kept, to spare the memory."""

    def __init__(self) -> None:
        self.outputs: list[dict[str, str]] = []
        self.room = MOST

    def write(self, text: str) -> int:
        if self.room >= 0 and text:
            if not self.outputs or "latex" in self.outputs[-1]:
                self.outputs.append({"text": ""})
            self.outputs[-1]["text"] += text if len(text) <= self.room else text[: self.room] + CUT
            self.room -= len(text)
        return len(text)

    def display(self, *values: Any) -> None:
        """As a notebook does: a formula where the value has one, and otherwise its text."""
        for value in values:
            to_latex = getattr(type(value), "_repr_latex_", None)  # Jupyter's protocol
            latex = to_latex(value) if to_latex and self.room >= 0 else None
            if latex and len(latex) <= self.room:
                self.outputs.append({"text": repr(value), "latex": latex.strip("$")})
                self.room -= len(latex)
            else:
                self.write(f"{value!r}\n")


@contextlib.contextmanager
def _watched() -> Iterator[_Shown]:
    """One Python serves the whole page, so a run's settings must not outlast it."""
    shown: Any = _Shown()
    with contextlib.ExitStack() as undo:
        undo.enter_context(contextlib.redirect_stdout(shown))
        undo.enter_context(contextlib.redirect_stderr(shown))
        undo.enter_context(np.printoptions())
        undo.enter_context(np.errstate())
        undo.enter_context(warnings.catch_warnings())
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        yield shown


def _reply(error: BaseException | None, **fields: Any) -> str:
    """`missing` names a module that was not found, in case the worker can fetch it."""
    missing = error.name if isinstance(error, ModuleNotFoundError) else None
    return json.dumps({**fields, "missing": missing})


def attempt(name: str, text: str) -> str:
    """The verdict on an answer, what it printed and any traceback, as JSON."""
    with _watched() as shown:
        try:
            verdict = _judge(name, text)
        except BaseException as error:  # the reader's code may raise anything, even SystemExit
            verdict = wrong(f"Your code raised {type(error).__name__}.", error)
    return _reply(
        verdict.error,
        correct=verdict.correct,
        message=verdict.message[:MOST],
        output="".join(output["text"] for output in shown.outputs),
        traceback=explain(verdict.error, text, OWN_CODE_ONLY)[:MOST] if verdict.error else "",
    )


def _judge(name: str, text: str) -> Verdict:
    verdicts = {}

    def recorded(exercise: str, answer: Any) -> Verdict:
        verdicts[exercise] = check(exercise, answer)
        return verdicts[exercise]

    names: dict[str, Any] = {"__name__": "__main__", "check": recorded, "input": no_input}
    names |= MODULES | HELPERS
    program = ast.parse(text, FILE)
    # The starter ends with its check, and a reader may well write the answer below that.
    program.body.sort(key=_is_check)
    exec(compiled(program, FILE), names)
    if name in verdicts:
        return verdicts[name]
    if name in names:
        return check(name, names[name])
    return wrong(f"Define a function called {name}. {look_alike(text, name)}".strip())


def _is_check(statement: ast.stmt) -> bool:
    """Either `check(...)` or the likes of `print(check(...))`."""
    names = (node.id for node in ast.walk(statement) if isinstance(node, ast.Name))
    return isinstance(statement, ast.Expr) and "check" in names


def example(cells: Iterable[str], text: str) -> str:
    """Run `text` after what it needs from the earlier `cells`. Its outputs and error, as JSON."""
    with _watched() as shown:
        names = {"__name__": "__main__", "display": shown.display, "input": no_input, **HELPERS}
        preparing = None
        try:
            compile(text, FILE, "exec")  # some faults of syntax show only in compiling
            cell = ast.parse(text, FILE)
            for preparing in cell_dependencies.needed(cells, cell):
                _prepare(preparing, names)
            preparing, names["display"] = None, shown.display
            _run_as_cell(cell, names, shown)
        except BaseException as error:  # the reader's code may raise anything, even SystemExit
            why = _unprepared(preparing, error) if preparing else explain(error, text)
            return _reply(error, outputs=shown.outputs, traceback=why[:MOST])
    return _reply(None, outputs=shown.outputs, traceback="")


def _prepare(statement: ast.stmt, names: dict[str, Any]) -> None:
    """Run an earlier statement without showing anything. The page has its own `display`."""
    if getattr(statement, "module", "") == "IPython.display":
        return
    unseen: Any = _Shown()
    names["display"] = unseen.display
    with contextlib.redirect_stdout(unseen), contextlib.redirect_stderr(unseen):
        exec(compiled(ast.Module([statement], []), "<an earlier cell>"), names)


def _run_as_cell(cell: ast.Module, names: dict[str, Any], shown: _Shown) -> None:
    """A notebook displays the value of a cell's last line."""
    last = cell.body.pop() if cell.body and isinstance(cell.body[-1], ast.Expr) else None
    exec(compiled(cell, FILE), names)
    if isinstance(last, ast.Expr):
        value = eval(compiled(ast.Expression(last.value), FILE), names)
        if value is not None:
            shown.display(value)


def _unprepared(statement: ast.stmt, error: BaseException) -> str:
    line = ast.unparse(statement).partition("\n")[0]
    advice = PACKAGES if isinstance(error, ImportError) else ""
    cause = f"{type(error).__name__}: {error}"
    return (
        f"This needs a line of an earlier cell, which cannot run here:\n{line}\n{cause}\n{advice}"
    )
