"""The public surface, and the direction of imports."""

import ast
import re
import subprocess
import sys
from importlib import import_module

import pytest

from tests.book.notebooks import ROOT

MODULES = ["", ".solvers", ".descent", ".symbolic", ".losses", ".datasets", ".plots", ".exercises"]
PUBLIC = {
    f"ols_lib{module}.{name}"
    for module in MODULES
    for name in import_module(f"ols_lib{module}").__all__
}
LAYERS = [
    {"plots", "exercises", "datasets", "report"},
    {"models", "tables"},
    {"solvers", "descent", "symbolic", "losses"},
    {"inputs", "errors"},
]


def test_the_reference_lists_exactly_the_public_names():
    page = (ROOT / "book" / "api.md").read_text(encoding="utf-8")
    listed = re.findall(r"auto(?:function|class):: ([\w.]+)", page)
    for module in re.findall(r"automodule:: ([\w.]+)\n +:members:\n", page):
        listed += [f"{module}.{name}" for name in import_module(module).__all__]
    assert sorted(listed) == sorted(PUBLIC)


@pytest.mark.parametrize("name", sorted(PUBLIC))
def test_every_public_name_has_an_example(name):
    module, _, last = name.rpartition(".")
    assert ">>>" in getattr(import_module(module), last).__doc__


@pytest.mark.parametrize("depth", range(1, len(LAYERS)))
def test_imports_run_one_way(depth):
    above, package = set().union(*LAYERS[:depth]), ROOT / "ols_lib"
    files = [f for f in package.rglob("*.py") if _part(f.relative_to(package)) in LAYERS[depth]]
    assert files
    for file in files:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not above & set(re.findall(r"\w+", ast.unparse(node))), file


def _part(path):
    return path.parts[0].removesuffix(".py")


def test_importing_loads_no_heavy_library():
    script = "import sys, ols_lib; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"sympy", "pandas", "matplotlib", "plotly", "dask", "scipy"} & set(loaded)
