"""Dealing a push-or-fold table, given what some of its seats have done.

A set of seats is a number with bit n for seat n. A spot is a seat and the set of earlier seats that
are all in, and `spot_number` makes it a row of the strategy, which holds how often each of the 169
starting hands goes all in there.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable

from xlodds.arrays import Bits, Floats, Integers, Shorts, Strengths
from xlodds.engine.kernels.compiling import inlined
from xlodds.engine.kernels.evaluator import hand_strength
from xlodds.engine.kernels.lanes import LANES, load, store
from xlodds.engine.kernels.randomness import random_below, random_bits, random_fraction
from xlodds.poker.hands import CLASS_OF_COMBO, CLASS_SIZES, COMBO_CARDS, COMBOS, combo_index
from xlodds.solvers.tournament.kernels.every_hand import board_in

HANDS = len(CLASS_SIZES)
BOARD_CARDS = 5
NARROW = 2 / 3 * len(COMBOS)  # a range with fewer combos than this is drawn from directly
NOT_CARDS = -1 << 52  # six random bits can name these too, so they always count as used

HAND_OF_CARDS = CLASS_OF_COMBO[combo_index(*np.indices((52, 52)))].astype(np.uint8)
CARDS_BY_HAND = COMBO_CARDS[np.argsort(CLASS_OF_COMBO, kind="stable")]
FIRST_COMBO = np.cumsum(CLASS_SIZES) - CLASS_SIZES
"""Where each starting hand's combos begin in `CARDS_BY_HAND`."""


class Deal(NamedTuple):
    first: Shorts  # the hole cards, with a lane for each seat
    second: Shorts
    hands: Shorts  # the starting hands that those are
    drawn: Shorts  # the cards of the latest `draw_cards`
    used: Integers  # one number, with a bit for each card that is out of the deck
    stream: Bits


class History(NamedTuple):
    """The range of each seat but hero, given what it has done so far."""

    ranges: Floats  # how often each starting hand does what the seat did
    cumulative: Floats  # running totals of the combos in each range
    narrow: Integers  # the seats with narrow ranges, then -1
    wide: Integers  # the others, then -1


@register_jitable  # type: ignore[untyped-decorator]
def new_deal() -> Deal:
    cards = np.zeros((4, LANES), np.uint16)
    used, stream = np.zeros(1, np.int64), np.zeros(1, np.uint64)
    return Deal(cards[0], cards[1], cards[2], cards[3], used, stream)


@register_jitable  # type: ignore[untyped-decorator]
def new_history(seats: int) -> History:
    weights, lists = np.zeros((2, seats, HANDS)), np.zeros((2, seats + 1), np.int64)
    return History(weights[0], weights[1], lists[0], lists[1])


@inlined
def spot_number(seat: int, all_in: int) -> int:
    return 1 << seat | all_in


@inlined
def seat_at(spot: int) -> int:
    seat = 0
    while spot >> seat > 1:
        seat += 1
    return seat


@inlined
def all_in_at(spot: int) -> int:
    return spot ^ 1 << seat_at(spot)


@inlined
def draw_cards(deal: Deal, count: int) -> None:
    """Rejection sampling with no branch: a card that is already out is overwritten by the next."""
    used, drawn = deal.used[0], 0
    while drawn < count:
        bits = np.int64(random_bits(deal.stream))
        for shift in range(0, 60, 6):
            deal.drawn[np.uint64(drawn)] = card = bits >> shift & 63
            is_taken = ~used >> card & (drawn < count)
            used |= is_taken << card
            drawn += is_taken
    deal.used[0] = used


@inlined
def read_history(history: History, ranges: Floats, node: int, hero: int) -> None:
    """Fill in the history from `ranges[action, spot, hand]`, where folding is action 0."""
    turn, all_in = seat_at(node), all_in_at(node)
    narrow = wide = 0
    for seat in range(len(history.ranges)):
        if seat == hero:
            continue
        spot, action = spot_number(seat, all_in & (1 << seat) - 1), all_in >> seat & 1
        combos = 0.0
        for hand in range(HANDS):
            weight = ranges[action, spot, hand] + (seat >= turn) * ranges[1, spot, hand]
            combos += weight * CLASS_SIZES[hand]
            history.ranges[seat, hand], history.cumulative[seat, hand] = weight, combos
        if combos < NARROW:
            history.narrow[narrow] = seat
            narrow += 1
        else:
            history.wide[wide] = seat
            wide += 1
    history.narrow[narrow] = history.wide[wide] = -1


@inlined
def deal_history(deal: Deal, history: History) -> bool:
    """One try at dealing the seats hands that they would have played as they did.

    This is rejection sampling. Narrow ranges are drawn from, and fail if they collide. The other
    seats are dealt off the deck, and fail if they would have acted otherwise. Any failure rejects
    the whole deal: redealing only one seat would bias the others.
    """
    deal.used[0] = NOT_CARDS
    for seat in history.narrow:
        if seat < 0:
            break
        hand = _random_hand(history.cumulative[seat], deal.stream)
        combo = FIRST_COMBO[hand] + random_below(deal.stream, CLASS_SIZES[hand])
        first, second = CARDS_BY_HAND[combo, 0], CARDS_BY_HAND[combo, 1]
        cards = 1 << first | 1 << second
        if deal.used[0] & cards:
            return False
        deal.used[0] |= cards
        deal.first[seat], deal.second[seat], deal.hands[seat] = first, second, hand
    wide = 0
    while history.wide[wide] >= 0:
        wide += 1
    draw_cards(deal, 2 * wide)
    fits = True
    for place in range(wide):
        seat, first, second = history.wide[place], deal.drawn[2 * place], deal.drawn[2 * place + 1]
        hand = HAND_OF_CARDS[first, second]
        deal.first[seat], deal.second[seat], deal.hands[seat] = first, second, hand
        fits &= random_fraction(deal.stream) < history.ranges[seat, hand]
    return fits


@inlined
def show_down(deal: Deal, strengths: Strengths) -> None:
    """Draw a board, and score every seat on it."""
    draw_cards(deal, BOARD_CARDS)
    first, second = load(deal.first, 0), load(deal.second, 0)
    store(strengths, 0, hand_strength(board_in(deal.drawn), first, second))


@inlined
def _random_hand(cumulative: Floats, stream: Bits) -> int:
    """Inverse transform sampling, by a binary search with no branch to mispredict."""
    target = random_fraction(stream) * cumulative[HANDS - 1]
    hand, candidates = 0, HANDS
    while candidates > 1:
        half = candidates >> 1
        hand += half * (cumulative[hand + half - 1] <= target)
        candidates -= half
    return hand
