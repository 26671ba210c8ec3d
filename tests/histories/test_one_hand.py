from pathlib import Path

import pytest

from tests.histories.writing import RUNOUT, stars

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


def test_a_short_big_blind_costs_only_what_can_be_matched(run):
    play = f"""Ann: posts small blind $1 / Bob: posts big blind $1.50 and is all-in / Cy: folds
        Ann: calls $0.50 {RUNOUT} Ann collected $3 from pot"""
    Path("short.txt").write_text(stars({"Ann": 50, "Bob": "1.50", "Cy": 50}, play))
    rows = [line.split() for line in run("short.txt", "--hand", 1)[1].splitlines()]
    assert [row[-2:] for row in rows if {"folds", "calls"} & {*row}] == [
        ["2", "44.4%"],  # the small blind could still match a whole big blind
        ["0.50", "16.7%"],
    ]
