"""Means and their standard errors, from independent batches of deals."""

from dataclasses import dataclass

import numpy as np

from xlodds.engine.kernels.arrays import Floats


@dataclass(frozen=True)
class Estimate:
    """A row for each batch: weighted sums of some quantities, and the weights that they are over.

    Deals within a batch depend on each other, so only the spread between batches tells the error.
    An exact answer is one batch of no trials.
    """

    sums: Floats
    weights: Floats  # a column for each quantity, or one for all
    trials: int = 0
    span: float = 1.0  # from the least that a quantity can be to the most

    @property
    def exact(self) -> bool:
        return not self.trials

    @property
    def mean(self) -> Floats:
        """NaN for a quantity that has no weight."""
        with np.errstate(invalid="ignore"):
            return np.asarray(self.sums.sum(axis=0) / self.weights.sum(axis=0))

    @property
    def stderr(self) -> Floats:
        batches, mean = len(self.sums), self.mean
        if batches == 1:  # one trial has no spread, so claim only the widest that there can be
            return np.where(np.isnan(mean), np.nan, 0.0 if self.exact else self.span / 2)
        with np.errstate(invalid="ignore"):
            misses = (self.sums - mean * self.weights) / self.weights.sum(axis=0)
        return np.asarray(np.sqrt(np.square(misses).sum(axis=0) * batches / (batches - 1)))


def pot_shares(tally: Floats) -> Floats:
    """The weight of pots won, an n-way split counting 1/n, for each row of a tally."""
    return np.asarray((tally[..., 1:] / np.arange(1, tally.shape[-1])).sum(axis=-1))
