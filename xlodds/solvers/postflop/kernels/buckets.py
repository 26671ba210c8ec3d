"""The quick method's rivers: exact when checked down, and bet on sixteen buckets of strength.

    a hand's value = its exact value checked down + its buckets' gain from the betting

The second part is played once for each class of rivers, as a board whose hands are the buckets.

With prizes a tie is not half way between a win and a loss, but has a *premium* on that. It is
largest when all in, and every all-in has the same one, so their table of half pots has it built in.
On the other lines it counts as part of the buckets' gain.
"""

import numpy as np

from xlodds.arrays import Shorts, Singles
from xlodds.engine.kernels.compiling import inlined
from xlodds.engine.kernels.lanes import Lanes, as_lanes, loading, store
from xlodds.solvers.postflop.kernels.showdowns import sweep
from xlodds.solvers.postflop.kernels.sixteens import (
    WIDTH,
    columns_to_rows,
    load16,
    rows_to_columns,
    zeros,
)
from xlodds.solvers.postflop.kernels.structs import (
    OWN_ROWS,
    Boards,
    Buckets,
    FlatTree,
    Struct,
    Work,
)

TILE = 64  # hero's hands whose sums stay in registers
RIVERS = 44  # that two hands leave on a turn
SQUARE = WIDTH * WIDTH

_load_tile = loading(TILE)


@inlined
def check_down(
    hero: int,
    betting: FlatTree,
    group: Struct,
    boards: Boards,
    turn: int,
    buckets: Buckets,
    work: Work,
) -> None:
    """The exact value of each line that reaches a river, if nobody bets again."""
    count, villains = boards.boards[turn].hands[hero], boards.boards[turn].hands[1 - hero]
    hands, combos = boards.hands[turn, hero], boards.combos[turn, 1 - hero]
    for bundle in range(group.exits[0], group.all_ins[1]):
        which = turn, hero, int(bundle >= group.all_ins[0])
        table = buckets.half_pots[buckets.half_pot_starts[which] :]
        unit = buckets.half_pot_units[which]
        start, payoffs = betting.bundle_columns[bundle], betting.payoffs[bundle, hero]
        for place in range(villains):
            store(work.reach, place * WIDTH, load16(work.reach_between, start + place * WIDTH))
        sweep(hands, count, combos, _MEETING, False, work, table[:0])
        for lane in range(WIDTH):
            row = betting.bundle_rows[bundle, 1 - hero, lane]
            if row:  # an empty lane pays nothing
                won = work.rows[betting.spare_rows[lane] :]
                _half_pots_won(table, work.rows[row:][:villains], count, won, work)
        rows_to_columns(work.rows, betting.spare_rows, count, work.reach)
        half_pot, middle, _ = _about_the_middle(payoffs)
        for place in range(count):
            met, halves = load16(work.values, place * WIDTH), load16(work.reach, place * WIDTH)
            value = (middle - half_pot) * met + half_pot * (halves * unit)
            store(work.values_between, start + place * WIDTH, value)


_MEETING = np.repeat(np.array([0, 1, 0], np.float32), WIDTH)


@inlined
def _half_pots_won(table: Shorts, reach: Singles, count: int, won: Singles, work: Work) -> None:
    """A matrix times a sparse vector: on most lines, most of the villain's hands have no reach.

    The last tile may run over into the next spare row, which is written later.
    """
    listed, reaching = 0, work.reaching
    for hand in range(len(reach)):
        reaching[np.uintp(listed)] = hand
        listed += reach[hand] > 0
    for tile in range(0, count, TILE):
        block = table[tile * len(reach) :]
        total = as_lanes(_load_tile(block, 0) & 0, np.float32)
        for place in range(listed):
            hand = reaching[np.uintp(place)]
            total += as_lanes(_load_tile(block, hand * TILE), np.float32) * reach[np.uintp(hand)]
        store(won, tile, total)


