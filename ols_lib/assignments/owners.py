"""Decide whose each row of answers is, or else whose totals must wait for the teacher."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from difflib import get_close_matches

import numpy as np

from ols_lib.assignments.judging import readings
from ols_lib.assignments.key import Key, labels
from ols_lib.assignments.names import file_name, identity, tidy, words
from ols_lib.assignments.problem import TOLERANCE
from ols_lib.assignments.reading import Entry
from ols_lib.assignments.secret import codes_in
from ols_lib.tables.grid import is_gap

EXACT = 0.001  # relative: twice the most that rounding to four figures can cost
SHORTEST_ID = 4  # characters. Anything shorter could be the number of a form's row.


@dataclass
class Claim:
    """Whose a row seems to be, and any reason to doubt it."""

    row: Entry
    named: list[str]  # the student whom it names, or all those whom it may name
    rivals: list[str] = field(default_factory=list)  # whose keys its answers fit better
    doubt: str = ""
    remark: str = ""
    has_code: bool = False


class Fits:
    """How many of a row's numbers are each student's answer, or what their usual slip gives."""

    def __init__(self, names: list[str], misses: np.ndarray) -> None:
        self.count = len(misses)  # `misses` has a row for each number, and a column for each name
        self.near = dict(zip(names, (misses <= TOLERANCE).sum(axis=0).tolist(), strict=True))
        self.exact = dict(zip(names, (misses <= EXACT).sum(axis=0).tolist(), strict=True))

    def score(self, name: str) -> tuple[int, int]:
        return self.near[name], self.exact[name]

    def suggests(self, name: str) -> bool:
        """One near miss is too common to count: some classmate has one for nearly any number."""
        return self.exact[name] > 0 or 2 * self.near[name] > self.count

    def proves(self, name: str) -> bool:
        return self.exact[name] > max(1, self.count / 2)

    def better_than(self, owner: str | None) -> list[str]:
        """Those whom the numbers fit best, if that is better than they fit the owner."""
        suggested = list(filter(self.suggests, self.near))
        best = max(map(self.score, suggested), default=(0, 0))
        if owner and self.score(owner) >= best:
            return []
        return [name for name in suggested if self.score(name) == best]


class Register:
    """The class, arranged for looking up a row's code, name and numbers."""

    def __init__(self, key: Key) -> None:
        self.key = key
        self.by_code = {student.code: name for name, student in key.items()}
        self.by_name = {identity(name): name for name in key}
        self.by_file = {file_name(name): name for name in key}
        self.words = {name: words(name) for name in key}
        self.units, self.expected = {}, {}
        for label in labels(key):
            answers = [student.answers[label] for student in key.values()]
            self.units[label] = answers[0].unit
            self.expected[label] = np.array([(own.value, own.slip_value) for own in answers])

    def answered(self, row: Entry) -> set[str]:
        return {label for label, cell in row.answers if label in self.units and not is_gap(cell)}

    def fits(self, row: Entry) -> Fits:
        misses = []
        for label, cell in row.answers:
            if label in self.units and (values := readings(cell, self.units[label])):
                expected = self.expected[label]
                size = np.maximum(np.abs(expected), 1e-9)  # a slip may give zero
                distances = np.abs(np.clip(values, -1e99, 1e99)[:, None, None] - expected) / size
                misses.append(distances.min(axis=(0, 2)))
        return Fits(list(self.key), np.reshape(misses, (len(misses), len(self.key))))

    def claim(self, row: Entry, fits: Fits, title: str) -> Claim:
        """`title` is the name of the row's file, if the file holds nothing else."""
        found = {code for text in row.details for code in codes_in(text)}
        coded = [name for code, name in self.by_code.items() if code in found]
        if len(coded) > 1:
            return Claim(row, coded, doubt="it has more than one student's code")
        if coded:
            return self._by_code(row, fits, coded[0])
        made_for = next((name for stem, name in self.by_file.items() if stem in title), None)
        claim = self._by_name(row, fits, made_for)
        if codes_in(row.code):
            claim.doubt = f"its code, {row.code[:40]!r}, is mistyped or from another assignment"
        claim.named += filter(fits.proves, claim.rivals)  # it may be their second try
        return claim

    def _by_code(self, row: Entry, fits: Fits, owner: str) -> Claim:
        """The code outranks the name. Only numbers that are plainly another's bring it in doubt."""
        alike, better = self._alike(row.name), fits.better_than(owner)
        claim = Claim(row, [owner], has_code=True)
        claim.rivals = [name for name in better if fits.proves(name) or name in alike]
        if set(claim.rivals) & set(alike):
            claim.doubt = "it has one student's code, but another's name and answers"
        elif alike and owner not in alike:
            claim.remark = f"signed {row.name!r}, but marked for {owner!r}, whose code it has."
        return claim

    def _by_name(self, row: Entry, fits: Fits, made_for: str | None) -> Claim:
        alike = self._alike(row.name)
        exact = self.by_name.get(identity(row.name))
        with_id = [name for name in alike if self._has_id(row, name)]
        if len(with_id) == 1:
            owner, is_sure = with_id[0], True
        elif exact:
            owner, is_sure = exact, len(alike) == 1 or made_for == exact
        elif len(alike) == 1:
            owner, is_sure = alike[0], self.words[alike[0]] == words(row.name)
        else:
            return self._unknown(row, fits, made_for, alike)
        claim = Claim(row, [owner], fits.better_than(owner))
        others = [name for name in alike if name != owner]
        stands_out = all(fits.score(owner) > fits.score(name) for name in others)
        if made_for and made_for != owner:
            claim.named.append(made_for)
            claim.doubt = f"it is signed {row.name!r}, on the form made for another student"
        elif claim.rivals:
            claim.doubt = f"it is signed {row.name!r}, but fits another student's key better"
        elif not is_sure and not (fits.suggests(owner) and stands_out):
            claim.rivals = others
            claim.doubt = f"neither the name {row.name!r} nor the answers settle whose it is"
        elif owner != exact:
            claim.remark = f"took {row.name!r} for {owner!r}."
        return claim

    def _unknown(self, row: Entry, fits: Fits, made_for: str | None, alike: list[str]) -> Claim:
        """The row is nobody's by its name alone, though its answers may say whom to ask."""
        best = fits.better_than(None)
        likely = [made_for] if made_for else [name for name in alike if name in best] or alike
        rivals = best + (alike or self._spelt_like(row.name))
        fault = "could be more than one student's" if alike else "is not in the class"
        return Claim(row, list(likely), rivals, f"the name {row.name[:200]!r} {fault}")

    def _alike(self, typed: str) -> list[str]:
        """All who might sign so: Sam Park 2 and Sam J. Park might both write Sam Park."""
        own = words(typed)
        if not own:  # a name may be all punctuation
            return [self.by_name[identity(typed)]] if identity(typed) in self.by_name else []
        longer = [name for name, listed in self.words.items() if own <= listed]
        return longer or [name for name, listed in self.words.items() if listed and listed <= own]

    def _spelt_like(self, typed: str) -> list[str]:
        close = get_close_matches(identity(typed)[:200], self.by_name, n=1)
        return [self.by_name[name] for name in close]

    def _has_id(self, row: Entry, name: str) -> bool:
        ids = {identity(own) for own in self.key[name].ids.values() if len(own) >= SHORTEST_ID}
        return not ids.isdisjoint(map(identity, row.details))


