"""A game and the strategy that solves it, with the walks that have been taken over them."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

from xlodds.arrays import Floats, Shorts, Singles
from xlodds.poker.cards import Cards
from xlodds.solvers.postflop.figures import Figures
from xlodds.solvers.postflop.game import PostflopGame
from xlodds.solvers.postflop.kernels.structs import Memory
from xlodds.solvers.postflop.lines import Path, Point
from xlodds.solvers.postflop.locks import LockedNode
from xlodds.solvers.postflop.spot import PostflopSpot
from xlodds.solvers.postflop.walker import WalkedRows

REMEMBERED_WALKS = 256  # enough for both players on every next card


class AverageStrategy(NamedTuple):
    averages: Shorts
    starting_reach: Singles
    locked: Singles
    compact: bool
    iterations: int
    exploitability: float  # as a share of the pot. By the quick method, it is the coarse game's

    @property
    def memory(self) -> Memory:
        return Memory(
            self.averages[:0], self.averages, self.compact, self.starting_reach, self.locked
        )


class Sequel(NamedTuple):
    """How play goes on from a point: in the same solve, or in that of a new `spot`."""

    spot: PostflopSpot | None = None
    arriving: float = 0  # the weight of the pairs of combos that really get there
    is_possible: bool = True
    strayed: "SolvedGame | None" = None  # the same strategies, with a last action that is forced


class SolvedGame:
    def __init__(self, game: PostflopGame, strategy: AverageStrategy, threads: int | None) -> None:
        self.game, self.strategy, self._threads = game, strategy, threads
        self.sequels: dict[Path, Sequel] = {}
        self._rows = lru_cache(REMEMBERED_WALKS)(partial(_rows, game, strategy, threads))

    def __reduce__(self) -> tuple[Any, ...]:
        return SolvedGame, (self.game, self.strategy, self._threads)

    @property
    def converged(self) -> bool:
        return self.strategy.exploitability <= self.game.spot.tolerated

    @property
    def shortfall(self) -> str:
        return (
            f"The solve stopped at an exploitability of {100 * self.strategy.exploitability:.2g}% "
            f"after {self.strategy.iterations:,} iterations, short of "
            f"{100 * self.game.spot.tolerated:g}%: ask for less accuracy."
        )

    @property
    def starting_weights(self) -> list[Floats]:
        shares = zip(
            self.game.starting_weights(self.strategy.memory), self.game.spot.ranges, strict=True
        )
        return [share * hands.max_weight for share, hands in shares]

    def with_lock(self, lock: LockedNode) -> "SolvedGame":
        """Everyone plays as before, but for this."""
        game = self.game.with_lock(lock)
        strategy = self.strategy._replace(locked=game.tables.lock_tables())
        game.meet_quotas(strategy.memory)
        return SolvedGame(game, strategy, self._threads)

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
