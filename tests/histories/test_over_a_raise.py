"""Shoves and folds over one raise, which are graded as a rough guide."""

import json
from pathlib import Path

import openpyxl
import pytest

from tests.histories.fitting import assert_fits
from tests.histories.writing import RUNOUT, records, tournament_hand
from xlodds import equity, push_ranges
from xlodds.histories.grading import Grading
from xlodds.histories.shoves import decision_of, spot_of
from xlodds.histories.structures import structures_of
from xlodds.histories.totals import results_of
from xlodds.poker.cards import read_cards
from xlodds.poker.range_book import LABELS, RangeBook
from xlodds.poker.ranges import read_range

pytestmark = pytest.mark.usefixtures("own_cache")

TABLE = {"Bob": 1500, "Ann": 2000, "Cy": 2500}  # the small blind, the big blind and the button
FOLDS = "Cy: raises 120 to 220 / Bob: folds / Ann: folds / Cy collected 250 from pot"
SHOVES = (
    "Cy: raises 120 to 220 / Bob: folds / Ann: raises 1780 to 2000 / Cy: folds / "
    "Ann collected 490 from pot"
)
OPENS = "22+, A2s+, K7s+, Q9s+, J9s+, T9s, 98s, A5o+, KTo+, QTo+, JTo"
BOOK = RangeBook(tuple(OPENS if label == "BTN opens" else "AA" for label in LABELS))


@pytest.fixture
def graded(hand):
    def graded(stacks, play, prizes=None, **more):
        hands = [hand(tournament_hand(stacks, play, **more))]
        [only] = Grading(results_of(hands), structures_of(hands, []), prizes, BOOK).run()
        return only

    return graded


def prize_equity(own, *others):
    """ICM of 50, 30 and 20, for a player who is out in third place if he has no chips."""
    if not own:
        return 20
    chips = own + sum(others)
    first = own / chips
    second = sum(other / chips * own / (chips - other) for other in others)
    return 50 * first + 30 * second + 20 * (1 - first - second)


@pytest.mark.parametrize("cards", ["Ah 5h", "7c 2h", "9s 9d"])
@pytest.mark.parametrize("prizes", [None, (50, 30, 20)], ids=["chips", "prizes"])
def test_a_gain_by_arithmetic(graded, cards, prizes):
    """The solver supplies only the hands that call. It also counts the cards that the small blind
    folded, which this leaves out, and which move a gain by a few hundredths."""
    worth = prize_equity if prizes else lambda own, *others: own
    big_blind = (30 + 10) / 60 if prizes else 100
    solved = push_ranges([2500, 1500, 2000], [50, 100], prizes, fixed=[("BTN", None, OPENS, 220)])
    calls = solved.chart("BTN", "BB").range
    called = combos_beside(calls, cards) / combos_beside(read_range(OPENS), cards)
    odds = equity([cards.replace(" ", ""), calls])
    showdown = (
        odds.win[0] * worth(4050, 1450, 500)
        + odds.tie[0] * worth(2025, 1450, 2525)
        + odds.loss[0] * worth(0, 1450, 4550)
    )
    shove = called * showdown + (1 - called) * worth(2270, 1450, 2280)
    gain = (shove - worth(1900, 1450, 2650)) / big_blind

    found = graded(TABLE, FOLDS, prizes, cards=cards)
    assert found.grade.gain == pytest.approx(gain, abs=0.08)
    assert found.raiser.opens == pytest.approx(read_range(OPENS).count / 1326)
    assert found.raiser.calls == pytest.approx(calls.weights.sum() / read_range(OPENS).count)


def combos_beside(hands, cards):
    return hands.without(read_cards(cards)).weights.sum()


def test_a_raiser_who_is_priced_in(graded):
    """The gain is the hero's share of both stacks, less the 300 that a fold would leave."""
    play = f"Cy: raises 120 to 220 / Ann: raises 180 to 400 / Cy: calls 180 {RUNOUT}"
    found = graded({"Cy": 5000, "Ann": 400}, f"{play} Cy collected 800 from pot", cards="7c 2h")
    gain = (equity(["7c2h", OPENS]).equity[0] * 800 - 300) / 100
    assert found.grade == pytest.approx((gain, -gain), abs=1e-3)
    assert found.raiser.calls == pytest.approx(1)


