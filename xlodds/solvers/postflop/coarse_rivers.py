"""The quick method's tables: each turn's rivers as a few classes, and their hands as buckets."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats, Integers, Shorts, Singles
from xlodds.engine.parallel import in_order
from xlodds.poker.hands import COMBO_CARDS
from xlodds.solvers.postflop.hand_tables import BLOCKED, HandTables
from xlodds.solvers.postflop.kernels.buckets import RIVERS, SQUARE, TILE
from xlodds.solvers.postflop.kernels.river_tables import bucket_rivers, count_half_pots
from xlodds.solvers.postflop.kernels.sixteens import WIDTH
from xlodds.solvers.postflop.kernels.structs import LINK, Buckets, Structs
from xlodds.solvers.postflop.payoffs import Payoff
from xlodds.solvers.postflop.runouts import Runouts
from xlodds.solvers.postflop.tree import IP, OOP

CLASSES = 8  # of rivers, on each turn
GRAIN = 4096  # rivers are compared in whole numbers, so that every processor groups them alike

NO_BUCKETS = Buckets(
    0,
    np.zeros(0, LINK),
    np.zeros((0, 2, 2), np.int64),
    np.zeros((0, 2, 2 * SQUARE + WIDTH), np.float32),
    np.zeros(0, np.uint16),
    np.zeros((0, 2, 2), np.int64),
    np.zeros((0, 2, 2), np.float32),
)


class _Turn(NamedTuple):
    links: Structs  # by player, and then by class
    link_counts: Integers
    matrices: Singles


class _Table(NamedTuple):
    """One hero's part of `Buckets.half_pots` and of its units, on one turn, to be filled in."""

    half_pots: Shorts  # a row for the lines with betting left, and with prizes one for all-ins
    units: Singles


