"""Weighted means, with standard errors by the method of batch means."""

from dataclasses import dataclass

import numpy as np

from xlodds.arrays import Floats

FEWEST_BATCHES = 10  # for a standard error to mean anything


@dataclass(frozen=True)
class BatchMeans:
    """An array of ratio estimators: the sum of the batches' totals over that of their weights."""

    sums: Floats  # of the weights and of the totals
    products: Floats  # weight × weight, weight × total and total × total, summed likewise

    @staticmethod
    def of_batch(weight: Floats, total: Floats) -> "BatchMeans":
        products = weight * weight, weight * total, total * total
        return BatchMeans(np.stack([weight, total]), np.stack(products))

    @staticmethod
    def empty(shape: tuple[int, ...]) -> "BatchMeans":
        return BatchMeans.of_batch(np.zeros(shape), np.zeros(shape))

    def __add__(self, other: "BatchMeans") -> "BatchMeans":
        return BatchMeans(self.sums + other.sums, self.products + other.products)

    def __getitem__(self, rows: slice) -> "BatchMeans":
        return BatchMeans(self.sums[:, rows], self.products[:, rows])

    @property
    def weight(self) -> Floats:
        return np.asarray(self.sums[0])

    @property
    def total(self) -> Floats:
        return np.asarray(self.sums[1])

    @property
    def mean(self) -> Floats:
        """It is 0 where there is no weight."""
        return ratio(self.total, self.weight)

    @property
    def stderr(self) -> Floats:
        """It is NaN where too few batches had any weight."""
        weights, crossed, totals = self.products
        mean, squared_weight = self.mean, self.weight * self.weight
        batches = ratio(squared_weight, weights)  # Kish's effective sample size
        residuals = np.maximum(totals - 2 * mean * crossed + mean * mean * weights, 0)
        variance = ratio(residuals * batches, squared_weight * (batches - 1))
        return np.where(batches < FEWEST_BATCHES, np.nan, np.sqrt(variance))


def ratio(top: Floats, bottom: Floats) -> Floats:
    """A quotient that is 0 where there is nothing to divide by."""
    return np.divide(top, bottom, out=np.zeros(top.shape), where=bottom > 0)
