"""A played hand as the solver's spot, and `--hand -o`, which writes that into the sample."""

import json
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.histories.reviewed_hands import pot_of_ann, street
from tests.histories.test_one_hand import DRAW
from tests.histories.writing import RUNOUT, sample, stars
from xlodds import OddsError, open_workbook
from xlodds.cli.histories.samples import write_sample
from xlodds.cli.histories.solver_sample import sample_inputs
from xlodds.histories.review.decisions import Decision
from xlodds.histories.review.spots import payoffs_of, played_spot
from xlodds.poker.range_book import example_book
from xlodds.solvers.postflop import problem


@pytest.fixture
def inputs(hand):
    return lambda text: sample_inputs(played_spot(hand(text), example_book()), None)


def test_a_heads_up_flop_as_the_solvers_spot(inputs):
    found = inputs(sample("pokerstars.txt"))
    assert found["OOP"] == f"[{example_book()['BB calls BTN']}]"
    assert found["IP"] == f"[{example_book()['BTN opens']}]"
    assert (found["Board"], found["Pot"], found["Stack"]) == ("Ks 9h 4h", 6.5, 117.25)
    assert (found["OOPName"], found["IPName"]) == ("BB", "Hero, BTN")
    assert [found[player + "FlopBets"] for player in ("OOP", "IP")] == ["(33%)", "(61.5385%, 33%)"]
    assert [found[player + "TurnBets"] for player in ("OOP", "IP")] == ["(65.5738%)", "(75%)"]
    assert found["Line"] == [
        *(
            "check",
            "bet 61.5385%",
            "raise 55.1724%",
            "call",
            "2c",
            "bet 65.5738%",
            "raise 56.7376%",
            "",
        )
    ]


def test_a_bet_of_the_shorter_stack_is_all_in_and_an_odd_size_has_a_usual_one_beside_it(inputs):
    found = inputs(stars({"Ann": 50, "Bob": 80}, DRAW.replace("78 and is all-in", "60"), rake=2))
    assert (found["Stack"], found["OOPTurnBets"]) == (48, "(1200%, 75%)")
    assert found["Line"] == ["check", "check", "2c", "allin", ""]


def test_a_real_bet_that_leaves_little_is_not_made_all_in(inputs):
    play = f"""{street("Kd 9s 4c")} / Bob: bets $150 / Ann: calls $150 / {street("Kd 9s 4c 8h")}
        Bob: bets $4 and is all-in / Ann: folds / Bob collected $393 from pot"""
    found = inputs(pot_of_ann("Ah Qh", play))
    assert found["Line"] == ["bet 161.29%", "call", "8h", "allin", ""]


@pytest.mark.parametrize(
    ("rake", "share", "cap"), [(0, "0%", None), (2, "5%", 2), (4.5, "4.5%", 6), (8, "8%", 8)]
)
def test_the_real_pot_of_100_pays_its_real_rake(inputs, rake, share, cap):
    found = inputs(stars({"Ann": 50, "Bob": 80}, DRAW.replace("$98", f"${100 - rake}"), rake))
    assert (found["Rake"], found["RakeCap"]) == (share, cap)


@pytest.mark.parametrize(
    ("pot", "rake", "share", "cap"),
    [
        ("0.77", "0.03", 0.05, 0.15),
        ("0.12", "0", 0.05, 0.15),
        ("0.60", "0.02", 0.033333, 0.15),
        ("9.98", "0.22", 0.05, 0.22),
    ],
)
def test_a_rake_that_was_rounded_down_is_not_taken_for_the_cap(hand, pot, rake, share, cap):
    amounts = {"pot": Decimal(pot), "rake": Decimal(rake), "big_blind": Decimal("0.05")}
    payoffs = payoffs_of(replace(hand(sample("pokerstars.txt")), **amounts))
    assert (payoffs.rake, payoffs.rake_cap) == (share, cap)


