"""From a formula's text to its terms.

The formula language borrows the signs of arithmetic for other jobs: in R, x^2 is x and 1/x is
nothing. Where only the arithmetic makes sense it is done, and where either could be meant the
formula is refused with both spellings.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from formulaic.errors import FormulaicError

from ols_lib.errors import InputError, warn
from ols_lib.models.frame import formula_algebra as algebra
from ols_lib.models.frame import formula_tree as tree
from ols_lib.models.frame.formula_algebra import INTERCEPT, Sum
from ols_lib.models.frame.formula_aliases import PREFIX, Aliases
from ols_lib.models.frame.formula_tree import Node, addends, is_constant, leaves, sign, written
from ols_lib.models.frame.limits import MOST_COLUMNS, MOST_DEEP


@dataclass(frozen=True)
class Parsed:
    """Both sides as Python, with aliases for their columns."""

    response: str
    terms: list[tuple[str, ...]]
    remarks: tuple[str, ...]

    @property
    def factors(self) -> list[str]:
        return list(dict.fromkeys(factor for term in self.terms for factor in term))


def parse(
    formula: str,
    aliases: Aliases,
    intercept: bool,
    holds: Callable[[str], str],
    without: tuple[str, ...],
) -> Parsed:
    """`holds` says what a header's column holds: "numbers", "truths", "text" or "labels"."""
    pieces = aliases.swap(formula)
    tilde = pieces.index("~") if "~" in pieces else 0
    left, right = "".join(pieces[:tilde]).strip(), "".join(pieces[tilde + 1 :]).strip()
    if not (left and right) or "~" in right.split():
        raise InputError(f"A formula looks like 'y ~ x + group', but this one is {formula!r}.")
    reader = _Reader(aliases, holds)
    with reader.blaming(left):
        response = reader.response(left)
    taken = tree.columns_in(response)
    free = [h for h in aliases.headers if aliases.of(h) not in taken] if "." in pieces else []
    labels = [header for header in free if holds(header) == "labels"]
    reader.dot = [aliases.of(header) for header in free if header not in (*labels, *without)]
    with reader.blaming(right):
        terms = reader.sum(tree.read(right), INTERCEPT, outermost=True)
    if len(taken) == 1 and any(taken[0] in factor for term in terms for factor in term):
        reader.doubts.append(
            f"{aliases.restore(taken[0])!r} is on both sides of the formula, and would explain "
            "itself. The response itself is never used as a term."
        )
    terms = algebra.minus(terms, algebra.single(response) | ({} if intercept else INTERCEPT))
    if not terms:
        raise InputError("The right side of the formula must be one sum of at least one term.")
    for doubt in (doubts := dict.fromkeys(reader.doubts)):
        warn(doubt)
    remarks = [f"Column {name!r} holds row labels, and is left out." for name in labels]
    return Parsed(response, sorted(terms.values(), key=len), (*remarks, *doubts))


