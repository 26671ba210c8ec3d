"""A postflop spot as a problem for a job, and what solving it gives."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlodds.solvers.cache import Arrays
from xlodds.solvers.jobs import Steps
from xlodds.solvers.postflop.cfr import SHORT_SECONDS, AverageStrategy, train
from xlodds.solvers.postflop.cost import Cost, checked_cost
from xlodds.solvers.postflop.game import PostflopGame
from xlodds.solvers.postflop.solved_game import SolvedGame
from xlodds.solvers.postflop.spot import PostflopSpot


@dataclass(frozen=True)
class SpotProblem:
    spot: PostflopSpot
    threads: int | None = None  # for walking the answer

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
        averages, *others = (arrays[name] for name in AverageStrategy._fields)
        strategy = AverageStrategy(averages, *(number.item() for number in others))
        return SolvedGame(self._game, strategy, self.threads)

    def bytes_held(self, arrays: Arrays) -> int:
        """The tables of hands take a few times as much as the colours that they come from."""
        return arrays["averages"].nbytes + 8 * self._game.runouts.colours.nbytes

    @cached_property
    def _game(self) -> PostflopGame:
        return PostflopGame(self.spot)

    @property
    def _cost(self) -> Cost:
        return checked_cost(self._game)
