"""One solve for all the formulas about a spot: kept in memory, and on disk if it took long."""

import threading
from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache

from xlodds import patience
from xlodds.errors import LimitError
from xlodds.solvers import cache
from xlodds.solvers.postflop.cfr import SHORT_SECONDS, AverageStrategy, train
from xlodds.solvers.postflop.cost import Cost
from xlodds.solvers.postflop.game import PostflopGame
from xlodds.solvers.postflop.solution import Solution, shortfall
from xlodds.solvers.postflop.spot import PostflopSpot

REMEMBERED_SPOTS = 64
REMEMBERED_BYTES = 10**9  # besides the latest solution


@dataclass
class SolvedSpot:
    game: PostflopGame
    size: int = 0  # bytes
    _solution: Solution | None = None
    _too_slow: str = ""

    def solution(self) -> Solution:
        with _lock:
            if self._solution is None:
                strategy = self._strategy()
                self._solution = Solution(self.game, strategy, None)
                # The tables of hands take a few times as much as the colours that they come from.
                self.size = strategy.averages.nbytes + 8 * self.game.runouts.colours.nbytes
        if not self._solution.converged:
            raise LimitError(shortfall(self._solution, self.game.spot.accuracy))
        return self._solution

    def _strategy(self) -> AverageStrategy:
        question = self.game.spot.in_full
        if stored := cache.load(question):
            averages, *others = (stored[name] for name in AverageStrategy._fields)
            return AverageStrategy(averages, *(number.item() for number in others))
        if self._too_slow and patience.seconds() == patience.CELL_SECONDS:
            raise patience.TooSlowError(self._too_slow)  # or each formula would try in turn
        try:
            strategy = train(self.game, None)
        except patience.TooSlowError as error:
            self._too_slow = str(error)
            raise
        # A window goes by the estimate, so a solve that turned out quick must be stored too.
        cost = Cost.of(self.game)
        if max(strategy.iterations, cost.iterations) * cost.iteration_seconds > SHORT_SECONDS:
            cache.save(
                question, {name: np.asarray(each) for name, each in strategy._asdict().items()}
            )
        return strategy


def remembered(spot: PostflopSpot) -> SolvedSpot:
    """Its tree is built, but it is solved only when its solution is asked for."""
    with _lock:
        found = _spots.pop(spot) if spot in _spots else SolvedSpot(_game(spot))
        _spots[spot] = found
        while len(_spots) > REMEMBERED_SPOTS or (
            sum(each.size for each in _spots.values()) - found.size > REMEMBERED_BYTES
        ):
            del _spots[next(iter(_spots))]
        return found


def _game(spot: PostflopSpot) -> PostflopGame:
    """A tree that is too large takes a while to refuse, and every formula would ask in turn."""
    if spot in _too_large:
        raise LimitError(_too_large[spot])
    try:
        return PostflopGame(spot)
    except LimitError as error:
        _too_large[spot] = str(error)
        raise


_too_large: LRUCache[PostflopSpot, str] = LRUCache(REMEMBERED_SPOTS)
_spots: dict[PostflopSpot, SolvedSpot] = {}  # the least recently used first
_lock = threading.Lock()
