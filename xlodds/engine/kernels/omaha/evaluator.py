"""The rules of Omaha hands, with no loop over the ways to play two hole cards and three others.

As in the hold'em evaluator, a set of ranks is 13 bits, and every function takes lanes or plain
integers. Here the sets are mirrored, with the ace in bit 0, so that the best rank of a set is its
lowest bit: `x & -x` takes it and `x & (x - 1)` drops it.
"""

from xlodds.engine.kernels.compiling import inlined
from xlodds.engine.kernels.lanes import Lanes, join, reverse_bits, select
from xlodds.poker.strength import (
    FLUSH,
    FULL_HOUSE,
    NO_LOW_RANKS,
    PAIR_OR_LESS,
    QUADS,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPS,
    TWO_PAIR,
)

BoardRanks = tuple[Lanes, Lanes, Lanes]
"""The ranks on the board at least once, twice and three times."""


@inlined
def mirrored(ranks: Lanes) -> Lanes:
    """From the usual order to this module's, or back."""
    return reverse_bits(ranks) >> 3


@inlined
def mirrored_rank_bit(card: Lanes) -> Lanes:
    return 0x1000 >> (card >> 2)


@inlined
def rank_strength(held: Lanes, paired: Lanes, board: BoardRanks) -> Lanes:
    """The strength without flushes, given the ranks in the hand and those in it twice."""
    shown, board_pairs, _ = board
    shared = held & shown
    quads, filling, trips = _three_or_more(held, paired, board)

    both_shared = select(_rest(shared) != 0, _best_two(shared), 0)
    own_pair, board_pair = _best(shared | paired), _best(board_pairs)
    with_board_pair = select((own_pair != 0) & (board_pair != 0), own_pair | board_pair, 0)
    shared_is_better = _best(both_shared ^ with_board_pair) & both_shared != 0
    two_pair = select(shared_is_better, both_shared, with_board_pair)

    tier = select(trips != 0, TRIPS, select(two_pair != 0, TWO_PAIR, PAIR_OR_LESS))
    tier = select(quads != 0, QUADS, select(filling != 0, FULL_HOUSE, tier))
    major = _best(select(quads != 0, quads, select(filling != 0, filling, trips)))
    major = select(major != 0, major, select(two_pair != 0, two_pair, own_pair | board_pair))

    filler = _filler(major, held, paired, board)
    minor = select(tier == FULL_HOUSE, filler, _kickers(major, held, paired, board))

    top = select(tier >= FULL_HOUSE, 0, _straight_top(held, shown))
    high = select(top != 0, STRAIGHT, tier) | mirrored(select(top != 0, top, major))
    return join(high, mirrored(select(top != 0, 0, minor)))


@inlined
def full_house_or_quads(held: Lanes, paired: Lanes, board: BoardRanks) -> Lanes:
    """Like `rank_strength` where the board allows a flush, but 0 for any lesser hand.

    Only one seat can have given quads on such a board, so their kicker is left arbitrary.
    """
    quads, filling, _ = _three_or_more(held, paired, board)
    major = _best(select(quads != 0, quads, filling))
    high = select(quads != 0, QUADS, select(filling != 0, FULL_HOUSE, 0)) | mirrored(major)
    return join(high, mirrored(select(major != 0, _filler(major, held, paired, board), 0)))


@inlined
def flush_strength(in_hand: Lanes, on_board: Lanes) -> Lanes:
    """Given the ranks of one suit on each side. It is 0 if they make no flush."""
    is_flush = (_rest(in_hand) != 0) & (_rest(_rest(on_board)) != 0)
    top = _straight_top(in_hand, on_board)
    cards = select(top != 0, top, select(is_flush, _best_two(in_hand) | _best_three(on_board), 0))
    cards = mirrored(cards)
    high = select(top != 0, STRAIGHT_FLUSH | cards, select(is_flush, FLUSH, 0))
    return join(high, select(top != 0, 0, cards))


@inlined
def low_ranks(ranks: Lanes) -> Lanes:
    """The ranks from the ace up to the eight, best first."""
    return (reverse_bits(ranks) >> 2 | ranks & 1) & NO_LOW_RANKS - 1