def by_student(
    key: Key, rows: list[Entry], notes: list[str]
) -> tuple[dict[str, list[Entry]], set[str]]:
    """Each student's rows, and the students who can have no total yet."""
    register = Register(key)
    claims = _claims(register, rows)
    answered: dict[str, set[str]] = defaultdict(set)
    for claim in claims:
        if not claim.doubt and not claim.rivals:
            answered[claim.named[0]] |= register.answered(claim.row)
    owned, held = defaultdict(list), set[str]()
    for claim in claims:
        # A rival who has answered these parts in a row of their own loses nothing by this one.
        parts = register.answered(claim.row)
        waiting = [name for name in claim.rivals if not parts <= answered[name]]
        if claim.doubt or waiting:
            held.update(claim.named, waiting)
            notes.append(_why_held(key, claim))
            continue
        owned[claim.named[0]].append(claim.row)
        if claim.rivals:
            copied = f"marked for {claim.named[0]!r}, but has the answers of {claim.rivals[0]!r}."
            notes.append(f"{claim.row.place}: {copied}")
        elif claim.remark:
            notes.append(f"{claim.row.place}: {claim.remark}")
    return owned, held


def _claims(register: Register, rows: list[Entry]) -> list[Claim]:
    sizes = Counter(row.file for row in rows)
    claims, uncoded = [], []
    numbers = fitting = 0
    for row in rows:
        if all(is_gap(cell) for _, cell in row.answers):
            continue
        # A file that holds several students says nothing of any one of them.
        title = tidy(row.file.name) if sizes[row.file] == 1 else ""
        fits = register.fits(row)
        claims.append(claim := register.claim(row, fits, title))
        if claim.named and not claim.has_code:
            uncoded.append(claim)
            numbers += fits.count
            fitting += max(fits.exact[name] for name in claim.named)
    # No class is wrong as often as that. Its sheets came from another seed, such as a resit's.
    if len(uncoded) >= 3 and numbers >= 8 and fitting < numbers / 10:
        for claim in uncoded:
            claim.doubt = "hardly any answers fit this key, so the sheets may be another folder's"
    return claims


def _why_held(key: Key, claim: Claim) -> str:
    doubt = claim.doubt or "it has one student's code, but another's answers"
    candidates = list(dict.fromkeys(claim.named + claim.rivals))[:5]
    codes = ", ".join(f"{key[name].code} for {name!r}" for name in candidates)
    advice = f"Put its owner's code, and no other, beside the name: {codes}."
    return f"Not marked: {claim.row.place}: {doubt}. {advice if codes else ''}".strip()
