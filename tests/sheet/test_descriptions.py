"""What the Function Wizard says of a function, and what the function says when given Omaha."""

import pytest

import xlodds
from tests.study.formulas import failure
from xlodds.sheet import FUNCTIONS
from xlodds.sheet.descriptions import for_wizard

NEED_NO_GAME = {"POTODDS", "CALLEV", "ICM", "DEAL", "ODDSERRORS"}
ONE_CELL_UNLESS_ASKED = {"EQUITY", "SHOVEEV", "BLINDGAME"}


@pytest.mark.slow
@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_a_function_that_gives_a_table_says_how_to_enter_it(function):
    cells = xlodds.evaluate(function.example).cells
    if len(cells) * len(cells[0]) > 1 or function.name in ONE_CELL_UNLESS_ASKED:
        assert "a table" in function.summary
        assert "Ctrl+Shift+Enter" in function.summary


@pytest.mark.parametrize("name", ["POTODDS", "RANGEFILTER", "HANDSCORE", "ODDSCHECK"])
def test_a_function_that_gives_one_value_does_not(name):
    assert "Ctrl" not in FUNCTIONS[name].summary


def test_a_long_summary_makes_room_for_the_notes_by_whole_sentences():
    first, second = f"A{'a' * 150} of 0.5 or so.", f"B{'b' * 70}."
    assert for_wizard(f"{first} {second}", "", "Note.") == f"{first} {second} Note."
    assert for_wizard(f"{first} {second}", "A much longer note.") == f"{first} A much longer note."


def test_a_function_with_no_game_says_that_it_is_for_holdem():
    for name, function in FUNCTIONS.items():
        any_game = name in NEED_NO_GAME or "game" in [each.name for each in function.parameters]
        assert ("Hold'em only." in function.summary) != any_game, name


@pytest.mark.parametrize("hands", ["AhAsKhKd", "AAxx", "AA$ds,KK**", "JT98", "A[2,3]", "AKQJT"])
@pytest.mark.parametrize(
    "formula",
    [
        'RANGEGRID("{}")',
        'RANGEJOIN({{"AA";"{}"}})',
        'FLOPREPORT("AA","{}")',
        'EQUITYGRID({{"KK";"{}"}})',
        'SHOVEEV("AA","KK","{}",1,1)',
        'ALLINICM("",{{"{}";"QQ"}},{{1;1}},1)',
        'HANDCLASS("{}")',
        'PUSHRANGES({{5;5}},{{1,2}},,,{{"SB","","{}"}})',
        'PUSHCHART({{5;5}},{{1,2}},"SB",,,,{{"SB","","{}"}})',
    ],
)
def test_omaha_notation_is_told_that_a_function_is_for_holdem(formula, hands):
    cause = failure("=" + formula.format(hands))
    assert cause.startswith("#VALUE!")
    assert f"{formula.partition('(')[0]} is for hold'em only." in cause
    assert "argument game" not in cause


def test_a_long_list_is_judged_by_its_start():
    (cause,) = FUNCTIONS["RANGEGRID"]("AA$ds,KQJT," * 1000).causes
    assert "RANGEGRID is for hold'em only." in cause


def test_eight_cards_are_told_so_too():
    assert "HANDRANK is for hold'em only." in failure('=HANDRANK("AhAsKhKd","2c3c4d9s")')


def test_where_there_is_a_game_omaha_notation_is_told_to_name_it():
    assert 'set the argument game to "omaha"' in failure('=COMBOS("AA$ds")')


@pytest.mark.parametrize("formula", ['=RANGEGRID("QQ++,AKx7")', '=RANGETOP("AA",1,"KK","AAxx")'])
def test_other_mistakes_hear_nothing_of_omaha(formula):
    assert "Omaha" not in failure(formula)
