"""The exercises, in one file for each notebook. Each file has a dictionary called `EXERCISES`."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from ols_lib.exercises.checker import Exercise
from ols_lib.exercises.number_checker import Number

FILES = [import_module(f"{__name__}.{file.name}") for file in iter_modules(__path__)]
JUDGES: dict[str, Any] = {name: judge for file in FILES for name, judge in file.EXERCISES.items()}
CODED = {name: judge for name, judge in JUDGES.items() if isinstance(judge, Exercise)}
NUMBERS = {name: judge for name, judge in JUDGES.items() if isinstance(judge, Number)}
