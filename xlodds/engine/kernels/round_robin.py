"""Fair deals from ranges, by laps.

Each seat has a ring that holds its combinations in proportion to their weights, shuffled. A lap
walks all the rings side by side, each from a random start of its own, so every offer is a draw
from each range apart from the others. An offer in which two hands share a card is thrown out whole:
redrawing only the hand that collided would favour some deals over others.
"""

from typing import NamedTuple

import numpy as np

from xlodds.engine.kernels.arrays import Bits, Floats, Integers, Shorts
from xlodds.engine.kernels.compiling import inlined, kernel
from xlodds.engine.kernels.dealer import STOCK, Layout, play_out
from xlodds.engine.kernels.lanes import LANES, as_bits, as_lanes, load, packed, popcount, store
from xlodds.engine.kernels.ledger import Log
from xlodds.engine.kernels.randomness import random_below, random_fraction, start_stream

LAP = 1024
STEPS = np.arange(LAP, dtype=np.uint16)
LAPS_PER_SHUFFLE = 32
RING_ROOM = 3 * LAP  # a ring is under two laps long, and its start is repeated after its end


class Rings(NamedTuple):
    """The ranges of the seats that have one, a row each."""

    hands: Shorts  # a card in each byte
    ends: Floats  # where each hand's stretch of the ring ends
    lengths: Integers  # of the rings: a multiple of the number of hands, and at least a lap


@kernel
def sample_by_laps(
    rings: Rings, layout: Layout, seed: int, first: int, sizes: Integers, tallies: Floats, log: Log
) -> None:
    """Fill a tally for each of the batches numbered from `first`, which have these sizes."""
    ring_hands, ring_masks, hands, scratch = _room(len(rings.lengths))
    stream, unweighted = np.empty(1, np.uint64), np.empty(0)
    for batch, wanted in enumerate(sizes):
        start_stream(stream, seed, first + batch)
        laps = 0
        while wanted:
            count = 0
            while count < min(wanted, STOCK // 2):
                if laps % LAPS_PER_SHUFFLE == 0:
                    _shuffle(rings, stream, ring_hands, ring_masks)
                count = _lap(rings, stream, ring_hands, ring_masks, scratch, hands, count)
                laps += 1
            wanted -= play_out(
                layout, hands, unweighted, count, wanted, stream, tallies[batch], log
            )


@kernel
def surviving_share(rings: Rings, laps: int) -> float:
    """The share of offers without a collision, in a pilot run that is the same every time."""
    ring_hands, ring_masks, hands, scratch = _room(len(rings.lengths))
    stream = np.zeros(1, np.uint64)
    _shuffle(rings, stream, ring_hands, ring_masks)
    count = 0
    for _ in range(laps):
        count += _lap(rings, stream, ring_hands, ring_masks, scratch, hands, 0)
    return count / (laps * LAP)


@kernel
def _room(seats: int) -> tuple[Shorts, Integers, Shorts, tuple[Integers, Shorts]]:
    return (
        np.empty((seats, RING_ROOM), np.uint16),
        np.empty((seats, RING_ROOM), np.int64),
        np.zeros((seats, STOCK + LAP), np.uint16),
        (np.empty(seats, np.int64), np.empty(LAP, np.uint16)),
    )


@inlined
def _shuffle(rings: Rings, stream: Bits, ring_hands: Shorts, ring_masks: Integers) -> None:
    for seat, length in enumerate(rings.lengths):
        ring, masks = ring_hands[seat], ring_masks[seat]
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
            masks[slot] = 1 << (ring[slot] & 255) | 1 << (ring[slot] >> 8)


@inlined
def _lap(
    rings: Rings,
    stream: Bits,
    ring_hands: Shorts,
    ring_masks: Integers,
    scratch: tuple[Integers, Shorts],
    hands: Shorts,
    count: int,
) -> int:
    """Add a lap's surviving offers to the `count` columns of `hands`, and give the new count."""
    starts, survivors = scratch
    for seat, length in enumerate(rings.lengths):
        starts[seat] = random_below(stream, length)
    found = 0
    for step in range(0, LAP, LANES):
        taken = shared = as_lanes(0, np.uint64)
        for seat, start in enumerate(starts):
            cards = load(ring_masks[seat], start + step)
            taken, shared = taken | cards, shared | taken & cards
        store(survivors, found, packed(load(STEPS, step), shared == 0))
        found += popcount(as_bits(shared == 0))
    for seat, start in enumerate(starts):
        offered, kept = ring_hands[seat, start:], hands[seat, count:]
        for place in range(found):
            kept[place] = offered[survivors[place]]
    return count + found
