"""The strengths of many hands at once."""

import numpy as np

from xlodds.engine.kernels.arrays import Shorts, Strengths
from xlodds.engine.kernels.compiling import kernel
from xlodds.engine.kernels.evaluator import rank_if_suited, suits_strength
from xlodds.engine.kernels.lanes import LANES, as_lanes, load, store


@kernel
def score_columns(cards: Shorts) -> Strengths:
    """The strength of each column of five to seven cards. The rows are in whole lanes."""
    count = cards.shape[1] - LANES
    strengths = np.empty(count + LANES, np.uint32)
    for start in range(0, count, LANES):
        clubs = diamonds = hearts = spades = as_lanes(0, np.uint16)
        for row in range(len(cards)):
            card = load(cards[row], start)
            clubs |= rank_if_suited(card, 0)
            diamonds |= rank_if_suited(card, 1)
            hearts |= rank_if_suited(card, 2)
            spades |= rank_if_suited(card, 3)
        store(strengths, start, suits_strength((clubs, diamonds, hearts, spades), len(cards) - 5))
    return strengths[:count]
