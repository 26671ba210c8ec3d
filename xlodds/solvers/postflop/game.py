"""A spot made ready for the kernels, and their numbers turned back into combos and money."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np

from xlodds.arrays import Floats, Integers, Singles
from xlodds.poker.cards import Cards
from xlodds.solvers.postflop.coarse_rivers import CLASSES, NO_BUCKETS, buckets_of
from xlodds.solvers.postflop.hand_tables import HandTables
from xlodds.solvers.postflop.kernels.sixteens import WIDTH
from xlodds.solvers.postflop.kernels.structs import EVALUATE, Buckets, Memory, Task
from xlodds.solvers.postflop.layout import Layout
from xlodds.solvers.postflop.lines import Point
from xlodds.solvers.postflop.locks import LockedNode, locked_nodes
from xlodds.solvers.postflop.runouts import Runouts
from xlodds.solvers.postflop.spot import PostflopSpot, unblocked
from xlodds.solvers.postflop.tree import IP, OOP
from xlodds.solvers.postflop.walker import WalkedRows, Walker

HEADROOM = 8  # between the largest value and the largest compact regret
RAREST = 0.1  # of the accuracy: an action that is taken less often counts as never taken


Part = TypeVar("Part")


class Lazy(Generic[Part]):
    """Like `cached_property`, which in Python 3.11 makes all instances wait for any one."""

    def __init__(self, make: Callable[[Any], Part]) -> None:
        self._make = make

    def __get__(self, owner: object, _: type) -> Part:
        part: Part = vars(owner).setdefault(self._make.__name__, self._make(owner))
        return part


class PostflopGame:
    """Each part is made when it is first needed, so that a bad line or a huge spot fails soon."""

    def __init__(self, spot: PostflopSpot, threads: int | None = None) -> None:
        self._threads = threads
        self.spot, self.tree = spot, spot.tree
        self._locks = locked_nodes(
            spot, self.tree, () if spot.is_derived else range(len(spot.locks))
        )
        # In the kernels the heaviest combo of each range has a reach of 1, and a payoff is small.
        self._weights = [hands.weights / hands.max_weight for hands in spot.ranges]
        most = max(weights.sum() for weights in self._weights)
        self.scales = [float(1 / (HEADROOM * (spot.swing(each) * most))) for each in (OOP, IP)]

    def __reduce__(self) -> tuple[Any, ...]:
        return PostflopGame, (self.spot, self._threads)

    @Lazy
    def runouts(self) -> Runouts:
        return Runouts(self.spot, self._locks)

    @Lazy
    def actions(self) -> Integers:
        """How many each player has on each street, over all its betting lines."""
        actions = np.zeros((len(self.tree.streets), 2), np.int64)
        for depth, rounds in enumerate(self.tree.streets):
            for player in OOP, IP:
                nodes = (node for each in rounds for node in each if node.player == player)
                actions[depth, player] = sum(len(node.moves) for node in nodes)
        return actions

    @Lazy
    def numbers_stored(self) -> Integers:
        """By solved board or class of rivers, and player: the regrets, and as many averages."""
        solved = self.runouts.solved
        hands = -(-self.runouts.hand_counts[solved] // WIDTH) * WIDTH
        stored = self.actions[self.runouts.depths[solved]] * hands
        classes = CLASSES * (len(solved) - 1) * self.spot.is_quick
        return np.vstack([stored, np.tile(WIDTH * self.actions[-1], (classes, 1))])

    @Lazy
    def layout(self) -> Layout:
        return Layout(self.spot, self.tree, int(self.runouts.hand_counts.max()), self.scales)

    @Lazy
    def tables(self) -> HandTables:
        return HandTables(self.runouts, self.layout, self._locks, self.numbers_stored)

    @Lazy
    def walker(self) -> Walker:
        return Walker(self.layout, self.tables, self._buckets)

    @Lazy
    def _buckets(self) -> Buckets:
        if not (spot := self.spot).is_quick:
            return NO_BUCKETS
        weights = [hands.weights / hands.max_weight for hands in spot.valued_ranges]
        all_ins = [spot.paid(spot.betting.stack, each) for each in (OOP, IP) if spot.has_prizes]
        return buckets_of(self.runouts, self.tables, weights, all_ins, self._threads)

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

    def with_lock(self, lock: LockedNode) -> "PostflopGame":
        """A copy that shares the large tables. Hands that are alike here must be so in the lock."""
        game = object.__new__(PostflopGame)
        vars(game).update(vars(self), tables=(tables := self.tables.with_lock(lock)))
        vars(game)["walker"] = Walker(self.layout, tables, self._buckets)
        return game

    def lock_at(self, point: Point) -> LockedNode | None:
        return next((lock for lock in self._locks if lock.point.path == point.path), None)

    def meet_quotas(self, memory: Memory) -> None:
        """Choose the hands that make up each locked share, from the ranges that now get there."""
        for number, lock in enumerate(self.tables.locks):
            if lock.quota:
                player = lock.point.node.player
                own, other = (
                    self._reach(lock.point, each, memory) for each in (player, 1 - player)
                )
                chances = own * unblocked(other)
                if own.any():
                    filled = lock.filled(chances if chances.any() else own)
                    self.tables.write_lock(memory.locked, number, filled)

    def _reach(self, point: Point, player: int, memory: Memory) -> Floats:
        task, group = self._task(EVALUATE, 1 - player), self.layout.group[point.node]
        rows = self.walker.reach(task, memory, point.dealt, group)
        row = rows[self.layout.reach_rows[point.node][player] :]
        return self.tables.by_combo(row, point.dealt, player)

    def value(self, mode: int, hero: int, memory: Memory, threads: int | None) -> float:
        """The hero's EV at the start."""
        row = self.walker.starting_values(self._task(mode, hero), memory, threads)
        values, weights = self.tables.by_combo(row, (), hero), self.starting_weights(memory)
        deals = (weights[OOP] * unblocked(weights[IP], least=0)).sum()
        return float((weights[hero] * values).sum() / deals / self.scales[hero])

    def starting_reach(self) -> Singles:
        return np.array([self.tables.as_row(self._weights[each], (), each) for each in (OOP, IP)])

    def starting_weights(self, memory: Memory) -> list[Floats]:
        """By combo, as shares of the heaviest that each range may have."""
        if not self.spot.entry:
            return self._weights
        return [self.tables.by_combo(memory.starting_reach[each], (), each) for each in (OOP, IP)]

    def _task(self, mode: int, hero: int) -> Task:
        return Task(mode, hero, rarest=RAREST * self.spot.accuracy)
