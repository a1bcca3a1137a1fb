"""Run live cells in a Python that can import only what the page's can. JSON in, and JSON out."""

import json
import sys
from types import SimpleNamespace
from typing import Any

PACKAGES = {"numpy", "sympy", "mpmath", "ols_lib"}


def refuse_others(name: str, *_: Any) -> None:
    """Python's own build settings are in a module that its list of the standard ones leaves out."""
    package = name.partition(".")[0]
    if package not in PACKAGES | sys.stdlib_module_names and "sysconfigdata" not in package:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)


def main() -> None:
    sys.meta_path.insert(0, SimpleNamespace(find_spec=refuse_others))
    from ols_lib.exercises.run_in_page import example

    given = json.load(sys.stdin)
    cells = given["cells"]
    replies = [json.loads(example(cells[:place], cells[place])) for place in given["places"]]
    json.dump(replies, sys.stdout)


if __name__ == "__main__":
    main()
