"""The rules of poker hands, with no branch and no table.

A set of ranks is 13 bits. Every function here takes lanes or plain integers alike; the strengths
that they give are laid out as `xlodds.poker.strength` says.
"""

from xlodds.engine.kernels.compiling import inlined
from xlodds.engine.kernels.lanes import Lanes, join, popcount, select
from xlodds.poker.strength import (
    FLUSH,
    FULL_HOUSE,
    PAIR_OR_LESS,
    QUADS,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPS,
    TWO_PAIR,
)

Held = tuple[Lanes, Lanes, Lanes, Lanes]
"""The ranks held at least once, twice, three times and four times."""

Board = tuple[Held, Lanes, Lanes]
"""Five cards: their ranks, the one suit that might make a flush, and their ranks in that suit."""


@inlined
def rank_bit(card: Lanes) -> Lanes:
    return 1 << (card >> 2)


@inlined
def rank_if_suited(card: Lanes, suit: Lanes) -> Lanes:
    return select(card & 3 == suit, rank_bit(card), 0)


@inlined
def holding(ranks: Lanes) -> Held:
    nothing = ranks ^ ranks
    return ranks, nothing, nothing, nothing


@inlined
def with_ranks(held: Held, ranks: Lanes) -> Held:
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
def _straight_top(ranks: Lanes) -> Lanes:
    """The top card of the best straight, or 0."""
    ladder = ranks << 1 | ranks >> 12  # the ace stands under the deuce too
    twos = ladder & ladder >> 1
    fives = twos & twos >> 2 & ladder >> 4
    # Seven cards hold one run at most, so its highest start is the one with none above it.
    return (fives ^ fives & fives >> 1) << 3


@inlined
def rank_strength(held: Held, spare: int) -> Lanes:
    """The strength of 5 + `spare` cards if they make no flush."""
    once, twice, thrice, quads = held
    higher_pairs = _drop_lowest(twice)
    pairs = select(_drop_lowest(higher_pairs) != 0, higher_pairs, twice)
    trips = _drop_lowest_unless_last(thrice)
    major = select(quads != 0, quads, select(trips != 0, trips, pairs))

    two_paired = higher_pairs != 0
    tier = select(two_paired, TWO_PAIR, PAIR_OR_LESS)
    tier = select(trips != 0, select(two_paired, FULL_HOUSE, TRIPS), tier)
    tier = select(quads != 0, QUADS, tier)

    minor = select(tier == FULL_HOUSE, twice, once) ^ major
    if spare >= 1:
        minor = _drop_lowest_unless_last(minor)
    if spare >= 2:
        minor = _drop_lowest_unless_last(minor)

    # Five different ranks leave too few cards for a full house or quads.
    top = _straight_top(once)
    return join(select(top != 0, STRAIGHT | top, tier | major), select(top != 0, 0, minor))


@inlined
def flush_strength(suited: Lanes) -> Lanes:
    """The strength of up to seven cards of one suit, or 0 if they are fewer than five."""
    count = popcount(suited)
    best = select(count > 5, _drop_lowest(suited), suited)
    best = select(count > 6, _drop_lowest(best), best)
    top = _straight_top(suited)
    high = select(top != 0, STRAIGHT_FLUSH | top, select(count >= 5, FLUSH, 0))
    return join(high, select(high == FLUSH, best, 0))


@inlined
def suits_strength(suits: tuple[Lanes, Lanes, Lanes, Lanes], spare: int) -> Lanes:
    """The strength of 5 + `spare` cards, given as the ranks held in each suit."""
    longest = suits[0]
    held = holding(longest)
    for ranks in suits[1:]:
        held = with_ranks(held, ranks)
        longest = select(popcount(ranks) >= 5, ranks, longest)
    return stronger(rank_strength(held, spare), flush_strength(longest))


@inlined
def board_of(a: Lanes, b: Lanes, c: Lanes, d: Lanes, e: Lanes) -> Board:
    # A flush needs three of the five cards, and such a suit wins the vote on each bit of a card.
    suit = _counted(a, b, c, d, e)[2] & 3
    suited = rank_if_suited(a, suit) | rank_if_suited(b, suit) | rank_if_suited(c, suit)
    suited |= rank_if_suited(d, suit) | rank_if_suited(e, suit)
    return _counted(rank_bit(a), rank_bit(b), rank_bit(c), rank_bit(d), rank_bit(e)), suit, suited


@inlined
def hand_strength(board: Board, first: Lanes, second: Lanes) -> Lanes:
    """The strength of two hole cards on a full board."""
    on_board, suit, suited_on_board = board
    held = with_ranks(with_ranks(on_board, rank_bit(first)), rank_bit(second))
    suited = suited_on_board | rank_if_suited(first, suit) | rank_if_suited(second, suit)
    return stronger(rank_strength(held, 2), flush_strength(suited))


@inlined
def _counted(a: Lanes, b: Lanes, c: Lanes, d: Lanes, e: Lanes) -> Held:
    return with_ranks(with_ranks(with_ranks(with_ranks(holding(a), b), c), d), e)
