"""Discounted CFR (Brown and Sandholm, 2019), with the players updated in turn."""

import logging
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from xlodds import patience, progress
from xlodds.arrays import Floats, Shorts
from xlodds.poker.cards import cards_text
from xlodds.solvers.postflop.cost import Cost, duration, too_slow
from xlodds.solvers.postflop.game import PostflopGame
from xlodds.solvers.postflop.kernels.storage import DROPPED_BITS
from xlodds.solvers.postflop.kernels.structs import BEST_RESPONSE, EVALUATE, TRAIN, Job, Memory
from xlodds.solvers.postflop.tree import IP, OOP
from xlodds.solvers.postflop.walker import aligned_zeros

FIRST_CHECK = 16
MAX_ITERATIONS = 30_000
OVERRUN = 1.5  # how far past a caller's patience a solve may go, once it has started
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


def train(game: PostflopGame, threads: int | None) -> AverageStrategy:
    """Iterate to the spot's accuracy, or to `MAX_ITERATIONS`."""
    cost, accuracy = Cost.of(game), game.spot.accuracy
    cost.check()
    try:
        regrets, averages = (aligned_zeros(cost.shorts, np.uint16) for _ in range(2))
    except MemoryError:
        raise cost.too_large("that much cannot be had") from None
    memory = Memory(regrets, averages, cost.compact)
    level = logging.INFO if cost.seconds > SHORT_SECONDS else logging.DEBUG
    _log.log(level, f"Solving {cards_text(game.spot.board)} to {100 * accuracy:g}%: {cost}.")

    done, check, expected = 0, FIRST_CHECK, max(cost.iterations, FIRST_CHECK)
    while True:
        if check * cost.iteration_seconds > OVERRUN * patience.seconds():
            raise too_slow(f"over {duration(expected * cost.iteration_seconds)}")
        game.walker.train(_jobs(done, check, expected), memory, threads)
        done, best = check, _values(BEST_RESPONSE, game, memory, threads)
        is_short = done * cost.iteration_seconds < SHORT_SECONDS
        # With no rake the EVs add up to the pot, which is all that their mean needs.
        evs = _values(EVALUATE, game, memory, threads) if is_short or game.spot.rake else 0.5
        deviations = best - evs
        exploitability = max(float(deviations.mean()), 0.0)
        _log.log(level, f"Exploitability {exploitability:.3%} of the pot after {done:,} iterations")
        # The larger deviation bounds the error in the EVs. In a small game it can be all the error.
        excess = (deviations.max() if is_short else exploitability) / accuracy
        if excess <= 1 or done >= MAX_ITERATIONS:
            progress.report(done, done)
            return AverageStrategy(averages, cost.compact, done, exploitability)
        # A check costs about an iteration. Exploitability falls no faster than 1 / iterations².
        expected = math.ceil(done * max(math.sqrt(excess), 1.06))
        check = min(expected, 2 * done, MAX_ITERATIONS)


def _jobs(done: int, until: int, expected: int) -> Iterator[Job]:
    """Alpha is 1.5, beta 0 and gamma 4: iteration t counts t^4 in the average, near enough."""
    for before in range(done, until):
        progress.report(before, expected)
        positive = before * math.sqrt(before)
        discounts = positive / (positive + 1), 0.5, before / (before + 5)
        rounding = (before + 1) * GOLDEN_STEP % (1 << DROPPED_BITS)
        yield from (Job(TRAIN, hero, *discounts, rounding) for hero in (OOP, IP))


def _values(mode: int, game: PostflopGame, memory: Memory, threads: int | None) -> Floats:
    """Each player's, as a share of the pot."""
    return np.array([game.value(mode, hero, memory, threads) / game.spot.pot for hero in (OOP, IP)])
