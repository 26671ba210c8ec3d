"""The solver's strategies, gains and values, beside the slow check's.

To check with more cards, set XLODDS_CHECK_DECKS and run this file with `-s`.
"""

import os
import random

import numpy as np
import pytest

from tests import oracle
from tests.solvers import slow_table
from xlodds import push_ranges, read_range

pytestmark = pytest.mark.slow

DECKS = int(os.environ.get("XLODDS_CHECK_DECKS", 160_000))
BATCHES = 8
TABLES = {
    "three seats": ([7, 15, 4], [0.5, 1, 0.1], [65, 35], [6, 3, 9]),
    "four on the bubble": ([2500, 1200, 1800, 600], [50, 100, 10], [50, 30, 20], [2, 0, 1, 3]),
    "six, with a big-blind ante and a stack too short for its own": (
        [9, 14, 0.1, 20, 6, 11],
        [0.5, 1, 0.125, 1],
        [50, 30, 20],
        [4, 2, 3, 5, 2, 4],
    ),
    "nine seats": (
        [12, 7, 20, 9, 15, 5, 25, 11, 8],
        [0.5, 1, 0.125],
        [50, 30, 20],
        [2, 3, 2, 4, 2, 2, 5, 3, 2],
    ),
}
OPENING = "22+,A2s+,K8s+,Q9s+,J9s+,T8s+,98s,87s,A8o+,KTo+,QTo+,JTo"
TABLES = {name: {"arguments": arguments} for name, arguments in TABLES.items()} | {
    "other tables and a bounty pool": {
        "arguments": ([14, 6, 20, 9], [0.5, 1, 0.1], [40, 25, 15, 10, 6, 4], [3, 5, 2, 4]),
        "others": [25, 4, 12],
        "bounty_pool": 45,
    },
    "after a raise": {
        "arguments": ([9, 25, 18, 14, 20], [0.5, 1, 0, 1], [50, 30, 20], [2, 3, 1, 2, 2]),
        "opened": (2, OPENING, 2.2),
    },
}


class Check:
    def __init__(self, arguments, fixed=None, opened=None, **field):
        self.limit = 0.005 if opened else 0.002
        if opened:
            seat, hands, amount = opened
            fixed, opened = [(seat, None, hands, amount)], (seat, read_range(hands).grid(), amount)
        self.solved = push_ranges(*arguments, fixed=fixed, threads=1, **field)
        self.table = slow_table.table_of(*arguments, opened=opened, **field)
        self.strategy = slow_table.strategy_of(self.solved, self.table)
        self.picking = slow_table.deal(self.table, self.strategy, DECKS // 2, [0])
        seeds = range(1, BATCHES + 1)
        self.pricing = slow_table.deal(self.table, self.strategy, DECKS // 2 // BATCHES, seeds)
        self.gains, self.stderrs = slow_table.gains_by_deviating(
            self.table, self.strategy, self.picking, self.pricing
        )


@pytest.fixture(scope="module", params=TABLES)
def check(request):
    return Check(**TABLES[request.param])


def test_no_seat_gains_by_deviating(check):
    """A seat at the limit would raise a false alarm in 1 run of 100, and one near 0 hardly ever."""
    print(f"\ngains {check.gains.round(5)}\nstderrs {check.stderrs.round(5)}")
    assert (check.gains - 3 * check.stderrs).max() < check.limit
    assert max(value.deviation for value in check.solved.values) < 0.002 * check.table.big_blind


def test_values_are_the_slow_checks(check):
    """With seven degrees of freedom, the false-alarm rate is 1 in 5,000 for each seat."""
    means, stderrs = slow_table.per_hand(check.pricing.results, check.pricing)
    for seat, mean, stderr in zip(check.table.seats, means, stderrs, strict=True):
        value = check.solved.values[seat - 1]
        assert value.after == pytest.approx(mean, abs=7 * np.hypot(stderr, value.stderr))


def test_gains_are_the_slow_checks(check):
    """The errors of similar hands are correlated, so the bounds are several times the usual."""
    scores = []
    for chart in check.solved.charts:
        positions = [check.solved.values[seat - 1].position for seat in check.table.seats]
        history = sum(1 << positions.index(other) for other in chart.against)
        player = positions.index(chart.position)
        hands, gains, squares = (sums[0, player, history] for sums in check.picking[:3])
        known = (hands >= 200) & ~np.isnan(chart.gain.ravel())
        hands, means = hands[known], gains[known] / hands[known]
        variances = (squares[known] / hands - means**2) / hands + chart.stderr.ravel()[known] ** 2
        scores += list((means - chart.gain.ravel()[known]) / np.sqrt(variances))
    assert len(scores) > 500
    assert abs(np.mean(scores)) < 0.35
    assert 0.8 < np.std(scores) < 1.2


def test_charts_are_clean(check):
    for chart in check.solved.charts:
        assert ((chart.frequency >= 0) & (chart.frequency <= 1)).all()
        if len(chart.against) < 2:
            margin = 0.01 * check.table.big_blind + chart.stderr
            assert not (chart.gain < -margin)[chart.frequency == 1].any()
            assert not (chart.gain > margin)[chart.frequency == 0].any()


def test_the_slow_check_finds_a_leak_as_large_as_the_solver_says():
    """Chips count here. The check prices only the part of the leak that it is sure of."""
    check = Check(([8, 8, 8], [0.5, 1]), fixed=[("BB", "SB", "45%")])
    leak = check.solved.values[2].deviation
    assert 0.005 < leak < 0.05
    assert check.gains[2] > 0.002
    assert check.gains[2] == pytest.approx(leak, rel=0.4)
    assert check.gains[:2].max() < 0.002


def test_the_slow_checks_evaluator_orders_hands_as_the_oracle_does():
    shuffler = random.Random(0)
    decks = oracle.DECK, oracle.DECK[:16] + oracle.DECK[-4:], oracle.DECK[::4] + oracle.DECK[1::8]
    hands = sorted((shuffler.sample(deck, 7) for deck in decks * 300), key=oracle.value)
    bits = [[13 * "cdhs".index(suit) + oracle.RANKS.index(rank) for rank, suit in h] for h in hands]
    values = [slow_table.hand_value.py_func(sum(1 << bit for bit in hand)) for hand in bits]
    assert {oracle.value(hand)[0] for hand in hands} == set(range(9))
    assert (np.sign(np.diff(values)) == np.sign(np.diff(list(map(oracle.score, hands))))).all()
