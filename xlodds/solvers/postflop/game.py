"""A spot made ready for the kernels, and their numbers turned back into combos and chips."""

from functools import cached_property
from typing import Any

import numpy as np

from xlodds.arrays import Integers
from xlodds.poker.cards import Cards
from xlodds.solvers.postflop.hand_tables import HandTables
from xlodds.solvers.postflop.kernels.sixteens import WIDTH
from xlodds.solvers.postflop.kernels.structs import Memory, Task
from xlodds.solvers.postflop.layout import Layout
from xlodds.solvers.postflop.locks import locked_nodes
from xlodds.solvers.postflop.runouts import Runouts
from xlodds.solvers.postflop.spot import PostflopSpot, unblocked
from xlodds.solvers.postflop.tree import IP, OOP
from xlodds.solvers.postflop.walker import WalkedRows, Walker

HEADROOM = 8  # between the largest value and the largest compact regret
RAREST = 0.1  # of the accuracy: an action that is taken less often counts as never taken


class PostflopGame:
    """Each part is made when it is first needed, so that a bad line or a huge spot fails soon."""

    def __init__(self, spot: PostflopSpot) -> None:
        self.spot, self.tree = spot, spot.tree
        self._locks = locked_nodes(spot, self.tree)
        # In the kernels the heaviest combo of each range has a reach of 1, and a chip is small.
        self._weights = [hands.weights / hands.max_weight for hands in spot.ranges]
        most = (spot.betting.pot + 2 * spot.betting.stack) * max(
            weights.sum() for weights in self._weights
        )
        self.chip = float(1 / (HEADROOM * most))
        self._deals = (self._weights[OOP] * unblocked(self._weights[IP], least=0)).sum()

    def __reduce__(self) -> tuple[Any, ...]:
        return PostflopGame, (self.spot,)

    @cached_property
    def runouts(self) -> Runouts:
        return Runouts(self.spot, self._locks)

    @cached_property
    def actions(self) -> Integers:
        """How many each player has on each street, over all its betting lines."""
        actions = np.zeros((len(self.tree.streets), 2), np.int64)
        for depth, rounds in enumerate(self.tree.streets):
            for player in OOP, IP:
                nodes = (node for each in rounds for node in each if node.player == player)
                actions[depth, player] = sum(len(node.moves) for node in nodes)
        return actions

    @cached_property
    def numbers_stored(self) -> Integers:
        """For each solved board and player: how many regrets there are, and as many averages."""
        solved = self.runouts.solved
        hands = -(-self.runouts.hand_counts[solved] // WIDTH) * WIDTH
        return np.asarray(self.actions[self.runouts.depths[solved]] * hands)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.tree, self.spot.payoffs, int(self.runouts.hand_counts.max()), self.chip)

    @cached_property
    def tables(self) -> HandTables:
        return HandTables(
            self.runouts, self.layout, self._weights, self._locks, self.numbers_stored
        )

    @cached_property
    def walker(self) -> Walker:
        return Walker(self.layout, self.tables)

    def rows(
        self,
        mode: int,
        hero: int,
        memory: Memory,
        threads: int | None,
        dealt: Cards,
        group: int,
    ) -> WalkedRows:
        """Play the average strategy, or let the hero respond to it."""
        return self.walker.rows(self._task(mode, hero), memory, threads, dealt, group)

    def value(self, mode: int, hero: int, memory: Memory, threads: int | None) -> float:
        """The hero's EV at the start."""
        row = self.walker.starting_values(self._task(mode, hero), memory, threads)
        values = self.tables.by_combo(row, (), hero)
        return float((self._weights[hero] * values).sum() / self._deals / self.chip)

    def _task(self, mode: int, hero: int) -> Task:
        return Task(mode, hero, rarest=RAREST * self.spot.accuracy)
