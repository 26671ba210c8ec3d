"""`--hand ID -o` for a shove or fold."""

import json
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from tests.histories.writing import tournament_hand
from xlodds import CLASS_NAMES, open_workbook
from xlodds.solvers import jobs

pytestmark = pytest.mark.usefixtures("own_cache")

TABLE = {"Bob": 1000, "Ann": 1400, "Cy": 2100}  # the small blind, the big blind and the button
SHOVE = "Cy: folds / Bob: raises 890 to 990 / Ann: folds / Bob collected 230 from pot"
RAISE = "Cy: raises 120 to 220 / Bob: folds / Ann: folds / Cy collected 280 from pot"
LIMP = "Cy: calls 100 / Bob: raises 890 to 990 / Ann: folds / Cy: folds / Bob collected 330 from"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("play", "prizes", "big_blind", "field"),
    [
        (SHOVE, [], 100, "grade"),
        (SHOVE, ["--prizes", "50,30,20"], (30 + 10) / 45, "grade"),
        (RAISE, [], 100, "rough_grade"),
    ],
    ids=["chips", "prizes", "over a raise"],
)
def test_the_chart_agrees_with_the_grade(run, play, prizes, big_blind, field):
    Path("t.txt").write_text(tournament_hand(TABLE, play, number=7, ante=10, cards="Qd Ah"))
    status, out, _ = run("t.txt", "--hand", 7, "-o", "hand.xlsx", *prizes)
    gain = json.loads(run("t.txt", "--json", "--grade", *prizes)[1])[field]["gain"]
    book = open_workbook("hand.xlsx")
    on_the_chart = np.ravel(book["Gains"])[CLASS_NAMES.index("AQo")]
    assert (status, book.causes()) == (0, {})
    assert on_the_chart == pytest.approx(gain * big_blind)
    assert len(jobs._jobs) == 1  # so the workbook holds the very table that was graded
    assert book["Note"] in out
    assert book["Note"].startswith("Hand 7: you folded with QdAh.")
    assert f"{on_the_chart:+.2f}" in book["Note"]
    assert ("rough guide" in book["Note"]) == (play == RAISE)
    saved = openpyxl.load_workbook("hand.xlsx")
    selected = [sheet.title for sheet in saved if sheet.sheet_view.tabSelected]
    assert selected == [saved.active.title] == ["Chart"]


@pytest.mark.parametrize(
    ("play", "first_hand", "reason"),
    [
        (SHOVE, "1000 in chips, $20 bounty", "The tournament has bounties"),
        (RAISE.replace("120 to 220", "400 to 500"), "1000 in chips", "a raise to over 4"),
        (LIMP, "1000 in chips", "BTN limped before you"),
    ],
    ids=["a knockout, as another hand shows", "a large raise", "a limp"],
)
def test_a_hand_with_no_grade_gets_its_reason(run, play, first_hand, reason):
    first = tournament_hand(TABLE, SHOVE, ante=10).replace("1000 in chips", first_hand)
    Path("t.txt").write_text(first + tournament_hand(TABLE, play, number=2, ante=10))
    assert reason in run("t.txt", "--hand", 2, "-o", "hand.xlsx")[0]
    assert not Path("hand.xlsx").exists()