@inlined
def low_strength(held: Lanes, shown: Lanes) -> Lanes:
    """Given the `low_ranks` of the hand and of the board. A shared rank can come from either."""
    shared = held & shown
    pool = shared | _best_two(held ^ shared) | _best_three(shown ^ shared)
    beyond_four = _rest(_rest(_rest(_rest(pool))))
    return select(beyond_four != 0, NO_LOW_RANKS - (pool ^ _rest(beyond_four)), 0)


@inlined
def _three_or_more(held: Lanes, paired: Lanes, board: BoardRanks) -> tuple[Lanes, Lanes, Lanes]:
    """The ranks that make quads, the three cards of a full house, and trips."""
    shown, board_pairs, board_trips = board
    sets, trips_with_one = paired & shown, held & board_pairs
    # Each way to make trips leaves just one way to add a pair.
    filling = select(board_pairs != 0, sets, 0) | select(paired != 0, board_trips, 0)
    filling |= select(_rest(held & shown) != 0, trips_with_one, 0)
    return paired & board_pairs | held & board_trips, filling, sets | trips_with_one | board_trips


@inlined
def _filler(major: Lanes, held: Lanes, paired: Lanes, board: BoardRanks) -> Lanes:
    """The pair of a full house whose three cards are of the `major` rank."""
    shown, board_pairs, board_trips = board
    fillers = select(major & board_pairs != 0, held & shown ^ major, board_pairs)
    return _best(select(major & board_trips != 0, paired, fillers))


@inlined
def _kickers(major: Lanes, held: Lanes, paired: Lanes, board: BoardRanks) -> Lanes:
    """Top up to two hole cards and three board cards, from each side's best other ranks."""
    shown, board_pairs, board_trips = board
    from_hand, from_board = major & held, major & shown
    hand_left, board_left = held ^ from_hand, shown ^ from_board

    own = select(from_hand != 0, _best(hand_left), _best_two(hand_left))
    own = select(major & paired | _rest(from_hand) != 0, 0, own)

    uses_pair, uses_two_ranks = major & board_pairs != 0, _rest(from_board) != 0
    others = select(from_board != 0, _best_two(board_left), _best_three(board_left))
    others = select(uses_pair | uses_two_ranks, _best(board_left), others)
    return own | select((uses_pair & uses_two_ranks) | (major & board_trips != 0), 0, others)


@inlined
def _straight_top(held: Lanes, shown: Lanes) -> Lanes:
    """The top card of the best straight, or 0.

    A straight is a window of five ranks that the two sides cover together, with at least two in the
    hand and three on the board. Bit n stands for the window that starts at rank n.
    """
    held, shown = held | (held & 1) << 13, shown | (shown & 1) << 13  # the ace also plays low
    either = held | shown
    twos = either & either >> 1
    covered = twos & twos >> 2 & either >> 4
    return _best(covered & _window_counts(held)[0] & _window_counts(shown)[1])


@inlined
def _window_counts(ranks: Lanes) -> tuple[Lanes, Lanes]:
    """The windows that hold at least two of the ranks, and at least three: a bitwise adder."""
    one_of_two, two_of_two = ranks | ranks >> 1, ranks & ranks >> 1
    one = one_of_two | one_of_two >> 2
    two = two_of_two | two_of_two >> 2 | one_of_two & one_of_two >> 2
    three = two_of_two & one_of_two >> 2 | one_of_two & two_of_two >> 2
    return two | one & ranks >> 4, three | two & ranks >> 4


@inlined
def _rest(ranks: Lanes) -> Lanes:
    return ranks & (ranks - 1)


@inlined
def _best(ranks: Lanes) -> Lanes:
    return ranks & (0 - ranks)


@inlined
def _best_two(ranks: Lanes) -> Lanes:
    return ranks ^ _rest(_rest(ranks))


@inlined
def _best_three(ranks: Lanes) -> Lanes:
    return ranks ^ _rest(_rest(_rest(ranks)))
