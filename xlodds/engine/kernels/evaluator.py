"""The rules of poker hands, with no branch and no table.

A set of ranks is 13 bits. Every function here takes lanes or plain integers alike; the strengths
that they give are laid out as `xlodds.poker.strength` says. A `ranking` is a `Ranking`: it changes
only constants, so short deck costs hold'em nothing.
"""

import numpy as np

from xlodds.arrays import Shorts, Strengths
from xlodds.engine.kernels.compiling import inlined, kernel
from xlodds.engine.kernels.lanes import LANES, Lanes, as_lanes, join, load, popcount, select, store
from xlodds.poker.strength import (
    ALL_RANKS,
    FLUSH,
    FULL_HOUSE,
    PAIR_OR_LESS,
    QUADS,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPS,
    TWO_PAIR,
)

RankCounts = tuple[Lanes, Lanes, Lanes, Lanes]
"""The ranks held at least once, twice, three times and four times."""

Board = tuple[RankCounts, Lanes, Lanes]
"""Five cards: their ranks, the one suit that might make a flush, and their ranks in that suit."""


@inlined
def rank_bit(card: Lanes) -> Lanes:
    return 1 << (card >> 2)


@inlined
def rank_if_suited(card: Lanes, suit: Lanes) -> Lanes:
    return select(card & 3 == suit, rank_bit(card), 0)


@inlined
def holding(ranks: Lanes) -> RankCounts:
    nothing = ranks ^ ranks
    return ranks, nothing, nothing, nothing


@inlined
def with_ranks(held: RankCounts, ranks: Lanes) -> RankCounts:
    """What is held after one more card of each of `ranks`."""
    once, twice, thrice, four_times = held
    return once | ranks, twice | once & ranks, thrice | twice & ranks, four_times | thrice & ranks


@inlined
def stronger(first: Lanes, second: Lanes) -> Lanes:
    return select(first > second, first, second)


@inlined
def _drop_lowest(ranks: Lanes) -> Lanes:
    return ranks & (ranks - 1)


@inlined
def _drop_lowest_unless_last(ranks: Lanes) -> Lanes:
    rest = _drop_lowest(ranks)
    return select(rest != 0, rest, ranks)


@inlined
def _tier(standard: int, swapped: int, swap: bool) -> int:
    return swapped if swap else standard


@inlined
def _straight_top(ranks: Lanes, ranking: int) -> Lanes:
    """The top card of the best straight, or 0."""
    low_ace = 4 if ranking else 0  # the ace also plays below the six, or below the deuce
    ladder = ranks << 1 | ranks >> 12 - low_ace & 1 << low_ace
    twos = ladder & ladder >> 1
    fives = twos & twos >> 2 & ladder >> 4
    # Seven cards hold at most one run of five or more ranks. Keep only its highest straight.
    return (fives ^ fives & fives >> 1) << 3


@inlined
def _pairings(held: RankCounts, extra_cards: int, ranking: int) -> tuple[Lanes, Lanes]:
    """The two halves of the strength of 5 + `extra_cards` cards, ignoring straights and flushes."""
    once, twice, thrice, quads = held
    higher_pairs = _drop_lowest(twice)
    pairs = select(_drop_lowest(higher_pairs) != 0, higher_pairs, twice)
    trips = _drop_lowest_unless_last(thrice)
    major = select(quads != 0, quads, select(trips != 0, trips, pairs))

    full_house = _tier(FULL_HOUSE, FLUSH, ranking > 0)
    two_paired = higher_pairs != 0
    tier = select(two_paired, TWO_PAIR, PAIR_OR_LESS)
    tier = select(
        trips != 0, select(two_paired, full_house, _tier(TRIPS, STRAIGHT, ranking > 1)), tier
    )
    tier = select(quads != 0, QUADS, tier)

    minor = select(tier == full_house, twice, once) ^ major
    if extra_cards >= 1:
        minor = _drop_lowest_unless_last(minor)
    if extra_cards >= 2:
        minor = _drop_lowest_unless_last(minor)
    return tier | major, minor


@inlined
def _or_straight(high: Lanes, low: Lanes, tier: Lanes, top: Lanes) -> Lanes:
    """The strength that has these halves, or that of a straight to `top` if it is stronger."""
    best = stronger(high, select(top != 0, tier | top, 0))
    return join(best, select(best == high, low, 0))


@inlined
def _best_five(suited: Lanes, count: Lanes) -> Lanes:
    best = select(count > 5, _drop_lowest(suited), suited)
    return select(count > 6, _drop_lowest(best), best)


@inlined
def rank_strength(held: RankCounts, extra_cards: int, ranking: int = 0) -> Lanes:
    """The strength of 5 + `extra_cards` cards if they make no flush."""
    high, low = _pairings(held, extra_cards, ranking)
    straight = _tier(STRAIGHT, TRIPS, ranking > 1)
    return _or_straight(high, low, straight, _straight_top(held[0], ranking))


