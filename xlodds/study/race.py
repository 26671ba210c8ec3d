"""The Independent Chip Model as a race.

The model gives each place in turn to one of the players left, in proportion to their chips. That
is the order of arrival in a race where each runs for an exponential time at the rate of their
stack. So a player's equity is an integral, over the time at which they arrive, of the prize for
however many have arrived before. That takes players × prizes steps where the sum over orders takes
2^players, and the trapezoid rule gets so smooth an integral right to rounding error.
"""

import math

import numpy as np

from xlodds.engine.kernels.arrays import Floats
from xlodds.errors import LimitError
from xlodds.study.exponential import exp, exp_and_expm1

_SMALLEST_SHARE = 1e-100
_LAST_HAZARD = 42  # by then, the chance of still running is lost in rounding
_STEPS_AT_ONCE = 2**22  # each holds a float meanwhile


def race_equities(stacks: Floats, prizes: Floats) -> Floats:
    """The equities for each row of `stacks`, in which everyone has chips."""
    prizes = np.trim_zeros(prizes, "b")
    if not len(prizes):
        return np.zeros(stacks.shape)
    rates = stacks / stacks.sum(axis=1, keepdims=True)
    times, spans = _moments(rates.min(), len(prizes))
    # A row's bits depend on no other row: it has its own moments, added in order.
    looks = np.argwhere(rates.min(axis=1, keepdims=True) * times < _LAST_HAZARD)
    parts = math.ceil(len(looks) * stacks.shape[1] * len(prizes) / _STEPS_AT_ONCE)
    paid, arrived = np.zeros(stacks.shape), np.zeros(stacks.shape)
    for rows, moments in np.array_split(looks.T, parts, axis=1):
        hazards = rates.T[:, rows] * times[moments]
        running, change = exp_and_expm1(-hazards)
        arriving = hazards * running * spans[moments]
        np.add.at(paid, rows, (arriving * _prize_on_arrival(running, -change, prizes)).T)
        np.add.at(arrived, rows, arriving.T)
    return paid / arrived  # all arrive, so this only cancels rounding


def _moments(slowest: float, paid: int) -> tuple[Floats, Floats]:
    """The times at which to look at the race, and the span of log time that each stands for.

    They are even in u, where time = exp(u − exp(−u)): that crosses the dull start in a few steps.
    The moment at which place k is decided is about 1/√k wide, and the step must be finer.
    """
    if slowest < _SMALLEST_SHARE:
        raise LimitError("A stack is vanishingly small beside the others: make it 0.")
    step = 0.6 / math.sqrt(paid + 12)
    u = step * np.arange((math.log(_LAST_HAZARD / slowest) + 5) / step) - 3.7
    return exp(u - exp(-u)), step * (1 + exp(-u))


def _prize_on_arrival(running: Floats, home: Floats, prizes: Floats) -> Floats:
    """For each player (a row) and moment (a column), their mean prize if they arrive just then."""
    players, moments = running.shape
    # ahead[i, k]: the chance that k of the players listed before i are home.
    ahead = np.zeros((players, len(prizes), moments))
    ahead[0, 0] = 1
    for player in range(players - 1):
        ahead[player + 1] = ahead[player] * running[player]
        ahead[player + 1, 1:] += ahead[player, :-1] * home[player]
    # worth[k]: the mean prize with k of those home, over the players listed after i.
    worth = np.repeat(np.append(prizes, 0)[:, None], moments, axis=1)
    prize = np.empty(running.shape)
    for player in reversed(range(players)):
        prize[player] = (ahead[player] * worth[:-1]).sum(axis=0)
        worth[:-1] = worth[:-1] * running[player] + worth[1:] * home[player]
    return prize
