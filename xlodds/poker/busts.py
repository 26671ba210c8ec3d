"""Where players finish when they lose their last chips."""

import numpy as np

from xlodds.arrays import Booleans, Floats, Integers


def bust_order(stacks_before: Floats, busted: Booleans) -> tuple[Integers, Integers]:
    """For each busted player, how many finish higher, and how many share the place with them.

    When two players bust together, the one who started with more chips finishes higher, and equal
    stacks share their places. `busted` has a row for each outcome. A survivor gets 0 and 1.

    >>> bust_order(np.array([50, 300, 50, 80]), np.array([[True, True, True, False]]))
    (array([[2, 1, 2, 0]]), array([[2, 1, 2, 1]]))
    """
    higher, sharing = np.zeros(busted.shape, np.int64), np.ones(busted.shape, np.int64)
    placed = np.count_nonzero(~busted, axis=1, keepdims=True)
    for stack in np.unique(stacks_before[busted.any(axis=0)])[::-1]:
        tied = busted & (stacks_before == stack)
        ties = np.count_nonzero(tied, axis=1, keepdims=True)
        higher, sharing = np.where(tied, placed, higher), np.where(tied, ties, sharing)
        placed = placed + ties
    return higher, sharing


def bust_prizes(stacks_before: Floats, busted: Booleans, prizes: Floats) -> Floats:
    """What each busted player is paid, from a prize for every place. A survivor gets 0."""
    higher, sharing = bust_order(stacks_before, busted)
    paid_above = np.concatenate([[0], np.cumsum(prizes)])
    return np.asarray(busted * (paid_above[higher + sharing] - paid_above[higher]) / sharing)
