"""The statistic of each check, with the words for its sentence.

Most give a size, and give zero where chance could explain it. So a small table raises no alarm by
luck, and a large one raises none for a trifle.
"""

from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

import ols_lib as ols
from ols_lib.models.inference.typical_rows import MANY
from ols_lib.report.clocks import clocks
from ols_lib.report.trials import CHANCE, NONE, Case, Evidence


def dropped(case: Case) -> Evidence:
    selection = case.fit.record.selection
    share = selection.dropped / selection.total
    return share, {"note": "".join(selection.notes), "share": share}


def against_the_mean(case: Case) -> Evidence:
    """The worst ratio of the model's RMSE to the mean's, on held-out rows."""
    ratios = {what: ours / mean for what, (ours, mean) in case.trials.items() if ours < np.inf}
    what = max(ratios, key=ratios.__getitem__, default="")
    return ratios.get(what, 0.0), {"what": what}


def wandering(case: Case) -> Evidence:
    """The residuals' autocorrelation, unless Engle and Granger's test rules out a random walk."""
    e, alike = case.fit.residuals, case.autocorrelation
    in_time = case.is_series or (alike > 0.9 and _order_tells(case))
    if not in_time or alike < 2.5 / np.sqrt(len(e)) or _bend_in_order(case):
        return NONE
    changes, walks = np.diff(e), min(len(case.typical.held), 6)
    pull_back = ols.fit(np.column_stack([e[1:-1], changes[:-1]]), changes[1:], False).t[0]
    at_five_percent = -3.0 - 0.36 * walks  # close to the tables, for so many trending features
    return 0.0 if pull_back < at_five_percent else alike, {"dw": f"{case.fit.durbin_watson:.2g}"}


def drifting(case: Case) -> Evidence:
    """How closely a feature follows the order of the rows, if time can take its place."""
    fit, time = case.fit, np.arange(case.fit.n)
    amounts = [name for name in case.typical.held if not fit.record.encoding.variables[name]]
    numbers = case.typical.rows[amounts].select_dtypes("number")
    has_time = any(clock.name in case.typical.rows for clock in clocks(case.rows))
    if has_time or not _order_tells(case) or fit.df_resid < 8:
        return NONE
    A = fit.record.encoding.fitted_design(case.table, fit.used, slice(None)).X
    timed, found = ols.fit(np.column_stack([A, time]), fit.y, fit.record.is_centred), []
    for name, column in numbers.items():
        is_sorted = column.is_monotonic_increasing or column.is_monotonic_decreasing
        terms = [term for term, used in case.typical.terms().items() if name in used]
        own = [fit.names.index(member) for term in terms for member in fit.terms[term]]
        if (is_sorted and not case.is_series) or not (fit.p_values[own] < CHANCE).any():
            continue
        is_lost = not (timed.p_values[own] < CHANCE).any()
        is_halved = (abs(timed.coef[own]) < abs(fit.coef[own]) / 2).all()
        if is_lost or (is_halved and timed.p_values[-1] < CHANCE):
            doubt = 0 if case.is_series else 0.2  # the rows may only be sorted
            found.append((abs(np.corrcoef(column, time)[0, 1]) - doubt, {"name": name}))
    return max(found, key=lambda each: each[0], default=NONE)


