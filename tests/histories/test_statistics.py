import math
from pathlib import Path
from statistics import stdev

import openpyxl
import pytest

from benchmarks.dealt_hands import dealt_hands
from tests.histories.slow_statistics import slow_split, slow_statistics
from tests.histories.writing import RUNOUT, as_ggpoker, stars, three_way_all_in
from xlodds import read_hands
from xlodds.histories.course import kind_of_pot
from xlodds.histories.pools import by_situation, pools_of
from xlodds.histories.statistics import POSTFLOP_STATISTICS, STATISTICS, frequencies
from xlodds.histories.totals import game_of, results_of, totals_of


@pytest.mark.parametrize(
    "positions",
    ["BTN BB", "SB BB BTN", "SB BB UTG HJ CO BTN", "SB BB UTG MP MP MP HJ CO BTN"],
)
def test_positions_count_only_those_dealt_in(hand, positions):
    small, big, *others = players = [f"P{n}" for n in range(len(positions.split()))]
    folds = " / ".join(f"{player}: folds" for player in [*others, small])
    text = stars(dict.fromkeys([*players, "Away"], 50), f"{folds} / {big} collected $2 from pot")
    assert [hand(text).positions[player] for player in players] == positions.split()
    assert "Away" not in hand(text).positions


def test_a_player_who_declines_the_big_blind_is_not_dealt_in(hand):
    blinds = "A: posts small blind $1 / B: folds / C: posts big blind $2"
    play = f"{blinds} / D: folds / A: folds / C collected $2 from pot"
    assert hand(stars(dict.fromkeys("ABCD", 50), play)).positions == {
        "A": "SB",
        "C": "BB",
        "D": "BTN",
    }


def test_short_deck_positions_start_from_the_button_blind(hand):
    antes = " / ".join(f"{player}: posts the ante $1" for player in "ABC")
    play = f"{antes} / B: posts button blind $1 / C: folds / A: folds / B collected $3 from pot"
    game = {"game": "6+ Hold'em No Limit", "stakes": "Button Blind $1 - Ante $1 USD"}
    text = stars(dict.fromkeys("ABC", 50), play, **game)
    assert [hand(text).positions[player] for player in "CAB"] == ["HJ", "CO", "BTN"]


def test_the_trackers_statistics(read):
    stacks = {"Bob": 200, "Ann": 200, "Cy": 200}  # Ann is the big blind
    plays = [
        "Cy: folds / Bob: folds / Ann collected $2 from pot",
        "Cy: raises $4 to $6 / Bob: folds / Ann: raises $14 to $20 / Cy: folds / "
        "Ann collected $13 from pot",
        f"Cy: raises $4 to $6 / Bob: folds / Ann: calls $4 {RUNOUT} Ann collected $13 from pot",
        f"Cy: calls $2 / Bob: folds / Ann: checks {RUNOUT} Cy: bets $2 / Ann: folds / "
        "Cy collected $5 from pot",
        # Ann cannot raise an all-in for her whole stack, so this is no chance to 3-bet.
        "Cy: raises $198 to $200 / Bob: folds / Ann: folds / Cy collected $5 from pot",
    ]
    text = "".join(stars(stacks, play, number=n) for n, play in enumerate(plays, 2))
    totals = totals_of(results_of(read(text + three_way_all_in(), "Ann").hands))
    big_blinds = [0.5, 3.5, 3.5, -1, -1, -50]
    assert (totals.hands, totals.net, totals.rake) == (6, 2 * sum(big_blinds), 3 * 100 / 240)
    assert totals.win_rate == pytest.approx(
        (100 * sum(big_blinds) / 6, 100 * stdev(big_blinds) / math.sqrt(6))
    )
    assert (totals.vpip, totals.pfr, totals.three_bet) == (3 / 5, 2 / 5, 2 / 3)
    assert (totals.wtsd, totals.wsd) == (2 / 3, 1 / 2)


FLOP = "*** FLOP *** [2d 5s 9c]"
TURN = "*** TURN *** [2d 5s 9c] [Jd]"
RIVER = "*** RIVER *** [2d 5s 9c Jd] [3c]"
FIVE = dict.fromkeys(["SB", "BB", "HJ", "CO", "BTN"], 200)


def counts(text):
    """From "vpip 1/1, pfr 0/1"."""
    pairs = (part.split() for part in text.split(", ") if part)
    return {key: tuple(map(int, figure.split("/"))) for key, figure in pairs}


