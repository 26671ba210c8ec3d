"""ICM after the flop, against a slow ICM that shares no code with the solver."""

import pickle
import random
from functools import cache

import numpy as np
import pytest

import xlodds
from tests.postflop.cells import TOY, block, call, failure, frequencies, padded, table
from tests.postflop.slow_game import FinalTable, SlowGame
from tests.postflop.test_equilibrium import one_solve, whole  # noqa: F401
from tests.postflop.test_every_line import IP, OOP, decisions
from xlodds.sheet import spot_cells
from xlodds.solvers.postflop import cfr
from xlodds.solvers.postflop.reader import read_spot

BUBBLE = FinalTable(10, (22, 40), (8, 15), (500, 300, 200))
IN_THE_MONEY = FinalTable(10, (35, 10), (8, 60), (500, 300, 200, 120, 70))
SATELLITE = FinalTable(10, (25, 14), (6, 12, 20), (100, 100, 100, 100))
TABLES = pytest.mark.parametrize(
    "final", [BUBBLE, IN_THE_MONEY, SATELLITE], ids=["bubble", "in the money", "satellite"]
)
TIES = "AK,QQ,A5s,76s", "AK,AQs,JJ,A4s,76s", "As9h4h"  # ranges and a flop with many split pots


def arguments(final):
    return {"pot": final.pot, "stack": final.stacks, "prizes": final.prizes, "others": final.others}


def labels(final):
    lists = {"Prizes": final.prizes, "Others": final.others}
    return {
        "Pot": final.pot,
        "Stack": None,
        "OOP stack": final.stacks[0],
        "IP stack": final.stacks[1],
        **{label: ", ".join(map(str, amounts)) for label, amounts in lists.items()},
    }


@pytest.mark.parametrize("seed", range(8))
def test_each_ending_pays_the_icm_of_all_the_stacks(seed):
    source = random.Random(seed)
    stacks = [round(10 ** source.uniform(0, 2), 1) for _ in range(source.randint(3, 9))]
    paid = sorted(source.sample(range(1, 1000), source.randint(1, len(stacks))), reverse=True)
    final = FinalTable(7.3, tuple(stacks[:2]), tuple(stacks[2:]), tuple(paid))
    spot = read_spot("AA", "KK", "Qs9d7c", **arguments(final))
    for matched in np.array([0, 0.4, 0.999, 1]) * min(final.stacks):
        for player in 0, 1:
            slow = [final.gain(player, chips) for chips in (7.3 + matched, 3.65, -matched)]
            assert spot.paid(matched, player) == pytest.approx(slow, abs=1e-8)


def test_in_a_field_of_equal_stacks_each_has_an_equal_share():
    """The winner of the pot has as much as each of 199 others, and the loser busts unpaid."""
    prizes = [1000 / place for place in range(1, 151)]
    spot = read_spot("AA", "KK", "Qs9d7c", 10, (20, 20), prizes=prizes, others="199x50")
    assert spot.swing(0) == pytest.approx(sum(prizes) / 200, rel=1e-10)


@pytest.mark.slow
@TABLES
@pytest.mark.parametrize("bet", [5, 100])
def test_nuts_and_air_against_a_bluff_catcher(final, bet):
    """Each player's frequency makes the other's bluff or call worth what giving up is."""
    sizes = {"OOP bets": bet / 10 if bet < 10 else "allin", "IP bets": "none", "Raises": "none"}
    spot, bet = block(TOY | labels(final) | sizes | {"Accuracy": 0.00002}), min(bet, *final.stacks)
    bluffs = -final.gain(1, -bet) / final.gain(1, 10 + bet)
    calls = final.gain(0, 10) / (final.gain(0, 10) - final.gain(0, -bet))
    if bluffs > 1:  # there is too little air to make a call pay
        bluffs, calls = 1, 0
    assert abs(bluffs - bet / (10 + bet)) + abs(calls - 10 / (10 + bet)) > 0.02  # unlike chips
    hands = table(spot, "", "combo", "hand bet ev")
    assert (hands["AsAh"]["bet"], hands["3s3h"]["bet"]) == pytest.approx((1, bluffs), abs=0.003)
    assert frequencies(spot, "bet")["call"] == pytest.approx(calls, abs=0.003)
    nuts = calls * final.gain(0, 10 + bet) + (1 - calls) * final.gain(0, 10)
    assert hands["AsAh"]["EV"] == pytest.approx(nuts, rel=0.003)
    assert table(spot, "bet", "combo", "hand evs")["KsKh"]["EV of fold"] == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "method", "line"), [("2c7d", "full", "x b"), ("2c", "full", "b"), ("", "quick", "b")]
)
def test_a_winner_takes_all_prize_gives_the_chip_solution(board, method, line):
    """The 100 chips in play are worth 3 each."""
    spot = *TIES[:2], TIES[2] + board, 10
    chips = xlodds.solve(*spot, 22, raises="allin", method=method)
    money = xlodds.solve(*spot, (22, 40), raises="allin", method=method, prizes=300, others=[8, 20])
    assert money.ev == pytest.approx(3 * np.array(chips.ev), abs=0.005)
    assert money.exploitability == pytest.approx(chips.exploitability, abs=2e-4, nan_ok=True)
    for at in "", line:
        in_chips, in_money = (each.at(at).to_frame()["Frequency"] for each in (chips, money))
        assert in_money.tolist() == pytest.approx(in_chips.tolist(), abs=0.01)


