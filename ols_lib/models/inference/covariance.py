"""How much the coefficients would vary from sample to sample.

In the coordinates that make the design's columns orthonormal, row i pulls on the fit with the
*score* eᵢqᵢ, and the covariance is the sum of ssᵀ over pulls s that are independent of each other.
The kinds of error differ only in what one pull is: a row's score, the sum of a cluster's, or the
sum over a window of time. `Solution.root` is the bread on both sides of that filling.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.inputs import Array, Positions
from ols_lib.models.engine.interface import Solution, row_lengths
from ols_lib.models.frame.encoding import Levels
from ols_lib.models.inference.hat import Hat
from ols_lib.models.inference.jackknife import Jackknife

ROBUST = ("HC0", "HC1", "HC2", "HC3")
FEW_CLUSTERS = 30


@dataclass(frozen=True)
class Covariance:
    """scale² · filling @ filling.T, in orthonormal coordinates."""

    name: str
    df: float  # infinite if the variances are known
    scale: float
    filling: Array | None = None  # None for the identity, which is the classical case
    unknown: Array | None = None  # rows are directions whose variance could not be measured
    floor: float = 0.0  # less than this of the filling is only rounding
    errors: str = "classical"  # this and the next two are as `fit` was given them
    clusters: Positions | None = None
    lags: int | None = None
    jackknife: Jackknife | None = None  # where each combination has its own scale and df
    doubts: tuple[str, ...] = ()  # to warn of
    notes: tuple[str, ...] = ()  # only for the summary

    @property
    def is_classical(self) -> bool:
        return self.name == "classical"

    @property
    def is_known(self) -> bool:
        return self.df == np.inf

    def dfs(self, V: Array) -> Array:
        """The degrees of freedom of each combination in V's rows."""
        dfs = np.full(len(V), float(self.df))
        if self.jackknife:
            for i, sd in enumerate(self.sd(V)):
                if V[i].any():
                    dfs[i] = np.nan if np.isnan(sd) else self.jackknife.df(V[i])
        return dfs

    def p_values(self, t: Array, df: Array) -> Array:
        from scipy.special import ndtr, stdtr

        return 2 * (ndtr(-abs(t)) if self.is_known else stdtr(df, -abs(t)))

    def multiplier(self, level: float, df: Array | None = None) -> Any:
        """How many standard errors an interval reaches on each side."""
        from scipy.special import ndtri, stdtrit

        tail = (1 - level) / 2
        return -(ndtri(tail) if self.is_known else stdtrit(self.df if df is None else df, tail))

    def factor(self, V: Array) -> Array:
        """F such that scale² · FFᵀ is the covariance of the combinations in V's rows."""
        F = V.copy() if self.filling is None else V @ self.filling
        if self.unknown is not None:
            F[row_lengths(V @ self.unknown.T) > 1e-8 * row_lengths(V)] = np.nan
        F[row_lengths(F) < self.floor * row_lengths(V)] = np.nan
        return F

    def root(self, V: Array) -> Array:
        """`factor` at full size, with Hansen's scale for each row if it has one."""
        shrinkage = self.jackknife.shrinkage(V)[:, None] if self.jackknife else 1
        return self.scale * shrinkage * self.factor(V)

    def sd(self, V: Array) -> Array:
        return row_lengths(self.root(V))


KNOWN = Covariance("from sigma, not rescaled", np.inf, 1.0)


def require_one(errors: Any, cluster: Any, lags: Any, sigma: Any) -> None:
    inputs.choice(errors, "errors", ("classical", *ROBUST))
    robust = errors != "classical" and (errors not in ("HC1", "HC3") or cluster is None)
    if sum([robust, cluster is not None, lags is not None, sigma is not None]) > 1:
        raise InputError(
            "Pass only one of errors=, cluster=, lags= and sigma=, or cluster= with errors='HC1' "
            "or 'HC3'. Clustered and Newey-West errors allow for heteroscedasticity already. If "
            "you doubt sigma, pass weights=1 / sigma**2 in its place."
        )
    if lags is not None:
        inputs.whole_number(lags, "lags", 0)


def classical(solution: Solution, n: int) -> Covariance:
    """n is the number of rows, less that of the absorbed levels."""
    df = n - solution.rank
    return Covariance("classical", df, solution.residual_length / np.sqrt(df) if df else np.nan)


def estimate(
    hat: Hat,
    residuals: Array,
    errors: str,
    clusters: Positions | None = None,
    lags: int | None = None,
    time_order: Positions | None = None,
) -> Covariance:
    """The covariance that the arguments of `fit` ask for."""
    plain = classical(hat.solution, len(residuals) - (hat.rank - hat.solution.rank))
    if errors == "classical" and clusters is None and lags is None:
        return plain
    # The residuals are scaled to length one, so that no square overflows.
    length = hat.solution.residual_length
    e, plain = hat.weighted(residuals) / (length or 1), replace(plain, scale=length, errors=errors)
    if clusters is not None:
        result = _clustered(plain, hat, e, clusters, errors)
    else:
        room = hat.leverages()[1]
        plain = _without_lone_rows(plain, hat, np.flatnonzero(room == 0))
        if lags is None:
            result = _robust(plain, hat, e, room, errors)
        else:
            result = _newey_west(plain, hat, e, lags, time_order)
    return result if plain.df else replace(result, scale=np.nan, doubts=(), notes=())


