"""Heads-up with no cards out, from a table of whole numbers that `rebuild` made.

The table holds how many boards one combination of each starting hand wins against each of the
1,326. Any other match-up is one of those with its suits renamed.
"""

from functools import cache
from math import comb
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlodds.engine.counted import Counted
from xlodds.engine.kernels.arrays import Floats, Integers
from xlodds.engine.suits import RENAMED_COMBO
from xlodds.engine.table import Table
from xlodds.poker.cards import Hand
from xlodds.poker.hands import CLASS_OF_COMBO, CLASS_SIZES, COMBO_MASKS, COMBOS, combo_number

BOARDS = comb(48, 5)
TABLE_FILE = Path(__file__).with_name("preflop_wins.npz")

LEADERS: NDArray[np.intp] = np.unique(CLASS_OF_COMBO, return_index=True)[1]
"""The first combination of each starting hand: the rows of the table."""
_TO_LEADER = RENAMED_COMBO.argmin(axis=0)


@cache
def shipped_wins() -> NDArray[np.int32]:
    with np.load(TABLE_FILE) as file:
        return np.asarray(file["wins"])


def hand_tally(first: Hand, second: Hand) -> Floats:
    one, other = combo_number(*first), combo_number(*second)
    wins, losses = int(_wins(one, other)), int(_wins(other, one))
    ties = BOARDS - wins - losses
    return np.array([[BOARDS, wins, ties], [BOARDS, losses, ties]], np.float64)


def steps(table: Table) -> float:
    return 20 * len(table.ranges[0].combos) * len(table.ranges[1].combos)


def count(table: Table, threads: int | None = None) -> Counted:
    hero, villain = (seat.weights[seat.combos] / seat.weights.max() for seat in table.ranges)
    outcomes = _outcomes(table.ranges[0].combos, table.ranges[1].combos)
    wins, ties, losses = (hero * (counts * villain).sum(axis=1) for counts in outcomes)
    by_combo = np.column_stack([wins + ties + losses, wins, ties])
    deals, won, tied = by_combo.sum(axis=0)
    return Counted(np.array([[deals, won, tied], [deals, losses.sum(), tied]]), by_combo)


@cache
def class_counts() -> tuple[Integers, Integers, Integers]:
    """Wins, ties and losses of each starting hand against each, over all their deals and boards."""
    by_class = np.argsort(CLASS_OF_COMBO, kind="stable")
    starts = np.cumsum(CLASS_SIZES) - CLASS_SIZES
    wins, ties, losses = (
        np.add.reduceat(counts.astype(np.int64), starts, axis=1) * CLASS_SIZES[:, None]
        for counts in _outcomes(LEADERS, by_class)
    )
    for counts in wins, ties, losses:
        counts.flags.writeable = False
    return wins, ties, losses


def _outcomes(rows: NDArray[np.intp], columns: NDArray[np.intp]) -> tuple[NDArray[Any], ...]:
    wins, losses = _wins(rows[:, None], columns), _wins(columns, rows[:, None])
    apart = COMBO_MASKS[rows, None] & COMBO_MASKS[columns] == 0
    return wins, apart * np.int32(BOARDS) - wins - losses, losses


def _wins(combo: Any, against: Any) -> Any:
    renamed = RENAMED_COMBO.take(_TO_LEADER[combo] * len(COMBOS) + against)
    return shipped_wins().take(CLASS_OF_COMBO[combo] * len(COMBOS) + renamed)
