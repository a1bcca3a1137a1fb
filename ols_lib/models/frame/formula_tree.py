"""A formula's text as a tree of signs, and the Python in its leaves."""

import ast
from typing import Any

from formulaic.parser import DefaultFormulaParser
from formulaic.parser.algos.tokenize import tokenize
from formulaic.parser.types import ASTNode, Token

from ols_lib.models.frame.formula_aliases import PREFIX
from ols_lib.models.frame.limits import MOST_DEEP

Node = Any  # formulaic's ASTNode, or a Token


def read(text: str) -> Node:
    """Unlike formulaic's own reading, this leaves 0 and 1 as they were written."""
    return DefaultFormulaParser().get_ast_from_tokens(tokenize(text), context={})


def tidy(code: str) -> str:
    """Python in its standard spelling."""
    level: list[Any] = [tree := ast.parse(code.strip(), mode="eval")]
    for _ in range(MOST_DEEP + 4):  # the tree has a few levels of its own
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise RecursionError
    return ast.unparse(tree)


def columns_in(code: str) -> list[str]:
    """The aliases that a piece of Python mentions."""
    names = (node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name))
    return list(dict.fromkeys(name for name in names if name.startswith(PREFIX)))


def is_call(node: ast.AST, name: str) -> Any:
    return isinstance(node, ast.Call) and ast.unparse(node.func) == name and node.args


def sign(node: Node) -> str:
    return node.operator.symbol if isinstance(node, ASTNode) else ""


def addends(node: Node) -> list[tuple[str, Node]]:
    """The parts of a sum, each with its sign. A sum may be too long for recursion."""
    later = []
    while sign(node) in ("+", "-") and len(node.args) == 2:
        later.append((sign(node), node.args[1]))
        node = node.args[0]
    first = (sign(node), node.args[0]) if sign(node) in ("+", "-") else ("+", node)
    return [first, *reversed(later)]


def walk(node: Node) -> list[Node]:
    found = [node]
    for each in found:
        found.extend(getattr(each, "args", ()))
    return found


def leaves(node: Node) -> list[str]:
    return [each.token for each in walk(node) if isinstance(each, Token)]


def is_constant(node: Node) -> bool:
    return all(PREFIX not in leaf and "(" not in leaf and leaf != "." for leaf in leaves(node))


def written(node: Node) -> str:
    if isinstance(node, Token):
        return str(node.token)
    if sign(node) in ("+", "-"):
        parts = (f"{mark} {_operand(part, ('+', '-'))}" for mark, part in addends(node))
        return " ".join(parts).removeprefix("+ ")
    first, second = node.args
    if sign(node) == sign(first) != "**":
        return f"{written(first)} {sign(node)} {_operand(second)}"
    return f"{_operand(first)} {sign(node)} {_operand(second)}"


def _operand(node: Node, bracketed: tuple[str, ...] | None = None) -> str:
    plain = isinstance(node, Token) or (bracketed and sign(node) not in bracketed)
    return written(node) if plain else f"({written(node)})"
