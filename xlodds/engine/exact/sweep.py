"""Exact odds for two or three ranges, by sweeping their sorted combos on each runout."""

from collections.abc import Sequence
from functools import cache
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlodds import progress
from xlodds.arrays import Floats, Integers
from xlodds.engine.exact.method import Counts, ExactMethod
from xlodds.engine.isomorphism import PERMUTED_CARD
from xlodds.engine.kernels.buffers import in_whole_lanes
from xlodds.engine.kernels.inclusion_exclusion import Holdings, score_runouts, sweep_three
from xlodds.engine.kernels.two_ranges import GROUP, RANK_COUNTERS, Groups, score_groups, sweep_two
from xlodds.engine.parallel import in_order
from xlodds.engine.table import HoldemTable
from xlodds.poker.cards import DECK, Card
from xlodds.poker.games import HOLDEM
from xlodds.poker.hands import COMBO_CARDS

MAX_KEPT_RUNOUT = 2  # cards. Longer runouts are too many to keep from one table to the next
STEPS_PER_CHUNK = 5_000_000
STEPS_PER_RUNOUT = 1000
STEPS_PER_COMBO = {2: 15, 3: 175}  # on a runout that is swept alone, by the number of seats
SETUP_STEPS = {2: 200_000, 3: 250_000}
STEPS_PER_LISTED_RUNOUT = {2: 180, 3: 50}
STEPS_PER_GROUP, STEPS_PER_COMBO_IN_GROUP = 1000, 35  # two seats sweep their runouts in groups

# Both are fractions of the opponents' total weight.
ROUNDING = 1e-14  # the error that subtraction may leave
CLEAR_OF_ROUNDING = 1e-6  # a weight large enough for that error not to matter


def steps(table: HoldemTable) -> float:
    seats, runouts = len(table.ranges), comb(len(table.deck), table.to_come)
    canonical, listing = runouts / len(table.symmetries), STEPS_PER_LISTED_RUNOUT[seats] * runouts
    if seats == 3:
        return SETUP_STEPS[3] + listing + canonical * _steps_per_runout(table)
    groups = min(runouts, max(comb(12 + table.to_come, 12), canonical / GROUP))
    combos = max(len(seat.combos) for seat in table.ranges)
    sweeping = groups * (STEPS_PER_GROUP + STEPS_PER_COMBO_IN_GROUP * combos)
    return SETUP_STEPS[2] + listing * (table.to_come > MAX_KEPT_RUNOUT) + sweeping


def count(table: HoldemTable, threads: int | None) -> Counts | None:
    swept = _sweep(table, threads)
    return swept[0] if swept else None


def _count_by_next_card(table: HoldemTable, threads: int | None) -> Floats | None:
    swept = _sweep(table, threads)
    return swept[1][PERMUTED_CARD[table.symmetries]].sum(axis=0) if swept else None


def _applies(table: HoldemTable) -> bool:
    return table.game is HOLDEM and len(table.ranges) <= 3


TALLY = ExactMethod(_applies, steps, count)
BY_NEXT_CARD = ExactMethod(_applies, steps, _count_by_next_card)


def holdings_of(weights: Floats) -> Holdings:
    """From a row of 1,326 weights for each seat, whose largest is 1."""
    combos = np.flatnonzero(weights.any(axis=0))
    opponents_weight = float(np.sort(weights.sum(axis=1))[1:].prod())
    cards = in_whole_lanes(COMBO_CARDS.take(combos, axis=0).T)
    return Holdings(cards, weights.take(combos, axis=1), ROUNDING * opponents_weight)


def in_order_of_ranks(cards: NDArray[Any]) -> NDArray[np.intp]:
    """An order for rows of cards that brings those with the same ranks together."""
    return np.argsort(sum(RANK_COUNTERS[cards.T], np.zeros(len(cards), np.int64)), kind="stable")


def sweep_boards(holdings: Holdings, boards: Integers, repeats: Floats) -> tuple[Floats, Floats]:
    """Each seat's outcomes by combo and by board.

    With two seats only the first's are filled, and boards `in_order_of_ranks` are much quicker.
    """
    seats, combos = holdings.weights.shape
    by_combo, by_board = (np.zeros((seats, rows, seats + 1)) for rows in (combos, len(boards)))
    if seats == 2:
        starts, entries, keys, longest = score_groups(holdings.cards, boards)
        keys[:, :longest].sort()
        sweep_two(holdings, Groups(starts, entries, keys), repeats, by_combo, by_board)
    else:
        keys = score_runouts(holdings.cards, boards)
        keys.sort()
        sweep_three(holdings, keys, repeats, by_combo, by_board)
    return by_combo, by_board


