import pytest

import xlodds
from xlodds.poker.cards import cards_text, read_board, read_cards, read_hand


@pytest.mark.parametrize(
    "typed",
    [
        "AhTdKs",
        "AH TD KS",
        "ah10dks",
        "A♥ 10♦ K♠",
        "A♡T♢K♤",
        "A♥\ufe0f T♦\ufe0f K♠\ufe0e",
        "Ah,Td, Ks",
        "Ah-Td–Ks",
        "Ah|Td\r\nKs",
        "[Ah Td] [Ks]",
        "\u00a0Ah\u00a0Td\tKs ",
        "\"Ah\" 'Td' “Ks”",
        "\ufeffAh\u200bTdKs",
        ["Ah", "", "Td Ks"],
    ],
)
def test_cards_as_people_type_them(typed):
    assert cards_text(read_cards(typed)) == "AhTdKs"


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        (read_cards, "AhKx", '"Kx" in "AhKx"'),
        (read_cards, "1h", '"1h"'),
        (read_cards, "AK", '"AK"'),
        (read_cards, "Ak\u017f", "Cannot read"),
        (read_cards, "7h7H", "7h appears twice"),
        (read_cards, [52], "not a card"),
        (read_cards, [1.0], "not a card"),
        (read_board, None, "as text"),
        (xlodds.read_range, 22, "as text"),
        (xlodds.deal, "5", "count must be a number"),
        (read_hand, "AhKhQh", "has 3"),
        (read_board, "2c3c4c5c6c7c", "has 6"),
    ],
)
def test_bad_cards_name_the_cause(read, typed, cause):
    with pytest.raises(xlodds.UnreadableError, match=cause):
        read(typed)


@pytest.mark.parametrize(("hand", "name"), [("AhKd", "AKo"), ("2s7s", "72s"), ("10c10d", "TT")])
def test_hand_class(hand, name):
    assert xlodds.hand_class(hand) == name


def test_a_deal_is_the_deck_without_its_dead_cards():
    cards = xlodds.deal(50, dead="AhKh", seed=3)
    assert len(set(cards)) == 50
    assert not {"Ah", "Kh"} & set(cards)
    assert cards == xlodds.deal(50, dead="AhKh", seed=3) != xlodds.deal(50, "AhKh", -3)
    with pytest.raises(xlodds.ImpossibleDealError, match="the 50 that are left"):
        xlodds.deal(51, dead="AhKh")


@pytest.mark.slow
def test_neighbouring_seeds_deal_evenly():
    """Chi-squared with 51 degrees of freedom passes 114 once in a million."""
    firsts = [xlodds.deal(1, seed=seed)[0] for seed in range(2600)]
    assert len(set(firsts)) == 52
    assert sum((firsts.count(card) - 50) ** 2 / 50 for card in set(firsts)) < 114
