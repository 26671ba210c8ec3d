"""One flop's solve, boiled down to a few numbers for each point of its betting."""

import math
from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats
from xlodds.solvers.cache import Arrays
from xlodds.solvers.jobs import Progress, Steps
from xlodds.solvers.postflop.arrivals import Arrival
from xlodds.solvers.postflop.problem import SpotProblem
from xlodds.solvers.postflop.solved_game import SolvedGame
from xlodds.solvers.postflop.spot import PostflopSpot, pairs_that_fit
from xlodds.solvers.postflop.tree import IP, OOP, Node


class FlopSummary(NamedTuple):
    """A row for each node of the flop's betting, in the tree's order. NaN means there is none."""

    pairs: Floats  # the weight of the pairs of combos that get there
    equities: Floats  # by player
    evs: Floats
    frequencies: Floats  # by move

    @classmethod
    def blank(cls, nodes: list[Node]) -> "FlopSummary":
        widths = 2, 2, max(len(node.moves) for node in nodes)
        return cls(np.zeros(len(nodes)), *(np.full((len(nodes), each), np.nan) for each in widths))


class FlopProblem:
    """The figures are those that `Solution.at` gives, with any solving on that it would do."""

    least_seconds_stored = 0

    def __init__(self, spot: PostflopSpot) -> None:
        self.spot, self.question = spot, f"Summary of {spot.in_full}"
        self.seconds = 0.0  # the estimate for a like flop, which is quicker to come by than its own

    def estimate(self, enough: float = math.inf) -> float:
        return self.seconds

    def steps(self, threads: int | None) -> Steps:
        summing = _Summing(self.spot, threads)
        for step in summing.run():
            done = summing.seconds_finished + step.done
            yield Progress(done, max(done, self.seconds))
        return summing.summary._asdict()

    def result(self, arrays: Arrays) -> FlopSummary:
        return FlopSummary(**arrays)

    def bytes_held(self, arrays: Arrays) -> int:
        return sum(array.nbytes for array in arrays.values())


class _Summing:
    """Depth first, so that it holds only the solves on the way to one point."""

    def __init__(self, spot: PostflopSpot, threads: int | None) -> None:
        self._spot, self._threads = spot, threads
        self.seconds_finished = 0.0  # of estimated work, in the solves before the one in hand
        (self._nodes,) = spot.tree.streets[0]
        self.summary = FlopSummary.blank(self._nodes)

    def run(self) -> Iterator[Progress]:
        """It pauses after each step of each solve."""
        solved = yield from self._solve(self._spot)
        yield from self._visit(Arrival.start(solved, self._spot), self._nodes[0])

    def _visit(self, arrival: Arrival, node: Node) -> Iterator[Progress]:
        figures, row = arrival.figures(), self._nodes.index(node)
        weights = (figures.weights(player) for player in (OOP, IP))
        self.summary.pairs[row] = arrival.real_share * pairs_that_fit(*weights)
        equity = figures.mean(figures.equities(OOP), OOP)
        self.summary.equities[row] = equity, 1 - equity
        self.summary.evs[row] = figures.ev(OOP), figures.ev(IP)
        self.summary.frequencies[row, : len(node.moves)] = figures.overall_frequencies()
        for move in range(len(node.moves)):
            rest = arrival.sequel(move).spot
            solved = (yield from self._solve(rest)) if rest else None
            yield from self._visit(arrival.after(move, solved), node.children[move])

    def _solve(self, spot: PostflopSpot) -> Generator[Progress, None, SolvedGame]:
        problem = SpotProblem(spot, self._threads)
        solved = yield from problem.steps_to_result()
        self.seconds_finished += solved.strategy.iterations * problem.cost.iteration_seconds
        return solved
