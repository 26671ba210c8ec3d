"""Renaming the suits. Deals that differ only so have the same showdown, and are counted once."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from xlodds.poker.cards import Cards
from xlodds.poker.hands import COMBO_CARDS
from xlodds.poker.ranges import Range

RENAMINGS = list(permutations(range(4)))
RENAMED_CARD: NDArray[np.int64] = np.array(
    [[card & ~3 | renaming[card & 3] for card in range(52)] for renaming in RENAMINGS], np.int64
)
_PAIRS = RENAMED_CARD[:, COMBO_CARDS]
_HIGH, _LOW = np.maximum(_PAIRS[..., 0], _PAIRS[..., 1]), np.minimum(_PAIRS[..., 0], _PAIRS[..., 1])
RENAMED_COMBO: NDArray[np.int64] = np.ascontiguousarray(_HIGH * (_HIGH - 1) // 2 + _LOW)
"""In row order, since `take` would otherwise copy it all at every call."""


def symmetries(ranges: Sequence[Range], board: Cards, dead: Cards) -> NDArray[np.intp]:
    """The renamings that change none of these. The first renames nothing."""
    kept = np.flatnonzero(_keeps(board) & _keeps(dead))
    for seat in ranges:
        if len(kept) > 1:
            images = seat.weights[RENAMED_COMBO[kept].take(seat.combos, axis=1)]
            kept = kept[(images == seat.weights[seat.combos]).all(axis=1)]
    return kept


def _keeps(cards: Cards) -> NDArray[np.bool_]:
    masks = (1 << RENAMED_CARD.take(cards, axis=1)).sum(axis=1) if cards else np.zeros(24)
    return np.asarray(masks == masks[0])
