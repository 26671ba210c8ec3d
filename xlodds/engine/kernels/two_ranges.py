"""The sweep of `inclusion_exclusion` for two ranges, on up to sixteen boards at once.

Boards with the same ranks put the combos in the same order, flushes aside. So a group of them is
scored and sorted once, and swept with a board in each lane. A combo has one entry for its plain
strength, and one for each flush that it makes. Each entry says on which of the boards it holds:

    flop Ks 9h 4h    lane 0: 7c 2c    lane 1: 7c 2h    lane 2: 7h 2c    lane 3: 7h 2h

    entry                           lanes
    Ah Qd  ace high                 0 1 2
    7h 7d  three sevens             0 1        the other two boards hold the 7h
    Ah Qd  flush, A-9-7-4-2               3
"""

from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir

from xlodds.arrays import Floats, Integers, Shorts, Strengths
from xlodds.engine.kernels.buffers import aligned_rows, lowest_bit
from xlodds.engine.kernels.compiling import inlined, kernel
from xlodds.engine.kernels.evaluator import (
    board_of,
    flush_strength,
    narrowed,
    rank_bit,
    rank_if_suited,
    rank_strength,
    with_ranks,
)
from xlodds.engine.kernels.inclusion_exclusion import Holdings
from xlodds.engine.kernels.lanes import (
    LANES,
    Lanes,
    LanesType,
    as_bits,
    intrinsic,
    join,
    load,
    load_4,
    load_8,
    load_16,
    loader,
    popcount,
    select,
    shuffle,
    store,
)

GROUP = 16  # boards: every way for two ranks to come
ENTRY_BITS = 12  # with a narrowed strength, a sort key fits 32 bits
MAX_ENTRIES = 1 << ENTRY_BITS
NO_KEY = (1 << 32) - 1  # fills the end of a row

RANK_COUNTERS = 1 << 3 * (np.arange(52, dtype=np.int64) >> 2)
"""Summed over a board, these give a number that depends only on its ranks."""
_SUIT_COUNTERS = 1 << 4 * (np.arange(52, dtype=np.int64) & 3)
_BIT_OF_LANE = np.uint64(1) << np.arange(16, 16 + GROUP, dtype=np.uint64)


class Groups(NamedTuple):
    """Runs of neighbouring boards that have the same ranks, with a row for each."""

    starts: Integers  # each group's first board, and then the end
    entries: Strengths  # a bit for each lane in the high half, and the combo in the low
    keys: Strengths  # for each entry: its narrowed strength, then its place among the entries


@kernel
def score_groups(cards: Shorts, boards: Integers) -> tuple[Integers, Strengths, Strengths, int]:
    """The fields of `Groups`, and the most entries that any group has."""
    combos, starts = cards.shape[1] - LANES, np.empty(len(boards) + 1, np.int64)
    groups, width = _find_groups(cards, boards, starts, np.zeros((4, 6), np.int64))
    room = np.empty((2, groups, width + LANES), np.uint32)
    all_entries, all_keys = room[0], room[1]
    lengths, suitings = np.empty(groups, np.int64), np.empty((GROUP, 3), np.int64)
    holding, found = np.empty(52, np.uint16), np.empty((2, LANES), np.uint32)
    live, unflushed = np.zeros(combos + LANES, np.uint16), np.empty(combos + LANES, np.uint16)
    places, plain = np.empty(combos + LANES, np.uint16), np.empty(combos + LANES, np.uint32)
    for place in range(len(places)):
        places[place] = place
    longest = 0
    for group in range(groups):
        entries, keys = all_entries[group], all_keys[group]
        alike = boards[starts[group] : starts[group + 1]]
        kinds = _survey(alike, holding, suitings)
        for combo in range(combos):
            blocked = holding[cards[0, combo]] | holding[cards[1, combo]]
            live[combo] = (1 << len(alike)) - 1 ^ blocked
        ranks = board_of(alike[0, 0], alike[0, 1], alike[0, 2], alike[0, 3], alike[0, 4])[0]
        length = 0
        for start in range(0, combos, LANES):
            first, second, left = load(cards[0], start), load(cards[1], start), load(live, start)
            held = with_ranks(with_ranks(ranks, rank_bit(first)), rank_bit(second))
            strength = rank_strength(held, 2)
            for kind in range(kinds):
                suit, suited, lanes = suitings[kind, 0], suitings[kind, 1], suitings[kind, 2]
                own = rank_if_suited(first, suit) | rank_if_suited(second, suit)
                flush = flush_strength(own | suited)
                plays = (flush > strength) & (left & lanes != 0)
                left, waiting = select(plays, left & ~lanes, left), as_bits(plays)
                if waiting:
                    store(found[0], 0, narrowed(flush) << ENTRY_BITS)
                    store(found[1], 0, join(load(live, start) & lanes, load(places, start)))
                while waiting:
                    lane, waiting = np.uint16(lowest_bit(waiting)), waiting & waiting - 1
                    at, length = np.uint16(length), length + 1
                    keys[at], entries[at] = found[0, lane] | at, found[1, lane]
            store(plain, start, narrowed(strength) << ENTRY_BITS)
            store(unflushed, start, left)
        for start in range(0, combos, LANES):
            store(entries, length + start, join(load(unflushed, start), load(places, start)))
            store(keys, length + start, load(plain, start) | load(places, start) + length)
        lengths[group], longest = length + combos, max(longest, length + combos)
    for group in range(groups):
        for start in range(lengths[group], longest + 1, LANES):
            store(all_keys[group], start, NO_KEY)
    return starts[: groups + 1], all_entries, all_keys, longest