def test_a_raise_that_covers_the_hero(graded):
    """The small blind's folded cards move the equity by less than a point, or 0.045."""
    play = f"Cy: raises 120 to 220 / Bob: folds / Ann: calls 100 {RUNOUT} Cy collected 450 from pot"
    found = graded(TABLE | {"Ann": 200}, play, cards="7c 2h")
    gain = (equity(["7c2h", OPENS]).equity[0] * 450 - 100) / 100
    assert found.grade == pytest.approx((gain, 0), abs=0.045)
    assert (found.decision.action, found.decision.could_flat) == ("call", False)


def test_an_all_in_after_the_raise(hand):
    play = "Cy: raises 120 to 220 / Bob: raises 1280 to 1500 / Ann: folds / Cy: folds"
    [result] = results_of([hand(tournament_hand(TABLE, f"{play} / Bob collected 540 from pot"))])
    *table, opening = spot_of(decision_of(result), BOOK)
    assert table == [(2500, 1500, 2000), (50, 100, 0, 0), 3, (2,)]
    assert opening == (1, 220, ("BTN opens", OPENS, ()))


@pytest.mark.parametrize(
    ("stack", "raise_to", "outcome"),
    [
        (1200, 399, "rough"),
        (5000, 400, "rough"),
        (5000, 401, "a raise to over 4 big blinds"),
        (600, 200, "a third of the raiser's stack"),
        (1200, 899, "a raise to over 4 big blinds"),
        (1200, 900, "all in"),
    ],
)
def test_the_size_of_the_raise(graded, solves, stack, raise_to, outcome):
    play = FOLDS.replace("120 to 220", f"{raise_to - 100} to {raise_to}")
    found = graded(TABLE | {"Cy": stack}, play)
    assert outcome in (found.reason or ("rough" if found.raiser else "all in"))
    assert bool(found.decision.against) == (outcome == "all in")


@pytest.fixture
def three_hands(run):
    """Two folds and a shove, each of which the `solves` fixture values at half a big blind."""
    steal = "Cy: folds / Bob: raises 1400 to 1500 / Ann: folds / Bob collected 200 from pot"
    plays = enumerate([SHOVES, FOLDS, steal], 1)
    Path("t.txt").write_text("".join(tournament_hand(TABLE, p, number=n) for n, p in plays))


def test_the_command_and_the_sheet_leave_them_out_of_the_totals(run, solves, three_hands):
    out = run("t.txt", "--grade")[1]
    assert "Graded 1 decision in chips: 50.0 big blinds lost per 100" in out
    assert "leave out 2 decisions over a raise, where the grade is a rough guide" in out
    sheet = openpyxl.load_workbook("results.xlsx")["Shoves"]
    assert any("rough guide" in str(row[0]) for row in sheet.values)
    [totals] = records(sheet, "Counted in")
    assert (totals["Decisions"], totals["Lost, bb"]) == (1, 0.5)
    titles = "Hand", "Facing", "You", "Lost, bb", "Counted in"
    assert [tuple(row[title] for title in titles) for row in records(sheet, "Time")] == [
        ("3", "SB all in", "Folded", 0.5, "Chips"),
        ("2", "BTN to 2.2 bb", "Folded", 0.5, "Chips, rough"),
        ("1", "BTN to 2.2 bb", "Shoved", 0, "Chips, rough"),
    ]
    assert_fits(sheet)


def test_json_keeps_a_rough_grade_apart(run, solves, three_hands):
    _, fold, steal = map(json.loads, run("t.txt", "--grade", "--json")[1].splitlines())
    assert (steal["grade"], steal["rough_grade"]) == ({"gain": 0.5, "loss": 0.5}, None)
    rough = fold["rough_grade"]
    assert (fold["grade"], rough["loss"], rough["range"]) == (None, 0.5, "BTN opens")
    assert "rough guide" in rough["doubts"][0]


def test_a_replay_says_what_the_grade_rests_on(run, solves):
    Path("t.txt").write_text(tournament_hand(TABLE, FOLDS.replace("250", "280"), ante=10))
    out = run("t.txt", "--grade", "--hand", 1)[1]
    for words in "lost about 0.50", "rough guide", '"BTN opens"', "antes", "flat call":
        assert words in out
