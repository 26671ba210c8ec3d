"""How likely each way of ending the hand is, for every hand that hero may hold. No card is dealt.

What one player does makes each hand of every other player more or less likely, since they cannot
share a card. That is exact for any two players, and with more the factors are multiplied, which is
Kirkwood's superposition approximation. Here the cutoff is hero:

    CO pushes ── BTN calls ── SB folds ── BB folds     two players: from a table
                           │           └─ BB calls     three: from a table
                           └─ SB calls ── BB calls     four or more: sampled

The way from one of hero's actions to a leaf of this tree is a branch.
"""

from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats, Integers
from xlodds.engine.kernels.compiling import inlined, kernel
from xlodds.engine.kernels.lanes import popcount
from xlodds.poker.hands import CLASS_SIZES
from xlodds.solvers.tournament.kernels.deals import HANDS, seat_at

RANKS = 13
COMBOS_PER_CARD = CLASS_SIZES / 4
"""How many of a hand's combos hold a given card, for each of the hand's two ranks."""


class Tree(NamedTuple):
    """Nodes, numbered as spots are. Each comes after its parent, and folding after going all in."""

    numbers: Integers
    parents: Integers
    rows: Integers  # the row of the results for each node that is a spot to solve, or -1
    branches: Integers  # by hero and node: the number of the branch that ends there, or -1


class Evidence(NamedTuple):
    """What the actions that lead to each node say about the cards."""

    shown: Floats  # the range of the player who acted last
    blocking: Floats  # how much likelier that action is when someone else holds each hand
    tilt: Floats  # the same for all the actions so far, and any raise
    folded: Floats  # the chance that a card of each rank has been folded, from the ace down


@kernel
def weigh_evidence(evidence: Evidence, tree: Tree, ranges: Floats, raised: Floats) -> None:
    """`ranges[action, spot]` folds or goes all in, and the last seat starts with `raised`."""
    shown, blocking, tilt, folded = evidence
    cards, last_seat = np.empty(RANKS), len(tree.branches) - 1
    odds = np.zeros(folded.shape)
    _blocking(blocking[0], raised, cards)
    for hand in range(HANDS):
        tilt[0, hand] = blocking[0, hand]
    for node in range(1, len(tree.numbers)):
        parent = tree.parents[node]
        seat = seat_at(tree.numbers[parent])
        action = tree.numbers[node] >> seat & 1
        weights = ranges[action, tree.numbers[parent]]
        combos = _blocking(blocking[node], weights, cards)
        for hand in range(HANDS):
            shown[node, hand] = weights[hand]
            tilt[node, hand] = tilt[parent, hand] * blocking[node, hand]
        if seat == last_seat:  # this range is part of the raising one, and takes its place
            for hand in range(HANDS):
                tilt[node, hand] /= blocking[0, hand]
        for rank in range(RANKS):
            cards[rank] *= (1 - action) / combos  # the chance that this seat folded such a card
            odds[node, rank] = odds[parent, rank] + cards[rank] / (1 - cards[rank])
        _share_out(folded[node], odds[node], 2 * (seat + 2 - popcount(tree.numbers[node])))
        if not action:  # what the product of the folders' factors misses
            for rank in range(RANKS):
                cards[rank] = (
                    (1 - folded[node, rank]) / (1 - folded[parent, rank]) / (1 - cards[rank])
                )
            for row in range(RANKS):
                for column in range(RANKS):
                    tilt[node, RANKS * row + column] *= cards[row] * cards[column]


