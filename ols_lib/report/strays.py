"""Rows that do not belong with the rest: one by itself, or several that hide one another."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import stats

from ols_lib.inputs import Array, Positions
from ols_lib.models.inference.wording import short
from ols_lib.report.trials import CHANCE, NONE, Case, Evidence

MOST = 10  # rows that are set aside together
GROSS = 8  # standard errors. Heavy tails and unequal noise seldom reach so far.


def steering(case: Case) -> Evidence:
    """By how many standard errors a stray row moves its fitted value, or its share of the SSE."""
    fit, h, t = case.fit, case.influence.leverage, np.nan_to_num(case.influence.studentised)
    stray = (abs(t) > _far(case)) | (case.influence.cooks_distance > 5)
    pull = np.where(stray, abs(t) * np.sqrt(np.maximum(h / (1 - h), 10 / fit.df_resid)), 0)
    if not pull[i := int(pull.argmax())]:
        return NONE
    return pull[i], _leaving_out(case, [i]) | {
        "row": case.rows.index[i],
        "actual": short(fit.y[i], fit.residual_sd),
        "expected": short(fit.y[i] - case.misses[i], fit.residual_sd),
    }


def masked(case: Case) -> Evidence:
    """How many rows are far from the fit to the others, once they are all set aside together."""
    Q, e = case.fit.record.hat(case.table).rows(slice(None)), case.fit.residuals
    most = min(MOST, case.fit.df_resid // 3)
    found: list[int] = []
    for by_leverage in (False, True):
        for aside, t, reach in _peeled(Q, e, most, by_leverage):
            is_stray = (t > GROSS) | ((t > _far(case)) & (reach > 1))
            if is_stray.all() and len(aside) > len(found):
                found = sorted(aside.tolist())
    if len(found) < 2:
        return NONE
    return len(found), _leaving_out(case, found) | {"rows": case.rows.index[found].tolist()}


def _peeled(
    Q: Array, e: Array, most: int, by_leverage: bool
) -> Iterator[tuple[Positions, Array, Array]]:
    """Set aside the oddest row, again and again. Each time, try those rows on the fit to the rest.

    Yields their places, their studentised misses, and their leverages as new rows.
    """
    kept, gram, sums = np.ones(len(e), dtype=bool), np.eye(Q.shape[1]), np.zeros(Q.shape[1])
    h, misses = np.sum(Q**2, axis=1), e
    for _ in range(most):
        can_go = kept & (h < 1 - 1e-6)  # a row alone in its category cannot be predicted
        oddness = h if by_leverage else misses**2 / np.maximum(1 - h, 1e-6)
        i = int(np.argmax(np.where(can_go, oddness, -1)))
        kept[i] = False
        gram, sums = gram - np.outer(Q[i], Q[i]), sums - Q[i] * e[i]
        reaches = Q @ np.linalg.inv(gram)
        h, misses = np.sum(reaches * Q, axis=1), e - reaches @ sums
        sd = np.sqrt(np.sum(misses[kept] ** 2) / (kept.sum() - len(gram)))
        if sd <= 1e-9 * abs(e).max():  # the rest is fitted perfectly, as a column of zeros is
            return
        yield np.flatnonzero(~kept), abs(misses[~kept]) / (sd * np.sqrt(1 + h[~kept])), h[~kept]


def _far(case: Case) -> float:
    return float(stats.t.isf(CHANCE / 2 / case.fit.n, case.fit.df_resid - 1))


def _leaving_out(case: Case, places: list[int]) -> dict[str, Any]:
    fit, without = case.fit, case.without(places)
    before, after = fit.to_frame().coef, without.fit.to_frame()
    moves = (abs(before - after.coef) / after.se).fillna(0)
    name = moves.drop("intercept", errors="ignore").idxmax() if len(moves) > 1 else moves.index[0]
    return {
        "does": "steers the fit" if moves[name] > 1 else "is an outlier",
        "moved": f"the coefficient of {name} goes from {short(before[name])} to "
        f"{short(after.coef[name])}, and the residual SD from {short(fit.residual_sd)} to "
        f"{short(without.fit.residual_sd)}",
        "without": without,
    }
