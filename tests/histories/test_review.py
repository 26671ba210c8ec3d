"""`xlodds import --review`: what each decision after the flop cost."""

import json
import os
import threading
import time
from pathlib import Path

import openpyxl
import pytest

from tests.histories.fitting import assert_fits
from tests.histories.reviewed_hands import (
    FOUR_BET,
    checked_to_the_river,
    pot_of_ann,
    simulated,
    street,
)
from tests.histories.writing import records
from xlodds import OddsError
from xlodds.histories.moves import CHOICES
from xlodds.histories.review.decisions import costliest_first
from xlodds.histories.review.reviewing import Reviewing, largest_pots
from xlodds.histories.review.totals import losses_of
from xlodds.poker.range_book import LABELS, example_book
from xlodds.solvers import cache, jobs
from xlodds.solvers.postflop.played_line import LineProblem
from xlodds.solvers.postflop.problem import SpotProblem

pytestmark = pytest.mark.slow

# The pot is 46.5 big blinds, and Bob bets 30.
RIVER_BET = checked_to_the_river("Kh 9s 4c Ah Jh") + " / Bob: bets $60"
FOLDS_THE_NUTS = pot_of_ann("Qh Th", f"{RIVER_BET} / Ann: folds / Bob collected $93 from pot")
CALLS = f"{RIVER_BET} / Ann: calls $60 / Bob collected $213 from pot"
CALLS_WITH_NOTHING = pot_of_ann("3d 2d", CALLS, number=2)
FLOP = street("Kh 9s 4c")


@pytest.fixture(autouse=True)
def _own_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.getbasetemp() / "reviews"
    monkeypatch.setattr(cache, "cache_root", lambda: folder)


@pytest.fixture
def reviewed(hand):
    def reviewed(text):
        [review] = Reviewing([hand(text, "Ann")], example_book()).run()
        return review

    return reviewed


def test_folding_the_nuts_loses_at_least_the_pot_and_the_bet(reviewed):
    *_, river = reviewed(FOLDS_THE_NUTS).decisions
    assert (river.action, river.best, river.verdict) == ("fold", "allin", "Mistake")
    assert river.loss >= river.evs["call"] == pytest.approx(46.5 + 30)
    assert river.remarks == ("These cards are not in your range in the book.",)


def test_calling_with_a_hand_that_beats_nothing_loses_at_least_the_call(reviewed):
    *_, river = reviewed(CALLS_WITH_NOTHING).decisions
    assert river.loss >= -river.evs["call"] == pytest.approx(30)


def test_a_small_call_that_beats_nothing_is_a_mistake_and_not_close(reviewed):
    text = CALLS_WITH_NOTHING.replace("$60", "$4").replace("$213", "$101")
    *_, river = reviewed(text).decisions
    river = river._replace(evs={name: river.evs[name] for name in ("fold", "call")})
    assert (river.loss, river.is_mistake) == (pytest.approx(2), True)
    assert river._replace(evs={"fold": 0, "call": -1.5}).is_close


def test_the_sites_rake_comes_off_a_pot_that_is_won(reviewed):
    text = FOLDS_THE_NUTS.replace("collected $93", "collected $90").replace("Rake $0", "Rake $3")
    assert reviewed(text).decisions[-1].evs["call"] == pytest.approx(46.5 + 30 - 1.5)


def test_a_fold_with_nothing_to_call_loses_what_the_hand_was_worth(reviewed):
    play = f"{checked_to_the_river('Kh 9s 4c Ah Jh')} / Bob: checks / Ann: folds"
    *_, river = reviewed(pot_of_ann("Qh Th", f"{play} / Bob collected $93 from pot")).decisions
    assert (river.action, river.evs["check"]) == ("fold", pytest.approx(46.5))
    assert river.loss >= 46.5


def test_the_grade_is_by_ev_and_a_small_loss_is_close(reviewed):
    flop, *_ = reviewed(FOLDS_THE_NUTS).decisions
    for loss, verdict in (0, "Best"), (0.5, "Close"), (5, "Mistake"):
        graded = flop._replace(evs={"bet 33%": 10, "check": 10 - loss})
        assert (graded.loss, graded.verdict) == (loss, verdict)
        assert losses_of([graded]).lost == loss * (verdict == "Mistake")


def test_an_opponents_rare_action_is_thin_ground_from_there_on(reviewed):
    play = f"""{FLOP} / Bob: checks / Ann: checks / {street("Kh 9s 4c Ah")}
        Bob: bets $954 and is all-in / Ann: folds / Bob collected $93 from pot"""
    flop, turn = reviewed(pot_of_ann("Ad Qd", play, stack=1000)).decisions
    [deep] = flop.doubts
    assert "500 big blinds" in deep
    assert turn.doubts[1].startswith("BB's allin on the turn is rare")
    assert losses_of([flop, turn]) == (0, 0, 0)


