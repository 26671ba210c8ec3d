"""The quick method, beside full solves and bounds on the true EVs."""

import json
import math

import numpy as np
import pytest

import xlodds
from tests.postflop.cells import block, call, failure, padded, table

pytestmark = pytest.mark.slow

FLOP = "TT+,AQs+,AK,76s,A5s:0.5", "JJ-66,AQs-ATs,KQs,JTs,T9s:0.3", "Ks9h4h", 10, 25
TURN_BETS = "x x * b", "b c * b", "x b c * b"
CELLS = dict(zip(["OOP", "IP", "Board", "Pot", "Stack"], FLOP, strict=True)) | {"Method": "quick"}


def both(*spot, **options):
    return [xlodds.solve(*spot, method=method, **options) for method in ("quick", "full")]


@pytest.mark.parametrize("board", ["Ks9h4h", "7s7d7c", "Th8h2h"])
def test_with_no_betting_on_the_river_it_is_exact(board):
    """Every decision is locked, so the two methods play alike and only their sums can differ."""
    locks = [("", "", "bet", 0.5), ("b", "", "fold", 0.3), ("b c *", "", "bet", 0.4)]
    locks += [("b c * b", "", "fold", 0.5)]
    sizes = {"": "none", "oop flop": "50%", "oop turn": "allin"}
    locks += [("x x *", "", "check", 1)]
    options = {"bets": sizes, "raises": "none", "locks": locks, "rake": 0.05, "rake_cap": 2}
    quick, full = both(*FLOP[:2], board, 10, 25, **options)
    assert quick.ev == pytest.approx(full.ev, abs=1e-4)


@pytest.mark.parametrize(
    "options",
    [{"rake": 0.1, "rake_cap": 4}, {"locks": [(line, "", "fold", 0.8) for line in TURN_BETS]}],
)
def test_rake_and_a_turn_lock_move_the_evs_as_in_a_full_solve(options):
    quick, full = both(*FLOP, raises="allin", accuracy=0.002, **options)
    assert quick.ev == pytest.approx(full.ev, abs=0.005 * 10)
    plain = xlodds.solve(*FLOP, raises="allin", method="quick")
    assert abs(quick.ev[0] - plain.ev[0]) > 0.01 * 10


@pytest.mark.parametrize("name", ["F1", "DRY", "CON", "MONO"])
def test_the_ev_is_near_its_true_bounds(shared_data, name):
    lines = (shared_data / "quick-flops.jsonl").read_text().splitlines()
    (spot,) = (each for each in map(json.loads, lines) if each["id"] == name)
    oop = table(padded([*spot["spot"], ["Method", "quick"]]), "", "player")["OOP"]["EV"]
    (least, most), pot = spot["oop_ev_between"], dict(spot["spot"])["Pot"]
    assert least - 0.005 * pot <= oop <= most + 0.005 * pot


def test_a_turn_is_solved_in_full_from_the_ranges_that_arrive():
    solved = xlodds.solve(*FLOP, method="quick")
    ranges = [solved.at("b c").range(player) for player in ("OOP", "IP")]
    turn = xlodds.solve(*ranges, FLOP[2] + "2c", 25, 17.5)
    players = solved.at("b c 2c").by("player").to_frame()
    assert players["EV"].tolist() == pytest.approx(turn.ev, abs=0.005 * 25)
    assert (players["Deviation"] <= 0.01 * 25).all()


def test_the_cards_after_an_all_in_are_dealt_out():
    solved = xlodds.solve("AsAh", "KsKh", "Qs9d7c", 10, 5, method="quick")
    rivers = solved.at("allin call 2h").by("card").to_frame().set_index("Card")["OOP EV"]
    assert (rivers["Kd"], rivers["3c"]) == pytest.approx((0, 20), abs=1e-3)


def test_it_says_which_method_it_was_and_gives_no_exploitability():
    quick = xlodds.solve(*FLOP, method="quick")
    assert (quick.method, quick.converged, math.isnan(quick.exploitability)) == (
        "quick",
        True,
        True,
    )
    assert "xploitability" not in repr(quick)
    assert call("SOLVE", block(CELLS), "", "player", "method deviation")[0] == ["quick", None]
    turn = block(CELLS | {"Board": "Ks9h4h2c"})
    assert call("SOLVE", turn, "", "player", "method")[0] == ["full"]


def test_what_it_cannot_do_is_refused():
    assert "use the method full" in failure("SOLVE", block(CELLS, ["x x * x x *", "", "check", 1]))
    stays = block(CELLS | {"Locked player": "stays"}, ["", "", "check", 1])
    assert "use the method full" in failure("SOLVE", stays)


def test_any_number_of_threads_gives_the_same_bits():
    one, three = (xlodds.solve(*FLOP, method="quick", threads=threads) for threads in (1, 3))
    assert np.array_equal(one._solved.strategy.averages, three._solved.strategy.averages)
