"""Exact odds for hold'em or short deck: list every deal of hands, and count each deal's boards."""

from collections.abc import Iterator
from itertools import combinations
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlodds import progress
from xlodds.arrays import Bits, Floats, Integers
from xlodds.engine.exact import boards
from xlodds.engine.exact.method import Counts, ExactMethod
from xlodds.engine.isomorphism import PERMUTED_COMBO
from xlodds.engine.kernels.tally import DealLog, tally_shape
from xlodds.engine.parallel import in_order
from xlodds.engine.table import HoldemTable
from xlodds.poker.hands import COMBO_CARDS, COMBO_MASKS
from xlodds.poker.ranges import Range

SETUP_STEPS = 300_000
MAX_CANDIDATES = 1 << 17  # deals tried at once


class Deals(NamedTuple):
    """Deals of hands to the first few seats, a row each."""

    combos: NDArray[np.uint16]
    weights: Floats
    taken: Bits  # the cards held
    unchanged_by: Integers  # a bit for each symmetry that maps the deal to itself

    @property
    def hands(self) -> Integers:
        return COMBO_CARDS[self.combos].astype(np.int64)

    def part(self, rows: slice) -> "Deals":
        return Deals(
            self.combos[rows], self.weights[rows], self.taken[rows], self.unchanged_by[rows]
        )


def steps(table: HoldemTable) -> float:
    return SETUP_STEPS + deal_count(table) * boards.steps_per_deal(table)


def deal_count(table: HoldemTable) -> float:
    """An estimate, which treats collisions between each pair of seats as independent."""
    ranges = [seat for seat in table.ranges if not seat.hand]
    count = float(prod(len(seat.combos) for seat in ranges))
    if len(ranges) > 3:
        apart = 1.0
        for (one, a), (other, b) in combinations([(r, _card_shares(r)) for r in ranges], 2):
            shared = (a * b).sum()  # the mean number of shared cards: 2 for identical hands
            apart *= 1 - (shared - _chance_of_same_hand(one, other))
        count *= apart
    return max(1.0, count / len(table.symmetries))


def count(table: HoldemTable, threads: int | None) -> Counts:
    first_seat = table.ranges[0].combos
    shape = (len(first_seat), *tally_shape(len(table.ranges)))

    def work(deals: Deals) -> tuple[int, Floats]:
        groups = np.searchsorted(first_seat, deals.combos[:, 0]).astype(np.int64)
        cards = table.board, table.dead, table.to_come
        grouped = deals.hands, deals.weights, groups
        return len(groups), boards.count_boards(table.game, grouped, cards, len(first_seat))

    at_once = boards.deals_per_chunk(table)
    tallies, done, expected = np.zeros(shape), 0, int(deal_count(table))
    for deals, part in in_order(work, _every_deal(table, at_once), threads):
        tallies += part
        done += deals
        progress.report(done, max(expected, done + 1))
    progress.report(done, done)
    return Counts(tallies.sum(axis=0), tallies[:, 0])


def logs(table: HoldemTable, to_come: int) -> Iterator[DealLog]:
    parts = _every_deal(table, boards.deals_per_log(to_come))
    return boards.logs(table, ((deals.hands, deals.weights) for deals in parts), to_come)


def _logging(table: HoldemTable) -> float:
    return deal_count(table) * boards.logging_steps(len(table.ranges), table.to_come)


def _every_deal(table: HoldemTable, at_once: int) -> Iterator[Deals]:
    """One canonical deal from each set of suit-isomorphic deals, with the whole set's weight."""
    permuted = PERMUTED_COMBO[table.symmetries]
    bits = 1 << np.arange(len(permuted))[:, None]
    lowered_by = (bits * (permuted < permuted[0])).sum(axis=0)
    unchanged_by = (bits * (permuted == permuted[0])).sum(axis=0)

    def completed(deals: Deals) -> Iterator[Deals]:
        if deals.combos.shape[1] == len(table.ranges):
            alike = len(permuted) // np.bitwise_count(deals.unchanged_by)
            whole = deals._replace(weights=deals.weights * alike)
            yield from (whole.part(slice(at, at + at_once)) for at in range(0, len(alike), at_once))
            return
        seat = table.ranges[deals.combos.shape[1]]
        rows_at_once = MAX_CANDIDATES // len(seat.combos)
        for at in range(0, len(deals.weights), rows_at_once):
            part = deals.part(slice(at, at + rows_at_once))
            fits = part.taken[:, None] & COMBO_MASKS[seat.combos] == 0
            first = part.unchanged_by[:, None] & lowered_by[seat.combos] == 0
            rows, columns = np.nonzero(fits & first)
            combos = seat.combos[columns]
            yield from completed(
                Deals(
                    np.column_stack([part.combos[rows], combos.astype(np.uint16)]),
                    part.weights[rows] * (seat.weights[combos] / seat.weights.max()),
                    part.taken[rows] | COMBO_MASKS[combos],
                    part.unchanged_by[rows] & unchanged_by[combos],
                )
            )

    no_hands = np.empty((1, 0), np.uint16)
    return completed(Deals(no_hands, np.ones(1), np.zeros(1, np.uint64), bits.sum(axis=0)))


def _card_shares(seat: Range) -> Floats:
    return np.bincount(COMBO_CARDS[seat.combos].ravel(), minlength=52) / len(seat.combos)


def _chance_of_same_hand(one: Range, other: Range) -> float:
    common = np.count_nonzero(one.weights[other.combos])
    return float(common / (len(one.combos) * len(other.combos)))


def _applies(table: HoldemTable) -> bool:
    return not table.game.is_omaha


TALLY = ExactMethod(_applies, steps, count)
EVERY_SHOWDOWN = ExactMethod(
    _applies,
    lambda table: steps(table) + _logging(table),
    lambda table, _: logs(table, table.to_come),
)
