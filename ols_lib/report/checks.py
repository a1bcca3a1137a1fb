"""The reasons not to believe a fit, as one table. `docs/measurements.md` has the false alarms."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

from ols_lib.report import evidence, strays
from ols_lib.report.trials import Case, Evidence


@dataclass(frozen=True)
class Check:
    name: str
    statistic: Callable[[Case], Evidence]
    threshold: float
    sentence: str
    chapter: str
    unless: tuple[str, ...] = ()  # earlier alarms that explain this one, or whose cure covers it
    fatal: bool = False  # whether it leaves nothing worth checking or drafting


GROUPS = ("groups", "a panel")

CHECKS = [
    Check(
        "several rows",
        strays.masked,
        1.0,
        "Rows {rows} lie far from the rest, and hide one another. Without them, {moved}. Check all "
        "their cells for slips, and for codes that stand for a gap. If they are right, report the "
        "fit both with them and without, as in read_table(PATH, skip_rows={rows}). The other "
        "checks leave them out, and the draft keeps them in.",
        "09-diagnostics",
    ),
    Check(
        "one row",
        strays.steering,
        1.0,
        "Row {row} {does}: its response is {actual}, where the other rows predict "
        "{expected}. Without it, {moved}. Check all its cells for a slip. If it is right, report "
        "the fit both with it and without: add it to the rows skipped, as in read_table(PATH, "
        "skip_rows=[{row}]). The other checks leave it out, and the draft keeps it in.",
        "09-diagnostics",
    ),
    Check(
        "dropped rows",
        evidence.dropped,
        0.1,
        "{note} That is {share:.0%}. If rows with gaps differ from the rest, the result holds only "
        "for the rest.",
        "11-your-own-data",
    ),
    Check(
        "no better than the mean",
        evidence.against_the_mean,
        1.0,
        "It predicts {what} no better than the mean alone does, so do not use it for that.",
        "10-overfitting",
    ),
    Check(
        "groups",
        evidence.grouped,
        1.25,
        "Rows with the same {name} have similar residuals (correlation {alike:.2f}). If they were "
        "collected in such groups, the intervals may be much too narrow: set ERRORS = "
        "{{'cluster': {name!r}}}. To compare within the groups, add C({name}) to "
        "the formula as well.",
        "14-related-rows",
    ),
    Check(
        "a panel",
        evidence.within_groups,
        1.2,
        "Rows with the same {name} are still related, and allowing for that makes some intervals "
        "{factor:.1f} times as wide. Set ERRORS = {{'cluster': {name!r}}}.",
        "14-related-rows",
        unless=("groups",),
    ),
    Check(
        "trends",
        evidence.wandering,
        0.7,
        "The residuals wander (Durbin-Watson {dw}), as when one trend is fitted to another, or a "
        "long curve is missed. Unrelated trends fit each other well, and no choice of ERRORS "
        "mends that, so there is no draft. Fit the changes from row to row, which "
        "table[name].diff() makes. Leave time itself out: a steady trend becomes the intercept.",
        "17-time-series",
        unless=GROUPS,
        fatal=True,
    ),
    Check(
        "a shared trend",
        evidence.drifting,
        0.6,
        "Both {name} and the response drift as the rows go by, and time alone explains the "
        "response about as well. Any two steady trends fit each other, so there is no draft. Add "
        "time to the formula, or else a column made by table['t'] = range(len(table)). If "
        "the rows are not in order of time, but only sorted, shuffle them.",
        "17-time-series",
        unless=GROUPS,
        fatal=True,
    ),
    Check(
        "a curve",
        evidence.curved,
        2.0,
        "The residuals bend against {name}, so the formula has the wrong shape, and each "
        "comparison below is only an average. Try {cure}.",
        "09-diagnostics",
    ),
    Check(
        "a season",
        evidence.seasonal,
        0.1,
        "The residuals repeat every {period} rows. Add the season to the formula, as a category "
        "such as C(month).",
        "15-curves",
    ),
    Check(
        "neighbours",
        evidence.neighbouring,
        0.05,
        "Residuals {gap} row(s) apart are correlated ({alike:.2f}). If that outlasts mending the "
        "formula, the intervals may be too narrow. For one series in time order, set ERRORS = "
        "{{'lags': {lags}, 'time': table.index}}. For several rows from each person or place, set "
        "'cluster'. "
        "If they are only sorted by something like the response, shuffle them.",
        "17-time-series",
        unless=GROUPS,
    ),
    Check(
        "a short series",
        evidence.too_short,
        1.0,
        "Neighbouring residuals are so alike that these {n} rows are worth about {worth:.0f} "
        "independent ones. With so few, Newey-West intervals are much too narrow. See whether the "
        "result holds for the changes from row to row, which table[name].diff() makes.",
        "17-time-series",
    ),
    Check(
        "unequal noise",
        evidence.widened,
        1.3,
        "Allowing for heteroscedasticity makes some intervals {factor:.1f} times as wide. Do not "
        "quote them yet. Unless the rows need lags or clusters, set ERRORS = {{'errors': 'HC3'}}.",
        "09-diagnostics",
        unless=GROUPS,
    ),
    Check(
        "a fan",
        evidence.fanned,
        1.5,
        "The residuals fan out: their spread is {factor:.1f} times as large at one end of the "
        "fitted values as at the other, so the prediction intervals do not hold. Unless the rows "
        "need lags or clusters, set ERRORS = {{'errors': 'HC3'}}. The logarithm of an amount, or "
        "the square root of a count, may even the spread out.",
        "09-diagnostics",
        unless=(*GROUPS, "unequal noise"),
    ),
]


def alarms(case: Case) -> dict[str, tuple[Check, str]]:
    """Each alarm by its check's name, with its sentence."""
    found: dict[str, tuple[Check, str]] = {}
    with warnings.catch_warnings(action="ignore"):  # the main fit has given them all
        for check in CHECKS if case.has_noise else ():
            value, words = check.statistic(case)
            if value > check.threshold and not found.keys() & check.unless:
                found[check.name] = check, check.sentence.format(**words)
                case = words.get("without", case)  # one stray row would set off all the others
                if check.fatal or not case.has_noise:
                    break
    return found