@inlined
def gather(
    hero: int, betting: FlatTree, group: Struct, buckets: Buckets, kind: int, work: Work
) -> None:
    """Take the villain's reach from the turn's hands into the buckets of one class of rivers."""
    first, end = buckets.link_ranges[kind, 1 - hero]
    for bundle in range(group.entries[0], group.entries[1]):
        reach = work.reach_between[betting.bundle_columns[bundle] :]
        for bucket in range(0, SQUARE, WIDTH):
            store(work.reach, bucket, zeros())
        for link in buckets.links[first:end]:
            arriving = load16(reach, link.hand) * link.gather
            store(work.reach, link.bucket, load16(work.reach, link.bucket) + arriving)
        columns_to_rows(work.reach, WIDTH, work.rows, betting.bundle_rows[bundle, OWN_ROWS])
        kept = work.checked_down[(bundle - group.entries[0]) * SQUARE :]
        _values(buckets.matrices[kind, hero], betting.payoffs[bundle, hero], True, work.reach, kept)


@inlined
def settle_buckets(
    hero: int, betting: FlatTree, group: Struct, buckets: Buckets, kind: int, work: Work
) -> None:
    matrices = buckets.matrices[kind, hero]
    for bundle in range(group.showdowns[0], group.folds[1]):
        rows, payoffs = betting.bundle_rows[bundle], betting.payoffs[bundle, hero]
        rows_to_columns(work.rows, rows[1 - hero], WIDTH, work.reach)
        _values(matrices, payoffs, bundle < group.folds[0], work.reach, work.values)
        if bundle < group.folds[0]:
            _add_premiums(matrices[2 * SQUARE :], payoffs, work.reach, work.values)
        columns_to_rows(work.values, WIDTH, work.rows, rows[OWN_ROWS])


@inlined
def scatter(
    hero: int, betting: FlatTree, group: Struct, buckets: Buckets, kind: int, work: Work
) -> None:
    """Add what the betting gained the buckets to the hands that they came from."""
    first, end = buckets.link_ranges[kind, hero]
    for bundle in range(group.entries[0], group.entries[1]):
        rows_to_columns(work.rows, betting.bundle_rows[bundle, OWN_ROWS], WIDTH, work.values)
        kept = work.checked_down[(bundle - group.entries[0]) * SQUARE :]
        for bucket in range(0, SQUARE, WIDTH):
            store(work.values, bucket, load16(work.values, bucket) - load16(kept, bucket))
        values = work.values_between[betting.bundle_columns[bundle] :]
        for link in buckets.links[first:end]:
            gain = load16(work.values, link.bucket) * link.scatter
            store(values, link.hand, load16(values, link.hand) + gain)


@inlined
def _values(
    matrices: Singles, payoffs: Singles, showdown: bool, reach: Singles, values: Singles
) -> None:
    """At sixteen folds or showdowns, from columns of the villain's buckets to those of hero's."""
    half_pot, middle, _ = _about_the_middle(payoffs)
    for bucket in range(0, SQUARE, WIDTH):
        value = _weighted(matrices[SQUARE + bucket :], reach) * middle
        if showdown:
            value += _weighted(matrices[bucket:], reach) * half_pot
        store(values, bucket, value)


@inlined
def _add_premiums(ties: Singles, payoffs: Singles, reach: Singles, values: Singles) -> None:
    _, _, premium = _about_the_middle(payoffs)
    for bucket in range(WIDTH):
        tying = load16(reach, bucket * WIDTH) * ties[bucket]
        store(values, bucket * WIDTH, load16(values, bucket * WIDTH) + premium * tying)


@inlined
def _about_the_middle(payoffs: Singles) -> tuple[Lanes, Lanes, Lanes]:
    """Half of a win less a loss, the payoff half way between them, and a tie's premium on that."""
    loss, tie = load16(payoffs, 0), load16(payoffs, WIDTH)
    premium = loss * (1.0 - load16(payoffs, 2 * WIDTH)) * 0.5
    return loss - premium, tie - premium, premium


@inlined
def _weighted(weights: Singles, columns: Singles) -> Lanes:
    """In two sums, so that an addition need not wait for the last."""
    even, odd = zeros(), zeros()
    for bucket in range(0, WIDTH, 2):
        even += load16(columns, bucket * WIDTH) * weights[bucket]
        odd += load16(columns, (bucket + 1) * WIDTH) * weights[bucket + 1]
    return even + odd
