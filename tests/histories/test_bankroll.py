import math
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from statistics import mean, stdev

import numpy as np
import openpyxl
import pytest
from scipy.stats import norm

from tests.histories.writing import stars
from tests.libreoffice.driver import Office, isolation, skip_without_libreoffice
from xlodds import open_workbook, read_hands
from xlodds.histories.bankroll import bankroll, cash_samples, future_spread
from xlodds.histories.report import write_workbook
from xlodds.histories.summaries import PlayedTournament
from xlodds.histories.totals import results_of

PLAYS = {  # by the big blinds that Ann wins
    -0.5: "Ann: folds / Bob collected $2 from pot",
    1: "Ann: raises $2 to $4 / Bob: folds / Ann collected $4 from pot",
    -2: "Ann: raises $2 to $4 / Bob: raises $4 to $8 / Ann: folds / Bob collected $8 from pot",
}
WINNER = [1] * 600 + [-0.5] * 200 + [-2] * 200
UNSURE = [1] * 510 + [-0.5] * 325 + [-2] * 165
LOSER = [1] * 400 + [-0.5] * 400 + [-2] * 200
PRIZES = [45] * 25 + [27] * 20 + [18] * 15 + [0] * 60  # for a buy-in of 10
SHEET = "Bankroll!A1:F40"


@pytest.fixture
def written(tmp_path):
    """A workbook for these results of hands, and prizes of tournaments."""
    texts = (stars({"Ann": 9, "Bob": 9}, play, number=n) for n, play in enumerate(PLAYS.values()))
    (tmp_path / "hands.txt").write_text("".join(texts))
    results = dict(zip(PLAYS, results_of(read_hands(tmp_path, "Ann").hands), strict=True))

    def written(won=(), prizes=(), entrants=9):
        tournaments = [
            PlayedTournament("888", "1", "USD", Decimal(10), entrants, 1, Decimal(prize))
            for prize in prizes
        ]
        with (path := Path(tmp_path, "results.xlsx")).open("wb") as file:
            write_workbook(file, [results[each] for each in won], [], tournaments)
        return path

    return written


def stored(path):
    sheet = openpyxl.load_workbook(path, read_only=True, data_only=True)["Bankroll"]
    return [list(row) for row in sheet.values]


def figures(rows, column=1):
    """The first game's numbers, from the standard error down, without its inputs."""
    return [rows[row][column] for row in (9, 10, *range(15, 21))]


def expected(results, ahead, risk=0.05):
    """In the units of one result, from one at a time."""
    rate, spread = mean(results), stdev(results)
    error = spread / len(results) ** 0.5
    future = norm(rate * ahead, math.hypot(spread * ahead**0.5, error * ahead))
    needed = (
        spread**2 / (2 * each) * math.log(1 / risk) if each > 0 else "Infinite"
        for each in (rate, rate - 1.96 * error)
    )
    ends = (future.mean() + z * future.std() for z in (0, -1.96, 1.96))
    return [error, norm.cdf(rate / error), *needed, *ends, future.sf(0)]


def assert_same(rows, others):
    for row, other in zip(rows, others, strict=False):
        filled = ([cell for cell in cells if cell not in (None, "")] for cells in (row, other))
        assert next(filled) == pytest.approx(next(filled))


@pytest.mark.parametrize(
    ("won", "verdict"),
    [(WINNER, "likely a winner"), (UNSURE, "to tell whether"), (LOSER, "likely losing")],
    ids=["winner", "unsure", "loser"],
)
def test_cash_games_as_stored_and_as_calculated(written, won, verdict):
    rows = stored(path := written(won))
    error, *rest = expected(won, 10_000)
    assert verdict in rows[4][0]
    assert [row[1] for row in rows[6:9]] == pytest.approx([1000, 100 * mean(won), 10 * stdev(won)])
    assert figures(rows) == pytest.approx([100 * error, *rest])
    assert rows[17][2] == pytest.approx(2 * 10_000 * mean(won))  # in dollars
    assert_same(rows, open_workbook(path)[SHEET])


