"""The Independent Chip Model for the tens of thousands of ways that one table's hand can end.

This is Malmuth and Harville's sum, by dynamic programming over the sets of players already placed.
It takes 2^players steps, which at one table is far fewer than the integral that `ICM` uses.
"""

import numpy as np

from xlodds.arrays import Floats
from xlodds.engine.kernels.compiling import inlined, kernel
from xlodds.engine.kernels.lanes import popcount


@kernel
def table_equities(stacks: Floats, prizes: Floats) -> Floats:
    """The survivors' equities for each row of `stacks`. Every place has a prize, perhaps of 0."""
    equities, chances = np.zeros(stacks.shape), np.zeros(1 << len(prizes))
    for row in range(len(stacks)):
        survivors = 0
        for seat in range(len(prizes)):
            survivors |= (stacks[row, seat] > 0) << seat
        _pay_survivors(equities[row], stacks[row], prizes, survivors, chances)
    return equities


@inlined
def _pay_survivors(
    equities: Floats, stacks: Floats, prizes: Floats, survivors: int, chances: Floats
) -> None:
    """`chances` is how likely each set is to be the players not yet placed. It is left clear."""
    paid = len(prizes)
    while paid and not prizes[paid - 1]:
        paid -= 1
    chances[survivors] = 1
    unplaced = survivors
    while unplaced:
        chance, chances[unplaced] = chances[unplaced], 0
        place = popcount(survivors ^ unplaced)
        if place < paid:
            chips = 0.0
            for seat in range(len(stacks)):
                chips += stacks[seat] * (unplaced >> seat & 1)
            for seat in range(len(stacks)):
                if unplaced >> seat & 1:
                    takes_place = chance * (stacks[seat] / chips)
                    equities[seat] += takes_place * prizes[place]
                    chances[unplaced ^ 1 << seat] += takes_place
        unplaced = unplaced - 1 & survivors  # the next smaller subset
