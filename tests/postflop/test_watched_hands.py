"""A watched hand has an EV wherever it could be held, and changes nobody's play."""

import pytest

import xlodds
from tests.postflop.cells import TOY, block, table
from tests.postflop.slow_game import SlowGame

EVS = "hand weight equity ev frequencies evs"


def test_a_hand_outside_the_range():
    spot = block(TOY | {"Stack": 10, "Bets": "allin", "Watch": "QQ, 44"})
    # Kings call half the time, so a set wins 10 or 20. It is in neither range.
    row = table(spot, "", "combo", EVS)["QhQd"]
    assert (row["Weight"], row["Equity"], row["check"], row["allin"]) == (0, 1, None, None)
    assert row["EV"] == row["EV of allin"] == pytest.approx(15, abs=0.05)
    assert table(spot, "allin", "combo", EVS)["QhQd"]["EV of call"] == 20
    assert "QsQh" not in table(spot, "", "combo")  # which the board blocks


def test_a_hand_that_has_left_the_range():
    spot = block(TOY | {"Stack": 10, "Bets": "allin", "IP": "KK, 88", "Watch": "AA"})
    row = table(spot, "check, allin", "combo", EVS)["AhAd"]
    assert (row["Weight"], row["EV of fold"], row["EV of call"]) == (0, 0, 20)


@pytest.mark.parametrize("hand", ["AhKh", "6s5s", "Td9d"])
def test_its_ev_is_that_of_a_slow_best_response(hand):
    ranges, board = ("QQ+,AQs,76s,JTs", "99-77,AQ,KQs,65s"), "Qs8s3d4h2c"
    spot = {"OOP": ranges[0], "IP": ranges[1], "Board": board, "Pot": 10, "Stack": 30}
    spot = block(spot | {"Bets": "50%", "Raises": "allin", "Watch": hand})

    def strategy(line):
        return table(spot, ",".join(line), "combo", "hand frequencies")

    villain = dict.fromkeys(xlodds.read_range(ranges[1]), 1)
    slow = SlowGame([{hand: 1}, villain], board, 10, 30, 0.5, strategy, {})
    assert table(spot, "", "combo")[hand]["EV"] == pytest.approx(slow.ev(0, True), abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize("method", ["quick", "full"])
def test_on_a_flop_and_after_solving_on(method):
    spot = {"OOP": "QQ+,AK", "IP": "JJ-99,AQs", "Board": "Js7s2d", "Pot": 10, "Stack": 12}
    spot |= {"Bets": "50%", "Raises": "allin", "Method": method}
    plain, watching = block(spot), block(spot | {"Watch": "65s"})
    for player, row in table(plain, "", "player").items():
        assert table(watching, "", "player")[player]["EV"] == pytest.approx(row["EV"], abs=0.02)
    for line, board in ("b50 r", "Js7s2d"), ("x x 8c b50 r", "Js7s2d8c"):
        villain = xlodds.solve(*list(spot.values())[:5], "50%", "allin", method=method, watch="65s")
        equity = xlodds.equity(["6s5s", villain.at(line).range("IP")], board).equity[0]
        row = table(watching, line, "combo", EVS)["6s5s"]
        assert row["Equity"] == pytest.approx(equity)
        assert row["EV of call"] == pytest.approx(34 * equity - 7, abs=0.01)
