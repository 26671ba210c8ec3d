"""Who wins a pot, given strengths with a row for each contender."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlodds.arrays import Floats
from xlodds.poker.games import Game
from xlodds.poker.pots import split


def half_pot_shares(
    highs: NDArray[Any], lows: NDArray[Any] | None, pot: float = 1.0
) -> tuple[Floats, Floats]:
    """What each contender wins with its high and with its low. With no low, the high takes all."""
    low_pot = 0.0 if lows is None else pot / 2 * lows.any(axis=0)
    high = split(highs, pot - low_pot)
    return high, np.zeros(high.shape) if lows is None else split(lows, low_pot)


def first_seat_shares(strengths: NDArray[Any], game: Game) -> Floats:
    if not game.hi_lo:
        winners = strengths == strengths.max(axis=0)
        return np.asarray(winners[0] / winners.sum(axis=0, dtype=np.uint8))
    seats = len(strengths) // 2
    high, low = half_pot_shares(strengths[:seats], strengths[seats:])
    return np.asarray(high[0] + low[0])
