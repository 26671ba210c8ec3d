"""Arrays, Series and frames give what a list of the same values gives."""

import re
from decimal import Decimal
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import xlodds

STACKS, PRIZES = [5000, 3000, 2000], [50, 30, 20]
PLAYERS, FLOP = ["AhKh", "QQ+", "7c6c"], ["Ks", "9h", "4h"]
CONTAINERS = {
    "tuple": tuple,
    "iterator": iter,
    "array": np.array,
    "Series": lambda values: pd.Series(values, index=[7, 3, 5]),
    "column": pd.DataFrame,
    "row": lambda values: pd.DataFrame([values]),
    "array column": lambda values: np.array(values)[:, None],
    "dictionary values": lambda values: dict(enumerate(values)).values(),
}
CALLS = {
    "icm": lambda hold: xlodds.icm(hold(STACKS), hold(PRIZES)),
    "equity": lambda hold: xlodds.equity(hold(PLAYERS), hold(FLOP)),
    "heads_up": lambda hold: xlodds.heads_up("JsJd", hold(PLAYERS), FLOP),
    "payouts": lambda hold: xlodds.all_in_payouts(FLOP, hold(PLAYERS), hold(STACKS)),
    "prizes": lambda hold: xlodds.all_in_icm(FLOP, PLAYERS, hold(STACKS), PRIZES, hold([0, 1, 2])),
    "final_hands": lambda hold: xlodds.final_hands("AA", hold(["2c 3c", "4c", "Ah"]), (), "flop"),
}


@pytest.mark.parametrize("hold", CONTAINERS.values(), ids=CONTAINERS)
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_every_container_gives_what_a_list_gives(call, hold):
    assert call(hold) == call(list)


@pytest.mark.parametrize("hold", [set, lambda values: dict(enumerate(values, 1))])
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_sets_and_dictionaries_are_refused(call, hold):
    with pytest.raises(xlodds.UnreadableError, match=r"not a (set|dictionary)"):
        call(hold)


def test_sets_work_where_order_does_not_matter():
    assert xlodds.equity(PLAYERS, set(FLOP), {"2c"}) == xlodds.equity(PLAYERS, FLOP, "2c")
    assert xlodds.outs("AhKh", {"QsQd"}, "2h7h9c").count == 15


def test_a_frame_of_all_ins_is_read_by_its_column_names():
    row = {"invested": 100, "pot": 200, "hero": "AhKh", "villains": "QsQd", "board": "Ks9h4h"}
    assert xlodds.all_in_ev(pd.DataFrame([row])).profit == pytest.approx(200 * 937 / 990 - 100)


@pytest.mark.parametrize("number", [np.int8, np.uint8, np.float16, np.float32, Decimal])
def test_every_type_of_number_gives_what_a_float_gives(number):
    def results(kind):
        pot, bet = kind(100), kind(90)
        return (
            xlodds.shove_ev("AhKh", "15%", "QQ+", pot, bet, FLOP, kind(10)),
            xlodds.call_ev(0.3, pot, bet),
            xlodds.pot_odds(pot, bet),
            xlodds.bot_action("tight", "AhKh", "", pot, bet, kind(120), 0.5),
            xlodds.all_in_ev([xlodds.AllIn("AhKh", "QsQd", FLOP, kind(120), kind(64))]),
        )

    assert results(number) == results(float)


def test_text_is_not_taken_for_a_number_or_for_true():
    with pytest.raises(xlodds.UnreadableError, match="pot must be a number"):
        xlodds.pot_odds("150", 50)
    spot = ("xena", "7h2c", "", 30, 20, 1000, 20)  # it shoves anything if nobody has raised
    assert xlodds.bot_action(*spot, raised="False").action == "raise"
    assert xlodds.bot_action(*spot, raised=np.True_).action == "fold"


heads_up_solve = cache(lambda: xlodds.push_ranges([10, 10], [0.5, 1]))

RESULTS = {
    "Odds": (lambda: xlodds.equity(["AhKh", "QsQd"], FLOP), "Win", 937 / 990),
    "Showdown": (lambda: xlodds.showdown("Ks9h4h2c2d", ["AhKh", "QsQd"]), "Equity", 1),
    "HandCounts": (lambda: xlodds.hand_counts(5, trials=10), "Count", 4),
    "Matchup": (lambda: xlodds.matchup("22", "22"), "Probability", 8917 / 428076),
    "StartingHands": (xlodds.starting_hands, "Hand", "AA"),
    "Settlement": (lambda: xlodds.all_in_payouts(FLOP, ["AhKh", "QsQd"], [495] * 2), "Net", 442),
    "PrizeEquities": (lambda: xlodds.icm([3, 1], [100]), "Equity", 75),
    "Outs": (lambda: xlodds.outs("AhKh", "QsQd", "2h7h9c"), "Outs", 15),
    "Shove": (lambda: xlodds.shove_ev("AA", "KK", "none", 7, 20), "Gain", 7),
    "Session": (lambda: xlodds.all_in_ev([("AhKh", "QsQd", FLOP, 990, 0)]), "Profit", 937),
    "PushFold": (lambda: xlodds.push_fold(10), "Push", 1),
    "BlindGame": (lambda: xlodds.blind_game(2), "Hand", "AA"),
    "RangeHits": (lambda: xlodds.range_hits("AK", FLOP, (), "TPTK"), "Combos", 12),
    "FinalHands": (lambda: xlodds.final_hands("AhKh", "QhJhTh"), "Probability", 1),
    "EquityGrid": (lambda: xlodds.next_card("AhKh", "QsQd", "Ks9h4h2c"), "Card", "As"),
    "ComboEquities": (lambda: xlodds.combo_equity("AhKh", "QsQd", FLOP), "Equity", 937 / 990),
    "FlopReport": (lambda: xlodds.flop_report("AA", "KK", "pairing"), "Flop", "Unpaired"),
    "PushRanges": (heads_up_solve, "Position", "SB"),
    "PushChart": (lambda: heads_up_solve().chart("SB"), "Frequency", 1),
    "Standings": (lambda: xlodds.tournament(["tight", "caller"], 1), "Strategy", "tight"),
}


@pytest.mark.parametrize(("result", "title", "first"), RESULTS.values(), ids=RESULTS)
def test_a_result_converts_to_a_frame(result, title, first):
    assert result().to_frame()[title][0] == pytest.approx(first)


def test_those_are_all_the_results_that_print_as_a_table():
    sources = (path.read_text("utf-8") for path in Path(xlodds.__file__).parent.rglob("*.py"))
    printed = re.findall(r"repr=False\)\nclass (\w+)", "".join(sources))
    assert set(printed) == set(RESULTS)


def test_a_grid_holds_numbers_or_blanks():
    grid = np.full((13, 13), np.nan)
    grid[0, 0] = 0.5
    assert xlodds.combos(grid) == 3
    with pytest.raises(xlodds.UnreadableError, match="must hold numbers"):
        xlodds.combos([["AA"] * 13] * 13)


def test_an_amount_too_large_for_a_float_is_refused():
    with pytest.raises(xlodds.LimitError):
        xlodds.icm([1, 10**400], [1])
