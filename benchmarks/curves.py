"""`fit_curve` beside SciPy's `curve_fit`: laboratory models from poor starts, and NIST's digits."""

import time
import warnings
from typing import Any

import numpy as np
from scipy.optimize import curve_fit

import ols_lib as ols
from benchmarks.laboratory import Experiment, experiments
from benchmarks.measure import header, row
from tests.reference import digits, nist_curves


def ours(problem: dict[str, Any], start: Any) -> tuple[Any, Any]:
    curve = ols.fit_curve(problem["model"], problem["x"], problem["y"], start)
    return curve.coef, curve.se


def scipys(problem: dict[str, Any], start: Any) -> tuple[Any, Any]:
    try:
        with warnings.catch_warnings(action="ignore"):
            b, cov = curve_fit(problem["model"], problem["x"], problem["y"], start)
    except RuntimeError:
        return np.nan, np.nan
    return b, np.sqrt(np.diag(cov))


def is_right(each: Experiment, b: Any) -> bool:
    """Whether b gives the curve that SciPy finds from the truth, between the points as well."""
    best = curve_fit(each.model, each.x, each.y, each.truth, xtol=1e-12, ftol=1e-12)[0]
    noise = np.std(each.y - each.model(each.x, *best))
    x = np.quantile(each.x, np.linspace(0, 1, 997))
    with np.errstate(all="ignore"):
        return bool(abs(each.model(x, *b) - each.model(x, *best)).max() < 0.05 * noise)


def laboratory(seed: int) -> None:
    header("start", "function", "right", "refused", "wrong", "median s", "longest s", "not right")
    for kind in ("all ones", "rough guess"):
        for name, f in (("fit_curve", ours), ("curve_fit", scipys)):
            refused, wrong, seconds = [], [], []
            for each in experiments(seed):
                start = each.guess if kind == "rough guess" else np.ones(len(each.truth))
                began = time.process_time()
                try:
                    b = f(vars(each), start)[0]
                except ols.InputError:
                    b = np.nan
                seconds.append(time.process_time() - began)
                if np.isnan(b).any():
                    refused.append(each.name)
                elif not is_right(each, b):
                    wrong.append(each.name)
            counts = len(seconds) - len(refused) - len(wrong), len(refused), len(wrong)
            times = f"{np.median(seconds):.3f}", f"{max(seconds):.2f}"
            failures = ", ".join(sorted({*refused, *wrong})) if f is ours else ""
            row([kind, name, *counts, *times, failures])


def nist() -> None:
    """Correct digits, from the worse of each problem's two starts."""
    if not (problems := nist_curves()):
        raise SystemExit("NIST's files are not here: set NIST_DIR.")
    header("problem", "fit_curve, coef", "fit_curve, se", "curve_fit, coef", "curve_fit, se")
    every = []
    for name, problem in problems.items():
        truth = problem["coef"], problem["se"]
        found = [
            [
                digits(*pair)
                for f in (ours, scipys)
                for pair in zip(f(problem, s), truth, strict=True)
            ]
            for s in problem["starts"]
        ]
        row([name, *(f"{worst:.1f}" for worst in np.min(found, axis=0))])
        every += found
    row([f"of {len(every)} starts, reaching 6 and 4", *np.sum(np.array(every) >= [6, 4, 6, 4], 0)])


if __name__ == "__main__":
    laboratory(seed=2)
    nist()
