"""Every board for known hands, without visiting the boards one by one.

Flushes aside, a showdown depends only on the ranks that come: five cards make about 6,000
patterns of ranks rather than 1.7 million boards. So first weigh each pattern by the number of
boards that have it and bring no card of a flush. Then visit the other boards, by their suited cards
and the pattern of the rest. At most one suit can make a flush, so no board is visited twice.
"""

from collections.abc import Callable
from itertools import combinations_with_replacement
from math import comb
from typing import Any, NamedTuple

import numpy as np

from xlodds.arrays import Floats, Integers, Shorts, Strengths
from xlodds.engine.kernels.buffers import aligned_rows, in_whole_lanes
from xlodds.engine.kernels.compiling import allocation_free_kernel, inlined, shared_body
from xlodds.engine.kernels.evaluator import (
    RankCounts,
    flush_strength,
    full_house_or_quads,
    holding,
    rank_bit,
    rank_if_suited,
    rank_strength,
    stronger,
    with_ranks,
)
from xlodds.engine.kernels.lanes import LANES, Lanes, as_lanes, load, popcount, select, store
from xlodds.engine.kernels.tally import DealLog, first_lanes, record, record_if_untied
from xlodds.poker.strength import ALL_RANKS

Suits = tuple[int, int, int, int]
"""The ranks in each suit."""

GameRules = tuple[
    Callable[..., None], Callable[..., Lanes], Callable[..., int], Callable[..., None]
]
"""What differs between games, as `inlined` functions. `count_boards` shows hold'em's."""

_RANK_BITS = [1 << rank for rank in range(13)]
_PATTERNS = [list(combinations_with_replacement(_RANK_BITS, size)) for size in range(6)]
PATTERNS = in_whole_lanes(
    np.hstack([np.pad(np.array(same).T, ((0, 6 - n), (0, 0))) for n, same in enumerate(_PATTERNS)])
)
"""A column for each pattern of up to five ranks, the shorter first.

Equal ranks stand together, and every column ends with a 0.
"""
PATTERN_STARTS = np.cumsum([0, *map(len, _PATTERNS)])

_SIZES = np.bitwise_count(np.arange(ALL_RANKS + 1))
RANK_SETS = np.argsort(_SIZES, kind="stable").astype(np.uint16)
"""Every set of ranks, the smaller first."""
RANK_SET_STARTS = np.cumsum([0, *np.bincount(_SIZES)])
MAX_RANK_SETS = comb(13, 5)

MAX_OFFSUIT_PATTERNS = len(_PATTERNS[2])  # a flush takes at least three of the board's five cards


class Scratch(NamedTuple):
    strengths: Strengths  # three sets of rows: the hands, their flushes now, and those to come
    rank_sets: Shorts
    offsuit: Shorts  # a row for each pattern: its two ranks or 0, and the ways in which it comes
    factors: Shorts  # two rows for each card to come, from `_patterns_from`
    draws: Integers  # for each suit: the fewest cards that bring a flush, and `_isomorphic_suits`


def max_logged(to_come: int) -> int:
    """The most columns that one deal of hands can add to a log."""
    flushes = sum(
        (comb(13, suited) + LANES) * len(_PATTERNS[to_come - suited])
        for suited in range(max(0, to_come - 2), to_come + 1)
    )
    return len(_PATTERNS[to_come]) + LANES + 4 * flushes


def scratch_for(rows: int) -> Scratch:
    return Scratch(
        aligned_rows(3 * rows, LANES, np.uint32),
        np.empty(MAX_RANK_SETS + LANES, np.uint16),
        np.empty((MAX_OFFSUIT_PATTERNS, 3), np.uint16),
        np.empty((2 * 5, LANES), np.uint16),
        np.empty((4, 2), np.int64),
    )


