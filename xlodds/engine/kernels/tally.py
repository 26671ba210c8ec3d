"""Recording showdowns.

A tally has a row for each seat. Column n is the weight of the deals in which that seat is one of
n winners, and column 0 is the weight of all deals. Hi-lo has columns of its own.
"""

from typing import NamedTuple

import numpy as np

from xlodds.arrays import Bytes, Floats, Integers, Strengths
from xlodds.engine.kernels.compiling import inlined
from xlodds.engine.kernels.evaluator import stronger
from xlodds.engine.kernels.lanes import (
    LANES,
    Lanes,
    as_bits,
    as_lanes,
    as_truths,
    load,
    select,
    store,
    total,
)
from xlodds.poker import strength


class DealLog(NamedTuple):
    """Deals one by one, a column each, for questions that a tally cannot answer."""

    strengths: Strengths  # a row for each seat, and in hi-lo then a row for each seat's low
    cards: Bytes  # the first seat's two, then the board; only the sampler writes these
    weights: Floats
    length: Integers  # one number: how many columns are written

    @staticmethod
    def with_capacity(rows: int, deals: int) -> "DealLog":
        strengths, cards = np.empty((rows, deals), np.uint32), np.empty((7, deals), np.uint8)
        return DealLog(strengths, cards, np.empty(deals), np.zeros(1, np.int64))

    def written(self) -> "DealLog":
        """Only the columns that hold a deal."""
        kept = np.flatnonzero(self.weights[: self.length[0]])
        return DealLog(
            self.strengths[:, kept], self.cards[:, kept], self.weights[kept], self.length
        )


NO_LOG = DealLog.with_capacity(0, 0)


@inlined
def record(
    strengths: Strengths, start: int, dealt: int, weight: Lanes, tally: Floats, log: DealLog
) -> None:
    """Record the showdown in each column from `start` whose bit is in `dealt`."""
    seats = len(strengths)
    best, winners = _best_and_winners(strengths, start)
    alone, paired = dealt & as_bits(winners == 1), dealt & as_bits(winners == 2)
    everything = total(weight, dealt)
    for seat in range(seats):
        won = as_bits(load(strengths[seat], start) == best)
        tally[seat, 0] += everything
        tally[seat, 1] += total(weight, won & alone)
        tally[seat, 2] += total(weight, won & paired)

    crowded, ways = dealt ^ alone ^ paired, 3
    while crowded:
        split = crowded & as_bits(winners == ways)
        for seat in range(seats):
            tally[seat, ways] += total(
                weight, split & as_bits(load(strengths[seat], start) == best)
            )
        crowded, ways = crowded ^ split, ways + 1

    _add_to_log(strengths, start, dealt, weight, log)


@inlined
def record_if_untied(strengths: Strengths, dealt: int, boards: float, tally: Floats) -> bool:
    """A quicker `record` for a whole number of boards, which gives up if any pot is split."""
    best = _best(strengths, 0)
    everything, won_so_far, tied = total(boards, dealt), 0, 0
    for seat in range(len(strengths)):
        won = dealt & as_bits(load(strengths[seat], 0) == best)
        tally[seat, 0] += everything
        tally[seat, 1] += total(boards, won)
        won_so_far, tied = won_so_far | won, tied | won_so_far & won
    for seat in range(len(strengths) if tied else 0):  # whole numbers come off with no rounding
        tally[seat, 0] -= everything
        tally[seat, 1] -= total(boards, dealt & as_bits(load(strengths[seat], 0) == best))
    return not tied


DEALS, SCOOPS, PARTS, HIGH_POTS, LOW_POTS = range(5)
"""The columns of a hi-lo tally. PARTS is any part of the pot short of all of it."""
HALF_POT = 27_720.0
"""The unit of pots in a hi-lo tally. Up to 12 winners divide it, so sums of shares are exact."""


