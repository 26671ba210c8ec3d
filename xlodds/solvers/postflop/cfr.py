"""Discounted CFR (Brown and Sandholm, 2019), with the players updated in turn."""

import logging
import math
from collections.abc import Generator, Iterator

import numpy as np

from xlodds.poker.cards import cards_text
from xlodds.solvers.jobs import Progress
from xlodds.solvers.postflop.cost import Cost, size, too_large
from xlodds.solvers.postflop.gadget import Gadget
from xlodds.solvers.postflop.game import PostflopGame
from xlodds.solvers.postflop.kernels.storage import DROPPED_BITS
from xlodds.solvers.postflop.kernels.structs import (
    ADOPT_BEST_RESPONSE,
    BEST_RESPONSE,
    EVALUATE,
    TRAIN,
    Memory,
    Task,
)
from xlodds.solvers.postflop.lines import Point
from xlodds.solvers.postflop.solved_game import AverageStrategy, SolvedGame
from xlodds.solvers.postflop.soundness import is_sound
from xlodds.solvers.postflop.spot import RIVER_ACCURACY, PostflopSpot
from xlodds.solvers.postflop.tree import IP, OOP
from xlodds.solvers.postflop.walker import aligned_zeros

FIRST_CHECK = 32
MAX_ITERATIONS = 30_000
MOST_GADGET_ITERATIONS = 1_000  # after which the range stays as it is
STALLED = 2_000  # iterations: see `_may_stall`
GIVING_WAY = 3  # times as many, after which the tolerated accuracy will do
RIVER_ITERATIONS_IN_A_STEP = 16  # since calls would be much of a river's time
SHORT_SECONDS = 2  # of estimated work on one core: such a solve is not logged or stored
GOLDEN_STEP = 2531  # 2^12 divided by the golden ratio, whose multiples spread evenly
UNSOUND_EXCESS = 1.5  # how far off a solve is taken to be, if only its first decision is

QUOTA_SPACING = 16  # a locked share's hands are chosen again after each such part of the iterations
TREMBLE = 1e-5  # so that a player who stays has play for the hands that only a lock brings
RESPONSES = 3  # to a player who stays. Each one moves the hands of a locked share a little

_log = logging.getLogger("xlodds")


def train(
    game: PostflopGame, cost: Cost, threads: int | None
) -> Generator[Progress, None, AverageStrategy]:
    """Iterate to the spot's accuracy, or to `MAX_ITERATIONS`."""
    spot, stays = game.spot, game.spot.stays is not None
    try:
        regrets, averages = (aligned_zeros(cost.shorts, np.uint16) for _ in range(2))
    except MemoryError:
        raise too_large(size(cost.bytes), "that much cannot be had") from None
    reach, locked = game.starting_reach(), game.tables.lock_tables(lifted=stays)
    memory = Memory(regrets, averages, cost.compact, reach, locked)
    gadget = spot.entry and Gadget(game, spot.entry, memory)
    level = logging.INFO if cost.seconds > SHORT_SECONDS else logging.DEBUG
    _log.log(level, f"Solving {cards_text(spot.board)} to {100 * spot.accuracy:g}%: {cost}.")
    name = "The coarse game is within" if spot.is_quick else "Exploitability"

    done, check, expected = 0, FIRST_CHECK, max(cost.iterations, FIRST_CHECK)
    stalled = STALLED if _may_stall(spot) else math.inf
    while True:
        steering = gadget if done < MOST_GADGET_ITERATIONS else None
        for end in _iterate(game, memory, steering, threads, done, check):
            yield Progress(end * cost.iteration_seconds, expected * cost.iteration_seconds)
        has_stalled = done < stalled <= check
        done, is_short = check, check * cost.iteration_seconds < SHORT_SECONDS
        exploitability, error = _measure(game, memory, threads, is_short)
        _log.log(level, f"{name} {exploitability:.3%} of {spot.measure} after {done:,} iterations")
        strategy = AverageStrategy(averages, reach, locked, cost.compact, done, exploitability)
        excess = error / (spot.accuracy if done < GIVING_WAY * stalled else spot.tolerated)
        if excess <= 1 and not (
            _starts_soundly(game, strategy, threads)
            and (not steering or steering.is_settled(threads))
        ):
            excess = UNSOUND_EXCESS
        if excess <= 1 or done >= MAX_ITERATIONS:
            break
        if has_stalled:
            regrets[:] = 0
        # A check costs about an iteration, so aim the next one. The error falls roughly as
        # iterations^-1.6. Square roots give the same bits everywhere, unlike a power.
        expected = math.ceil(done * max(math.sqrt(excess * math.sqrt(math.sqrt(excess))), 1.05))
        check = min(expected, 2 * done, MAX_ITERATIONS)

    if gadget:  # the range that really arrives is the one to show, if the play suits it
        gadget.play_arriving()
        if not _starts_soundly(game, strategy, threads):
            gadget.play_average()
    return _exploited(game, strategy, threads) if stays else strategy


