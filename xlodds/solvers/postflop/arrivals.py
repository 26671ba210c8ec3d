"""Walking a line, and solving on from any point at which the solve in hand is not good enough.

This is nested subgame solving, with the ranges that arrive. Each point is judged in turn from the
start, so the answer depends on the line alone.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats
from xlodds.errors import OddsError
from xlodds.poker.ranges import Range
from xlodds.solvers.postflop.figures import Figures, NoFigures
from xlodds.solvers.postflop.lines import Path, Point
from xlodds.solvers.postflop.sizes import PLAYERS
from xlodds.solvers.postflop.solved_game import Sequel, SolvedGame
from xlodds.solvers.postflop.soundness import is_sound, line_accuracy
from xlodds.solvers.postflop.spot import Entry, PostflopSpot, SpotCards, pairs_that_fit
from xlodds.solvers.postflop.tree import IP, OOP

STRAYING_SHARE = 0.1  # of a range, which is supposed to take an action that none of it does

ROOM = 30  # for other hands to join those that take an action, as a multiple of their weight

Solver = Callable[[PostflopSpot], SolvedGame]


class Arrival(NamedTuple):
    """The end of a line, in the solve that holds there."""

    spot: PostflopSpot  # the whole one
    solved: SolvedGame
    point: Point
    notes: tuple[str, ...] = ()  # one for each action on the way after which hands are supposed
    real_share: float = 1  # of the ranges here, which may have supposed hands in them
    is_possible: bool = True  # or else the cards leave the ranges no way to meet

    @classmethod
    def start(cls, solved: SolvedGame, spot: PostflopSpot) -> "Arrival":
        return cls(spot, solved, Point(solved.game.tree.root))

    def along(self, path: Path, solver: Solver) -> "Arrival":
        arrival = self
        for step in path:
            rest = arrival.sequel(step).spot
            arrival = arrival.after(step, solver(rest) if rest else None)
        return arrival

    def sequel(self, step: int) -> Sequel:
        if not self.is_possible:
            return Sequel(is_possible=False)
        if (path := (*self.point.path, step)) not in self.solved.sequels:
            self.solved.sequels[path] = _sequel(self.solved, self.point, step)
        return self.solved.sequels[path]

    def after(self, step: int, solved: SolvedGame | None) -> "Arrival":
        """`solved` is the solve of the sequel's spot, if it has one."""
        point, (_, arriving, is_possible) = self.point.after(step), self.sequel(step)
        if not solved:
            return self._replace(point=point, is_possible=is_possible)
        real = arriving / pairs_that_fit(*solved.starting_weights) if solved.game.spot.entry else 1
        return self._replace(
            solved=solved,
            point=Point(solved.game.tree.root, steps=point.steps),
            notes=(*self.notes, _note(self.point, step, real))
            if abs(real - 1) > 1e-5
            else self.notes,
            real_share=self.real_share * real,
        )

    def figures(self) -> Figures:
        figures = self.solved.at(self.point)
        return figures if self.is_possible else NoFigures.like(figures)

    def reach(self, figures: Figures) -> float:
        """How often play gets here, given that the line's cards come."""
        pairs = self.real_share * pairs_that_fit(*(figures.weights(player) for player in (OOP, IP)))
        dealt = pairs_that_fit(
            *(hands.without(figures.board).weights for hands in self.spot.ranges)
        )
        return min(pairs / dealt, 1.0) if dealt else 0.0


def _sequel(solved: SolvedGame, before: Point, step: int) -> Sequel:
    spot, point, player = solved.game.spot, before.after(step), before.node.player
    if point.node.kind in ("fold", "showdown"):
        return Sequel()
    figures, earlier = solved.at(point), solved.at(before)
    weights = [figures.weights(each) for each in (OOP, IP)]
    arriving = pairs_that_fit(*weights) if _can_meet(weights, figures) else 0.0
    if arriving and not (spot.is_quick and point.dealt) and is_sound(figures):
        return Sequel()
    if before.node.moves and not arriving:
        weights[player] = _strays(earlier, step)
    if not _can_meet(weights, figures):
        return Sequel(is_possible=False)
    entry, share = None, weights[player].sum() / earlier.weights(player).sum()
    if before.node.moves:
        best = earlier.move_evs.max(axis=0) - before.node.put_in(player)
        outside, slack = np.nan_to_num(best).tolist(), line_accuracy(solved.game, before.node) / 2
        entry = Entry(player, Range(weights[player]), tuple(outside), slack)
        room = np.where(np.isnan(best), 0, earlier.weights(player)) * min(ROOM * share, 1)
        weights[player] = np.maximum(weights[player], room)
    return Sequel(spot.continued(point, (Range(weights[OOP]), Range(weights[IP])), entry), arriving)


def _can_meet(weights: list[Floats], figures: Figures) -> bool:
    try:
        return bool(SpotCards((Range(weights[OOP]), Range(weights[IP])), figures.board).live_ranges)
    except OddsError:
        return False


def _strays(figures: Figures, move: int) -> Floats:
    """The hands that lose least by a move, beside their best."""
    losses = figures.move_evs.max(axis=0) - figures.move_evs[move]
    weights = np.where(np.isnan(losses), 0, figures.weights(figures.node.player))
    order = np.argsort(losses, stable=True)
    last = np.searchsorted(weights[order].cumsum(), STRAYING_SHARE * weights.sum())
    return np.asarray(weights * (losses <= losses[order[last]]))


def _note(before: Point, move: int, real_share: float) -> str:
    player, name = PLAYERS[before.node.player], before.node.moves[move].name
    doubt = "has too thin a range for" if real_share else "never chooses"
    return (
        f"{before.where} {player} {doubt} {name}, so this supposes the hands that lose least by it."
    )
