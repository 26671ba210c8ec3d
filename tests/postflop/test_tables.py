"""Each figure agrees with those beside it, and with the functions that do not solve."""

import pytest

import xlodds
from tests.postflop.cells import TOY, block, call, frequencies, table
from xlodds.study.hand_classes import MADE_HANDS

BOARD = "Qs8s3d4h"
SPOT = block(
    {"OOP": "TT+,88:0.5,AQs,KQ,JTs,76s", "IP": "99-77,33,AQ:0.5,AJs,T9s,65s", "Board": BOARD}
    | {"Pot": 10, "Stack": 30, "Bets": "50%, 100%", "River bets": "75%", "Raises": "allin"}
)
LINES = ["", "check", "check, bet 50%", "bet 50%, call, Ks"]


def ranges_after(line):
    return [call("SOLVERANGE", SPOT, line, player)[0][0] for player in ("OOP", "IP")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "pot"), [("", 10), ("x b50", 15), ("b50 c", 20), ("b50 c Ks", 20), ("b50 r c", 70)]
)
def test_the_evs_share_the_pot_and_the_equities_are_those_of_the_ranges(line, pot):
    oop, ip = table(SPOT, line, "player").values()
    assert oop["EV"] + ip["EV"] == pytest.approx(pot, abs=2e-3)
    odds = xlodds.equity(ranges_after(line), BOARD + "Ks" * line.endswith("Ks"))
    assert [oop["Equity"], ip["Equity"]] == pytest.approx(odds.equity, abs=1e-4)
    if line == "b50 r c":
        assert oop["EV"] == pytest.approx(pot * oop["Equity"], abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("line", LINES)
def test_a_combos_ev_is_the_mean_of_its_actions_evs(line):
    actions = list(frequencies(SPOT, line))
    hands = table(SPOT, line, "combo", "hand weight ev frequencies evs").values()
    for row in hands:
        if not row["Weight"]:
            assert set(row.values()) == {0, None}
            continue
        assert sum(row[action] for action in actions) == pytest.approx(1)
        mean = sum(row[action] * row[f"EV of {action}"] for action in actions)
        assert row["EV"] == pytest.approx(mean, abs=1e-3)
        assert row.get("EV of fold", 0) == 0


@pytest.mark.slow
@pytest.mark.parametrize("line", LINES[:3])
def test_overall_frequencies_count_each_combo_by_its_chance(line):
    hero, villain = ranges_after(line)[:: -1 if line == "check" else 1]
    chances = {row.hand: row.chance for row in xlodds.combo_equity(hero, villain, BOARD).combos}
    hands = table(SPOT, line, "combo")
    for action, frequency in frequencies(SPOT, line).items():
        mean = sum(chance * hands[hand][action] for hand, chance in chances.items())
        assert frequency == pytest.approx(mean, abs=1e-5)


@pytest.mark.slow
def test_the_range_after_an_action_is_the_range_times_its_frequency():
    after = xlodds.read_range(ranges_after("check")[0])
    for hand, row in table(SPOT, "", "combo").items():
        weight = xlodds.combos(after & hand)
        assert weight == pytest.approx(row["Weight"] * row["check"], abs=1e-6)
    assert call("SOLVERANGE", SPOT, "check") == call("SOLVERANGE", SPOT, "", "ip")


@pytest.mark.slow
def test_classes_are_those_of_rangehits():
    classes, hits = table(SPOT, "check", "class"), xlodds.range_hits(ranges_after("")[1], BOARD)
    assert {name: row["Weight"] for name, row in classes.items()} == pytest.approx(hits.combos)
    assert classes["Flush"]["EV"] is None
    assert classes["Set"]["Equity"] > classes["Top pair"]["Equity"] > classes["Ace high"]["Equity"]
    assert tuple(classes)[: len(MADE_HANDS)] == MADE_HANDS


@pytest.mark.slow
def test_a_next_cards_row_is_the_start_of_that_street():
    cards = table(SPOT, "bet 50%, call", "card")
    assert len(cards) == 48
    oop, ip = table(SPOT, "bet 50%, call, 2s", "player").values()
    assert cards["2s"] == {"OOP EV": oop["EV"], "IP EV": ip["EV"]} | frequencies(SPOT, "b50 c 2s")


def test_a_table_by_card_shows_ips_choice_where_oop_can_only_check():
    sizes = {"Bets": "allin", "OOP river bets": "none"}
    spot = block(TOY | {"OOP": "KK", "IP": "AA,33", "Board": "Qs9d7c4h", "Stack": 10} | sizes)
    spot += block({}, ["", "", "check", 1], ["check", "", "check", 1])
    # IP bets his six nuts, and half of his six bluffs.
    assert table(spot, "check, check", "card")["2c"]["allin"] == pytest.approx(0.75, abs=0.02)
    assert call("SOLVE", spot, "check, check", "card", "player")[0][0] == "IP"


def test_the_pot_stacks_and_board_after_a_line():
    found = call("SOLVE", SPOT, "b50 c Ks b75", "player", "pot stack board")
    assert [list(row) for row in found] == [[35, 10, BOARD + "Ks"], [35, 25, BOARD + "Ks"]]


def test_the_river_after_an_all_in_pays_the_winner():
    spot = block(TOY | {"OOP": "AsAh", "IP": "KsKh", "Board": "Qs9d7c4h", "Bets": "allin"})
    spot += block({}, ["", "", "allin", 1], ["allin", "", "call", 1])
    cards = table(spot, "allin, call", "card")
    assert cards["Kd"] == {"OOP EV": 0, "IP EV": 210}
    assert cards["2c"] == {"OOP EV": 210, "IP EV": 0}
    assert cards["As"] == {"OOP EV": None, "IP EV": None}
    assert table(spot, "", "player")["OOP"]["EV"] == pytest.approx(210 * 42 / 44 - 100)


@pytest.mark.slow
def test_grids():
    def grid(action="", show=""):
        cells = [cell for row in call("SOLVEGRID", SPOT, "", action, show) for cell in row]
        return dict(zip(xlodds.CLASS_NAMES, cells, strict=True))

    checks, small, large = grid("check"), grid("b50"), grid("bet 100%")
    assert grid() == grid("bet")
    assert checks["72o"] is grid(show="action")["72o"] is grid(show="ev")["72o"] is None
    for hand in "AA", "88", "KQo", "76s":
        shares = {"check": checks[hand], "bet 50%": small[hand], "bet 100%": large[hand]}
        assert grid()[hand] == pytest.approx(small[hand] + large[hand])
        assert sum(shares.values()) == pytest.approx(1)
        assert grid(show="action")[hand] == max(shares, key=shares.get)
    assert grid(show="weight")["88"] == 0.5 * 3 / 6
    equities = xlodds.equity_grid(ranges_after("")[1], BOARD).equity
    assert grid(show="equity")["AA"] == pytest.approx(equities[0, 0])
    assert grid(show="ev")["88"] > grid(show="ev")["AA"] > grid("check", "ev")["76s"]
    assert call("SOLVEGRID", SPOT, "", "", "EV header")[0][:3] == ["EV", "A", "K"]