def _may_stall(spot: PostflopSpot) -> bool:
    """If it does, its regrets start afresh, once. The average strategy stays.

    Positive regrets hardly fade. So in a re-solve a hand may cling to play that suited a range that
    the gadget has since moved, and with prizes the two players may chase each other in a circle.
    A very fine accuracy takes as long with nothing wrong, and a fresh start would set it back.
    """
    return bool(spot.entry or spot.has_prizes) and spot.accuracy >= RIVER_ACCURACY


def _starts_soundly(game: PostflopGame, strategy: AverageStrategy, threads: int | None) -> bool:
    return is_sound(SolvedGame(game, strategy, threads).at(Point(game.tree.root)))


def _iterate(
    game: PostflopGame,
    memory: Memory,
    gadget: Gadget | None,
    threads: int | None,
    done: int,
    until: int,
) -> Iterator[int]:
    """It pauses after each step, and says how many iterations are done."""
    stride = RIVER_ITERATIONS_IN_A_STEP if len(game.tree.streets) == 1 else 1
    adapts, quotas_due = game.spot.stays is None, done
    for start in range(done, until, stride):
        end = min(start + stride, until)
        tasks = list(_tasks(start, end, 0 if adapts else TREMBLE))
        if gadget:
            _train_with(gadget, game, tasks, memory, threads)
        else:
            game.walker.train(tasks, memory, threads)
        if adapts and (end > quotas_due or end == until):
            game.meet_quotas(memory)
            quotas_due = end + until // QUOTA_SPACING
        yield end


def _train_with(
    gadget: Gadget, game: PostflopGame, tasks: list[Task], memory: Memory, threads: int | None
) -> None:
    for task in tasks:
        if task.hero != gadget.player:
            gadget.play(task)
        values = game.walker.starting_values(task, memory, threads)
        if task.hero == gadget.player:
            gadget.learn(task, values)
    gadget.play_average()


def _tasks(done: int, until: int, tremble: float) -> Iterator[Task]:
    """Alpha is 1.5, beta 0 and gamma 4: iteration t counts t^4 in the average, near enough."""
    for before in range(done, until):
        positive = before * math.sqrt(before)
        discounts = positive / (positive + 1), 0.5, before / (before + 5)
        rounding = (before + 1) * GOLDEN_STEP % (1 << DROPPED_BITS)
        yield from (Task(TRAIN, hero, *discounts, rounding, 0, tremble) for hero in (OOP, IP))


def _exploited(
    game: PostflopGame, settled: AverageStrategy, threads: int | None
) -> AverageStrategy:
    """Lay the locks over an equilibrium, and let the other player adopt his best response."""
    strategy = settled._replace(locked=game.tables.lock_tables())
    exploiter = OOP if game.spot.stays == IP else IP
    game.meet_quotas(strategy.memory)
    for _ in range(RESPONSES):
        game.value(ADOPT_BEST_RESPONSE, exploiter, strategy.memory, threads)
        game.meet_quotas(strategy.memory)
    return strategy


def _measure(
    game: PostflopGame, memory: Memory, threads: int | None, is_short: bool
) -> tuple[float, float]:
    """The exploitability, and the error that must come within the accuracy.

    Each player's deviation counts as a share of what the pot is worth to him. For a short solve the
    error is the larger one, since in a small game the EVs can be out by all of it.
    """
    spot = game.spot
    pots = [spot.pot_worth(game.tree.root, player) for player in (OOP, IP)]

    def value(mode: int, hero: int) -> float:
        return game.value(mode, hero, memory, threads) / pots[hero]

    best = [value(BEST_RESPONSE, hero) for hero in (OOP, IP)]
    total = spot.payoffs.constant_sum(spot.betting.pot)
    evs = sum(value(EVALUATE, hero) for hero in (OOP, IP)) if total is None else total / pots[OOP]
    exploitability = max((sum(best) - evs) / 2, 0)
    if not is_short or spot.is_quick or exploitability > spot.accuracy:
        return exploitability, exploitability
    deviation = best[OOP] - value(EVALUATE, OOP)
    return exploitability, max(deviation, 2 * exploitability - deviation)
