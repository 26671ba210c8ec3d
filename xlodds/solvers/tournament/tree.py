"""The part of the game that is computed and not sampled: all play until a fourth player is all in.

A node is a seat's turn, with the seats that are all in before it. When the last seat has acted, the
turn is that of a seat beyond the table.
"""

import numpy as np

from xlodds.arrays import Floats, Integers
from xlodds.solvers.tournament.batch_means import ratio
from xlodds.solvers.tournament.game import PushGame, Spot
from xlodds.solvers.tournament.kernels.deals import HANDS
from xlodds.solvers.tournament.kernels.play import MULTIWAY
from xlodds.solvers.tournament.kernels.tree_walk import RANKS, Evidence, Tree


def is_computed(spot: Spot) -> bool:
    """Whether going all in here can lead to a pot that need not be sampled."""
    return len(spot.against) + 1 < MULTIWAY


def tree_of(game: PushGame) -> Tree:
    nodes, parents, leaves = [Spot(0, ())], [-1], []
    for place, node in enumerate(nodes):
        if node.player == game.players or len(node.against) == MULTIWAY:
            leaves.append(place)
            continue
        for against in game.continuations(node):
            nodes.append(Spot(node.player + 1, against))
            parents.append(place)

    rows = {spot: row for row, spot in enumerate(filter(is_computed, game.choices))}
    is_branch = np.zeros((game.players, len(nodes)), np.bool_)
    for leaf in leaves:
        for hero in range(nodes[leaf].player):
            earlier = tuple(other for other in nodes[leaf].against if other < hero)
            is_branch[hero, leaf] = Spot(hero, earlier) in rows
    return Tree(
        np.array([node.number for node in nodes]),
        np.array(parents),
        np.array([rows.get(node, -1) for node in nodes]),
        np.where(is_branch, np.cumsum(is_branch).reshape(is_branch.shape) - 1, -1),
    )


def blank_evidence(tree: Tree) -> Evidence:
    """For `weigh_evidence` to fill in."""
    shown, blocking, tilt = np.zeros((3, len(tree.numbers), HANDS))
    return Evidence(shown, blocking, tilt, np.zeros((len(tree.numbers), RANKS)))


def just_after(nodes: Integers, seats: Integers) -> Integers:
    """The numbers of the nodes that the seats' actions led to, on the way to `nodes`."""
    return 2 << seats | nodes & (2 << seats) - 1


def node_chances(weights: Floats) -> Floats:
    """The chance of every node, if each seat's action did not depend on the others' cards.

    `weights[action, spot]` is how often each action is taken, and may have further axes.
    """
    shares = ratio(weights, weights.sum(axis=0))
    chances = np.ones((2 * shares.shape[1], *shares.shape[2:]))
    for seat in range(shares.shape[1].bit_length() - 1):
        turns = slice(1 << seat, 2 << seat)
        chances[2 << seat : 4 << seat] = np.concatenate(chances[turns] * shares[:, turns])
    return chances
