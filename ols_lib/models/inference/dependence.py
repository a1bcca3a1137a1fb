"""Dependent columns, in words."""

import numpy as np

from ols_lib.models.engine.interface import Solution
from ols_lib.models.frame.encoding import Encoding

MOST = 8  # names in one list


def describe(solution: Solution, encoding: Encoding, n: int) -> list[str]:
    relations = solution.relations
    if not relations.dependent:
        return []
    names, sentences = encoding.names, []
    if n < len(names):
        sentences.append(f"There are more coefficients ({len(names)}) than rows ({n}).")
    for j, recipe in zip(relations.dependent[:MOST], relations.recipe.T, strict=False):
        sources = [relations.basis[i] for i in np.flatnonzero(recipe)]
        if not sources:
            what = "is all zeros"
            if encoding.levels:
                what = f"never changes within a level of {encoding.levels.name!r}"
        elif sources == [0] and encoding.intercept:
            what = "is constant, like the intercept"
        else:
            listed = _listing([names[i] for i in sources])
            what = f"is a {'multiple' if len(sources) == 1 else 'combination'} of {listed}"
        sentences.append(f"Column {names[j]!r} {what}.")
    if rest := relations.dependent[MOST:]:
        sentences.append(f"Also dependent: {_listing([names[j] for j in rest])}.")
    sentences.append(
        "The data cannot tell these dependent columns' effects apart: "
        "their coefficients are the minimum-norm solution, and have no standard errors."
    )
    return sentences


def _listing(names: list[str]) -> str:
    rest = f" and {len(names) - MOST} more" if len(names) > MOST else ""
    return ", ".join(map(repr, names[:MOST])) + rest
