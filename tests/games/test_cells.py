"""The argument `game` in worksheet functions, and on the command line."""

import json
import subprocess
import sys

import pytest

import xlodds
from tests.study.formulas import column, failure, rows, value
from xlodds.poker.games import read_game
from xlodds.sheet import FUNCTIONS

# On this turn the wrap wins with any of 3 queens, 3 jacks and 3 tens, less the two hearts that give
# the aces a flush: 7 cards of 40. (The ten of hearts and the jack of hearts are those two.)
TURN, ACES, WRAP = '"Kc9h4h2s"', "AhAs5h3d", "QhJdTc7c"
WINS = [[33 / 40], [7 / 40]]


@pytest.mark.parametrize(
    ("name", "typed"),
    {
        "holdem": ["", "Hold'em", "Texas Hold'em"],
        "plo4": ["Omaha", "PLO", "plo 4"],
        "plo4-hilo": ["PLO8", "o8", "Omaha Hi-Lo", "plo4 hi/lo"],
        "plo5-hilo": ["Big O", "big-o"],
        "short-deck": ["6+", "Short Deck", "shortdeck"],
        "short-deck-trips": ["SHORT DECK TRIPS"],
    }.items(),
)
def test_names_of_games(name, typed):
    assert {read_game(text).name for text in typed} == {name}


@pytest.mark.parametrize(
    "hands",
    [
        f'{{"{ACES}";"{WRAP}"}}',
        '{"Ah As 5h 3d","[Qh Jd 10c 7c]"}',
        '{"Ah","As","5h","3d";"Qh","Jd","Tc","7c"}',
        f'{{"Ah","As","5h","3d","";"{WRAP}","","","",""}}',
    ],
)
def test_a_table_of_omaha_hands_needs_no_game(hands):
    assert rows(f'=HANDEQUITY({TURN},{hands},,"win")') == WINS
    assert rows(f'=TABLEEQUITY({hands},{TURN},,"win")') == WINS
    assert value(f"=ODDSCHECK({hands},{TURN})") == "OK"


@pytest.mark.parametrize("game", ["", "omaha"])
def test_every_table_function_plays_omaha(game):
    hero, villain, both, game = f'"{ACES}"', f'"{WRAP}"', f'{{"{ACES}";"{WRAP}"}}', f'"{game}"'
    assert value(f"=EQUITY({hero},{villain},{TURN},,,,,{game})") == 33 / 40
    assert value(f'=HEADSUP({hero},{villain},{TURN},,"win",{game})') == 33 / 40
    assert column(f"=MCEQUITY({hero},{villain},,{TURN},,,,{game})")[0] == pytest.approx(
        0.825, abs=0.003
    )
    assert column(f"=SIDEPOTS({TURN},{both},{{20;20}},,,,,{game})") == pytest.approx([33, 7])
    assert rows(f"=ALLINEV({hero},{villain},{TURN},40,20,,,{game})") == [pytest.approx([0.825, 13])]
    assert value(f"=SUM(NEXTCARD({villain},{hero},{TURN},,,,,{game}))") == 7
    assert value(f'=OUTS({villain},{hero},{TURN},,"cards",{game})') == "Qs Qd Qc Js Jc Ts Td"
    assert column(f'=SHOWDOWN("Kc9h4h2sQs",{both},"winner",{game})') == [False, True]


def test_text_that_reads_as_a_holdem_range_stays_holdem():
    assert value('=EQUITY("AhAs KhKd","random")') == value('=EQUITY("AhAs,KhKd","random")')
    assert value(f'=EQUITY("AhAs 5h3d","{WRAP}",{TURN},,,,,"omaha")') == 33 / 40