@kernel
def over_branches(tree: Tree, evidence: Evidence, values: Floats) -> Floats:
    """For each spot and hand, the sum over its branches of their chances times their `values`."""
    nodes, seats = len(tree.numbers), len(tree.branches)
    totals, reach = np.zeros((tree.rows.max() + 1, HANDS)), np.empty((nodes, HANDS))
    turns = np.empty(nodes, np.int64)  # the node just after hero's action, or -1 if none matters
    work, cards = np.empty((3, HANDS)), np.empty(RANKS)
    for hero in range(seats):
        turns[0] = -1
        for node in range(1, nodes):
            parent = tree.parents[node]
            seat = seat_at(tree.numbers[parent])
            turn = turns[node] = node if seat == hero and tree.rows[parent] >= 0 else turns[parent]
            if turn < 0:
                continue
            if turn == node:
                reach[node].fill(1)
            elif tree.parents[node - 1] == parent:  # folding takes what going all in left
                for hand in range(HANDS):
                    reach[node, hand] = reach[parent, hand] - reach[node - 1, hand]
            elif node + 1 < nodes and tree.parents[node + 1] == parent:
                _chance_of_all_in(work, evidence, parent, node, turn, seat == seats - 1, cards)
                for hand in range(HANDS):
                    reach[node, hand] = reach[parent, hand] * work[0, hand]
            else:  # the seat has no choice
                for hand in range(HANDS):
                    reach[node, hand] = reach[parent, hand]
            branch = tree.branches[hero, node]
            if branch >= 0:
                total = totals[tree.rows[tree.parents[turn]]]
                for hand in range(HANDS):
                    total[hand] += reach[node, hand] * values[branch, hand]
    return totals


@inlined
def _chance_of_all_in(
    work: Floats,
    evidence: Evidence,
    parent: int,
    node: int,
    turn: int,
    is_last: bool,
    cards: Floats,
) -> None:
    """Put it in `work[0]`, for each hand of hero's. Given the hand, hero's range adds nothing."""
    chance, pushing, holding = work[0], work[1], work[2]
    for hand in range(HANDS):
        counted = evidence.blocking[turn, hand] * (evidence.blocking[0, hand] if is_last else 1.0)
        chance[hand] = evidence.tilt[parent, hand] / counted
    for hand in range(HANDS):
        pushing[hand] = chance[hand] * evidence.shown[node, hand]
        holding[hand] = pushing[hand] + chance[hand] * evidence.shown[node + 1, hand]
    _unblocked(chance, pushing, cards)
    _unblocked(pushing, holding, cards)
    for hand in range(HANDS):
        chance[hand] /= pushing[hand]


@inlined
def _share_out(folded: Floats, odds: Floats, count: int) -> None:
    """The chance that a card of each rank is among `count` folded ones: the bunching effect.

    No card can be folded twice, so it is the seats' odds that add up and not their chances. The
    odds are then scaled to give the right count, as in conditional Poisson sampling.
    """
    scale = 52 / (52 - count)
    for _ in range(3):
        total = 0.0
        for rank in range(RANKS):
            folded[rank] = scale * odds[rank] / (1 + scale * odds[rank])
            total += 4 * folded[rank]
        if count:
            scale *= count / total * (52 - total) / (52 - count)


@inlined
def _blocking(factors: Floats, weights: Floats, cards: Floats) -> float:
    """How much likelier a range is when someone else holds each hand. It gives the range's size."""
    combos = _unblocked(factors, weights, cards)
    scale = 1326 / 1225 / combos
    for hand in range(HANDS):
        factors[hand] *= scale
    return combos


@inlined
def _unblocked(left: Floats, weights: Floats, cards: Floats) -> float:
    """The combos of a range, and how many are `left` beside each hand, by inclusion–exclusion.

    `cards` gets the number that hold a given card of each rank.
    """
    combos = 0.0
    for rank in range(RANKS):
        in_row = in_column = 0.0
        for other in range(RANKS):
            in_row += weights[RANKS * rank + other] * COMBOS_PER_CARD[RANKS * rank + other]
            in_column += weights[RANKS * other + rank] * COMBOS_PER_CARD[RANKS * other + rank]
        cards[rank] = in_row + in_column
        combos += 4 * in_row
    for row in range(RANKS):
        rest = combos - cards[row]
        for column in range(RANKS):
            left[RANKS * row + column] = rest - cards[column] + weights[RANKS * row + column]
    return combos
