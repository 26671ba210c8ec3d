"""How three hands finish: each of hero's 169 against every two groups of similar hands.

The table ships as data, which `python -m xlodds.solvers.tournament.tables.three_way` makes again
from 110 million deals.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit

from xlodds.arrays import Floats, Integers
from xlodds.engine.kernels.lanes import LANES
from xlodds.engine.kernels.randomness import start_stream
from xlodds.poker.hands import CLASS_SIZES
from xlodds.poker.ranges import read_range
from xlodds.solvers.tournament.kernels.deals import (
    HANDS,
    deal_history,
    new_deal,
    new_history,
    read_history,
    show_down,
    spot_number,
)
from xlodds.solvers.tournament.kernels.every_hand import (
    COLUMN_OF_HAND,
    COLUMNS,
    TIMES_COUNTED,
    Sums,
    add_every_hand,
)

TABLE_FILE = Path(__file__).with_name("three_way.npz")

_PREMIUM = "AA KK QQ JJ TT 99 88 77 66-55 44-22 AKs AKo AQs AQo AJs AJo ATs ATo"
_OTHERS = """
    A9s-A8s A7s-A6s A5s-A2s A9o-A8o A7o-A6o A5o-A2o
    KQs KJs-KTs K9s-K7s K6s-K2s KQo KJo-KTo K9o-K7o K6o-K2o
    QJs-QTs Q9s-Q7s Q6s-Q2s QJo-QTo Q9o-Q7o Q6o-Q2o
    JTs,J9s,T9s J8s-J6s,T8s-T6s J5s-J2s,T5s-T2s JTo,J9o,T9o J8o-J6o,T8o-T6o J5o-J2o,T5o-T2o
    98s-96s,87s-85s,76s-75s,65s-64s,54s 95s-92s,84s-82s,74s-72s,63s-62s,53s-52s,43s-42s,32s
    98o-96o,87o-85o,76o-75o,65o-64o,54o 95o-92o,84o-82o,74o-72o,63o-62o,53o-52o,43o-42o,32o
"""
GROUPS = (_PREMIUM + _OTHERS).split()
"""Narrow ranges are made of the premium hands, so those are told apart most finely."""

PAIRS: Integers = np.array(np.triu_indices(len(GROUPS)))
"""The first villain's group and the second's, for each row of the table."""

ORDERS: Integers = np.array(
    [(hero, *villains) for villains in [(1, 3), (3, 1)] for hero in range(5)]
    + [(hero, 1, 1) for hero in range(3)]
)
"""The 13 ways that hero and the two villains can finish, as strengths."""

_PREFERENCE = np.array([1, 0.6, 0.5, 0.4, 0.33, 0.24, 0.17, 0.13, 0.08, 0.05, 0, 0, 0])
BUNCHING: Floats = _PREFERENCE - _PREFERENCE.mean()
"""The ranks, from the ace down, that folding leaves in the deck. Most ranges give this shape."""

DEALS, PREMIUM_DEALS = 60_000, 300_000
BUNCHED_SHARE = 6  # one deal in so many also measures the effect of bunching
_CHANCE_UNIT, _EFFECT_UNIT = 1 / 255, 1 / 512


@cache
def group_of_hand() -> Integers:
    return np.asarray(np.argmax([read_range(group).grid().ravel() for group in GROUPS], axis=0))


def shipped() -> tuple[Floats, Floats]:
    """By pair of groups, order and hero's hand: a chance, and what bunching adds to it.

    It is the chance that random combos of the three share no card with each other or the board,
    and finish in that order. The second array is its slope as each board gains a weight in
    proportion to the `BUNCHING` of its cards.
    """
    with np.load(TABLE_FILE) as file:
        roots = file["roots"] * np.float32(_CHANCE_UNIT)
        return roots * roots, file["slopes"] * np.float32(_EFFECT_UNIT) * roots


def _packed(chances: Floats, slopes: Floats) -> dict[str, Any]:
    """In bytes. Taking square roots makes rounding as small a part of every entry's noise."""
    roots = np.sqrt(chances)
    scaled = np.divide(slopes, roots, out=np.zeros(roots.shape), where=roots > 0)
    return {
        "roots": np.rint(roots / _CHANCE_UNIT).astype(np.uint8),
        "slopes": np.rint(scaled / _EFFECT_UNIT).astype(np.int16),
    }


def simulated(pair: int, deals: int) -> Floats:
    """One row of each of the two arrays."""
    ranges = np.zeros((2, 8, HANDS))
    for seat, group in enumerate(PAIRS[:, pair]):
        ranges[0, spot_number(seat, 0)] = group_of_hand() == group
    sums = _deal(ranges, deals, pair)[..., 1, COLUMN_OF_HAND] / (
        TIMES_COUNTED * CLASS_SIZES * deals
    )
    return np.asarray(sums * [[[1]], [[BUNCHED_SHARE]]])


@njit  # type: ignore[untyped-decorator]
def _deal(ranges: Floats, deals: int, pair: int) -> Sums:
    sums = np.zeros((2, len(ORDERS), 2, COLUMNS), np.float32)
    deal, history = new_deal(), new_history(3)
    strengths, steps = np.zeros(LANES, np.uint32), np.zeros((3, 3))
    start_stream(deal.stream, 0, pair)
    read_history(history, ranges, spot_number(2, 0), 2)
    for number in range(deals):
        if not deal_history(deal, history):
            continue
        show_down(deal, strengths)
        bunching = 0.0  # less its mean over the boards that these hole cards allow
        for place in range(5):
            bunching += BUNCHING[12 - (deal.drawn[place] >> 2)]
        for seat in range(2):
            for card in deal.first[seat], deal.second[seat]:
                bunching += BUNCHING[12 - (card >> 2)] * 5 / 48
        first, second = strengths[0], strengths[1]
        steps[1, 0], steps[2, 0] = min(first, second), max(first, second)
        start, places = (0, 5) if first < second else (5, 5) if first > second else (10, 3)
        for part in range(1 + (number % BUNCHED_SHARE == 0)):
            for place in range(places):
                steps[:, 1:] = 0
                steps[(place + 1) // 2, 2 - place % 2] = bunching if part else 1
                shown = steps[: (places + 1) // 2]
                add_every_hand(sums[part, start + place], deal.drawn, deal.used[0], shown)
    return sums


if __name__ == "__main__":
    sizes = np.where(PAIRS[1] < len(_PREMIUM.split()), PREMIUM_DEALS, DEALS)
    rows = np.stack([simulated(pair, deals) for pair, deals in enumerate(sizes)], axis=1)
    np.savez_compressed(TABLE_FILE, **_packed(*rows))
