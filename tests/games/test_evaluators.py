import random
from itertools import combinations, combinations_with_replacement, permutations

import numba
import numpy as np
import pytest

import xlodds
from tests import oracle
from tests.games import rules
from xlodds.engine.kernels.dealer import DealOrder
from xlodds.engine.kernels.omaha.showdowns import score
from xlodds.poker import strength

HANDS = 1_000_000


@pytest.fixture(scope="module")
def five_card_tables():
    """By five ranks: the oracle's score without and with a flush, and its low as a number."""
    tables = np.zeros((3, *[13] * 5), np.int64)
    for ranks in combinations_with_replacement(range(13), 5):
        if len(set(ranks)) > 1:
            mixed = [oracle.RANKS[rank] + "cdhs"[n % 4] for n, rank in enumerate(ranks)]
            flush = [card[0] + "c" for card in mixed] if len(set(ranks)) == 5 else mixed
            low = sum(2**-rank for rank in rules.low_value(mixed))
            for order in set(permutations(ranks)):
                tables[:, *order] = oracle.score(mixed), oracle.score(flush), low and 256 - low
    return tables


@numba.njit
def two_plus_three(cards, tables):
    """The best of every two hole cards with every three of the last five cards."""
    best = np.zeros((2, len(cards)), np.int64)
    for row, deal in enumerate(cards):
        rank, suit, end = deal >> 2, deal & 3, len(deal)
        for a in range(end - 5):
            for b in range(a):
                for c in range(end - 5, end):
                    for d in range(end - 5, c):
                        for e in range(end - 5, d):
                            flush = int(suit[a] == suit[b] == suit[c] == suit[d] == suit[e])
                            five = rank[a], rank[b], rank[c], rank[d], rank[e]
                            best[0, row] = max(best[0, row], tables[(flush,) + five])  # noqa: RUF005
                            best[1, row] = max(best[1, row], tables[(2,) + five])  # noqa: RUF005
    return best


compiled_score = numba.njit(score)


@pytest.mark.slow
@pytest.mark.parametrize("size", [4, 5, 6])
def test_a_million_omaha_hands_agree_with_the_oracle(size, five_card_tables):
    """Decks of few ranks or of two suits make the rare categories common."""
    source, full = np.random.default_rng(size), np.arange(52, dtype=np.uint8)
    decks = [full, full[:20], full[::2], np.r_[full[:28], full[48:]], full[36:]]
    cards = np.vstack(
        [source.permuted(np.tile(deck, (HANDS // 5, 1)), axis=1)[:, : size + 5] for deck in decks]
    )
    order = DealOrder(0, np.array([0]), np.arange(size, size + 5), 0, 0, 1, size, 0, 0, 2)
    found = np.zeros((2, HANDS), np.uint32)
    compiled_score(order, np.ascontiguousarray(cards.T), HANDS, found)

    highs, lows = two_plus_three(cards, five_card_tables)
    strengths, places = np.unique(found[0], return_inverse=True)
    scores = np.array([strength.score(value) for value in strengths.tolist()])
    assert (np.diff(scores) > 0).all()
    assert np.array_equal(scores[places], highs)
    assert np.array_equal(found[1], lows)
    assert len(set(scores >> 24)) == 9


@pytest.mark.slow
@pytest.mark.parametrize("game", ["plo4", "plo5-hilo", "plo6", "short-deck", "short-deck-trips"])
def test_the_hand_functions_agree_with_the_oracle(game):
    shuffler, size = random.Random(game), int(game[3]) if "plo" in game else 2
    for trial in range(300):
        cards = shuffler.sample(rules.deck(game)[:: 1 + trial % 2], size + 3 + trial % 3)
        hand, board = cards[:size], cards[size:]
        (category, *ranks), _ = high = rules.values(hand, board, game)
        expected = category * 2**24 + sum(rank * 16 ** (4 - n) for n, rank in enumerate(ranks))
        assert xlodds.hand_score(hand, board, game) == expected
        five = xlodds.best_five(hand, board, game).split()
        own, shown = [c for c in five if c in hand], [c for c in five if c in board]
        assert rules.values(own, shown, game)[0] == high[0]


# Counted with pokerkit's ranks, from the straight flush down in hold'em's order.
SHORT_DECK_COUNTS = {
    ("short-deck", "flop"): [24, 288, 1728, 480, 6120, 16128, 36288, 193536, 122400],
    ("short-deck", "river"): [
        *[10560, 44640, 633024, 175560, 1169940, 607200, 3157056, 2316600, 233100]
    ],
    ("short-deck-trips", "river"): [
        *[10560, 44640, 633024, 175560, 1139580, 637560, 3157056, 2316600, 233100]
    ],
}


@pytest.mark.parametrize(("game", "street"), SHORT_DECK_COUNTS)
def test_short_deck_category_counts(game, street):
    counts = SHORT_DECK_COUNTS[game, street]
    chances = xlodds.final_hands("random", street=street, game=game).probability
    assert list(chances)[3:5] == ["Flush", "Full house"]
    royal, *found = (chances[name] * sum(counts) for name in strength.CATEGORIES)
    assert [royal + found[0], *found[1:]] == pytest.approx(counts, abs=1e-6)


@pytest.mark.parametrize(
    ("hand", "board", "game", "name", "five"),
    [
        ("As6d", "7h8c9s", "6+", "Straight, Nine high", "9s 8c 7h 6d As"),
        ("9d9h", "7h8c9sTcJd", "6+", "Straight, Jack high", "Jd Tc 9d 8c 7h"),
        ("9d9h", "7h8c9sTcJd", "short-deck-trips", "Three of a kind, Nines, Jack-Ten kickers", ""),
        ("AhKdQc2s", "3h4h7h8h", "omaha", "High card, Ace-King-Eight-Seven-Four", "Ah Kd 8h 7h 4h"),
        (
            "Ah2dKcKs",
            "3h5c8d",
            "o8",
            "One pair, Kings, Eight-Five-Three kickers; low 8-5-3-2-A",
            "",
        ),
        ("Ah2dKcKs", "3h5c9d", "o8", "One pair, Kings, Nine-Five-Three kickers; no low", ""),
    ],
)
def test_names(hand, board, game, name, five):
    assert xlodds.hand_name(hand, board, game) == name
    assert xlodds.hand_category(hand, board, game) == name.split(",")[0]
    assert xlodds.best_five(hand, board, game).startswith(five)


def test_without_a_game_the_hand_functions_play_any_five_cards():
    assert xlodds.hand_category("AhKhQhJh", "Th2c3d") == "Royal flush"
    assert xlodds.hand_category("AhKhQhJh", "Th2c3d", "omaha") == "High card"


def test_final_hands_in_omaha():
    hand, board = oracle.cards("AhKhQd9d"), oracle.cards("JhTs2h")
    rest = [card for card in oracle.DECK if card not in hand + board]
    made = [rules.values(hand, board + list(two), "omaha")[0] for two in combinations(rest, 2)]
    chances = xlodds.final_hands(hand, board, game="omaha").probability
    for name, category in {"Flush": 5, "Straight": 4, "Two pair": 2, "High card": 0}.items():
        assert chances[name] == pytest.approx([high[0] for high in made].count(category) / 990)
    # Of the 17,296 flops, 46 hold both of the other aces and 46 both of the other kings.
    flopped = xlodds.final_hands("AAKK", street="flop", game="omaha").probability
    assert flopped["Four of a kind"] == pytest.approx(92 / 17_296)
