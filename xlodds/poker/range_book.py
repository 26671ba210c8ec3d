"""A book of preflop ranges: a labelled row for each way that two of six seats reach a flop."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from xlodds.errors import UnreadableError, blaming, quoted
from xlodds.poker.ranges import read_range

SEATS = ("UTG", "HJ", "CO", "BTN", "SB", "BB")
STACK = 100  # in big blinds

# A label speaks of two seats. The first opens or limps, and the second answers.
OPENS = "{first} opens"
CALLS = "{second} calls {first}"
THREE_BETS = "{second} 3-bets {first}"
CALLS_THREE_BET = "{first} calls {second}'s 3-bet"
FOUR_BETS = "{first} 4-bets {second}"
CALLS_FOUR_BET = "{second} calls {first}'s 4-bet"
LIMPS = "{first} limps"
CHECKS = "BB checks {first}'s limp"
RAISES_LIMP = "{second} raises {first}'s limp"
LIMPS_AND_CALLS = "{first} limps and calls {second}"

RAISED, THREE_BET, FOUR_BET, LIMPED, RAISED_LIMP = (
    "Raised",
    "3-bet",
    "4-bet",
    "Limped",
    "Raised limp",
)
_ROWS_BY_LINE = {  # the first seat's, and the second's
    RAISED: (OPENS, CALLS),
    THREE_BET: (CALLS_THREE_BET, THREE_BETS),
    FOUR_BET: (FOUR_BETS, CALLS_FOUR_BET),
    LIMPED: (LIMPS, CHECKS),
    RAISED_LIMP: (LIMPS_AND_CALLS, RAISES_LIMP),
}
LINES = tuple(_ROWS_BY_LINE)
_BLINDS = {"SB": 0.5, "BB": 1.0}
_LISTED_IN_AN_ERROR = 5


class Pot(NamedTuple):
    """Two seats, in order of action before the flop, and their betting. Amounts are big blinds."""

    first: str
    second: str
    line: str

    @property
    def seats(self) -> tuple[str, str]:
        """OOP's and IP's."""
        return (self.first, self.second) if self._first_is_oop else (self.second, self.first)

    @property
    def rows(self) -> tuple[str, str]:
        """The labels of OOP's range and IP's."""
        first, second = (row.format_map(self._asdict()) for row in _ROWS_BY_LINE[self.line])
        return (first, second) if self._first_is_oop else (second, first)

    @property
    def bets(self) -> tuple[float, ...]:
        """The big blind, and then the usual size of each raise."""
        opening = 3.0 if self.first == "SB" else 2.5
        three_bet = 3 * opening if self._first_is_oop else 11.0
        return {
            RAISED: (1.0, opening),
            THREE_BET: (1.0, opening, three_bet),
            FOUR_BET: (1.0, opening, three_bet, 23.0),
            LIMPED: (1.0,),
            RAISED_LIMP: (1.0, 4.0),
        }[self.line]

    @property
    def last_raiser(self) -> str:
        """Empty in a limped pot."""
        if self.line == LIMPED:
            return ""
        return self.first if self.line in (RAISED, FOUR_BET) else self.second

    @property
    def pot(self) -> float:
        folded = sum(blind for seat, blind in _BLINDS.items() if seat not in self.seats)
        return 2 * self.bets[-1] + folded

    @property
    def stack(self) -> float:
        return STACK - self.bets[-1]

    @property
    def _first_is_oop(self) -> bool:
        return self.first in _BLINDS or self.second not in _BLINDS


POTS = tuple(
    Pot(first, second, line)
    for line in LINES
    for first, second in combinations(SEATS, 2)
    if line != LIMPED or second == "BB"  # who would otherwise see the flop too
)


def _labels() -> Iterator[str]:
    raised = OPENS, CALLS, THREE_BETS, CALLS_THREE_BET, FOUR_BETS, CALLS_FOUR_BET
    for rows in (raised, (LIMPS, CHECKS, RAISES_LIMP, LIMPS_AND_CALLS)):
        for first, second in combinations(SEATS, 2):
            yield from (row.format(first=first, second=second) for row in rows)


LABELS = tuple(dict.fromkeys(_labels()))


@dataclass(frozen=True)
class RangeBook:
    texts: tuple[str, ...]  # in the order of `LABELS`

    def __getitem__(self, label: str) -> str:
        return self.texts[LABELS.index(label)]


def book_of(rows: Iterable[tuple[str, str]]) -> RangeBook:
    """From each of `LABELS` and its range's text, in any order."""
    texts: dict[str, str] = {}
    for label, text in rows:
        if label in texts:
            raise UnreadableError(f"The book has two rows for {quoted(label)}: keep one.")
        with blaming(f"The row {quoted(label)}"):
            if not read_range(text).count:
                raise UnreadableError("It holds no hand. Give the hands of a player who does this.")
        texts[label] = text
    if missing := [quoted(label) for label in LABELS if label not in texts]:
        more = len(missing) - _LISTED_IN_AN_ERROR
        listed = ", ".join(missing[:_LISTED_IN_AN_ERROR]) + (f" or {more} more" * (more > 0))
        raise UnreadableError(f"The book has no row for {listed}.")
    return RangeBook(tuple(texts[label] for label in LABELS))


def label_meant(typed: str) -> str | None:
    """Whatever its letter case, spaces and punctuation.

    >>> label_meant(" co calls btn’s 3bet")
    "CO calls BTN's 3-bet"
    """
    return _LABELS_BY_LETTERS.get(_letters(typed))


def _letters(label: str) -> str:
    return re.sub(r"['’]s|\W", "", label.lower())


_LABELS_BY_LETTERS = {_letters(label): label for label in LABELS}


@cache
def example_book() -> RangeBook:
    """Model-written examples for 100 big blinds. They are not solver output."""
    lines = Path(__file__).with_name("example_book.txt").read_text("utf-8")
    rows = (line.partition(": ") for line in lines.splitlines() if line and line[0] != "#")
    return book_of((label, text) for label, _, text in rows)
