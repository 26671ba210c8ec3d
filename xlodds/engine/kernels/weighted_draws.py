"""Fair deals at a crowded table, where laps would throw nearly every offer out.

Seats draw in turn from the hands that still fit. That alone favours deals that leave later seats
little choice, so each deal is weighted by how much there was to draw from, which undoes it exactly.
"""

from typing import NamedTuple

import numpy as np

from xlodds.engine.kernels.arrays import SET_BITS, Bits, Floats, Integers, Shorts
from xlodds.engine.kernels.compiling import inlined, kernel
from xlodds.engine.kernels.dealer import STOCK, Layout, play_out
from xlodds.engine.kernels.lanes import LANES, popcount
from xlodds.engine.kernels.ledger import Log
from xlodds.engine.kernels.randomness import random_fraction, start_stream

WORD = 63  # hands to a word, a bit for each


class Words(NamedTuple):
    """The seats' hands in words of like weight, so that counting bits weighs what still fits."""

    starts: Integers  # each seat's first word, then the end
    hands: Shorts  # words × bits, a card in each byte
    drawn_as: Floats  # the weight at which each word's hands are drawn: no less than their own
    fractions: Floats  # words × bits: each hand's weight over that
    full: Integers  # the bits of each word that hold a hand
    blocked_by: Integers  # cards × words: the bits of the hands that hold the card


@kernel
def sample_by_draws(
    words: Words, layout: Layout, seed: int, first: int, sizes: Integers, tallies: Floats, log: Log
) -> None:
    """Fill a tally for each of the batches numbered from `first`, which have these sizes."""
    hands = np.zeros((len(words.starts) - 1, STOCK + LANES), np.uint16)
    weights, stream = np.zeros(STOCK + LANES), np.empty(1, np.uint64)
    fitting = np.empty_like(words.full)
    for batch, wanted in enumerate(sizes):
        start_stream(stream, seed, first + batch)
        while wanted:
            count = 0
            while count < min(wanted, STOCK):
                weights[count] = _draw_deal(words, stream, fitting, hands, count)
                count += weights[count] > 0
            wanted -= play_out(layout, hands, weights, count, wanted, stream, tallies[batch], log)


@kernel
def completed_draws(words: Words, tries: int, enough: int) -> int:
    """How many tries reach the last seat, up to `enough`, in a pilot that never varies."""
    hands = np.zeros((len(words.starts) - 1, 1), np.uint16)
    stream, fitting, count = np.zeros(1, np.uint64), np.empty_like(words.full), 0
    while tries and count < enough:
        count += _draw_deal(words, stream, fitting, hands, 0) > 0
        tries -= 1
    return count


@inlined
def _draw_deal(words: Words, stream: Bits, fitting: Integers, hands: Shorts, column: int) -> float:
    """The deal's weight, or 0 if some seat is left with nothing."""
    for word in range(len(fitting)):
        fitting[word] = words.full[word]
    weight = 1.0
    for seat in range(len(hands)):
        start, end = words.starts[seat], words.starts[seat + 1]
        on_offer = 0.0
        for word in range(start, end):
            on_offer += popcount(fitting[word]) * words.drawn_as[word]
        if on_offer == 0:
            return 0.0

        mark, chosen, passed = random_fraction(stream) * on_offer, start, 0.0
        for word in range(start, end - 1):
            passed += popcount(fitting[word]) * words.drawn_as[word]
            chosen += passed <= mark
        bit = _nth_bit(fitting[chosen], int(random_fraction(stream) * popcount(fitting[chosen])))

        hand = hands[seat, column] = words.hands[chosen, bit]
        weight *= on_offer * words.fractions[chosen, bit]
        first, second = words.blocked_by[hand & 255], words.blocked_by[hand >> 8]
        for word in range(end, len(fitting)):
            fitting[word] &= ~(first[word] | second[word])
    return weight


@inlined
def _nth_bit(word: int, n: int) -> int:
    """The place of the set bit that has `n` set bits below it."""
    place = 0
    for width in (32, 16, 8):
        below = popcount(word >> place & (1 << width) - 1)
        place, n = place + width * (below <= n), n - below * (below <= n)
    return int(place + SET_BITS[word >> place & 255, n])
