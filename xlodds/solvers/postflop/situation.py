"""The solver's answer at the end of a line: its tables, its grids and the ranges that get there."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlodds.errors import choose
from xlodds.poker.hands import COMBOS_OF_CLASS
from xlodds.poker.ranges import Range
from xlodds.solvers.postflop.arrivals import Arrival, Solver
from xlodds.solvers.postflop.lines import Point, read_moves
from xlodds.solvers.postflop.sizes import PLAYERS
from xlodds.solvers.postflop.tables import SolverTable, check_someone_acts, columns_by
from xlodds.solvers.postflop.tree import OOP, Tree

GRIDS = "frequency", "ev", "equity", "weight", "action"


class Situation:
    """It prints as its table by action, or by player where nobody is to act."""

    def __init__(self, arrival: Arrival, solver: Solver) -> None:
        self._solver = solver
        self._arrival, self._figures, self._point = arrival, arrival.figures(), arrival.point

    @property
    def player(self) -> str | None:
        """Who is to act: "OOP", "IP", or None once the street or the hand has ended."""
        node = self._point.node
        return PLAYERS[node.player] if node.moves else None

    @property
    def pot(self) -> float:
        """With the bets of this street."""
        return self._figures.game.tree.pot_at(self._point.node)

    @property
    def reach(self) -> float:
        """How often play gets here, given that the line's cards come."""
        return self._arrival.reach(self._figures)

    @property
    def note(self) -> str:
        """What is supposed, if the line has an action that is never taken."""
        return " ".join(self._arrival.notes)

    @property
    def actions(self) -> list[str]:
        return [move.name for move in self._point.node.moves]

    def by(self, rows: str = "action") -> SolverTable:
        """A table with a row for each "action", "combo", "class", "card" or "player"."""
        return SolverTable(self._arrival, self._solver, columns_by(rows, self._point))

    def to_frame(self) -> Any:
        """The table by action as a pandas DataFrame."""
        return self.by().to_frame()

    def grid(self, action: str = "", show: str = "frequency") -> NDArray[Any]:
        """13 × 13, for the player to act. A hand that never gets here is NaN, or has no action."""
        figures, player = self._figures, self._point.node.player
        show = choose(show, GRIDS, "grid")
        moves = grid_moves(figures.game.tree, self._point, action)
        if show == "weight":
            weights = Range(figures.weights(player)).grid()
            return np.where(weights > 0, weights, np.nan)
        if show == "action":
            shares = np.array([self._by_hand(each) for each in figures.frequencies])
            return np.where(np.isnan(shares[0]), "", np.array(self.actions)[shares.argmax(axis=0)])
        if show == "frequency":
            return self._by_hand(figures.frequencies[moves].sum(axis=0))
        if show == "equity":
            return self._by_hand(figures.equities(player))
        return self._by_hand(figures.move_evs[moves].max(axis=0) if action else figures.evs(player))

    def range(self, player: str = "") -> Range:
        """The range that gets here. By default it is that of whoever acts next."""
        return Range(self._figures.weights(read_player(player, self._point)))

    def __repr__(self) -> str:
        return f"{self.by('action' if self.player else 'player')!r}\n{self.note}".rstrip()

    def _by_hand(self, values: NDArray[Any]) -> NDArray[Any]:
        player = self._point.node.player
        means = [self._figures.mean(values, player, combos) for combos in COMBOS_OF_CLASS]
        return np.reshape(means, (13, 13))


def grid_moves(tree: Tree, point: Point, action: str) -> list[int]:
    """With no action named: every bet or raise, or else calling or checking."""
    check_someone_acts(point)
    if action:
        return read_moves(tree, point, action, several=True)
    moves = point.node.moves
    return [place for place, move in enumerate(moves) if move.is_aggressive] or [len(moves) - 1]


def read_player(name: str, point: Point) -> int:
    if not name:
        return point.node.player if point.node.moves else OOP
    names = [each.lower() for each in PLAYERS]
    return names.index(choose(name, names, "player"))
