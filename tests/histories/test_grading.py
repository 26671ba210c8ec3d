import json
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from tests.histories.test_tournaments import STARS
from tests.histories.writing import RUNOUT, records, tournament_hand
from xlodds import CLASS_NAMES, evaluate
from xlodds.histories.grading import Grading
from xlodds.histories.record import HandError
from xlodds.histories.shoves import PushSpot, decision_of, spot_of
from xlodds.histories.structures import structures_of
from xlodds.histories.totals import results_of
from xlodds.poker.range_book import example_book
from xlodds.solvers import jobs

pytestmark = pytest.mark.usefixtures("own_cache")

TABLE = {"Bob": 1000, "Ann": 800, "Cy": 600}  # the small blind, the big blind and the button
FOLDS_TO_CY = "Cy: raises 490 to 590 / Bob: folds / Ann: folds / Cy collected 280 from pot"
STEAL = "Cy: folds / Bob: raises 900 to 1000 / Ann: folds / Bob collected 200 from pot"


@pytest.fixture
def decision(hand):
    def decision(stacks, play, **more):
        return decision_of(*results_of([hand(tournament_hand(stacks, play, **more))]))

    return decision


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "prizes", "big_blind"),
    [([], "", 100), (["--prizes", "50,30,20"], "{50;30;20}", (30 + 10) / 24)],
)
def test_a_grade_agrees_with_pushchart(run, options, prizes, big_blind):
    Path("t.txt").write_text(tournament_hand(TABLE, FOLDS_TO_CY, ante=10, cards="Ah Qh"))
    _, out, err = run("t.txt", "--json", "--grade", *options)
    chart = evaluate(
        f'=PUSHCHART({{600;1000;800}}, {{50,100,10}}, "BB", "BTN", {prizes},,, "gain")'
    )
    gain = np.ravel(chart[0])[CLASS_NAMES.index("AQs")] / big_blind
    assert json.loads(out)["grade"] == pytest.approx({"gain": gain, "loss": gain})
    assert 0.2 < gain < 5
    assert err.startswith("Grading 1 decision, with 1 new table to solve: about")
    assert len(jobs._jobs) == 1  # which the formula shared


@pytest.mark.parametrize(
    ("stacks", "play", "spot"),
    [
        (TABLE, STEAL, PushSpot((600, 1000, 800), (50, 100, 0, 0), 3, (2,))),
        (
            TABLE,
            "Ann: posts the ante 100 / Bob: posts small blind 50 / Ann: posts big blind 100 / "
            "Cy: raises 500 to 600 / Bob: folds / Ann: folds / Cy collected 350 from pot",
            PushSpot((600, 1000, 800), (50, 100, 0, 100), 3, (1,)),
        ),
        (
            {"Cy": 900, "Ann": 700, "Bob": 800},
            "Cy: posts big blind 100 / Ann: folds / Bob: folds / Cy collected 0 from pot",
            PushSpot((700, 800, 900), (0, 100, 0, 0), 1, ()),
        ),
        (
            {"Ann": 9000, "Bob": 1500, "Cy": 9000},
            "Cy: folds / Ann: raises 1400 to 1500 / Bob: folds / Ann collected 200 from pot",
            PushSpot((9000, 9000, 1500), (50, 100, 0, 0), 2, ()),
        ),
        (
            TABLE,
            FOLDS_TO_CY.replace("280", "250"),
            PushSpot((600, 1000, 800), (50, 100, 0, 0), 3, (1,)),
        ),
    ],
    ids=["the real stacks", "a big-blind ante", "no small blind", "a covering bet", "a chip left"],
)
def test_the_table_of_a_decision(decision, stacks, play, spot):
    assert spot_of(decision(stacks, play), example_book()) == spot


@pytest.mark.parametrize(
    ("stacks", "play", "reason"),
    [
        (
            dict.fromkeys(TABLE, 1501),
            STEAL.replace("900 to 1000", "1401 to 1501"),
            "over 15 big blinds",
        ),
        (
            dict.fromkeys(TABLE, 2501),
            STEAL.replace("900 to 1000", "100 to 200"),
            "over 25 big blinds",
        ),
        (
            TABLE,
            "Cy: calls 100 / Bob: raises 900 to 1000 / Ann: folds / Cy: folds / "
            "Bob collected 300 from",
            "BTN limped",
        ),
        (
            TABLE,
            f"Cy: raises 100 to 200 / Bob: calls 150 / Ann: folds {RUNOUT} Cy collected 500 from",
            "SB called",
        ),
        (
            TABLE,
            "Cy: raises 100 to 200 / Bob: raises 200 to 400 / Ann: folds / Cy: folds / "
            "Bob collected 500 from",
            "SB reraised",
        ),
        (
            TABLE | {"Cy": 200},
            f"Cy: raises 100 to 200 / Bob: raises 200 to 400 / Ann: folds {RUNOUT} "
            "Cy collected 500 from",
            "SB reraised",
        ),
        (TABLE, "Cy: folds / Bob: folds / Ann collected 100 from pot", "no choice"),
        (
            {"Ann": 900, "Bob": 900, "Cy": 300},
            f"Cy: raises 200 to 300 / Ann: calls 250 / Bob: folds {RUNOUT} Cy collected 700 from",
            "neither",
        ),
    ],
    ids=[
        *("too deep", "too deep over a raise", "a limp", "a caller between", "a 3-bet"),
        *("a raise over an all-in", "a walk", "a call with chips behind"),
    ],
)
def test_other_hands_are_no_such_decision(decision, stacks, play, reason):
    with pytest.raises(HandError, match=reason):
        decision(stacks, play)


