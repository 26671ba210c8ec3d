"""Sampling the pots of four or more, for every hand in every spot of a table.

The sampling is stratified. A stratum is either a whole spot in which three players are already all
in, or a branch that leads from an earlier spot to a fourth all-in. Each gets deals of its own, in
which the players hold hands that they would have played as they did, however seldom it comes up.
"""

from functools import partial

import numpy as np

from xlodds.arrays import Floats, Integers
from xlodds.engine.parallel import in_order
from xlodds.engine.settings import Settings
from xlodds.solvers.tournament.batch_means import BatchMeans
from xlodds.solvers.tournament.kernels.deals import HANDS
from xlodds.solvers.tournament.kernels.play import Payoffs, Strata, sample_gains

DEALS_PER_CHUNK = 2048


class Sampler:
    """Deals batch after batch. Each stratum of each batch has a random stream of its own."""

    def __init__(self, strata: Strata, payoffs: Payoffs, settings: Settings) -> None:
        self.strata, self.payoffs, self.settings = strata, payoffs, settings
        self.batches = 0
        self.found = BatchMeans.empty((len(strata.nodes), HANDS))

    def add_batch(self, ranges: Floats, deals: Floats, weight: float) -> None:
        """About so many deals for each stratum, with everyone playing `ranges`."""
        self.batches += 1
        efforts = np.ceil(deals).astype(np.int64)
        ends = np.flatnonzero(np.diff(np.cumsum(efforts) // DEALS_PER_CHUNK)) + 1
        chunks = np.split(np.arange(len(efforts)), ends)
        sums = in_order(partial(self._deal, ranges, efforts), chunks, self.settings.threads)
        self.found += BatchMeans.of_batch(*weight * np.concatenate(list(sums), axis=1))

    def _deal(self, ranges: Floats, efforts: Integers, chunk: Integers) -> Floats:
        strata = Strata(*(column[chunk] for column in self.strata))
        seed = self.settings.seed
        return sample_gains(self.payoffs, ranges, strata, efforts[chunk], seed, self.batches)
