"""What each way that a hand can end pays, in chips or in prize money."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from xlodds.study.exponential import exp_and_expm1
from xlodds.study.icm_integral import prizes_beside

REMEMBERED_FIELDS = 16


class Payoff(NamedTuple):
    """What a player ends with, less what he would have by giving up at the start of the spot."""

    win: float
    tie: float
    lose: float


@dataclass(frozen=True)
class ChipPayoffs:
    rake: float = 0
    rake_cap: float = math.inf

    def of_ending(self, starting_pot: float, matched: float, player: int) -> Payoff:
        """`matched` is what each player has put in, without any bet that was not called."""
        pot = starting_pot + 2 * matched
        pot -= min(self.rake * pot, self.rake_cap)
        return Payoff(pot - matched, pot / 2 - matched, -matched)

    def pot_worth(self, pot: float, put_in: float, player: int) -> float:
        """Taking a pot less giving it up, for a player who has put in so much. Rake aside."""
        return pot

    def constant_sum(self, starting_pot: float) -> float | None:
        """What the two players' payoffs always add up to, if they do."""
        return None if self.rake else starting_pot


@dataclass(frozen=True)
class PrizePayoffs:
    """Each ending pays the ICM of all the stacks. The methods are those of `ChipPayoffs`."""

    stacks: tuple[float, float]  # behind, at the start of the spot
    pot: float
    others: tuple[float, ...]
    prizes: tuple[float, ...]  # one for each player who is left

    def of_ending(self, starting_pot: float, matched: float, player: int) -> Payoff:
        stack, equity = self.stacks[player], self._field.equity
        gains = starting_pot + matched, starting_pot / 2, -matched
        return Payoff(*(equity(stack + gain) - equity(stack) for gain in gains))

    def pot_worth(self, pot: float, put_in: float, player: int) -> float:
        behind = self.stacks[player] - put_in
        return self._field.equity(behind + pot) - self._field.equity(behind)

    def constant_sum(self, starting_pot: float) -> float | None:
        """None, since a large pot moves prize money to the players who are not in it."""
        return None

    @cached_property
    def _field(self) -> "_Field":
        return _shared_field(sum(self.stacks) + self.pot, self.others, self.prizes)


Payoffs = ChipPayoffs | PrizePayoffs


class _Field:
    """The integral of `study/icm_integral.py`, for each way that two players can share some chips.

    The others' stacks never change, so they are folded into the prizes once. Equity is counted
    from the last prize, which is the one that a player takes if he busts: only one of the two can.
    """

    def __init__(self, chips: float, others: tuple[float, ...], prizes: tuple[float, ...]) -> None:
        self._chips, self._all_chips = chips, chips + sum(others)
        # Whoever arrives last wins nothing, so the integral need not wait for the shorter stack.
        slowest = min([chips / 2, *others]) / self._all_chips
        self._times, by_arrivals = prizes_beside(
            np.array(others) / self._all_chips, np.array(prizes) - prizes[-1], slowest
        )
        self._if_ahead, self._if_behind, *_ = np.pad(by_arrivals, [(0, 1), (0, 0)])
        self._known: dict[float, float] = {}

    def equity(self, stack: float) -> float:
        if stack not in self._known:
            rates = np.array([[stack], [self._chips - stack]]).clip(0) / self._all_chips
            hazards = rates * self._times
            running, change = exp_and_expm1(-hazards)
            prize = self._if_ahead * running[1] - self._if_behind * change[1]
            self._known[stack] = math.fsum((hazards[0] * running[0] * prize).tolist())
        return self._known[stack]


_shared_field = lru_cache(REMEMBERED_FIELDS)(_Field)  # since each formula reads its spot afresh
