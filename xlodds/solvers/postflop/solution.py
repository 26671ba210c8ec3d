"""Solving a postflop spot, and its result."""

import warnings
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from xlodds.engine.settings import Settings
from xlodds.poker.cards import CardsLike
from xlodds.poker.ranges import RangeLike
from xlodds.solvers import jobs
from xlodds.solvers.postflop.lines import LineLike, Point, follow
from xlodds.solvers.postflop.problem import SpotProblem
from xlodds.solvers.postflop.reader import read_spot
from xlodds.solvers.postflop.situation import Situation
from xlodds.solvers.postflop.sizes import SizesLike
from xlodds.solvers.postflop.solved_game import SolvedGame
from xlodds.solvers.postflop.tree import IP, OOP


class Solution:
    """A solved spot. `at(line)` says what to do anywhere in it, and never solves again."""

    def __init__(self, solved: SolvedGame) -> None:
        self._solved, self._game, self._strategy = solved, solved.game, solved.strategy

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self._solved,)

    @cached_property
    def ev(self) -> tuple[float, float]:
        """OOP's and IP's at the start, in chips. They add up to the pot, less the rake."""
        start = self._solved.at(Point(self._game.tree.root))
        return start.ev(OOP), start.ev(IP)

    @property
    def exploitability(self) -> float:
        """The mean of what the two best responses would gain, as a share of the pot."""
        return self._strategy.exploitability

    @property
    def converged(self) -> bool:
        """Whether the exploitability is within the accuracy asked."""
        return self.exploitability <= self._game.spot.accuracy

    @property
    def iterations(self) -> int:
        return self._strategy.iterations

    @property
    def decision_nodes(self) -> int:
        """A later street counts once for each betting line, and not for each card."""
        return self._game.tree.decision_nodes

    def at(self, line: LineLike = "") -> Situation:
        return Situation(self._solved.at(follow(self._game.tree, self._game.spot.board, line)))

    def __repr__(self) -> str:
        short = "" if self.converged else ", short of the accuracy asked"
        return (
            f"{self.at()}\nEV: OOP {self.ev[OOP]:,.2f}, IP {self.ev[IP]:,.2f}. "
            f"Exploitability: {self.exploitability:.3%} of the pot{short}."
        )


def solve(
    oop: RangeLike,
    ip: RangeLike,
    board: CardsLike,
    pot: float,
    stack: float,
    bets: SizesLike = "75%",
    raises: SizesLike = "3x",
    donk_bets: bool = True,
    all_in_threshold: float | str = 0,
    rake: float | str = 0,
    rake_cap: float | None = None,
    locks: Iterable[Iterable[Any]] | None = None,
    accuracy: float | str | None = None,
    threads: int | None = None,
) -> Solution:
    """Solve heads-up no-limit hold'em from the flop, the turn or the river.

    Sizes may differ by street and player: `bets={"flop": "33%", "ip river": "75%"}`. A lock is a
    line, hands, an action and its frequency. The accuracy is the exploitability to reach, as a
    share of the pot: by default 0.5%, and 0.05% on the river.

    >>> toy = solve("AA,33", "KK", "Qs9d7c4h2s", pot=10, stack=10, bets="100%")
    >>> [round(ev, 1) for ev in toy.ev]
    [7.5, 2.5]
    """
    threads = Settings(threads=threads).threads
    spot = read_spot(
        *(oop, ip, board, pot, stack),
        bets=bets,
        raises=raises,
        donk_bets=donk_bets,
        all_in_threshold=all_in_threshold,
        rake=rake,
        rake_cap=rake_cap,
        locks=locks,
        accuracy=accuracy,
    )
    solution = Solution(jobs.solved(SpotProblem(spot, threads), threads))
    if not solution.converged:
        warnings.warn(shortfall(solution, spot.accuracy), stacklevel=2)
    return solution


def shortfall(solution: Solution, accuracy: float) -> str:
    return (
        f"The solve stopped at an exploitability of {100 * solution.exploitability:.2g}% after "
        f"{solution.iterations:,} iterations, short of {100 * accuracy:g}%: "
        "ask for less accuracy."
    )
