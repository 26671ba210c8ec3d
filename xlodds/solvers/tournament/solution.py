"""Solving a table, from its rules to plain arrays that can be kept on disk."""

from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats
from xlodds.engine.settings import Settings
from xlodds.solvers import cache
from xlodds.solvers.tournament.equilibrium import find_equilibrium
from xlodds.solvers.tournament.payoffs import equities_before, payoffs_of
from xlodds.solvers.tournament.table import PushTable
from xlodds.solvers.tournament.values import deviations, expected_gains


class TableSolution(NamedTuple):
    frequencies: Floats  # by spot number and starting hand
    gains: Floats
    stderr: Floats
    chances: Floats  # that each spot comes up
    values: Floats  # by player: equity before and after, deviation, and the error of the second


def solve(table: PushTable, settings: Settings) -> TableSolution:
    game, payoffs = table.game, payoffs_of(table.game)
    fixed = {spot: np.array(hands) for spot, hands in table.fixed}
    found = find_equilibrium(game, payoffs, fixed, settings)
    before = equities_before(game)
    gains, stderr = expected_gains(payoffs, found.ranges, settings)
    chances, by_deviating = deviations(game, found)
    values = np.column_stack([before, before + gains, by_deviating, stderr])
    return TableSolution(found.frequencies, found.gains, found.stderr, chances, values)


def load_or_solve(table: PushTable, settings: Settings) -> TableSolution:
    question = f"{table!r} {settings.seed}"
    if arrays := cache.load(question):
        return TableSolution(**arrays)
    solution = solve(table, settings)
    cache.save(question, solution._asdict())
    return solution
