"""Find a category that is spelt in more than one way."""

import unicodedata

from ols_lib.tables.grid import Column


def respellings(column: Column) -> dict[str, str]:
    """The commonest spelling for each that differs from it in case, spaces, full stop or form."""
    commonest: dict[str, str] = {}
    changes = {}
    for name in column.value_counts(sort=False).sort_values(ascending=False, kind="stable").index:
        usual = commonest.setdefault(_plain(name).casefold(), name)
        if usual != name:
            changes[name] = usual
    return changes


def is_slip(one: str, other: str) -> bool:
    """Tell male and Male from aa and Aa, or mM and mm, where a capital may carry the meaning."""
    one, other = _plain(one), _plain(other)
    is_word = len(set(filter(str.isalpha, one.lower()))) > 2 or one.lower() in ("no", "да")
    usual_cases = {one.lower(), one.upper(), one.capitalize(), one.title()}
    return one == other or (is_word and {one, other} <= usual_cases)


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).rstrip(".").split())
