"""Omaha's hand classes, against the definitions of docs/games.md applied one hand at a time."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import xlodds
from tests import oracle
from tests.games.rules import low_value
from tests.study.formulas import failure, rows
from xlodds.poker.cards import read_cards
from xlodds.poker.games import GAMES
from xlodds.poker.hands import card_mask
from xlodds.study.class_names import class_names
from xlodds.study.omaha_classes import _classes, _Combos

PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(1, 9)
RUNS = ["A2345", *(oracle.RANKS[low : low + 5] for low in range(9))]
LOW_RANKS = "A2345678"
EVERY_CLASS = class_names(GAMES["plo4-hilo"]).classes


def rank(card):
    return oracle.RANKS.index(card[0])


def fives(hand, board):
    return [two + three for two in combinations(hand, 2) for three in combinations(board, 3)]


def best_run(hand, board):
    """The place in `RUNS` of the best straight, or -1."""
    return _best_run(*(frozenset(card[0] for card in cards) for cards in (hand, board)))


@cache
def _best_run(held, shown):
    made = [set(five) for five in fives(held, shown)]
    return max((place for place, run in enumerate(RUNS) if set(run) in made), default=-1)


def best_low(hand, board):
    return max(map(low_value, fives(hand, board)))


@cache
def nut_low(board):
    return best_low([low + "?" for low in LOW_RANKS], board)


def nut_card(suit, board):
    return [card for card in oracle.DECK if card[1] == suit and card not in board][-1]


def made_hand(hand, board):
    five = max(fives(hand, board), key=oracle.value)
    (category, *ranks), held = oracle.value(five), [rank(card) for card in five[:2]]
    shown = sorted(set(map(rank, board)), reverse=True)
    if category >= FULL_HOUSE:
        return category, ["Full house", "Four of a kind", "Straight flush"][category - FULL_HOUSE]
    if category == FLUSH:
        return category, "Nut flush" if nut_card(five[0][1], board) in hand else "Lower flush"
    if category == STRAIGHT:
        is_nut = best_run(hand, board) == best_run(oracle.DECK, board)
        return category, "Nut straight" if is_nut else "Lower straight"
    if category == TRIPS and held == [ranks[0]] * 2:
        return category, {shown[0]: "Top set", shown[-1]: "Bottom set"}.get(ranks[0], "Middle set")
    if category == TRIPS:
        return category, "Trips" if ranks[0] in held else "No made hand"
    pairs = [paired for paired in ranks[:category] if paired in held]
    if len(pairs) == 2:
        return category, "Top two pair" if pairs == shown[:2] else "Other two pair"
    if not pairs:
        return category, "No made hand"
    if pairs[0] >= shown[0]:
        return category, "Overpair" if pairs[0] > shown[0] else "Top pair"
    return category, "Middle pair" if pairs[0] >= shown[1] else "Weak pair"


def by_the_definitions(hand, board):
    category, made = made_hand(hand, board)
    coming = [card for card in oracle.DECK if card not in hand + board and len(board) < 5]
    in_hand, on_board = (Counter(card[1] for card in cards) for cards in (hand, board))
    suits = [suit for suit in in_hand if in_hand[suit] >= 2 and category < FLUSH and coming]
    drawing = [suit for suit in suits if on_board[suit] == 2]
    nut_draw = any(nut_card(suit, board) in hand for suit in drawing)
    outs = category < STRAIGHT and sum(best_run(hand, (*board, card)) >= 0 for card in coming)
    low = best_low(hand, board)
    low_cards = {card[0]: card for card in coming if card[0] in LOW_RANKS}.values()
    low_draw = not low and any(best_low(hand, (*board, card)) for card in low_cards)
    lowest_two = [low for low in LOW_RANKS if low not in "".join(board)][:2]
    nut_low_draw = low_draw and all(low in "".join(hand) for low in lowest_two)
    others = {
        "Nut flush draw": nut_draw,
        "Lower flush draw": drawing and not nut_draw,
        "Wrap": outs >= 9,
        "Open-ended": 5 <= outs <= 8,
        "Gutshot": 1 <= outs <= 4,
        "Nut low": low and low == nut_low(board),
        "Other low": low and low != nut_low(board),
        "Nut low draw": nut_low_draw,
        "Other low draw": low_draw and not nut_low_draw,
        "Combo draw": drawing and outs,
        "Backdoor flush": len(board) == 3 and any(on_board[suit] == 1 for suit in suits),
        "Air": made == "No made hand" and not drawing and not outs,
    }
    return {made} | {name for name, holds in others.items() if holds}


def boards_and_hands(size):
    """Half the deals come from a part of the deck, so that the rare classes come up."""
    source = random.Random(size)
    parts = ["A23456", "9TJQKA", "A2345678", "789", "cd", "AKQ2345"]
    for number in range(36):
        deck = oracle.DECK
        if number % 2:
            deck = [card for card in deck if set(card) & set(parts[number // 6])]
        board = tuple(source.sample(deck, 3 + number % 3))
        rest = [card for card in deck if card not in board]
        yield board, [tuple(source.sample(rest, size)) for _ in range(240 // size)]


@pytest.mark.slow
@pytest.mark.parametrize("size", [4, 5, 6])
def test_random_hands_on_random_boards_are_classed_as_the_docs_define(size):
    met = set()
    for board, hands in boards_and_hands(size):
        masks = np.array([card_mask(read_cards(hand)) for hand in hands])
        classes = _classes(_Combos(read_cards(board)).holdings(masks, size))
        for place, hand in enumerate(hands):
            found = {name for name in EVERY_CLASS if classes[name][place]}
            assert found == by_the_definitions(hand, board), (hand, board)
            met |= found
    assert met == set(EVERY_CLASS)


@pytest.mark.parametrize(
    ("hand", "board", "classes"),
    [
        ("AhKdQc2s", "Jh9h4h", "No made hand, Gutshot"),  # one heart makes no flush
        ("AhQh3c2d", "Kh9h4h", "Nut flush"),
        ("QhJh3c2d", "Kh9h4h", "Lower flush"),
        ("KhQh3c2d", "Ah9h4h", "Nut flush, Nut low draw"),
        ("QsJd3c2d", "Ts9h8c", "Nut straight"),
        ("Js7d3c2d", "Ts9h8c", "Lower straight"),
        ("Ts2d2c3d", "9s8h7c6d", "Weak pair, Other low"),  # a ten alone is no straight
        ("KcKdQhJh", "Ks9h4h", "Top set, Lower flush draw, Gutshot"),
        ("9c9dAh2h", "Ks9h4h2c", "Middle set, Nut flush draw"),
        ("Kc9c4d2d", "Ks9h4h", "Top two pair"),
        ("Kc4d3d2s", "Ks9h4h", "Other two pair"),
        ("AcKdQdJd", "7s7d7h", "No made hand"),
        ("Kc2d3d4d", "7s7d7hKs", "No made hand"),  # a full house needs a pocket pair
        ("AcAdKc9d", "Ks9h4h4s", "Overpair"),  # aces and fours beat kings and nines
        ("QcJdTc2d", "Ks9h4h", "No made hand, Wrap"),  # nine outs
        ("QcJdTcTd", "Ks9h4h", "Middle pair, Open-ended"),  # eight, as it holds another ten
        ("JcTd7c6d", "9s8h2h", "No made hand, Wrap, Other low draw"),  # twenty
        ("Ac2dKcKd", "8s7h4h", "Overpair, Nut low"),
        ("Ac2dKcKd", "As7h4h", "Top pair, Other low draw"),  # counterfeited
        ("3c2dKcKd", "As7hQh", "Middle pair, Nut low draw"),
        ("Ac3dKcKd", "Js7h4h", "Overpair, Other low draw"),
    ],
)
def test_hands_classed_by_eye(hand, board, classes):
    found = [name for name, combos, _ in rows(f'=RANGEHITS("{hand}","{board}",,,,"o8")') if combos]
    assert found == classes.split(", ")


def test_counts_that_can_be_made_by_hand():
    """Of the 49 unseen cards, 3 are kings and 11 are hearts, one of them the ace."""
    hits = xlodds.range_hits("random", "Ks9h4h", classes=["top set", "NFD", "fd"], game="omaha")
    two_hearts = 55 * 703 + 165 * 38 + 330
    assert list(hits.combos.values()) == [3 * 1035 + 46, 17_296 - 8436, two_hearts]
    assert hits.share["fd"] == two_hearts / 211_876


@pytest.mark.slow
@pytest.mark.parametrize(("game", "rest"), [("plo4", ""), ("plo5-hilo", "2c"), ("plo6", "2c3d")])
def test_a_weighted_range_with_dead_cards_and_filters(game, rest):
    board, dead, fixed = ("Ts", "9h", "4h"), "Ah", (*oracle.cards(rest), "Qh", "Jc")
    unseen = [card for card in oracle.DECK if card not in (*board, dead, *fixed)]
    expected = Counter()
    for two in combinations(unseen, 2):
        weight, hand = 0.25 if "8" in "".join(two) else 1, (*fixed, *two)
        is_set = made_hand(hand, board)[0] >= TRIPS
        outs = sum(best_run(hand, (*board, c)) >= 0 for c in [*unseen, dead] if c not in two)
        both = outs >= 9 and "h" in "".join(two)
        expected["set+, wrap & flush draw"] += weight * (is_set or both)
        expected["not wrap:0.5"] += weight * (outs < 9) / 2
    hands = f"QhJc{rest}, QhJc{rest}8@25"
    assert xlodds.range_hits(hands, board, dead, list(expected), game).combos == expected


@pytest.mark.parametrize(
    ("text", "board", "classes"),
    [
        ("flush", "8h7h5h", "nut flush, lower flush"),
        ("top set+", "Th7h6c5d", "straight+, top set"),
        ("Sets or better", "Th7h6c5d", "top set+, middle set, bottom set"),
        ("top two+", "Th7h6c5d", "trips+, top two pair"),
        ("open-ended+", "Kh7h5c", "wrap, open-ended"),
        ("flush draw+", "Kh7h5c", "nut flush draw, lower flush draw"),
        ("low draw", "Kh7h5c", "nut low draw, other low draw"),
        ("low+", "Th7h6c5d", "nut low, other low"),
    ],
)
def test_what_a_name_means(text, board, classes):
    found = xlodds.range_hits("30%", board, (), [text, classes], "o8")
    assert found.combos[text] == found.combos[classes] > 0


def test_the_rows_of_each_game():
    high, hi_lo = (rows(f'=RANGEHITS("AA,KQJT@50","Ks7h4h",,,,"{g}")') for g in ("plo", "plo8"))
    assert hi_lo[: len(high)] == high
    assert [row[0] for row in hi_lo[len(high) :]] == list(EVERY_CLASS[23:27])
    assert sum(share for _, _, share in high[:18]) == pytest.approx(1)
    assert sum(combos for _, combos, _ in high[:18]) == xlodds.combos("AA,KQJT@50", "Ks7h4h", "plo")


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ('=RANGEHITS("AAxx","Ks9h4h")', 'set the argument game to "omaha"'),
        ('=RANGEHITS("AA","",,,,"omaha")', "need a board of 3 to 5 cards"),
        ('=RANGEHITS("AA","Ks9h4h",,,"wrap")', "in holdem, as it is in plo4"),
        ('=RANGEHITS("AA","Ks9h4h",,,"nut low","omaha")', "in plo4, as it is in plo4-hilo"),
        ('=RANGEHITS("AA","Ks9h4h",,,"TPTK","omaha")', "in plo4, as it is in holdem"),
        ('=RANGEHITS("AA","Ks9h4h",,,"warp","omaha")', "did you mean wrap?"),
        ('=RANGEHITS("AA","Ks9h4h",,,"set+, top set:0","omaha")', "would do nothing"),
        ('=RANGEHITS("KsKh","Ks9h4h",,,,"omaha")', "#N/A"),
        ('=RANGEFILTER("AA","Ks9h4h","set","omaha")', "for hold'em and short deck only"),
        ('=RANGEFILTER("AAxx","Ks9h4h","set")', "for hold'em and short deck only"),
    ],
)
def test_what_is_refused(formula, cause):
    assert cause in failure(formula)


def test_python_refuses_to_filter_omaha():
    with pytest.raises(xlodds.UnreadableError, match="not plo4"):
        xlodds.range_filter("AA", "Ks9h4h", "set", "omaha")


def test_the_docs_define_every_class(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "games.md").read_text("utf-8")
    assert [name for name in EVERY_CLASS if f"| {name} |" not in manual] == []
