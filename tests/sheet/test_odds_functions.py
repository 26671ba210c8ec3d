import random

import pytest

import xlodds
from tests import oracle
from xlodds.sheet import FUNCTIONS, ErrorValue, error_log

NA, VALUE, NUM = ErrorValue.NA, ErrorValue.VALUE, ErrorValue.NUM


def cells(formula):
    return [list(row) for row in xlodds.evaluate(formula).cells]


def test_showdown():
    rows = cells('=SHOWDOWN("Ts 7s 4h 3h 2h",{"3c2c";"3d2d";"3h2h";"5c4c"})')
    assert [row[:3] for row in rows] == [
        [33622016, 0.5, True],
        [33622016, 0.5, True],
        [NA, NA, NA],
        [16942384, 0, False],
    ]


def test_a_hand_that_repeats_the_board_leaves_its_other_card_in_the_deck():
    """Queens need one of two queens among 44 cards, and Qc is one of them."""
    rows = cells('=HANDEQUITY("Ks9h4d2c",{"KsQc";"AhKh";"QsQd"},,"win")')
    assert rows == [[NA], [42 / 44], [2 / 44]]


def test_show_picks_and_titles_columns():
    rows = cells('=TABLEEQUITY({"AhKh";"QsQd"},"Ks9h4d2c",,"Loss, method header")')
    assert rows == [["Loss", "Method"], [2 / 44, "exact"], [42 / 44, "exact"]]
    header, first, _ = cells('=MCEQUITY("AA","KK",0,,,"all header")')
    assert header == ["Equity", "Win", "Tie", "Loss", "StdErr", "Trials", "Method"]
    assert first[5:] == [1_000_000, "simulated"]
    assert cells('=STARTINGHANDS(1,"cumulative share, hand")')[-1] == [1, "32o"]


def test_the_sheet_gives_what_python_gives():
    odds = xlodds.equity(["AK", "QQ", "random"], "2c3d", "5h", trials=5000, seed=3)
    expected = [[share] for share in odds.equity]
    assert cells('=MCEQUITY("AK",{"QQ";"random"},5000,"2c3d","5h","equity",3)') == expected
    assert cells('=TABLEEQUITY({"AK";"QQ";"random"},"2c3d","5h","equity",5000,3)') == expected
    assert cells('=EQUITY("AK",{"QQ";"random"},"2c3d","5h","stderr",5000,3)') == [[odds.stderr[0]]]


def test_heads_up_row_by_row():
    rows = cells('=HEADSUP("AhKh",{"QsQd";"AhQd";"";"KdKc"},"Ks9h4d2c",,"equity")')
    assert rows == [[42 / 44], [NA], [None], [0]]


def test_matchups():
    assert cells('=MATCHUP(22,"22")')[0] == [71336 / 3424608, "8917/428076"]
    table = cells('=MATCHUPTABLE("tie")')
    assert (len(table), len(table[0]), table[0][-1], table[-1][0]) == (170, 170, "22", "22")
    assert table[-1][-1] == 3281936 / 3424608


def test_hand_counts():
    assert cells("=HANDCOUNTS()")[0] == ["Royal flush", 4, 4 / 2598960]
    assert [len(row) for row in cells("=HANDCOUNTS(6,1000)")] == [5] * 10


@pytest.mark.parametrize(
    ("formula", "error", "cause"),
    [
        ('=HANDEQUITY("",{"AhKh";"AhQd"})', NA, "Ah is both"),
        ('=HANDEQUITY("",{"AhKh";""})', NA, "two players"),
        ('=HANDEQUITY("",{"AhKh";"QQ"})', VALUE, 'hands: seat 2: Cannot read "QQ"'),
        ('=HANDEQUITY("Ks9h4x",{"AhKh";"QsQd"})', VALUE, 'board: Cannot read "4x"'),
        ('=HANDEQUITY(1/0,{"AhKh";"QsQd"})', ErrorValue.DIV0, "holds #DIV/0!"),
        ('=HANDEQUITY("",{"AhKh";"QsQd"},,"equty")', VALUE, '"equty" is not a column'),
        ('=SHOWDOWN("Ks9h4h","AhKh")', VALUE, "five board cards"),
        ('=EQUITY("",{"AA";"KK"})', NA, "holds no hand"),
        ('=HEADSUP("AhKh","QQ","Ah2c3c")', NA, "Ah is both"),
        ('=MCEQUITY("AA","KK",1E12)', NUM, "100,000,000,000"),
        ('=TABLEEQUITY({"any";"any";"any";"any"},,,,"exact")', NUM, "simulate instead"),
        ('=HANDRANK("AhKh","Ah2c3c")', NA, "Ah is both"),
        ('=HANDRANK("AhKh")', VALUE, "five to seven"),
        ("=HANDCOUNTS(8)", NUM, "from 5 to 7"),
        ("=DEAL(2.5)", NUM, "whole number"),
        ('=RANGETEXT("AA","pio")', VALUE, "not a style"),
    ],
)
def test_errors_have_the_right_value_and_a_cause(formula, error, cause):
    answer = xlodds.evaluate(formula)
    assert [list(row) for row in answer.cells] == [[error]]
    assert cause in answer.causes[0]
    latest = FUNCTIONS["ODDSERRORS"]().cells[0]
    assert (latest[0], latest[2]) == (formula[1:].partition("(")[0], answer.causes[0])