@pytest.mark.parametrize(
    ("stacks", "play", "expected"),
    [
        pytest.param(
            FIVE,
            f"""HJ: folds / CO: raises $4 to $6 / BTN: folds / SB: folds / BB: calls $4 / {FLOP}
            BB: checks / CO: bets $4 / BB: calls $4 / {TURN} / BB: checks / CO: bets $10
            BB: folds / CO collected $21 from pot""",
            {
                "HJ": "vpip 0/1, pfr 0/1, open 0/1, limp 0/1",
                "CO": "vpip 1/1, pfr 1/1, open 1/1, limp 0/1, steal 1/1, cbet 1/1, turn_cbet 1/1, "
                "aggression 2/2, wwsf 1/1, wtsd 0/1",
                "BTN": "vpip 0/1, pfr 0/1, three_bet 0/1",
                "SB": "vpip 0/1, pfr 0/1, three_bet 0/1, fold_to_steal 1/1",
                "BB": "vpip 1/1, pfr 0/1, three_bet 0/1, fold_to_steal 0/1, fold_to_cbet 0/1, "
                "donk_bet 0/1, raise_cbet 0/1, fold_to_turn_cbet 1/1, "
                "check_raise 0/1, aggression 0/2, wwsf 0/1, wtsd 0/1",
            },
            id="a steal and two barrels",
        ),
        pytest.param(
            FIVE,
            f"""HJ: folds / CO: raises $4 to $6 / BTN: calls $6 / SB: folds / BB: calls $4 / {FLOP}
            BB: checks / CO: bets $4 / BTN: folds / BB: raises $8 to $12 / CO: calls $8 / {TURN}
            BB: checks / CO: bets $10 / BB: folds / CO collected $43 from pot""",
            {
                "CO": "vpip 1/1, pfr 1/1, open 1/1, limp 0/1, steal 1/1, cbet 1/1, "
                "aggression 2/3, wwsf 1/1, wtsd 0/1",
                "BTN": "vpip 1/1, pfr 0/1, three_bet 0/1, fold_to_cbet 1/1, aggression 0/1, "
                "raise_cbet 0/1, wwsf 0/1, wtsd 0/1",
                "SB": "vpip 0/1, pfr 0/1, three_bet 0/1",
                "BB": "vpip 1/1, pfr 0/1, three_bet 0/1, fold_to_cbet 0/1, check_raise 1/1, "
                "donk_bet 0/1, raise_cbet 1/1, aggression 1/2, wwsf 0/1, wtsd 0/1",
            },
            id="a called steal and a raised c-bet",
        ),
        pytest.param(
            FIVE,
            """HJ: calls $2 / CO: raises $4 to $6 / BTN: raises $12 to $18 / SB: folds / BB: folds
            HJ: folds / CO: raises $22 to $40 / BTN: folds / CO collected $41 from pot""",
            {
                "HJ": "vpip 1/1, pfr 0/1, open 0/1, limp 1/1",
                "CO": "vpip 1/1, pfr 1/1, fold_to_three_bet 0/1, four_bet 1/1",
                "BTN": "vpip 1/1, pfr 1/1, three_bet 1/1",
                "BB": "vpip 0/1, pfr 0/1",
            },
            id="a limp and a 4-bet",
        ),
        pytest.param(
            {"BTN": 200, "BB": 30, "Away": 500},
            "BTN: raises $4 to $6 / BB: raises $24 to $30 / BTN: folds / BB collected $12 from pot",
            {
                "BTN": "vpip 1/1, pfr 1/1, open 1/1, limp 0/1, steal 1/1, fold_to_three_bet 1/1",
                "BB": "vpip 1/1, pfr 1/1, three_bet 1/1, fold_to_steal 0/1",
            },
            id="an all-in cannot be raised, whoever is sitting out",
        ),
        pytest.param(
            {"BTN": 200, "BB": 200},
            f"""BTN: raises $4 to $6 / BB: calls $4 / {FLOP} / BB: bets $4 / BTN: calls $4 / {TURN}
            {RIVER} / BB: checks / BTN: checks / BB collected $20 from""",
            {
                "BTN": "vpip 1/1, pfr 1/1, open 1/1, limp 0/1, steal 1/1, aggression 0/1, "
                "wwsf 0/1, wtsd 1/1, wsd 0/1",
                "BB": "vpip 1/1, pfr 0/1, three_bet 0/1, fold_to_steal 0/1, aggression 1/1, "
                "donk_bet 1/1, wwsf 1/1, wtsd 1/1, wsd 1/1",
            },
            id="a donk bet is no c-bet",
        ),
        pytest.param(
            {"BTN": 200, "BB": 200},
            "BTN: folds / BB collected $2 from pot",
            {"BTN": "vpip 0/1, pfr 0/1, open 0/1, limp 0/1, steal 0/1", "BB": ""},
            id="a walk",
        ),
    ],
)
def test_counts_worked_out_by_hand(hand, stacks, play, expected):
    stats = hand(stars(stacks, play)).stats
    assert {player: stats[player] for player in expected} == {
        player: counts(text) for player, text in expected.items()
    }