def test_the_sheet_has_the_costliest_first_and_reasons_last(run, solves):
    shove = "Cy: folds / Ann: raises 700 to 800 / Bob: folds / Ann collected 200 from pot"
    ten = {"Bob": 900, "Cy": 900, "Ann": 900} | {f"P{n}": 900 for n in range(7)}
    all_fold = " / ".join(f"{p}: folds" for p in [*list(ten)[2:], "Bob"])
    straddled = "Cy: straddle 200 / Bob: raises 800 to 1000 / Ann: folds / Cy: folds"
    texts = [
        tournament_hand(ten, f"{all_fold} / Cy collected 100 from pot", number=1),
        tournament_hand({"Ann": 800, "Bob": 900, "Cy": 900}, shove, number=2),
        tournament_hand(TABLE, STEAL, number=3),
        tournament_hand(TABLE, f"{straddled} / Bob collected 500 from pot", number=4),
    ]
    Path("t.txt").write_text("".join(texts))
    assert "2 decisions in chips: 25.0 big blinds lost per 100" in run("t.txt", "--grade")[1]
    sheet = openpyxl.load_workbook("results.xlsx")["Shoves"]
    too_many = "10 players are too many: the limit is 9."
    extra_blind = "Somebody posted a straddle or an extra blind"
    titles = "Hand", "Facing", "You", "Gain of all-in, bb", "Lost, bb", "Note"
    assert [tuple(row[title] for title in titles) for row in records(sheet, "Time")] == [
        ("3", "SB all in", "Folded", 0.5, 0.5, None),
        ("2", "No bet", "Shoved", 0.5, 0, None),
        ("1", "No bet", "Folded", None, None, f"Not graded: {too_many}"),
        ("4", "SB all in", "Folded", None, None, f"Not graded: {extra_blind}"),
    ]
    assert records(sheet, "Counted in")[0]["Lost per 100"] == 25


def graded(hands):
    return Grading(results_of(hands), structures_of(hands, [])).run()


def test_tomorrow_only_the_new_hands_are_solved(read, solves):
    today = tournament_hand(TABLE, STEAL)
    first = graded(read(today).hands)
    jobs._jobs.clear()
    tomorrow = today + tournament_hand(TABLE | {"Cy": 700}, STEAL, number=2)
    both = graded(read(tomorrow).hands)
    assert [stacks for stacks, _ in solves] == [(600, 1000, 800), (700, 1000, 800)]
    assert both[0].grade == first[0].grade


def test_prizes_count_only_at_a_single_table(run, solves):
    one = tournament_hand(TABLE, STEAL)
    for entrants, unit in (9, "prizes"), (18, "chips"):
        summary = STARS.replace("3 players", f"{entrants} players")
        Path("t.txt").write_text(summary.replace("13.50", f"{4.5 * entrants}") + one)
        said = run("t.txt", "--json", "--grade", "--prizes", "50%, 30%")[2]
        assert f"decision in {unit}" in said
        assert ("one table" in said) == (unit == "chips")
    assert [prizes for _, prizes in solves] == [(50, 30, 0), None]


def test_a_call_for_a_bounty_is_not_listed_as_a_mistake(run, solves):
    call = "Cy: raises 500 to 600 / Bob: folds / Ann: raises 200 to 800"
    play = f"{call} {RUNOUT} Ann collected 1250 from pot"
    shown = tournament_hand(TABLE, play, cards="8h 5d").replace(
        "600 in chips", "600 in chips, $20 bounty"
    )
    Path("t.txt").write_text(shown + tournament_hand(TABLE, STEAL, number=2))
    assert "Could not grade 2 decisions: The tournament has bounties" in run("t.txt", "--grade")[1]
    assert "Not graded: The tournament has bounties" in run("t.txt", "--grade", "--hand", "2")[1]
    assert not solves


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--prizes 50,30,20", "add --grade"),
        ("--grade --prizes most", "must be amounts"),
        ("--grade --prizes 50,nan", "must be amounts"),
        ("--grade --prizes 20,30,50", "from first place down"),
    ],
)
def test_bad_prizes(run, options, cause):
    assert cause in run("night", *options.split())[0]
