"""The first seat's equity, parted by its hand or by the next card."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xlodds.engine import enumeration, sweep
from xlodds.engine.estimate import Estimate, pot_shares
from xlodds.engine.kernels.arrays import Floats
from xlodds.engine.kernels.ledger import Log
from xlodds.engine.plan import affordable, count_exactly, no_deal
from xlodds.engine.settings import DEFAULT, Settings
from xlodds.engine.simulation import simulated_estimate
from xlodds.engine.suits import RENAMED_CARD, RENAMED_COMBO
from xlodds.engine.table import Table
from xlodds.errors import ImpossibleDealError
from xlodds.poker.hands import COMBOS

DEFAULT_TRIALS = 20_000_000  # shared among all the parts


@dataclass(frozen=True)
class Breakdown(Estimate):
    @property
    def equity(self) -> Floats:
        """NaN for a part that cannot happen, or that a simulation never met."""
        return np.clip(self.mean, 0, 1)

    @property
    def chance(self) -> Floats:
        return np.asarray(self.weights.sum(axis=0) / self.weights.sum())

    def grouped(self, labels: ArrayLike, count: int) -> "Breakdown":
        """With the parts that share a label, from 0 to `count` - 1, merged."""
        sums, weights = (
            np.array([np.bincount(np.asarray(labels), row, count) for row in rows], np.float64)
            for rows in (self.sums, self.weights)
        )
        return Breakdown(sums, weights, self.trials)


def by_combo(table: Table, settings: Settings = DEFAULT) -> Breakdown:
    """A part for each of the 1,326 combinations."""
    if counted := count_exactly(table, settings):
        outcomes = np.zeros((len(COMBOS), counted.by_combo.shape[1]))
        outcomes[table.ranges[0].combos] = counted.by_combo
        return _exact(outcomes[RENAMED_COMBO[table.symmetries]].sum(axis=0))

    def combos(log: Log) -> NDArray[np.intp]:
        high, low = log.cards[:2].max(axis=0).astype(np.intp), log.cards[:2].min(axis=0)
        return np.asarray(high * (high - 1) // 2 + low)

    return _simulated(table, settings, combos, len(COMBOS))


def by_next_card(table: Table, settings: Settings = DEFAULT) -> Breakdown:
    """A part for each of the 52 cards."""
    if not table.to_come:
        raise ImpossibleDealError("No card comes after the river: give a board of four at most.")
    if len(table.ranges) <= 3 and affordable(sweep.steps(table), settings, table):
        counted = sweep.count(table, settings.threads)
        if counted and counted.by_card is not None:
            if not counted.tally[0, 0] > 0:
                raise no_deal(table)
            return _exact(counted.by_card[RENAMED_CARD[table.symmetries]].sum(axis=0))
    if affordable(enumeration.steps(table) * 24, settings, table):
        return _exact(_card_by_card(table, settings))
    return _simulated(table, settings, lambda log: log.cards[2 + len(table.board)], 52)


def _card_by_card(table: Table, settings: Settings) -> Floats:
    outcomes = np.zeros((52, len(table.ranges) + 1))
    for card in set(range(52)).difference(table.board, table.dead):
        ranges = tuple(seat.without([card]) for seat in table.ranges)
        if all(len(seat.combos) for seat in ranges):
            turned = replace(table, ranges=ranges, board=(*table.board, card))
            # Each range is weighed against its heaviest hand, which the card may have removed.
            pairs = zip(ranges, table.ranges, strict=True)
            scale = np.prod([now.weights.max() / before.weights.max() for now, before in pairs])
            outcomes[card] = enumeration.count(turned, settings.threads).tally[0] * scale
    if not outcomes.any():
        raise no_deal(table)
    return outcomes


def _exact(outcomes: Floats) -> Breakdown:
    return Breakdown(pot_shares(outcomes)[None], outcomes[None, :, 0])


def _simulated(
    table: Table, settings: Settings, label: Callable[[Log], NDArray[np.integer]], count: int
) -> Breakdown:
    def digest(log: Log) -> tuple[Floats, Floats]:
        winners = log.strengths == log.strengths.max(axis=0)
        shares, labels = log.weights * winners[0] / winners.sum(axis=0, dtype=np.uint8), label(log)
        return np.bincount(labels, shares, count), np.bincount(labels, log.weights, count)  # type: ignore[return-value]

    estimate = simulated_estimate(table, settings, settings.trials or DEFAULT_TRIALS, digest)
    return Breakdown(estimate.sums, estimate.weights, estimate.trials)
