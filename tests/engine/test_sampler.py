"""Every comparison allows 5.5 standard errors. With errors from 64 batches or more, a fair sampler
fails one in a million, and so this file, with about 600, fails once in 1,500 changes of seed.
"""

import json

import numpy as np
import pytest

import xlodds
from benchmarks.rows import CALL, CROWDED, FLOP, OPEN, TIGHT
from tests import oracle
from tests.engine.tables import random_table
from xlodds.engine.kernels.tally import DealLog
from xlodds.engine.simulation import batches, holdem_ranges, sampler
from xlodds.engine.table import Table

ALLOWED = 5.5


def assert_agrees(odds, equities):
    assert not odds.exact
    assert (
        np.abs(np.subtract(odds.equity, equities)) <= ALLOWED * np.array(odds.stderr) + 1e-9
    ).all()
    assert sum(odds.equity) == pytest.approx(1, abs=1e-12)


@pytest.fixture(params=["rejection", "importance"])
def either_sampler(request, monkeypatch):
    if request.param == "importance":
        monkeypatch.setattr(holdem_ranges, "MIN_ACCEPTANCE_RATE", 2)


@pytest.mark.usefixtures("either_sampler")
@pytest.mark.parametrize("order", [1, -1])
def test_a_collision_throws_out_the_whole_deal(order):
    """Redrawing one seat gives 0.46 or 0.29, and taking turns 0.375."""
    odds = xlodds.equity(["AA,QQ", "AA,KK"][::order], "2c7d9hJs3s", trials=2_000_000)
    assert_agrees(odds, [13 / 38, 25 / 38][::order])
    assert odds.stderr[0] < 0.0005


@pytest.mark.slow
def test_reference_equities(shared_data):
    lines = (shared_data / "reference-equities.jsonl").read_text().splitlines()
    for row in map(json.loads, lines):
        odds = xlodds.equity(row["players"], row["board"], row["dead"], trials=400_000)
        assert_agrees(odds, row["equity"])


@pytest.mark.slow
@pytest.mark.usefixtures("either_sampler")
@pytest.mark.parametrize("seed", range(8))
def test_weighted_ranges_agree_with_the_oracle(seed):
    ranges, board, dead = random_table(seed, 2 + seed % 3, 4, hands_each=6)
    odds = xlodds.equity(map(oracle.text, ranges), board, dead, trials=1_000_000)
    assert_agrees(odds, oracle.odds(ranges, board, dead)[0])


@pytest.mark.slow
@pytest.mark.usefixtures("either_sampler")
def test_random_seats_beside_ranges():
    players = ["random", "AK:0.5,QQ,76s", "random"]
    exact = xlodds.equity(players, FLOP, "As", method="exact")
    assert_agrees(xlodds.equity(players, FLOP, "As", trials=4_000_000), exact.equity)


@pytest.mark.parametrize("players", [[OPEN] * 2, [CALL] * 4, *CROWDED.values()])
def test_identical_ranges_get_equal_equity(players):
    assert_agrees(xlodds.equity(players, trials=500_000), 1 / len(players))


@pytest.mark.slow
def test_a_crowded_table_agrees_with_enumeration():
    players, board = [TIGHT, TIGHT, "QQ+", "AK,JJ:0.2", TIGHT, "KK+,AQs"], "2c7d9hJs3s"
    assert isinstance(
        sampler.Sampler.of(Table.read(players, board)).source, sampler.ImportanceRanges
    )
    exact = xlodds.equity(players, board, method="exact")
    assert_agrees(xlodds.equity(players, board, trials=1_000_000), exact.equity)


def test_seat_order_changes_nothing_beyond_noise():
    players = [OPEN, "random", CALL, TIGHT, "AhKh", CALL.replace("77", "88")]
    one, other = (xlodds.equity(players[::step], trials=10**6, seed=step) for step in (1, -1))
    allowed = ALLOWED * np.hypot(one.stderr, other.stderr[::-1])
    assert (np.abs(np.subtract(one.equity, other.equity[::-1])) < allowed).all()


def test_every_card_is_dealt_equally_often():
    """Chi-squared with 48 degrees of freedom passes 115 once in five million, in each of 7 rows."""
    log = DealLog.with_capacity(23, 300_000)
    table = Table.read(["random"] * 22 + ["AsKs"], dead="2c")
    sampler.Sampler.of(table).tallies(0, 0, np.array([245_000]), log)
    cards = log.written().cards
    assert cards.shape[1] == 245_000
    assert (np.diff(np.sort(cards, axis=0), axis=0) > 0).all()
    for row in cards:
        counts = np.unique(row, return_counts=True)[1]
        assert len(counts) == 49
        assert ((counts - 5000) ** 2 / 5000).sum() < 115


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "board"),
    [([OPEN, CALL], ""), (["AA,QQ:0.3", "AA,KK"], "2c7d9hJs3s"), ([TIGHT] * 6, "")],
)
def test_the_standard_error_is_the_real_spread(players, board):
    """The spread of 400 runs is known to 3.5%, so a true error is 20% out once in a million."""
    runs = [xlodds.equity(players, board, trials=10_000, seed=seed) for seed in range(400)]
    spread = np.std([odds.equity[0] for odds in runs], ddof=1)
    assert np.mean([odds.stderr[0] for odds in runs]) == pytest.approx(spread, rel=0.2)


