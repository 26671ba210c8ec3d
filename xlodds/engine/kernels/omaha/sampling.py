"""Dealing hands from Omaha ranges.

A narrow range is a shuffled list, and a block of proposals reads all the lists side by side from
random starts. A wide range is dealt at random from the cards that are left, and then tested. A
collision or a failed test rejects the whole deal, so the accepted deals are fair.

That is rejection sampling. A crowded table, where it would reject nearly everything, is dealt by
sequential importance sampling with Rosenbluth weights. Each seat in turn reads a window of its list
and draws one of the hands there that still fit. The deal is weighted by how much there was to draw
from, which removes the bias exactly.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Bits, Bytes, Floats, Integers, Shorts
from xlodds.engine.kernels.buffers import lowest_bit
from xlodds.engine.kernels.compiling import allocation_free_kernel, inlined
from xlodds.engine.kernels.dealer import DEALS_AT_ONCE, DealOrder, Workspace, deals_for
from xlodds.engine.kernels.lanes import LANES, Lanes, as_bits, as_lanes, load, total
from xlodds.engine.kernels.omaha.showdowns import play_out
from xlodds.engine.kernels.randomness import random_bits, random_fraction, start_stream
from xlodds.engine.kernels.tally import DealLog

BLOCK = 256
NO_LIMIT = np.int64(1 << 62)
MIN_PROPOSAL_CHANCE = 1 / 16  # defensive sampling: lighter hands are drawn as if they had this
MAX_WINDOW = 1 << 12  # no list is shorter
TRIES_PER_START = 16
BINOMIAL = np.array([[comb(card, place) for card in range(52)] for place in range(7)], np.int64)


class OmahaRanges(NamedTuple):
    """The seats that have a range: first those that are listed, then those dealt at random."""

    deck: int  # a bit for each card that is not known
    lists: Bits  # hands as masks. Each list ends with its first `MAX_WINDOW` hands again
    list_starts: Integers  # for each listed seat, and then the end
    planes: Bytes  # the seats' bit planes, as in `OmahaRange`
    plane_starts: Integers  # for each seat, and then the end. An unweighted list needs no planes
    chances: Floats  # seats × levels: the weight as a share of the range's largest

    # Only for importance sampling, which lists every seat:
    windows: Integers  # for each seat, how many lanes of hands it reads. Otherwise empty
    proposals: Floats  # beside `lists`: each hand is drawn in proportion to this
    full_weight: float  # a lighter deal is dropped or raised to this, by Russian roulette


class Scratch(NamedTuple):
    starts: Integers  # where each list is being read
    masks: Integers  # each seat's hand
    running: Floats  # the running total of the proposals that fit, after each lanes of a window


def scratch_for(ranges: OmahaRanges) -> Scratch:
    starts, masks = np.empty((2, len(ranges.chances)), np.int64)
    return Scratch(starts, masks, np.zeros(MAX_WINDOW // LANES + 1))


@allocation_free_kernel
def omaha_sample(
    ranges: OmahaRanges,
    scratch: Scratch,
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
        while wanted:
            limits = min(deals_for(order, wanted), DEALS_AT_ONCE), int(NO_LIMIT)
            size, stream, hands = order.hole_cards, work.stream, work.hands
            if len(ranges.windows):
                count = draw_weighted(ranges, scratch, size, stream, hands, work.weights, limits)[0]
            else:
                count = propose(ranges, scratch, size, stream, hands, limits)[0]
            wanted -= play_out(order, work, count, wanted, tallies[batch], log)


@allocation_free_kernel
def propose(
    ranges: OmahaRanges,
    scratch: Scratch,
    size: int,
    stream: Bits,
    hands: Shorts,
    limits: tuple[int, int],
) -> tuple[int, int]:
    """Fill columns of `hands`, up to a limit on deals and one on blocks. Gives both counts."""
    listed, (enough, max_blocks) = len(ranges.list_starts) - 1, limits
    if not len(ranges.chances):
        return enough, 1
    starts, masks = scratch.starts[:listed], scratch.masks
    count = blocks = 0
    while count < enough and blocks < max_blocks:
        blocks += 1
        for seat in range(listed):
            starts[seat] = _random_start(ranges, stream, seat)
        for step in range(0, BLOCK, LANES):
            fitting = _without_collisions(ranges.lists, starts, step)
            while fitting:
                at, fitting = step + lowest_bit(fitting), fitting & fitting - 1
                for seat in range(listed):
                    masks[seat] = ranges.lists[starts[seat] + at]
                if _completed(ranges, size, stream, masks):
                    _write(masks, size, hands, count)
                    count += 1
    return count, blocks


@allocation_free_kernel
def draw_weighted(
    ranges: OmahaRanges,
    scratch: Scratch,
    size: int,
    stream: Bits,
    hands: Shorts,
    weights: Floats,
    limits: tuple[int, int],
) -> tuple[int, int]:
    """Fill `hands` and `weights`, up to a limit on deals and one on tries. Gives both counts."""
    (enough, max_tries), masks = limits, scratch.masks
    count = tries = 0
    while count < enough and tries < max_tries:
        for seat in range(len(masks)):  # reading on through a list spares the processor's cache
            start = scratch.starts[seat] + ranges.windows[seat] * LANES
            if tries % TRIES_PER_START == 0:
                start = _random_start(ranges, stream, seat)
            elif start >= ranges.list_starts[seat + 1] - MAX_WINDOW:
                start -= _list_length(ranges, seat)
            scratch.starts[seat] = start
        tries += 1
        taken, weight = 0, 1.0
        for seat in range(len(masks)):
            if weight:
                masks[seat], factor = _draw_hand(ranges, scratch, size, stream, seat, taken)
                taken, weight = taken | masks[seat], weight * factor
        if weight > random_fraction(stream) * ranges.full_weight:
            _write(masks, size, hands, count)
            weights[count] = max(weight, ranges.full_weight)
            count += 1
    return count, tries


@inlined
def _draw_hand(
    ranges: OmahaRanges, scratch: Scratch, size: int, stream: Bits, seat: int, taken: int
) -> tuple[int, float]:
    """A hand that has no card of `taken`, and its weight, which is 0 if the window holds none."""
    start, window = scratch.starts[seat], ranges.windows[seat]
    hands, proposals, running = ranges.lists[start:], ranges.proposals[start:], scratch.running
    available = 0.0
    for step in range(window):
        fitting = as_bits(load(hands, step * LANES) & taken == 0)
        available += total(load(proposals, step * LANES), fitting)
        running[step + 1] = available
    if not available:
        return 0, 0.0
    mark, chosen = random_fraction(stream) * available, 0
    for step in range(1, window):
        chosen += running[step] <= mark
    fitting, passed, at = as_bits(load(hands, chosen * LANES) & taken == 0), running[chosen], 0
    while fitting and passed <= mark:
        at, fitting = chosen * LANES + lowest_bit(fitting), fitting & fitting - 1
        passed += proposals[at]
    hand: Lanes = np.int64(hands[at])
    return hand, available * _chance(ranges, seat, hand, size) / proposals[at]


@allocation_free_kernel
def fill_proposals(ranges: OmahaRanges, size: int, tilts: Floats) -> None:
    """A hand's proposal is its chance times the seat's tilt for each of its cards."""
    for seat in range(len(tilts)):
        for at in range(ranges.list_starts[seat], ranges.list_starts[seat + 1]):
            hand: Lanes = np.int64(ranges.lists[at])
            proposal = max(_chance(ranges, seat, hand, size), MIN_PROPOSAL_CHANCE)
            while hand:
                proposal, hand = proposal * tilts[seat, lowest_bit(hand)], hand & hand - 1
            ranges.proposals[at] = proposal


@inlined
def _random_start(ranges: OmahaRanges, stream: Bits, seat: int) -> int:
    return int(ranges.list_starts[seat] + int(random_fraction(stream) * _list_length(ranges, seat)))


@inlined
def _list_length(ranges: OmahaRanges, seat: int) -> int:
    return int(ranges.list_starts[seat + 1] - ranges.list_starts[seat] - MAX_WINDOW)


@inlined
def _without_collisions(lists: Bits, starts: Integers, step: int) -> int:
    taken = shared = as_lanes(0, np.uint64)
    for start in starts:
        hand = load(lists, start + step)
        taken, shared = taken | hand, shared | taken & hand
    return int(as_bits(shared == 0))


@inlined
def _completed(ranges: OmahaRanges, size: int, stream: Bits, masks: Integers) -> bool:
    """Deal the seats that are not listed, and accept each hand in proportion to its weight."""
    left = ranges.deck
    for seat in range(len(masks)):
        if seat >= len(ranges.list_starts) - 1:
            masks[seat] = _random_hand(stream, left, size)
        left ^= masks[seat]
        chance = _chance(ranges, seat, masks[seat], size)
        if chance == 0 or (chance < 1 and random_fraction(stream) >= chance):
            return False
    return True


@inlined
def _chance(ranges: OmahaRanges, seat: int, hand: int, size: int) -> float:
    """The hand's weight, as a share of the largest in the seat's range."""
    first, end = ranges.plane_starts[seat], ranges.plane_starts[seat + 1]
    if first == end:
        return 1.0
    index, level = _hand_index(hand, size), 0
    for plane in range(first, end):
        level |= (np.int64(ranges.planes[plane, index >> 3]) >> (index & 7) & 1) << plane - first
    return float(ranges.chances[seat, level])


@inlined
def _random_hand(stream: Bits, left: int, size: int) -> int:
    """Six random bits name a card, which is taken if it is there."""
    hand = 0
    while size:
        bits = np.int64(random_bits(stream) >> np.uint64(4))
        for shift in range(0, 60, 6):
            card = int(bits >> shift & 63)
            taken = (left ^ hand) >> card & (size > 0)
            hand, size = hand | taken << card, size - taken
    return hand


@inlined
def _hand_index(hand: int, size: int) -> int:
    index = 0
    for place in range(1, size + 1):
        index, hand = index + BINOMIAL[place, lowest_bit(hand)], hand & hand - 1
    return index


@inlined
def _write(masks: Integers, size: int, hands: Shorts, column: int) -> None:
    """As the dealer takes them: two cards to a row."""
    turn = 0
    for hand in masks:
        for _ in range(size):
            card, hand = lowest_bit(hand), hand & hand - 1
            hands[turn >> 1, column] = hands[turn >> 1, column] | card << 8 if turn & 1 else card
            turn += 1
