"""A postflop spot as a problem for a job, and what solving it gives."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlodds.solvers.cache import Arrays
from xlodds.solvers.jobs import Steps
from xlodds.solvers.postflop.cfr import SHORT_SECONDS, train
from xlodds.solvers.postflop.cost import Cost, checked_cost
from xlodds.solvers.postflop.game import PostflopGame
from xlodds.solvers.postflop.solved_game import AverageStrategy, SolvedGame
from xlodds.solvers.postflop.spot import PostflopSpot


@dataclass(frozen=True)
class SpotProblem:
    spot: PostflopSpot
    threads: int | None = None  # for making the tables and walking the answer

    least_seconds_stored = SHORT_SECONDS

    @property
    def question(self) -> str:
        return self.spot.in_full

    def estimate(self, enough: float = math.inf) -> float:
        return checked_cost(self._game, enough).seconds

    def steps(self, threads: int | None) -> Steps:
        strategy = yield from train(self._game, self._cost, threads)
        return {name: np.asarray(value) for name, value in strategy._asdict().items()}

    def result(self, arrays: Arrays) -> SolvedGame:
        fields = (arrays[name] for name in AverageStrategy._fields)
        strategy = AverageStrategy._make(each if each.ndim else each.item() for each in fields)
        return SolvedGame(self._game, strategy, self.threads)

    def bytes_held(self, arrays: Arrays) -> int:
        """The tables of hands take a few times as much as the colours that they come from."""
        tables = 8 * self._game.runouts.colours.nbytes
        return arrays["averages"].nbytes + tables + Cost.of(self._game).table_bytes

    @cached_property
    def _game(self) -> PostflopGame:
        return PostflopGame(self.spot, self.threads)

    @property
    def _cost(self) -> Cost:
        return checked_cost(self._game)
