"""From a formula's text to its terms, which formulaic parses and multiplies out.

The formula language borrows the signs of arithmetic for other jobs: in R, x^2 is x and 1/x is
nothing. Where only the arithmetic makes sense it is done, and where either could be meant the
formula is refused with both spellings.
"""

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from formulaic.parser import DefaultFormulaParser
from formulaic.parser.algos.tokenize import tokenize
from formulaic.parser.types import ASTNode, Factor, OrderedSet, Term

from ols_lib.errors import InputError
from ols_lib.models.frame.formula_names import ALIAS, alias, columns_in, restore, shown
from ols_lib.models.frame.limits import MOST_TERMS

Node = Any  # formulaic's ASTNode, or a Token
Sum: TypeAlias = OrderedSet[Term]

PARSER = DefaultFormulaParser()
INTERACT = PARSER.operator_resolver.operator_table[":"][0]
INTERCEPT = OrderedSet([Term([Factor("1", eval_method="literal")])])


def read_left(text: str) -> str:
    """The left side is plain arithmetic."""
    tree = ast.parse(text.strip().removeprefix("{").removesuffix("}").strip(), mode="eval").body
    match tree:
        case ast.BinOp(a, ast.Add(), b) if all(columns_in(ast.unparse(part)) for part in (a, b)):
            raise InputError(
                "The left side of the formula must be one column of numbers. Fit each by "
                f"itself or, for their sum, write I({shown(text.strip())})."
            )
    return ast.unparse(tree)


@dataclass
class RightSide:
    holds: Callable[[str], str]  # a column's "numbers", "truths", "text" or "labels"
    dot: list[str]  # the columns that . stands for
    doubt: Node = None  # in the part being read, what may have been meant as arithmetic

    def read(self, text: str) -> Sum:
        # formulaic's own tokens would turn each 0 into -1, even in (x - 0)^2.
        tree = PARSER.get_ast_from_tokens(tokenize(f"1 + {text}"), context={})
        if _sign(tree) == "|":
            kept, groups = _written(tree.args[0]).removeprefix("1 + "), _addends(tree.args[1])
            first, *others = (_written(part) for _, part in groups)
            right = " + ".join([kept, *(f"C({other})" for other in others)])
            raise InputError(
                f"A formula has no | sign. For fixed effects, write {shown(right)} after the ~, "
                f"and pass absorb={restore(first)!r}. For one condition or another, write I(a | b)."
            )
        return self._sum(tree, outermost=True)

    def _sum(self, node: Node, outermost: bool = False) -> Sum:
        total: Sum = OrderedSet()
        last = None  # the part before this one
        for mark, part in _addends(node):
            if _is_constant(part) and _written(part) in ("0", "1"):
                kept = (mark == "+") == (_written(part) == "1")
                total = total | INTERCEPT if kept else total - INTERCEPT
                if not outermost:  # where R and formulaic disagree, too
                    self.doubt, last = node, part
                continue
            terms = self._terms(part)
            if outermost and self.doubt:
                raise self._two_meanings(part, terms)
            if mark == "-" and not (terms & total or self.dot) and self._is_numeric(part):
                gone = shown(_operand(part, ("+", "-")))
                before = "" if last is None else f"{shown(_written(last))} "
                raise InputError(
                    f"In a formula, - {gone} takes that term out, and it was never put in. Write "
                    f"+ {gone} to use it, whatever its sign, or I({before}- {gone}) for the "
                    "arithmetic."
                )
            total = total | terms if mark == "+" else total - terms
            last = part
        return total

    def _terms(self, node: Node) -> Sum:
        if _is_constant(node):
            raise InputError(
                f"The formula has the constant {_written(node)} as a term. For arithmetic, write "
                f"it like I(x + {_written(node)}) or I({_written(node)} * x)."
            )
        if not _sign(node):
            return _each(map(alias, self.dot) if node.token == "." else [node.token])
        if self._is_arithmetic(node):
            return _each([_as_arithmetic(node)])
        if _sign(node) in ("+", "-"):
            return self._sum(node)
        if _sign(node) == "**":
            return self._interactions(node)
        a, b = map(self._terms, node.args)
        repeated = set(factors_in(a)) & set(factors_in(b)) if "." not in _words(node) else ()
        if any(self._is_numeric(factor, truths=False) for factor in repeated):
            self.doubt = node  # as terms, x times x is x
        return _expand(node.operator, a, b, node)

    def _interactions(self, node: Node) -> Sum:
        """(a + b)^2, a step at a time, since formulaic's own power cannot be stopped."""
        base, order = self._terms(node.args[0]), _written(node.args[1])
        if not order.isdecimal() or not int(order):
            raise ValueError("a power of terms must be a whole number")
        is_plain_sum = _sign(node.args[0]) != "*" and not self.doubt
        if not is_plain_sum and self._is_numeric(node, truths=False):
            self.doubt = node  # as in (a*b)^2, or (a + b + 1)^2
        total = base
        for _ in range(min(int(order), len(base)) - 1):
            total = _expand(INTERACT, total, base, node)
        return total

    def _is_arithmetic(self, node: Node) -> bool:
        sign = _sign(node)
        if sign in ("+", "-"):
            return _has_a_number(node) and self._is_numeric(node)
        if sign in ("*", "/") and any(map(_is_constant, node.args)):
            return self._is_numeric(node)
        if sign == "**" and _written(node.args[1]).isdecimal() and _has_interactions(node.args[0]):
            return False
        return sign in ("/", "**") and self._is_numeric(node, truths=False)

    def _is_numeric(self, node: Node, truths: bool = True) -> bool:
        kinds = ("numbers", "truths") if truths else ("numbers",)
        return all(
            self.holds(restore(word)) in kinds
            if ALIAS.fullmatch(word)
            else word not in (".", "in") and not word.startswith("C(")
            for word in _words(node)
        )

    def _two_meanings(self, part: Node, terms: Sum) -> InputError:
        whole, doubt = _operand(part, ("+", "-")), _written(self.doubt)
        products = (":".join(factors_in([term])) or "1" for term in terms)
        arithmetic = "I(x * x) or I(x - 1)"
        if self._is_numeric(self.doubt):
            doubt = f"({doubt})" if f"({doubt})" in whole else doubt
            arithmetic = shown(whole.replace(doubt, _as_arithmetic(self.doubt), 1))
        return InputError(
            f"{shown(whole)} could mean two things. Write {arithmetic} for the arithmetic, or "
            f"{shown(' + '.join(products))} for the terms, with any 0 or - 1 outside brackets."
        )


