"""The main pot and the side pots that unequal bets make, and how each is split."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from xlodds.arrays import Floats
from xlodds.errors import LimitError

Chips = TypeVar("Chips", int, float, Decimal)


@dataclass(frozen=True)
class Pot(Generic[Chips]):
    amount: Chips
    seats: tuple[int, ...]  # the live seats that may win it, numbered from 0


def side_pots(
    bets: Sequence[Chips], live: Sequence[bool], dead_money: Chips | int = 0
) -> list[Pot[Chips]]:
    """The pots, main pot first. An uncalled excess is a last pot with one seat.

    A folded bet stays in the pots that it reaches, and `dead_money` joins the main pot.

    >>> side_pots([100, 300, 50], [True, True, False])
    [Pot(amount=250, seats=(0, 1)), Pot(amount=200, seats=(1,))]
    """
    levels = sorted({bet for bet, plays in zip(bets, live, strict=True) if plays})
    if not levels or max(bets) > levels[-1]:
        raise LimitError(
            "A folded bet is above every live one, so nobody could win it: "
            "lower it to the most that was called."
        )
    pots = []
    floor = nothing = 0 * levels[0]  # of the same type as the bets
    for level in levels:
        amount = sum((min(bet, level) - floor for bet in bets if bet > floor), nothing)
        if level == levels[0]:
            amount += dead_money
        seats = tuple(seat for seat, bet in enumerate(bets) if live[seat] and bet >= level)
        if amount:
            pots.append(Pot(amount, seats))
        floor = level
    return pots


def split(strengths: NDArray[Any], amount: float | NDArray[Any] = 1.0) -> Floats:
    """What each contender (a row) takes in each showdown (a column). Equal hands share evenly.

    >>> split(np.array([[7, 5], [7, 9]]), 10).tolist()
    [[5.0, 0.0], [5.0, 10.0]]
    """
    winners = strengths == strengths.max(axis=0, initial=0)
    return np.asarray(winners * (amount / np.maximum(winners.sum(axis=0), 1)))


def split_in_whole_chips(pot: Pot[int], strengths: Mapping[int, int]) -> dict[int, int]:
    """What each winning seat takes. The odd chips go to those who come first in `strengths`.

    >>> split_in_whole_chips(Pot(5, (0, 1, 2)), {2: 7, 0: 7, 1: 3})
    {2: 3, 0: 2}
    """
    best = max(strengths[seat] for seat in pot.seats)
    winners = [seat for seat in strengths if strengths[seat] == best and seat in pot.seats]
    share, odd_chips = divmod(pot.amount, len(winners))
    return {seat: share + (place < odd_chips) for place, seat in enumerate(winners)}
