"""The question put to the postflop solver: cards, betting and payoffs."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats
from xlodds.errors import ImpossibleDealError, LimitError
from xlodds.poker.cards import Cards, cards_text
from xlodds.poker.hands import COMBO_CARDS
from xlodds.poker.ranges import Range
from xlodds.poker.streets import Street
from xlodds.solvers.postflop.payoffs import ChipPayoffs
from xlodds.solvers.postflop.sizes import PLAYERS
from xlodds.solvers.postflop.tree import Betting, Tree, tree_of

DEFAULT_ACCURACY, RIVER_ACCURACY = 0.005, 0.0005
# The solver takes blocked hands from a total, in 32-bit floats. What is left must not be rounding.
LEAST_UNBLOCKED = 1e-4
LEAST_WEIGHT = 1e-9  # of the heaviest combo's. A lighter one would be lost in rounding


@dataclass(frozen=True)
class SpotCards:
    ranges: tuple[Range, Range]  # whole, with the combos that this board blocks
    board: Cards

    @cached_property
    def live_ranges(self) -> tuple[Range, Range]:
        """Without the combos that the board, or all of the other range, blocks."""
        weights = []
        for player, whole in zip(PLAYERS, self.ranges, strict=True):
            live = whole.without(self.board).weights
            if not live.any():
                why = f"has no hand left on {cards_text(self.board)}" if whole.count else "is empty"
                raise ImpossibleDealError(f"{player}'s range {why}.")
            weights.append(live * (live >= LEAST_WEIGHT * live.max()))
        oop, ip = weights
        oop, ip = oop * (unblocked(np.sign(ip)) > 0), ip * (unblocked(np.sign(oop)) > 0)
        if not oop.any():
            raise ImpossibleDealError(
                "The ranges cannot meet: each pair of their hands shares a card."
            )
        if (oop / oop.sum() * unblocked(ip / ip.sum())).sum() < 10 * LEAST_UNBLOCKED:
            raise LimitError(
                "The ranges almost never meet: "
                "take out the hands that block nearly all of the other's."
            )
        return Range(oop), Range(ip)


class Lock(NamedTuple):
    line: str
    hands: str | Range  # a range, or a filter such as "top pair+"
    action: str
    frequency: float


@dataclass(frozen=True)
class PostflopSpot:
    cards: SpotCards
    betting: Betting
    payoffs: ChipPayoffs
    locks: tuple[Lock, ...] = ()
    asked_accuracy: float | None = None

    def on(self, board: Cards) -> "PostflopSpot":
        return replace(self, cards=replace(self.cards, board=board))

    @property
    def board(self) -> Cards:
        return self.cards.board

    @property
    def ranges(self) -> tuple[Range, Range]:
        return self.cards.live_ranges

    @property
    def tree(self) -> Tree:
        return tree_of(self.betting, Street(len(self.board)))

    @property
    def accuracy(self) -> float:
        return self.asked_accuracy or (RIVER_ACCURACY if len(self.board) == 5 else DEFAULT_ACCURACY)

    @property
    def in_full(self) -> str:
        """Text that differs whenever the answer may. A range's own text rounds its weights."""
        locks = [lock._replace(hands=_in_full(lock.hands)) for lock in self.locks]
        ranges = list(map(_in_full, self.ranges))
        return repr((ranges, self.board, self.betting, self.payoffs, locks, self.accuracy))


def _in_full(hands: str | Range) -> str:
    return hands.weights.tobytes().hex() if isinstance(hands, Range) else hands


def unblocked(reach: Floats, least: float = LEAST_UNBLOCKED) -> Floats:
    """For each combo, the reach that shares no card with it. Too little to tell from none is 0."""
    by_card = np.bincount(COMBO_CARDS.ravel(), reach.repeat(2), 52)
    left = reach.sum() - by_card[COMBO_CARDS[:, 0]] - by_card[COMBO_CARDS[:, 1]] + reach
    return np.where(left > least * reach.sum(), left, 0)
