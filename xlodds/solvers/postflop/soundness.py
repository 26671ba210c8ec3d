"""Whether a solve is accurate enough at one decision, measured against the pot there."""

import numpy as np

from xlodds.solvers.postflop.figures import Figures
from xlodds.solvers.postflop.game import PostflopGame
from xlodds.solvers.postflop.spot import DEFAULT_ACCURACY
from xlodds.solvers.postflop.tree import IP, OOP, Node

# As multiples of a line's accuracy, and with a little in hand.
MOST_DEVIATION, CLEARLY_WORSE = 1.9, 9.5
MOST_OFTEN_WORSE = 0.095
LEAST_WEIGHT = 0.009  # of the heaviest combo's, for a combo to be judged


def line_accuracy(game: PostflopGame, node: Node) -> float:
    """In chips."""
    return max(game.spot.accuracy, DEFAULT_ACCURACY) * game.tree.pot_at(node)


def is_sound(figures: Figures) -> bool:
    """Neither player gains much by deviating, and no combo often takes a clearly worse action."""
    game, player = figures.game, figures.node.player
    if not figures.node.moves:
        return True
    unit = line_accuracy(game, figures.node)
    if any(figures.deviation(each) > MOST_DEVIATION * unit for each in (OOP, IP)):
        return False
    weights, frequencies, evs = figures.weights(player), figures.frequencies, figures.move_evs
    if lock := game.lock_at(figures.point):
        if lock.quota:
            evs = np.delete(evs, lock.quota.move, axis=0)
            frequencies = np.delete(frequencies, lock.quota.move, axis=0)
        else:
            weights = weights * ~lock.frequencies.any(axis=0)
    worse = (frequencies * (evs < evs.max(axis=0) - CLEARLY_WORSE * unit)).sum(axis=0)
    return not (worse[weights > LEAST_WEIGHT * weights.max()] > MOST_OFTEN_WORSE).any()
