import random
from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import xlodds
from tests.study.formulas import failure, rows, value
from xlodds import UnreadableError
from xlodds.poker.cards import cards_text, read_cards
from xlodds.poker.games import GAMES
from xlodds.poker.hands import COMBOS, combo_index
from xlodds.study.hand_classes import DRAWS, MADE_HANDS, classify

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)
SHAPES = {(2, 1): PAIR, (2, 2): TWO_PAIR, (3, 1): TRIPS, (3, 2): FULL_HOUSE, (4, 1): QUADS}
SHORT_DECKS = "short-deck", "short-deck-trips"


def ranks_of(game):
    return range(4 if game in SHORT_DECKS else 0, 13)


@cache
def runs_of(game):
    ladder = [12, *ranks_of(game)]
    return [set(ladder[low : low + 5]) for low in range(len(ladder) - 4)]


def straight_in(ranks, game):
    return max((place for place, run in enumerate(runs_of(game)) if run <= set(ranks)), default=-1)


def place_of(category, game):
    swaps = {FLUSH: FULL_HOUSE, FULL_HOUSE: FLUSH} if game in SHORT_DECKS else {}
    swaps |= {TRIPS: STRAIGHT, STRAIGHT: TRIPS} if game == "short-deck-trips" else {}
    return swaps.get(category, category)


