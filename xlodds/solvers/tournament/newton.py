"""Newton's method on the hands that are in doubt, for a table that gradient ascent only circles.

With deep stacks, one more combo in a range can move the gain of a reply by many big blinds. No
step is then short enough to be stable and long enough to arrive. But few hands are in doubt, so
their effects on each other's gains can be measured, and the equilibrium of that linear model found.
"""

from collections.abc import Callable, Generator, Iterator

import numpy as np

from xlodds.arrays import Booleans, Floats, Integers

MOST_HANDS = 60  # in doubt, for one step
NUDGE = 2e-3  # of a frequency, to measure slopes: well above the tables' single precision
STEP_LENGTHS = 1, 0.5, 0.2, 0.05
CLOSE_ENOUGH, IN_DOUBT = 0.7, 0.1  # of what a hand may lose
MIXED = 0.01  # how far from never and always
SMOOTHING = 1e-6
MODEL_STEPS = 40


class Newton:
    """Its arrays are by spot and hand. Gains are in units of the most that a hand may lose."""

    def __init__(
        self, start: Floats, is_free: Booleans, gains_of: Callable[[Floats], Floats]
    ) -> None:
        self.frequencies, self._is_free, self._gains_of = start, is_free, gains_of
        self._gains = gains_of(start)

    def steps(self, most: int) -> Iterator[None]:
        """It pauses after each valuation of the table."""
        for _ in range(most):
            if self._losses(self.frequencies, self._gains).max() < CLOSE_ENOUGH:
                return
            hands = self._in_doubt()
            slopes = yield from self._slopes(hands)
            start = self.frequencies.flat[hands]
            change = _equilibrium_of_model(start, self._gains.flat[hands], slopes) - start
            trials = [self._moved(hands, length * change) for length in STEP_LENGTHS]
            valued = [(trial, self._gains_of(trial)) for trial in trials]
            self.frequencies, self._gains = min(valued, key=lambda at: self._losses(*at).sum())

    def _in_doubt(self) -> Integers:
        """The flat indices of the hands that lose or are mixed. Those that lose most come first."""
        lost = self._losses(self.frequencies, self._gains).ravel()
        is_mixed = (np.minimum(self.frequencies, 1 - self.frequencies) > MIXED) & self._is_free
        hands = np.flatnonzero((lost > IN_DOUBT) | is_mixed.ravel())
        return hands[np.argsort(-lost[hands], kind="stable")][:MOST_HANDS]

    def _slopes(self, hands: Integers) -> Generator[None, None, Floats]:
        """Of each hand's gain, in a row, by each one's frequency."""
        slopes = np.zeros((len(hands), len(hands)))
        for column, hand in enumerate(hands):
            nudge = NUDGE if self.frequencies.flat[hand] < 0.5 else -NUDGE
            gains = self._gains_of(self._moved(hand, nudge))
            slopes[:, column] = (gains - self._gains).flat[hands] / nudge
            yield
        return slopes

    def _moved(self, hands: Integers, change: Floats | float) -> Floats:
        moved = self.frequencies.copy()
        moved.flat[hands] += change
        return np.clip(moved, 0, 1)

    def _losses(self, frequencies: Floats, gains: Floats) -> Floats:
        return np.asarray(losses(frequencies, gains) * self._is_free)


def losses(frequencies: Floats, gains: Floats) -> Floats:
    """What each hand loses beside its better action."""
    return np.asarray(np.maximum(gains, 0) - frequencies * gains)


def _equilibrium_of_model(start: Floats, gains: Floats, slopes: Floats) -> Floats:
    """Frequencies at which each hand is never played and loses, is always and gains, or is even.

    That is a linear complementarity problem. The Fischer–Burmeister function makes it a set of
    equations, and the Levenberg–Marquardt method solves them. Two hands of matching pennies:

    >>> gains, slopes = np.array([-3, 4]), np.array([[0, 10], [-10, 0]])
    >>> _equilibrium_of_model(np.zeros(2), gains, slopes).round(3)
    array([0.4, 0.3])
    """
    scales, identity = np.maximum(np.abs(slopes).max(axis=1), 1), np.eye(len(start))
    weights = np.sqrt(scales)

    def residuals_and_jacobian(frequencies: Floats) -> tuple[Floats, Floats]:
        scaled_gains = (gains + (slopes * (frequencies - start)).sum(axis=1)) / scales
        inner, by_room, by_gain = _fischer_burmeister(1 - frequencies, scaled_gains)
        outer, by_frequency, by_inner = _fischer_burmeister(frequencies, -inner)
        jacobian = identity * (by_frequency + by_inner * by_room)
        jacobian -= (by_inner * by_gain / scales)[:, None] * slopes
        return weights * outer, weights[:, None] * jacobian

    frequencies, damping = start, 1.0
    residuals, jacobian = residuals_and_jacobian(start)
    for _ in range(MODEL_STEPS):
        normal = (jacobian[:, :, None] * jacobian[:, None]).sum(axis=0) + damping * identity
        trial = frequencies - _solved(normal, (jacobian * residuals[:, None]).sum(axis=0))
        found = residuals_and_jacobian(trial)
        if np.square(found[0]).sum() < np.square(residuals).sum():
            frequencies, (residuals, jacobian), damping = trial, found, damping / 3 + SMOOTHING
        else:
            damping *= 4
    return np.clip(frequencies, 0, 1)


def _fischer_burmeister(first: Floats, second: Floats) -> tuple[Floats, Floats, Floats]:
    """It is 0 where one of the two is 0 and the other is not below. Then come its two slopes."""
    length = np.sqrt(first * first + second * second + SMOOTHING)
    return first + second - length, 1 - first / length, 1 - second / length


def _solved(positive_definite: Floats, right: Floats) -> Floats:
    """By Gauss–Jordan elimination, since LAPACK's last bits depend on the processor."""
    rows = np.column_stack([positive_definite, right])
    for pivot in range(len(rows)):
        row = rows[pivot] / rows[pivot, pivot]
        rows -= rows[:, [pivot]] * row
        rows[pivot] = row
    return rows[:, -1]