@inlined
def full_house_or_quads(held: RankCounts, ranking: int = 0) -> Lanes:
    """Like `rank_strength` where the board allows a flush, but 0 for any lesser hand.

    Only one seat can have given quads on such a board, so their kicker is left arbitrary.
    """
    _, twice, thrice, quads = held
    trips = _drop_lowest_unless_last(thrice)
    pair = _drop_lowest_unless_last(twice ^ trips)
    full_house = select(
        (trips != 0) & (pair != 0), _tier(FULL_HOUSE, FLUSH, ranking > 0) | trips, 0
    )
    high = select(quads != 0, QUADS | quads, full_house)
    return join(high, select(high != 0, pair, 0))


@inlined
def flush_strength(suited: Lanes, ranking: int = 0) -> Lanes:
    """The strength of up to seven cards of one suit, or 0 if they are fewer than five."""
    count = popcount(suited)
    top, flush = _straight_top(suited, ranking), _tier(FLUSH, FULL_HOUSE, ranking > 0)
    high = select(top != 0, STRAIGHT_FLUSH | top, select(count >= 5, flush, 0))
    return join(high, select(high == flush, _best_five(suited, count), 0))


@inlined
def suits_strength(
    suits: tuple[Lanes, Lanes, Lanes, Lanes], extra_cards: int, ranking: int = 0
) -> Lanes:
    """The strength of 5 + `extra_cards` cards, given as the ranks held in each suit."""
    longest = suits[0]
    held = holding(longest)
    for ranks in suits[1:]:
        held = with_ranks(held, ranks)
        longest = select(popcount(ranks) >= 5, ranks, longest)
    return stronger(rank_strength(held, extra_cards, ranking), flush_strength(longest, ranking))


@inlined
def board_of(a: Lanes, b: Lanes, c: Lanes, d: Lanes, e: Lanes) -> Board:
    # Only a suit with three of the five cards can make a flush, so a bitwise majority finds it.
    suit = _counted(a, b, c, d, e)[2] & 3
    suited = rank_if_suited(a, suit) | rank_if_suited(b, suit) | rank_if_suited(c, suit)
    suited |= rank_if_suited(d, suit) | rank_if_suited(e, suit)
    return _counted(rank_bit(a), rank_bit(b), rank_bit(c), rank_bit(d), rank_bit(e)), suit, suited


@inlined
def hand_strength(board: Board, first: Lanes, second: Lanes, ranking: int = 0) -> Lanes:
    """The strength of two hole cards on a full board."""
    on_board, suit, suited_on_board = board
    held = with_ranks(with_ranks(on_board, rank_bit(first)), rank_bit(second))
    suited = suited_on_board | rank_if_suited(first, suit) | rank_if_suited(second, suit)
    count = select(first & 3 == suit, popcount(suited_on_board) + 1, popcount(suited_on_board))
    count = select(second & 3 == suit, count + 1, count)

    # A flush leaves too few cards for a full house or quads, so one test for straights will do.
    is_flush = count >= 5
    top = _straight_top(select(is_flush, suited, held[0]), ranking)
    straight = select(is_flush, STRAIGHT_FLUSH, _tier(STRAIGHT, TRIPS, ranking > 1))
    high, low = _pairings(held, 2, ranking)
    high = select(is_flush, _tier(FLUSH, FULL_HOUSE, ranking > 0), high)
    low = select(is_flush, _best_five(suited, count), low)
    return _or_straight(high, low, straight, top)


@inlined
def narrowed(strength: Lanes) -> Lanes:
    """Lanes of strengths in 20 bits and in the same order, since short keys sort twice as fast.

    The highest major rank becomes a 4-bit number. So do the lower pair and the kicker of two pair.
    """
    high, minor = as_lanes(strength >> 16, np.uint16), as_lanes(strength, np.uint16)
    major = high & ALL_RANKS
    highest = _drop_lowest_unless_last(major)
    lower_pair = major ^ highest
    minor = select(lower_pair != 0, _rank_number(lower_pair) << 4 | _rank_number(minor), minor)
    return join(high >> 13 << 4 | _rank_number(highest), minor << 3) >> 3


@inlined
def _rank_number(rank: Lanes) -> Lanes:
    """1 for the deuce's bit, up to 13 for the ace's, and 0 for no rank."""
    return select(rank != 0, popcount(rank - 1) + 1, 0)


@kernel
def score_columns(cards: Shorts, ranking: int = 0) -> Strengths:
    """The strength of each column of five to seven cards. The rows are padded to whole lanes."""
    count = cards.shape[1] - LANES
    strengths = np.empty(count + LANES, np.uint32)
    for start in range(0, count, LANES):
        clubs = diamonds = hearts = spades = as_lanes(0, np.uint16)
        for row in range(len(cards)):
            card = load(cards[row], start)
            clubs |= rank_if_suited(card, 0)
            diamonds |= rank_if_suited(card, 1)
            hearts |= rank_if_suited(card, 2)
            spades |= rank_if_suited(card, 3)
        suits = clubs, diamonds, hearts, spades
        store(strengths, start, suits_strength(suits, len(cards) - 5, ranking))
    return strengths[:count]


@inlined
def _counted(a: Lanes, b: Lanes, c: Lanes, d: Lanes, e: Lanes) -> RankCounts:
    return with_ranks(with_ranks(with_ranks(with_ranks(holding(a), b), c), d), e)
