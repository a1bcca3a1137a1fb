"""Judge an answer that is one number."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from ols_lib.exercises.checker import Verdict, wrong
from ols_lib.exercises.typed_numbers import plain, readings

BLANK = Verdict(False, "Not attempted yet: there is no number.")
UNREADABLE = wrong("Give one number, such as 2.5 or 5/2, with no units.")
OTHER = wrong("That is not the number. The hint may help.")
SLACK = 1e-9  # the share of a number that may be the computer's own rounding
SLIPPED = 0.005  # where no digits are asked for, a slip is known to this share
CLOSE = 0.02  # any answer is close if it is out by this share of the right one
ROUNDED = 0.15  # and so is the right one with too few digits, if it is out by this share


@dataclass(frozen=True)
class Band:
    """What is said of the numbers from `low` to `high`."""

    low: float
    high: float
    verdict: Verdict

    @classmethod
    def around(cls, value: float, within: float, verdict: Verdict) -> "Band":
        reach = within + SLACK * (abs(value) or 1)
        return cls(float(value - reach), float(value + reach), verdict)


@dataclass(frozen=True)
class Number:
    """An answer is right if it rounds to the same digits as `right`."""

    right: float
    slips: Mapping[str, float]  # the message for each usual mistake, and the number that it gives
    places: int | None = None  # the decimals asked for; without them, the answer must be exact
    in_percent: bool = False  # the exercise asks for a percentage, so 43% is 43 and not 0.43
    label: str = ""  # what the box is for, where an exercise has several

    def judge(self, answer: Any) -> Verdict:
        text = "" if answer is None else str(answer)
        if not plain(text):
            return BLANK
        values = readings(text, self.in_percent)
        for band in self._bands():
            if any(band.low <= value <= band.high for value in values):
                return band.verdict
        return OTHER if values else UNREADABLE

    def for_page(self) -> dict[str, Any]:
        """All that `judge` can say, so that the page's script has only to read the number."""
        return {
            "bands": [asdict(band) for band in self._bands()],
            "label": self.label,
            "inPercent": self.in_percent,
            "blank": asdict(BLANK),
            "unreadable": asdict(UNREADABLE),
            "other": asdict(OTHER),
        }

    def _bands(self) -> list[Band]:
        """The first that holds the answer gives the verdict."""
        if self.places is None:
            target, unit = self.right, 0.0
        else:
            target, unit = round(self.right, self.places), 10.0**-self.places
        bands = [Band.around(target, unit / 2, Verdict(True, "Correct."))]
        for message, value in self.slips.items():
            # A little over half a unit, since the stored slip has been rounded too.
            reach = 0.6 * unit if unit else SLIPPED * abs(value)
            bands.append(Band.around(value, reach, wrong(message)))
        if self.right == 0:  # nothing is close to zero for want of digits
            return bands
        close = wrong(
            f"That is close, but it must be {self._precision()}. "
            "Keep more digits or, if you did, check your method."
        )
        bands.append(Band.around(self.right, CLOSE * abs(self.right), close))
        return bands + [Band.around(value, 0, close) for value in self._roundings()]

    def _precision(self) -> str:
        if self.places is None:
            return "exact"
        if self.places > 0:
            return f"right to {self.places} decimal place{'s' if self.places > 1 else ''}"
        if self.places == 0:
            return "right to the nearest whole number"
        return f"right to the nearest {10**-self.places:,}"

    def _roundings(self) -> list[float]:
        """The right number rounded down and up to one digit, and to two."""
        first = math.floor(math.log10(abs(self.right)))
        units = [10.0**first, 10.0 ** (first - 1)]
        values = [
            way(self.right / unit) * unit for unit in units for way in (math.floor, math.ceil)
        ]
        return [value for value in values if abs(value / self.right - 1) <= ROUNDED]
