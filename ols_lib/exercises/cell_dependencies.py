"""Find the statements of a notebook's earlier cells that a later cell depends on.

A chapter cannot be run whole in the page, since it draws and uses pandas. So its cells are cut into
statements, and each name is followed back through those that set it, or changed it in place.
"""

import ast
import dis
from collections.abc import Iterable, Iterator
from types import CodeType

CHANGING = {"append", "extend", "insert", "pop", "remove", "add", "sort", "reverse", "update"}
CHANGING |= {"fill", "set_printoptions"}
CHANGING_ITS_ARGUMENT = {"fill_diagonal", "shuffle", "at"}


def needed(cells: Iterable[str], cell: ast.Module) -> list[ast.stmt]:
    """The statements in `cells` that must run before `cell`, in their order."""
    earlier = [statement for text in cells for statement in _statements(ast.parse(text))]
    history: dict[str, set[int]] = {}  # the statements that give each name its present value
    inside: dict[str, set[str]] = {}  # the names that a function will look up when it is called
    generators: set[str] = set()  # each draw changes what a random generator gives next
    wanted: set[int] = set()

    for place, statement in enumerate([*earlier, *cell.body]):
        reads, sets, deferred = _names(statement)
        reads = _with_inner_names(reads, inside)
        needs = {place}.union(*(history.get(name, ()) for name in reads))
        changed = reads & (generators | set(_changed_in_place(statement)))
        history |= dict.fromkeys(sets | changed, needs)
        inside |= dict.fromkeys(sets, deferred)
        generators = (generators - sets) | (sets & set(_new_generators(statement)))
        if place >= len(earlier):
            wanted |= needs

    wanted |= history.get("np", set())  # its options decide how any array prints
    return [statement for place, statement in enumerate(earlier) if place in wanted]


def _statements(cell: ast.Module) -> Iterator[ast.stmt]:
    """One import of several names becomes several, so that `solvers` comes without `plots`."""
    for statement in cell.body:
        if isinstance(statement, ast.ImportFrom):
            for name in statement.names:
                single = ast.ImportFrom(statement.module, [name], statement.level)
                yield ast.copy_location(single, statement)
        else:
            yield statement


def _names(statement: ast.stmt) -> tuple[set[str], set[str], set[str]]:
    """What it reads before setting it, what it sets, and what its functions will read later.

    The compiler has already told local names from global ones, and put them in running order.
    """
    reads: set[str] = set()
    sets: set[str] = set()
    deferred: set[str] = set()
    for step in dis.get_instructions(compile(ast.Module([statement], []), "", "exec")):
        if step.opname == "STORE_NAME":
            sets.add(step.argval)
        elif step.opname == "LOAD_NAME":
            reads |= {step.argval} - sets
        elif isinstance(step.argval, CodeType):
            inner, kind = set(_global_names(step.argval)), step.argval.co_name
            if kind.startswith("<"):  # a comprehension or a lambda, which may run at once
                reads |= inner - sets
            if kind == "<lambda>" or not kind.startswith("<"):
                deferred |= inner
    return reads, sets, deferred


def _global_names(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _global_names(step.argval)


def _with_inner_names(names: set[str], inside: dict[str, set[str]]) -> set[str]:
    more = names.union(*(inside.get(name, ()) for name in names))
    return names if more == names else _with_inner_names(more, inside)


def _changed_in_place(statement: ast.stmt) -> Iterator[str]:
    """The `a` of `a[0] = 1`, and of `a.append(1)`: a method whose result is thrown away."""
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(owner, ctx=ast.Store()) | ast.Attribute(owner, ctx=ast.Store()):
                yield _root(owner)
            case ast.Expr(ast.Call(ast.Attribute(owner, method), arguments)):
                if method in CHANGING:
                    yield _root(owner)
                elif method in CHANGING_ITS_ARGUMENT and arguments:
                    yield _root(arguments[0])


def _root(node: ast.expr) -> str:
    """The `a` of `a[0].b`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return ast.unparse(node)


def _new_generators(statement: ast.stmt) -> Iterator[str]:
    """The names given to a random generator, or to one of its methods."""
    for node in ast.walk(statement):
        if not isinstance(node, ast.Assign):
            continue
        targets, values = node.targets, [node.value]
        if isinstance(targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple):
            targets, values = targets[0].elts, node.value.elts
        for target, value in zip(targets, values, strict=False):
            made = value.value if isinstance(value, ast.Attribute) else value
            if isinstance(made, ast.Call) and ast.unparse(made.func).endswith("default_rng"):
                yield ast.unparse(target)
