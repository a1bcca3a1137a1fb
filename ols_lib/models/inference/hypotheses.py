"""Linear hypotheses about the coefficients: reading them, and testing them."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np

from ols_lib.errors import InputError
from ols_lib.inputs import Array
from ols_lib.models.engine.interface import Solution, ratio, row_lengths
from ols_lib.models.inference.covariance import Covariance


@dataclass(frozen=True)
class FTest:
    """The result of `f_test` or `Fit.test`.

    Attributes
    ----------
    statistic
        The fall in SSE for each restriction lifted, over the noise variance. With errors other
        than classical, it is the Wald statistic over the number of restrictions. With `cluster`
        alone it is scaled, and its degrees of freedom are lowered, so that the test is cautious.
    p_value
        The probability of so large a statistic if the restrictions all hold.
    df
        The number of restrictions, and the degrees of freedom of the errors. With `sigma` those are
        infinite, and the statistic times the number of restrictions is the fall in χ².

    Examples
    --------
    >>> import ols_lib as ols
    >>> x, y = [1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 6]
    >>> ols.f_test(ols.fit(x, y), ols.fit_polynomial(x, y, 3)).df
    (2, 2)
    """

    statistic: float
    p_value: float
    df: tuple[int, float]


def judged(statistic: float, count: int, df: float) -> FTest:
    from scipy.special import chdtrc, fdtrc

    p = chdtrc(count, count * statistic) if df == np.inf else fdtrc(count, df, statistic)
    return FTest(statistic, float(p), (count, df))


def wald(directions: Array, gaps: Array, covariance: Covariance) -> FTest:
    """Test gaps along orthonormal directions. F is NaN if the errors cannot measure them all."""
    count, df = len(gaps), covariance.df
    if covariance.filling is not None and count:
        F = covariance.factor(directions)
        if not np.isfinite(F).all():
            return judged(np.nan, count, df)
        U, s, _ = np.linalg.svd(F, full_matrices=False)
        if len(s) < count or s[-1] <= 1e-9 * np.linalg.norm(covariance.filling):
            return judged(np.nan, count, df)
        if covariance.jackknife:
            rescaling, df = covariance.jackknife.joint(directions)
            gaps = rescaling @ gaps
        gaps = U.T @ gaps / s
    signal = float(ratio(row_lengths(gaps), covariance.scale))
    return judged(float(ratio(signal * signal, count)), count, df)


def tested(R: Array, values: Array, solution: Solution, covariance: Covariance) -> FTest:
    """Test R b = values."""
    if not solution.determines(R).all():
        raise InputError(
            "The data cannot test this, because it rests on columns that are dependent. The "
            "summary names them. To test whole terms, fit without them and use f_test."
        )
    R, values = _independent(R, values)
    V = R @ solution.root
    sizes = row_lengths(V)
    Q, T = np.linalg.qr((V / sizes[:, None]).T)
    gaps = Q.T @ solution.effects - np.linalg.solve(T.T, values / sizes)
    test = wald(Q.T, gaps, covariance)
    if np.isnan(test.statistic) and covariance.scale > 0:
        raise InputError(
            f"These errors ({covariance.name}) cannot test the {len(R)} restriction(s): they rest "
            "on too few independent pieces of the data. Test fewer at a time."
        )
    return test


def read(
    text: Any, names: Sequence[str], terms: Mapping[str, Sequence[str]]
) -> tuple[Array, Array]:
    """From "a = 2 * b, group" to R and the values in R b = values. Nothing is evaluated."""
    if not isinstance(text, str):
        raise InputError(f"hypothesis must be text such as 'a = 2 * b', not {text!r:.60}.")
    unit = dict(zip(names, np.eye(len(names), len(names) + 1), strict=True))
    meanings = {term: np.array([unit[n] for n in members]) for term, members in terms.items()}
    meanings |= {name: row[None] for name, row in unit.items()}
    reader = _Reader(text, {name: rows for name, rows in meanings.items() if len(rows)}, len(names))
    try:
        tree = ast.parse(f"[{reader.as_python()}]", mode="eval").body
    except (SyntaxError, ValueError):
        raise reader.refusal("cannot be read") from None
    parts = [rows for part in getattr(tree, "elts", [tree]) for rows in reader.equations(part)]
    if not parts or not np.isfinite(rows := np.vstack(parts)).all():
        raise reader.refusal("cannot be read")
    return rows[:, :-1], -rows[:, -1]


@dataclass(frozen=True)
class _Reader:
    """Each expression becomes rows: a multiplier for every coefficient, and then a constant."""

    text: str
    meanings: dict[str, Array]
    width: int

    def as_python(self) -> str:
        """Quote each name, the longest first, since a name may hold any sign."""
        spellings = {f"`{name}`": name for name in self.meanings}
        spellings |= {n: n for n in self.meanings if n and not n.replace(".", "").isdigit()}
        longest, rest, code = sorted(spellings, key=len, reverse=True), self.text, " "
        while rest:
            found = next((s for s in longest if rest.startswith(s)), "")
            after = rest.removeprefix(found)
            inside_a_word = code[-1].isalnum() or after[:1].isalnum()  # as "a" is in "ab" or "2a"
            if found and not inside_a_word:
                code, rest = f"{code} {spellings[found]!r} ", after
            elif rest[0] == "=":
                code, rest = code + "==", rest.lstrip("=")
            else:
                code, rest = code + rest[0], rest[1:]
        return code

    def equations(self, node: Any) -> list[Array]:
        if not isinstance(node, ast.Compare):
            return [self.rows(node)]
        if not all(isinstance(sign, ast.Eq) for sign in node.ops):
            raise self.refusal("is not an equation")
        sides = [self.rows(side) for side in (node.left, *node.comparators)]
        return [self._sum(a, -b) for a, b in zip(sides, sides[1:], strict=False)]

    def rows(self, node: Any) -> Array:
        match node:
            case ast.Constant(str(name)) if name in self.meanings:
                return self.meanings[name]
            case ast.Constant(int(value) | float(value)):
                return value * np.eye(1, self.width + 1, self.width)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return self.rows(operand) * (-1 if isinstance(sign, ast.USub) else 1)
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
                other = self.rows(right) * (-1 if isinstance(sign, ast.Sub) else 1)
                return self._sum(self.rows(left), other)
            case ast.BinOp(left, ast.Mult() | ast.Div() as sign, right):
                a, b = self.rows(left), self.rows(right)
                if not b[:, :-1].any():
                    return a * b[0, -1] if isinstance(sign, ast.Mult) else ratio(a, b[0, -1])
                if not a[:, :-1].any() and isinstance(sign, ast.Mult):
                    return b * a[0, -1]
            case ast.Name(word):
                near = get_close_matches(word, self.meanings, n=1)
                hint = f" (did you mean {near[0]!r}?)" if near else ""
                raise self.refusal(f"names {word!r}, which the fit does not have{hint}")
        raise self.refusal("is not a sum of coefficients times numbers")

    def refusal(self, fault: str) -> InputError:
        return InputError(
            f"The hypothesis {self.text!r} {fault}. Write it like 'a = 2 * b, c = 0', with these "
            f"names: {', '.join(list(self.meanings)[:30])}."
        )

    def _sum(self, a: Array, b: Array) -> Array:
        if max(len(a), len(b)) > 1 and a[:, :-1].any() and b[:, :-1].any():
            raise self.refusal(
                "does sums with a term of several coefficients, where a comma may do"
            )
        return a + b


def _independent(R: Array, values: Array) -> tuple[Array, Array]:
    """Leave out the restrictions that the earlier ones imply."""
    from scipy.linalg import qr

    M = np.column_stack([R, values])
    M = M / np.where(M.any(axis=0), row_lengths(M.T), 1)
    rank = np.linalg.matrix_rank(M[:, :-1])
    if rank == 0 or np.linalg.matrix_rank(M) > rank:
        raise InputError("The hypothesis contradicts itself, or says nothing of any coefficient.")
    kept = qr(M[:, :-1].T, mode="r", pivoting=True)[1][:rank]
    return R[kept], values[kept]