def five_card_value(cards, game):
    """The category's place in the game's ranking, the category, and the deciding ranks."""
    counts = Counter(card // 4 for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    flush = len({card % 4 for card in cards}) == 1
    category = FLUSH if flush else SHAPES.get((counts[ranks[0]], counts[ranks[1]]), HIGH_CARD)
    if len(ranks) == 5 and (straight := straight_in(ranks, game)) >= 0:
        category, ranks = STRAIGHT_FLUSH if flush else STRAIGHT, [straight]
    return place_of(category, game), category, ranks


def is_below(category, other, game):
    return place_of(category, game) < place_of(other, game)


def made_hand(hand, board, game):
    """The definitions of docs/study.md, one hand at a time."""
    best = max(five_card_value(five, game) for five in combinations(hand + board, 5))
    _, category, ranks = best
    held, shown = [card // 4 for card in hand], sorted({card // 4 for card in board}, reverse=True)
    whole = {
        STRAIGHT_FLUSH: "Straight flush",
        FULL_HOUSE: "Full house",
        FLUSH: "Flush",
        STRAIGHT: "Straight",
    }
    if category in whole:
        plays_the_board = len(board) == 5 and best == five_card_value(board, game)
        return category, "No made hand" if plays_the_board else whole[category]
    if category == QUADS and ranks[0] in held:
        return category, "Four of a kind"
    if category == TRIPS and ranks[0] in held:
        return category, "Set" if held[0] == held[1] else "Trips"
    pairs = [rank for rank in ranks[:category] if rank in held and category in (PAIR, TWO_PAIR)]
    if len(pairs) == 2:
        return category, "Two pair"
    if not pairs:
        return category, "Ace high" if 12 in held and 12 not in shown else "No made hand"
    if pairs[0] >= shown[0]:
        return category, "Overpair" if pairs[0] > shown[0] else "Top pair"
    return category, "Middle pair" if pairs[0] >= shown[1] else "Weak pair"


def by_the_definitions(hand, board, game):
    category, made = made_hand(hand, board, game)
    held, shown = [card // 4 for card in hand], [card // 4 for card in board]
    suits = [sum(card % 4 == own % 4 for card in hand + board) for own in hand]
    fillers = is_below(category, STRAIGHT, game) and sum(
        straight_in([*held, *shown, rank], game) > straight_in([*shown, rank], game)
        for rank in ranks_of(game)
    )
    draws = {
        "Flush draw": is_below(category, FLUSH, game) and 4 in suits,
        "Open-ended": fillers >= 2,
        "Gutshot": fillers == 1,
        "Combo draw": 4 in suits and fillers >= 1,
        "Backdoor flush": is_below(category, FLUSH, game) and 3 in suits and len(board) == 3,
        "Overcards": made in ("Ace high", "No made hand") and min(held) > max(shown),
    }
    return {made} | {draw for draw, holds in draws.items() if holds and len(board) < 5}


def finer_by_the_definitions(hand, board, game):
    classes, category = by_the_definitions(hand, board, game), made_hand(hand, board, game)[0]
    held, shown = [card // 4 for card in hand], [card // 4 for card in board]
    kickers = [
        r for r in ranks_of(game)[::-1] if r not in shown and straight_in([*shown, r], game) < 0
    ]
    place = min((kickers.index(rank) for rank in held if rank in kickers), default=13)
    nut_lengths = [
        sum(card % 4 == own % 4 for card in hand + board)
        for own in hand
        if all(higher in board for higher in range(own + 4, 52, 4))
    ]
    straight_draws = {"Open-ended", "Gutshot"}
    turn = by_the_definitions(hand, board[:4], game) if len(board) == 5 else set()
    missed = is_below(category, STRAIGHT, game) or not classes & set(MADE_HANDS[:7])
    paired = max((rank for rank in held if rank in shown), default=None)
    finer = {
        "TPTK": "Top pair" in classes and place == 0,
        "Good kicker": "Top pair" in classes and place < 3,
        "Weak kicker": "Top pair" in classes and place >= 3,
        "Underpair": "Weak pair" in classes and held[0] == held[1] < min(shown),
        "Bottom pair": classes & {"Middle pair", "Weak pair"} and paired == min(shown),
        "Nut flush": "Flush" in classes and max(nut_lengths, default=0) >= 5,
        "Nut flush draw": "Flush draw" in classes and 4 in nut_lengths,
        "Backdoor straight": len(board) == 3
        and is_below(category, STRAIGHT, game)
        and not classes & straight_draws
        and any(
            straight_in([*held, *shown, *two], game) > straight_in([*shown, *two], game)
            for two in combinations(ranks_of(game), 2)
        ),
        "Missed flush draw": missed and "Flush draw" in turn,
        "Missed straight draw": missed and turn & straight_draws,
        "Air": classes & {"Ace high", "No made hand"}
        and not classes & {"Flush draw", *straight_draws},
    }
    return classes | {name for name, holds in finer.items() if holds}


FINER = (
    *("TPTK", "Good kicker", "Weak kicker", "Underpair", "Bottom pair", "Nut flush"),
    *("Nut flush draw", "Backdoor straight", "Missed flush draw", "Missed straight draw", "Air"),
)


def classes_of(hand, classes, names=MADE_HANDS + DRAWS):
    return {name for name in names if classes[name][combo_index(*hand)]}


BOARDS = {
    "dry": ["Ks9h4h", "As7d2c5h", "Kh9h6cTd2s", "Qh8h7c2hAd"],
    "paired": ["KsKd9h", "9s9dKh4h", "KsKd9h9c4s", "7s7d7h", "7s7d7hKcKs", "7s7d7h7c"],
    "monotone": ["Kh9h4h", "Kh9h4h2h", "Kh9h7h4h3h", "AhKhQhJhTh"],
    "straight": ["9s8d7h", "9s8d7h6c", "9s8d7h6c5s", "Ah2h3h4d", "9h8h7h6h5h"],
    "random": [
        cards_text(np.random.default_rng(size).permutation(52)[:size]) for size in (3, 4, 5)
    ],
}


def check_every_combination(board, game):
    classes, deck = classify(board, GAMES[game]), GAMES[game].deck
    for hand in COMBOS:
        is_live = min(hand) in deck and not set(hand) & set(board)
        expected = finer_by_the_definitions(hand, board, game) if is_live else set()
        found = classes_of(hand, classes, MADE_HANDS + DRAWS + FINER)
        assert found == expected, (cards_text(hand), cards_text(board))


@pytest.mark.slow
@pytest.mark.parametrize("text", [board for boards in BOARDS.values() for board in boards])
def test_every_combination_is_classed_as_the_docs_define(text):
    check_every_combination(read_cards(text), "holdem")


@pytest.mark.slow
@pytest.mark.parametrize("game", SHORT_DECKS)
def test_short_deck_has_the_same_classes_under_its_own_ranking(game):
    source = random.Random(game)
    chosen = ["9s8h6d", "9h8h7h", "9s9d9h8c7c", "As9d8h7c6c", "9s9d8h7h", "KhKsKd9h9s", "Ah8h7h6h"]
    dealt = [tuple(source.sample(range(16, 52), 3 + number % 3)) for number in range(6)]
    for board in [*map(read_cards, chosen), *dealt]:
        check_every_combination(board, game)


def test_short_deck_in_formulas():
    assert ["Straight", 16, 1] in rows('=RANGEHITS("A7","9s8h6d",,,,"short deck")')
    order = [row[0] for row in rows('=RANGEHITS("A7","9s8h6d",,,,"short-deck-trips")')]
    assert order[2:7] == ["Flush", "Full house", "Set", "Trips", "Straight"]
    kept = '=COMBOS(RANGEFILTER("99,A7","9s8h6d","{}","{}"))'
    assert value(kept.format("straight+", "6+")) == 16
    assert value(kept.format("straight+", "6+ trips")) == 19
    assert value(kept.format("set+", "6+ trips")) == 3
    # On this board only AhKh has a flush, and only the nines have a full house.
    kept = '=COMBOS(RANGEFILTER("99,AhKh","9h8h6h6d","{}","{}"))'
    assert [value(kept.format("nut flush+", game)) for game in ("holdem", "6+")] == [4, 1]
    assert [value(kept.format("full house+", game)) for game in ("holdem", "6+")] == [3, 4]
    assert value('=COMBOS(RANGEFILTER("random","9s8h6d","not quads","6+"))') == 33 * 32 / 2
    assert "not in a short deck" in failure('=RANGEFILTER("AA","9s8h2d","set","6+")')
    assert "not in a short deck" in failure('=RANGEHITS("AA","9s8h2d",,,,"6+")')


@pytest.mark.slow
def test_the_average_short_deck_flop():
    """Of the 34 other cards, two make a set, and any two more that are no pair go with one."""
    hits = xlodds.range_hits("99", "", game="short-deck")
    assert hits.share["Set"] == pytest.approx(2 * (32 * 28 / 2) / 5984)
    assert sum(list(hits.share.values())[:14]) == pytest.approx(1)
    straights = xlodds.range_hits("As7d", "", "6c", "straight", "short-deck")
    assert straights.share["straight"] == pytest.approx(4 * 4 * 3 / 5456)  # a 9, an 8 and a live 6


@pytest.mark.parametrize(
    ("hand", "board", "classes"),
    [
        ("AhKh", "Ks9h4h", "Top pair, Flush draw"),
        ("QsQd", "Ks9h4h", "Middle pair"),
        ("8s8d", "Ks9h4h", "Weak pair"),
        ("QhJh", "Ks9h4h", "No made hand, Flush draw, Gutshot, Combo draw"),
        ("AhQc", "Js9h4h", "Ace high, Backdoor flush, Overcards"),
        ("Ac9c", "KsKd9h", "Middle pair"),
        ("AcQc", "KsKd9h", "Ace high"),
        ("AcKc", "KsKd9h", "Trips"),
        ("9c4c", "KsKd9h4s", "Middle pair"),
        ("3c3d", "KsKd9h9c4s", "No made hand"),
        ("AcAd", "7s7d7h", "Full house"),
        ("9c9d", "9s8d7h6c5s", "No made hand"),
        ("Tc2d", "9s8d7h6c5s", "Straight"),
        ("2c2d", "9s8d7h6c", "Weak pair"),
        ("Jc2d", "9s8d7h6c", "No made hand, Gutshot"),
        ("Jc9c", "Ks7hTd", "No made hand, Open-ended"),
        ("AcKd", "QsJh2d", "Ace high, Gutshot, Overcards"),
        ("2h2c", "Kh9h7h4h3h", "No made hand"),
    ],
)
def test_hands_classed_by_eye(hand, board, classes):
    assert classes_of(read_cards(hand), classify(read_cards(board))) == set(classes.split(", "))


def test_the_docs_define_every_class(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "study.md").read_text("utf-8")
    assert [name for name in MADE_HANDS + DRAWS + FINER if f"| {name} |" not in manual] == []


def test_classes_need_a_flop():
    with pytest.raises(UnreadableError, match="3 to 5 cards"):
        classify(read_cards("Ks9h"))
