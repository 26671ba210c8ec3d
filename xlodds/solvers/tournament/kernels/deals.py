"""Dealing a push-or-fold table, given what some of its seats have done.

A set of seats is a number with bit n for seat n. A spot is a seat and the set of earlier seats that
are all in, and `spot_number` makes it a row of the strategy, which holds how often each of the 169
starting hands goes all in there.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable

from xlodds.arrays import Bits, Floats, Integers, Shorts
from xlodds.engine.kernels.compiling import inlined
from xlodds.engine.kernels.lanes import LANES, popcount
from xlodds.engine.kernels.randomness import random_below, random_bits, random_fraction
from xlodds.poker.hands import CLASS_OF_COMBO, CLASS_SIZES, COMBO_CARDS, COMBOS, combo_index

HANDS = len(CLASS_SIZES)
NARROW = 2 / 3 * len(COMBOS)  # a range with fewer combos than this is drawn from directly
NOT_CARDS = -1 << 52  # six random bits can name these too, so they always count as used

HAND_OF_CARDS = CLASS_OF_COMBO[combo_index(*np.indices((52, 52)))].astype(np.uint8)
CARDS_BY_HAND = COMBO_CARDS[np.argsort(CLASS_OF_COMBO, kind="stable")]
FIRST_COMBO = np.cumsum(CLASS_SIZES) - CLASS_SIZES
"""Where each starting hand's combos begin in `CARDS_BY_HAND`."""


class Deal(NamedTuple):
    first: Shorts  # the hole cards, with a lane for each seat
    second: Shorts
    drawn: Shorts  # the cards of the latest `draw_cards`
    used: Integers  # one number, with a bit for each card that is out of the deck
    stream: Bits


class History(NamedTuple):
    """The ranges that the earlier seats have shown by their actions."""

    ranges: Floats  # how often each starting hand does what the seat did
    cumulative: Floats  # running totals of the combos in each range
    narrow: Integers  # the seats with narrow ranges, then -1


@register_jitable  # type: ignore[untyped-decorator]
def new_deal() -> Deal:
    cards = np.zeros((3, LANES), np.uint16)
    return Deal(cards[0], cards[1], cards[2], np.zeros(1, np.int64), np.zeros(1, np.uint64))


@inlined
def spot_number(seat: int, all_in: int) -> int:
    return 1 << seat | all_in


@inlined
def gather_cards(deal: Deal) -> None:
    deal.used[0] = NOT_CARDS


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
def give_hand(deal: Deal, seat: int, place: int) -> int:
    """Give a seat the two drawn cards at `place`, and say which starting hand they are."""
    first, second = deal.drawn[place], deal.drawn[place + 1]
    deal.first[seat], deal.second[seat] = first, second
    return int(HAND_OF_CARDS[first, second])


@inlined
def read_history(history: History, ranges: Floats, hero: int, all_in: int) -> float:
    """Fill in the history of a spot from `ranges[action, spot, hand]`, where folding is action 0.

    The chance of the spot is the result times the share of `deal_history` calls that succeed.
    """
    chance, count = 1.0, 0
    for seat in range(hero):
        spot, action = spot_number(seat, all_in & (1 << seat) - 1), all_in >> seat & 1
        combos = 0.0
        for hand in range(HANDS):
            history.ranges[seat, hand] = ranges[action, spot, hand]
            combos += ranges[action, spot, hand] * CLASS_SIZES[hand]
            history.cumulative[seat, hand] = combos
        if combos < NARROW:
            cards_left = 52 - 2 * count
            chance *= combos / (cards_left * (cards_left - 1) / 2)
            history.narrow[count] = seat
            count += 1
    history.narrow[count] = -1
    return chance


@inlined
def deal_history(deal: Deal, history: History, hero: int) -> bool:
    """One try at dealing the seats before `hero` hands that they would have played as they did.

    This is rejection sampling. Narrow ranges are drawn from, and fail if they collide. The other
    seats are dealt off the deck, and fail if they would have acted otherwise. Any failure rejects
    the whole deal: redealing only one seat would bias the others.
    """
    gather_cards(deal)
    dealt = 0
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
        deal.first[seat], deal.second[seat] = first, second
        dealt |= 1 << seat
    draw_cards(deal, 2 * (hero - popcount(dealt)))
    place, fits = 0, True
    for seat in range(hero):
        if not dealt >> seat & 1:
            hand = give_hand(deal, seat, place)
            fits &= random_fraction(deal.stream) < history.ranges[seat, hand]
            place += 2
    return fits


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