THREE = {"SB": 200, "BB": 200, "BTN": 200}
RAISED = f"BTN: raises $4 to $6 / SB: calls $5 / BB: calls $4 / {FLOP} / SB: checks / BB: checks"
CALLED = "BTN: bets $4 / SB: calls $4 / BB: calls $4"


@pytest.mark.parametrize(
    ("stacks", "play", "expected"),
    [
        pytest.param(
            THREE,
            f"""{RAISED} / {CALLED} / {TURN} / SB: checks / BB: checks / {CALLED} / {RIVER}
            SB: checks / BB: checks / BTN: bets $4 / SB: raises $8 to $12 / BB: folds / BTN: folds
            SB collected $50 from pot""",
            {
                "SB": "donk_bet 0/1, raise_cbet 0/1, fold_to_turn_cbet 0/1, fold_to_river_bet 0/1",
                "BB": "donk_bet 0/1, raise_cbet 0/1, fold_to_turn_cbet 0/1",
                "BTN": "river_cbet 1/1",
            },
            id="three barrels, and a fold to a raise is none to a bet",
        ),
        pytest.param(
            THREE,
            f"""{RAISED} / BTN: checks / {TURN} / SB: checks / BB: checks / {CALLED} / {RIVER}
            SB: bets $4 / BB: folds / BTN: folds / SB collected $30 from pot""",
            {
                "SB": "donk_bet 0/1",
                "BB": "donk_bet 0/1, fold_to_river_bet 1/1",
                "BTN": "fold_to_river_bet 1/1",
            },
            id="a delayed bet is no c-bet",
        ),
        pytest.param(
            THREE,
            f"""BTN: calls $2 / SB: calls $1 / BB: raises $4 to $6 / BTN: calls $4 / SB: calls $4
            {FLOP} / SB: checks / BB: checks / BTN: bets $4 / SB: folds / BB: folds
            BTN collected $18 from pot""",
            {"SB": "donk_bet 0/1", "BB": "", "BTN": ""},
            id="a bet after the raiser checks is no donk bet",
        ),
        pytest.param(
            THREE | {"BTN": 6},
            f"""BTN: raises $4 to $6 and is all-in / SB: calls $5 / BB: calls $4 / {FLOP}
            SB: bets $4 / BB: folds / {TURN} / {RIVER} / SB collected $18 from pot""",
            {"SB": "", "BB": "", "BTN": ""},
            id="nor is a bet when the raiser is all in",
        ),
        pytest.param(
            THREE,
            f"{RAISED} / BTN: bets $194 / SB: folds / BB: folds / BTN collected $18 from pot",
            {"SB": "donk_bet 0/1", "BB": "donk_bet 0/1", "BTN": ""},
            id="a c-bet of the whole stack cannot be raised",
        ),
    ],
)
def test_later_streets_worked_out_by_hand(hand, stacks, play, expected):
    keys = "donk_bet", "raise_cbet", "fold_to_turn_cbet", "river_cbet", "fold_to_river_bet"
    assert {
        player: {key: own[key] for key in keys if key in own}
        for player, own in hand(stars(stacks, play)).stats.items()
    } == {player: counts(text) for player, text in expected.items()}


@pytest.mark.slow
def test_random_hands_agree_with_a_slow_count(read):
    hands, _ = read("".join(deal.text for deal in dealt_hands(600)))
    assert [hand.stats for hand in hands] == list(map(slow_statistics, hands))
    taken = {key for h in hands for own in h.stats.values() for key in own if own[key].times}
    assert taken | {"river_cbet"} == set(STATISTICS)  # few of these stacks last three bets


@pytest.mark.slow
def test_one_players_real_hands_are_split_as_a_slow_count_does(shared_data):
    hands, _ = read_hands(shared_data / "one-players-hands.txt")
    split = {
        (is_hero, *situation, key): found
        for is_hero, side in zip([True, False], by_situation(results_of(hands)), strict=True)
        for situation, totals in side.items()
        for key, found in frequencies(totals).items()
    }
    assert split == slow_split(hands)
    assert {key for (*_, key), found in split.items() if found.times} >= set(POSTFLOP_STATISTICS)


