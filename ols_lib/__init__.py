"""Least squares: the textbook methods of the course, and accurate fits for real work."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ols_lib.errors import CollinearityWarning, InputError
from ols_lib.models.chunked.chunks import fit_chunks
from ols_lib.models.chunked.dask_tree import fit_dask
from ols_lib.models.curves.fitting import fit_curve
from ols_lib.models.curves.result import Curve
from ols_lib.models.fitting import fit, fit_formula, fit_polynomial
from ols_lib.models.forecasting import forecast
from ols_lib.models.inference.assumptions import assumptions
from ols_lib.models.inference.diagnostics import Influence, influence, vif
from ols_lib.models.inference.hypotheses import FTest
from ols_lib.models.inference.nested import f_test
from ols_lib.models.inference.other_errors import bootstrap, robust_se
from ols_lib.models.inference.side_by_side import compare
from ols_lib.models.penalised.lasso import lasso, lasso_path
from ols_lib.models.penalised.result import Lasso, Ridge
from ols_lib.models.penalised.ridge import ridge, ridge_path
from ols_lib.models.result import Fit
from ols_lib.models.validation import cross_validate, k_fold, leave_one_out, train_test_split

if TYPE_CHECKING:
    from ols_lib.tables.read import read_table

__all__ = [
    "CollinearityWarning",
    "Curve",
    "FTest",
    "Fit",
    "Influence",
    "InputError",
    "Lasso",
    "Ridge",
    "assumptions",
    "bootstrap",
    "compare",
    "cross_validate",
    "f_test",
    "fit",
    "fit_chunks",
    "fit_curve",
    "fit_dask",
    "fit_formula",
    "fit_polynomial",
    "forecast",
    "influence",
    "k_fold",
    "lasso",
    "lasso_path",
    "leave_one_out",
    "read_table",
    "ridge",
    "ridge_path",
    "robust_se",
    "train_test_split",
    "vif",
]


def __getattr__(name: str) -> Any:
    if name == "read_table":  # it needs pandas, which is slow to import
        return import_module("ols_lib.tables.read").read_table
    raise AttributeError(f"module 'ols_lib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