@inlined
def record_hi_lo(
    strengths: Strengths, start: int, dealt: int, weight: Lanes, tally: Floats, log: DealLog
) -> None:
    """Like `record`, where the high and the low split the pot. With no low, the high takes it."""
    seats = len(tally)
    best_high, high_winners = _best_and_winners(strengths[:seats], start)
    best_low, low_winners = _best_and_winners(strengths[seats:], start)
    has_low = dealt & as_bits(best_low != 0)
    one_high, one_low = dealt & as_bits(high_winners == 1), as_bits(low_winners == 1)
    high_share = as_lanes(HALF_POT, np.float64) / high_winners * weight
    high_share = select(as_truths(has_low), high_share, high_share * 2.0)
    low_share = as_lanes(HALF_POT, np.float64) / low_winners * weight
    everything = total(weight, dealt)
    for seat in range(seats):
        high = dealt & as_bits(load(strengths[seat], start) == best_high)
        low = has_low & as_bits(load(strengths[seats + seat], start) == best_low)
        scoop = high & one_high & (low & one_low | ~has_low)
        tally[seat, DEALS] += everything
        tally[seat, SCOOPS] += total(weight, scoop)
        tally[seat, PARTS] += total(weight, (high | low) ^ scoop)
        tally[seat, HIGH_POTS] += total(high_share, high)
        tally[seat, LOW_POTS] += total(low_share, low)
    _add_to_log(strengths, start, dealt, weight, log)


BY_CATEGORY = 1, len(strength.CATEGORIES)
"""The shape of a tally that counts a lone seat's categories of hand, from the royal flush down."""
_WEAKEST = np.array(
    [
        strength.ROYAL_FLUSH >> 16,
        *range(strength.STRAIGHT_FLUSH, 0, -strength.TWO_PAIR),
        1,  # a pair of deuces
        0,
    ],
    np.uint16,
)
"""A floor under the high halves of each category's strengths."""


@inlined
def record_categories(strengths: Lanes, dealt: int, weight: Lanes, by_category: Floats) -> None:
    high = as_lanes(strengths >> 16, np.uint16)
    category = 0
    while dealt:
        made = dealt & as_bits(high >= _WEAKEST[category])
        if made:
            by_category[category] += total(weight, made)
        dealt, category = dealt ^ made, category + 1


@inlined
def _best(strengths: Strengths, start: int) -> Lanes:
    best = load(strengths[0], start)
    for seat in range(1, len(strengths)):
        best = stronger(best, load(strengths[seat], start))
    return best


@inlined
def _best_and_winners(strengths: Strengths, start: int) -> tuple[Lanes, Lanes]:
    best, winners = _best(strengths, start), as_lanes(0, np.uint16)
    for seat in range(len(strengths)):
        winners += select(load(strengths[seat], start) == best, 1, 0)
    return best, winners


@inlined
def _add_to_log(strengths: Strengths, start: int, dealt: int, weight: Lanes, log: DealLog) -> None:
    if len(log.weights):
        end = log.length[0]
        store(log.weights, end, select(as_truths(dealt), as_lanes(weight, np.float64), 0.0))
        for row in range(len(strengths)):
            store(log.strengths[row], end, load(strengths[row], start))
        log.length[0] = end + LANES


@inlined
def first_lanes(count: int) -> int:
    """The bits of the first `count` lanes."""
    return (1 << min(count, LANES)) - 1


def tally_shape(seats: int, hi_lo: bool = False) -> tuple[int, int]:
    return seats, LOW_POTS + 1 if hi_lo else max(seats, 2) + 1


def pot_shares(tally: Floats, hi_lo: bool = False) -> Floats:
    """The weight of pots won, an n-way split counting 1/n, for each row of a tally."""
    if hi_lo:
        return np.asarray((tally[..., HIGH_POTS] + tally[..., LOW_POTS]) / (2 * HALF_POT))
    return np.asarray((tally[..., 1:] / np.arange(1, tally.shape[-1])).sum(axis=-1))