@pytest.mark.parametrize("players", [[OPEN, CALL + ",22:0.3"], [TIGHT] * 6])
def test_threads_change_no_bit(players):
    runs = [xlodds.equity(players, trials=700_001, seed=5, threads=n) for n in (1, 2, 8)]
    assert runs[0] == runs[1] == runs[2] != xlodds.equity(players, trials=700_001, seed=6)


@pytest.mark.parametrize("trials", [1, 31, 65, 1000, 70_001])
def test_trials_counts_completed_deals(trials):
    odds = xlodds.equity(["AK", "AQ", "AJ"], trials=trials)
    assert odds.trials == trials
    wins = np.multiply(odds.win, trials)
    assert wins == pytest.approx(np.rint(wins), abs=1e-6)


def test_by_default_a_simulation_reaches_the_stated_error():
    odds = xlodds.equity([OPEN, CALL, "random", "random"])
    assert 0.0001 < max(odds.stderr) <= 0.0002


def test_a_table_that_hardly_ever_fills_is_refused():
    """Twenty seats share twenty high cards, and each would far rather take two."""
    with pytest.raises(xlodds.LimitError, match="too crowded"):
        xlodds.equity(["Tx+:0.001,TT+,AT+,KT+,QT+,JT"] * 20, trials=100)


@pytest.mark.parametrize("seats", [3, 4])
def test_light_hands_are_found_where_the_heavy_ones_block_each_other(seats):
    odds = xlodds.equity(["AA,KK:0.000001"] * seats, "2s9h4d", trials=100_000)
    assert_agrees(odds, [1 / seats] * seats)
    assert max(odds.stderr) < 0.01


def test_a_run_that_a_few_deals_carry_is_refused():
    seats = ["random:0.0001,QQ+,AK"] * 23
    with pytest.raises(xlodds.LimitError, match="a few of the 10,000 deals"):
        xlodds.equity(seats, trials=10_000)
    with pytest.raises(xlodds.LimitError, match="a few of the 10,000 deals"):
        xlodds.all_in_payouts("", seats, [1] * 23, trials=10_000)


@pytest.fixture
def eight_boards(monkeypatch):
    monkeypatch.setattr(batches, "with_best_boards", lambda dealer, _: dealer.with_boards(8))


@pytest.mark.usefixtures("either_sampler", "eight_boards")
@pytest.mark.parametrize("seed", range(4))
def test_several_boards_for_each_deal_agree_with_the_oracle(seed):
    ranges, board, dead = random_table(seed, 2 + seed % 3, 4, hands_each=6)
    odds = xlodds.equity(map(oracle.text, ranges), board, dead, trials=1_000_003)
    assert_agrees(odds, oracle.odds(ranges, board, dead)[0])


@pytest.mark.slow
@pytest.mark.usefixtures("eight_boards")
@pytest.mark.parametrize(("players", "board"), [([OPEN, CALL], FLOP), ([TIGHT] * 6, "")])
def test_the_standard_error_allows_for_boards_that_share_a_deal(players, board):
    """As above. On this flop the error is twice what independent trials would have."""
    players = list(map(xlodds.read_range, players))
    runs = [xlodds.equity(players, board, trials=30_000, seed=seed) for seed in range(400)]
    spread = np.std([odds.equity[0] for odds in runs], ddof=1)
    assert np.mean([odds.stderr[0] for odds in runs]) == pytest.approx(spread, rel=0.2)


def test_a_crowded_table_plays_many_boards_and_trials_still_counts_showdowns():
    def boards(players, board=""):
        dealer = sampler.Sampler.of(Table.read(players, board))
        return batches.with_best_boards(dealer, 10**7).order.boards_per_deal

    assert boards([CALL] * 9) > 10
    assert boards([CALL] * 9, "2c7d9hJs3s") == boards(["AhKh", "random"]) == 1
    players = [OPEN] * 5
    assert boards(players) > 1
    wins = np.multiply(xlodds.equity(players, trials=1_000_003).win, 1_000_003)
    assert wins == pytest.approx(np.rint(wins), abs=1e-6)