def test_a_squeeze_and_a_tournament_are_thin_ground(reviewed):
    play = f"{FLOP} / Bob: bets $30 / Ann: folds / Bob collected $97 from pot"
    before = FOUR_BET.replace("Sam: folds", "Sam: calls $4").replace("$46 /", "$46 / Sam: folds /")
    text = pot_of_ann("Ad Qd", play, before=before)
    assert "BB squeezed." in reviewed(text).decisions[0].doubts
    text = text.replace("Hold'em", "Tournament #9, 5+1 USD Hold'em").replace("$", "")
    assert "It is a tournament" in reviewed(text).decisions[0].doubts[0]


def test_a_pot_that_became_heads_up_on_the_turn(run):
    before = "Una: folds / Hal: folds / Cy: folds / Ann: raises $3 to $5 / Sam: calls $4"
    play = f"""Bob: calls $3 / {FLOP} / Sam: checks / Bob: bets $10 / Ann: calls $10 / Sam: folds
        {street("Kh 9s 4c Ah")} / Bob: bets $20 / Ann: folds / Bob collected $35 from pot"""
    Path("hand.txt").write_text(pot_of_ann("Kd Ks", play, before=before))
    out = run("hand.txt", "--hand", 1, "--review")[1]
    [grade] = [line.split() for line in out.splitlines() if "Thin ground" in line]
    assert grade[:2] == ["Turn", "fold"]
    assert "from the turn, and the earlier betting has not narrowed the ranges" in out
    assert "You acted in no" in run("hand.txt", "--review", "all")[1]


def test_the_largest_pots_are_in_big_blinds_and_those_where_he_acted(read):
    all_in = "Una: folds / Hal: folds / Cy: folds / Ann: raises $198 to $200 and is all-in"
    all_in += " / Sam: folds / Bob: calls $198 and is all-in"
    board = " / ".join(street("Kh 9s 4c Ah Jh"[:end]) for end in (8, 11, 14))
    texts = [
        FOLDS_THE_NUTS,
        CALLS_WITH_NOTHING,
        pot_of_ann("As Ad", f"{board} / Ann collected $401 from pot", before=all_in, number=3),
    ]
    hands, skipped = read("".join(texts))
    assert not skipped
    assert [hand.hand_id for hand in largest_pots(hands, 5)] == ["2", "1"]
    assert [hand.hand_id for hand in largest_pots(hands, 1)] == ["2"]


def test_the_sheet_and_the_json(run):
    unknown = pot_of_ann("", CALLS, number=3)
    Path("hands.txt").write_text(FOLDS_THE_NUTS + CALLS_WITH_NOTHING + unknown)
    status, out, _ = run("hands.txt", "--review", "all", "--hero", "Ann")
    assert status == 0
    assert "Could not review 1 hand: Your cards are not known." in out

    sheet = openpyxl.load_workbook("results.xlsx")["Review"]
    assert_fits(sheet)
    rows, totals = records(sheet, "Hand"), records(sheet, "Kind of pot")
    losses = [row["Lost, bb"] for row in rows]
    assert len(losses) == 6
    assert losses == sorted(losses, reverse=True)
    assert [rows[0][title] for title in ("Hand", "Cards", "Board", "Kind of pot", "You")] == [
        *("1", "QhTh", "Kh 9s 4c Ah Jh", "4-bet, BTN v BB", "fold")
    ]
    assert rows[0]["The line before"] == "BB check, you check / " * 2 + "BB bet 65%"
    assert rows[0]["Each action's EV, bb"].startswith("fold: 0.00\ncall: 76.50\nallin: ")
    assert [row["Kind of pot"] for row in totals] == ["4-bet", "All"]
    total, lost = totals[1], sum(row["Lost, bb"] for row in rows if row["Verdict"] == "Mistake")
    assert (total["By folds"], total["By calls"]) == (losses[0], losses[1])
    for start in "Lost", "On the", "By":
        assert sum(total[t] for t in total if t.startswith(start)) == pytest.approx(lost)
    assert "Hand 3: Your cards are not known." in [row[0] for row in sheet.values]

    printed = run("hands.txt", "--review", "all", "--hero", "Ann", "--json")[1]
    first, _, third = (json.loads(line)["review"] for line in printed.splitlines())
    assert third is None
    assert [each["street"] for each in first] == ["flop", "turn", "river"]
    assert [first[2][key] for key in ("action", "best", "loss")] == [
        *("fold", "allin", pytest.approx(losses[0]))
    ]


def test_review_with_no_number_may_stand_before_the_path(run):
    Path("hand.txt").write_text(FOLDS_THE_NUTS)
    assert "Mistake" in run("--hand", 1, "--review", "hand.txt")[1]


