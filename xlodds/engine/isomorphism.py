"""Suit isomorphism: deals that differ only by a permutation of the suits are counted once."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations
from math import perm

import numpy as np
from numpy.typing import NDArray

from xlodds.arrays import Floats, Integers
from xlodds.poker.cards import Cards, rank_of, suit_of
from xlodds.poker.hands import COMBO_CARDS, combo_index
from xlodds.poker.ranges import Range

SUIT_PERMUTATIONS = list(permutations(range(4)))
PERMUTED_CARD: NDArray[np.int64] = np.array(
    [[card & ~3 | suits[card & 3] for card in range(52)] for suits in SUIT_PERMUTATIONS], np.int64
)
PERMUTED_COMBO: NDArray[np.int64] = np.ascontiguousarray(
    combo_index(PERMUTED_CARD[:, COMBO_CARDS[:, 0]], PERMUTED_CARD[:, COMBO_CARDS[:, 1]]), np.int64
)
"""It must be contiguous, or `take` would copy all of it at every call."""


def symmetries(ranges: Sequence[Range], board: Cards, dead: Cards) -> NDArray[np.intp]:
    """The suit permutations that leave all of these unchanged. The first is the identity."""
    kept = _keeping(_alike_suits(board, dead))
    for seat in ranges:
        if len(kept) > 1:
            images = seat.weights[PERMUTED_COMBO[kept].take(seat.combos, axis=1)]
            kept = kept[(images == seat.weights[seat.combos]).all(axis=1)]
    return kept


def _alike_suits(board: Cards, dead: Cards) -> tuple[int, ...]:
    """For each suit, the first one that has the same ranks on the board and the same ranks dead."""
    ranks = [0] * 4
    for shift, cards in (0, board), (13, dead):
        for card in cards:
            ranks[suit_of(card)] |= 1 << shift + rank_of(card)
    return tuple(map(ranks.index, ranks))


@cache
def _keeping(alike: tuple[int, ...]) -> NDArray[np.intp]:
    """The permutations that swap only alike suits."""
    return np.flatnonzero((np.take(alike, SUIT_PERMUTATIONS) == alike).all(axis=1))


@cache
def canonical_boards() -> tuple[Integers, Floats]:
    """The 134,459 five-card boards that differ by more than suits, and how many each stands for."""
    by_size = [np.array(list(combinations(range(13), size)), np.int64) for size in range(6)]
    boards, repeats = [], []
    for lengths in [5], [4, 1], [3, 2], [3, 1, 1], [2, 2, 1], [2, 1, 1, 1]:
        picks = np.indices([len(by_size[length]) for length in lengths]).reshape(len(lengths), -1)
        # Suits of equal length take their sets of ranks in order. Equal sets can swap suits freely.
        equal_so_far = swaps = np.ones(picks.shape[1])
        for suit in range(1, len(lengths)):
            if lengths[suit] == lengths[suit - 1]:
                equal_so_far = np.where(picks[suit] == picks[suit - 1], equal_so_far + 1, 1)
                swaps = swaps * equal_so_far * (picks[suit] >= picks[suit - 1])
        kept = np.flatnonzero(swaps)
        suits = [4 * by_size[size][picks[suit, kept]] + suit for suit, size in enumerate(lengths)]
        boards.append(np.hstack(suits))
        repeats.append(perm(4, len(lengths)) / swaps[kept])
    return np.vstack(boards), np.concatenate(repeats)
