"""A first draft of what a fit says, in words."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

import ols_lib as ols
from ols_lib.models.inference.typical_rows import MANY, TypicalRows
from ols_lib.models.inference.wording import listed, short, shown
from ols_lib.report.checks import alarms
from ols_lib.report.comparisons import Comparison, baseline, comparisons, of_term, reference
from ols_lib.report.trials import LATER, Case

LOGARITHMS = {"log": np.e, "log10": 10.0, "log2": 2.0}


def conclusion(fit: ols.Fit, formula: str, table: pd.DataFrame, errors: dict[str, Any]) -> str:
    """A draft of what a fit says, in words, with the reasons to doubt it first.

    `fit` must be that of `formula` to `table`, made with the options in `errors`.

    Examples
    --------
    >>> import ols_lib as ols
    >>> from ols_lib import datasets, report
    >>> homes, formula = datasets.engel(), "food ~ income"
    >>> report.conclusion(ols.fit(formula, homes), formula, homes, {}).splitlines()[0]
    'Before you believe this:'
    """
    case = Case(fit, formula, table, {k: v for k, v in errors.items() if v is not None})
    found = alarms(case).values()
    reasons = [f"{sentence} See {check.chapter}.ipynb." for check, sentence in found]
    reasons = [f"- {reason}" for reason in (*reasons, *fit.record.notes)]
    verdict = "No check found a fault, which does not prove that there is none."
    if not case.has_noise:
        verdict = "The residuals are too few or too small to check."
    paragraphs = [["Before you believe this:", *reasons] if reasons else [verdict], _opening(case)]
    if not any(check.fatal for check, _ in found):
        paragraphs += _draft(case)
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def _opening(case: Case) -> list[str]:
    fit, lone = case.fit, case.rows.index[np.isnan(case.misses)]
    lines = [f"We fitted {case.formula} to {fit.n:,} of the {len(case.table):,} rows."]
    if not fit.df_resid:
        return [*lines, "It passes through every row, so nothing is left to test it."]
    for what, (ours, mean) in case.trials.items():
        scores = f"its RMSE is {short(ours)}, against {short(mean)} for the mean alone"
        lines.append(f"Predicting {what}, {scores}." if ours >= 0 else f"It cannot predict {what}.")
    if case.is_series and LATER not in case.trials:
        lines.append("It has too few rows to be tested on later ones, so a forecast may do worse.")
    if len(lone):
        lines.append(
            f"{len(lone)} row(s) cannot be predicted from the others, as when alone in a category, "
            f"and are not scored. The first is row {lone[0]}."
        )
    kind = fit.record.covariance.name
    lines.append(f"The intervals are 95% ones, and the standard errors are {kind}.")
    return [*lines, *fit.record.encoding.notes]


def _draft(case: Case) -> list[list[str]]:
    fit, typical, errors = case.fit, case.typical, case.errors
    response, base = _unlogged(fit.response_name)
    paragraphs = [_in_original_units(case, response, base)] if base else []
    if set(fit.y) == {0, 1}:
        paragraphs.append(
            [
                "The response is 0 or 1, so each difference is one of probabilities. A linear fit "
                "can predict outside 0 to 1, which chapter 16's logistic regression cannot."
            ]
        )
    if len(typical.held) > 1 or typical.derived():
        paragraphs.append(["Each comparison below controls for the rest of the formula."])
    derived = typical.derived()
    plain = [used for term, used in typical.terms().items() if term not in derived]
    for name in dict.fromkeys(name for used in plain for name in used):
        own_cluster = isinstance(errors.get("cluster"), str) and errors["cluster"] == name
        count = len(typical.levels.get(name, ()))
        if count == 1:
            paragraphs.append([f"{name} is the same in every row, so nothing can be said of it."])
        elif count > MANY or (count and own_cluster):
            paragraphs.append(
                [f"{name} is controlled for. Its {count} categories are not compared here."]
            )
        else:
            paragraphs.append(_variable(typical, name, response, base))
    for term, is_condition in derived.items():
        found = of_term(typical, term, is_condition)
        lines = [f"- {_sentence(typical, each, response, base)}" for each in found]
        paragraphs.append(
            [f"{term}.", *lines] if 0 < len(lines) < MANY else [f"{term} is controlled for."]
        )
    return [*paragraphs, _interactions(fit)]


def _unlogged(response: str) -> tuple[str, float | None]:
    """The quantity inside a logarithm that makes up the whole left side, and its base."""
    function, _, rest = response.removeprefix("np.").partition("(")
    depths = np.cumsum([(c == "(") - (c == ")") for c in rest])
    if function in LOGARITHMS and rest.endswith(")") and np.all(depths[:-1] >= 0):
        return rest[:-1], LOGARITHMS[function]
    return response, None


def _in_original_units(case: Case, response: str, base: float) -> list[str]:
    """Duan's smearing factor turns the median into the mean, if the noise is alike in all rows."""
    typical, smearing = case.typical, np.mean(base**case.fit.residuals)
    middle, low, high = base ** typical.estimates(typical.design([{}]))[0]
    ends = f" (interval: {short(low)} to {short(high)})" if np.isfinite(low) else ""
    lines = [
        f"The RMSE is in {case.fit.response_name}. Undoing the logarithm gives the geometric mean "
        f"of {response}, which is its median if the residuals are symmetric. The percentages below "
        f"compare those. The ordinary mean is about {smearing - 1:.1%} higher."
    ]
    if typical.held and np.isfinite(middle):
        lines.append(f"Where {listed(typical.held)}, that average is {short(middle)}{ends}.")
    return lines


