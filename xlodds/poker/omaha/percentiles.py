"""Which Omaha hands a percentage takes, from an order that `xlodds rebuild` made."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from xlodds.arrays import Bits, Integers, Shorts
from xlodds.errors import UnreadableError
from xlodds.poker.cards import DECK
from xlodds.poker.games import Game
from xlodds.poker.omaha import hand_sets

FOLDER = Path(__file__).parents[1] / "hand_orders"
SCALE = 1 << 16
MAX_SIZE = 5


def best_hands(game: Game, least: float, most: float) -> hand_sets.HandSet:
    """The hands from one percentage to another. A class is in if it starts between them."""
    if (least, most) == (0, 100):
        return hand_sets.every_hand(game.hole_cards)
    starts = shipped_percentiles(game).astype(np.float64)
    chosen = (starts >= least / 100 * SCALE) & (starts < most / 100 * SCALE)
    return hand_sets.pack(chosen[suit_classes(game.hole_cards)[1]])


def shipped_percentiles(game: Game) -> Shorts:
    """For each class, the share of all hands that are better, out of `SCALE`."""
    check_ranked(game)
    return np.asarray(np.load(FOLDER / f"{game.name}.npy"))


def check_ranked(game: Game) -> None:
    if game.hole_cards > MAX_SIZE:
        raise UnreadableError(
            "Six-card hands are not ranked, so a percentage has no meaning: "
            "describe the hands instead, as in AA,KK$ds."
        )


@cache
def suit_classes(size: int) -> tuple[Integers, NDArray[np.int32]]:
    """The classes of suit-isomorphic hands: the first hand of each, and every hand's class."""
    keys = suit_keys(hand_sets.sum_over_cards(RANK_BIT_BY_SUIT, size))
    _, firsts, classes = np.unique(keys, return_index=True, return_inverse=True)
    return firsts, classes.astype(np.int32)


RANK_BIT_BY_SUIT: Bits = np.array([1 << 16 * (card & 3) + (card >> 2) for card in DECK], np.uint64)
"""Summed over a hand, these give the ranks that it holds in each suit, in 16 bits each."""


def suit_keys(ranks_by_suit: Bits) -> Bits:
    """A number that is the same for hands that differ only by a permutation of the suits."""
    return np.sort(ranks_by_suit.view(np.uint16).reshape(-1, 4), axis=1).view(np.uint64).ravel()