def test_oddscheck():
    assert cells('=ODDSCHECK({"AA";"KK"},"2c3c4c")') == [["OK"]]
    assert '3 seats of "AA"' in cells('=ODDSCHECK({"AA";"AA";"AA"})')[0][0]
    assert "holds #N/A" in cells('=ODDSCHECK({"AA";"KK"},NA())')[0][0]


def test_lists_past_the_limit_are_refused():
    assert FUNCTIONS["SHOWDOWN"]("Ts7s4h3h2h", [["AhKh"]] * 100_001).cells == ((NUM,),)
    assert FUNCTIONS["TABLEEQUITY"]([["random"]] * 24).cells == ((NUM,),)


def test_the_last_hand_left_still_needs_cards_for_a_board():
    dead = [rank + suit for rank in "23456789TJQK" for suit in "cdhs"]
    answer = FUNCTIONS["HANDEQUITY"](None, [["AhAd"], ["2c2d"]], [dead])
    assert answer.cells == ((ErrorValue.NA,),)
    assert "deck is too small" in answer.causes[0]


def test_oddscheck_adds_nothing_to_the_error_log():
    before = FUNCTIONS["ODDSERRORS"]().cells
    assert "Cannot read" in cells('=ODDSCHECK({"AA";"only checked"})')[0][0]
    assert FUNCTIONS["ODDSERRORS"]().cells == before


def test_oddserrors_explains_the_call_that_it_is_given_and_no_other():
    own = xlodds.evaluate('=EQUITY("AhKh","AhQd")').causes[0]
    cells('=COMBOS("another cell")')
    assert cells('=ODDSERRORS(,,"equity","AhKh","AhQd")') == [["EQUITY", '"AhKh", "AhQd"', own]]
    assert cells('=ODDSERRORS(,"cause","EQUITY","AhKh","QsQd","Ks9h4h2c")') == [["No errors"]]
    assert "holds #N/A" in cells('=ODDSERRORS(,"cause","COMBOS",NA())')[0][0]
    assert "not a function" in cells('=ODDSERRORS(,"cause","EQUITY(A1,B1)")')[0][0]
    assert "another cell" in cells('=ODDSERRORS(,"cause")')[0][0]


def test_oddserrors_passes_on_every_argument_of_the_longest_function():
    count = max(len(each.parameters) for name, each in FUNCTIONS.items() if name != "ODDSERRORS")
    texts = [f"text {number}" for number in range(count)]
    [[inputs]] = FUNCTIONS["ODDSERRORS"](None, "inputs", "COMBOS", *texts).cells
    assert inputs == ", ".join(f'"{text}"' for text in texts)


def test_oddserrors_shows_the_columns_asked_for(monkeypatch):
    monkeypatch.setattr(error_log, "_log", [])
    assert cells('=ODDSERRORS(,"cause")') == [["No errors"]]
    assert cells("=ODDSERRORS()") == [["No errors", None, None]]
    first, second = (xlodds.evaluate(f'=COMBOS("{text}")').causes[0] for text in ("one", "two"))
    assert cells('=ODDSERRORS(ISERROR(1/0),"cause")') == [[second], [first]]
    titled = cells('=ODDSERRORS(,"inputs, function, header")')
    assert titled[:2] == [["Inputs", "Function"], ['"two"', "COMBOS"]]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["holdem", "short-deck", "plo4-hilo"])
def test_known_hands_get_what_a_whole_table_gets(game):
    """HANDEQUITY takes shortcuts. Some of these deals repeat a card, or run out of cards."""
    source, size = random.Random(game), 4 if "plo" in game else 2
    for _ in range(150):
        deck = source.sample(oracle.DECK[15 if "short" in game else 0 :], 37)
        board, dead = deck[: source.choice([3, 4, 5])], deck[5 : source.choice([5, 6, 29])]
        hands = ["".join(source.sample(deck[29:], size)) for _ in range(source.choice([2, 2, 3]))]
        arguments = "".join(board), [hands], "".join(dead), "all", game
        found = FUNCTIONS["HANDEQUITY"](*arguments)
        table = FUNCTIONS["TABLEEQUITY"](
            [hands], arguments[0], arguments[2], "all", "exact", 0, game
        )
        assert found.cells == table.cells, arguments