def test_the_postflop_sheet_worked_out_by_hand(run):
    """The hero is the big blind, who is in position only against the small blind."""
    plays = [
        f"""BTN: raises $4 to $6 / SB: folds / BB: calls $4 / {FLOP} / BB: checks / BTN: bets $4
        BB: folds / BTN collected $13 from pot""",
        f"""BTN: folds / SB: raises $4 to $6 / BB: calls $4 / {FLOP} / SB: bets $4
        BB: raises $8 to $12 / SB: folds / BB collected $20 from pot""",
        f"{RAISED} / BTN: bets $4 / SB: folds / BB: folds / BTN collected $18 from pot",
        f"""BTN: raises $4 to $6 / SB: raises $14 to $20 / BB: folds / BTN: calls $14 / {FLOP}
        SB: bets $4 / BTN: folds / SB collected $42 from pot""",
    ]
    Path("t.txt").write_text("".join(stars(THREE, p, number=n) for n, p in enumerate(plays)))
    run("t.txt", "--hero", "BB")
    rows = list(openpyxl.load_workbook("results.xlsx")["Postflop"].values)
    assert [row[0] for row in rows if "pots" in str(row[0])[-4:]] == [
        *("NL Hold'em, cash: raised pots", "NL Hold'em, cash: 3-bet pots")
    ]
    header = next(row for row in rows if row[1])
    raised, three_bet = (
        {header[at]: row[at : at + 2] for at in range(1, len(row), 2) if row[at + 1]}
        for row in rows
        if row[0] == "Fold to c-bet"
    )
    assert raised == {
        "You in position": (0, 1),
        "You out of position": (1, 1),
        "You multiway": (1, 1),
        "Others multiway": (1, 1),
    }
    assert three_bet == {"Others in position": (1, 1)}


def test_a_bomb_pot_has_positions_but_no_chance_to_enter(hand):
    antes = " / ".join(f"{player}: posts the ante $4" for player in "ABC")
    play = f"{antes} / no blind / {FLOP} / C: bets $5 / A: folds / B: folds / C collected $12 from"
    played = hand(stars(dict.fromkeys("ABC", 50), play))
    assert played.positions == {"A": "BB", "B": "BTN", "C": "SB"}
    assert played.stats["C"] == counts("aggression 1/1, wwsf 1/1, wtsd 0/1")


@pytest.mark.parametrize(
    ("game", "stakes", "shove", "reopened"),
    [
        ("No Limit", "$1/$2", 5.5, False),
        ("No Limit", "$1/$2", 6, True),
        ("Limit", "$2/$4", 4.5, False),
        ("Limit", "$2/$4", 5, True),
    ],
)
def test_a_short_all_in_does_not_reopen_the_betting(hand, game, stakes, shove, reopened):
    play = f"""Cy: raises $2 to $4 / Ann: raises ${shove - 4} to ${shove} and is all-in
        Bob: calls ${shove - 2} / Cy: folds {RUNOUT} Ann collected ${2 * shove + 4} from pot"""
    text = stars({"Ann": shove, "Bob": 50, "Cy": 50}, play, game=f"Hold'em {game}", stakes=stakes)
    assert hand(text).stats["Cy"].get("four_bet") == ((0, 1) if reopened else None)


def test_all_in_or_fold_is_a_game_of_its_own(read):
    play = "Dealt to Ann [Ah Kh] / Ann: folds / Bob collected $2 from pot"
    text = as_ggpoker(stars({"Ann": 50, "Bob": 50}, play), "Total pot $2\n\n")
    results = results_of(read(text + text.replace("#HD", "#AF")).hands)
    assert [pool.format for pool in pools_of(results)] == ["All-in or Fold, cash", "cash"]
    assert sorted(map(game_of, results)) == ["NL Hold'em", "NL Hold'em AoF"]


def test_antes_that_put_everyone_all_in_are_no_limped_pot(hand):
    play = f"""Ann: posts the ante $30 / Bob: posts the ante $20 {RUNOUT} Bob collected $40 from"""
    text = stars({"Ann": 30, "Bob": 20}, play)
    no_blinds = "\n".join(line for line in text.splitlines() if "blind" not in line)
    assert kind_of_pot(hand(no_blinds)) == "Antes only"
