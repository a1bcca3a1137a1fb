"""Find numbers in the prose that no cell gives. The rules are in docs/writing.md."""

import re
from decimal import Decimal
from itertools import chain, pairwise

from tests.book.notebooks import is_lettered, printed, solution_code

NUMBER = re.compile(
    r"(?P<minus>(?<![\w)}\]$])[-−])?(?<![\w.])"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[-+]?\d+)?)(?P<percent>\\?%)?"
)
NOT_RESULTS = re.compile(
    r"```python.*?```|`[^`\n]+`|\]\([^)]*\)"
    r"|(?:Figure|Exercise|Question|Result|[Ee]xample)s? \w+\.\d+(?:(?:,| and| to) \w+\.\d+)*"
    r"|\\tag\{.*?\}|[Ee]quations? \(\w+\.\d+\)(?: and \(\w+\.\d+\))?|(?<=\n)\d+\. "
    r"|^# \d+[bc]?\.|[Cc]hapters? \d+(?:(?:,| to| and) \d+)*|\[\d+(?=\]\()|\d+ minutes"
    r"|\b(?:1[7-9]|20)\d\ds?\b(?![.,]\d)|10\^\{?-?\d+\}?|[_^]\{?-?\d+\}?|95\\?%",
    re.DOTALL,
)
SMALL = 12  # whole numbers up to this count rows and chapters; in bold they are results
SMALL_BY_HAND = 2  # in a calculation, only these are likely to be part of a formula


def values(text):
    return {
        Decimal(("-" if n["minus"] else "") + n["digits"].replace(",", ""))
        for n in NUMBER.finditer(re.sub(r"(?<=\d)_(?=\d{3})", "", text))
    }


def unsupported(cells, solutions):
    """`solutions` maps a cell's position to what its folded solution printed."""
    section, of_section = 0, []
    for cell in cells:
        section += cell.cell_type == "markdown" and cell.source.startswith("## ")
        of_section.append(section)
    code = [i for i, cell in enumerate(cells) if cell.cell_type == "code"]
    known = {i: values(printed(cells[i])) | values(cells[i].source) for i in code}
    anywhere = set().union(*known.values())

    by_hand = _worked_examples(cells, known) | _lettered_problems(cells, solutions)
    faults = []
    for i, cell in enumerate(cells):
        if cell.cell_type != "markdown":
            continue
        near = [j for j in code if of_section[j] == of_section[i]]
        own = values(solutions.get(i, "")) | values(solution_code(cell))
        own |= values(" ".join(cell.metadata.get("given", [])))
        nearby = own.union(*(known[j] for j in near)) if near else own | anywhere
        before = [printed(cells[j]) for j in near if j < i and printed(cells[j])]
        text = NOT_RESULTS.sub(" ", re.sub(r" ?\\times 10\^\{?(-?\d+)\}?", r"e\1", cell.source))
        text = text.replace("{,}", ",")
        small = SMALL_BY_HAND if i in by_hand else SMALL
        for number in NUMBER.finditer(text):
            quoted = Decimal(number["digits"].replace(",", ""))
            if text[: number.start()].endswith("**") and i not in by_hand:
                pool = values(solutions.get(i) or "".join(before[-1:]))
            elif number["digits"].isdigit() and quoted <= small and not number["percent"]:
                continue
            elif i in by_hand:
                pool = own | by_hand[i]
            else:
                pool = (
                    nearby | anywhere if len(quoted.normalize().as_tuple().digits) > 2 else nearby
                )
            if re.search(r"[Aa]bout [$*]*$", text[: number.start()]):
                quoted = quoted.normalize()
            if not any(_agrees(quoted, number, value) for value in pool):
                faults.append(f"{number[0]} in …{text[max(number.start() - 40, 0) : number.end()]}")
    return faults


def _worked_examples(cells, known):
    """For each, the numbers of the cell that confirms it, and of those for earlier ones."""
    pools, so_far = {}, set()
    for i, cell in enumerate(cells):
        if ":class: worked" in cell.source:
            pools[i] = so_far = so_far | known[min(j for j in known if j > i)]
    return pools


def _lettered_problems(cells, solutions):
    """For each cell of such a problem, the numbers of its solution's code and of its own cells."""
    starts = [i for i, cell in enumerate(cells) if "### Exercise " in cell.source]
    pools = {}
    for start, end in pairwise([*starts, len(cells)]):
        places = range(start, end)
        if is_lettered("".join(cells[i].source for i in places)):
            texts = [
                (solutions.get(i, ""), solution_code(cells[i]), printed(cells[i])) for i in places
            ]
            pools |= dict.fromkeys(places, values("\n".join(chain(*texts))))
    return pools


def _agrees(quoted, number, value):
    if number["minus"] and value >= 0:
        return False
    half_place = Decimal(5).scaleb(quoted.as_tuple().exponent - 1)
    forms = [abs(value), 100 * abs(value)] if number["percent"] else [abs(value)]
    return any(abs(form - quoted) <= half_place for form in forms)
