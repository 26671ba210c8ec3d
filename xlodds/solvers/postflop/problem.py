"""A postflop spot as a problem for a job, and what solving it gives."""

import math
from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from xlodds.errors import LimitError
from xlodds.poker.streets import FLOP
from xlodds.solvers.cache import Arrays
from xlodds.solvers.jobs import Progress, Steps
from xlodds.solvers.postflop.cfr import SHORT_SECONDS, train
from xlodds.solvers.postflop.cost import Cost
from xlodds.solvers.postflop.game import Lazy, PostflopGame
from xlodds.solvers.postflop.solved_game import AverageStrategy, SolvedGame
from xlodds.solvers.postflop.spot import PostflopSpot

WIDE_RANGES = 300  # combos in both, past which the exact cost of a flop takes a while to find


@dataclass(frozen=True)
class SpotProblem:
    spot: PostflopSpot
    threads: int | None = None  # for making the tables and walking the answer

    least_seconds_stored = SHORT_SECONDS

    @property
    def question(self) -> str:
        return self.spot.in_full

    def estimate(self, enough: float = math.inf) -> float:
        return self.checked_cost(enough).seconds

    def checked_cost(self, enough: float = math.inf) -> Cost:
        """The cost of a spot that fits the free memory, or a bound over `enough` seconds."""
        if bound := self._least_cost:
            bound.check_memory("at least")
            if bound.seconds > enough:
                return bound
        self.cost.check_memory("about")
        return self.cost

    def steps(self, threads: int | None) -> Steps:
        strategy = yield from train(self._game, self.checked_cost(), threads)
        return {name: np.asarray(value) for name, value in strategy._asdict().items()}

    def steps_to_result(self) -> Generator[Progress, None, SolvedGame]:
        """For a problem that takes several solves, none of which may fall short."""
        solved = self.result((yield from self.steps(self.threads)))
        if not solved.converged:
            raise LimitError(solved.shortfall)
        return solved

    def result(self, arrays: Arrays) -> SolvedGame:
        fields = (arrays[name] for name in AverageStrategy._fields)
        strategy = AverageStrategy._make(each if each.ndim else each.item() for each in fields)
        return SolvedGame(self._game, strategy, self.threads)

    def bytes_held(self, arrays: Arrays) -> int:
        """The tables of hands take a few times as much as the colours that they come from."""
        tables = 8 * self._game.runouts.colours.nbytes
        return arrays["averages"].nbytes + tables + self.cost.table_bytes

    @Lazy
    def cost(self) -> Cost:
        return Cost.of(self._game)

    @Lazy
    def _least_cost(self) -> Cost | None:
        spot = self.spot
        is_wide = sum(hands.count for hands in spot.ranges) > WIDE_RANGES
        is_slow_to_find = is_wide and len(spot.board) == FLOP and not spot.is_quick
        return Cost.at_least(self._game) if is_slow_to_find else None

    @Lazy
    def _game(self) -> PostflopGame:
        return PostflopGame(self.spot, self.threads)
