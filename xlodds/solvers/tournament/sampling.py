"""Measuring what going all in gains over folding, for every hand in every spot of a table.

The sampling is stratified: each spot gets deals of its own, in which the earlier players hold hands
that they would have played as they did. A spot is thus judged well even if it seldom comes up.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats, Integers
from xlodds.engine.parallel import in_order
from xlodds.engine.settings import Settings
from xlodds.solvers.tournament.game import PushGame
from xlodds.solvers.tournament.kernels.deals import HANDS
from xlodds.solvers.tournament.kernels.play import Payoffs, sample_gains

DEALS_PER_CHUNK = 4096
TREMBLE = 1e-6  # how often a player strays, so that even an action never taken has a reply
# The least weight that a spot has when deals are shared out. A spot that always comes up has 1.
LISTED_SPOT_WEIGHT, OTHER_SPOT_WEIGHT = 0.03, 0.003


class Batch(NamedTuple):
    """Each array has a row for each spot number."""

    chances: Floats  # that the spot comes up
    combos: Floats  # how many were tried, by starting hand
    gains: Floats  # what those gained in all, by going all in rather than folding


class SpotSampler:
    """Deals batch after batch. Each spot of each batch has a random stream of its own."""

    def __init__(self, game: PushGame, payoffs: Payoffs, settings: Settings) -> None:
        self.payoffs, self.settings = payoffs, settings
        self.spots = np.array([spot.number for spot in game.choices], np.int64)
        self.least_weights = np.where(
            [game.is_listed(spot) for spot in game.choices], LISTED_SPOT_WEIGHT, OTHER_SPOT_WEIGHT
        )
        self.batches = 0
        self.recent_chances = np.ones(len(self.spots))
        self.recent_play = np.full((2, 1 << game.players, HANDS), 0.5)

    def sample(self, strategy: Floats, deals: float) -> Batch:
        """Share about so many deals among the spots, with everyone playing `strategy`."""
        self.batches += 1
        # A player who strays is taken to hold the hands that last took that action.
        play = np.stack([1 - strategy, strategy])
        self.recent_play += (play - self.recent_play) * (2 / (self.batches + 2))
        play += TREMBLE * self.recent_play

        # The loss from noise is a spot's chance over its deals, and square roots minimise the sum.
        weights = np.sqrt(self.recent_chances) + self.least_weights
        efforts = np.ceil(deals * weights / weights.sum()).astype(np.int64)
        ends = np.flatnonzero(np.diff(np.cumsum(efforts) // DEALS_PER_CHUNK)) + 1
        chunks = np.split(np.arange(len(self.spots)), ends)

        chances, sums = np.zeros(len(strategy)), np.zeros((2, *strategy.shape))
        results = in_order(partial(self._deal, play, efforts), chunks, self.settings.threads)
        for chunk, found in zip(chunks, results, strict=True):
            chances[self.spots[chunk]], sums[:, self.spots[chunk]] = found
        step = min(1, 4 / self.batches)
        self.recent_chances += (chances[self.spots] - self.recent_chances) * step
        return Batch(chances, *sums)

    def _deal(self, play: Floats, efforts: Integers, chunk: Integers) -> tuple[Floats, Floats]:
        return sample_gains(
            self.payoffs, play, self.spots[chunk], efforts[chunk], self.settings.seed, self.batches
        )
