"""Discounted CFR (Brown and Sandholm, 2019), with the players updated in turn."""

import logging
import math
from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Shorts
from xlodds.poker.cards import cards_text
from xlodds.solvers.jobs import Progress
from xlodds.solvers.postflop.cost import Cost, size, too_large
from xlodds.solvers.postflop.game import PostflopGame
from xlodds.solvers.postflop.kernels.storage import DROPPED_BITS
from xlodds.solvers.postflop.kernels.structs import BEST_RESPONSE, EVALUATE, TRAIN, Memory, Task
from xlodds.solvers.postflop.tree import IP, OOP
from xlodds.solvers.postflop.walker import aligned_zeros

FIRST_CHECK = 32
MAX_ITERATIONS = 30_000
RIVER_ITERATIONS_IN_A_STEP = 16  # since calls would be much of a river's time
SHORT_SECONDS = 2  # of estimated work on one core: such a solve is not logged or stored
GOLDEN_STEP = 2531  # 2^12 divided by the golden ratio, whose multiples spread evenly

_log = logging.getLogger("xlodds")


class AverageStrategy(NamedTuple):
    averages: Shorts
    compact: bool
    iterations: int
    exploitability: float  # as a share of the pot

    @property
    def memory(self) -> Memory:
        return Memory(self.averages[:0], self.averages, self.compact)


def train(
    game: PostflopGame, cost: Cost, threads: int | None
) -> Generator[Progress, None, AverageStrategy]:
    """Iterate to the spot's accuracy, or to `MAX_ITERATIONS`."""
    accuracy = game.spot.accuracy
    try:
        regrets, averages = (aligned_zeros(cost.shorts, np.uint16) for _ in range(2))
    except MemoryError:
        raise too_large(size(cost.bytes), "that much cannot be had") from None
    memory = Memory(regrets, averages, cost.compact)
    level = logging.INFO if cost.seconds > SHORT_SECONDS else logging.DEBUG
    _log.log(level, f"Solving {cards_text(game.spot.board)} to {100 * accuracy:g}%: {cost}.")

    done, check, expected = 0, FIRST_CHECK, max(cost.iterations, FIRST_CHECK)
    stride = RIVER_ITERATIONS_IN_A_STEP if len(game.tree.streets) == 1 else 1
    while True:
        for start in range(done, check, stride):
            end = min(start + stride, check)
            game.walker.train(list(_tasks(start, end)), memory, threads)
            yield Progress(end * cost.iteration_seconds, expected * cost.iteration_seconds)
        done, is_short = check, check * cost.iteration_seconds < SHORT_SECONDS
        exploitability, error = _measure(game, memory, threads, is_short)
        _log.log(level, f"Exploitability {exploitability:.3%} of the pot after {done:,} iterations")
        if error <= accuracy or done >= MAX_ITERATIONS:
            return AverageStrategy(averages, cost.compact, done, exploitability)
        # A check costs about an iteration, so aim the next one. The error falls roughly as
        # iterations^-1.6. Square roots give the same bits everywhere, unlike a power.
        excess = error / accuracy
        expected = math.ceil(done * max(math.sqrt(excess * math.sqrt(math.sqrt(excess))), 1.05))
        check = min(expected, 2 * done, MAX_ITERATIONS)


def _tasks(done: int, until: int) -> Iterator[Task]:
    """Alpha is 1.5, beta 0 and gamma 4: iteration t counts t^4 in the average, near enough."""
    for before in range(done, until):
        positive = before * math.sqrt(before)
        discounts = positive / (positive + 1), 0.5, before / (before + 5)
        rounding = (before + 1) * GOLDEN_STEP % (1 << DROPPED_BITS)
        yield from (Task(TRAIN, hero, *discounts, rounding) for hero in (OOP, IP))


def _measure(
    game: PostflopGame, memory: Memory, threads: int | None, is_short: bool
) -> tuple[float, float]:
    """The exploitability, and the error that must come within the accuracy.

    For a short solve that is the larger deviation, which bounds the error in the EVs. In a small
    game they can be out by all of it.
    """

    pot = game.spot.betting.pot

    def value(mode: int, hero: int) -> float:
        return game.value(mode, hero, memory, threads) / pot

    best = [value(BEST_RESPONSE, hero) for hero in (OOP, IP)]
    total = game.spot.payoffs.constant_sum(pot)
    evs = sum(value(EVALUATE, hero) for hero in (OOP, IP)) if total is None else total / pot
    exploitability = max((sum(best) - evs) / 2, 0)
    if not is_short or exploitability > game.spot.accuracy:
        return exploitability, exploitability
    deviation = best[OOP] - value(EVALUATE, OOP)
    return exploitability, max(deviation, 2 * exploitability - deviation)
