"""The API reference. Its source is a plain list of names, so that it reads well in JupyterLab."""

import inspect
import pkgutil
import re
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx


def directive(item: re.Match[str]) -> str:
    name = item[1]
    thing = pkgutil.resolve_name(name)
    if inspect.isfunction(thing):
        body = f".. autofunction:: {name}"
    elif inspect.ismodule(thing):
        body = f".. automodule:: {name}\n   :members:"
    else:
        body = f".. autoclass:: {name}()\n   :members:\n   :inherited-members: Exception"
    return f"```{{eval-rst}}\n{body}\n```\n"


def expand_names(app: Sphinx, page: str, source: list[str]) -> None:
    if page == "book/api":
        source[0] = re.sub(r"^- `(ols_lib[\w.]*)`$", directive, source[0], flags=re.M)


def drop_types(app: Sphinx, doctree: nodes.document) -> None:
    """An attribute's text says what it holds, and its annotation is long and no help."""
    for item in doctree.findall(nodes.list_item):
        line: Any = item.children[0] if item.children else None
        named = line and line.children and line[0].tagname == "literal_strong"
        dashes = [i for i, part in enumerate(line) if part.astext() == " -- "] if named else []
        if dashes:  # left as two hyphens, since the quotes beside them must stay straight
            line[1 : dashes[0] + 1] = [nodes.Text(" – ")]


def keep_quotes_straight(app: Sphinx, domain: str, kind: str, entry: nodes.Element) -> None:
    """A docstring's quotes are Python's, as in errors="HC3", and must work when they are copied."""
    entry["support_smartquotes"] = False


def link_names(app: Sphinx, doctree: nodes.document) -> None:
    """In the guide, each name from the library leads to its entry in the reference."""
    if app.env.docname != "book/which-method":
        return
    for literal in list(doctree.findall(nodes.literal)):
        owner, _, name = literal.astext().partition("(")[0].rpartition(".")
        home = {"ols": "ols_lib", "fit": "ols_lib.Fit"}.get(owner, f"ols_lib.{owner}")
        if owner:
            link = addnodes.pending_xref(
                refdomain="py", reftype="obj", reftarget=f"{home}.{name}", refwarn=True
            )
            literal.replace_self(link)
            link += literal


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", expand_names)
    app.connect("object-description-transform", keep_quotes_straight)
    app.connect("doctree-read", drop_types)
    app.connect("doctree-read", link_names)
    return {"parallel_read_safe": True}
