"""Heads-up odds before the flop with no dead cards, looked up in a table that `rebuild` made.

The table holds how many boards the canonical combo of each starting hand wins against each of the
1,326 combos. Every other matchup is one of those with its suits permuted.
"""

from functools import cache
from math import comb
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlodds.arrays import Floats, Integers
from xlodds.engine.exact.method import Counts, ExactMethod, no_work
from xlodds.engine.isomorphism import PERMUTED_COMBO
from xlodds.engine.table import HoldemTable
from xlodds.poker.cards import Cards
from xlodds.poker.games import HOLDEM
from xlodds.poker.hands import CLASS_OF_COMBO, CLASS_SIZES, COMBO_MASKS, COMBOS, combo_index

BOARDS = comb(48, 5)
TABLE_FILE = Path(__file__).with_name("preflop_wins.npz")

CANONICAL_COMBOS: NDArray[np.intp] = np.unique(CLASS_OF_COMBO, return_index=True)[1]
"""The first combo of each starting hand: the rows of the table."""
_TO_CANONICAL = PERMUTED_COMBO.argmin(axis=0)


@cache
def shipped_wins() -> NDArray[np.int32]:
    with np.load(TABLE_FILE) as file:
        return np.asarray(file["wins"])


def hand_tally(first: Cards, second: Cards) -> Floats:
    one, other = combo_index(*first), combo_index(*second)
    wins, losses = int(_wins(one, other)), int(_wins(other, one))
    ties = BOARDS - wins - losses
    return np.array([[BOARDS, wins, ties], [BOARDS, losses, ties]], np.float64)


def count(table: HoldemTable, threads: int | None = None) -> Counts:
    hero, villain = (seat.weights[seat.combos] / seat.weights.max() for seat in table.ranges)
    outcomes = _outcomes(table.ranges[0].combos, table.ranges[1].combos)
    wins, ties, losses = (hero * (counts * villain).sum(axis=1) for counts in outcomes)
    by_combo = np.column_stack([wins + ties + losses, wins, ties])
    deals, won, tied = by_combo.sum(axis=0)
    return Counts(np.array([[deals, won, tied], [deals, losses.sum(), tied]]), by_combo)


TALLY = ExactMethod(
    applies=lambda table: (
        table.game is HOLDEM and len(table.ranges) == 2 and not table.board and not table.dead
    ),
    steps=no_work,
    count=count,
)


@cache
def class_counts() -> tuple[Integers, Integers, Integers]:
    """Wins, ties and losses of each starting hand against each, over all their deals and boards."""
    by_class = np.argsort(CLASS_OF_COMBO, kind="stable")
    starts = np.cumsum(CLASS_SIZES) - CLASS_SIZES
    wins, ties, losses = (
        np.add.reduceat(counts.astype(np.int64), starts, axis=1) * CLASS_SIZES[:, None]
        for counts in _outcomes(CANONICAL_COMBOS, by_class)
    )
    for counts in wins, ties, losses:
        counts.flags.writeable = False
    return wins, ties, losses


def _outcomes(rows: NDArray[np.intp], columns: NDArray[np.intp]) -> tuple[NDArray[Any], ...]:
    wins, losses = _wins(rows[:, None], columns), _wins(columns, rows[:, None])
    apart = COMBO_MASKS[rows, None] & COMBO_MASKS[columns] == 0
    return wins, apart * np.int32(BOARDS) - wins - losses, losses


def _wins(combo: Any, against: Any) -> Any:
    permuted = PERMUTED_COMBO.take(_TO_CANONICAL[combo] * len(COMBOS) + against)
    return shipped_wins().take(CLASS_OF_COMBO[combo] * len(COMBOS) + permuted)
