"""Settings that are a share of something, such as the rake."""

import math
import re
from typing import NamedTuple

from xlodds.errors import LimitError, UnreadableError, quoted
from xlodds.poker.amounts import checked_amount
from xlodds.poker.typed_text import plain, read_number


class Share(NamedTuple):
    """A setting that is a share of something."""

    name: str
    least: float
    most: float
    example: str
    most_as_number: float = math.inf  # a cell turns 5% into 0.05, but 0.05 may have been typed
    mistaken_for: str = ""

    def read(self, given: float | str) -> float:
        text = _OF_THE_POT.sub("", plain(given)) if isinstance(given, str) else ""
        if not re.fullmatch(r"[\d.,%+\-eE ]*", text):
            raise UnreadableError(
                f"{self.name} is a percentage, such as {self.example}, not {quoted(given)}."
            )
        share = read_number(text) if isinstance(given, str) else checked_amount(self.name, given)
        if not self.least <= share <= self.most:
            raise LimitError(
                f"{self.name} must be from {100 * self.least:g}% to {100 * self.most:g}%, "
                f"not {100 * share:g}%: write it as in {self.example}."
            )
        if share > self.most_as_number and "%" not in text:
            raise UnreadableError(
                f"{self.name} {share:g} could be {100 * share:g}% or "
                f"{self.mistaken_for.format(share)}. For {100 * share:g}%, write it as text: "
                f'"{100 * share:g}% pot".'
            )
        return share


_OF_THE_POT = re.compile(r"(?<=%) ?(?:of (?:the )?)?pot$", re.IGNORECASE)
ACCURACY = Share("The accuracy", 0.00001, 0.1, "0.5%", 0.02, "{:g}%, which needs its % sign")
RAKE = Share("The rake", 0, 0.5, "5%", 0.15, "{:g} chips, which goes in Rake cap")
ALL_IN_THRESHOLD = Share("The all-in threshold", 0, 5, "20%")
FREQUENCY = Share("The frequency", 0, 1, "60%")