@kernel
def sweep_two(
    holdings: Holdings, groups: Groups, repeats: Floats, by_combo: Floats, by_board: Floats
) -> None:
    """Add the first seat's outcomes, given sorted keys and how often each board counts."""
    hero, floor = holdings.weights[0], holdings.floor
    passed, by_lane = aligned_rows(52, GROUP, np.float64), aligned_rows(4, GROUP, np.float64)
    live, sums = np.zeros(len(hero), np.uint32), np.zeros((len(hero), 3))
    all_hands = all_boards = 0.0
    for combo in range(len(hero)):
        all_hands += hero[combo]
    for group in range(len(groups.keys)):
        first, boards = groups.starts[group], groups.starts[group + 1] - groups.starts[group]
        for lane in range(GROUP):
            by_lane[3, lane] = repeats[first + lane] if lane < boards else 0.0
        job = groups.keys[group], groups.entries[group], passed, live, sums, by_lane
        # Each width of lanes is compiled separately, so that a small group costs less.
        if boards <= 4:
            _sweep_group(load_4(_BIT_OF_LANE, 0), holdings, job)
        elif boards <= 8:
            _sweep_group(load_8(_BIT_OF_LANE, 0), holdings, job)
        else:
            _sweep_group(load_16(_BIT_OF_LANE, 0), holdings, job)
        for lane in range(boards):
            counts, repeat = by_lane[:3, lane], by_lane[3, lane]
            _credit(counts, repeat, floor * all_hands, by_board[0, first + lane])
            all_boards += repeat
    for combo in range(len(hero)):
        _credit(sums[combo], hero[combo], floor * all_boards, by_combo[0, combo])


@inlined
def _sweep_group(
    bits: Lanes,
    holdings: Holdings,
    job: tuple[Strengths, Strengths, Floats, Strengths, Floats, Floats],
) -> None:
    """Weigh the opponent's hands that each combo faces, beats, and beats or ties.

    They are added to `sums` for each combo, and written to `by_lane` for each board. The last row
    of that says how often each board counts. `bits` has each lane's bit in an entry.
    """
    keys, entries, passed, live, sums, by_lane = job
    firsts, seconds = holdings.cards[0], holdings.cards[1]
    hero, villain, repeats = holdings.weights[0], holdings.weights[1], by_lane[3]
    passed_in_all = all_faced = all_beaten = all_matched = nothing = _load_as(bits, repeats) * 0.0
    for card in range(52):
        store(passed[card], 0, nothing)

    start = np.uint64(0)
    while keys[start] != NO_KEY:
        end, level = start, keys[start] >> ENTRY_BITS
        while keys[end] >> ENTRY_BITS == level:
            entry = entries[np.uint16(keys[end] & MAX_ENTRIES - 1)]
            combo, end = np.uint16(entry), end + np.uint64(1)
            if hero[combo]:
                beaten = _unblocked(passed_in_all, passed, firsts[combo], seconds[combo])
                beaten = select(bits & entry != 0, beaten, nothing)
                sums[combo, 1] += _sum(beaten * _load_as(bits, repeats))
                all_beaten += beaten * hero[combo]
        for at in range(start, end):
            entry = entries[np.uint16(keys[at] & MAX_ENTRIES - 1)]
            combo = np.uint16(entry)
            if villain[combo]:
                weight = select(bits & entry != 0, villain[combo], nothing)
                passed_in_all += weight
                for row in (passed[firsts[combo]], passed[seconds[combo]]):
                    store(row, 0, _load_as(bits, row) + weight)
        for at in range(start, end):
            entry = entries[np.uint16(keys[at] & MAX_ENTRIES - 1)]
            combo = np.uint16(entry)
            if hero[combo]:  # the opponent's same combo has been passed, and is blocked twice
                matched = _unblocked(passed_in_all, passed, firsts[combo], seconds[combo])
                matched = select(bits & entry != 0, matched + villain[combo], nothing)
                sums[combo, 2] += _sum(matched * _load_as(bits, repeats))
                all_matched += matched * hero[combo]
                live[combo] |= entry
        start = end

    for place in range(len(hero)):
        if hero[place]:
            faced = (
                _unblocked(passed_in_all, passed, firsts[place], seconds[place]) + villain[place]
            )
            faced = select((bits & live[place] != 0) & (faced > holdings.floor), faced, nothing)
            sums[place, 0] += _sum(faced * _load_as(bits, repeats))
            all_faced, live[place] = all_faced + faced * hero[place], 0
    store(by_lane[0], 0, all_faced)
    store(by_lane[1], 0, all_beaten)
    store(by_lane[2], 0, all_matched)