def buckets_of(
    runouts: Runouts,
    tables: HandTables,
    weights: Sequence[Floats],
    all_ins: Sequence[Payoff],
    threads: int | None,
) -> Buckets:
    """`all_ins` is what an all-in pays each player. It is empty if ties have no premium."""
    turns, counts = runouts.solved[1:], runouts.hand_counts[runouts.solved]
    sizes = -(-counts // TILE) * TILE * counts[:, ::-1]
    sizes[0] = 0  # the flop
    ends = sizes.cumsum().reshape(sizes.shape)
    half_pots = np.zeros((2 if all_ins else 1, ends[-1, -1] + TILE), np.uint16)
    starts = (ends - sizes)[..., None] + [0, half_pots[1:].size]
    units = np.full(starts.shape, 1 / RIVERS, np.float32)
    rooms = [
        [_Table(half_pots[:, start:end], unit) for start, end, unit in zip(*each, strict=True)]
        for each in zip(ends - sizes, ends, units, strict=True)
    ]
    by_column = np.concatenate([each[each > 0] for each in weights])

    work = partial(_turn, runouts, tables, by_column, all_ins)
    found = list(in_order(work, zip(turns, rooms[1:], strict=True), threads))
    link_counts = np.array([turn.link_counts for turn in found])
    link_ends = link_counts.cumsum().reshape(link_counts.shape)
    link_ranges = np.stack([link_ends - link_counts, link_ends], axis=-1).swapaxes(1, 2)
    return Buckets(
        len(runouts.solved),
        np.concatenate([turn.links for turn in found]),
        np.ascontiguousarray(link_ranges).reshape(-1, 2, 2),
        np.concatenate([turn.matrices for turn in found]),
        half_pots.ravel(),
        starts,
        units,
    )


def _turn(
    runouts: Runouts,
    tables: HandTables,
    weights: Floats,
    all_ins: Sequence[Payoff],
    turn_and_rooms: tuple[int, list[_Table]],
) -> _Turn:
    turn, rooms = turn_and_rooms
    cards, hand_of = COMBO_CARDS[runouts.combos], tables.hand_of[turn].astype(np.int64)
    keys = runouts.river_strengths[turn - 1].astype(np.uint64) << 32
    ordered = np.sort(keys | np.arange(len(cards), dtype=np.uint64), axis=1)[:, ::-1].copy()
    ranks, buckets, sizes, losses, pairs = bucket_rivers(
        ordered, weights, cards, runouts.twins, runouts.columns[IP].start
    )
    kinds = _classes(sizes)
    sizes, losses, pairs = (_by_class(each, kinds) for each in (sizes, losses, pairs))
    per_weight = np.divide(1, sizes, out=np.zeros(sizes.shape), where=sizes > 0)
    margins = losses[:, IP].swapaxes(1, 2) - losses[:, OOP]
    by_hero = np.array([[margins, pairs], [-margins.swapaxes(1, 2), pairs.swapaxes(1, 2)]])
    matrices = by_hero.transpose(2, 0, 1, 3, 4) * per_weight[:, :, None, :, None]
    level = (pairs - losses.sum(axis=1)).diagonal(axis1=1, axis2=2)[:, None] * per_weight

    live = [np.flatnonzero(hand_of[each] != BLOCKED) + each.start for each in runouts.columns]
    links, link_counts = [], []
    for player in OOP, IP:
        own, others = live[player], live[1 - player]
        _, firsts, combos = np.unique(hand_of[own], return_index=True, return_counts=True)
        listed = np.resize(own[firsts], -(-len(firsts) // TILE) * TILE)
        hero = ranks[:, listed].copy(), np.ascontiguousarray(cards[listed].T, np.uint16)
        theirs = np.where(ranks[:, others], ranks[:, others], np.iinfo(np.uint16).max)
        villains = np.ascontiguousarray(theirs.T), cards[others], hand_of[others]
        if len(own):
            half_pots = rooms[player].half_pots[0]
            count_half_pots(half_pots, ties := np.zeros_like(half_pots), *hero, *villains)
            if all_ins:
                _fill_for_all_ins(rooms[player], ties, all_ins[player])

        # How many of a hand's combos and rivers fall in each class and bucket.
        cells = (kinds[:, None] * len(combos) + hand_of[own]) * WIDTH + buckets[:, own]
        times = np.bincount(cells[ranks[:, own] > 0])
        (cells,) = times.nonzero()
        kind, hand, bucket = np.unravel_index(cells, (CLASSES, max(len(combos), 1), WIDTH))
        found = np.zeros(len(cells), LINK)
        found["hand"], found["bucket"] = WIDTH * hand, WIDTH * bucket
        found["gather"] = times[cells] * per_weight[kind, player, bucket]
        found["scatter"] = times[cells] / combos[hand] / RIVERS
        links.append(found)
        link_counts.append(np.bincount(kind, minlength=CLASSES))
    flat = np.concatenate([matrices.reshape(CLASSES, 2, -1), level], axis=2).astype(np.float32)
    return _Turn(np.concatenate(links), np.array(link_counts), flat)


def _fill_for_all_ins(table: _Table, ties: Shorts, paid: Payoff) -> None:
    """A tie counts for what it pays, from 0 to 2 half pots, in the finest unit that fits."""
    plain, premium = table.half_pots[0], 2 * (paid.tie - paid.lose) / (paid.win - paid.lose) - 1
    half_pots = plain + np.float32(premium) * ties
    parts = np.iinfo(np.uint16).max // math.ceil(half_pots.max(initial=1))
    table.half_pots[1], table.units[1] = np.rint(parts * half_pots), 1 / (parts * RIVERS)


def _classes(sizes: Floats) -> Integers:
    """Ward's method, on how each river spreads the two ranges over the buckets."""
    from scipy.cluster import hierarchy  # slow to import

    totals = np.maximum(sizes.sum(axis=2, keepdims=True), np.finfo(float).tiny)
    spreads = np.rint(GRAIN * sizes.cumsum(axis=2) / totals).reshape(len(sizes), -1)
    return np.asarray(
        hierarchy.fcluster(hierarchy.ward(spreads), CLASSES, "maxclust") - 1, np.int64
    )


def _by_class(by_river: Floats, kinds: Integers) -> Floats:
    return np.array([by_river[kinds == kind].sum(axis=0) for kind in range(CLASSES)])