@pytest.mark.slow
@pytest.mark.usefixtures("one_solve")
@pytest.mark.parametrize("final", [BUBBLE, IN_THE_MONEY], ids=["OOP can bust", "IP can bust"])
def test_a_slow_best_response_on_a_turn_with_unequal_stacks_and_other_players(final):
    ranges, board = whole("99,AQs,65s,A4s", "AQs,JTs,88"), "Qs9d7s4d"
    solved = xlodds.solve(
        *map(",".join, ranges), board, **arguments(final), raises="allin", accuracy=0.01
    )
    slow = SlowGame(ranges, board, 10, min(final.stacks), 0.75, shown(solved), {}, table=final)
    shares = []
    for player, row in enumerate(solved.at().by("player").to_frame().itertuples()):
        ev, pot = slow.ev(player), final.gain(player, 10)
        gain = slow.ev(player, responds=True) - ev
        assert (row.EV, row.Deviation) == pytest.approx((ev, gain), abs=2e-5 * pot)
        shares.append(gain / pot)
    assert 0.001 < solved.exploitability <= 0.01
    assert solved.exploitability == pytest.approx(np.mean(shares), abs=1e-5)


def shown(solved):
    @cache
    def played(line):
        here = solved.at(line)
        rows = here.by("combo").to_frame().set_index("Hand")
        return rows[here.actions].fillna(0).to_dict("index")

    return lambda line: played(tuple(line))


@pytest.mark.slow
@TABLES
def test_each_river_that_is_solved_again_is_accurate_in_prize_money(final):
    ranges, turn = ("99,44,AKs,KQs,QJs,A5s,JTs", "77,KQs,KJs,T9s,88,AQs"), "Ks9h4h2c"
    solved = xlodds.solve(*ranges, turn, **arguments(final), bets="25%", raises="allin")
    rivers = [(line, here) for line, here in decisions(solved, ["7d"]) if "7d" in line]
    assert any(here._figures.game.spot.entry for _, here in rivers)
    played = shown(solved)
    for line, here in rivers:
        node, rows = here._point.node, here.by("player").to_frame()
        arriving = [{h: xlodds.combos(r & h) for h in r} for r in map(here.range, ("OOP", "IP"))]
        slow = SlowGame(arriving, turn + "7d", 10, min(final.stacks), 0.25, played, {}, table=final)
        start = line, (node.put_in(0), node.put_in(1)), node.player
        for player in 0, 1:
            giving_up = final.gain(player, -node.put_in(player))
            pot = final.gain(player, 10 + node.put_in(1 - player)) - giving_up
            ev = slow.ev(player, False, *start)
            assert rows["EV"][player] == pytest.approx(ev - giving_up, abs=0.02 * pot), line
            assert slow.ev(player, True, *start) - ev <= 0.01 * pot, line