def factors_in(terms: Iterable[Term]) -> list[str]:
    every = (factor.expr for term in terms for factor in term.factors if factor.expr != "1")
    return list(dict.fromkeys(every))


def _each(codes: Iterable[str]) -> Sum:
    """Each factor is evaluated beforehand, so formulaic only has to look it up."""
    tidied = (ast.unparse(ast.parse(code.strip(), mode="eval")) for code in codes)
    return OrderedSet(Term([Factor(code, eval_method="lookup")]) for code in tidied)


def _expand(operator: Any, a: Sum, b: Sum, node: Node) -> Sum:
    """Most products may be repeats, so the limit on the work is looser than that on the result."""
    if len(a) * len(b) <= 10 * MOST_TERMS:
        terms: Sum = operator.to_terms(a, b)
        if len(terms) <= MOST_TERMS:
            return terms
    raise InputError(
        f"A formula may expand to {MOST_TERMS:,} terms, and {shown(_written(node)):.80} takes it "
        "past that. Ask for fewer interactions, or pass the features as an array."
    )


def _has_interactions(base: Node) -> bool:
    """Whether a power of this could ask for them, as (a + b)^2 does and (a - 3)^2 does not."""
    if _sign(base) in ("+", "-"):
        marks = [mark for mark, part in _addends(base) if not _is_constant(part)]
        return marks.count("+") > 1 and not _has_a_number(base)
    return _sign(base) == "*" and not any(map(_is_constant, base.args))


def _has_a_number(total: Node) -> bool:
    """Whether a sum has a constant that cannot stand for the intercept."""
    parts = (part for _, part in _addends(total) if _is_constant(part))
    return any(_written(part) not in ("0", "1") for part in parts)


def _sign(node: Node) -> str:
    return node.operator.symbol if isinstance(node, ASTNode) else ""


def _addends(node: Node) -> list[tuple[str, Node]]:
    """The parts of a sum, each with its sign. A sum may be too long for recursion."""
    later = []
    while _sign(node) in ("+", "-") and len(node.args) == 2:
        later.append((_sign(node), node.args[1]))
        node = node.args[0]
    first = (_sign(node), node.args[0]) if _sign(node) in ("+", "-") else ("+", node)
    return [first, *reversed(later)]


def _words(node: Node) -> list[str]:
    """Its signs and its leaves."""
    nodes = [node]
    for each in nodes:
        nodes.extend(getattr(each, "args", ()))
    return [_sign(each) or str(each) for each in nodes]


def _is_constant(node: Node) -> bool:
    return not any(ALIAS.search(word) or "(" in word or word == "." for word in _words(node))


def _as_arithmetic(node: Node) -> str:
    return f"I({_written(node).replace(' : ', ' * ')})"


def _written(node: Node) -> str:
    if not _sign(node):
        return str(node.token)
    if _sign(node) in ("+", "-"):
        parts = (f"{mark} {_operand(part, ('+', '-'))}" for mark, part in _addends(node))
        return " ".join(parts).removeprefix("+ ")
    first, second = node.args
    chained = _sign(node) == _sign(first) != "**"
    sign = _sign(node).replace("in", "%in%")
    return f"{_written(first) if chained else _operand(first)} {sign} {_operand(second)}"


def _operand(node: Node, bracketed: tuple[str, ...] | None = None) -> str:
    plain = not _sign(node) or (bracketed and _sign(node) not in bracketed)
    return _written(node) if plain else f"({_written(node)})"
