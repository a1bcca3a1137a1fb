"""The PyTorch code in "The same fit in other tools", wherever PyTorch is installed."""

import re

import numpy as np
import pytest

from tests.book.notebooks import ROOT, cells


def test_the_formula_and_descent_give_the_books_coefficients():
    pytest.importorskip("torch", reason="PyTorch is not a dependency.")
    names = {}
    for cell in cells(ROOT / "book" / "other-tools.ipynb"):
        fences = re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL)
        exec(cell.source if cell.cell_type == "code" else "\n".join(fences), names)
    for result in (names["by_formula"].numpy(), names["by_descent"]):
        np.testing.assert_allclose(result, names["ours"].coef, rtol=1e-9)