@pytest.mark.slow
@pytest.mark.parametrize("flop", ["As9h4h", "7s7d7c"])
def test_the_quick_method_pays_each_combo_exactly_for_its_ties_when_all_in(flop):
    options = {"bets": {"": "none", "oop flop": "allin"}, **arguments(BUBBLE)}
    options["locks"] = [("", "random", "allin", 1), ("allin", "random", "call", 1)]
    quick, full = (
        xlodds.solve(*TIES[:2], flop, method=method, **options).at().by("combo").to_frame()["EV"]
        for method in ("quick", "full")
    )
    assert quick.tolist() == pytest.approx(full.tolist(), abs=2e-4 * BUBBLE.gain(0, 10))


@pytest.mark.slow
def test_the_quick_method_pays_a_range_exactly_for_its_ties_with_chips_behind():
    """Everyone bets and calls the flop, so the buckets stand for just the ranges that they hold."""
    options = {"bets": {"": "none", "oop flop": "200%"}, "raises": "none", **arguments(BUBBLE)}
    options["locks"] = [("", "random", "bet", 1), ("bet", "random", "call", 1)]
    quick, full = (xlodds.solve(*TIES, method=method, **options) for method in ("quick", "full"))
    assert quick.ev == pytest.approx(full.ev, abs=1e-4 * BUBBLE.gain(0, 10))


@pytest.mark.slow
def test_many_flops_take_prizes_and_a_hand_that_is_checked_down_realises_its_equity():
    """AA and KK cannot tie on this flop."""
    spot = block({"OOP": "AA", "IP": "KK", "Bets": "none"} | labels(BUBBLE))
    ((equity, ev, *realised),) = call(
        "SOLVEFLOPS", spot, "Qs7d2c", "", "", "oop equity oop ev oop eqr ip eqr"
    )
    assert ev == pytest.approx(equity * BUBBLE.gain(0, 10), rel=1e-4)
    assert realised == pytest.approx([1, 1], abs=1e-4)


def test_each_player_has_his_own_stack_and_his_own_worth_of_the_pot():
    spot = block(TOY | labels(BUBBLE) | {"Bets": "50%"})
    rows = table(spot, "bet", "player", "player pot stack pot worth")
    worths = BUBBLE.gain(0, 10) - BUBBLE.gain(0, -5), BUBBLE.gain(1, 15)
    assert rows == {
        "OOP": {"Pot": 15, "Stack": 17, "Pot worth": pytest.approx(worths[0])},
        "IP": {"Pot": 15, "Stack": 40, "Pot worth": pytest.approx(worths[1])},
    }
    in_chips = block(TOY | labels(BUBBLE) | {"Prizes": 0})
    assert call("SOLVE", in_chips, "", "player", "stack pot worth") == [[22, 10], [40, 10]]


def test_a_solution_says_that_it_is_in_prize_money_and_can_be_pickled():
    solved = xlodds.solve("AA,33", "KK", "Qs9d7c4h2s", **arguments(BUBBLE))
    assert "EV in prize money" in repr(solved)
    assert "of what the pot is worth" in repr(solved)
    assert repr(pickle.loads(pickle.dumps(solved))) == repr(solved)


def test_spots_that_differ_in_any_stack_or_prize_do_not_share_a_solve():
    changes = [{}, {"IP stack": 41}, {"Others": "8, 16"}, {"Prizes": "500, 300"}, {"Prizes": None}]
    spots = [spot_cells.spot(block(TOY | labels(BUBBLE) | change)) for change in changes]
    assert len({spot.in_full for spot in spots}) == len(changes)