def test_a_winner_at_small_stakes_and_a_loser_at_large_ones_is_told_both(read):
    texts = (stars({"Ann": 9, "Bob": 9}, play, number=n) for n, play in enumerate(PLAYS.values()))
    hands = (replace(hand, hero="Ann") for hand in read("".join(texts))[0])
    folds, wins, _ = results_of(hands)
    small = wins._replace(hand=replace(wins.hand, big_blind=Decimal("0.02")), net=Decimal("0.02"))
    found = [(s.title, s.played, s.rate, s.unit) for s in cash_samples([small] * 3 + [folds] * 2)]
    assert found == [
        ("NL Hold'em, big blind 0.02 USD", 3, 100, 0.02),
        ("NL Hold'em, big blind 2 USD", 2, -50, 2),
    ]


def test_tournaments_as_stored_and_as_calculated(written):
    rows = stored(path := written(prizes=PRIZES))
    assert figures(rows) == pytest.approx(expected([prize / 10 - 1 for prize in PRIZES], 1000))
    assert rows[15][2] == pytest.approx(10 * rows[15][1])
    assert_same(rows, open_workbook(path)[SHEET])


@pytest.mark.parametrize(
    "sample",
    [
        {"won": [1]},
        {"won": WINNER[1:]},
        {"prizes": PRIZES[:99]},
        {"prizes": PRIZES, "entrants": 45},
        {"prizes": [0] * 200},
    ],
    ids=["one hand", "999 hands", "99 tournaments", "large fields", "no prize yet"],
)
def test_a_small_sample_gives_no_figures(written, sample):
    rows = stored(path := written(**sample))
    assert "to tell anything" in rows[4][0]
    assert set(figures(rows)) == {"Too few"}
    assert_same(rows, open_workbook(path)[SHEET])


@pytest.mark.slow
def test_libreoffice_agrees_and_follows_the_inputs(written, tmp_path, monkeypatch):
    skip_without_libreoffice()
    for name, value in isolation(tmp_path).items():  # with no add-in
        monkeypatch.setenv(name, value)
    path = written(WINNER, PRIZES)
    with Office() as office:
        office.open(path)
        office.recalculate()
        assert_same(stored(path), office.read(SHEET))

        office.write("Bankroll!B13", [[0.01], [2500]])
        office.write("Bankroll!D8", [[5], [100]])
        office.write("Bankroll!B33", [[1]])  # the next tournament
        rows = office.read(SHEET)
        assert figures(rows)[1:] == pytest.approx(expected(WINNER, 2500, 0.01)[1:])
        assert figures(rows, 3)[2:] == pytest.approx(
            [1000 * math.log(100), "", 125, 125 - 980, 125 + 980, norm.cdf(125 / 500)]
        )
        assert rows[37][:3] == ["Next tournaments: from", -1, -10]

        office.write("Bankroll!B12", [[None], [None], ["lots"]])
        assert {cell for row in office.read("Bankroll!B16:E21") for cell in row} == {"–", ""}


def test_the_bankroll_is_lost_as_often_as_asked():
    """The walk is checked only every step, which lowers the risk by 0.4 points. The tolerance
    leaves four standard errors beyond that, so a false alarm has a chance under 1 in 10,000."""
    steps = np.random.default_rng(1).normal(4, 100, (2000, 4000))
    ruined = steps.cumsum(axis=1).min(axis=1) <= -bankroll(4, 100, 0.1)
    assert ruined.mean() == pytest.approx(0.1, abs=0.032)


def test_the_range_holds_the_future_19_times_in_20():
    """Within four standard errors, so a false alarm has a chance under 1 in 10,000."""
    source = np.random.default_rng(2)
    past, future = source.normal(5, 100 / 20**0.5, 10_000), source.normal(500, 1000, 10_000)
    inside = abs(future - 100 * past) < 1.96 * future_spread(100, 100 / 20**0.5, 100)
    assert inside.mean() == pytest.approx(0.95, abs=0.009)