def _sweep(table: HoldemTable, threads: int | None) -> tuple[Counts, Floats] | None:
    """The counts, and the first seat's row of the tally for each card that comes.

    None if the weights are so far apart that rounding could matter.
    """
    seats = len(table.ranges)
    weights = np.array([seat.weights / seat.weights.max() for seat in table.ranges])
    holdings = holdings_of(weights)
    runouts, repeats = _runouts(table)
    at_once = max(1, STEPS_PER_CHUNK // _steps_per_runout(table))

    def work(start: int) -> tuple[Floats, Floats]:
        coming = runouts[start : start + at_once]
        boards = np.empty((len(coming), 5), np.int64)
        boards[:, : len(table.board)], boards[:, len(table.board) :] = table.board, coming
        by_combo, by_board = sweep_boards(holdings, boards, repeats[start : start + at_once])
        cards, outcomes = coming.ravel(), np.repeat(by_board[0], table.to_come, axis=0)
        return by_combo, np.column_stack([np.bincount(cards, part, 52) for part in outcomes.T])

    by_combo, by_card = np.zeros((*holdings.weights.shape, seats + 1)), np.zeros((52, seats + 1))
    starts = range(0, len(runouts), at_once)
    for done, parts in enumerate(in_order(work, starts, threads), 1):
        by_combo += parts[0]
        by_card += parts[1]
        progress.report(done, len(starts))

    first_seat = by_combo[0, holdings.weights[0] > 0]
    whole = holdings.floor / ROUNDING
    met = first_seat[:, 0] / (weights[0, table.ranges[0].combos] * repeats.sum() * whole)
    if met.min() < CLEAR_OF_ROUNDING:
        lightest = np.sort([row[row > 0].min() for row in weights])[:-1].prod()
        if met[met < CLEAR_OF_ROUNDING].any() or lightest < 2 * holdings.floor:
            return None
    tally = by_combo.sum(axis=1)
    if seats == 2:
        deals, wins, ties = tally[0]
        tally[1] = deals, deals - wins - ties, ties
    return Counts(tally, first_seat), by_card


def _steps_per_runout(table: HoldemTable) -> int:
    combos = sum(len(seat.combos) for seat in table.ranges)
    return STEPS_PER_RUNOUT + combos * STEPS_PER_COMBO[len(table.ranges)]


def _runouts(table: HoldemTable) -> tuple[NDArray[np.uint8], Floats]:
    """One canonical runout from each set of suit-isomorphic runouts, and the size of its set."""
    symmetries = tuple(table.symmetries.tolist())
    if table.to_come > MAX_KEPT_RUNOUT:
        return _canonical_runouts(table.deck, table.to_come, symmetries)
    runouts, repeats = _short_runouts(DECK, table.to_come, symmetries)
    is_left = np.zeros(52, np.bool_)
    is_left[list(table.deck)] = True
    kept = np.flatnonzero(is_left.take(runouts.T).all(axis=0))
    return runouts.take(kept, axis=0), repeats.take(kept)


def _canonical_runouts(
    cards: Sequence[Card], to_come: int, symmetries: tuple[int, ...]
) -> tuple[NDArray[np.uint8], Floats]:
    deck = np.array(cards, np.uint8)
    runouts, last = np.empty((1, 0), np.uint8), np.array([-1])
    for _ in range(to_come):
        rows, last = np.nonzero(last[:, None] < np.arange(len(deck)))
        runouts = np.column_stack([runouts[rows], deck[last]])

    permutations = PERMUTED_CARD[list(symmetries)]
    own, unchanged = _masks(runouts, permutations[0]), np.ones(len(runouts))
    for permuted in permutations[1:]:
        image = _masks(runouts, permuted)
        kept = own <= image
        runouts, own, unchanged = runouts[kept], own[kept], (unchanged + (own == image))[kept]
    order = in_order_of_ranks(runouts)
    return runouts[order], len(permutations) / unchanged[order]


_short_runouts = cache(_canonical_runouts)  # there are 30 sets of symmetries


def _masks(runouts: NDArray[np.uint8], permuted: Integers) -> Integers:
    return sum(((1 << permuted)[cards] for cards in runouts.T), np.zeros(len(runouts), np.int64))
