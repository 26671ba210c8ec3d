"""Dealing hands from ranges by rejection sampling, a block of proposals at a time.

Each seat has a shuffled circular list (a ring) of its combos, in proportion to their weights. A
block reads all the rings side by side, each from its own random start, so the seats' hands are
independent. A proposal in which two hands share a card is rejected whole: redrawing only the hand
that collided would bias the deals.
"""

from typing import NamedTuple

import numpy as np

from xlodds.arrays import Bits, Bytes, Floats, Integers, Shorts
from xlodds.engine.kernels.buffers import CACHE_LINE, SET_BITS, aligned_rows
from xlodds.engine.kernels.compiling import allocation_free_kernel, inlined
from xlodds.engine.kernels.dealer import DEALS_AT_ONCE, DealOrder, Workspace, deals_for
from xlodds.engine.kernels.lanes import (
    LANES,
    as_bits,
    load,
    load_8,
    load_line,
    popcount,
    select,
    store,
)
from xlodds.engine.kernels.randomness import random_below, random_fraction, start_stream
from xlodds.engine.kernels.showdowns import play_out
from xlodds.engine.kernels.tally import DealLog

BLOCK = 1024
BLOCKS_PER_SHUFFLE = 32
RING_CAPACITY = 3 * BLOCK  # a ring is under two blocks long, and one block is repeated at its end


class RejectionRanges(NamedTuple):
    """The ranges of the seats that have one, a row each."""

    hands: Shorts  # a card in each byte
    ends: Floats  # where each hand's stretch of the ring ends
    lengths: Integers  # of the ranges: a multiple of the number of hands, and at least a block
    weighted: bool  # if so a ring only rounds the weights, and must often be drawn afresh


class Shuffled(NamedTuple):
    """The rings as last shuffled, and working space for one block."""

    hands: Shorts  # seats × slots
    cards: Bytes  # seats × 2 × slots: the same, laid out for comparing
    starts: Integers
    collided: Bytes  # for each proposal
    accepted: Shorts  # the numbers of the other proposals


def scratch_for(ranges: RejectionRanges) -> Shuffled:
    seats = len(ranges.lengths)
    return Shuffled(
        np.empty((seats, RING_CAPACITY), np.uint16),
        np.empty((seats, 2, RING_CAPACITY), np.uint8),
        np.empty(seats, np.int64),
        aligned_rows(1, BLOCK, np.uint8)[0],
        np.empty(BLOCK + LANES, np.uint16),
    )


@allocation_free_kernel
def rejection_sample(
    ranges: RejectionRanges,
    shuffled: Shuffled,
    order: DealOrder,
    work: Workspace,
    seed: int,
    first: int,
    sizes: Integers,
    tallies: Floats,
    log: DealLog,
) -> None:
    """Fill a tally for each of the batches numbered from `first`, which have these sizes."""
    for batch, wanted in enumerate(sizes):
        start_stream(work.stream, seed, first + batch)
        blocks = 0
        while wanted:
            count = 0
            while count < min(deals_for(order, wanted), DEALS_AT_ONCE):
                if blocks == 0 or (ranges.weighted and blocks % BLOCKS_PER_SHUFFLE == 0):
                    _shuffle(ranges, work.stream, shuffled)
                count = _propose_block(ranges, work.stream, shuffled, work.hands, count)
                blocks += 1
            wanted -= play_out(order, work, count, wanted, tallies[batch], log)


def acceptance_rate(ranges: RejectionRanges, blocks: int) -> float:
    """The share of proposals without a collision, in a pilot run that is the same every time."""
    stream, hands = np.zeros(1, np.uint64), np.empty((len(ranges.lengths), BLOCK), np.uint16)
    return _pilot(ranges, scratch_for(ranges), stream, hands, blocks) / (blocks * BLOCK)


@allocation_free_kernel
def _pilot(
    ranges: RejectionRanges, shuffled: Shuffled, stream: Bits, hands: Shorts, blocks: int
) -> int:
    _shuffle(ranges, stream, shuffled)
    accepted = 0
    for _ in range(blocks):
        accepted += _propose_block(ranges, stream, shuffled, hands, 0)
    return accepted


@inlined
def _shuffle(ranges: RejectionRanges, stream: Bits, shuffled: Shuffled) -> None:
    for seat, length in enumerate(ranges.lengths):
        ring, firsts, seconds = (
            shuffled.hands[seat],
            shuffled.cards[seat, 0],
            shuffled.cards[seat, 1],
        )
        # Systematic sampling gives each combo its share of slots on average, and an inside-out
        # Fisher–Yates shuffle places them.
        offset, hand = random_fraction(stream), 0
        for slot in range(length):
            while slot + offset >= ranges.ends[seat, hand]:
                hand += 1
            other = random_below(stream, slot + 1)
            ring[slot] = ring[other]
            ring[other] = ranges.hands[seat, hand]
        for slot in range(BLOCK):
            ring[length + slot] = ring[slot]
        for slot in range(length + BLOCK):
            firsts[slot], seconds[slot] = ring[slot] & 255, ring[slot] >> 8


@inlined
def _propose_block(
    ranges: RejectionRanges, stream: Bits, shuffled: Shuffled, hands: Shorts, count: int
) -> int:
    """Add a block's accepted proposals to the `count` columns of `hands`. Gives the new count."""
    for step in range(0, BLOCK, LANES):
        store(shuffled.collided, step, 0)
    for seat, length in enumerate(ranges.lengths):
        shuffled.starts[seat] = random_below(stream, length)
        for other in range(seat):
            _mark_collisions(shuffled, seat, other)

    found = 0
    for step in range(0, BLOCK, LANES):
        fitting = as_bits(load(shuffled.collided, step) == 0)
        for lane in range(0, LANES, 8):
            eight = fitting >> lane & 255
            store(shuffled.accepted, found, load_8(SET_BITS[eight], 0) + (step + lane))
            found += popcount(eight)
    for seat, start in enumerate(shuffled.starts):
        proposed, kept = shuffled.hands[seat, start:], hands[seat, count:]
        for place in range(found):
            kept[place] = proposed[shuffled.accepted[place]]
    return count + found


@inlined
def _mark_collisions(shuffled: Shuffled, seat: int, other: int) -> None:
    own = shuffled.cards[seat, :, shuffled.starts[seat] :]
    theirs, collided = shuffled.cards[other, :, shuffled.starts[other] :], shuffled.collided
    for at in range(0, BLOCK, CACHE_LINE):
        a, b = load_line(own[0], at), load_line(own[1], at)
        c, d = load_line(theirs[0], at), load_line(theirs[1], at)
        shared = (a == c) | (a == d) | (b == c) | (b == d)
        store(collided, at, select(shared, 255, load_line(collided, at)))
