"""The Independent Chip Model as one integral for each player, by exponential clocks.

The model gives each place in turn to one of the remaining players, in proportion to their chips.
That is the order of arrival when each player arrives after an exponential time whose rate is their
stack. So a player's equity is an integral, over their arrival time, of the prize for the number who
have already arrived. It takes players × prizes steps, where summing over finishing orders takes
2^players. The integrand is so smooth that the trapezoid rule is accurate to rounding error.
"""

import math

import numpy as np

from xlodds.arrays import Floats
from xlodds.errors import LimitError
from xlodds.study.exponential import exp, exp_and_expm1

_SMALLEST_SHARE = 1e-100
_LAST_HAZARD = 42  # by then, the chance of still running is lost in rounding
_ROUNDING = 1e-16
_STEPS_AT_ONCE = 2**22  # each holds a float meanwhile


def icm_equities(stacks: Floats, prizes: Floats) -> Floats:
    """The equities for each row of `stacks`, in which everyone has chips."""
    prizes = np.trim_zeros(prizes, "b")
    if not len(prizes):
        return np.zeros(stacks.shape)
    rates = stacks / stacks.sum(axis=1, keepdims=True)
    times, spans = _nodes(rates.min(), len(prizes))
    # Each row has its own nodes, added in order, so its result does not depend on the other rows.
    used = np.argwhere(rates.min(axis=1, keepdims=True) * times < _LAST_HAZARD)
    parts = math.ceil(len(used) * stacks.shape[1] * len(prizes) / _STEPS_AT_ONCE)
    paid, arrived = np.zeros(stacks.shape), np.zeros(stacks.shape)
    for rows, nodes in np.array_split(used.T, parts, axis=1):
        hazards = rates.T[:, rows] * times[nodes]
        running, change = exp_and_expm1(-hazards)
        arriving = hazards * running * spans[nodes]
        worth = np.repeat(prizes[:, None], len(nodes), axis=1)
        np.add.at(paid, rows, (arriving * _prize_on_arrival(running, -change, worth)).T)
        np.add.at(arrived, rows, arriving.T)
    return paid / arrived  # all arrive, so this only cancels rounding


def icm_equities_beside(stacks: Floats, others: Floats, prizes: Floats) -> Floats:
    """The equities for each row of one table's `stacks`, while the `others` stay as they are.

    Every row has the same chips in all. A stack of 0 never arrives, and gets 0.
    """
    if not (prizes.any() and stacks.any()):
        return np.zeros(stacks.shape)
    chips = stacks[0].sum() + others.sum()
    times, worth = prizes_beside(others / chips, prizes, stacks[stacks > 0].min() / chips)
    equities = np.empty(stacks.shape)
    for row, rates in enumerate(stacks / chips):
        hazards = rates[:, None] * times
        running, change = exp_and_expm1(-hazards)
        prize = _prize_on_arrival(running, -change, worth[: len(rates)])
        equities[row] = (hazards * running * prize).sum(axis=1)
    return equities


def prizes_beside(others: Floats, prizes: Floats, slowest: float) -> tuple[Floats, Floats]:
    """The part of the integral that stays the same while only the stacks at one table change.

    It gives the nodes' times, and for each count of that table's players who have arrived by then,
    the mean prize times the node's weight. `others` and `slowest` are shares of all the chips.
    """
    prizes = np.trim_zeros(prizes, "b")
    times, spans = _nodes(slowest, len(prizes))
    worth = np.repeat(np.append(prizes, 0)[:, None], len(times), axis=1)
    for running, change in zip(*exp_and_expm1(-others[:, None] * times), strict=True):
        worth[:-1] = worth[:-1] * running - worth[1:] * change
    used = (slowest * times < _LAST_HAZARD) & (worth.max(axis=0) > _ROUNDING * worth.max())
    return times[used], np.ascontiguousarray(worth[:-1, used] * spans[used])


def _nodes(slowest: float, paid: int) -> tuple[Floats, Floats]:
    """The quadrature nodes, as times, and their weights in log time.

    The double-exponential substitution time = exp(u − exp(−u)) crosses the flat start in a few even
    steps of u. Place k is decided within a window about 1/√k wide, so the step must be finer.
    """
    if slowest < _SMALLEST_SHARE:
        raise LimitError("A stack is vanishingly small beside the others: make it 0.")
    step = 0.6 / math.sqrt(paid + 12)
    u = step * np.arange((math.log(_LAST_HAZARD / slowest) + 5) / step) - 3.7
    return exp(u - exp(-u)), step * (1 + exp(-u))


def _prize_on_arrival(running: Floats, arrived: Floats, prizes: Floats) -> Floats:
    """For each player (a row) and node (a column), their mean prize if they arrive just then.

    `prizes` has a row for each number of these players who are ahead, and a column for each node.
    """
    players, nodes = running.shape
    # ahead[i, k]: the chance that k of the players listed before i have arrived.
    ahead = np.zeros((players, len(prizes), nodes))
    ahead[0, 0] = 1
    for player in range(players - 1):
        ahead[player + 1] = ahead[player] * running[player]
        ahead[player + 1, 1:] += ahead[player, :-1] * arrived[player]
    # worth[k]: the mean prize when k of those have arrived, over the players listed after i.
    worth = np.vstack([prizes, np.zeros(nodes)])
    prize = np.empty(running.shape)
    for player in reversed(range(players)):
        prize[player] = (ahead[player] * worth[:-1]).sum(axis=0)
        worth[:-1] = worth[:-1] * running[player] + worth[1:] * arrived[player]
    return prize
