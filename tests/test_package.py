"""The public surface, and the direction of imports."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib import import_module
from importlib.util import resolve_name

import pytest

from tests.book.notebooks import ROOT

METHODS = ["solvers", "descent", "symbolic", "losses", "bases", "iterated"]
MODULES = ["", *(f".{name}" for name in [*METHODS, "datasets", "plots", "exercises", "report"])]
PUBLIC = {
    f"ols_lib{module}.{name}"
    for module in MODULES
    for name in import_module(f"ols_lib{module}").__all__
}
SOURCES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(
        ".__init__"
    ): file.read_text(encoding="utf-8")
    for file in (ROOT / "ols_lib").rglob("*.py")
}
LAYERS = [
    {"plots", "exercises", "assignments", "datasets", "report", "course"},
    {"models", "tables"},
    set(METHODS),
    {"inputs", "errors"},
]


def test_the_reference_lists_exactly_the_public_names():
    page = (ROOT / "book" / "api.md").read_text(encoding="utf-8")
    listed = re.findall(r"^- `([\w.]+)`$", page, re.MULTILINE)
    for module in set(listed) & set(SOURCES):
        listed.remove(module)
        listed += [f"{module}.{name}" for name in import_module(module).__all__]
    assert sorted(listed) == sorted(PUBLIC)


@pytest.mark.parametrize("name", sorted(PUBLIC))
def test_every_public_name_has_an_example(name):
    module, _, last = name.rpartition(".")
    assert ">>>" in getattr(import_module(module), last).__doc__


def imports(source, module):
    """Every module of the library that the source imports, at any depth and in any spelling."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            found |= {n if (n := f"{base}.{a.name}") in SOURCES else base for a in node.names}
        elif isinstance(node, ast.Constant) and node.value in SOURCES:  # for import_module
            found.add(node.value)
    return found & set(SOURCES)


def depth(module):
    """The package itself gathers the models, so it stands with them."""
    part = (module.split(".") + ["models"])[1]
    return next((i for i, layer in enumerate(LAYERS) if part in layer), 0)


def against_the_layers(source, module):
    return {other for other in imports(source, module) if depth(other) < depth(module)}


def test_imports_run_one_way_and_make_no_cycle():
    assert {m: against_the_layers(text, m) for m, text in SOURCES.items()} == dict.fromkeys(
        SOURCES, set()
    )
    graph = {module: imports(text, module) - {module} for module, text in SOURCES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(SOURCES)


@pytest.mark.parametrize(
    "line",
    [
        "import ols_lib",
        "from ols_lib import fit",
        "from . import plots",
        "import_module('ols_lib.tables')",
    ],
)
def test_an_import_hidden_in_a_function_is_caught(line):
    assert against_the_layers(f"def solve():\n    {line}", "ols_lib.solvers")


def test_no_module_reaches_for_anothers_private_attribute():
    for module, source in SOURCES.items():
        nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Attribute)]
        private = [node for node in nodes if re.match("_[a-z]", node.attr)]
        for node in private:
            own = re.search(rf"(self\.|def |    ){node.attr}\b", source)
            assert own, f"{module}: {ast.unparse(node)}"


def test_importing_loads_no_heavy_library():
    script = "import sys, ols_lib; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"sympy", "pandas", "matplotlib", "plotly", "dask", "scipy"} & set(loaded)
