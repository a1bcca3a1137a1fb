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
SLACK = 1e-9  # in floating point, 0.13 is a little more than 0.005 from 0.125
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
        reach = within * (1 + SLACK) + 4 * math.ulp(value)
        return cls(float(value - reach), float(value + reach), verdict)


@dataclass(frozen=True)
class Number:
    right: float
    slips: Mapping[str, float]  # the message for each usual mistake, and the number that it gives
    within: float = 0.005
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
        bands = [Band.around(self.right, self.within, Verdict(True, "Correct."))]
        for message, value in self.slips.items():
            bands.append(Band.around(value, self.within, wrong(message)))
        if self.right == 0 or self.within == 0:  # nothing is close to these for want of digits
            return bands
        close = wrong(
            f"That is close, but it must be right to {self._precision()}. "
            "Keep more digits or, if you did, check your method."
        )
        bands.append(Band.around(self.right, CLOSE * abs(self.right), close))
        return bands + [Band.around(value, 0, close) for value in self._roundings()]

    def _precision(self) -> str:
        """The coarsest rounding that is sure to stay within the tolerance."""
        places = math.ceil(-math.log10(2 * self.within) - SLACK)
        if places > 0:
            return "1 decimal place" if places == 1 else f"{places} decimal places"
        return "the nearest whole number" if places == 0 else f"the nearest {10**-places:,}"

    def _roundings(self) -> list[float]:
        """The right number rounded down and up to one digit, and to two."""
        first = math.floor(math.log10(abs(self.right)))
        units = [10.0**first, 10.0 ** (first - 1)]
        values = [
            way(self.right / unit) * unit for unit in units for way in (math.floor, math.ceil)
        ]
        return [value for value in values if abs(value / self.right - 1) <= ROUNDED]
