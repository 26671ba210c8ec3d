"""Reading and checking a postflop spot, before any work starts."""

import math
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from xlodds.errors import LimitError, UnreadableError, blaming, quoted
from xlodds.poker.amounts import checked_amount
from xlodds.poker.cards import CardsLike, read_board
from xlodds.poker.ranges import Range, RangeLike, read_range
from xlodds.poker.typed_text import plain, read_flag, read_number
from xlodds.solvers.postflop.payoffs import ChipPayoffs
from xlodds.solvers.postflop.sizes import SizesLike, read_sizes
from xlodds.solvers.postflop.spot import Lock, PostflopSpot, SpotCards
from xlodds.solvers.postflop.tree import Betting

DEEPEST_STACK = 1000  # pots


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


def read_spot(
    oop: RangeLike,
    ip: RangeLike,
    board: CardsLike,
    pot: float,
    stack: float,
    *,
    bets: SizesLike = None,
    raises: SizesLike = None,
    donk_bets: bool | str = True,
    all_in_threshold: float | str = 0,
    rake: float | str = 0,
    rake_cap: float | None = None,
    locks: Iterable[Iterable[Any]] | None = None,
    accuracy: float | str | None = None,
) -> PostflopSpot:
    dealt = read_board(board)
    if len(dealt) < 3:
        raise UnreadableError(f"The solver needs a board of 3 to 5 cards, not {len(dealt)}.")
    pot, stack = checked_amount("The pot", pot), checked_amount("The stack", stack)
    if not pot or not stack:
        raise LimitError(f"The {'stack' if pot else 'pot'} must be more than 0.")
    if stack > DEEPEST_STACK * pot:
        raise LimitError(f"The stack can be at most {DEEPEST_STACK:,} times the pot.")
    cards = SpotCards((_range("OOP", oop), _range("IP", ip)), dealt)
    _ = cards.live_ranges  # which refuses ranges that cannot meet
    betting = Betting(
        pot,
        stack,
        read_sizes(bets, "bets"),
        read_sizes(raises, "raises"),
        read_flag(donk_bets),
        ALL_IN_THRESHOLD.read(all_in_threshold),
    )
    cap = math.inf if rake_cap is None else checked_amount("The rake cap", rake_cap)
    return PostflopSpot(
        cards,
        betting,
        ChipPayoffs(RAKE.read(rake), cap),
        tuple(_lock(number, row) for number, row in enumerate(() if locks is None else locks, 1)),
        None if accuracy is None else ACCURACY.read(accuracy),
    )


def _range(player: str, hands: RangeLike) -> Range:
    with blaming(player):
        return read_range(hands)


def _lock(number: int, row: Iterable[Any]) -> Lock:
    cells = list(row) if isinstance(row, tuple | list) else []
    if len(cells) != len(Lock._fields):
        raise UnreadableError(f"Lock {number} needs a line, hands, an action and its frequency.")
    line, hands, action, frequency = cells
    if hands is None or (isinstance(hands, str) and not hands.strip()):
        hands = "random"
    with blaming(f"Lock {number}"):
        share = FREQUENCY.read(1 if frequency is None else frequency)
    return Lock(
        "" if line is None else str(line),
        hands if isinstance(hands, str) else read_range(hands),
        "" if action is None else str(action),
        share,
    )
