"""Nudging each hand towards its better action, by optimistic projected gradient ascent."""

import numpy as np

from xlodds.arrays import Booleans, Floats
from xlodds.poker.hands import CLASS_SIZES

OPTIMISM = 2  # how many more steps the latest gains are expected to last
CAUTION = 2  # how fast a spot's steps shrink when its close hands' gains swing
MEMORY, FADING_STEPS = 4, 100  # the wild swings of the first steps fade, as this power of time
LEAST_STAKES = 1e-3  # big blinds
BOLDER = 5  # times as long a step


class Ascent:
    """Frequencies with a row for each spot. All amounts are in big blinds.

    Plain gradient steps circle an equilibrium in which hands must mix. Optimism, which expects the
    latest gains to recur, damps that, and so does shrinking the steps as AdaGrad does.

    It settles where a hand's frequency goes from 0 to 1 as its gain crosses a narrow band about
    zero. Without the band, the least noise would switch a close hand, and with it other ranges.
    The band is narrower, and the steps longer, where less than a big blind lies between the best
    hand and the worst. A player with a satellite's seat locked up would otherwise mix everything.
    """

    def __init__(self, start: Floats, bands: Floats, rates: Floats) -> None:
        self.trial, self._anchor = start.copy(), start.copy()
        self._least, self._most = np.zeros(start.shape), np.ones(start.shape)
        self._bands = self._full_bands = bands[:, None]
        self._rates = self._full_rates = rates[:, None]
        self._steps, self._swings = 0, np.zeros(self._rates.shape)
        self.gains = np.zeros(start.shape)

    def hold(self, where: Booleans, frequencies: Floats) -> None:
        """Keep some hands at these frequencies from now on."""
        for array in self.trial, self._anchor, self._least, self._most:
            np.copyto(array, frequencies, where=where)

    def release(self, where: Booleans) -> None:
        self._least[where], self._most[where] = 0, 1

    def embolden(self) -> None:
        """Forget most of the swings so far."""
        self._swings = self._swings / BOLDER**2

    def fit_to(self, gains: Floats) -> None:
        stakes = np.clip(np.ptp(gains, axis=1, keepdims=True), LEAST_STAKES, 1)
        self._bands, self._rates = self._full_bands * stakes, self._full_rates / stakes

    def step(self, gains: Floats) -> None:
        """Take the gains that `trial` led to, and choose the next."""
        is_close = (self.trial > 0) & (self.trial < 1) | (np.abs(gains) < 3 * self._bands)
        is_close |= gains * self.gains < 0
        swings = np.square((gains - self.gains) * is_close).max(axis=1, keepdims=True)
        fading = self._steps / (self._steps + MEMORY) if self._steps < FADING_STEPS else 1
        self._swings = fading * self._swings + swings * (self._steps > 0)
        self._steps, self.gains = self._steps + 1, gains

        rates = self._rates / np.sqrt(1 + np.square(CAUTION * self._rates) * self._swings)
        rates = rates * np.sqrt(6 / CLASS_SIZES)  # a hand of more combos disturbs the others more
        self._anchor = self._moved(gains, rates)
        self.trial = self._moved(gains, OPTIMISM * rates)

    def _moved(self, gains: Floats, rates: Floats) -> Floats:
        moved = (self._anchor + rates * (gains + self._bands)) / (1 + 2 * self._bands * rates)
        return np.clip(moved, self._least, self._most)
