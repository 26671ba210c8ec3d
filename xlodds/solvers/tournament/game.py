"""The rules of a push-or-fold table: what is posted, and who has a choice.

Here the players are numbered from 0 in the order that they go all in or fold, and empty seats are
left out. A player who has opened with a raise decides last, so he has the last number.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from xlodds.arrays import Floats
from xlodds.poker.hands import CLASS_SIZES
from xlodds.solvers.tournament.kernels.deals import spot_number

ROUNDING = 1e-12  # 0.3 − 0.2 − 0.1 must leave no chips

Item = TypeVar("Item")


class Blinds(NamedTuple):
    small: float
    big: float
    ante: float = 0.0
    big_blind_ante: float = 0.0


class OpenRaise(NamedTuple):
    folded: int  # how many players had their turn before it
    amount: float
    hands: tuple[float, ...]  # how often each starting hand makes it


class Spot(NamedTuple):
    """A player's turn to act, after the players in `against` have gone all in."""

    player: int
    against: tuple[int, ...]

    @property
    def number(self) -> int:
        """The spot's row in a strategy."""
        return spot_number(self.player, sum(1 << other for other in self.against))


@dataclass(frozen=True)
class PushGame:
    stacks: tuple[float, ...]
    blinds: Blinds
    prizes: tuple[float, ...] | None  # one for each place in the field, or None if chips count
    bounties: tuple[float, ...]
    others: tuple[float, ...] = ()  # the stacks at other tables
    bounty_pool: float = 0
    open_raise: OpenRaise | None = None

    def opened(self, raiser: int, amount: float, hands: tuple[float, ...]) -> "PushGame":
        return replace(
            self,
            stacks=moved_last(self.stacks, raiser),
            bounties=moved_last(self.bounties, raiser),
            open_raise=OpenRaise(raiser, amount, hands),
        )

    @property
    def players(self) -> int:
        return len(self.stacks)

    @property
    def left(self) -> int:
        """The players at every table."""
        return self.players + len(self.others)

    @cached_property
    def all_chips(self) -> float:
        return sum(self.stacks) + sum(self.others)

    @cached_property
    def big_blind_worth(self) -> float:
        """A big blind's share of all that is still to be played for."""
        prizes = sum(prize - min(self.prizes) for prize in self.prizes) if self.prizes else None
        at_stake = self.all_chips if prizes is None else prizes
        bounties = max(self.bounty_pool, sum(self.bounties))
        return (at_stake + bounties) * self.blinds.big / self.all_chips

    @cached_property
    def held(self) -> Floats:
        """For each player, the weight of each starting hand before anyone goes all in or folds."""
        weights = np.ones((self.players, len(CLASS_SIZES)))
        if self.open_raise:
            weights[-1] = self.open_raise.hands
        return weights

    @cached_property
    def posted(self) -> Floats:
        """Each player's ante and blind or raise, as far as their stack goes."""
        bets = np.zeros(self.players)
        bets[self._blind_players] = self.blinds.small, self.blinds.big
        if self.open_raise:
            bets[-1] = self.open_raise.amount
        return np.minimum(self.blinds.ante + bets, self.stacks)

    @cached_property
    def dead_money(self) -> Floats:
        """The big-blind ante. It is paid after the blind, and nobody has to match it."""
        paid, big = np.zeros(self.players), self._blind_players[1]
        paid[big] = min(self.blinds.big_blind_ante, self.stacks[big] - self.posted[big])
        return paid

    @cached_property
    def stakes(self) -> Floats:
        """What each player bets by going all in. Stakes that differ only by rounding are equal."""
        stakes: Floats = self.stacks - self.dead_money
        for amount in *self.posted, *self.stacks:
            stakes[np.isclose(stakes, amount, ROUNDING, 0)] = amount
        return stakes

    def is_all_in_by_posting(self, player: int) -> bool:
        return bool(self.stakes[player] <= self.posted[player])

    def is_raiser(self, player: int) -> bool:
        return bool(self.open_raise) and player == self.players - 1

    def has_folded(self, player: int) -> bool:
        """Whether the player gave up any two cards before the raise."""
        is_earlier = self.open_raise is not None and player < self.open_raise.folded
        return is_earlier and not self.is_all_in_by_posting(player)

    def has_choice(self, spot: Spot) -> bool:
        """A player stays in for free with no chips left, or with nobody able to bet any more."""
        if self.has_folded(spot.player) or self.is_all_in_by_posting(spot.player):
            return False
        rivals = [*spot.against, *range(spot.player + 1, self.players)]
        return any(self.stakes[rivals] > self.posted[spot.player])

    def is_unopposed(self, spot: Spot) -> bool:
        """Everyone has folded to the last player: the big blind has a walk, or the raise wins."""
        return spot == Spot(self.players - 1, ())

    @cached_property
    def spots(self) -> list[Spot]:
        """Every spot that the rules allow, in order of action."""
        spots, histories = [], [Spot(0, ()).against]
        for player in range(self.players):
            turns = [Spot(player, against) for against in histories]
            spots += sorted(turns, key=lambda spot: (len(spot.against), spot.against))
            histories = [after for spot in turns for after in self.continuations(spot)]
        return spots

    @cached_property
    def choices(self) -> list[Spot]:
        return list(filter(self.has_choice, self.spots))

    @cached_property
    def listed_spots(self) -> list[Spot]:
        """The rows of the table of ranges: any raise, and the spots after up to two all-ins."""
        return [Spot(self.players - 1, ())] * bool(self.open_raise) + [
            spot
            for spot in self.spots
            if sum(not self.is_all_in_by_posting(other) for other in spot.against) <= 2
            and not (self.is_unopposed(spot) or self.has_folded(spot.player))
        ]

    def endings(self) -> list[tuple[int, ...]]:
        """Every set of players that can be left in at the end."""
        last_turns = (spot for spot in self.spots if spot.player == self.players - 1)
        return [after for spot in last_turns for after in self.continuations(spot)]

    def continuations(self, spot: Spot) -> Iterator[tuple[int, ...]]:
        """Who can be all in once the player has acted."""
        if not self.has_folded(spot.player):
            yield (*spot.against, spot.player)
        if self.has_folded(spot.player) or self.has_choice(spot):
            yield spot.against

    @cached_property
    def _blind_players(self) -> list[int]:
        order = tuple(range(self.players))
        if self.open_raise:
            order = moved_last(order, self.open_raise.folded)
        return [order.index(self.players - 2), order.index(self.players - 1)]


def moved_last(items: tuple[Item, ...], place: int) -> tuple[Item, ...]:
    return (*items[:place], *items[place + 1 :], items[place])