@pytest.mark.parametrize(
    ("loss", "doubts", "said"),
    [
        (0, (), "which was best."),
        (0.5, (), "which lost 0.50 bb, within the solver's error."),
        (9, (), "which lost 9.00 bb."),
        (9, ("First.", "Long. " * 40, "Last."), "which lost 9.00 bb, on thin ground. First. Last."),
    ],
    ids=["best", "close", "mistake", "thin"],
)
def test_the_note_gives_the_verdict_and_the_remarks_that_fit(hand, loss, doubts, said):
    play = f"{street('Kd 9s 4c')} / Bob: bets $30 / Ann: folds / Bob collected $93 from pot"
    played = played_spot(hand(pot_of_ann("Ah Ad", play)), example_book())
    decision = Decision(played, played.turns[-1], {"fold": 0, "call": loss}, doubts, True)
    assert sample_inputs(played, decision)["Note"].endswith(f"you chose fold with AhAd, {said}")


@pytest.mark.parametrize(
    ("play", "game", "reason"),
    [
        ("Cy: folds / Ann: folds / Bob collected $2 from", "Hold'em No Limit", "before the flop"),
        (f"Cy: calls $2 / Ann: calls $1 {RUNOUT} Cy collected $6 from", "Hold'em No Limit", "3 s"),
        (f"Cy: calls $2 / Ann: folds {RUNOUT} Cy collected $5 from", "Hold'em No Limit", "all in"),
        (f"Cy: folds / Ann: calls $1 {RUNOUT} Ann collected $4 from", "Omaha Pot Limit", "hold'em"),
        (f"Cy: folds / Ann: calls $1 {RUNOUT} Ann collected $4 from", "Hold'em Pot Limit", "no-l"),
    ],
    ids=["no flop", "three players", "all in", "Omaha", "pot limit"],
)
def test_other_hands_do_not_fit_the_solver(inputs, play, game, reason):
    with pytest.raises(OddsError, match=reason):
        inputs(stars({"Ann": 50, "Bob": 50, "Cy": 2}, play, game=game))


@pytest.mark.slow
@pytest.mark.parametrize("cards", ["Ah Ad", "7c 2d"])
def test_the_sample_opens_at_the_costliest_decision_and_agrees_with_the_grades(run, cards):
    play = f"""{street("Ks 9s 4s")} / Bob: checks / Ann: bets $31 / Bob: calls $31
        {street("Ks 9s 4s 3c")} / Bob: bets $50 / Ann: calls $50 / {street("Ks 9s 4s 3c Qh")}
        Bob: checks / Ann: checks / Bob collected $252 from pot"""
    Path("hand.txt").write_text(pot_of_ann(cards, play, rake=3))
    review = json.loads(run("hand.txt", "--hand", 1, "--review", "--json")[1])["review"]
    status, out, _ = run("hand.txt", "--hand", 1, "-o", "solve.xlsx")
    assert status == 0

    book, hand = open_workbook("solve.xlsx"), cards.replace(" ", "")
    costliest = max(review, key=lambda decision: decision["loss"])
    assert (book["Pot"], book["Stack"], book["Hand"]) == (93, 154, hand)
    assert f"lost {costliest['loss']:.2f} bb" in book["Note"]
    assert book["Note"] in out

    def evs(line):
        book.set_formula("Spot!A60", f'=SOLVE(Spot,{line},"combo","hand evs")')
        [row] = [row[1:] for row in book.rows("Spot!A60#") if row[0] == hand]
        return pytest.approx([ev / 2 for ev in row], abs=1e-9)

    assert list(costliest["evs"].values()) == evs("Line")
    for decision, line in zip(
        review, ["x", "x b33 c 3c b32", "x b33 c 3c b32 c Qh x"], strict=True
    ):
        assert list(decision["evs"].values()) == evs(f'"{line}"')


@pytest.mark.slow
def test_a_long_solve_is_left_for_the_spreadsheet_program(tmp_path, monkeypatch):
    monkeypatch.setattr(problem.SpotProblem, "estimate", lambda *_: 600)
    monkeypatch.setattr(problem.SpotProblem, "steps", lambda *_: pytest.fail("It solved."))
    causes = write_sample("solver.xlsx", {"Pot": 12.345, "Note": "Hand 1"}, tmp_path / "hand.xlsx")
    assert "Solving starts when you open the workbook." in causes
    with ZipFile(tmp_path / "hand.xlsx") as file:
        assert any(b"<v>12.345</v>" in file.read(part) for part in file.namelist())
