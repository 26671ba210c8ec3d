"""The question put to the postflop solver: cards, betting and payoffs."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from xlodds.arrays import Floats
from xlodds.errors import ImpossibleDealError, LimitError, OddsError
from xlodds.poker.cards import Cards, cards_text
from xlodds.poker.hands import COMBO_CARDS
from xlodds.poker.ranges import Range
from xlodds.poker.streets import FLOP, RIVER, Street
from xlodds.solvers.postflop.lines import ANY_CARD, Path, Point
from xlodds.solvers.postflop.payoffs import Payoff, Payoffs, PrizePayoffs
from xlodds.solvers.postflop.sizes import PLAYERS
from xlodds.solvers.postflop.tree import Betting, Node, Tree, tree_of

Method = Literal["full", "quick"]

DEFAULT_ACCURACY, RIVER_ACCURACY = 0.005, 0.0005
# The solver takes blocked hands from a total, in 32-bit floats. What is left must not be rounding.
LEAST_UNBLOCKED = 1e-4
LEAST_WEIGHT = 1e-9  # of the heaviest combo's. A lighter one would be lost in rounding
TRACE = LEAST_WEIGHT / 2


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

    @property
    def can_meet(self) -> bool:
        try:
            return bool(self.live_ranges)
        except OddsError:
            return False


class Lock(NamedTuple):
    path: Path
    hands: str | Range | None  # a range, a filter such as "top pair+", or None for them all
    move: int
    frequency: float


class Entry(NamedTuple):
    """The action by which a player came into a subgame. His range there may have room for more."""

    player: int
    arriving: Range
    outside: tuple[float, ...]  # by combo: the payoff of its best play before that action
    slack: float  # a gain or loss beside that, which is too small to act on


@dataclass(frozen=True)
class PostflopSpot:
    cards: SpotCards
    betting: Betting
    payoffs: Payoffs
    locks: tuple[Lock, ...] = ()
    stays: int | None = None  # the player who keeps his equilibrium play, but for his locks
    asked_accuracy: float | None = None
    method: Method = "full"
    is_derived: bool = False  # from another spot, so a lock may find none of its hands here
    entry: Entry | None = None
    watched: Range | None = None  # hands that have an EV wherever they could be held, even if never
    stacks: tuple[float, float] | None = None  # each player's own, or else both have the betting's

    def on(self, board: Cards) -> "PostflopSpot":
        return replace(self, cards=replace(self.cards, board=board))

    def continued(
        self, point: Point, ranges: tuple[Range, Range], entry: Entry | None
    ) -> "PostflopSpot":
        """The subgame that starts at a point, with the ranges that arrive there."""
        board = self.board + point.dealt
        locks = (
            lock._replace(path=lock.path[len(point.path) :])
            for lock in self.locks
            if len(lock.path) >= len(point.path)
            and all(
                its in (step, ANY_CARD) for its, step in zip(lock.path, point.path, strict=False)
            )
        )
        return replace(
            self,
            cards=SpotCards(ranges, board),
            betting=replace(self.betting, start=point.node.as_start),
            locks=tuple(locks),
            asked_accuracy=None if len(board) == RIVER else max(self.accuracy, RIVER_ACCURACY),
            is_derived=True,
            entry=entry,
        )

    @property
    def board(self) -> Cards:
        return self.cards.board

    @property
    def street(self) -> Street:
        """A spot with no board is one that is still to be put `on` a flop."""
        return Street(len(self.board) or FLOP)

    @property
    def ranges(self) -> tuple[Range, Range]:
        return self.cards.live_ranges

    @cached_property
    def valued_ranges(self) -> tuple[Range, Range]:
        """With a trace of the watched hands, which gives them a place in the solver's tables."""
        if not self.watched:
            return self.ranges
        trace = TRACE * np.sign(self.watched.without(self.board).weights)
        oop, ip = (Range(np.maximum(each.weights, trace * each.max_weight)) for each in self.ranges)
        return oop, ip

    @property
    def tree(self) -> Tree:
        return tree_of(self.betting, self.street)

    @property
    def accuracy(self) -> float:
        usual = RIVER_ACCURACY if len(self.board) == RIVER else DEFAULT_ACCURACY
        return self.asked_accuracy or usual

    @property
    def tolerated(self) -> float:
        """With prizes CFR may stall short of a river's fine default, which nobody asked for."""
        return self.asked_accuracy or (DEFAULT_ACCURACY if self.has_prizes else self.accuracy)

    @property
    def is_quick(self) -> bool:
        """Only a flop has anything to gain by the quick method."""
        return self.method == "quick" and self.street == FLOP

    @property
    def has_prizes(self) -> bool:
        return isinstance(self.payoffs, PrizePayoffs)

    @property
    def measure(self) -> str:
        """What the accuracy is a share of."""
        return "what the pot is worth" if self.has_prizes else "the pot"

    def paid(self, matched: float, player: int) -> Payoff:
        return self.payoffs.of_ending(self.betting.pot, matched, player)

    def giving_up(self, node: Node, player: int) -> float:
        """The payoff of leaving the pot at a node to the opponent, from which EV is counted."""
        return self.paid(node.put_in(player), player).lose

    def pot_worth(self, node: Node, player: int) -> float:
        """What taking the pot at a node would add to that."""
        return self.payoffs.pot_worth(self.betting.pot_at(node), node.put_in(player), player)

    def swing(self, player: int) -> float:
        """What the pot is worth once both are all in."""
        pot, stack = self.betting.pot, self.betting.stack
        return self.payoffs.pot_worth(pot + 2 * stack, stack, player)

    @cached_property
    def in_full(self) -> str:
        """Text that differs whenever the answer may. A range's own text rounds its weights."""
        locks = [lock._replace(hands=_in_full(lock.hands)) for lock in self.locks]
        cards = *map(_in_full, self.ranges), self.board
        entry = self.entry and (self.entry.player, _in_full(self.entry.arriving), *self.entry[2:])
        accuracies = self.accuracy, self.tolerated
        options = self.stays, accuracies, self.is_quick, entry, _in_full(self.watched)
        return repr((cards, self.betting, self.payoffs, locks, options))


def _in_full(hands: str | Range | None) -> str | None:
    return hands.weights.tobytes().hex() if isinstance(hands, Range) else hands


def unblocked(reach: Floats, least: float = LEAST_UNBLOCKED) -> Floats:
    """For each combo, the reach that shares no card with it. Too little to tell from none is 0."""
    by_card = np.bincount(COMBO_CARDS.ravel(), reach.repeat(2), 52)
    left = reach.sum() - by_card[COMBO_CARDS[:, 0]] - by_card[COMBO_CARDS[:, 1]] + reach
    return np.where(left > least * reach.sum(), left, 0)


def pairs_that_fit(oop: Floats, ip: Floats) -> float:
    """The weight of the pairs of combos that share no card."""
    return float((oop * unblocked(ip)).sum())
