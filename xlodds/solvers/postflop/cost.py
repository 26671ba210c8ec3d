"""The time and memory that a solve will take, estimated before it starts."""

import math
from typing import NamedTuple

import numpy as np
import psutil

from xlodds.arrays import Floats
from xlodds.engine.isomorphism import symmetries
from xlodds.errors import LimitError
from xlodds.patience import duration
from xlodds.poker.cards import DECK
from xlodds.poker.streets import FLOP
from xlodds.solvers.postflop.coarse_rivers import CLASSES
from xlodds.solvers.postflop.game import PostflopGame
from xlodds.solvers.postflop.kernels.sixteens import WIDTH

SECONDS_A_NUMBER = 2.2e-9  # in one iteration, for one hand at one node on one board
SECONDS_A_PAIR = (
    4e-11  # of hands on a turn, for each line that reaches a river, by the quick method
)
SLOWER_BUCKETS = 2  # than as many hands
SECONDS_AN_ITERATION = 1e-4  # in Python
USUAL_ITERATIONS = 8  # divided by the square root of the accuracy
SOLVING_ON = 2  # a flop's time and memory, with its re-solves, as a multiple of its first solve's

# 16 bits are faster once floats no longer fit the processor's cache, but they limit the accuracy.
LEAST_COMPACT_NUMBERS = 2_000_000
FINEST_COMPACT_ACCURACY = 0.0002

MORE_ALIKE = 1.25  # an allowance for the hands that are alike for other reasons

_CUTS = "use fewer sizes, allin as the only raise, an all-in threshold or narrower ranges"


class Cost(NamedTuple):
    numbers: int  # regrets, and there are as many averages
    compact: bool
    iteration_seconds: float  # on one core
    iterations: int
    table_bytes: int = 0  # the quick method's

    @classmethod
    def of(cls, game: PostflopGame) -> "Cost":
        runouts = game.runouts
        hands = runouts.hand_counts[runouts.solved].mean(axis=1) + WIDTH
        by_street = np.bincount(runouts.depths[runouts.solved], hands).astype(np.float64)
        if not game.spot.is_quick:
            return cls._of_size(game, int(game.numbers_stored.sum()), by_street)
        turns = runouts.hand_counts[runouts.solved[1:]]
        by_street = np.append(by_street, CLASSES * len(turns) * SLOWER_BUCKETS * WIDTH)
        cost = cls._of_size(game, int(game.numbers_stored.sum()), by_street)
        pairs, lines = int(turns.prod(axis=1).sum()), len(game.tree.streets[-1])
        seconds = cost.iteration_seconds + pairs * lines * SECONDS_A_PAIR
        tables = 4 if game.spot.has_prizes else 2
        return cost._replace(iteration_seconds=seconds, table_bytes=tables * 2 * pairs)

    @classmethod
    def at_least(cls, game: PostflopGame) -> "Cost":
        """For wide ranges on a flop, where little but interchangeable suits makes hands alike."""
        spot, unseen = game.spot, len(DECK) - len(game.spot.board)
        combos = sum(hands.count for hands in spot.ranges) / 2
        boards = [math.perm(unseen - 2, depth) for depth in range(len(game.tree.streets))]
        alike = MORE_ALIKE * len(symmetries(spot.ranges, spot.board, ()))
        by_street = combos * np.array(boards) / alike
        return cls._of_size(game, int((game.actions.sum(axis=1) * by_street).sum()), by_street)

    @classmethod
    def rough_seconds(cls, game: PostflopGame) -> float:
        """For a quick flop, from the ranges' sizes alone, which takes no time to find."""
        spot = game.spot
        oop, ip = (hands.count / MORE_ALIKE for hands in spot.ranges)
        turns = (len(DECK) - FLOP) / math.sqrt(len(symmetries(spot.ranges, spot.board, ())))
        hands, buckets = (oop + ip) / 2 + WIDTH, CLASSES * SLOWER_BUCKETS * WIDTH
        cost = cls._of_size(game, 0, np.array([hands, turns * hands, turns * buckets]))
        pairs = turns * oop * ip * len(game.tree.streets[-1])
        return cost.seconds + cost.iterations * pairs * SECONDS_A_PAIR

    @classmethod
    def _of_size(cls, game: PostflopGame, numbers: int, hands_by_street: Floats) -> "Cost":
        accuracy = game.spot.accuracy
        nodes = [sum(map(len, rounds)) + WIDTH for rounds in game.tree.streets]
        return cls(
            numbers,
            numbers >= LEAST_COMPACT_NUMBERS and accuracy >= FINEST_COMPACT_ACCURACY,
            float((hands_by_street * nodes).sum()) * SECONDS_A_NUMBER + SECONDS_AN_ITERATION,
            round(USUAL_ITERATIONS / math.sqrt(accuracy)),
        )

    @property
    def shorts(self) -> int:
        return self.numbers * (1 if self.compact else 2)

    @property
    def bytes(self) -> int:
        return 2 * 2 * self.shorts + self.table_bytes

    @property
    def seconds(self) -> float:
        return self.iterations * self.iteration_seconds

    def check_memory(self, roughly: str) -> None:
        if self.bytes > (free := psutil.virtual_memory().available):
            raise too_large(f"{roughly} {size(self.bytes)}", f"{size(free)} is free")

    def __str__(self) -> str:
        return f"{size(self.bytes)}, and about {duration(self.seconds)} on one core"


def too_large(needed: str, why: str) -> LimitError:
    return LimitError(f"This spot needs {needed} of memory, and {why}: {_CUTS}.")


def size(count: int) -> str:
    return f"{count / 1e6:.0f} MB" if count < 1e9 else f"{count / 1e9:,.1f} GB"
