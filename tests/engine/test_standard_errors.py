"""A reported error claims no more than its sample can show.

Each test allows 1 result in 1,000 to be five errors out. The true rate is under 1 in 10,000, so
with at least 3,000 results a test fails by chance less than once in 1,000 changes of seed.
"""

import numpy as np
import pytest

import xlodds
from benchmarks.rows import CALL, FLOP, TIGHT


def assert_rarely_five_errors_out(values, errors, truth):
    met = ~np.isnan(values)
    assert met.sum() >= 3000
    assert (np.abs(np.subtract(values, truth))[met] > 5 * np.array(errors)[met]).mean() < 0.001


@pytest.mark.slow
@pytest.mark.parametrize(
    ("held", "seats", "trials"),
    [
        ("50%", 19, 100),
        ("50%", 19, 300),
        (TIGHT, 6, 100),
        (CALL, 9, 999),
        ("AA,KK:0.000001", 4, 100),
    ],
)
def test_crowded_tables(held, seats, trials):
    """Seats with the same range have the same true equity."""
    players = [xlodds.read_range(held)] * seats
    runs = [xlodds.equity(players, trials=trials, seed=seed) for seed in range(3000 // seats + 1)]
    assert_rarely_five_errors_out([r.equity for r in runs], [r.stderr for r in runs], 1 / seats)


@pytest.mark.slow
@pytest.mark.parametrize("trials", [100, 1000, 20_000])
def test_grids(trials):
    villains = ["15%", TIGHT]
    exact = xlodds.equity_grid(villains, FLOP)
    runs = [xlodds.equity_grid(villains, FLOP, trials=trials, seed=seed) for seed in range(50)]
    assert_rarely_five_errors_out([r.equity for r in runs], [r.stderr for r in runs], exact.equity)


def test_a_sample_with_no_spread_still_has_an_error():
    """Two unseen outcomes beside 98 seen ones."""
    odds = xlodds.equity(["AhKh", "random"], "QhJhTh", trials=98)
    assert (odds.equity[0], odds.stderr[0]) == (1, pytest.approx(2 / 100))
