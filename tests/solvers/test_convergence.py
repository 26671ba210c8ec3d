"""Every table gets charts that agree with their own gains, or an error.

To try more random tables, set XLODDS_RANDOM_TABLES.
"""

import os
import random

import numpy as np
import pytest

from xlodds import LimitError, push_ranges
from xlodds.solvers import jobs
from xlodds.solvers.tournament.equilibrium import Schedule
from xlodds.solvers.tournament.reader import read_table
from xlodds.solvers.tournament.solution import TableProblem

pytestmark = pytest.mark.slow

RANDOM_TABLES = int(os.environ.get("XLODDS_RANDOM_TABLES", 10))
DEEP = {"stacks": [1.2, 100, 100], "blinds": [0.5, 1], "prizes": [50, 30, 20], "others": "3x100"}
SATELLITE = {"blinds": [0.5, 1, 0, 1]}
HARD = [
    SATELLITE | {"stacks": [8.8, 8, 10.7, 30.6], "prizes": [100] * 31, "others": "10x2, 20x20"},
    SATELLITE | {"stacks": [4, 11, 11], "prizes": [100] * 32, "others": "10x2, 20x12"},
    DEEP,
    DEEP | {"stacks": [20, 20, 20], "others": "2x25100bb"},
    # Gradient steps alone circle these two.
    {
        "stacks": [36.7, 134.3, 171.8, 165.4, 199.9],
        "blinds": [0.5, 1, 0, 1],
        "prizes": [100, 50, 33.33, 25],
    },
    {"stacks": [68.4, 673.1, 35.3, 106.9, 814.1], "blinds": [0.5, 1]},
    # Aces against two players who hold aces: this one seems settled before it is.
    {
        "stacks": [451.6, 251.8, 112.8, 268, 41.4, 115.5],
        "blinds": [0.5, 1, 0.125],
        "prizes": [round(100 / place, 2) for place in range(1, 26)],
        "others": "2x2, 20x20",
    },
]


def random_table(seed):
    """The arguments of `push_ranges`. A third have equal prizes, and a third a tiny stack."""
    dice = random.Random(seed)
    players = dice.choice([2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8, 9])
    stacks = [round(dice.uniform(2, dice.choice([12, 20, 35])), 1) for _ in range(players)]
    if dice.random() < 1 / 3:
        stacks[dice.randrange(players)] = round(dice.uniform(0.1, 1.6), 1)
    blinds = dice.choice([[0.5, 1], [0.5, 1, 0.125], [0.5, 1, 0, 1]])
    others = []
    if dice.random() < 0.5:
        others = [dice.choice([2, 5])] * dice.choice([0, 2, 10])
        others += [dice.choice([12, 20, 100])] * dice.choice([1, 3, 20])
    left = players + len(others)
    paid = dice.choice([left - 1, max(left - 3, 1), dice.randint(1, left - 1)])
    laddered = [round(100 / place, 2) for place in range(1, paid + 1)]
    prizes = dice.choice([[100] * paid, [100] * paid, laddered, laddered, laddered, None])
    bounties = dice.choice([None] * 5 + [5 if prizes else 1])
    return {
        "stacks": stacks,
        "blinds": blinds,
        "prizes": prizes,
        "bounties": bounties,
        "others": others,
    }


@pytest.mark.parametrize("table", [*HARD, *map(random_table, range(20, 20 + RANDOM_TABLES))])
def test_no_hand_is_played_against_its_gain(table):
    game, solved = read_table(**table).game, push_ranges(**table, threads=1)
    for spot in game.choices:
        if len(spot.against) <= 2:
            chart = solved.chart(spot.player + 1, [other + 1 for other in spot.against])
            gains = chart.gain / game.big_blind_worth
            assert np.isfinite(gains).all()
            lost = np.maximum(gains, 0) - chart.frequency * gains
            assert lost.max() <= (0.02 if len(spot.against) < 2 else 0.11)


def test_a_solve_that_has_not_settled_is_an_error():
    with pytest.raises(LimitError, match="did not reach an equilibrium in 14 rounds"):
        jobs.solved(TableProblem(read_table(**DEEP), 0, Schedule(most_settling_rounds=2)), 1)
