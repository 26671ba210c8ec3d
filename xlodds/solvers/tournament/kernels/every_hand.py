"""Trying all 1,326 combos in one seat of a deal, and summing a payoff by starting hand.

There is a lane for each of the 91 pairs of ranks. Suits matter only when the board allows a flush,
so one evaluation usually serves every combo of the two ranks, and it is weighted by how many of
those are still in the deck.
"""

import numpy as np
from numpy.typing import NDArray

from xlodds.arrays import Floats, Shorts
from xlodds.engine.kernels.compiling import inlined
from xlodds.engine.kernels.evaluator import Board, board_of, hand_strength
from xlodds.engine.kernels.lanes import LANES, Lanes, as_lanes, load, popcount, select, store
from xlodds.poker.hands import CLASS_SIZES, class_index

Sums = NDArray[np.float32]
"""Two rows, the count of combos and their total payoff, with a column for each kind of hand."""

RANK_PAIRS = 3 * LANES  # 91, and padding
COLUMNS = 2 * RANK_PAIRS  # offsuit hands and pairs, then suited hands
ALL_SUITS = 0b1111

_HIGH, _LOW = np.tril_indices(13)
HIGH_CLUB, LOW_CLUB = (
    np.resize(4 * ranks, RANK_PAIRS).astype(np.uint16) for ranks in (_HIGH, _LOW)
)

COLUMN_OF_HAND = np.zeros(len(CLASS_SIZES), np.int64)
for _lane, (_high, _low) in enumerate(zip(_HIGH.tolist(), _LOW.tolist(), strict=True)):
    COLUMN_OF_HAND[class_index(_high, _low, suited=True)] = RANK_PAIRS + _lane
    COLUMN_OF_HAND[class_index(_high, _low, suited=False)] = _lane  # a pair is in this half
TIMES_COUNTED = np.where(CLASS_SIZES == 6, 2, 1)  # a pair's cards are taken in both orders


@inlined
def add_every_hand(sums: Sums, board_cards: Shorts, used: int, steps: Floats) -> None:
    """Add the payoff of each combo that has no card in `used`.

    The payoff is a step function of strength. Each row of `steps` has a strength, the payoff of
    equalling it, and the payoff of beating it. They ascend from a strength of 0.
    """
    board, (suit, on_board) = board_in(board_cards), _longest_suit(board_cards)
    # With a flush in reach, each hole card is of its suit or not, which makes four cases.
    cases = 4 if on_board >= 3 and len(steps) > 1 else 1
    flush = 1 << suit if cases > 1 else 0
    for start in range(0, RANK_PAIRS, LANES):
        high, low = load(HIGH_CLUB, start), load(LOW_CLUB, start)
        high_suits, low_suits = _free_suits(high, used), _free_suits(low, used)
        payoff = as_lanes(steps[0, 2], np.float32)
        for case in range(cases):
            high_is_off, low_is_off = ~case & 1, ~case >> 1 & 1
            # A case that makes no flush pays the same as the first, in which both cards are off.
            if len(steps) > 1 and (case == 0 or on_board + popcount(case) >= 5):
                first, second = high + (suit ^ high_is_off), low + (suit ^ low_is_off)
                payoff = _step_function(steps, hand_strength(board, first, second))
            highs = high_suits & (flush ^ ALL_SUITS * high_is_off)
            lows = low_suits & (flush ^ ALL_SUITS * low_is_off)
            suited = popcount(highs & lows)
            _add(sums, start, popcount(highs) * popcount(lows) - suited, payoff)
            _add(sums, RANK_PAIRS + start, suited, payoff)


@inlined
def board_in(cards: Shorts) -> Board:
    return board_of(cards[0], cards[1], cards[2], cards[3], cards[4])


@inlined
def _longest_suit(cards: Shorts) -> tuple[int, int]:
    """The commonest suit on the board, and how many cards have it."""
    counts = 0  # four bits for each suit
    for place in range(5):
        counts += 1 << 4 * (cards[place] & 3)
    longest = 0
    for suit in range(4):
        longest = max(longest, (counts >> 4 * suit & 15) << 2 | suit)
    return longest & 3, longest >> 2


@inlined
def _step_function(steps: Floats, strength: Lanes) -> Lanes:
    payoff = as_lanes(steps[0, 2], np.float32)
    for step in range(1, len(steps)):
        payoff = select(strength == steps[step, 0], steps[step, 1], payoff)
        payoff = select(strength > steps[step, 0], steps[step, 2], payoff)
    return payoff


@inlined
def _free_suits(club: Lanes, used: int) -> Lanes:
    """A bit for each suit in which the club's rank is still in the deck."""
    return as_lanes(~used >> as_lanes(club, np.uint64), np.uint16) & ALL_SUITS


@inlined
def _add(sums: Sums, start: int, combos: Lanes, payoff: Lanes) -> None:
    weight = as_lanes(combos, np.float32)
    store(sums[0], start, load(sums[0], start) + weight)
    store(sums[1], start, load(sums[1], start) + weight * payoff)
