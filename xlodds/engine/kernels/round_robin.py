"""Fair deals from ranges, by laps.

Each seat has a ring that holds its combinations in proportion to their weights, shuffled. A lap
walks all the rings side by side, each from a random start of its own, so every offer is a draw
from each range apart from the others. An offer in which two hands share a card is thrown out whole:
redrawing only the hand that collided would favour some deals over others.
"""

from typing import NamedTuple

import numpy as np

from xlodds.engine.kernels.arrays import SET_BITS, Bits, Bytes, Floats, Integers, Shorts
from xlodds.engine.kernels.compiling import inlined, kernel
from xlodds.engine.kernels.dealer import STOCK, Layout, play_out
from xlodds.engine.kernels.lanes import LANES, as_bits, load, popcount, select, store
from xlodds.engine.kernels.ledger import Log
from xlodds.engine.kernels.randomness import random_below, random_fraction, start_stream

LAP = 1024
LAPS_PER_SHUFFLE = 32
RING_ROOM = 3 * LAP  # a ring is under two laps long, and its start is repeated after its end


class Rings(NamedTuple):
    """The ranges of the seats that have one, a row each."""

    hands: Shorts  # a card in each byte
    ends: Floats  # where each hand's stretch of the ring ends
    lengths: Integers  # of the rings: a multiple of the number of hands, and at least a lap
    weighted: bool  # if so a ring only rounds the weights, and must often be drawn afresh


class Track(NamedTuple):
    """The rings as last shuffled, and room for one lap."""

    hands: Shorts  # seats × slots
    cards: Bytes  # seats × 2 × slots: the same, laid out for comparing
    starts: Integers
    collided: Bytes  # for each offer
    survivors: Shorts  # the numbers of the other offers


@kernel
def sample_by_laps(
    rings: Rings, layout: Layout, seed: int, first: int, sizes: Integers, tallies: Floats, log: Log
) -> None:
    """Fill a tally for each of the batches numbered from `first`, which have these sizes."""
    track, hands = _room(len(rings.lengths))
    stream, unweighted = np.empty(1, np.uint64), np.empty(0)
    for batch, wanted in enumerate(sizes):
        start_stream(stream, seed, first + batch)
        laps = 0
        while wanted:
            count = 0
            while count < min(wanted, STOCK // 2):
                if laps == 0 or (rings.weighted and laps % LAPS_PER_SHUFFLE == 0):
                    _shuffle(rings, stream, track)
                count = _lap(rings, stream, track, hands, count)
                laps += 1
            wanted -= play_out(
                layout, hands, unweighted, count, wanted, stream, tallies[batch], log
            )


@kernel
def surviving_share(rings: Rings, laps: int) -> float:
    """The share of offers without a collision, in a pilot run that is the same every time."""
    track, hands = _room(len(rings.lengths))
    stream = np.zeros(1, np.uint64)
    _shuffle(rings, stream, track)
    count = 0
    for _ in range(laps):
        count += _lap(rings, stream, track, hands, 0)
    return count / (laps * LAP)


@kernel
def _room(seats: int) -> tuple[Track, Shorts]:
    track = Track(
        np.empty((seats, RING_ROOM), np.uint16),
        np.empty((seats, 2, RING_ROOM), np.uint8),
        np.empty(seats, np.int64),
        np.empty(LAP, np.uint8),
        np.empty(LAP + LANES, np.uint16),
    )
    return track, np.zeros((seats, STOCK + LAP), np.uint16)


@inlined
def _shuffle(rings: Rings, stream: Bits, track: Track) -> None:
    for seat, length in enumerate(rings.lengths):
        ring, firsts, seconds = track.hands[seat], track.cards[seat, 0], track.cards[seat, 1]
        # Marks one apart, from a random offset, give each hand its weight's worth on average.
        offset, hand = random_fraction(stream), 0
        for slot in range(length):
            while slot + offset >= rings.ends[seat, hand]:
                hand += 1
            other = random_below(stream, slot + 1)
            ring[slot] = ring[other]
            ring[other] = rings.hands[seat, hand]
        for slot in range(LAP):
            ring[length + slot] = ring[slot]
        for slot in range(length + LAP):
            firsts[slot], seconds[slot] = ring[slot] & 255, ring[slot] >> 8


@inlined
def _lap(rings: Rings, stream: Bits, track: Track, hands: Shorts, count: int) -> int:
    """Add a lap's surviving offers to the `count` columns of `hands`, and give the new count."""
    track.collided[:] = 0
    for seat, length in enumerate(rings.lengths):
        track.starts[seat] = random_below(stream, length)
        for other in range(seat):
            _mark_collisions(track, seat, other)

    found = 0
    for step in range(0, LAP, LANES):
        fitting = as_bits(load(track.collided, step) == 0)
        for lane in range(0, LANES, 8):
            eight = fitting >> lane & 255
            store(track.survivors, found, load(SET_BITS[eight], 0) + (step + lane))
            found += popcount(eight)
    for seat, start in enumerate(track.starts):
        offered, kept = track.hands[seat, start:], hands[seat, count:]
        for place in range(found):
            kept[place] = offered[track.survivors[place]]
    return count + found


@inlined
def _mark_collisions(track: Track, seat: int, other: int) -> None:
    cards, start, other_start = track.cards, track.starts[seat], track.starts[other]
    for step in range(0, LAP, LANES):
        a, b = load(cards[seat, 0], start + step), load(cards[seat, 1], start + step)
        c, d = load(cards[other, 0], other_start + step), load(cards[other, 1], other_start + step)
        shared = (a == c) | (a == d) | (b == c) | (b == d)
        store(track.collided, step, select(shared, 255, load(track.collided, step)))
