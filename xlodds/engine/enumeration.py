"""Exact odds for any table: every deal of hands, each with every board by its rank patterns."""

from collections.abc import Iterator
from itertools import combinations
from math import comb, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlodds import progress
from xlodds.engine.chunks import in_order
from xlodds.engine.counted import Counted
from xlodds.engine.kernels.arrays import Bits, Floats, Integers
from xlodds.engine.kernels.ledger import NO_LOG, Log, tally_shape
from xlodds.engine.kernels.rank_patterns import count_boards, most_logged
from xlodds.engine.suits import RENAMED_COMBO
from xlodds.engine.table import Table
from xlodds.poker.hands import COMBO_CARDS, COMBO_MASKS
from xlodds.poker.ranges import Range

STEPS_PER_SEAT = (90, 110, 300, 1_200, 4_500, 14_000)  # for one deal, by the cards to come
STEPS_PER_CHUNK = 5_000_000
MOST_CANDIDATES = 1 << 17  # deals tried at once
LOG_ROOM = 1 << 19


class Deals(NamedTuple):
    """Deals of hands to the first few seats, a row each."""

    combos: NDArray[np.uint16]
    weights: Floats
    taken: Bits  # the cards held
    unchanged_by: Integers  # a bit for each symmetry that maps the deal to itself

    def part(self, rows: slice) -> "Deals":
        return Deals(
            self.combos[rows], self.weights[rows], self.taken[rows], self.unchanged_by[rows]
        )


def steps(table: Table) -> float:
    return deal_count(table) * len(table.ranges) * STEPS_PER_SEAT[table.to_come]


def deal_count(table: Table) -> float:
    """An estimate, which takes each two seats to collide whatever the others do."""
    ranges = [seat for seat in table.ranges if not seat.hand]
    count = float(prod(len(seat.combos) for seat in ranges))
    if len(ranges) > 3:
        shares = [_card_shares(seat) for seat in ranges]
        # Two hands share a card at least half as often as this sum, which counts twins twice.
        count *= prod(1 - (a * b).sum() / 2 for a, b in combinations(shares, 2))
    return max(1.0, count / len(table.symmetries))


def count(table: Table, threads: int | None) -> Counted:
    first_seat = table.ranges[0].combos
    shape = (len(first_seat), *tally_shape(len(table.ranges)))

    def work(deals: Deals) -> tuple[int, Floats]:
        tallies = np.zeros(shape)
        groups = np.searchsorted(first_seat, deals.combos[:, 0]).astype(np.int64)
        _count(table, deals, groups, table.to_come, tallies, NO_LOG)
        return len(groups), tallies

    size = STEPS_PER_CHUNK // (len(table.ranges) * STEPS_PER_SEAT[table.to_come])
    tallies, done, expected = np.zeros(shape), 0, int(deal_count(table))
    for deals, part in in_order(work, _every_deal(table, size), threads):
        tallies += part
        done += deals
        progress.report(done, max(expected, done + 1))
    progress.report(done, done)
    return Counted(tallies.sum(axis=0), tallies[:, 0])


def logs(table: Table, to_come: int) -> Iterator[Log]:
    """Every showdown after `to_come` more cards. Some weights are negative: only sums count."""
    seats, room = len(table.ranges), most_logged(to_come)
    for deals in _every_deal(table, max(1, LOG_ROOM // room)):
        log = Log.with_room(seats, room * len(deals.weights))
        groups = np.zeros(len(deals.weights), np.int64)
        _count(table, deals, groups, to_come, np.zeros((1, *tally_shape(seats))), log)
        yield log.written()


def logged_steps(table: Table) -> float:
    showdowns = min(comb(50, table.to_come), most_logged(table.to_come) // 4)
    return steps(table) + deal_count(table) * showdowns * 10 * len(table.ranges)


def _count(
    table: Table, deals: Deals, groups: Integers, to_come: int, tallies: Floats, log: Log
) -> None:
    hands = COMBO_CARDS[deals.combos].astype(np.int64)
    board, dead = np.array(table.board, np.int64), np.array(table.dead, np.int64)
    count_boards(hands, deals.weights, groups, board, dead, to_come, tallies, log)


def _every_deal(table: Table, size: int) -> Iterator[Deals]:
    """Of the deals that the symmetries make alike, the first, with the weight of them all."""
    renamed = RENAMED_COMBO[table.symmetries]
    bits = 1 << np.arange(len(renamed))[:, None]
    lowered_by = (bits * (renamed < renamed[0])).sum(axis=0)
    unchanged_by = (bits * (renamed == renamed[0])).sum(axis=0)

    def completed(deals: Deals) -> Iterator[Deals]:
        if deals.combos.shape[1] == len(table.ranges):
            alike = len(renamed) // np.bitwise_count(deals.unchanged_by)
            whole = deals._replace(weights=deals.weights * alike)
            yield from (whole.part(slice(at, at + size)) for at in range(0, len(alike), size))
            return
        seat = table.ranges[deals.combos.shape[1]]
        rows_at_once = MOST_CANDIDATES // len(seat.combos)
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
