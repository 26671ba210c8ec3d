"""Node locking: frequencies that the user fixes for some hands, while all else adapts."""

from typing import NamedTuple

import numpy as np

from xlodds.arrays import Booleans, Floats
from xlodds.errors import UnreadableError, blaming, quoted
from xlodds.poker.cards import Cards, cards_text
from xlodds.poker.hands import COMBOS
from xlodds.poker.ranges import Range, read_range
from xlodds.solvers.postflop.lines import Point, follow, read_moves
from xlodds.solvers.postflop.sizes import PLAYERS
from xlodds.solvers.postflop.spot import PostflopSpot
from xlodds.solvers.postflop.tree import Node, Tree
from xlodds.study.filters import read_filter
from xlodds.study.hand_classes import classify

TOLERANCE = 1e-4  # on a sum of frequencies


class LockedNode(NamedTuple):
    point: Point
    locked: Booleans  # by combo
    frequencies: Floats  # by move and combo


def locked_nodes(spot: PostflopSpot, tree: Tree) -> list[LockedNode]:
    found: dict[tuple[Node, Cards], LockedNode] = {}
    for number, (line, hands, action, frequency) in enumerate(spot.locks, 1):
        with blaming(f"Lock {number}"):
            point = follow(tree, spot.board, line)
            (move,) = read_moves(tree, point, action)
            weights = _weights(spot, point, hands)
        shape = len(point.node.moves), len(COMBOS)
        unlocked = LockedNode(point, np.zeros(len(COMBOS), np.bool_), np.zeros(shape))
        node = found.setdefault((point.node, point.dealt), unlocked)
        node.locked[weights > 0] = True
        node.frequencies[move] += frequency * weights
    for point, locked, frequencies in found.values():
        totals = frequencies.sum(axis=0)
        if len(wrong := np.flatnonzero(locked & (abs(totals - 1) > TOLERANCE))):
            hand, total = cards_text(COMBOS[wrong[-1]]), totals[wrong[-1]]
            raise UnreadableError(
                f"{point.where} the locked frequencies of {hand} add up to {100 * total:g}%, "
                "not 100%: give a Lock row for each action that it takes."
            )
        frequencies[:, locked] /= totals[locked]
    return list(found.values())


def _weights(spot: PostflopSpot, point: Point, hands: str | Range) -> Floats:
    board, player = spot.board + point.dealt, point.node.player
    named = hands.weights if isinstance(hands, Range) else _range_or_filter(hands, board)
    weights: Floats = named * (spot.ranges[player].without(board).weights > 0)
    if not weights.any():
        raise UnreadableError(
            f"{PLAYERS[player]} is to act, and has no hand in {quoted(hands)} "
            f"on {cards_text(board)}."
        )
    return weights


def _range_or_filter(text: str, board: Cards) -> Floats:
    try:
        return read_range(text).weights
    except UnreadableError as as_range:
        try:
            return read_filter(text).kept(classify(board))
        except UnreadableError as as_filter:
            raise UnreadableError(f"As a range: {as_range} As hand classes: {as_filter}") from None
