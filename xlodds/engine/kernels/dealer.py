"""Finishing deals in lanes: the random seats and the board come from the cards that are left.

This is a partial Fisher–Yates shuffle that never stores the deck: only the swaps are kept. Taking
the card at some position moves the deck's last card into the gap. Replaying the swaps forward finds
the position of a known card, and replaying them backward finds the card at a drawn position. So
there is no collision and no branch.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Bits, Bytes, Floats, Integers, Shorts, Strengths
from xlodds.engine.kernels.buffers import aligned_rows
from xlodds.engine.kernels.compiling import inlined, shared_body
from xlodds.engine.kernels.lanes import (
    LANES,
    WIDE_LANES,
    Lanes,
    as_bits,
    as_lanes,
    load,
    load_wide,
    popcount,
    select,
    store,
)
from xlodds.engine.kernels.randomness import fill_with_random_bits
from xlodds.engine.kernels.tally import DealLog, first_lanes

DEALS_AT_ONCE = 4 * WIDE_LANES
"""About how many deals of hands a sampler collects before it plays them out."""
CAPACITY = 2 * DEALS_AT_ONCE + WIDE_LANES

REJECTION_THRESHOLD = np.array([(1 << 16) % max(cards, 1) for cards in range(53)], np.uint16)
"""For Lemire's unbiased bounded random numbers: how many 16-bit values to reject, by deck size."""

BOUNDS = np.repeat(np.arange(53, dtype=np.uint16), LANES).reshape(53, LANES)
"""Each deck size in every lane. Only then does LLVM find the 16-bit multiply-high instruction."""


class DealOrder(NamedTuple):
    """The order in which cards leave the deck: known, then from ranges, then at random."""

    known: Integers  # the board so far, the dead cards and the known hands
    hole_turns: Integers  # for each seat, when its first card leaves
    board_turns: Integers
    first_random_turn: int
    cards_dealt: int
    boards_per_deal: int  # how many times the random cards are dealt for each deal from the ranges
    hole_cards: int
    lowest_card: int
    ranking: int
    strength_rows: int  # one for each seat, or two in hi-lo


class Workspace(NamedTuple):
    """Deals from the ranges that wait to be played, and `WIDE_LANES` deals being played."""

    stream: Bits
    hands: Shorts  # a waiting deal in each column, with two of its cards in each row
    weights: Floats  # of the waiting deals, or empty if all have the same weight

    cards: Bytes  # a row for each turn
    positions: Bytes  # where in the deck each of those cards was taken from
    strengths: Strengths
    noise: Bits
    numbers: Shorts  # the same memory as `noise`
    rejected: Shorts  # 1 for a column that holds no deal, since a random number was rejected


def workspace(order: DealOrder, weighted: bool) -> Workspace:
    cards = aligned_rows(2 * order.cards_dealt, WIDE_LANES, np.uint8)
    positions, swapped = cards[order.cards_dealt :], list(range(52))
    for turn, card in enumerate(order.known.tolist()):
        position = swapped.index(card)
        cards[turn], positions[turn], swapped[position] = card, position, swapped[51 - turn]
    random_cards = order.cards_dealt - order.first_random_turn
    noise = aligned_rows(1, random_cards * WIDE_LANES // 4, np.uint64)[0]
    return Workspace(
        np.zeros(1, np.uint64),
        np.zeros(((order.first_random_turn - len(order.known) + 1) // 2, CAPACITY), np.uint16),
        np.zeros(CAPACITY if weighted else 0),
        cards[: order.cards_dealt],
        positions,
        aligned_rows(order.strength_rows, WIDE_LANES, np.uint32),
        noise,
        noise.view(np.uint16),
        aligned_rows(1, WIDE_LANES, np.uint16)[0],
    )


@inlined
def deals_for(order: DealOrder, showdowns: int) -> int:
    return -(-showdowns // order.boards_per_deal)


@shared_body
def play_out_with(
    score: Callable[..., None],
    record: Callable[..., None],
    order: DealOrder,
    work: Workspace,
    count: int,
    wanted: int,
    tally: Floats,
    log: DealLog,
) -> int:
    """Play up to `wanted` showdowns from the first `count` waiting deals, and say how many.

    `score` and `record` are the game's own.
    """
    hands, weights = work.hands, work.weights
    count, done = min(count, deals_for(order, wanted)), 0
    for start in range(0, count, WIDE_LANES):
        columns = min(count - start, WIDE_LANES)
        for card in range(order.first_random_turn - len(order.known)):
            given = load_wide(hands[card >> 1], start) >> 8 * (card & 1)
            _give(work, len(order.known) + card, as_lanes(given, np.uint8))
        for _ in range(order.boards_per_deal):
            _draw(order, work)
            score(order, work.cards, columns, work.strengths)
            for at in range(0, columns, LANES):
                dealt = first_lanes(columns - at) & as_bits(load(work.rejected, at) == 0)
                while done + popcount(dealt) > wanted:
                    dealt &= dealt - 1
                done += popcount(dealt)
                _log_cards(order, work.cards, at, log)
                if len(weights):
                    record(work.strengths, at, dealt, load(weights, start + at), tally, log)
                else:
                    record(work.strengths, at, dealt, 1.0, tally, log)
    return done


@inlined
def cards_at(cards: Bytes, turn: int, start: int) -> Lanes:
    return as_lanes(load(cards[turn], start), np.uint16)


@inlined
def _give(work: Workspace, turn: int, card: Lanes) -> None:
    store(work.cards[turn], 0, card)
    for earlier in range(turn):
        card = select(card == 51 - earlier, load_wide(work.positions[earlier], 0), card)
    store(work.positions[turn], 0, card)


@inlined
def _draw(order: DealOrder, work: Workspace) -> None:
    """Deal the random cards."""
    first, end = order.first_random_turn, order.cards_dealt
    fill_with_random_bits(work.stream, work.noise)
    for at in range(0, WIDE_LANES, LANES):
        store(work.rejected, at, 0)
    for turn in range(first, end):
        left = 52 - order.lowest_card - turn
        bound, least = load(BOUNDS[left], 0), REJECTION_THRESHOLD[left]
        numbers, positions = work.numbers[(turn - first) * WIDE_LANES :], work.positions[turn]
        for at in range(0, WIDE_LANES, LANES):
            number = load(numbers, at)
            store(work.rejected, at, select(number * bound >= least, load(work.rejected, at), 1))
            position = as_lanes(number, np.uint32) * as_lanes(bound, np.uint32) >> 16
            store(positions, at, as_lanes(position, np.uint8) + order.lowest_card)
    for turn in range(first, end):
        card = load_wide(work.positions[turn], 0)
        for earlier in range(turn - 1, -1, -1):
            card = select(card == load_wide(work.positions[earlier], 0), 51 - earlier, card)
        store(work.cards[turn], 0, card)


@inlined
def _log_cards(order: DealOrder, cards: Bytes, start: int, log: DealLog) -> None:
    if len(log.weights):
        for row in range(7):
            turn = order.hole_turns[0] + row if row < 2 else order.board_turns[row - 2]
            store(log.cards[row], log.length[0], load(cards[turn], start))
