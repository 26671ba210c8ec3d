"""Equity by hand, by next card and by finishing order, against the oracle.

Simulations allow 5.5 standard errors on about 700 figures: a false alarm once in 1,000 runs.
"""

from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest

from tests import oracle
from tests.engine.tables import random_table
from xlodds.engine.questions import breakdown, hand_counts, payoffs
from xlodds.engine.settings import Settings
from xlodds.engine.table import Table
from xlodds.poker.cards import read_hand
from xlodds.poker.hands import combo_index


def suited_alike(text, weight=1):
    return {(text[0] + suit, text[1] + suit): weight for suit in "cdhs"}


SYMMETRIC = [suited_alike("AQ") | suited_alike("76", 0.5), suited_alike("AJ"), suited_alike("Q7")]
TABLES = [
    *(random_table(seed, 2 + seed, 4, hands_each=5) for seed in range(3)),
    *((SYMMETRIC[:seats], oracle.cards("Kh9h4h"), []) for seats in (2, 3)),
    ([*SYMMETRIC, suited_alike("T8")], oracle.cards("Kh9h4h2h"), []),
]
EFFORTS = [Settings("exact"), Settings(trials=400_000)]


def assert_close(estimate, values, expected):
    allowed = 5.5 * np.nan_to_num(estimate.stderr) + (1e-10 if estimate.exact else 1e-3)
    assert (np.abs(np.nan_to_num(values) - expected) <= allowed).all()


@pytest.mark.slow
@pytest.mark.parametrize("settings", EFFORTS, ids=["exact", "simulated"])
@pytest.mark.parametrize(("ranges", "board", "dead"), TABLES)
def test_views(ranges, board, dead, settings):
    table = Table.read(map(oracle.text, ranges), board, dead)
    by_combo, by_card, places = np.zeros((2, 1326)), np.zeros((2, 52)), np.zeros(len(ranges))
    for weight, hands, coming, values in oracle.showdowns(ranges, board, dead):
        entry = weight * np.array([oracle.share(values, 0), 1])
        by_combo[:, combo_index(*read_hand(hands[0]))] += entry
        for card in coming:
            by_card[:, oracle.DECK.index(card)] += entry
        places += [weight * sum(other <= value for other in values) ** 2 for value in values]

    for view, (shares, weights) in (
        (breakdown.by_combo, by_combo),
        (breakdown.by_next_card, by_card),
    ):
        found = view(table, settings)
        assert found.exact == (settings.method == "exact")
        assert found.chance == pytest.approx(
            weights / weights.sum(), abs=1e-10 if found.exact else 0.005
        )
        common = found.chance > (0 if found.exact else 0.002)
        assert np.isnan(found.equity[weights == 0]).all()
        assert_close(found, found.equity * common, shares / np.maximum(weights, 1e-99) * common)

    squares = payoffs.expected(table, np.square, settings)
    assert_close(squares, squares.mean, places / by_combo[1].sum())


@pytest.mark.parametrize("size", [3, 4, 5])
def test_category_chances(size):
    held, board = {("Ah", "Kh"): 1, ("9c", "9d"): 0.25, ("5h", "3h"): 0.5}, oracle.cards("QhJh9s")
    weights = defaultdict(float)
    for hand, weight in held.items():
        deck = [card for card in oracle.DECK if card not in [*hand, *board, "2h"]]
        for coming in combinations(deck, size - 3):
            value = oracle.value([*hand, *board, *coming])
            weights[0 if value == (8, 12) else 9 - value[0]] += weight
    expected = np.array([weights[place] for place in range(10)]) / sum(weights.values())
    table = Table.read([oracle.text(held)], board, "2h", min_players=1)
    assert hand_counts.category_chances(table, size) == pytest.approx(expected)
