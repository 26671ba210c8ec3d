"""What the quick method needs to know of a turn's rivers, worked out once.

Arrays have a row for each river and a column for each combo, with OOP's first.
"""

import numpy as np

from xlodds.arrays import Bits, Bytes, Floats, Integers, Shorts
from xlodds.engine.kernels.compiling import inlined, kernel
from xlodds.engine.kernels.lanes import LANES, load, select, store
from xlodds.solvers.postflop.kernels.buckets import TILE
from xlodds.solvers.postflop.kernels.sixteens import WIDTH


@kernel
def bucket_rivers(
    ordered: Bits, weights: Floats, cards: Bytes, twins: Integers, first_of_ip: int
) -> tuple[Shorts, Integers, Floats, Floats, Floats]:
    """`ordered` has each river's combos from the strongest down, as a strength over a column.

    It gives each combo's rank from 1, or 0 if it is blocked, and its bucket. Then, for each river,
    each player's weight in each bucket, the weight of the pairs that each loses by his bucket and
    the other's, and that of all pairs by OOP's bucket and IP's. A bucket is a step in the square
    root of the share of hands above it, so the buckets are finest at the top.
    """
    rivers, count = ordered.shape
    ranks, buckets = np.zeros(ordered.shape, np.uint16), np.zeros(ordered.shape, np.int64)
    sizes, pairs = np.zeros((rivers, 2, WIDTH)), np.zeros((rivers, WIDTH, WIDTH))
    losses, by_card = np.zeros((rivers, 2, WIDTH, WIDTH)), np.empty((2, 52, WIDTH))
    columns, totals = np.empty(count, np.int64), np.empty(2)
    for river in range(rivers):
        keys, stronger, live = ordered[river], sizes[river], 0
        totals[:], by_card[:] = 0, 0
        while live < count and keys[live] >> np.uint64(32):
            columns[live] = column = np.int64(keys[live] & np.uint64(0xFFFF))
            totals[int(column >= first_of_ip)] += weights[column]
            live += 1
        start, above = 0, 0.0
        while start < live:
            end, below = start, above
            while end < live and keys[end] >> np.uint64(32) == keys[start] >> np.uint64(32):
                below += weights[columns[end]] / totals[int(columns[end] >= first_of_ip)] / 2
                end += 1
            bucket = min(int(WIDTH * (np.sqrt(above) + np.sqrt(below)) / 2), WIDTH - 1)
            for column in columns[start:end]:
                ranks[river, column], buckets[river, column] = live - start, bucket
                player = int(column >= first_of_ip)
                met = losses[river, player, bucket]
                _add_unblocked(met, weights[column], cards[column], stronger, by_card, 1 - player)
            for column in columns[start:end]:
                player = int(column >= first_of_ip)
                stronger[player, bucket] += weights[column]
                for card in cards[column]:
                    by_card[player, card, bucket] += weights[column]
            start, above = end, below
        for column in columns[:live]:
            if column < first_of_ip:
                met = pairs[river, buckets[river, column]]
                _add_unblocked(met, weights[column], cards[column], stronger, by_card, 1)
                if twins[column] >= 0:  # which was taken out twice
                    met[buckets[river, column]] += weights[column] * weights[twins[column]]
    return ranks, buckets, sizes, losses, pairs


@inlined
def _add_unblocked(
    sums: Floats, weight: float, cards: Bytes, totals: Floats, by_card: Floats, villain: int
) -> None:
    first, second = by_card[villain, cards[0]], by_card[villain, cards[1]]
    for bucket in range(WIDTH):
        sums[bucket] += weight * (totals[villain, bucket] - first[bucket] - second[bucket])


@kernel
def count_half_pots(
    table: Shorts,
    ties: Shorts,
    ranks: Shorts,
    cards: Shorts,
    villains: Shorts,
    their_cards: Bytes,
    hands: Integers,
) -> None:
    """Add 2 for each river that hero's hand wins against a combo, and 1 for each that it ties.

    The ties are also counted by themselves, in a table of the same shape.
    `ranks` and `cards` have a column for each of hero's hands, in whole tiles. `villains` has a row
    of ranks for each of the other's combos, which belongs to one of his `hands`. A river that
    blocks a hand gives it the lowest rank if it is hero's, and else the highest: it adds nothing.
    """
    stride = len(table) // ranks.shape[1]
    for start in range(0, ranks.shape[1], LANES):
        first, second = load(cards[0], start), load(cards[1], start)
        tile = start // TILE * TILE * stride + start % TILE
        for combo in range(len(hands)):
            won, unbeaten = first & 0, first & 0
            for river in range(len(ranks)):
                own, theirs = load(ranks[river], start), villains[combo, river]
                won = won + select(own > theirs, 1, 0)
                unbeaten = unbeaten + select(own >= theirs, 1, 0)
            one, other = their_cards[combo, 0], their_cards[combo, 1]
            collides = (first == one) | (second == one) | (first == other) | (second == other)
            at = tile + hands[combo] * TILE
            store(table, at, load(table, at) + select(collides, 0, unbeaten + won))
            store(ties, at, load(ties, at) + select(collides, 0, unbeaten - won))
