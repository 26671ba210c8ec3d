"""The Independent Chip Model, summed the slow and obvious ways."""

from fractions import Fraction
from itertools import permutations

import numpy as np


def over_every_order(stacks, prizes):
    """Malmuth and Harville's own sum, in fractions."""
    equities = [Fraction(0)] * len(stacks)
    paid = min(len(stacks), len(prizes))
    for order in permutations(range(len(stacks)), paid):
        chance, left = Fraction(1), sum(stacks)
        for player in order:
            chance *= Fraction(stacks[player], left)
            left -= stacks[player]
        for player, prize in zip(order, prizes, strict=False):
            equities[player] += chance * prize
    return [float(equity) for equity in equities]


def over_every_subset(stacks, prizes):
    """The same sum, with the orders of the players already placed taken together."""
    subsets = np.arange(1 << len(stacks))
    placed = np.bitwise_count(subsets)
    left = sum(stack * (1 - (subsets >> player & 1)) for player, stack in enumerate(stacks))
    chances, equities = np.zeros(len(subsets)), np.zeros(len(stacks))
    chances[0] = 1
    for place, prize in enumerate(prizes):
        layer = subsets[placed == place]
        for player, stack in enumerate(stacks):
            before = layer[layer >> player & 1 == 0]
            step = chances[before] * stack / left[before]
            chances[before | 1 << player] += step
            equities[player] += prize * step.sum()
    return equities
