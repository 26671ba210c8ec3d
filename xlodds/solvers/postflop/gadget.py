"""Keeping a re-solve safe, by the gadget game of Burch, Johanson and Bowling (2014).

The best reply to the range that arrives may be easy to exploit. If a rare raise happens to be all
nuts, that reply is to fold, and then any hand would gain by raising. So during the solve, hands may
join the range where that gains over their play before it, and leave it where that loses. The
reply then gives them no reason to, as an equilibrium's does.
"""

import numpy as np

from xlodds.arrays import Singles
from xlodds.solvers.postflop.game import PostflopGame
from xlodds.solvers.postflop.kernels.structs import BEST_RESPONSE, Memory, Task
from xlodds.solvers.postflop.spot import Entry, unblocked

MOST_LEAVING = 0.5  # of a hand's weight, so that some range is always left
MOST_SLACKS = 3  # that a hand may still have to gain at the end
LEAST_MOVED, ALL_MOVED = 1e-3, 0.9  # what the first iterations tried never quite fades

_DIRECTIONS = np.array([[1], [-1]], np.float32)


class Gadget:
    """Regret matching, in the kernels' rows and units. Arrays are for joining, then for leaving."""

    def __init__(self, game: PostflopGame, entry: Entry, memory: Memory) -> None:
        self.player, self._reach = entry.player, memory.starting_reach[entry.player]
        self._game, self._memory = game, memory
        hands, other = (game.spot.ranges[each] for each in (self.player, 1 - self.player))
        met = unblocked(other.weights / other.max_weight, least=0) * game.scales[self.player]
        self._arriving, self._outside, self._slack = (
            game.tables.as_row(each, (), self.player)
            for each in (
                entry.arriving.weights / hands.max_weight,
                np.array(entry.outside) * met,
                entry.slack * met,
            )
        )
        self._room = np.array([self._reach - self._arriving, MOST_LEAVING * self._arriving])
        self._regrets = np.zeros((2, *self._room.shape), np.float32)  # of moving, and of not
        self._moving, self._average = np.zeros_like(self._room), np.zeros_like(self._room)

    def play(self, task: Task) -> None:
        """Before a pass in which the player is the villain."""
        self._move(self._moving)
        self._average = self._moving + (self._average - self._moving) * task.average_discount

    def learn(self, task: Task, values: Singles) -> None:
        """After a pass in which he is the hero."""
        gains = self._gains(values)
        discounts = np.where(self._regrets > 0, task.positive_discount, task.negative_discount)
        self._regrets *= discounts.astype(np.float32)
        self._regrets += gains * (1 - self._moving), -gains * self._moving
        move, stay = np.maximum(self._regrets, 0)
        self._moving = np.divide(move, move + stay, out=np.zeros_like(move), where=move > 0)

    def play_average(self) -> None:
        self._move(self._average * (self._average > LEAST_MOVED))

    def play_arriving(self) -> None:
        self._reach[:] = self._arriving

    def is_settled(self, threads: int | None) -> bool:
        """Whether no hand that could still move would gain much by it."""
        best = self._game.walker.starting_values(
            Task(BEST_RESPONSE, self.player), self._memory, threads
        )
        tempted = self._gains(best) > MOST_SLACKS * self._slack
        return not tempted[self._average < ALL_MOVED].any()

    def _gains(self, values: Singles) -> Singles:
        return np.where(self._room > 0, _DIRECTIONS * (values - self._outside) - self._slack, 0)

    def _move(self, shares: Singles) -> None:
        joining, leaving = self._room * shares
        self._reach[:] = self._arriving + joining - leaving