def test_only_new_hands_are_solved(run, monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "cache_root", lambda: tmp_path)

    def estimate():
        monkeypatch.setattr(jobs, "_jobs", {})
        return run("hands.txt", "--review", 9, "-o", "out.xlsx")[2]

    Path("hands.txt").write_text(FOLDS_THE_NUTS)
    assert "Reviewing 1 hand, with 1 new pot to solve" in estimate()
    Path("hands.txt").write_text(FOLDS_THE_NUTS + CALLS_WITH_NOTHING)
    assert "Reviewing 2 hands, with 1 new pot to solve" in estimate()
    monkeypatch.setattr(SpotProblem, "steps", lambda *_: pytest.fail("It solved."))
    assert estimate() == ""


def test_a_solve_that_fails_is_listed_and_loses_no_other_hand(reviewed, monkeypatch):
    def refuse(*_):
        raise OddsError("This spot needs more memory.")

    monkeypatch.setattr(SpotProblem, "steps", refuse)
    assert reviewed(pot_of_ann("7d 2d", CALLS)).reason == "This spot needs more memory"


def test_a_players_own_book(run):
    book = openpyxl.Workbook()
    for label, text in zip(LABELS, example_book().texts, strict=True):
        book.active.append([label, "AA" if label == "BB calls BTN's 4-bet" else text])
    book.save("book.xlsx")
    Path("hand.txt").write_text(pot_of_ann("Kd Qd", CALLS))
    printed = run("hand.txt", "--review", 1, "--ranges", "book.xlsx", "--json")[1]
    assert json.loads(printed)["review"][-1]["evs"]["call"] == pytest.approx(-30)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--review", "0"], "must be a number of pots"),
        (["--review", "-3"], "must be a number of pots"),
        (["--review", "ten"], "must be a number of pots"),
        (["--ranges", "book.xlsx"], "add --review"),
        (["--review", "--ranges", "book.xlsx"], "book.xlsx"),
    ],
)
def test_bad_arguments(run, arguments, cause):
    assert cause in run("night", *arguments)[0]


def test_following_the_solver_loses_far_less_than_calling_every_bet(read):
    """The deals are seeded, so it gives no false alarm until the solver's numbers change."""

    def decisions(calls_every_bet):
        flops = ["Kd 9s 4c", "Js 6s 2d"] * 6
        texts = (simulated(n, flop, calls_every_bet) for n, flop in enumerate(flops, 1))
        hands, skipped = read("".join(texts))
        assert not skipped
        return costliest_first(Reviewing(hands, example_book()).run())

    follows, calls = decisions(False), decisions(True)
    assert sum(each.loss for each in follows) < losses_of(calls).lost / 5
    by_verb = {verb: losses_of(d for d in calls if d.verb == verb).lost for verb in CHOICES}
    assert max(by_verb, key=by_verb.get) == "call"


def _calls_with_kings(bet):
    play = f"{checked_to_the_river('Ks 9h 4h 2c 7d')} / Bob: bets ${bet} / Ann: calls ${bet}"
    return pot_of_ann("Kh Kd", f"{play} / Ann collected ${93 + 2 * bet} from pot")


@pytest.mark.parametrize("bet", [2, 20, 31])
def test_a_small_bet_on_the_river_does_not_change_the_turns_grade(reviewed, bet):
    usual, found = (reviewed(_calls_with_kings(each)).decisions[1] for each in (70, bet))
    assert found.loss == pytest.approx(usual.loss, abs=0.02 * usual.pot)


def test_a_raise_of_a_tiny_bet_is_a_real_one(reviewed):
    # Bob bets 2 into 93. To call and raise half of the 97 is to raise to 50.5.
    river = reviewed(_calls_with_kings(2)).decisions[-1]
    assert (river.best, river.is_mistake) == ("raise 25.2x", True)


@pytest.mark.parametrize(
    ("text", "capped"),
    [
        (FOLDS_THE_NUTS.replace("($1/$2)", "($1/$2 - $160 Cap -  USD)"), True),
        (FOLDS_THE_NUTS.replace("'Vega'", "'Vega CAP, fast'"), True),
        (FOLDS_THE_NUTS.replace("Sam", "Cap"), False),
    ],
    ids=["stakes", "table", "player"],
)
def test_a_table_with_a_cap_is_refused(reviewed, text, capped):
    assert ("cap on the betting" in reviewed(text).reason) == capped


def test_ctrl_c_does_not_wait_for_the_hands_in_progress(read, monkeypatch):
    started, finished = threading.Event(), []

    def steps(problem, threads):
        if problem.question == first.question:
            started.wait(30)
            raise KeyboardInterrupt
        started.set()
        for _ in range(3000):
            time.sleep(0.01)
            yield jobs.Progress(1, 2)
        finished.append(problem)

    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(LineProblem, "steps", steps)
    hands, _ = read(pot_of_ann("8d 2d", CALLS) + pot_of_ann("8d 3d", CALLS, number=2))
    reviewing = Reviewing(hands, example_book())
    first, _ = reviewing.unsolved
    with pytest.raises(KeyboardInterrupt):
        reviewing.run()
    assert started.is_set()
    assert not finished
