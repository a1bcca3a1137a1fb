"""Compile a reader's code for the page, where one Python serves every exercise and example."""

import ast
from types import CodeType, ModuleType
from typing import Any

from ols_lib.exercises import page_arithmetic

OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.Pow: "pow"}
OPERATORS |= {ast.MatMult: "matmul", ast.FloorDiv: "floordiv", ast.Mod: "mod"}


def compiled(tree: ast.Module | ast.Expression, file: str) -> CodeType:
    """The code must run among the names in `HELPERS`. The tree is changed."""
    _Guard().visit(tree)
    if page_arithmetic.IS_NEEDED:
        _Arithmetic().visit(tree)
    mode = "exec" if isinstance(tree, ast.Module) else "eval"
    return compile(ast.fix_missing_locations(tree), file, mode)


def _own(owner: Any, spelling: str) -> Any:
    """A change to a library would outlast the run, and spoil every later one on the page."""
    is_librarys_class = isinstance(owner, type) and owner.__module__ != "__main__"
    if isinstance(owner, ModuleType) or is_librarys_class:
        raise AttributeError(
            f"{spelling} is part of a library, and cannot be replaced here. To call it, leave out "
            f"the =, as in {spelling}(...). To keep a value, give it a name of your own."
        )
    return owner


HELPERS = {
    "_own_": _own,
    "_operate_": page_arithmetic.operate,
    "_operate_in_place_": page_arithmetic.operate_in_place,
    "_careful_": page_arithmetic.careful,
}


def _call(helper: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(helper, ast.Load()), list(arguments), [])


class _Guard(ast.NodeTransformer):
    """`np.dot = 1` becomes `_own_(np, "np.dot").dot = 1`."""

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if not isinstance(node.ctx, ast.Load):
            node.value = _call("_own_", node.value, ast.Constant(ast.unparse(node)))
        return node


class _Arithmetic(ast.NodeTransformer):
    """`a * b` becomes `_operate_("mul", a, b)`, and `np.log(a)` becomes `_careful_(np.log)(a)`."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        name = OPERATORS.get(type(node.op))
        if not name:
            return node
        call = _call("_operate_", ast.Constant(name), node.left, node.right)
        return ast.copy_location(call, node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        name = OPERATORS.get(type(node.op))
        if not name or not isinstance(node.target, ast.Name):
            return node
        before = ast.Name(node.target.id, ast.Load())
        call = _call("_operate_in_place_", ast.Constant(name), before, node.value)
        return ast.copy_location(ast.Assign([node.target], call), node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute):
            node.func = _call("_careful_", node.func)
        return node

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        return node  # a pattern such as 1 + 2j must stay a literal
