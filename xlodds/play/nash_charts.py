"""The push and call charts at every half big blind, which are too slow to solve during play.

The usual stacks ship as data, which `python -m xlodds.play.nash_charts` makes again.
"""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from xlodds.arrays import Floats
from xlodds.solvers.heads_up.equilibrium import MAX_STAKE
from xlodds.solvers.heads_up.games import push_fold

CHARTS_FILE = Path(__file__).with_name("nash_charts.npz")
SHIPPED_HALVES = 1_000


def nash_charts(chips: int, big_blind: int) -> Floats:
    """The push chart and the call chart, 2 × 169, at the nearest half big blind. Ties round up."""
    halves = min(max((4 * chips + big_blind) // (2 * big_blind), 1), 2 * MAX_STAKE)
    return _shipped()[halves - 1] if halves <= SHIPPED_HALVES else _solved(halves)


@cache
def _shipped() -> list[Floats]:
    with np.load(CHARTS_FILE) as file:
        return list(file["charts"])


@lru_cache(maxsize=4096)
def _solved(halves: int) -> Floats:
    game = push_fold(halves / 2)
    return np.array([game.push.ravel(), game.call.ravel()])


if __name__ == "__main__":
    np.savez_compressed(CHARTS_FILE, charts=list(map(_solved, range(1, SHIPPED_HALVES + 1))))