@inlined
def _unblocked(passed_in_all: Lanes, passed: Floats, first: int, second: int) -> Lanes:
    blocked = _load_as(passed_in_all, passed[first]) + _load_as(passed_in_all, passed[second])
    return passed_in_all - blocked


@inlined
def _credit(counts: Floats, weight: float, floor: float, outcomes: Floats) -> None:
    """From the weights faced, beaten, and beaten or tied."""
    faced, beaten, tied = counts[0], counts[1], counts[2] - counts[1]
    outcomes[0] += weight * faced
    outcomes[1] += weight * beaten * (beaten > floor)
    outcomes[2] += weight * tied * (tied > floor)


@inlined
def _find_groups(
    cards: Shorts, boards: Integers, starts: Integers, flushes: Integers
) -> tuple[int, int]:
    """How many groups there are, and a bound on the entries of each.

    `flushes` is room to count the combos that make one, for each suit and number on the board.
    """
    combos = cards.shape[1] - LANES
    for suit in range(4):
        for combo in range(combos):
            held = (cards[0, combo] & 3 == suit) + (cards[1, combo] & 3 == suit)
            flushes[suit, 3] += held == 2
            flushes[suit, 4] += held >= 1
        flushes[suit, 5] = combos
    groups, previous, entries, most = 0, -1, 0, 0
    for board in range(len(boards)):
        ranks = suits = more = 0
        for place in range(5):
            ranks += RANK_COUNTERS[boards[board, place]]
            suits += _SUIT_COUNTERS[boards[board, place]]
        for suit in range(4):
            more += flushes[suit, suits >> 4 * suit & 15]
        entries += more
        if ranks != previous or board - starts[groups - 1] == GROUP or entries > MAX_ENTRIES:
            starts[groups], previous, entries = board, ranks, combos + more
            groups += 1
        most = max(most, entries)
    starts[groups] = len(boards)
    return groups, most


@inlined
def _survey(boards: Integers, holding: Shorts, suitings: Integers) -> int:
    """Find the lanes that hold each card, and count the different ways that they allow a flush.

    Each way gets a row of `suitings`: the suit, the board's ranks in it, and the lanes.
    """
    for card in range(52):
        holding[card] = 0
    kinds = 0
    for lane in range(len(boards)):
        cards = boards[lane]
        for place in range(5):
            holding[cards[place]] |= 1 << lane
        _, suit, suited = board_of(cards[0], cards[1], cards[2], cards[3], cards[4])
        if popcount(suited) >= 3:
            suitings[kinds, 0], suitings[kinds, 1], suitings[kinds, 2] = suit, suited, 0
            kind = 0
            while suitings[kind, 0] != suit or suitings[kind, 1] != suited:
                kind += 1
            suitings[kind, 2] |= 1 << lane
            kinds += kind == kinds
    return kinds


@intrinsic
def _load_as(_: Any, like: Any, row: Any) -> Any:
    """As many lanes from the start of a row as `like` has."""
    lanes = LanesType(row.dtype, like.count)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return loader(row, lanes)[1](context, builder, signature, [values[1], ir.IntType(64)(0)])

    return lanes(like, row), emit


@intrinsic
def _sum(_: Any, lanes: Any) -> Any:
    """Of a multiple of four floats, in one fixed order."""

    def emit(_context: Any, builder: Any, _: Any, values: Any) -> Any:
        def added(floats: Any, width: int) -> Any:
            starts = range(0, floats.type.count, width)
            parts = (shuffle(builder, floats, floats, list(range(n, n + width))) for n in starts)
            return reduce(builder.fadd, parts)

        return builder.extract_element(added(added(added(values[0], 4), 2), 1), ir.IntType(32)(0))

    return lanes.element(lanes), emit
