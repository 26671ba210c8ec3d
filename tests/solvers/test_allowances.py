"""The command that fits the error allowances."""

import numpy as np
import pytest

from benchmarks.allowances import TABLES, compare, fit, in_errors, report
from xlodds.solvers.tournament.showdowns import SHIPPED, Allowances

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def comparisons():
    return list(compare(TABLES[2].game, cases=6, deals=10_000, seed=0))


def test_the_long_runs_value_the_same_showdowns_as_the_solver(comparisons):
    """A wrong seat or sign is out by tens of errors. The seed is fixed, so no alarm is false."""
    misses = in_errors(comparisons, SHIPPED)
    assert len(misses) > 18
    assert 0.3 < np.median(misses) < misses.max() < 4


def test_the_fit_finds_the_allowances_that_made_the_differences(comparisons):
    planted = Allowances(0.001, 0.02, 0.01, 0.05, 0.002, 0.003, 0.1)
    quiet = [each._replace(squared_noise=0) for each in comparisons]
    made = [each._replace(squared_differences=each.variances(planted)) for each in quiet]
    assert list(fit(made)) == pytest.approx(list(planted), rel=0.02)


def test_each_allowance_is_printed_beside_the_shipped_one(comparisons):
    rows = [line.split() for line in report(comparisons).splitlines()]
    printed = [row[-3:-1] for row in rows if row[-1:] and row[-1][-1].isdigit()]
    expected = np.column_stack([SHIPPED, fit(comparisons)])
    assert np.array(printed, float) == pytest.approx(expected, abs=5e-5)