def _bend_in_order(case: Case) -> str | None:
    """A feature that sorts the rows, if a curve in it explains the residuals better than memory."""
    e, numbers = (
        case.fit.residuals,
        case.typical.rows[list(case.typical.held)].select_dtypes("number"),
    )
    if case.autocorrelation < 2 / np.sqrt(len(e)):
        return None
    for name, x in numbers.items():
        if x.is_monotonic_increasing or x.is_monotonic_decreasing:
            degrees = range(2, min(10, x.nunique() - 1, len(e) // 3))
            curves = (ols.fit_polynomial(x.to_numpy()[1:], e[1:], k).bic for k in degrees)
            if min(curves, default=np.inf) < ols.fit(np.column_stack([x[1:], e[:-1]]), e[1:]).bic:
                return str(name)
    return None


def _order_tells(case: Case) -> bool:
    """A table sorted by its response has sorted residuals, whatever they are."""
    steps = np.diff(case.fit.y)
    by_response = (steps >= 0).all() or (steps <= 0).all()
    return case.is_series or not ("cluster" in case.errors or by_response)


def seasonal(case: Case) -> Evidence:
    """The share of the SSE that the likeliest season would remove."""
    e, found = case.fit.residuals, []
    for period in (4, 7, 12, 24) if case.is_series else ():
        if len(e) >= 3 * max(period, case.fit.rank):
            cycle = ols.fit(np.eye(period)[np.arange(len(e)) % period, 1:], e)
            if cycle.f_p_value < CHANCE / 4:
                found.append((cycle.bic, cycle.r_squared, {"period": period}))
    return min(found, key=lambda each: each[0])[1:] if found else NONE


def grouped(case: Case) -> Evidence:
    """By what factor the likeliest grouping raises the variance of a mean (the design effect)."""
    if "cluster" in case.errors:
        return NONE
    timed = [clock.name for clock in clocks(case.rows) if clock.is_monotonic_increasing]
    spare = case.rows.drop(columns=[*case.typical.rows, *timed], errors="ignore")
    found, e = [], pd.Series(case.fit.residuals)
    for name, column in spare.reset_index(drop=True).items():
        if name not in case.fit.response_name and _could_label_groups(column):
            groups = e.groupby(column, observed=True)
            count, n = groups.ngroups, column.count()
            between = (groups.transform("mean") ** 2).sum() / (count - 1)
            F = between / (((e - groups.transform("mean")) ** 2).sum() / (n - count))
            if stats.f.sf(F, count - 1, n - count) < CHANCE / spare.shape[1]:
                alike = 1 - 1 / (1 + (F - 1) * count / n)
                found.append((1 + (n / count - 1) * alike, {"name": name, "alike": alike}))
    return max(found, key=lambda each: each[1]["alike"], default=NONE)


def within_groups(case: Case) -> Evidence:
    """How much wider the intervals are when clustered by a category of the formula's own."""
    found = []
    for name, levels in case.typical.levels.items():
        if len(levels) > MANY and "cluster" not in case.errors:
            factor = _widest(case, cluster=name, errors="HC3")
            found.append((factor - 2 / np.sqrt(len(levels)), {"name": name, "factor": factor}))
    return max(found, key=lambda each: each[0], default=NONE)


def _widest(case: Case, **errors: Any) -> float:
    """The largest ratio of these errors to the fit's own, among the terms that are drafted."""
    fit = case.fit
    factors = ols.fit(case.formula, case.table, **errors).se / fit.se
    few = [name for members in fit.terms.values() if len(members) < MANY for name in members]
    few = [name for name in few if name != "intercept"] or few
    return factors[np.isin(fit.names, few) & np.isfinite(factors)].max(initial=0)


def _could_label_groups(column: pd.Series) -> bool:
    """Names, or numbers that come in runs or about equally often, as identity numbers do."""
    counts = column.value_counts().loc[lambda each: each > 0]
    if not 5 <= len(counts) <= column.count() / 2:
        return False
    in_runs = (column != column.shift()).sum() == len(counts)
    return column.dtype.kind == "O" or in_runs or counts.max() <= 1.5 * counts.mean()


def neighbouring(case: Case) -> Evidence:
    """The autocorrelation just beyond the lags allowed for, less what chance would give."""
    e, gap = case.fit.residuals, case.errors.get("lags", 0) + 1
    if not _order_tells(case) or _bend_in_order(case):
        return NONE
    alike = case.autocorrelation if gap == 1 else e[gap:] @ e[:-gap] / (e @ e)
    lags = max(2 * gap, int(len(e) ** 0.5))
    return alike - 2 / np.sqrt(len(e)), {"gap": gap, "alike": alike, "lags": lags}


def too_short(case: Case) -> Evidence:
    """By what factor the series falls short of the worth of 30 independent rows."""
    n, alike = case.fit.n, case.autocorrelation
    if "lags" not in case.errors or alike < 2 / np.sqrt(n):
        return NONE
    worth = max(n * (1 - alike) / (1 + alike), 1)
    return 30 / worth, {"n": n, "worth": worth}


def curved(case: Case) -> Evidence:
    """-log10 of the p-value for adding the best square, if that removes 1% of the SSE."""
    fit, typical = case.fit, case.typical
    if sorter := _bend_in_order(case):
        return np.inf, {"name": sorter, "cure": f"a square, a log or a spline, bs({sorter}, df=5)"}
    numbers = typical.rows[list(typical.held)].select_dtypes("number")
    tried = {name: numbers[name] for name in numbers if name not in typical.levels}
    if fit.rank > 1 and not any(
        abs(np.corrcoef(v, fit.fitted)[0, 1]) > 0.9999 for v in tried.values()
    ):
        tried["the fitted values"] = fit.fitted
    Q, found = fit.record.hat(case.table).rows(slice(None)), []
    e = np.nan_to_num(case.influence.standardised)
    clusters, lags = fit.record.covariance.clusters, fit.record.covariance.lags
    robust = "HC1" if clusters is None and lags is None else "classical"
    for name, values in tried.items():
        square = (np.asarray(values, float) - np.mean(values)) ** 2
        new = square - Q @ (Q.T @ square)  # the part that the formula does not have already
        if np.linalg.norm(new) > 1e-6 * np.linalg.norm(square):
            share = ols.fit(new, fit.residuals, False).r_squared
            classical = stats.beta.sf(share, 0.5, (fit.df_resid - 1) / 2)  # the F test's p-value
            other = ols.fit(new, e, False, errors=robust, cluster=clusters, lags=lags).p_values[0]
            p = max(classical, other) * len(tried)  # both must agree
            if share > 0.01:
                alone = name in numbers or len(typical.held) == 1
                cure = "a square or a log" if alone else "an interaction, a square or a log"
                found.append((-np.log10(max(p, 1e-300)), {"name": name, "cure": cure}))
    return max(found, key=lambda each: each[0], default=NONE)


def widened(case: Case) -> Evidence:
    """The largest ratio of an HC2 error to the classical, less what chance would give."""
    fit = case.fit
    if not fit.record.covariance.is_classical:
        return NONE
    factor = _widest(case, errors="HC2")
    return factor - 2 / np.sqrt(fit.df_resid), {"factor": factor}


def fanned(case: Case) -> Evidence:
    """The ratio of the residuals' spreads in the top and bottom thirds of the fitted values."""
    if not case.fit.record.covariance.is_classical or case.fit.rank < 2 or case.fit.n < 12:
        return NONE
    sizes = abs(case.influence.standardised)[np.argsort(case.fit.fitted, kind="stable")]
    low, _, high = np.array_split(sizes[np.isfinite(sizes)], 3)
    factor = max(low.mean() / high.mean(), high.mean() / low.mean())
    real = stats.ttest_ind(low, high, equal_var=False).pvalue < CHANCE
    return factor if real else 0.0, {"factor": factor}
