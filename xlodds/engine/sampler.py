"""A table made ready for dealing: by laps where enough deals survive, else by weighted draws."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xlodds.engine.kernels.arrays import Floats, Integers
from xlodds.engine.kernels.dealer import Layout
from xlodds.engine.kernels.ledger import NO_LOG, Log, tally_shape
from xlodds.engine.kernels.round_robin import LAP, Rings, sample_by_laps, surviving_share
from xlodds.engine.kernels.weighted_draws import WORD, Words, completed_draws, sample_by_draws
from xlodds.engine.seating import check_seating
from xlodds.engine.table import Table
from xlodds.errors import LimitError
from xlodds.poker.hands import COMBO_CARDS
from xlodds.poker.ranges import Range

PILOT_LAPS = 8
LEAST_SURVIVING = 0.01  # below this share, weighted draws are the quicker
PILOT_DRAWS, LEAST_COMPLETED = 20_000, 20
LEAST_DRAWN = 1 / 8
"""However light a hand, it is drawn as if it had this part of its range's mean weight.

Where heavy hands block each other the light ones decide the answer, and a run that never drew them
would show no sign of that in its standard error.
"""

PACKED_HANDS: NDArray[np.uint16] = COMBO_CARDS.view("<u2").ravel()


@dataclass(frozen=True)
class Sampler:
    source: Rings | Words
    layout: Layout

    @staticmethod
    def of(table: Table) -> "Sampler":
        ranged = seats_with_ranges(table)
        ranges = [table.ranges[seat] for seat in ranged]
        rings = rings_of(ranges)
        if surviving_share(rings, PILOT_LAPS) >= LEAST_SURVIVING:
            return Sampler(rings, layout_of(table, ranged))
        words = _words(ranges)
        if completed_draws(words, PILOT_DRAWS, LEAST_COMPLETED) >= LEAST_COMPLETED:
            return Sampler(words, layout_of(table, ranged))
        check_seating(table)
        raise LimitError(
            "The table is too crowded to simulate, since hardly any deal gives everyone a hand: "
            "widen a range or remove a player."
        )

    @property
    def seats(self) -> int:
        return len(self.layout.hole_turns)

    def tallies(self, seed: int, first: int, sizes: Integers, log: Log = NO_LOG) -> Floats:
        """A tally for each of the batches numbered from `first`, which have these sizes."""
        tallies = np.zeros((len(sizes), *tally_shape(self.seats)))
        if isinstance(self.source, Rings):
            sample_by_laps(self.source, self.layout, seed, first, sizes, tallies, log)
        else:
            sample_by_draws(self.source, self.layout, seed, first, sizes, tallies, log)
        return tallies


def seats_with_ranges(table: Table) -> list[int]:
    """Narrowest first, and without the random seats.

    A random seat has as many hands left whatever the others hold, so dealing it last is exact.
    """
    cards_left = (
        52 - len(table.board) - len(table.dead) - 2 * sum(bool(r.hand) for r in table.ranges)
    )

    def is_random(held: Range) -> bool:
        everything = not held.hand and len(held.combos) == cards_left * (cards_left - 1) // 2
        return everything and not _is_weighted(held)

    ranged = (seat for seat, held in enumerate(table.ranges) if not is_random(held))
    return sorted(ranged, key=lambda seat: len(table.ranges[seat].combos))


def rings_of(ranges: list[Range]) -> Rings:
    shape = len(ranges), len(PACKED_HANDS)
    hands, ends = np.zeros(shape, np.uint16), np.full(shape, np.inf)
    rings = Rings(hands, ends, np.zeros(len(ranges), np.int64), any(map(_is_weighted, ranges)))
    for row, held in enumerate(ranges):
        count = len(held.combos)
        running = np.cumsum(held.weights[held.combos] / held.weights.max())
        rings.lengths[row] = count * -(-LAP // count)
        rings.hands[row, :count] = PACKED_HANDS[held.combos]
        rings.ends[row, : count - 1] = running[:-1] * (rings.lengths[row] / running[-1])
    return rings


def layout_of(table: Table, ranged: list[int]) -> Layout:
    known = np.array(table.board + table.dead, np.int64)
    order = ranged + [seat for seat in range(len(table.ranges)) if seat not in ranged]
    hands_end = len(known) + 2 * len(order)
    board_turns = [*range(len(table.board)), *range(hands_end, hands_end + table.to_come)]
    hole_turns = len(known) + 2 * np.argsort(order).astype(np.int64)
    return Layout(known, hole_turns, np.array(board_turns, np.int64), hands_end + table.to_come)


def _is_weighted(held: Range) -> bool:
    return bool(np.ptp(held.weights[held.combos]))


def _words(ranges: list[Range]) -> Words:
    starts, parts, drawn_as = [0], [], []
    for held in ranges:
        weights = held.weights / held.weights.max()
        least = LEAST_DRAWN * weights[held.combos].mean()
        levels = np.frexp(weights[held.combos] * 0.99)[1]  # alike to within a factor of two
        for level in np.unique(levels):
            alike = held.combos[levels == level]
            splits = np.split(alike, range(WORD, len(alike), WORD))
            parts += [(combos, weights[combos]) for combos in splits]
            drawn_as += [max(weights[combos].max(), least) for combos in splits]
        starts.append(len(parts))

    hands, fractions = np.zeros((len(parts), WORD), np.uint16), np.zeros((len(parts), WORD))
    for word, (combos, weights) in enumerate(parts):
        hands[word, : len(combos)] = PACKED_HANDS[combos]
        fractions[word, : len(combos)] = weights / drawn_as[word]
    bits = (fractions > 0) << np.arange(WORD, dtype=np.int64)
    cards = np.arange(52)[:, None, None]
    blocked_by = (bits * ((hands & 255 == cards) | (hands >> 8 == cards))).sum(axis=2)
    full = bits.sum(axis=1)
    return Words(np.array(starts, np.int64), hands, np.array(drawn_as), fractions, full, blocked_by)