@dataclass
class _Reader:
    aliases: Aliases
    holds: Callable[[str], str]
    dot: list[str] = field(default_factory=list)  # the columns that the left side does not use
    doubts: list[str] = field(default_factory=list)

    def response(self, left: str) -> str:
        """The left side is plain arithmetic."""
        code = tree.tidy(left[1:-1] if left[0] + left[-1] == "{}" else left)
        match ast.parse(code, mode="eval").body:
            case ast.BinOp(a, ast.Add(), b) if PREFIX in ast.dump(a) and PREFIX in ast.dump(b):
                raise InputError(
                    "The left side of the formula must be one column of numbers. Fit each by "
                    f"itself or, for their sum, write I({self._shown(code)})."
                )
        return code

    def sum(self, node: Node, total: Sum, outermost: bool = False) -> Sum:
        """Add to `total`, and take from it. 1 is the intercept, and 0 is its absence."""
        before = None
        for mark, part in addends(node):
            with self.blaming(part):
                if is_constant(part) and written(part) in ("0", "1"):
                    kept = (mark == "+") == (written(part) == "1")
                    total = (algebra.plus if kept else algebra.minus)(total, INTERCEPT)
                elif mark == "-":
                    total = self._without(total, before, part)
                elif outermost and sign(part) in ("+", "-"):  # brackets do not shield the intercept
                    inner = self.sum(part, {k: v for k, v in total.items() if not k}, outermost)
                    total = algebra.plus(algebra.minus(total, INTERCEPT), inner)
                else:
                    total = algebra.plus(total, self._terms(part))
            before = part
        return total

    def _terms(self, node: Node) -> Sum:
        if sign(node) == "|":
            groups = " + ".join(f"C({written(part)})" for _, part in addends(node.args[1]))
            raise InputError(
                "A formula has no | sign. For fixed effects, write "
                f"{self._shown(f'{written(node.args[0])} + {groups}')} after the ~. "
                "For one condition or another, write I(a | b)."
            )
        if is_constant(node):
            raise InputError(
                f"The formula has the constant {written(node)} as a term. For arithmetic, write it "
                f"like I(x + {written(node)}) or I({written(node)} * x)."
            )
        if not sign(node):
            factors = self.dot if node.token == "." else [tree.tidy(node.token)]
            return {frozenset([factor]): (factor,) for factor in factors}
        if self._is_arithmetic(node):
            return algebra.single(tree.tidy(f"I({written(node).replace(' : ', ' * ')})"))
        if sign(node) in ("+", "-"):
            if written(addends(node)[-1][1]) == "1" and self._all(node, "numbers"):
                self._doubt(node, "the 1 is the intercept")
            return self.sum(node, {})
        first, second = node.args
        if sign(node) == "**":
            if not written(second).isdecimal() or not int(written(second)):
                raise ValueError("a power of terms must be a whole number")
            return algebra.power(self._terms(first), int(written(second)))
        a, b = (INTERCEPT if written(part) == "1" else self._terms(part) for part in node.args)
        if sign(node) in "*:" and set().union(*a) & set().union(*b) and self._all(node, "numbers"):
            self._doubt(node, "a variable times itself is only that variable")
        return algebra.OPERATIONS[sign(node)](a, b)

    def _is_arithmetic(self, node: Node) -> bool:
        if sign(node) in ("+", "-"):
            numbers = {written(part) for _, part in addends(node) if is_constant(part)}
            return bool(numbers - {"0", "1"}) and self._all(node, "numbers", "truths")
        if sign(node) in "*/" and any(map(is_constant, node.args)):
            return self._all(node, "numbers", "truths")
        if sign(node) == "**" and self._all(node, "numbers"):
            return self._is_a_power(*node.args)
        return sign(node) == "/" and self._all(node, "numbers")

    def _is_a_power(self, base: Node, exponent: Node) -> bool:
        """(a + b)^2 asks for the interactions, and (a - 3)^2 for a square."""
        nodes = tree.walk(base)
        signs, constants = set(map(sign, nodes)), {written(n) for n in nodes if is_constant(n)}
        if "+" in signs and not constants and is_constant(exponent):
            return False
        joins = [n for n in nodes if sign(n) in ("+", "*") and not any(map(is_constant, n.args))]
        if joins and constants <= {"0", "1"} and written(exponent).isdecimal() and "/" not in signs:
            variables = (n.token for n in nodes if not sign(n) and not is_constant(n))
            power, every = f"^{written(exponent)}", " + ".join(dict.fromkeys(variables))
            raise InputError(
                f"({self._shown(base)}){power} could mean two things. Write "
                f"I(({self._shown(base)}){power}) for the power, or ({self._shown(every)}){power} "
                "for the variables and their interactions."
            )
        return True

    def _all(self, node: Node, *kinds: str) -> bool:
        """Whether every leaf is of one of these kinds."""
        return "in" not in map(sign, tree.walk(node)) and all(
            self.holds(self.aliases.restore(leaf)) in kinds
            if leaf.isidentifier() and leaf.startswith(PREFIX)
            else leaf != "." and not leaf.startswith("C(")
            for leaf in leaves(node)
        )

    def _without(self, total: Sum, before: Node, part: Node) -> Sum:
        """A minus takes terms away, so one that finds nothing to take was meant otherwise."""
        rest = algebra.minus(total, self._terms(part))
        if rest == total and self._all(part, "numbers", "truths") and not self.dot:
            gone = self._shown(part)
            kept = "" if before is None or is_constant(before) else f"{self._shown(before)} "
            raise InputError(
                f"In a formula, - {gone} takes that term out, and it was never put in. Write "
                f"+ {gone} to use it, whatever its sign, or I({kept}- {gone}) for the arithmetic."
            )
        return rest

    def _doubt(self, node: Node, reading: str) -> None:
        shown = self._shown(node)
        self.doubts.append(
            f"In {shown}, {reading}, as in R. For the arithmetic, write "
            f"I({shown.replace(' : ', ' * ')})."
        )

    def _shown(self, node: Node) -> str:
        text = node if isinstance(node, str) else written(node)
        return self.aliases.restore(text, backticks=True).replace(" ** ", "^")

    @contextmanager
    def blaming(self, node: Node) -> Iterator[None]:
        """Word what goes wrong in reading this part of the formula."""
        try:
            yield
        except InputError:
            raise
        except algebra.TooMany:
            raise InputError(
                f"A formula may expand to {MOST_COLUMNS:,} columns, and {self._shown(node):.80} "
                "takes it past that. Ask for fewer interactions, or pass the features as an array."
            ) from None
        except RecursionError:
            raise InputError(
                f"A term may nest {MOST_DEEP} operations deep, and {self._shown(node):.80}... "
                "goes deeper. Work it out as a column of the table first."
            ) from None
        except (FormulaicError, SyntaxError, TypeError, ValueError) as error:
            cause = self.aliases.restore(getattr(error, "msg", str(error)).splitlines()[0])
            raise InputError(
                f"The formula cannot be applied: {cause.rstrip('.')}. Join terms with +, and put "
                "arithmetic or a comparison inside I(...), as in I(x > 2)."
            ) from None