def _without_lone_rows(plain: Covariance, hat: Hat, lone: Positions) -> Covariance:
    """A row of leverage 1 has a residual of zero, however noisy it is."""
    lone = lone[hat.rows(lone).any(axis=1)]  # one that is alone in its absorbed level has no say
    if not len(lone):
        return plain
    doubt = (
        f"{len(lone)} row(s) have leverage 1, as when alone in a category, so their noise "
        f"cannot be measured. The first is row {lone[0]} of those fitted, counting from 0. "
        "The errors of the coefficients that rest on them are NaN. If that category "
        "is the baseline, choose another, as in C(town, Treatment('York'))."
    )
    return replace(plain, unknown=hat.rows(lone), doubts=(doubt,))


def _robust(plain: Covariance, hat: Hat, e: Array, room: Array, kind: str) -> Covariance:
    if kind == "HC1":
        e = e * np.sqrt(len(e) / max(plain.df, 1))
    elif kind != "HC0":
        e = e / np.where(room > 0, room, np.inf) ** (0.5 if kind == "HC2" else 1)
    filling = _filling(Q * e[rows, None] for rows, Q in hat.blocks())
    return replace(plain, name=f"{kind}, robust to heteroscedasticity", filling=filling)


def _clustered(plain: Covariance, hat: Hat, e: Array, clusters: Positions, kind: str) -> Covariance:
    n, count = len(e), int(clusters.max()) + 1
    if count < 2:
        raise InputError("cluster has the same label in every row. It needs at least two.")
    if hat.levels:
        _require_inside(hat.levels, clusters)
    stata = count / (count - 1) * (n - 1) / max(plain.df, 1)
    left_out = Jackknife.of(hat, e, clusters)
    name, pulls, correction = {
        "classical": ("clustered (Hansen's jackknife)", left_out.moves, 1),
        "HC3": ("jackknife (CR3)", left_out.moves, (count - 1) / count),
        "HC1": ("clustered (CR1)", left_out.pulls, stata),
    }[kind]
    result = replace(
        plain,
        name=f"{name}, in {count:,} clusters",
        df=count - 1,
        filling=np.sqrt(correction) * _filling([pulls]),
        unknown=left_out.own,
        floor=1e-9 / np.sqrt(n),
        clusters=clusters,
        jackknife=left_out if kind == "classical" else None,
    )
    doubts = _too_few(np.bincount(clusters)) if kind == "HC1" else ()
    rests_on_one = "a coefficient that rests on one cluster has no standard error (NaN)."
    if not np.isnan(result.sd(hat.solution.root)).any():
        return replace(result, doubts=doubts)
    if left_out.owners == count:  # as in any model with fixed effects, so there is no need to warn
        return replace(
            result, doubts=doubts, notes=(f"Each cluster has its own level, and {rests_on_one}",)
        )
    if left_out.owners:
        reason = (
            f"{left_out.owners} cluster(s) have a level of their own in the model, or are alone in "
            f"being treated. One cluster cannot show how clusters vary, so {rests_on_one}"
        )
    else:
        reason = (
            "Some standard errors are NaN, because the residuals cancel within every cluster and "
            "leave nothing to measure. That happens to the intercept once each cluster's mean has "
            "been taken out."
        )
    return replace(result, doubts=(*doubts, f"{reason} The other errors hold."))


def _require_inside(levels: Levels, clusters: Positions) -> None:
    """Leaving out a cluster must leave the other clusters' levels as they were."""
    home = np.empty(len(levels.totals), dtype=int)
    home[levels.of_rows] = clusters
    if (home[levels.of_rows] != clusters).any():
        raise InputError(
            f"Some levels of {levels.name!r} have rows in more than one cluster. Cluster by that "
            "column, or by one that holds its levels whole, or put it in the formula as "
            f"C({levels.name}) in place of absorb=."
        )


def _too_few(sizes: Positions) -> tuple[str, ...]:
    """Unequal clusters are worth fewer equal ones: one over the sum of their squared shares."""
    worth = sizes.sum() ** 2 / (sizes @ sizes)
    if worth >= FEW_CLUSTERS:
        return ()
    return (
        f"These {len(sizes)} clusters count as about {worth:.0f} equal ones. With fewer than "
        f"{FEW_CLUSTERS}, errors='HC1' tends to be too small. Pass cluster= without it.",
    )


def _newey_west(
    plain: Covariance, hat: Hat, e: Array, lags: int, time_order: Positions | None
) -> Covariance:
    """Rows k apart share lags + 1 - k windows of lags + 1 rows, which is Bartlett's weight."""
    n, width = len(e), lags + 1
    if lags >= n:
        raise InputError(f"lags must be below the number of rows, {n}, not {lags}.")
    if time_order is None:
        raise InputError(
            "lags= needs one series, but some rows have the same time. If they are several firms "
            "or people, pass that column as cluster=, in place of lags=."
        )
    scores = np.vstack([Q * e[rows, None] for rows, Q in hat.blocks()])[time_order]
    running = np.cumsum(np.pad(scores, [(width, width), (0, 0)]), axis=0)
    doubts = plain.doubts
    if 4 * lags > n:
        doubts += (
            f"{lags} lags are many for {n} rows, so these errors are uncertain, and tend to be too "
            "small.",
        )
    return replace(
        plain,
        name=f"Newey-West, with {lags} {'lag' if lags == 1 else 'lags'}",
        filling=_filling([running[width:] - running[:-width]]) / np.sqrt(width),
        lags=lags,
        doubts=doubts,
    )


def _filling(pulls: Iterable[Array]) -> Array:
    """F with FFᵀ = Σ ssᵀ, by QR, so that no variance can round to less than zero."""
    R = None
    for block in pulls:
        R = np.linalg.qr(block if R is None else np.vstack([R, block]), mode="r")
    return np.transpose(np.asarray(R))
