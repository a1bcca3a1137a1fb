"""Compare a reader's function with a right one, and with the usual wrong ones."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from ols_lib.inputs import Array

Function = Callable[..., Any]
# The rows and features of the trial inputs. The plain ones come first, since they are easy to read
# in a message. Some sizes return with other values, so that no argument follows from the shapes.
PLAIN_SIZES = [(6, 2), (9, 1), (7, 3), (12, 4)]
SIGNED_SIZES = [(6, 2), (7, 3), (12, 4), (40, 6)]
PRINTING: dict[str, Any] = {"precision": 6, "suppress": True, "threshold": 30}


@dataclass(frozen=True, repr=False)
class Verdict:
    correct: bool
    message: str
    error: BaseException | None = None  # what the reader's code raised

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Sample:
    """Random data from which an exercise takes its trial arguments."""

    X: Array
    A: Array
    y: Array
    z: Array  # another column like y
    b: Array
    w: Array  # always positive

    @classmethod
    def of(cls, n: int, m: int, signed: bool = False) -> "Sample":
        """Its values are from 1 to 9 or, if signed, from -30 to 30."""
        rng = np.random.default_rng([n, m, signed])
        low, high, places = (-30, 30, 2) if signed else (1, 9, 1)
        X = rng.uniform(low, high, (n, m)).round(places)
        y, b, w, z = (rng.uniform(low, high, size).round(places) for size in (n, m + 1, n, n))
        return cls(X, np.column_stack([np.ones(n), X]), y, z, b, abs(w))

    def count(self, most: int) -> int:
        """A whole number from 1 to `most`."""
        return 1 + round(100 * self.w.sum()) // 10 % most

    def labels(self, names: Sequence[Any]) -> Array:
        """One of the `names` for each row, in no order. Each is used twice, if there is room."""
        dealt = np.resize(names[: len(self.y) // 2], len(self.y))
        return dealt[np.argsort(self.z, kind="stable")]

    @property
    def x(self) -> Array:
        return self.X[:, 0]


WIDE = Sample.of(3, 5, signed=True)  # more columns than rows
TALL = Sample.of(8, 3, signed=True)


@dataclass(frozen=True)
class Exercise:
    arguments: Callable[[Sample], tuple[Any, ...]]
    right: Function
    slips: Mapping[str, Function]  # the message for each usual mistake, and the mistake
    normalise: Function = np.asarray  # for answers that have more than one right form
    unusual: Sequence[tuple[Any, ...]] = ()  # trials that no sample gives, such as a wide matrix

    def trials(self) -> list[tuple[Any, ...]]:
        samples = [Sample.of(n, m) for n, m in PLAIN_SIZES]
        samples += [Sample.of(n, m, signed=True) for n, m in SIGNED_SIZES]
        return [*map(self.arguments, samples), *self.unusual]

    def judge(self, answer: Function) -> Verdict:
        if not callable(answer):
            return wrong("Pass the function itself, with no brackets after its name.")
        trials = self.trials()
        names = _argument_names([answer, self.right], len(trials[0]))
        results = []
        verdict = Verdict(True, f"Correct on all {len(trials)} trial inputs.")
        for trial in trials:
            try:
                results.append(_call(answer, trial))
            except Exception as error:  # the reader's code may raise anything
                raised = f"your function raised {type(error).__name__}: {error}"
                # Once it has run on some trials, the reader needs to know how this one differs.
                which = f"\nThat input was\n{_arguments(names, trial)}" if results else ""
                verdict = wrong(f"On a trial input {raised}{which}", error)
                break
        if results and all(result is None or result is ... for result in results):
            return returns_nothing(answer)

        # A wrong result on an early, plain trial says more than an error on a later one.
        fault = self._first_fault(self.right, names, trials, results)
        if not fault:
            return verdict
        for message, slip in self.slips.items():
            with suppress(ValueError):  # the slip fails on a shape that the reader's code took
                if not self._first_fault(slip, names, trials, results):
                    return wrong(message)
        return wrong(fault)

    def _first_fault(
        self, model: Function, names: list[str], trials: list[Any], results: list[Any]
    ) -> str | None:
        for trial, result in zip(trials, results, strict=False):
            if fault := self._fault(names, trial, result, _call(model, trial)):
                return fault
        return None

    def _fault(self, names: list[str], trial: Any, result: Any, expected: Any) -> str | None:
        try:
            got = np.asarray(result, dtype=float)
        except (TypeError, ValueError):
            return f"Return a number or one flat array of numbers, not {result!r:.80}."
        if np.ndim(expected) < 2 and got.squeeze().shape == np.squeeze(expected).shape:
            got = got.reshape(np.shape(expected))  # a column or a row is as good as a flat array
        if got.shape != np.shape(expected):
            pairs = zip(names, trial, strict=True)
            shapes = ", ".join(f"{name} of shape {np.shape(value)}" for name, value in pairs)
            return (
                f"Wrong shape: for {shapes}, the answer has shape "
                f"{np.shape(expected)}, but yours has {got.shape}."
            )
        got, expected = self.normalise(got), self.normalise(np.asarray(expected))
        size = np.abs(expected[np.isfinite(expected)]).max(initial=0)
        for factor, fault in [
            (1, None),
            (-1, "The sign is the wrong way round."),
            (2, "A factor of 2 is missing."),
            (0.5, "There is a factor of 2 too many."),
        ]:
            if np.allclose(factor * got, expected, rtol=1e-6, atol=1e-9 * size):
                return fault
        with np.printoptions(**PRINTING):
            return (
                f"For the arguments\n{_arguments(names, trial)}\n"
                f"the answer is\n{expected}\nbut yours is\n{got}"
            )


def least_squares(A: Array, y: Array) -> Array:
    return np.asarray(np.linalg.lstsq(A, y)[0])


def residuals(A: Array, y: Array) -> Array:
    return y - A @ least_squares(A, y)


def _call(function: Function, trial: tuple[Any, ...]) -> Any:
    with np.errstate(all="ignore"):
        return function(*deepcopy(trial))


def _argument_names(functions: list[Function], count: int) -> list[str]:
    """From the first of the functions that names them all, so the reader's own if it can be."""
    for function in functions:
        code = getattr(function, "__code__", None)
        if code and code.co_argcount >= count:
            return list(code.co_varnames[:count])
    return [f"argument {place}" for place in range(1, count + 1)]


def _arguments(names: list[str], trial: tuple[Any, ...]) -> str:
    with np.printoptions(**PRINTING):
        return "\n".join(map(_assignment, names, trial))


def _assignment(name: str, value: Any) -> str:
    """A matrix's later rows are indented, to stay under its first."""
    start = f"{name} = "
    return start + str(value).replace("\n", "\n" + " " * len(start))


def returns_nothing(answer: Function) -> Verdict:
    code = getattr(answer, "__code__", None)
    if code and "print" in code.co_names:
        return wrong("Your function prints, but returns nothing. Give the answer with `return`.")
    return Verdict(False, "Not attempted yet: your function returns nothing.")


def wrong(message: str, error: BaseException | None = None) -> Verdict:
    return Verdict(False, f"Not yet. {message}", error)
