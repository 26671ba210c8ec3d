"""The question put to the postflop solver, checked."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np

from xlodds.arrays import Floats
from xlodds.errors import ImpossibleDealError, LimitError, UnreadableError, blaming, quoted
from xlodds.poker.amounts import checked_amount
from xlodds.poker.cards import Cards, CardsLike, cards_text, read_board
from xlodds.poker.hands import COMBO_CARDS
from xlodds.poker.ranges import Range, RangeLike, read_range
from xlodds.poker.typed_text import plain, read_flag, read_number
from xlodds.solvers.postflop.sizes import PLAYERS, Sizes, SizesLike, read_sizes

DEFAULT_ACCURACY, RIVER_ACCURACY = 0.005, 0.0005
# The solver takes blocked hands from a total, in 32-bit floats. What is left must not be rounding.
LEAST_UNBLOCKED = 1e-4
LEAST_WEIGHT = 1e-9  # of the heaviest combo's. A lighter one would be lost in rounding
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


class Lock(NamedTuple):
    line: str
    hands: str | Range  # a range, or a filter such as "top pair+"
    action: str
    frequency: float


@dataclass(frozen=True)
class PostflopSpot:
    ranges: tuple[Range, Range]
    board: Cards
    pot: float
    stack: float
    bets: Sizes
    raises: Sizes
    donk_bets: bool
    all_in_threshold: float
    rake: float
    rake_cap: float | None
    locks: tuple[Lock, ...]
    accuracy: float

    @property
    def in_full(self) -> str:
        """Text that differs whenever the spot does. A range's own text rounds its weights."""
        ranges = [*self.ranges, *(hands for _, hands, *_ in self.locks if isinstance(hands, Range))]
        others = [getattr(self, field.name) for field in fields(self)[1:]]
        return repr([each.weights.tobytes() for each in ranges] + others)


def read_spot(
    oop: RangeLike,
    ip: RangeLike,
    board: CardsLike,
    pot: float,
    stack: float,
    bets: SizesLike = None,
    raises: SizesLike = None,
    donk_bets: bool | str = True,
    all_in_threshold: float | str = 0,
    rake: float | str = 0,
    rake_cap: float | None = None,
    locks: Iterable[Iterable[Any]] | None = None,
    accuracy: float | str | None = None,
) -> PostflopSpot:
    cards = read_board(board)
    if len(cards) < 3:
        raise UnreadableError(f"The solver needs a board of 3 to 5 cards, not {len(cards)}.")
    pot, stack = checked_amount("The pot", pot), checked_amount("The stack", stack)
    if not pot or not stack:
        raise LimitError(f"The {'stack' if pot else 'pot'} must be more than 0.")
    if stack > DEEPEST_STACK * pot:
        raise LimitError(f"The stack can be at most {DEEPEST_STACK:,} times the pot.")
    if accuracy is None:
        accuracy = RIVER_ACCURACY if len(cards) == 5 else DEFAULT_ACCURACY
    return PostflopSpot(
        _ranges_that_meet([oop, ip], cards),
        cards,
        pot,
        stack,
        read_sizes(bets, "bets"),
        read_sizes(raises, "raises"),
        read_flag(donk_bets),
        ALL_IN_THRESHOLD.read(all_in_threshold),
        RAKE.read(rake),
        None if rake_cap is None else checked_amount("The rake cap", rake_cap),
        tuple(_lock(number, row) for number, row in enumerate(() if locks is None else locks, 1)),
        ACCURACY.read(accuracy),
    )


def unblocked(reach: Floats, least: float = LEAST_UNBLOCKED) -> Floats:
    """For each combo, the reach that shares no card with it. Too little to tell from none is 0."""
    by_card = np.bincount(COMBO_CARDS.ravel(), reach.repeat(2), 52)
    left = reach.sum() - by_card[COMBO_CARDS[:, 0]] - by_card[COMBO_CARDS[:, 1]] + reach
    return np.where(left > least * reach.sum(), left, 0)


def _ranges_that_meet(given: list[RangeLike], board: Cards) -> tuple[Range, Range]:
    """Without the combos that the board, or all of the other range, blocks."""
    weights = []
    for player, hands in zip(PLAYERS, given, strict=True):
        with blaming(player):
            whole = read_range(hands)
        live = whole.without(board).weights
        weights.append(live * (live >= LEAST_WEIGHT * live.max()))
        if not weights[-1].any():
            why = f"has no hand left on {cards_text(board)}" if whole.count else "is empty"
            raise ImpossibleDealError(f"{player}'s range {why}.")
    oop, ip = weights
    oop, ip = oop * (unblocked(np.sign(ip)) > 0), ip * (unblocked(np.sign(oop)) > 0)
    if not oop.any():
        raise ImpossibleDealError("The ranges cannot meet: each pair of their hands shares a card.")
    if (oop / oop.sum() * unblocked(ip / ip.sum())).sum() < 10 * LEAST_UNBLOCKED:
        raise LimitError(
            "The ranges almost never meet: take out the hands that block nearly all of the other's."
        )
    return Range(oop), Range(ip)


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
