"""Omaha showdowns: of sampled deals, and of every board for known hands."""

import numpy as np

from xlodds.arrays import Bytes, Floats, Integers, Strengths
from xlodds.engine.kernels.compiling import allocation_free_kernel, inlined, shared_body
from xlodds.engine.kernels.dealer import DealOrder, Workspace, cards_at, play_out_with
from xlodds.engine.kernels.evaluator import RankCounts, stronger
from xlodds.engine.kernels.lanes import LANES, Lanes, as_lanes, load, select, store
from xlodds.engine.kernels.omaha.evaluator import (
    flush_strength,
    full_house_or_quads,
    low_ranks,
    low_strength,
    mirrored,
    mirrored_rank_bit,
    rank_strength,
)
from xlodds.engine.kernels.rank_patterns import Scratch, count_every_board
from xlodds.engine.kernels.showdowns import board_at
from xlodds.engine.kernels.tally import (
    BY_CATEGORY,
    DealLog,
    record,
    record_categories,
    record_hi_lo,
)

NEVER = 6  # more suited cards than a board has


@shared_body
def play_out(
    order: DealOrder, work: Workspace, count: int, wanted: int, tally: Floats, log: DealLog
) -> int:
    return play_out_with(score, _record, order, work, count, wanted, tally, log)


@inlined
def score(order: DealOrder, cards: Bytes, columns: int, strengths: Strengths) -> None:
    seats = len(order.hole_turns)
    for at in range(0, columns, LANES):
        counts, suit, suited_on_board = board_at(order, cards, at)
        board = mirrored(counts[0]), mirrored(counts[1]), mirrored(counts[2])
        suited_on_board, board_lows = mirrored(suited_on_board), low_ranks(board[0])
        for seat, first in enumerate(order.hole_turns):
            held = paired = suited = as_lanes(0, np.uint16)
            for turn in range(first, first + order.hole_cards):
                card = cards_at(cards, turn, at)
                rank = mirrored_rank_bit(card)
                held, paired = held | rank, paired | held & rank
                suited |= select(card & 3 == suit, rank, 0)
            flush = flush_strength(suited, suited_on_board)
            store(strengths[seat], at, stronger(rank_strength(held, paired, board), flush))
            if len(strengths) > seats:
                store(strengths[seats + seat], at, low_strength(low_ranks(held), board_lows))


@allocation_free_kernel
def count_boards(
    hi_lo: bool,
    hands: Integers,
    weights: Floats,
    groups: Integers,
    board: Integers,
    dead: Integers,
    to_come: int,
    tallies: Floats,
    log: DealLog,
    scratch: Scratch,
) -> None:
    """Add every runout of each deal of `hands` (deals × seats × cards) to its group's tally."""
    rules = _score_known, _flush, _suited_needed, _record_known
    deals, cards = (hands, weights, groups), (board, dead, to_come)
    count_every_board(rules, (hi_lo, len(log.weights) > 0), deals, cards, tallies, log, scratch)


@inlined
def _score_known(
    counts: RankCounts,
    holes: Integers,
    options: tuple[bool, bool],
    has_flush: bool,
    flushes: Strengths,
    strengths: Strengths,
) -> None:
    """If some seat `has_flush`, the highs below a flush all lose, and only a log needs them."""
    hi_lo, is_logged = options
    board = mirrored(counts[0]), mirrored(counts[1]), mirrored(counts[2])
    for seat in range(len(holes)):
        ranks = pairs = 0
        for card in holes[seat]:
            rank = mirrored_rank_bit(card)
            ranks, pairs = ranks | rank, pairs | ranks & rank
        held, paired = as_lanes(ranks, np.uint16), as_lanes(pairs, np.uint16)
        if has_flush and not is_logged:
            plain = full_house_or_quads(held, paired, board)
        else:
            plain = rank_strength(held, paired, board)
        store(strengths[seat], 0, stronger(plain, load(flushes[seat], 0)))
        if hi_lo:
            low = low_strength(low_ranks(held), low_ranks(board[0]))
            store(strengths[len(holes) + seat], 0, low)


@inlined
def _flush(on_board: Lanes, in_hand: int, options: tuple[bool, bool]) -> Lanes:
    return flush_strength(mirrored(as_lanes(in_hand, np.uint16)), mirrored(on_board))


@inlined
def _suited_needed(in_hand: int) -> int:
    return 3 if in_hand >= 2 else NEVER


@inlined
def _record_known(
    strengths: Strengths, start: int, dealt: int, weight: Lanes, tally: Floats, log: DealLog
) -> None:
    if tally.shape == BY_CATEGORY:
        record_categories(load(strengths[0], start), dealt, weight, tally[0])
    else:
        _record(strengths, start, dealt, weight, tally, log)


@inlined
def _record(
    strengths: Strengths, start: int, dealt: int, weight: Lanes, tally: Floats, log: DealLog
) -> None:
    if len(strengths) > len(tally):
        record_hi_lo(strengths, start, dealt, weight, tally, log)
    else:
        record(strengths, start, dealt, weight, tally, log)
