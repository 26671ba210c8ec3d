"""Every line that a user can walk to is accurate, however rarely it is played."""

from functools import cache

import numpy as np
import pytest

import xlodds
from tests.postflop.cells import TOY, block, call, frequencies, table
from tests.postflop.slow_game import SlowGame

pytestmark = pytest.mark.slow

OOP = "22-JJ,A2s-AQs,K9s+,Q9s+,J9s+,T8s+,97s+,86s+,76s,65s,54s,ATo-AQo,KJo+,QJo"
IP = "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,87s,76s,ATo+,KJo+"
TURN = OOP, IP, "Ks9h4h2c", 10, 45
FLOP = "TT+,AQs+,AK,76s,A5s", "JJ-66,AQs-ATs,KQs,JTs,T9s", "Ks9h4h", 10, 45
ONE_SIZE = {"bets": "50%", "raises": "allin"}


def decisions(solved, *runouts):
    """Each decision's line and situation, where the streets to come have these cards."""
    lines = [((), 0)]
    for line, dealt in lines:
        here = solved.at(line)
        lines += [((*line, action), dealt) for action in here.actions]
        if here.player:
            yield line, here
        elif line[-1] != "fold" and dealt < len(runouts):
            lines += [((*line, card), dealt + 1) for card in runouts[dealt]]


@pytest.mark.parametrize(
    ("spot", "options", "runouts"),
    [
        (TURN, {"bets": "33%,75%"}, [["7h", "Qd"]]),
        (FLOP, ONE_SIZE, [["7h", "2c"], ["Qd"]]),
        (FLOP, ONE_SIZE | {"method": "quick"}, [["7h", "2c"], ["Qd"]]),
    ],
)
def test_no_player_or_combo_is_far_from_its_best_at_any_decision(spot, options, runouts):
    solved = xlodds.solve(*spot, **options, threads=1)
    found = list(decisions(solved, *runouts))
    assert len(found) >= 150
    for line, here in found:
        assert not (here.by("player").to_frame()["Deviation"] > 0.01 * here.pot).any(), line
        combos = here.by("combo").to_frame().query("Weight >= 0.01 * Weight.max()")
        evs = combos[[f"EV of {action}" for action in here.actions]].to_numpy()
        is_worse = evs < evs.max(axis=1, keepdims=True) - 0.05 * here.pot
        assert (combos[here.actions].to_numpy() * is_worse).sum(axis=1).max() <= 0.1, line


def test_a_slow_best_response_to_all_that_is_shown_gains_little_from_any_point():
    """It meets each later re-solve too. With no gadget, those let it gain up to 35% of the pot."""
    solved = xlodds.solve(*TURN, **ONE_SIZE)

    @cache
    def played(line):
        here = solved.at(line)
        return (
            here.by("combo").to_frame().set_index("Hand")[here.actions].fillna(0).to_dict("index")
        )

    rivers = [
        (line, here) for line, here in decisions(solved, ["2d", "As"]) if {"2d", "As"} & {*line}
    ]
    assert len(rivers) >= 30
    for line, here in rivers:
        node, card = here._point.node, "2d" if "2d" in line else "As"
        ranges = [
            {hand: xlodds.combos(r & hand) for hand in r} for r in map(here.range, ("OOP", "IP"))
        ]
        slow = SlowGame(ranges, TURN[2] + card, 10, 45, 0.5, lambda at: played(tuple(at)), {})
        start = line, (node.put_in(0), node.put_in(1)), node.player
        for player in 0, 1:
            gain = slow.ev(player, True, *start) - slow.ev(player, False, *start)
            assert gain <= 0.01 * here.pot, line


def test_a_re_solve_does_not_cling_to_play_from_before_its_range_settled():
    """With its first regrets kept, this one ran to the limit and hands still chose wrongly."""
    solved = xlodds.solve("40%", "8%", "3d6dAc9cQd", 5, 27, bets="33%,75%")
    here = solved.at("x b75 r allin")
    combos = here.by("combo").to_frame().query("Weight >= 0.01 * Weight.max()")
    worse = np.where(combos["EV of call"] < 0, combos["call"], combos["fold"])
    assert worse[combos["EV of call"].abs() > 0.05 * here.pot].max() <= 0.1


def test_an_answer_depends_on_its_line_alone():
    lines = ["b33 c 7h b33 r ai", "b75 c 7h b33", "b33 c 7h", "b75"]
    one, other = (xlodds.solve(*TURN, bets="33%,75%", threads=1) for _ in range(2))
    forwards = [repr(one.at(line).by("combo")) for line in lines]
    assert [repr(other.at(line).by("combo")) for line in reversed(lines)] == forwards[::-1]


def test_reach_is_the_product_of_the_frequencies_on_the_way():
    solved, reach, line = xlodds.solve(*TURN[:2], "Ks9h4h2c7h", 10, 45), 1, []
    for action in "check", "bet 75%", "raise 3x", "call":
        here = solved.at(line)
        reach *= here.to_frame()["Frequency"][here.actions.index(action)]
        line.append(action)
        assert solved.at(line).reach == pytest.approx(reach, rel=1e-4)
    assert 0 < reach < 0.1


def test_reach_takes_the_cards_as_given():
    spot = block(TOY | {"Board": "Qs9d7c4h", "Bets": "none"})
    assert call("SOLVE", spot, "x x 3c", "player", "reach") == [[1], [1]]


def test_after_an_action_that_is_never_taken_the_hands_that_lose_least_are_supposed():
    spot = block(TOY | {"OOP": "KK,88", "IP": "AA,33"}, ["", "", "check", 1])
    assert table(spot, "bet", "action", "action reach note")["fold"] == {
        "Reach": 0,
        "Note": "At the start, OOP never chooses bet 75%, so this supposes the hands that lose "
        "least by it.",
    }
    hands = table(spot, "bet", "combo")
    assert hands["AsAh"]["fold"] == 0
    assert hands["AsAh"]["EV"] >= 17.5
    assert hands["3s3h"]["call"] == 0
    assert sum(frequencies(spot, "bet, raise").values()) == pytest.approx(1)


def test_the_supposed_hands_are_those_whose_ev_falls_least():
    solved = xlodds.solve("QQ,KK,33", "AA", "Qs9d7c4h2s", 10, 10, locks=[("", "", "check", 1)])
    evs = solved.at().by("combo").to_frame().set_index("Hand")
    losses = evs[["EV of check", "EV of bet 75%"]].max(axis=1) - evs["EV of bet 75%"]
    assert losses.idxmin() in solved.at("bet").range("OOP")
    assert "never chooses" in repr(solved.at("bet"))


def test_a_call_that_is_never_made_has_its_supposed_hands_too():
    here = xlodds.solve("AA", "KK", "Qs9d7c4h2s", 10, 10, bets="a", locks=[("", "", "a", 1)]).at(
        "a c"
    )
    assert here.by("player").to_frame()["EV"].tolist() == [30, 0]
    assert (here.reach, str(here.range("IP"))) == (0, "KK")
    assert "IP never chooses call" in here.note


def test_a_card_that_leaves_a_player_no_hand_gives_blanks():
    solved = xlodds.solve("AsAh", "KK", "Qs9d7c", 10, 10, method="quick")
    for line in "x x As", "x x As x x 2c b":
        assert np.isnan(solved.at(line).to_frame()["Frequency"]).all()
        assert solved.at(line).reach == 0
