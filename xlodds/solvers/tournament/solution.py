"""Solving a table, from its rules to plain arrays that can be kept on disk."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats
from xlodds.engine.settings import Settings
from xlodds.solvers.cache import Arrays
from xlodds.solvers.jobs import Progress, Steps
from xlodds.solvers.tournament.equilibrium import IN_FULL, Schedule, Search
from xlodds.solvers.tournament.payoffs import equities_before, payoffs_of
from xlodds.solvers.tournament.table import PushTable
from xlodds.solvers.tournament.values import deviations, expected_gains

SECONDS_BY_PLAYERS = {2: 0.1, 3: 0.3, 4: 0.5, 5: 0.7, 6: 1, 7: 1.5, 8: 2, 9: 3}  # on one core


class TableSolution(NamedTuple):
    frequencies: Floats  # by spot number and starting hand
    gains: Floats
    stderr: Floats
    values: Floats  # by player: equity before and after, deviation, and the error of the second


@dataclass(frozen=True)
class TableProblem:
    table: PushTable
    seed: int = 0
    schedule: Schedule = IN_FULL

    least_seconds_stored = 0  # grading asks for thousands of quick ones

    @property
    def question(self) -> str:
        return repr((self.table.game, self.table.fixed, self.seed, self.schedule))

    def estimate(self, enough: float = math.inf) -> float:
        return SECONDS_BY_PLAYERS[self.table.game.players]

    def steps(self, threads: int | None) -> Steps:
        game, settings = self.table.game, Settings(seed=self.seed, threads=threads)
        payoffs, fixed = (
            payoffs_of(game),
            {spot: np.array(hands) for spot, hands in self.table.fixed},
        )
        search = Search(game, payoffs, fixed, settings, self.schedule)
        a_round = self.estimate() / self.schedule.usual_rounds
        for done, _ in enumerate(search.rounds(), 1):
            yield Progress(done * a_round, max(done * a_round, self.estimate()))
        found, before = search.result(), equities_before(game)
        gains, stderr = expected_gains(payoffs, found.ranges, settings)
        values = np.column_stack([before, before + gains, deviations(game, found), stderr])
        return TableSolution(found.frequencies, found.gains, found.stderr, values)._asdict()

    def result(self, arrays: Arrays) -> TableSolution:
        return TableSolution(**arrays)

    def bytes_held(self, arrays: Arrays) -> int:
        return sum(array.nbytes for array in arrays.values())