@pytest.mark.parametrize(
    "rows",
    [
        [["Prizes", 500, 200, 200], ["Others", 15, 15, 8]],
        [["Payouts", "$500", "200", 200, 0], ["Other stacks", "2x15", None, 8]],
        [["Prizes", "1st 0.5k; 2nd-3rd 200"], ["Others", "2 x 15bb, 8bb"]],
        [["Prizes", "1st", 500, "2nd-3rd", 200], ["Others", "15, 15, 8 bb"]],
        [["Prizes", None, 500, 200, 200], ["Others", 15, 15, 8]],
        [["Prizes", "1: 500", "2-3: 200"], ["Others", "15 15 8"]],
    ],
)
def test_prizes_and_others_go_in_one_cell_or_along_their_row(rows):
    rest = block(TOY | labels(BUBBLE) | {"Pot": "10bb", "Prizes": None, "Others": None})
    payoffs = spot_cells.spot(rest + padded(rows)).payoffs
    assert (payoffs.prizes, payoffs.others) == ((500, 200, 200, 0, 0), (15, 15, 8))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"Rake": 0.05}, "a rake or prizes, not both"),
        ({"Stack": 22}, "take the place of Stack"),
        ({"IP stack": None}, "needs a value for IP stack"),
        ({"IP stack": 0}, "IP's stack must be more than 0"),
        ({"Stack": 22, "OOP stack": None, "IP stack": None}, "give OOP stack and IP stack"),
        ({"Others": None}, "there are no other players"),
        ({"Others": "8bb, 15bb"}, "write the pot as in 5.5bb"),
        ({"Others": "80000, 150000"}, "all the stacks in one unit"),
        ({"Others": "80k, 150k"}, "10 has no unit"),
        ({"Pot": "10k", "OOP stack": "40k", "IP stack": "10k"}, "8 has no unit"),
        ({"Pot": "10k", "OOP stack": "40k", "IP stack": 10, "Others": "8k"}, "10 has no unit"),
        ({"Pot": 800, "OOP stack": 4000, "IP stack": 900, "Others": "18x25"}, "beside the pot"),
        ({"Pot": 9000, "OOP stack": 4000, "IP stack": 900, "Others": 25}, "beside the pot"),
        ({"Pot": "t10", "IP stack": "40bb"}, "different units"),
        ({"Pot": "10bb", "Others": "t12, t100"}, "are in different units"),
        ({"Pot": "10bb", "Others": "1.2k, 10k"}, "seem to be in different units"),
        ({"Pot": 4000, "OOP stack": "40bb", "IP stack": "10bb"}, "seem to be in different units"),
        ({"OOP stack": 1600, "IP stack": "10bb"}, "seem to be in different units"),
        ({"Prizes": 500300200}, "may be a list or one number"),
        ({"Prizes": "1st-4th 100"}, "nothing to play for"),
        ({"Prizes": "1-21: 9", "Others": "20x1", "OOP stack": 0.5}, "next to nothing to IP"),
        ({"Prizes": "1st-9th 100", "Others": "8x4", "OOP stack": 40}, "next to nothing to OOP"),
    ],
)
def test_what_makes_no_sense_is_refused(change, cause):
    assert cause in failure("SOLVE", block(TOY | labels(BUBBLE) | change))


def test_a_blank_between_prizes_is_not_skipped():
    spot = block(TOY | labels(BUBBLE) | {"Prizes": None}) + padded([["Prizes", 500, None, 200]])
    assert "place 2, which is blank" in failure("SOLVE", spot)


def test_a_bare_pot_that_fits_is_in_big_blinds():
    spot = read_spot("AA", "KK", "Qs9d7c", 60, ("40bb", "2bb"), prizes=[5, 3], others="0.1, 150")
    assert (spot.payoffs.pot, spot.payoffs.others) == (60, (0.1, 150))


@pytest.mark.parametrize(("others", "chips"), [(100, (100,)), ("2xt25", (25, 25))])
def test_others_who_really_are_very_short(others, chips):
    spot = read_spot("AA", "KK", "Qs9d7c", 9000, (4000, 900), prizes=[5, 3], others=others)
    assert spot.payoffs.others == chips


def test_prizes_that_rise_and_three_stacks_are_refused():
    with pytest.raises(xlodds.OddsError, match="Place 2 pays more than place 1"):
        read_spot("AA", "KK", "Qs9d7c", 10, (20, 30), prizes=[20, 30, 50], others=40)
    with pytest.raises(xlodds.OddsError, match="not a list of 3"):
        read_spot("AA", "KK", "Qs9d7c", 10, (20, 30, 40))


@pytest.mark.slow
def test_a_river_that_stalls_is_an_answer_unless_its_accuracy_was_asked_for(monkeypatch):
    monkeypatch.setattr(cfr, "MAX_ITERATIONS", 8_000)
    spot = OOP, IP, "Kh2h3d4c4h", 8, (29, 40), "33%, 75%"
    satellite = {"prizes": "1-9: 100", "others": "2x5, 6x15"}
    solved = xlodds.solve(*spot, **satellite)
    assert solved.converged
    assert 0.0005 < solved.exploitability <= 0.005
    with pytest.warns(UserWarning, match="short of 0.05%"):
        assert not xlodds.solve(*spot, **satellite, accuracy="0.05%").converged
