"""A table's strategy while it is being improved, and the ranges that it gives.

A strategy has a row for each spot number and a column for each starting hand, and holds how often
that hand goes all in there.
"""

from collections.abc import Mapping
from functools import cache

import numpy as np

from xlodds.arrays import Floats, Integers
from xlodds.poker.ranges import read_range
from xlodds.solvers.tournament.game import PushGame, Spot
from xlodds.solvers.tournament.kernels.deals import HANDS

FIRST_GUESSES = "25%", "10%", "3%"  # with none, one, and more players already all in

# Selten's trembling hand: even an action that is never taken has a range, and so a best reply.
TREMBLE = 1e-10
STRAYS_ALL_IN, NEVER_STRAYS_BY_FOLDING = "3%", "50%"
OTHER_STRAYS = 1e-5  # so that no hand is quite impossible


class Play:
    def __init__(self, game: PushGame, fixed: Mapping[Spot, Floats]) -> None:
        self.strategy = np.ones((1 << game.players, HANDS))  # a player with no choice stays in
        self.is_fixed = np.zeros((len(self.strategy), 1), np.bool_)
        self.held = np.ones(self.strategy.shape)
        self.held[len(self.strategy) // 2 :] = game.held[-1]
        for spot in game.spots:
            if game.has_folded(spot.player):
                self.strategy[spot.number] = 0
        self.ranges = np.stack([1 - self.strategy, self.strategy]) * self.held
        """By action first: the hands that fold, and those that go all in."""

        strays = np.stack([1 - by_hand(NEVER_STRAYS_BY_FOLDING), by_hand(STRAYS_ALL_IN)])
        self._strays = TREMBLE * (strays[:, None] + OTHER_STRAYS) * self.held
        for spot in game.choices:
            guess = by_hand(FIRST_GUESSES[min(len(spot.against), 2)])
            self.set(np.array([spot.number]), fixed.get(spot, guess))
            self.is_fixed[spot.number] = spot in fixed

    def set(self, spots: Integers, frequencies: Floats) -> None:
        self.strategy[spots] = frequencies
        pushes = frequencies * (held := self.held[spots])
        self.ranges[0, spots] = held - pushes + self._strays[0, spots]
        self.ranges[1, spots] = pushes + self._strays[1, spots]


@cache
def by_hand(hands: str) -> Floats:
    return read_range(hands).grid().ravel().round(12)
