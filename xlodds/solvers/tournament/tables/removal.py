"""How one dead card changes each starting hand's chance of beating each other.

The table ships as data, which `python -m xlodds.solvers.tournament.tables.removal` makes again by
counting every board.
"""

from pathlib import Path

import numpy as np
from numba import njit
from numpy.typing import NDArray

from xlodds.arrays import Floats, Integers, Strengths
from xlodds.engine.exact.preflop import BOARDS, class_counts
from xlodds.engine.isomorphism import canonical_boards
from xlodds.engine.kernels.buffers import in_whole_lanes
from xlodds.engine.kernels.evaluator import score_columns
from xlodds.poker.cards import ACE
from xlodds.poker.hands import CLASS_OF_COMBO, CLASS_SIZES, COMBO_CARDS, COMBO_MASKS
from xlodds.solvers.tournament.kernels.deals import HANDS
from xlodds.solvers.tournament.kernels.tree_walk import RANKS

TABLE_FILE = Path(__file__).with_name("removal.npz")
UNIT = 2.0**-14  # of the whole numbers in the file

CARDS_OF_RANK: Floats = np.zeros((RANKS, HANDS))
"""How many cards of each rank, from the ace down, each starting hand holds."""
np.add.at(CARDS_OF_RANK, (ACE - (COMBO_CARDS >> 2), CLASS_OF_COMBO[:, None]), 1)
CARDS_OF_RANK /= CLASS_SIZES


def shipped() -> Floats:
    """By rank, hero's hand and villain's: what a dead card adds to hero's chance of winning.

    It is summed over the cards of that rank that the two hands leave in the deck.
    """
    with np.load(TABLE_FILE) as file:
        return np.asarray(file["effects"] * UNIT)


def counted_effects() -> Floats:
    wins = class_counts()[0]
    deals = sum(class_counts()) / BOARDS
    cards_left = 4 - CARDS_OF_RANK[:, :, None] - CARDS_OF_RANK[:, None]
    # A card is off 43 of every 48 boards, and the wins without it are all wins less those with it.
    without = (cards_left * wins - _wins_by_board_rank()) / (BOARDS * 43 / 48)
    return np.asarray((without - cards_left * wins / BOARDS) / deals)


def _wins_by_board_rank() -> Integers:
    """Each hand's wins against each, with a board counted once for each card of the rank on it."""
    wins = np.zeros((RANKS, HANDS, HANDS), np.int64)
    for board, repeats in zip(*canonical_boards(), strict=True):
        combos = np.flatnonzero(COMBO_MASKS & np.uint64((1 << board).sum()) == 0)
        cards = np.vstack([COMBO_CARDS[combos].T, board[:, None].repeat(len(combos), axis=1)])
        strengths = score_columns(in_whole_lanes(cards))
        order = np.argsort(strengths)
        on_board = int(repeats) * _wins_on_board(combos[order], strengths[order])
        for rank in ACE - (board >> 2):
            wins[rank] += on_board
    return wins


@njit  # type: ignore[untyped-decorator]
def _wins_on_board(combos: Integers, strengths: Strengths) -> NDArray[np.int32]:
    """A sweep from the weakest combo up. Each beats those passed, but for any that share a card."""
    wins = np.zeros((HANDS, HANDS), np.int32)
    weaker, weaker_with = np.zeros(HANDS, np.int32), np.zeros((52, HANDS), np.int32)
    passed = 0
    for combo, strength in zip(combos, strengths):  # noqa: B905 (numba has no `strict`)
        while strengths[passed] < strength:
            hand = CLASS_OF_COMBO[combos[passed]]
            weaker[hand] += 1
            for card in COMBO_CARDS[combos[passed]]:
                weaker_with[card, hand] += 1
            passed += 1
        row = wins[CLASS_OF_COMBO[combo]]
        first, second = weaker_with[COMBO_CARDS[combo, 0]], weaker_with[COMBO_CARDS[combo, 1]]
        for hand in range(HANDS):
            row[hand] += weaker[hand] - first[hand] - second[hand]
    return wins


if __name__ == "__main__":
    np.savez_compressed(TABLE_FILE, effects=np.rint(counted_effects() / UNIT).astype(np.int16))
