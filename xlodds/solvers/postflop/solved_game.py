"""A game and the strategy that solves it, with the walks that have been taken over them."""

from functools import lru_cache, partial
from typing import Any

from xlodds.poker.cards import Cards
from xlodds.solvers.postflop.cfr import AverageStrategy
from xlodds.solvers.postflop.figures import Figures
from xlodds.solvers.postflop.game import PostflopGame
from xlodds.solvers.postflop.lines import Point
from xlodds.solvers.postflop.walker import WalkedRows

REMEMBERED_WALKS = 256  # enough for both players on every next card


class SolvedGame:
    def __init__(self, game: PostflopGame, strategy: AverageStrategy, threads: int | None) -> None:
        self.game, self.strategy, self._threads = game, strategy, threads
        self._rows = lru_cache(REMEMBERED_WALKS)(partial(_rows, game, strategy, threads))

    def __reduce__(self) -> tuple[Any, ...]:
        return SolvedGame, (self.game, self.strategy, self._threads)

    def at(self, point: Point) -> Figures:
        return Figures(self.game, self._rows, point)


def _rows(
    game: PostflopGame,
    strategy: AverageStrategy,
    threads: int | None,
    mode: int,
    hero: int,
    dealt: Cards,
    group: int,
) -> WalkedRows:
    return game.rows(mode, hero, strategy.memory, threads, dealt, group)
