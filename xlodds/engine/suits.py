"""Renaming the suits. Deals that differ only so have the same showdown, and are counted once."""

from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from xlodds.engine.table import Table
from xlodds.poker.cards import Cards
from xlodds.poker.hands import COMBO_CARDS

RENAMINGS = list(permutations(range(4)))
RENAMED_CARD: NDArray[np.int64] = np.array(
    [[card & ~3 | renaming[card & 3] for card in range(52)] for renaming in RENAMINGS], np.int64
)
_PAIRS = RENAMED_CARD[:, COMBO_CARDS]
_HIGH, _LOW = np.maximum(_PAIRS[..., 0], _PAIRS[..., 1]), np.minimum(_PAIRS[..., 0], _PAIRS[..., 1])
RENAMED_COMBO: NDArray[np.int64] = _HIGH * (_HIGH - 1) // 2 + _LOW


def symmetries(table: Table) -> NDArray[np.intp]:
    """The renamings that leave the table as it is. The first renames nothing."""
    kept = np.flatnonzero(_keeps(table.board) & _keeps(table.dead))
    for seat in table.ranges:
        images = seat.weights[RENAMED_COMBO[kept[:, None], seat.combos]]
        kept = kept[(images == seat.weights[seat.combos]).all(axis=1)]
    return kept


def _keeps(cards: Cards) -> NDArray[np.bool_]:
    masks = (1 << RENAMED_CARD[:, list(cards)]).sum(axis=1)
    return np.asarray(masks == masks[0])
