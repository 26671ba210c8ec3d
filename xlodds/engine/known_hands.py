"""Exact odds for hands that are all known."""

from collections.abc import Sequence

import numpy as np

from xlodds.engine import preflop
from xlodds.engine.kernels.arrays import Floats
from xlodds.engine.kernels.ledger import NO_LOG, tally_shape
from xlodds.engine.kernels.rank_patterns import count_boards
from xlodds.poker.cards import Cards, Hand

_ONCE, _ONE_GROUP = np.ones(1), np.zeros(1, np.int64)


def tally(hands: Sequence[Hand], board: Cards, dead: Cards = ()) -> Floats:
    """Counts of boards. The caller has checked that no card is there twice."""
    if len(hands) == 2 and not board and not dead:
        return preflop.hand_tally(*hands)
    tallies = np.zeros((1, *tally_shape(len(hands))))
    cards = np.array([hands], np.int64), np.array(board, np.int64), np.array(dead, np.int64)
    count_boards(cards[0], _ONCE, _ONE_GROUP, *cards[1:], 5 - len(board), tallies, NO_LOG)
    return np.asarray(tallies[0])


def first_equity(hands: Sequence[Hand], board: Cards) -> float:
    """In plain Python, since for so few numbers numpy takes as long as the count itself."""
    boards, *won = tally(hands, board)[0].tolist()
    pots = 0.0
    for ways, count in enumerate(won, 1):  # `sum` rounds differently from Python 3.12 on
        pots += count / ways
    return float(pots / boards)
