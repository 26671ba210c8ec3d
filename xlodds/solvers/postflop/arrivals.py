"""Walking a line, and solving on from any point at which the solve in hand is not good enough.

This is nested subgame solving, with the ranges that arrive. Each point is judged in turn from the
start, so the answer depends on the line alone.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats
from xlodds.poker.ranges import Range
from xlodds.solvers.postflop.figures import Figures, NoFigures
from xlodds.solvers.postflop.lines import Path, Point
from xlodds.solvers.postflop.locks import LockedNode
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
        point, sequel, real = self.point.after(step), self.sequel(step), 1.0
        if sequel.strayed:
            solved, real = sequel.strayed, 0
        elif solved:
            point = Point(solved.game.tree.root, steps=point.steps)
            if solved.game.spot.entry:
                real = sequel.arriving / pairs_that_fit(*solved.starting_weights)
        notes = [_note(self.point, step, real)] if abs(real - 1) > 1e-5 else []
        return Arrival(
            *(self.spot, solved or self.solved, point),
            notes=(*self.notes, *notes),
            real_share=self.real_share * real,
            is_possible=sequel.is_possible,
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
    figures, earlier = solved.at(point), solved.at(before)
    is_over, is_action = point.node.kind in ("fold", "showdown"), bool(before.node.moves)
    weights = [figures.weights(each) for each in (OOP, IP)]
    arriving = pairs_that_fit(*weights) if _cards(weights, figures).can_meet else 0.0
    if arriving and (is_over or _still_holds(spot, point, figures)):
        return Sequel()
    if is_action and not arriving:
        weights[player] = _strays(earlier, step)
    if not (arriving or _cards(weights, figures).can_meet):
        return Sequel(is_possible=False)
    if is_over or spot.stays == 1 - player:  # nobody may change his play in reply
        return Sequel(strayed=solved.with_lock(_forced(before, step, weights[player])))

    entry = None
    if is_action and not (arriving and solved.game.lock_at(before)):
        entry, weights[player] = _gadget(spot, earlier, weights[player])
    return Sequel(spot.continued(point, _cards(weights, figures).ranges, entry), arriving)


def _still_holds(spot: PostflopSpot, point: Point, figures: Figures) -> bool:
    """Whether the solve in hand stands at a point that play reaches."""
    if spot.stays is not None:
        return True
    return not (spot.is_quick and point.dealt) and is_sound(figures)


def _gadget(spot: PostflopSpot, earlier: Figures, taking: Floats) -> tuple[Entry, Floats]:
    """The gadget game's terms for the hands that take an action, and all that may join them."""
    node, player = earlier.node, earlier.node.player
    share = taking.sum() / earlier.weights(player).sum()
    best = earlier.move_evs.max(axis=0) + spot.giving_up(node, player)
    outside, slack = np.nan_to_num(best).tolist(), line_accuracy(spot, node, player) / 2
    room = np.where(np.isnan(best), 0, earlier.weights(player)) * min(ROOM * share, 1)
    return Entry(player, Range(taking), tuple(outside), slack), np.maximum(taking, room)


def _forced(point: Point, move: int, weights: Floats) -> LockedNode:
    """The hands with any weight take the move, and the rest another."""
    frequencies = np.zeros((len(point.node.moves), len(weights)))
    frequencies[move - 1] = weights == 0
    frequencies[move] = weights > 0
    return LockedNode(point, frequencies)


def _cards(weights: list[Floats], figures: Figures) -> SpotCards:
    return SpotCards((Range(weights[OOP]), Range(weights[IP])), figures.board)


def _strays(figures: Figures, move: int) -> Floats:
    """The hands that lose least by a move, beside their best."""
    losses = figures.move_evs.max(axis=0) - figures.move_evs[move]
    weights = np.where(np.isnan(losses), 0, figures.weights(figures.node.player))
    order = np.argsort(losses, stable=True)
    last = np.searchsorted(weights[order].cumsum(), STRAYING_SHARE * weights.sum())
    return np.asarray(weights * (losses <= losses[order[last]]))


def _note(before: Point, move: int, real_share: float) -> str:
    player, name = PLAYERS[before.node.player], before.node.moves[move].name
    if real_share:
        return (
            f"{before.where} the hands with which {player} chooses {name} are adjusted, "
            "so that the reply shown is hard to exploit."
        )
    return (
        f"{before.where} {player} never chooses {name}, so this supposes the hands that lose least "
        "by it."
    )
