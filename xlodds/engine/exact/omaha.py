"""Exact odds for an Omaha table: list every deal of hands, and count each deal's boards."""

from collections.abc import Iterator
from math import comb, prod

import numpy as np

from xlodds import progress
from xlodds.arrays import Bits, Floats, Integers
from xlodds.engine.exact import boards
from xlodds.engine.exact.method import Counts, ExactMethod
from xlodds.engine.kernels.tally import BY_CATEGORY, DealLog, tally_shape
from xlodds.engine.parallel import in_order
from xlodds.engine.table import OmahaTable
from xlodds.poker.cards import suit_of
from xlodds.poker.omaha.hand_sets import cards_of
from xlodds.poker.omaha.patterns import CLUBS
from xlodds.poker.omaha.percentiles import RANK_BIT_BY_SUIT, suit_keys

MAX_CANDIDATES = 1 << 18  # deals tried at once
MAX_LISTED = 3_000_000  # hands in one range, which bounds the memory
STEPS_PER_LISTED_DEAL = 60
PAST_MAX_LISTED = 10_000  # times the steps, which puts such a range past every limit


def steps(table: OmahaTable) -> float:
    listed = prod(float(seat.count) for seat in table.ranges)
    if max(seat.count for seat in table.ranges) > MAX_LISTED:
        listed *= PAST_MAX_LISTED
    return listed * STEPS_PER_LISTED_DEAL + _merged_count(table) * boards.steps_per_deal(table)


def count(table: OmahaTable, threads: int | None) -> Counts:
    shape = tally_shape(len(table.ranges), table.game.hi_lo)
    return Counts(_tally(table, table.to_come, shape, threads))


def category_weights(table: OmahaTable, to_come: int) -> Floats:
    """For a lone seat with no low: the weight of each category after `to_come` more cards."""
    return np.asarray(_tally(table, to_come, BY_CATEGORY, None)[0])


def _tally(table: OmahaTable, to_come: int, shape: tuple[int, int], threads: int | None) -> Floats:
    cards = table.board, table.dead, to_come

    def work(deals: tuple[Integers, Floats]) -> tuple[int, Floats]:
        grouped = *deals, np.zeros(len(deals[1]), np.int64)
        return len(deals[1]), boards.count_boards(table.game, grouped, cards, shape=shape)[0]

    chunks = _every_deal(table, boards.deals_per_chunk(table))
    tally = np.zeros(shape)
    done, expected = 0, int(_merged_count(table))
    for deals, part in in_order(work, chunks, threads):
        tally += part
        done += deals
        progress.report(done, max(expected, done + 1))
    progress.report(done, done)
    return tally


def _logs(table: OmahaTable, threads: int | None) -> Iterator[DealLog]:
    return boards.logs(
        table, _every_deal(table, boards.deals_per_log(table.to_come)), table.to_come
    )


def _applies(table: OmahaTable) -> bool:
    return table.game.is_omaha


def _logging(table: OmahaTable) -> float:
    rows = len(table.ranges) * (1 + table.game.hi_lo)
    return _deal_count(table) * boards.logging_steps(rows, table.to_come)


TALLY = ExactMethod(_applies, steps, count)
EVERY_SHOWDOWN = ExactMethod(
    _applies,
    lambda table: steps(table) + _logging(table),
    _logs,
)


def _deal_count(table: OmahaTable) -> float:
    """An upper bound, except for a lone seat, whose hands are merged by suit isomorphism."""
    return prod(float(seat.count) for seat in table.ranges) / (16 if _is_lone(table) else 1)


def _is_lone(table: OmahaTable) -> bool:
    return len(table.ranges) == 1 and not table.board and not table.dead


def _merged_count(table: OmahaTable) -> float:
    """Roughly how many deals are left after `_merged`."""
    deals, size = _deal_count(table), table.game.hole_cards
    if _only_range(table) is None or _is_lone(table):
        return deals
    classes = comb(12 + size, size) * (1 + size * len(_flush_suits(table)) ** 2)
    return min(deals, classes * (deals / comb(len(table.deck), size)) ** 0.7)


def _only_range(table: OmahaTable) -> int | None:
    """The seat whose hand is not known, if there is just one."""
    seats = [seat for seat, held in enumerate(table.ranges) if not held.hand]
    return seats[0] if len(seats) == 1 else None


def _flush_suits(table: OmahaTable) -> list[int]:
    """The suits of which the board can end with three cards."""
    shown = [suit_of(card) for card in table.board]
    return [suit for suit in range(4) if shown.count(suit) + table.to_come >= 3]


def _merged(table: OmahaTable, masks: Bits, weights: Floats) -> tuple[Bits, Floats]:
    """One from each class of hands that do alike against the known hands, with all its weight."""
    if _is_lone(table):
        keys = suit_keys(RANK_BIT_BY_SUIT[cards_of(masks, table.game.hole_cards)].sum(axis=1))
    else:
        keys = _keys_without_idle_suits(table, masks)
    distinct, classes = np.unique(keys, return_inverse=True)
    distinct[classes] = masks
    return distinct, np.asarray(np.bincount(classes, weights), np.float64)


def _keys_without_idle_suits(table: OmahaTable, masks: Bits) -> Bits:
    """Where no seat can make a flush in a suit, only the ranks of that suit's cards matter.

    A key has four bits for each rank: one for each suit that matters, and above those the number
    of its other cards. The bits after the ace's say which suits matter.
    """
    keys, others, matter = np.zeros((3, len(masks)), np.uint64)
    for suit in range(4):
        cards = masks >> suit & CLUBS
        if suit in _flush_suits(table):
            known = max(sum(suit_of(card) == suit for card in s.hand or ()) for s in table.ranges)
            matters = ((cards & cards - 1 != 0) | (known >= 2)).astype(np.uint64)
            keys |= cards * matters << matter | matters << 52 + suit
            cards, matter = cards * (1 - matters), matter + matters
        others += cards
    return keys | others << matter


def _every_deal(table: OmahaTable, at_once: int) -> Iterator[tuple[Integers, Floats]]:
    """Hands (deals × seats × cards) and their weights, up to `at_once` deals at a time."""
    listed = [(masks, own / own.max()) for masks, own in (seat.listed() for seat in table.ranges)]
    hole_cards = table.game.hole_cards
    if (seat := _only_range(table)) is not None:
        listed[seat] = _merged(table, *listed[seat])

    def completed(hands: Bits, weights: Floats) -> Iterator[tuple[Integers, Floats]]:
        if hands.shape[1] == len(listed):
            for at in range(0, len(weights), at_once):
                cards = cards_of(hands[at : at + at_once].ravel(), hole_cards)
                yield cards.reshape(-1, len(listed), hole_cards), weights[at : at + at_once]
            return
        masks, own = listed[hands.shape[1]]
        rows_at_once = max(1, MAX_CANDIDATES // len(masks))
        for at in range(0, len(weights), rows_at_once):
            part = hands[at : at + rows_at_once]
            rows, columns = np.nonzero(part.sum(axis=1, keepdims=True) & masks == 0)
            longer = np.column_stack([part[rows], masks[columns]])
            yield from completed(longer, weights[at + rows] * own[columns])

    return completed(np.empty((1, 0), np.uint64), np.ones(1))
