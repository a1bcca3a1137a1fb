"""Make the page's NumPy do arithmetic as a notebook's does.

Under WebAssembly its whole numbers have 32 bits, and wrap round in silence past 2e9. There are no
floating-point flags either, so 1/0 gives no warning. `page_compiler` sends the reader's operators
and calls through these functions, which make up for both.
"""

import inspect
import operator
import sys
import traceback
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

Function = Callable[..., Any]
IS_NEEDED = sys.platform == "emscripten"
NUMPY_VALUE = (np.ndarray, np.generic)
# Each operator, by its name in the module `operator`, and the name that NumPy's warnings give it.
OPERATIONS = {"add": "add", "sub": "subtract", "mul": "multiply", "truediv": "divide"}
OPERATIONS |= {"pow": "power", "matmul": "matmul", "floordiv": "floor_divide", "mod": "remainder"}
# Besides the ufuncs, the functions and methods whose results can outgrow their arguments.
GROWING = {"sum", "prod", "cumsum", "cumprod", "dot", "vdot", "inner", "outer", "cross", "kron"}
GROWING |= {"einsum", "tensordot", "trace", "matrix_power", "vander", "polyval", "convolve"}


def operate(name: str, left: Any, right: Any) -> Any:
    """`left + right` for the name "add", and so on."""
    function = getattr(operator, name)
    if isinstance(left, NUMPY_VALUE) or isinstance(right, NUMPY_VALUE):
        return _compute(function, OPERATIONS[name], left, right)
    return function(left, right)


def operate_in_place(name: str, left: Any, right: Any) -> Any:
    """`left += right` for the name "add". An array that the result outgrows is replaced."""
    if isinstance(left, np.ndarray):
        result = _compute(getattr(operator, name), OPERATIONS[name], left, right)
        if _holds(left, np.int32) and _holds(result, np.int64) and not _fits(result):
            return result
    elif isinstance(left, np.generic | int | float):
        return operate(name, left, right)
    return getattr(operator, f"i{name}")(left, right)


def careful(function: Any) -> Any:
    """What to call in place of `function`. Anything but NumPy's arithmetic is left as it is."""
    name, owner = getattr(function, "__name__", ""), getattr(function, "__self__", None)
    if isinstance(function, np.ufunc):
        return partial(_compute, function, name)
    if name not in GROWING:
        return function
    if isinstance(owner, np.ndarray):
        return partial(_compute, getattr(type(owner), name), name, owner)
    if getattr(function, "__module__", "") in ("numpy", "numpy.linalg"):
        return partial(_compute, function, name)
    return function


def _compute(function: Function, name: str, /, *arguments: Any, **options: Any) -> Any:
    has_output = len(arguments) > getattr(function, "nin", len(arguments))
    if has_output or "out" in options or "dtype" in options:  # the caller chose what holds it
        return function(*arguments, **options)
    result = function(*_widened(arguments), **options)
    if _holds(result, np.int64):
        was_wide = any(_holds(argument, np.int64) for argument in arguments)
        if not was_wide and _fits(result):
            return result.astype(np.int32)  # the page's own kind, which prints with no dtype
    has_floats = isinstance(result, NUMPY_VALUE) and result.dtype.kind == "f"
    if has_floats and not np.isfinite(result).all():
        _warn(name, arguments, result)
    return result


def _holds(value: Any, kind: type) -> bool:
    return isinstance(value, NUMPY_VALUE) and value.dtype == kind


def _widened(arguments: tuple[Any, ...]) -> list[Any]:
    """With 64 bits for whole numbers. One such argument is enough to widen the result."""
    values = list(arguments)
    if values and not any(isinstance(value, NUMPY_VALUE) for value in values):
        first = np.asarray(values[0])  # as in np.prod([5, 6]) and np.power(10, 12)
        values[0] = first if _holds(first, np.int32) else values[0]
    return [value.astype(np.int64) if _holds(value, np.int32) else value for value in values]


def _fits(whole_numbers: Any) -> bool:
    return bool(np.array_equal(whole_numbers, whole_numbers.astype(np.int32)))


def _warn(name: str, arguments: tuple[Any, ...], result: Any) -> None:
    """An infinity or a NaN that came in with the arguments is no news."""
    inputs = [each for each in map(np.asarray, arguments) if each.dtype.kind in "biufc"]
    is_entrywise = name not in GROWING and name != "matmul"

    def any_input(test: Function) -> Any:
        if not is_entrywise:
            return np.bool(any(test(each).any() for each in inputs))
        return np.any(np.broadcast_arrays(*map(test, inputs)), axis=0)

    infinite = np.isinf(result) & ~any_input(lambda values: ~np.isfinite(values))
    at_zero = any_input(lambda values: values == 0) & is_entrywise
    for setting, words, places in [
        ("divide", "divide by zero", infinite & at_zero),
        ("over", "overflow", infinite & ~at_zero),
        ("invalid", "invalid value", np.isnan(result) & ~any_input(np.isnan)),
    ]:
        action, message = dict(np.geterr())[setting], f"{words} encountered in {name}"
        if places.any() and action == "raise":
            raise FloatingPointError(message)
        if places.any() and action != "ignore":
            warnings.warn(message, RuntimeWarning, stacklevel=_first_caller_outside())


def _first_caller_outside() -> int:
    """The `stacklevel` that puts a warning at the reader's own line."""
    frames = (frame for frame, _ in traceback.walk_stack(inspect.currentframe()))
    return next(level for level, frame in enumerate(frames) if frame.f_globals is not globals())
