from pathlib import Path

import pytest

from tests.histories.writing import RUNOUT, sample, stars
from xlodds import OddsError, open_workbook
from xlodds.cli.histories.solver_sample import sample_inputs
from xlodds.poker.range_book import example_book

DRAW = """Dealt to Ann [Ah Th] / Ann: calls $1 / Bob: checks
    *** FLOP *** [Ks 9h 4h] / Bob: checks / Ann: checks
    *** TURN *** [Ks 9h 4h] [2c] / Bob: bets $78 and is all-in / Ann: calls $48 and is all-in
    *** RIVER *** [Ks 9h 4h 2c] [3d] / Bob: shows [Kd Jc] / Bob collected $98 from pot"""


def test_a_replay(run):
    Path("draw.txt").write_text(stars({"Ann": 50, "Bob": 80}, DRAW, 2, number=7))
    status, out, _ = run("night", "draw.txt", "--hand", " #7")
    # Ann has 12 outs among 44 cards, and calls 48 to win 52 of Bob's bet and the pot.
    turn = """
Turn Ks 9h 4h 2c, pot 4
Equity: Ann AhTh 27.3%, Bob KdJc 72.7%
Action                    Pot  Stack  To call  Pot odds
BB  Bob shoves 78          82      0
BTN Ann calls 48, all in  130      0       48     48.0%
BB  Bob takes back 30     100     30
"""
    assert status == 0
    assert turn in out
    assert out.count("Equity: ") == 4
    assert not Path("results.xlsx").exists()


def test_an_unseen_hand_counts_as_random(run):
    play = f"Dealt to Ann [Ah Ad] / Ann: calls $1 / Bob: checks {RUNOUT} Ann collected $4 from pot"
    Path("aces.txt").write_text(stars({"Ann": 50, "Bob": 80}, play))
    assert "Ann AhAd 85.2%, with the unseen hand taken as random" in run("aces.txt", "--hand", 1)[1]


@pytest.mark.parametrize(("hand_id", "cause"), [("3", 'no hand "3"'), ("2", "skipped. Cancelled")])
def test_a_hand_that_is_not_there(run, hand_id, cause):
    assert cause in run("night", "--hand", hand_id)[0]


@pytest.fixture
def inputs(hand):
    return lambda stacks, play, **more: sample_inputs(hand(stars(stacks, play, **more)))


def test_a_heads_up_flop_as_the_solvers_spot(hand):
    found = sample_inputs(hand(sample("pokerstars.txt")))
    assert found.pop("OOP") == f"[{example_book()['BB calls BTN']}]"
    assert found.pop("IP") == f"[{example_book()['BTN opens']}]"
    assert found == {
        "Board": "Ks 9h 4h",
        "Pot": 6.5,
        "Stack": 117.25,
        **dict.fromkeys(["Locks", "OOPName", "IPName"]),
        "CompareWith": "nothing",
        "FlopBets": "61.5385%",
        "FlopRaises": "3x",
        "TurnBets": "65.5738%",
        "TurnRaises": "3x",
        "RiverBets": "75%",
        "RiverRaises": "allin",
        "Line": [
            *(
                "check",
                "bet 61.5385%",
                "raise 3x",
                "call",
                "2c",
                "bet 65.5738%",
                "raise 3x",
                "fold",
                "",
            )
        ],
    }


def test_a_bet_of_the_shorter_stack_is_all_in(inputs):
    found = inputs({"Ann": 50, "Bob": 80}, DRAW.replace("78 and is all-in", "60"), rake=2)
    assert (found["Stack"], found["TurnBets"]) == (48, "allin")
    assert found["Line"] == ["check", "check", "2c", "allin", "call", "3d", ""]


@pytest.mark.parametrize(
    ("play", "game", "reason"),
    [
        (
            "Cy: folds / Ann: folds / Bob collected $2 from pot",
            "Hold'em No Limit",
            "before the flop",
        ),
        (
            f"Cy: calls $2 / Ann: calls $1 {RUNOUT} Cy collected $6 from",
            "Hold'em No Limit",
            "3 saw",
        ),
        (f"Cy: calls $2 / Ann: folds {RUNOUT} Cy collected $5 from", "Hold'em No Limit", "all in"),
        (f"Cy: folds / Ann: calls $1 {RUNOUT} Ann collected $4 from", "Omaha Pot Limit", "hold'em"),
        (f"Cy: folds / Ann: calls $1 {RUNOUT} Ann collected $4 from", "Hold'em Pot Limit", "no-l"),
    ],
    ids=["no flop", "three players", "all in", "Omaha", "pot limit"],
)
def test_other_hands_do_not_fit_the_solver(inputs, play, game, reason):
    with pytest.raises(OddsError, match=reason):
        inputs({"Ann": 50, "Bob": 50, "Cy": 2}, play, game=game)


@pytest.mark.slow
def test_the_solvers_sample_follows_the_hand(run):
    play = """Dealt to Ann [Ah Kh] / Ann: raises $2 to $4 / Bob: raises $8 to $12
        Ann: raises $12 to $24 / Bob: calls $12 / *** FLOP *** [Ks 9s 4s]
        Bob: checks / Ann: bets $16 / Bob: calls $16 / *** TURN *** [Ks 9s 4s] [2c]
        Bob: bets $20 and is all-in / Ann: folds / Bob collected $80 from pot"""
    Path("hand.txt").write_text(stars({"Ann": 100, "Bob": 60}, play))
    status, out, _ = run("hand.txt", "--hand", 1, "-o", "solve.xlsx")
    assert (status, out.splitlines()[-2]) == (0, "Wrote solve.xlsx")
    book = open_workbook("solve.xlsx")
    assert (book["Pot"], book["Stack"], book["Verdict"]) == (48, 36, "The hand is over.")
    assert not book.causes()
    book["Line"] = ["check", "bet 33.3333%", "call", "2c", "allin"]
    assert book["Verdict"].startswith("IP is to act")


def test_a_short_big_blind_costs_only_what_can_be_matched(run):
    play = f"""Ann: posts small blind $1 / Bob: posts big blind $1.50 and is all-in / Cy: folds
        Ann: calls $0.50 {RUNOUT} Ann collected $3 from pot"""
    Path("short.txt").write_text(stars({"Ann": 50, "Bob": "1.50", "Cy": 50}, play))
    rows = [line.split() for line in run("short.txt", "--hand", 1)[1].splitlines()]
    assert [row[-2:] for row in rows if {"folds", "calls"} & {*row}] == [
        ["2", "44.4%"],  # the small blind could still match a whole big blind
        ["0.50", "16.7%"],
    ]
