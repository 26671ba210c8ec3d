import csv
import random
from itertools import combinations
from math import comb

import numpy as np
import pytest
from numba import njit

import xlodds
from tests import oracle
from xlodds.engine.kernels.evaluator import narrowed
from xlodds.engine.kernels.inclusion_exclusion import PLACE_BITS
from xlodds.engine.kernels.lanes import LANES, load, store
from xlodds.engine.questions.hand_values import strength_of, strengths
from xlodds.poker import strength
from xlodds.poker.cards import read_cards

# From the royal flush down to high card.
PUBLISHED = {
    5: [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540],
    6: [188, 1656, 14664, 165984, 205792, 361620, 732160, 2532816, 9730740, 6612900],
    7: [4324, 37260, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460],
}


def every_hand(size):
    """As two high cards beside all the ways to take the rest from the cards below them."""
    lower = np.array(list(combinations(range(49, -1, -1), size - 2)), np.uint8)[::-1].T.copy()
    for low, high in combinations(range(size - 2, 52), 2):
        yield strengths([high, low], lower[:, : comb(low, size - 2)].T)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "distinct"), [(5, 7462), (6, 6075), (7, 4824)])
def test_every_hand_falls_into_the_published_counts(size, distinct):
    by_major = np.zeros(1 << 16, np.int64)
    seen = np.zeros(1 << 32, bool)  # untouched pages take no memory
    for found in every_hand(size):
        by_major += np.bincount(found >> 16, minlength=1 << 16)
        seen[found] = True
    counts = dict.fromkeys(strength.CATEGORIES, 0)
    for major in np.flatnonzero(by_major).tolist():
        counts[strength.category(major << 16)] += by_major[major]
    assert list(counts.values()) == PUBLISHED[size]
    assert (
        sum(seen.reshape(1 << 16, -1)[major].sum() for major in np.flatnonzero(by_major))
        == distinct
    )


@pytest.mark.slow
def test_narrowed_strengths_keep_their_order():
    @njit
    def narrow_in_place(row):
        for start in range(0, len(row), LANES):
            store(row, start, narrowed(load(row, start)))

    ascending = np.unique(np.concatenate(list(every_hand(5))))
    row = np.pad(ascending, (0, -len(ascending) % LANES))
    narrow_in_place(row)
    short = row[: len(ascending)].astype(np.int64)
    assert len(short) == 7462
    assert (np.diff(short, prepend=0, append=1 << 32 - PLACE_BITS) > 0).all()


@pytest.mark.slow
@pytest.mark.parametrize("size", [5, 6, 7])
def test_hand_counts(size):
    """Each of 30 figures is 5.5 standard errors out at most once in 10^4, for the rarest."""
    counted = xlodds.hand_counts(size, trials=2_000_000)
    assert list(counted.counts) == PUBLISHED[size]
    misses = np.subtract(counted.simulated, counted.probabilities) / counted.stderr
    assert np.abs(misses).max() < 5.5


@pytest.mark.slow
@pytest.mark.parametrize("size", [5, 6, 7])
def test_scores_agree_with_the_oracle(size):
    """Short decks make the rare categories common."""
    shuffler = random.Random(size)
    decks = [oracle.DECK, oracle.DECK[:12], oracle.DECK[::2], oracle.DECK[:20] + oracle.DECK[-4:]]
    hands = [shuffler.sample(deck, size) for deck in decks for _ in range(500)]
    cards = np.array([read_cards(hand) for hand in hands])
    in_lanes = strengths(cards[:, :2], cards[:, 2:]).tolist()
    assert in_lanes == [strength_of(row) for row in cards.tolist()]
    assert [xlodds.hand_score(hand) for hand in hands] == [oracle.score(hand) for hand in hands]
    assert sorted(in_lanes, key=strength.score) == sorted(in_lanes)
    for hand in hands[::10]:
        five = xlodds.best_five(hand).split()
        assert set(five) <= set(hand)
        assert oracle.value(five) == oracle.value(hand)


@pytest.mark.parametrize(
    ("cards", "rank", "name"),
    [
        ("AhKhQhJhTh", 1, "Royal flush"),
        ("Ah2h3h4h5h", 10, "Straight flush, Five high"),
        ("AhAdAcAsKh", 11, "Four of a kind, Aces, King kicker"),
        ("2h2d2c3s3h", 322, "Full house, Twos full of Threes"),
        ("AhKhQhJh9h", 323, "Flush, Ace-King-Queen-Jack-Nine"),
        ("AhKdQhJhTh", 1600, "Straight, Ace high"),
        ("AhAdAcKsQh", 1610, "Three of a kind, Aces, King-Queen kickers"),
        ("3h3d2c2s4h", 3325, "Two pair, Threes and Twos, Four kicker"),
        ("6h6dAcKsQh", 5086, "One pair, Sixes, Ace-King-Queen kickers"),
        ("7h5d4c3s2h", 7462, "High card, Seven-Five-Four-Three-Two"),
    ],
)
def test_ranks_and_names(cards, rank, name):
    assert xlodds.hand_rank(cards) == rank
    assert xlodds.hand_name(cards) == name
    assert xlodds.hand_category(cards) == name.split(",")[0]


def test_showdown_with_a_hand_that_repeats_the_board():
    result = xlodds.showdown("Ts 7s 4h 3h 2h", ["3c2c", "3d2d", "3h2h", "5c4c"])
    assert result.scores == [33622016, 33622016, None, 16942384]
    assert result.equities == [0.5, 0.5, None, 0.0]
    assert (result.high_score, result.winners) == (33622016, [0, 1])
    assert "repeats a board card" in str(result)


@pytest.mark.slow
def test_real_showdowns(shared_data):
    with (shared_data / "showdowns.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 1200
    for row in rows:
        hands, paid = row["hands"].split("|"), [int(n) - 1 for n in row["winners"].split("|")]
        assert xlodds.showdown(row["board"], hands).winners == paid, row
        assert np.flatnonzero(xlodds.equity(hands, row["board"]).equity).tolist() == paid, row
