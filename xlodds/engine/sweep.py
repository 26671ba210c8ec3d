"""Exact odds for two or three ranges, by a sweep over each run-out."""

from math import comb

import numpy as np
from numpy.typing import NDArray

from xlodds import progress
from xlodds.engine.chunks import in_order
from xlodds.engine.counted import Counted
from xlodds.engine.kernels.arrays import Floats, Integers, in_whole_lanes
from xlodds.engine.kernels.sweeps import Holdings, score_run_outs, sweep_three, sweep_two
from xlodds.engine.suits import RENAMED_CARD
from xlodds.engine.table import Table
from xlodds.poker.hands import COMBO_CARDS

STEPS_PER_COMBO = {2: 6, 3: 70}  # on one run-out, by the number of seats
STEPS_PER_RUN_OUT = 400
SETUP_STEPS = 100_000
STEPS_PER_CHUNK = 2_000_000

# As parts of the opponents' whole weight: what rounding may leave, and what is clear of it.
ROUNDING = 1e-14
CLEAR = 1e-6


def steps(table: Table) -> float:
    run_outs = comb(len(_deck(table)), table.to_come)
    return SETUP_STEPS + 20 * run_outs + run_outs / len(table.symmetries) * _steps_each(table)


def count(table: Table, threads: int | None) -> Counted | None:
    """None where the weights are so far apart that rounding could matter."""
    seats = len(table.ranges)
    weights = np.array([seat.weights / seat.weights.max() for seat in table.ranges])
    combos = np.flatnonzero(weights.any(axis=0))
    whole = float(np.sort(weights.sum(axis=1))[1:].prod())
    holdings = Holdings(
        in_whole_lanes(COMBO_CARDS[combos].T), weights.take(combos, axis=1), ROUNDING * whole
    )
    run_outs, repeats = _run_outs(table)
    size = max(1, STEPS_PER_CHUNK // _steps_each(table))

    def work(start: int) -> tuple[Floats, Floats]:
        coming = run_outs[start : start + size]
        boards = np.empty((len(coming), 5), np.int64)
        boards[:, : len(table.board)], boards[:, len(table.board) :] = table.board, coming
        keys = score_run_outs(holdings.cards, boards).view(np.int64)
        keys.sort()
        by_combo = np.zeros((seats, len(combos), seats + 1))
        by_board = np.zeros((seats, len(boards), seats + 1))
        sweep = sweep_two if seats == 2 else sweep_three
        sweep(holdings, keys, repeats[start : start + size], by_combo, by_board)
        cards, outcomes = coming.ravel(), np.repeat(by_board[0], table.to_come, axis=0)
        return by_combo, np.column_stack([np.bincount(cards, part, 52) for part in outcomes.T])

    by_combo, by_card = np.zeros((seats, len(combos), seats + 1)), np.zeros((52, seats + 1))
    starts = range(0, len(run_outs), size)
    for done, parts in enumerate(in_order(work, starts, threads), 1):
        by_combo += parts[0]
        by_card += parts[1]
        progress.report(done, len(starts))

    first_seat = by_combo[0, holdings.weights[0] > 0]
    met = first_seat[:, 0] / (weights[0, table.ranges[0].combos] * repeats.sum() * whole)
    lightest = np.sort([row[row > 0].min() for row in weights])[:-1].prod()
    if ((met > 0) & (met < CLEAR)).any() or (lightest < 2 * holdings.floor and not met.all()):
        return None
    tally = by_combo.sum(axis=1)
    if seats == 2:
        deals, wins, ties = tally[0]
        tally[1] = deals, deals - wins - ties, ties
    return Counted(tally, first_seat, by_card)


def _steps_each(table: Table) -> int:
    combos = sum(len(seat.combos) for seat in table.ranges)
    return STEPS_PER_RUN_OUT + combos * STEPS_PER_COMBO[len(table.ranges)]


def _deck(table: Table) -> NDArray[np.uint8]:
    out = {*table.board, *table.dead, *(card for seat in table.ranges for card in seat.hand or ())}
    return np.array([card for card in range(52) if card not in out], np.uint8)


def _run_outs(table: Table) -> tuple[NDArray[np.uint8], Floats]:
    """One of each set of run-outs that the symmetries make alike, and the size of its set."""
    deck = _deck(table)
    run_outs, last = np.empty((1, 0), np.uint8), np.array([-1])
    for _ in range(table.to_come):
        rows, last = np.nonzero(last[:, None] < np.arange(len(deck)))
        run_outs = np.column_stack([run_outs[rows], deck[last]])

    renamings = RENAMED_CARD[table.symmetries]
    own, unchanged = _masks(run_outs, renamings[0]), np.ones(len(run_outs))
    for renamed in renamings[1:]:
        image = _masks(run_outs, renamed)
        kept = own <= image
        run_outs, own, unchanged = run_outs[kept], own[kept], (unchanged + (own == image))[kept]
    return run_outs, len(renamings) / unchanged


def _masks(run_outs: NDArray[np.uint8], renamed: Integers) -> Integers:
    return sum(((1 << renamed)[cards] for cards in run_outs.T), np.zeros(len(run_outs), np.int64))
