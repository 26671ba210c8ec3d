"""How often each category of hand is made."""

from dataclasses import dataclass, replace
from math import comb

import numpy as np

from xlodds import limits
from xlodds.arrays import Floats, Strengths
from xlodds.display import METHOD, TRIALS, Column, Tabular
from xlodds.engine import planner
from xlodds.engine.exact import enumeration, omaha
from xlodds.engine.kernels.tally import DealLog
from xlodds.engine.questions.hand_values import strengths
from xlodds.engine.settings import Settings
from xlodds.engine.simulation.batches import simulated_estimate
from xlodds.engine.table import AnyTable, HoldemTable, Table, check_deck
from xlodds.poker.ranges import RANDOM
from xlodds.poker.strength import CATEGORIES, ROYAL_FLUSH


@dataclass(frozen=True, repr=False)
class HandCounts(Tabular):
    """A value for each category, from the royal flush down. Every hand is in exactly one."""

    categories: tuple[str, ...]
    counts: tuple[int, ...]
    probabilities: tuple[float, ...]
    simulated: tuple[float, ...] | None = None
    stderr: tuple[float, ...] | None = None
    trials: int = 0

    COLUMNS = (
        Column("Category", "categories"),
        Column("Count", "counts", ","),
        Column("Probability", "probabilities", ".5%"),
        Column("Simulated", "simulated", ".5%", only_if="trials"),
        Column("StdErr", lambda counts: counts.stderr or 0, ".5%", only_if="trials"),
        TRIALS,
        METHOD,
    )


def hand_counts(size: int = 5, *, trials: int | None = None, seed: int = 0) -> HandCounts:
    """Count all hands of five, six or seven cards; with `trials`, deal that many at random too.

    >>> hand_counts(7).counts[:3]
    (4324, 37260, 224848)
    """
    size = limits.whole_number("size", size, 5, 7)
    settings = Settings(trials=trials, seed=seed)
    table = Table.of([RANDOM], min_players=1)
    # Each hand is counted once for every way to choose two of its cards as the hole cards.
    counts = _category_weights(table, size - 2) / comb(size, 2)
    exact = CATEGORIES, tuple(map(int, counts)), tuple((counts / counts.sum()).tolist())
    if not settings.trials:
        return HandCounts(*exact)

    def summarize(log: DealLog) -> tuple[Floats, Floats]:
        dealt = strengths(log.cards[:2].T, log.cards[2:size].T)
        return _by_category(dealt, log.weights), log.weights.sum(keepdims=True)

    estimate = simulated_estimate(table, settings, settings.trials, summarize)
    # These deals are independent, so the error is known even for a category that never came.
    stderr = np.sqrt(np.multiply(exact[2], np.subtract(1, exact[2])) / settings.trials)
    return HandCounts(
        *exact, tuple(estimate.mean.tolist()), tuple(stderr.tolist()), settings.trials
    )


def category_chances(table: AnyTable, size: int) -> Floats:
    """The first seat's chance of each category, best first, once the board has `size` cards."""
    size = limits.whole_number("The board's size", size, max(3, len(table.board)), 5)
    check_deck(table.game, 1, len(table.dead), size)
    if table.game.is_omaha:
        high_only = replace(table, game=replace(table.game, hi_lo=False))
        later = replace(high_only, board=table.board + table.deck[: 5 - size])  # as much work
        planner.check_steps(omaha.steps(later), "Give a narrower range, or a board.")
        weights = omaha.category_weights(high_only, size - len(table.board))
    else:
        weights = _category_weights(table, size - len(table.board))
    return np.asarray(weights / weights.sum())


def _category_weights(table: HoldemTable, to_come: int) -> Floats:
    logs = enumeration.logs(table, to_come)
    return np.asarray(np.sum([_by_category(log.strengths[0], log.weights) for log in logs], axis=0))


def _by_category(held: Strengths, weights: Floats) -> Floats:
    places = 9 - (held >> 29) - (held >> 16 > 0) - (held == ROYAL_FLUSH)
    return np.asarray(np.bincount(places, weights, len(CATEGORIES)), np.float64)
