"""Solving a table, from its rules to plain arrays that can be kept on disk."""

from typing import NamedTuple

import numpy as np

from xlodds import progress
from xlodds.arrays import Floats
from xlodds.engine.settings import Settings
from xlodds.solvers import cache
from xlodds.solvers.tournament.equilibrium import IN_FULL, Schedule, Search
from xlodds.solvers.tournament.payoffs import equities_before, payoffs_of
from xlodds.solvers.tournament.table import PushTable
from xlodds.solvers.tournament.values import deviations, expected_gains


class TableSolution(NamedTuple):
    frequencies: Floats  # by spot number and starting hand
    gains: Floats
    stderr: Floats
    values: Floats  # by player: equity before and after, deviation, and the error of the second


def solve(table: PushTable, settings: Settings, schedule: Schedule = IN_FULL) -> TableSolution:
    game, payoffs = table.game, payoffs_of(table.game)
    fixed = {spot: np.array(hands) for spot, hands in table.fixed}
    search = Search(game, payoffs, fixed, settings, schedule)
    for done, _ in enumerate(search.rounds(), 1):
        progress.report(min(done, schedule.usual_rounds), schedule.usual_rounds)
    found = search.result()
    before = equities_before(game)
    gains, stderr = expected_gains(payoffs, found.ranges, settings)
    values = np.column_stack([before, before + gains, deviations(game, found), stderr])
    return TableSolution(found.frequencies, found.gains, found.stderr, values)


def load_or_solve(table: PushTable, settings: Settings) -> TableSolution:
    question = f"{table!r} {settings.seed}"
    if arrays := cache.load(question):
        return TableSolution(**arrays)
    solution = solve(table, settings)
    cache.save(question, solution._asdict())
    return solution