def _variable(typical: TypicalRows, name: str, response: str, base: float | None) -> list[str]:
    found, heading = comparisons(typical, name), f"{name}."
    if name in typical.levels and typical.record.encoding.variables[name]:
        if (level := baseline(typical, name)) is not None:
            heading += f" The baseline is {shown(level)}."
            if (other := reference(typical, name)) != level:
                heading += f" That has only one row, so we compare with {shown(other)}."
        else:
            heading += " It has no baseline, so its coefficients are not these differences."
    values = typical.rows[name].unique()
    if name not in typical.levels and values.dtype.kind in "iu" and len(values) <= MANY:
        heading += f" Its {len(values)} values are taken as amounts. For labels, write C({name})."
    if followers := [other for other, (_, parts) in typical.ties.items() if name in parts]:
        heading += f" We move {' and '.join(followers)} with it."
    if partners := list(found[0].at):
        heading += f" It interacts with {' and '.join(partners)}, so it has no single effect."
    if any(each.words.startswith("at ") for each in found):
        heading += " Its effect is not a straight line, so no one slope describes it."
    lines = [heading]
    for each in found:
        lines.append("- " + _sentence(typical, each, response, base))
        if each.outside:
            lines.append(f"  This comparison lies outside the data: {each.outside}.")
    return lines


def _sentence(typical: TypicalRows, each: Comparison, response: str, base: float | None) -> str:
    values = typical.estimates(each.difference[None])[0]
    where = f"Where {listed(each.at)}, " if each.at else ""
    if np.isnan(values[0]):
        return f"{where}nothing in the data tells how {response} differs {each.words}."
    unit = "%" if base else ""
    with np.errstate(over="ignore"):
        change, low, high = 100 * np.expm1(np.log(base) * values) if base else values
    size = short(abs(change), high - low)
    sentence = (
        f"{where}{response} is {size}{unit} {'lower' if change < 0 else 'higher'} {each.words}"
    )
    if np.isnan(low):
        return f"{sentence} (no interval)."
    near, far = (short(end, high - low) + unit for end in sorted([abs(low), abs(high)]))
    if low < 0 < high:
        down, up = (near, far) if -low < high else (far, near)
        return f"{sentence} (interval: {down} lower to {up} higher, so the direction is uncertain)."
    return f"{sentence} (interval: {near} to {far})."


def _interactions(fit: ols.Fit) -> list[str]:
    lines = []
    for term in fit.record.encoding.interactions if fit.df_resid else ():
        with suppress(ols.InputError):
            p = fit.test(f"`{term}`").p_value
            verdict = "clear" if p < 0.01 else "some" if p < 0.05 else "no clear"
            size = "below 0.0001" if p < 1e-4 else f"{p:.4f}"
            lines.append(f"There is {verdict} evidence of the interaction {term} (p {size}).")
    return lines