def test_hi_lo_offers_the_two_halves():
    """The second hand has a flush, and shares the low with the first."""
    hands, board = '{"Ah2dKcKs";"As2cQdJd";"QsQh9c9s"}', '"3h5c8dKd9d"'
    assert rows(f'=HANDEQUITY({board},{hands},,"equity,win,tie,loss,high,low","o8")') == [
        [0.25, 0, 1, 0, 0, 0.25],
        [0.75, 0, 1, 0, 0.5, 0.25],
        [0, 0, 0, 1, 0, 0],
    ]
    shown = rows(f'=SHOWDOWN({board},{hands},"equity,winner,high,low,description","o8")')
    assert shown[0] == [
        0.25,
        True,
        0,
        0.25,
        "Three of a kind, Kings, Nine-Eight kickers; low 8-5-3-2-A",
    ]
    assert shown[2][:2] == [0, False]
    assert '"high" is not a column' in failure(f'=HANDEQUITY({board},{hands},,"high")')


def test_outs_in_hi_lo_are_cards_that_scoop():
    """A set of nines scoops unless the river gives the other hand a low, and no low is out yet."""
    assert value('=OUTS("9s9dQcJc","AhAd2h3d","4c8sKsKd",,"cards","o8")') == "9h 9c"


def test_ranges_in_other_games():
    assert value('=COMBOS("AA",,"plo")') == 6961
    assert value('=COMBOS({"AAKK",1;"JT98",0.5},,"plo")') == 36 + 128
    assert value('=COMBOS({"AAKK";9876},,"plo")') == 36 + 256
    assert value('=INRANGE("AsAhKsKhQd","AA$ds@25","omaha")') == 0.25
    assert [value(f'=COMBOS("{text}",,"6+")') for text in ("random", "22+", "A2s+")] == [
        630,
        54,
        32,
    ]
    assert value('=COMBOS("10%",,"6+")') == pytest.approx(63 + 6, abs=6)


@pytest.mark.parametrize(
    "formula",
    [
        f'=COMBOS("{ACES}")',
        f'=FINALHANDS("{ACES}")',
        f'=EQUITY("{ACES}","QQ+")',
        f'=HANDEQUITY("",{{"{ACES}";"QsQd"}})',
        f'=HANDNAME("{ACES}",{TURN})',
    ],
)
def test_any_other_omaha_hand_is_refused_with_the_name_of_the_argument(formula):
    assert failure(formula).startswith("#VALUE!")
    assert "argument game" in failure(formula)


def test_game_is_an_argument_of_these_functions():
    names = (
        "HANDEQUITY SHOWDOWN MCEQUITY TABLEEQUITY EQUITY HEADSUP ODDSCHECK SIDEPOTS ALLINEV "
        "NEXTCARD OUTS FINALHANDS COMBOS INRANGE HANDSCORE HANDCATEGORY HANDNAME BESTFIVE "
        "RANGEHITS RANGEFILTER"
    )
    found = {name for name, f in FUNCTIONS.items() if "game" in [p.name for p in f.parameters]}
    assert found == set(names.split())


@pytest.mark.slow
def test_the_command_line():
    command = ["equity", "Ah2dKcKs", "As2cQdJd", "--board=3h5c8dKd9d", "--game=o8", "--json"]
    odds = json.loads(subprocess.check_output([sys.executable, "-m", "xlodds", *command]))
    assert (odds["equity"], odds["high"], odds["low"]) == ([0.25, 0.75], [0, 0.5], [0.25, 0.25])


@pytest.mark.parametrize("game", ["holdem", "plo"])
def test_hands_beside_weights_that_are_all_zero_are_an_empty_range(game):
    assert value(f'=COMBOS({{"AA",0;"KK",0}},,"{game}")') == 0


def test_in_hi_lo_a_win_is_headed_scoop_and_a_tie_part():
    hands, board = ["Ah2dKcKs", "As2cQdJd"], "3h5c8dKd9d"
    for show in "win tie", "scoop part":
        call = f'=HANDEQUITY("{board}", {{"{hands[0]}";"{hands[1]}"}}, , "{show} header", "o8")'
        assert rows(call) == [["Scoop", "Part"], [0, 1], [0, 1]]
    assert str(xlodds.equity(hands, board, game="o8")).split()[2:4] == ["Scoop", "Part"]
