"""What stacks are worth in prizes, by the Independent Chip Model of Malmuth and Harville.

The model gives each place in turn to one of the players left, in proportion to their chips. That
is the order of arrival in a race where each runs for an exponential time at the rate of their
stack. So a player's equity is an integral, over the time at which they arrive, of the prize for
however many have arrived before. That takes players × prizes steps where the sum over orders takes
2^players, and the trapezoid rule gets so smooth an integral right to rounding error.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xlodds import limits, progress
from xlodds.display import text_table
from xlodds.errors import LimitError, UnreadableError
from xlodds.study.amounts import checked_amount, checked_amounts, money

Floats = NDArray[np.float64]

MOST_STACKS = 1_000
MOST_PAID = 250
MOST_STEPS = 2 * 10**9
_SMALLEST_SHARE = 1e-100
_STEPS_AT_ONCE = 2**22  # each holds a float meanwhile


@dataclass(frozen=True)
class PrizeEquities:
    """A value for each seat, and None for an empty one."""

    stacks: tuple[float | None, ...]
    equity: tuple[float | None, ...]

    def __str__(self) -> str:
        seats = enumerate(zip(self.stacks, self.equity, strict=True), 1)
        rows = ([seat, money(stack), money(equity)] for seat, (stack, equity) in seats)
        return text_table(["Seat", "Stack", "Equity"], rows)


def icm(stacks: Sequence[float | None], prizes: Sequence[float | None]) -> PrizeEquities:
    """Each stack's share of `prizes`, which start at first place.

    Stacks of 0 share the last places, and None is an empty seat.

    >>> print(icm([5000, 3000, 2000], [50, 30, 20]))
    Seat     Stack  Equity
    1     5,000.00   38.39
    2     3,000.00   32.75
    3     2,000.00   28.86
    """
    seats = checked_amounts("stack", stacks)
    chips = np.array([stack for stack in seats if stack is not None])
    equities = iter(prize_equities(chips[None], chips, place_prizes(prizes, len(chips)))[0])
    return PrizeEquities(
        tuple(seats), tuple(None if stack is None else float(next(equities)) for stack in seats)
    )


def place_prizes(prizes: Sequence[float | None], players: int) -> Floats:
    """A prize for each place that is still to be decided. Later ones have been paid already."""
    limits.at_most(MOST_STACKS, players, "stacks")
    if not players:
        raise UnreadableError("There are no stacks: give each player's chips.")
    if all(prize is None for prize in prizes):
        raise UnreadableError("There are no prizes: give them from first place down.")
    amounts = [
        checked_amount(f"prize {place}", prize or 0) for place, prize in enumerate(prizes, 1)
    ]
    by_place = np.array((amounts + [0.0] * players)[:players])
    limits.at_most(MOST_PAID, len(np.trim_zeros(by_place, "b")), "paid places")
    return by_place


def prize_equities(stacks: Floats, stacks_before: Floats, prizes: Floats) -> Floats:
    """The equities for each row of `stacks`. Of two with no chips, who had more places higher."""
    busted = stacks == 0
    survivors = np.count_nonzero(~busted, axis=1)
    equities = np.zeros(stacks.shape)
    for count in np.unique(survivors[survivors > 0]).tolist():
        chosen = ~busted & (survivors == count)[:, None]
        equities[chosen] = _race(stacks[chosen].reshape(-1, count), prizes[:count]).ravel()

    paid_above = np.concatenate([[0], np.cumsum(prizes)])
    placed = survivors
    for stack in np.unique(stacks_before[busted.any(axis=0)])[::-1]:
        tied = busted & (stacks_before == stack)
        ties = np.count_nonzero(tied, axis=1)
        shares = (paid_above[placed + ties] - paid_above[placed]) / np.maximum(ties, 1)
        equities += tied * shares[:, None]
        placed = placed + ties
    return equities


def _race(stacks: Floats, prizes: Floats) -> Floats:
    """The equities for each row of `stacks`, in which everyone has chips."""
    prizes = np.trim_zeros(prizes, "b")
    if not len(prizes):
        return np.zeros(stacks.shape)
    rates = stacks / stacks.sum(axis=1, keepdims=True)
    times, spans = _moments(rates.min(), len(prizes))
    steps = stacks.shape[1] * len(prizes)
    races = len(stacks) * len(times)
    if races * steps > MOST_STEPS:
        raise LimitError(
            "That is too much ICM work: give fewer stacks or prizes, or fewer players all in."
        )
    paid, arrived = np.zeros(stacks.shape), np.zeros(stacks.shape)
    at_once = _STEPS_AT_ONCE // steps
    for start in range(0, races, at_once):
        progress.report(start, races)
        rows, moments = np.divmod(np.arange(start, min(start + at_once, races)), len(times))
        hazards = rates.T[:, rows] * times[moments]
        arriving = hazards * np.exp(-hazards) * spans[moments]
        np.add.at(paid, rows, (arriving * _prize_on_arrival(hazards, prizes)).T)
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
    u = np.arange(-3.7, math.log(42 / slowest), step)
    return np.exp(u - np.exp(-u)), step * (1 + np.exp(-u))


def _prize_on_arrival(hazards: Floats, prizes: Floats) -> Floats:
    """For each player (a row) and moment (a column), their mean prize if they arrive just then."""
    running, home = np.exp(-hazards), -np.expm1(-hazards)
    players, moments = hazards.shape
    # ahead[i, k]: the chance that k of the players listed before i are home.
    ahead = np.zeros((players, len(prizes), moments))
    ahead[0, 0] = 1
    for player in range(players - 1):
        ahead[player + 1] = ahead[player] * running[player]
        ahead[player + 1, 1:] += ahead[player, :-1] * home[player]
    # worth[k]: the mean prize with k of those home, over the players listed after i.
    worth = np.repeat(np.append(prizes, 0)[:, None], moments, axis=1)
    prize = np.empty(hazards.shape)
    for player in reversed(range(players)):
        prize[player] = (ahead[player] * worth[:-1]).sum(axis=0)
        worth[:-1] = worth[:-1] * running[player] + worth[1:] * home[player]
    return prize
