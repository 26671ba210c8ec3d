"""Whether a solve is accurate enough at one decision, measured against the pot's worth there."""

import numpy as np

from xlodds.solvers.postflop.figures import Figures
from xlodds.solvers.postflop.spot import DEFAULT_ACCURACY, PostflopSpot
from xlodds.solvers.postflop.tree import IP, OOP, Node

# As multiples of a line's accuracy, and with a little in hand.
MOST_DEVIATION, CLEARLY_WORSE = 1.9, 9.5
MOST_OFTEN_WORSE = 0.095
LEAST_WEIGHT = 0.009  # of the heaviest combo's, for a combo to be judged


def line_accuracy(spot: PostflopSpot, node: Node, player: int) -> float:
    """In the unit of his EV."""
    return max(spot.accuracy, DEFAULT_ACCURACY) * spot.pot_worth(node, player)


def is_sound(figures: Figures) -> bool:
    """Neither player gains much by deviating, and no combo often takes a clearly worse action."""
    game, player = figures.game, figures.node.player
    if not figures.node.moves:
        return True
    units = [line_accuracy(game.spot, figures.node, each) for each in (OOP, IP)]
    if any(figures.deviation(each) > MOST_DEVIATION * units[each] for each in (OOP, IP)):
        return False
    weights, frequencies, evs = figures.weights(player), figures.frequencies, figures.move_evs
    if lock := game.lock_at(figures.point):
        if lock.quota:
            evs = np.delete(evs, lock.quota.move, axis=0)
            frequencies = np.delete(frequencies, lock.quota.move, axis=0)
        else:
            weights = weights * ~lock.frequencies.any(axis=0)
    worse = (frequencies * (evs < evs.max(axis=0) - CLEARLY_WORSE * units[player])).sum(axis=0)
    return not (worse[weights > LEAST_WEIGHT * weights.max()] > MOST_OFTEN_WORSE).any()
