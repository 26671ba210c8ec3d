"""One combo's EVs along a line, boiled down from all the solves that the line takes."""

import math
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats
from xlodds.solvers.cache import Arrays
from xlodds.solvers.jobs import Steps
from xlodds.solvers.postflop.arrivals import Arrival
from xlodds.solvers.postflop.cost import SOLVING_ON, Cost
from xlodds.solvers.postflop.game import PostflopGame
from xlodds.solvers.postflop.lines import Path
from xlodds.solvers.postflop.problem import SpotProblem
from xlodds.solvers.postflop.spot import PostflopSpot


class LineValues(NamedTuple):
    """A row for each point of the line, from its start to its end. NaN means there is none."""

    evs: Floats  # by move, of the combo, where its player is to act
    frequencies: Floats  # by move, of the whole range that is to act
    weights: Floats  # how much of the combo gets there


class LineProblem:
    """The figures are those that `Solution.at` gives, and none of its solves is kept."""

    least_seconds_stored = 0

    def __init__(self, spot: PostflopSpot, path: Path, player: int, combo: int) -> None:
        self._spot, self._path, self._player, self._combo = spot, path, player, combo
        self.question = f"Combo {combo} of player {player} along {path} in {spot.in_full}"

    def estimate(self, enough: float = math.inf) -> float:
        game = PostflopGame(self._spot)
        first = Cost.rough_seconds(game) if self._spot.is_quick else Cost.of(game).seconds
        return SOLVING_ON * first

    def steps(self, threads: int | None) -> Steps:
        rounds = (each for street in self._spot.tree.streets for each in street)
        points, moves = len(self._path) + 1, max(len(node.moves) for r in rounds for node in r)
        evs, frequencies = np.full((2, points, moves), np.nan)
        values = LineValues(evs, frequencies, np.zeros(points))
        first = yield from SpotProblem(self._spot, threads).steps_to_result()
        arrival = Arrival.start(first, self._spot)
        self._record(arrival, values, 0)
        for row, step in enumerate(self._path, 1):
            rest = arrival.sequel(step).spot
            solved = (yield from SpotProblem(rest, threads).steps_to_result()) if rest else None
            arrival = arrival.after(step, solved)
            self._record(arrival, values, row)
        return values._asdict()

    def result(self, arrays: Arrays) -> LineValues:
        return LineValues(**arrays)

    def bytes_held(self, arrays: Arrays) -> int:
        return sum(array.nbytes for array in arrays.values())

    def _record(self, arrival: Arrival, values: LineValues, row: int) -> None:
        figures = arrival.figures()
        if moves := len(figures.node.moves):
            values.frequencies[row, :moves] = figures.overall_frequencies()
            values.weights[row] = figures.weights(self._player)[self._combo]
            if figures.node.player == self._player:
                values.evs[row, :moves] = figures.move_evs[:, self._combo]
