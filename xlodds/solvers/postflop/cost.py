"""The time and memory that a solve will take, estimated before it starts."""

import math
from typing import NamedTuple

import numpy as np
import psutil

from xlodds import patience
from xlodds.errors import LimitError
from xlodds.solvers.postflop.game import PostflopGame
from xlodds.solvers.postflop.kernels.sixteens import WIDTH

SECONDS_A_NUMBER = 2.2e-9  # in one iteration, for one hand at one node on one board
SECONDS_AN_ITERATION = 1e-4  # in Python
USUAL_ITERATIONS = 8  # divided by the square root of the accuracy

# 16 bits are faster once floats no longer fit the processor's cache, but they limit the accuracy.
LEAST_COMPACT_NUMBERS = 2_000_000
FINEST_COMPACT_ACCURACY = 0.0002

_CUTS = "use fewer sizes, allin as the only raise, an all-in threshold or narrower ranges"


class Cost(NamedTuple):
    numbers: int  # regrets, and there are as many averages
    compact: bool
    iteration_seconds: float  # on one core
    iterations: int

    @classmethod
    def of(cls, game: PostflopGame) -> "Cost":
        runouts, accuracy = game.runouts, game.spot.accuracy
        numbers = int(game.numbers_stored.sum())
        nodes = np.array([sum(map(len, rounds)) + WIDTH for rounds in game.tree.streets])
        hands = runouts.hand_counts[runouts.solved].mean(axis=1) + WIDTH
        visited = float((nodes[runouts.depths[runouts.solved]] * hands).sum())
        return cls(
            numbers,
            numbers >= LEAST_COMPACT_NUMBERS and accuracy >= FINEST_COMPACT_ACCURACY,
            visited * SECONDS_A_NUMBER + SECONDS_AN_ITERATION,
            round(USUAL_ITERATIONS / math.sqrt(accuracy)),
        )

    @property
    def shorts(self) -> int:
        return self.numbers * (1 if self.compact else 2)

    @property
    def bytes(self) -> int:
        return 2 * 2 * self.shorts

    @property
    def seconds(self) -> float:
        return self.iterations * self.iteration_seconds

    def check(self) -> None:
        if self.bytes > (free := psutil.virtual_memory().available):
            raise self.too_large(f"{_size(free)} is free")
        if self.seconds > patience.seconds():
            raise too_slow(f"about {duration(self.seconds)}")

    def too_large(self, why: str) -> LimitError:
        return LimitError(f"This spot needs {_size(self.bytes)} of memory, and {why}: {_CUTS}.")

    def __str__(self) -> str:
        return f"{_size(self.bytes)}, and about {duration(self.seconds)} on one core"


def too_slow(time: str) -> patience.TooSlowError:
    return patience.TooSlowError(
        f"This spot takes {time} on one core, which is too long for a cell. Save the workbook, run "
        "xlodds calc on it, and then recalculate everything (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 "
        "in LibreOffice)."
    )


def duration(seconds: float) -> str:
    return f"{seconds:.0f} seconds" if seconds < 100 else f"{seconds / 60:,.0f} minutes"


def _size(count: int) -> str:
    return f"{count / 1e6:.0f} MB" if count < 1e9 else f"{count / 1e9:,.1f} GB"
