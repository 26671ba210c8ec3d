"""Solving a postflop spot, and its result."""

import math
import warnings
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from cachetools import LRUCache

from xlodds.engine.settings import Settings
from xlodds.poker.cards import CardsLike
from xlodds.poker.prizes import PrizesLike
from xlodds.poker.ranges import RangeLike
from xlodds.poker.stacks import Others
from xlodds.solvers import jobs
from xlodds.solvers.postflop.arrivals import Arrival, Solver
from xlodds.solvers.postflop.lines import LineLike, Point, follow
from xlodds.solvers.postflop.problem import SpotProblem
from xlodds.solvers.postflop.reader import read_spot
from xlodds.solvers.postflop.situation import Situation
from xlodds.solvers.postflop.sizes import SizesLike
from xlodds.solvers.postflop.solved_game import SolvedGame
from xlodds.solvers.postflop.spot import PostflopSpot
from xlodds.solvers.postflop.stakes import StackLike
from xlodds.solvers.postflop.tree import IP, OOP

REMEMBERED_CONTINUATIONS = 64


class Solution:
    """A solved spot. `at(line)` says what to do anywhere in it, and solves on where it must."""

    def __init__(self, spot: PostflopSpot, solver: Solver) -> None:
        self._spot, self._solver, self._solved = spot, solver, solver(spot)

    @cached_property
    def ev(self) -> tuple[float, float]:
        """OOP's and IP's at the start. In chips they add up to the pot, less the rake.

        With prizes each is in prize money, over what the player would have by giving up the pot.
        """
        start = self._solved.at(Point(self._solved.game.tree.root))
        return start.ev(OOP), start.ev(IP)

    @property
    def method(self) -> str:
        """It is "quick" or "full". A turn or a river is always solved in full."""
        return "quick" if self._spot.is_quick else "full"

    @property
    def exploitability(self) -> float:
        """The mean of what the two best responses would gain, as a share of the pot.

        With prizes, each gain is a share of what the pot is worth to that player. The quick method
        does not measure it, so it is then NaN.
        """
        return math.nan if self._spot.is_quick else self._solved.strategy.exploitability

    @property
    def converged(self) -> bool:
        """Whether the solve reached the accuracy asked."""
        return self._solved.converged

    @property
    def iterations(self) -> int:
        return self._solved.strategy.iterations

    @property
    def decision_nodes(self) -> int:
        """A later street counts once for each betting line, and not for each card."""
        return self._spot.tree.decision_nodes

    def at(self, line: LineLike = "") -> Situation:
        path = follow(self._spot.tree, self._spot.board, line).path
        return Situation(
            Arrival.start(self._solved, self._spot).along(path, self._solver), self._solver
        )

    def __repr__(self) -> str:
        measure = f"Exploitability: {self.exploitability:.3%} of {self._spot.measure}"
        measure = "By the quick method" if self._spot.is_quick else measure
        short = "" if self.converged else ", short of the accuracy asked"
        ev = "EV in prize money" if self._spot.has_prizes else "EV"
        oop, ip = self.ev
        return f"{self.at()}\n{ev}: OOP {oop:,.2f}, IP {ip:,.2f}. {measure}{short}."


class OwnSolver:
    """Solves for one `Solution`, and shares nothing with any other."""

    def __init__(self, threads: int | None) -> None:
        self._threads = threads
        self._solved: LRUCache[PostflopSpot, SolvedGame] = LRUCache(REMEMBERED_CONTINUATIONS)

    def __reduce__(self) -> tuple[Any, ...]:
        return OwnSolver, (self._threads,)

    def __call__(self, spot: PostflopSpot) -> SolvedGame:
        if not (solved := self._solved.get(spot)):
            solved = jobs.solved(SpotProblem(spot, self._threads), self._threads)
            self._solved[spot] = solved
            if not solved.converged:
                warnings.warn(solved.shortfall, stacklevel=4)
        return solved


def solve(
    oop: RangeLike,
    ip: RangeLike,
    board: CardsLike,
    pot: float | str,
    stack: StackLike,
    bets: SizesLike = "75%",
    raises: SizesLike = "3x",
    donk_bets: SizesLike = True,
    all_in_threshold: float | str = 0,
    rake: float | str = 0,
    rake_cap: float | str | None = None,
    locks: Iterable[Iterable[Any]] | None = None,
    accuracy: float | str | None = None,
    threads: int | None = None,
    *,
    method: str = "full",
    raise_cap: int | None = None,
    aggressor: str | None = None,
    locked_player: str = "adapts",
    watch: RangeLike | None = None,
    prizes: PrizesLike | None = None,
    others: Others = None,
) -> Solution:
    """Solve heads-up no-limit hold'em from the flop, the turn or the river.

    Sizes may differ by street and player: `bets={"flop": "33%", "ip river": "75%"}`. A lock is a
    line, hands, an action and its frequency. The accuracy is the exploitability to reach, as a
    share of the pot: by default 0.5%, and 0.05% on the river. The method "quick" solves a flop in a
    fraction of the time, with coarse rivers. The hands to `watch` have EVs even outside the ranges.

    With `prizes`, each ending pays the ICM of all the stacks: give `stack=(oop, ip)`, and as
    `others` every stack that is not in the hand.

    >>> toy = solve("AA,33", "KK", "Qs9d7c4h2s", pot=10, stack=10, bets="100%")
    >>> [round(ev, 1) for ev in toy.ev]
    [7.5, 2.5]
    """
    threads = Settings(threads=threads).threads
    spot = read_spot(
        *(oop, ip, "" if board is None else board, pot, stack),
        bets=bets,
        raises=raises,
        donk_bets=donk_bets,
        all_in_threshold=all_in_threshold,
        rake=rake,
        rake_cap=rake_cap,
        locks=locks,
        accuracy=accuracy,
        method=method,
        raise_cap=raise_cap,
        aggressor=aggressor,
        locked_player=locked_player,
        watch=watch,
        prizes=prizes,
        others=others,
    )
    return Solution(spot, OwnSolver(threads))
