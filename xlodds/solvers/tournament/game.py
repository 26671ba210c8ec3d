"""The rules of a push-or-fold table: what is posted, and who has a choice.

Here the players are numbered from 0 in order of action, and empty seats are left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats
from xlodds.solvers.tournament.kernels.deals import spot_number

ROUNDING = 1e-12  # 0.3 − 0.2 − 0.1 must leave no chips


class Blinds(NamedTuple):
    small: float
    big: float
    ante: float = 0
    big_blind_ante: float = 0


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
    prizes: tuple[float, ...] | None  # one for each place, or None if chips count
    bounties: tuple[float, ...]

    @property
    def players(self) -> int:
        return len(self.stacks)

    @cached_property
    def posted(self) -> Floats:
        """Each player's ante and blind, as far as their stack goes."""
        owed = np.full(self.players, self.blinds.ante, np.float64)
        owed[-2:] += self.blinds.small, self.blinds.big
        return np.minimum(owed, self.stacks)

    @cached_property
    def dead_money(self) -> Floats:
        """The big-blind ante. It is paid after the blind, and nobody has to match it."""
        paid = np.zeros(self.players)
        paid[-1] = min(self.blinds.big_blind_ante, self.stacks[-1] - self.posted[-1])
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

    def has_choice(self, spot: Spot) -> bool:
        """A player stays in for free with no chips left, or with nobody able to bet any more."""
        rivals = [*spot.against, *range(spot.player + 1, self.players)]
        can_be_raised = any(self.stakes[rivals] > self.posted[spot.player])
        return can_be_raised and not self.is_all_in_by_posting(spot.player)

    def is_walk(self, spot: Spot) -> bool:
        return spot == Spot(self.players - 1, ())

    def is_listed(self, spot: Spot) -> bool:
        """Whether the table of ranges has a row for the spot."""
        pushed = sum(not self.is_all_in_by_posting(other) for other in spot.against)
        return pushed <= 2 and not self.is_walk(spot)

    @cached_property
    def spots(self) -> list[Spot]:
        """Every spot that the rules allow, in order of action."""
        spots, histories = [], [Spot(0, ()).against]
        for player in range(self.players):
            turns = [Spot(player, against) for against in histories]
            spots += sorted(turns, key=lambda spot: (len(spot.against), spot.against))
            histories = [after for spot in turns for after in self._continuations(spot)]
        return spots

    @cached_property
    def choices(self) -> list[Spot]:
        return list(filter(self.has_choice, self.spots))

    def endings(self) -> list[tuple[int, ...]]:
        """Every set of players that can be left in at the end."""
        last_turns = (spot for spot in self.spots if spot.player == self.players - 1)
        return [after for spot in last_turns for after in self._continuations(spot)]

    def _continuations(self, spot: Spot) -> Iterator[tuple[int, ...]]:
        yield (*spot.against, spot.player)
        if self.has_choice(spot):
            yield spot.against
