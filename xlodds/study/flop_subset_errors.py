"""How well a weighted list of flops stands for all of them."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Booleans, Floats, Integers
from xlodds.engine.exact import sweep
from xlodds.engine.kernels.tally import pot_shares
from xlodds.poker.cards import DECK, read_board
from xlodds.poker.flops import TEXTURES, flop_shapes, texture
from xlodds.poker.hands import CLASS_NAMES, CLASS_OF_COMBO
from xlodds.poker.ranges import read_range

# The fitting sees none of these. It does see AKs where AKo is held out, and so on, since a list
# that is blind to two ranks together serves them badly.
HELD_OUT_HANDS = (
    *("JJ", "55", "AJs", "A5s", "KQs", "K7s", "Q9s", "JTs", "J4s", "T7s", "98s", "85s", "76s"),
    *("54s", "AKo", "A8o", "A2o", "KTo", "K3o", "QJo", "Q5o", "J8o", "T9o", "96o", "87o", "72o"),
    *("65o", "43o"),
)
HELD_OUT_RANGES = ("15%", "45%")


class Showdowns(NamedTuple):
    """A row for each flop, and a column for each matchup of a starting hand and a range."""

    pots: Floats  # the hand's share of the pot, summed over the pairs
    pairs: Floats  # the pairs of combos that fit the flop and each other

    def equities(self, weights: Floats) -> Floats:
        """The average over the flops, each counted by its weight times its pairs."""
        return np.asarray(weights @ self.pots / (weights @ self.pairs))


def showdowns(flops: Integers, hands: Sequence[str], ranges: Sequence[str]) -> Showdowns:
    """Exact, for each of the hands against the first range, then against the second, and so on."""
    places = [CLASS_NAMES.index(hand) for hand in hands]
    any_two = np.array(list(combinations(DECK, 2)))
    any_two = any_two[sweep.in_order_of_ranks(any_two)]
    found = np.zeros((2, len(flops), len(ranges), len(hands)))
    for column, villain in enumerate(ranges):
        weights = np.array([np.isin(CLASS_OF_COMBO, places), read_range(villain).weights])
        holdings, classes = sweep.holdings_of(weights), CLASS_OF_COMBO[weights.any(axis=0)]
        for row, flop in enumerate(flops):
            runouts = any_two[~np.isin(any_two, flop).any(axis=1)]
            boards = np.hstack([np.tile(flop, (len(runouts), 1)), runouts])
            outcomes = sweep.sweep_boards(holdings, boards, np.ones(len(boards)))[0][0]
            for part, by_combo in zip(found, (pot_shares(outcomes), outcomes[:, 0]), strict=True):
                part[row, column] = np.bincount(classes, by_combo, len(CLASS_NAMES))[places]
    runouts_of_a_pair = comb(len(DECK) - 7, 2)
    return Showdowns(*found.reshape(2, len(flops), -1) / runouts_of_a_pair)


def weights_by_shape(subset: Sequence[tuple[str, float]]) -> Floats:
    """A list's weight on each of the 1,755 shapes of flop, as shares of the whole."""
    shapes = flop_shapes()
    places = [shapes.of_cards[read_board(flop)] for flop, _ in subset]
    weights = np.bincount(places, [weight for _, weight in subset], len(shapes.cards))
    return np.asarray(weights / weights.sum())


def true_weights() -> Floats:
    sizes = flop_shapes().sizes
    return np.asarray(sizes / sizes.sum())


@cache
def texture_members() -> Booleans:
    """A row for each shape of flop, and a column for each label of each kind of texture."""
    textures = [texture(tuple(flop)) for flop in flop_shapes().cards.tolist()]
    labels = [(kind, label) for kind in TEXTURES for label in TEXTURES[kind]]
    return np.array([[each[kind] == label for kind, label in labels] for each in textures])


def equity_errors(weights: Floats, every_flop: Showdowns, among: Booleans | bool = True) -> Floats:
    """For each matchup, the list's average less the true one, over all flops or `among` some."""
    return every_flop.equities(weights * among) - every_flop.equities(true_weights() * among)


def texture_errors(weights: Floats) -> Floats:
    """For each texture, its share of the list's weight less its share of all flops."""
    return np.asarray((weights - true_weights()) @ texture_members())