@allocation_free_kernel
def count_boards(
    ranking: int,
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
    """Add every runout of each deal of `hands` (deals × seats × 2) to the tally of its group.

    The last of `tallies` is working space, and must be zero.
    """
    rules = _score, _flush, _suited_needed, record
    deals, cards = (hands, weights, groups), (board, dead, to_come)
    options = len(board) + to_come - 3, ranking, len(log.weights) > 0
    count_every_board(rules, options, deals, cards, tallies, log, scratch)


@inlined
def _score(
    on_board: RankCounts,
    holes: Integers,
    options: tuple[int, int, bool],
    has_flush: bool,
    flushes: Strengths,
    strengths: Strengths,
) -> None:
    """If some seat `has_flush`, the hands below a flush all lose, and only a log needs them."""
    extra_cards, ranking, is_logged = options
    for seat in range(len(holes)):
        held = with_hole_cards(on_board, holes[seat])
        if has_flush and not is_logged:
            plain = full_house_or_quads(held, ranking)
        else:
            plain = rank_strength(held, extra_cards, ranking)
        store(strengths[seat], 0, stronger(plain, load(flushes[seat], 0)))


@inlined
def _flush(on_board: Lanes, in_hand: int, options: tuple[int, int, bool]) -> Lanes:
    return flush_strength(on_board | in_hand, options[1])


@inlined
def _suited_needed(in_hand: int) -> int:
    """How many board cards of a suit make a flush with so many hole cards of it."""
    return 5 - in_hand


@shared_body
def count_every_board(
    rules: GameRules,
    options: Any,
    deals: tuple[Integers, Floats, Integers],
    cards: tuple[Integers, Integers, int],
    tallies: Floats,
    log: DealLog,
    scratch: Scratch,
) -> None:
    """`options` is passed on to the game's functions."""
    score, flush, suited_needed, record_showdowns = rules
    (hands, weights, groups), (board, dead, to_come) = deals, cards
    rows, draws = len(scratch.strengths) // 3, scratch.draws
    strengths, made = scratch.strengths[:rows], scratch.strengths[rows : 2 * rows]
    flushes = scratch.strengths[2 * rows :]
    tally = tallies[-1]  # of whole numbers of boards, which add up with no rounding
    is_plain = rows == len(tally) > 1 and not len(log.weights)  # the best high wins, unlogged
    on_board = with_cards((0, 0, 0, 0), board)
    out = with_cards(on_board, dead)
    for row in range(rows):
        store(made[row], 0, 0)
    for deal in range(len(hands)):
        holes, logged, gone = hands[deal], log.length[0], out
        for seat in range(len(holes)):
            gone = with_cards(gone, holes[seat])
        for suit in range(4):
            shown = popcount(on_board[suit])
            fewest = max(suited_needed(longest(holes, suit)) - shown, 1)
            copies = _isomorphic_suits(suit, holes, on_board, gone) if fewest <= to_come else 0
            draws[suit, 0], draws[suit, 1] = fewest, copies
            for seat in range(len(holes) if shown >= 3 else 0):
                ranks, own = as_lanes(on_board[suit], np.uint16), suited_ranks(holes[seat], suit)
                store(made[seat], 0, flush(ranks, own, options))

        end = PATTERN_STARTS[to_come + 1]
        for start in range(PATTERN_STARTS[to_come], end, LANES):
            held, boards = _patterns_from(start, on_board, gone, to_come, scratch)
            score(held, holes, options, False, made, strengths)
            record_showdowns(strengths, 0, first_lanes(end - start), boards, tally, log)

        for suit in range(4):
            fewest, copies = draws[suit, 0], draws[suit, 1]
            for suited in range(fewest, to_come + 1 if copies else 0):
                sets = _live_rank_sets(suited, gone[suit], scratch.rank_sets)
                closed = with_ranks_in(gone, suit, ALL_RANKS)
                offsuit = scratch.offsuit[
                    : _live_patterns(to_come - suited, closed, scratch.offsuit)
                ]
                for start in range(0, sets, LANES):  # each lane is a set of ranks in the suit
                    coming, dealt = load(scratch.rank_sets, start), first_lanes(sets - start)
                    for seat in range(len(holes)):
                        own = suited_ranks(holes[seat], suit)
                        store(flushes[seat], 0, flush(coming | on_board[suit], own, options))
                    with_suited = _with_suits(coming, on_board)
                    for row in range(len(offsuit)):
                        held = with_ranks(with_ranks(with_suited, offsuit[row, 0]), offsuit[row, 1])
                        score(held, holes, options, True, flushes, strengths)
                        ways = float(offsuit[row, 2] * copies)
                        if not (is_plain and record_if_untied(strengths, dealt, ways, tally)):
                            record_showdowns(strengths, 0, dealt, ways, tally, log)

        _move_weighted(tally, weights[deal], tallies[groups[deal]])
        for column in range(logged, log.length[0]):
            log.weights[column] *= weights[deal]


@inlined
def _patterns_from(
    start: int, on_board: Suits, gone: Suits, to_come: int, scratch: Scratch
) -> tuple[RankCounts, Lanes]:
    """A pattern in each lane: its full board's ranks, and its boards that bring no card of a flush.

    Cards of one rank are counted in order, and the orders are divided out at the end. At the last
    card of each rank, `factors` gets the ways for the rank to come, and how many of those ways hold
    any one card that is left. At the other cards it gets 1 and 0.
    """
    held = _with_suits(as_lanes(0, np.uint16), on_board)
    ways = orders = repeat = of_rank = of_others = as_lanes(1, np.uint16)
    previous = as_lanes(0, np.uint16)
    for place in range(to_come):
        rank = load(PATTERNS[place], start)
        held, again = with_ranks(held, rank), rank == previous
        repeat = select(again, repeat + 1, 1)
        choices = _left(rank, gone) + 1 - repeat
        ways, orders, previous = ways * choices, orders * repeat, rank
        of_rank = select(again, of_rank * choices, choices)
        of_others = select(again, of_others * choices, 1)
        is_last = rank != load(PATTERNS[place + 1], start)
        store(scratch.factors[2 * place], 0, select(is_last, of_rank, 1))
        store(scratch.factors[2 * place + 1], 0, select(is_last, of_others * repeat, 0))
    for suit in range(4):
        fewest, copies = scratch.draws[suit, 0], scratch.draws[suit, 1]
        if copies:
            ways -= _suited_ways(start, gone[suit], fewest, to_come, scratch.factors) * copies
    return held, as_lanes(ways, np.float64) / as_lanes(orders, np.float64)


@inlined
def _suited_ways(start: int, gone: int, fewest: int, to_come: int, factors: Shorts) -> Lanes:
    """The ways for each pattern to come with at least `fewest` cards of a suit.

    They are counted by how many cards are of other suits, which in a flush is none, one or two.
    """
    none = as_lanes(1, np.uint16)
    one = two = as_lanes(0, np.uint16)
    for place in range(to_come):
        is_left = load(PATTERNS[place], start) & gone == 0
        suited = select(is_left, load(factors[2 * place + 1], 0), 0)
        offsuit = load(factors[2 * place], 0) - suited
        none, one, two = none * suited, one * suited + none * offsuit, two * suited + one * offsuit
    return none + one * int(to_come - fewest >= 1) + two * int(to_come - fewest >= 2)


@inlined
def _live_patterns(size: int, gone: Suits, found: Shorts) -> int:
    """List the patterns of up to two ranks that can still come."""
    count, nothing = 0, holding(0)
    for pattern in range(PATTERN_STARTS[size], PATTERN_STARTS[size + 1]):
        ways = with_pattern(nothing, PATTERNS[:size, pattern], gone)[1]
        found[count, 0], found[count, 1] = PATTERNS[0, pattern], PATTERNS[1, pattern]
        found[count, 2] = ways
        count += ways > 0
    return count


@inlined
def _isomorphic_suits(suit: int, holes: Integers, on_board: Suits, gone: Suits) -> int:
    """How many suits could swap with this one and change nothing, or 0 if it is not their first."""
    copies = 0
    for other in range(4):
        alike = gone[other] == gone[suit] and on_board[other] == on_board[suit]
        for seat in range(len(holes) if alike and other != suit else 0):
            alike &= suited_ranks(holes[seat], other) == suited_ranks(holes[seat], suit)
        if alike and other < suit:
            return 0
        copies += alike
    return copies


@inlined
def with_hole_cards(held: RankCounts, hole: Integers) -> RankCounts:
    return with_ranks(with_ranks(held, rank_bit(hole[0])), rank_bit(hole[1]))


@inlined
def suited_ranks(hole: Integers, suit: int) -> int:
    ranks = 0
    for place in range(len(hole)):
        ranks |= rank_if_suited(hole[place], suit)
    return ranks


@inlined
def with_pattern(held: RankCounts, pattern: Shorts, gone: Suits) -> tuple[RankCounts, int]:
    """What is held once the pattern's ranks have come, and in how many ways they can."""
    ways, repeat, previous = 1, 0, 0
    for place in range(len(pattern)):
        rank: Lanes = np.int64(pattern[place])
        repeat = repeat + 1 if rank == previous else 1
        ways *= _left(rank, gone) + 1 - repeat
        if repeat > 1:
            ways //= repeat
        held, previous = with_ranks(held, rank), rank
    return held, ways


@inlined
def _left(rank: Lanes, gone: Suits) -> Lanes:
    """How many cards of a rank are still in the deck."""
    left = rank ^ rank
    for ranks in gone:
        left += select(rank & ranks == 0, 1, 0)
    return left


@inlined
def longest(holes: Integers, suit: int) -> int:
    """The most cards of the suit in any hand."""
    most = 0
    for seat in range(len(holes)):
        most = stronger(most, popcount(suited_ranks(holes[seat], suit)))
    return most


@inlined
def _live_rank_sets(size: int, gone: int, found: Shorts) -> int:
    count = 0
    for ranks in RANK_SETS[RANK_SET_STARTS[size] : RANK_SET_STARTS[size + 1]]:
        found[count] = ranks
        count += ranks & gone == 0
    return count


@inlined
def _with_suits(ranks: Lanes, suits: Suits) -> RankCounts:
    held = holding(ranks)
    for more in suits:
        held = with_ranks(held, more)
    return held


@inlined
def with_cards(suits: Suits, cards: Integers) -> Suits:
    for place in range(len(cards)):
        suits = with_ranks_in(suits, cards[place] & 3, rank_bit(cards[place]))
    return suits


@inlined
def with_ranks_in(suits: Suits, suit: int, ranks: int) -> Suits:
    clubs, diamonds, hearts, spades = suits
    return (
        clubs | ranks * (suit == 0),
        diamonds | ranks * (suit == 1),
        hearts | ranks * (suit == 2),
        spades | ranks * (suit == 3),
    )


@inlined
def _move_weighted(tally: Floats, weight: float, into: Floats) -> None:
    for seat in range(tally.shape[0]):
        for winners in range(tally.shape[1]):
            into[seat, winners] += weight * tally[seat, winners]
            tally[seat, winners] = 0
