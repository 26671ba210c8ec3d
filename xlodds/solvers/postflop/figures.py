"""What a solved spot says at one point, as a number for each combo. NaN means there is none."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from xlodds.arrays import Floats, Integers
from xlodds.engine.questions.breakdown import by_combo
from xlodds.engine.settings import Settings
from xlodds.engine.table import Table
from xlodds.poker.cards import Cards
from xlodds.poker.hands import COMBOS
from xlodds.poker.ranges import Range
from xlodds.solvers.postflop.game import PostflopGame
from xlodds.solvers.postflop.kernels.structs import BEST_RESPONSE, EVALUATE
from xlodds.solvers.postflop.lines import Point
from xlodds.solvers.postflop.spot import unblocked
from xlodds.solvers.postflop.tree import IP, OOP, Node
from xlodds.solvers.postflop.walker import WalkedRows

EVERY_COMBO = np.arange(len(COMBOS))

RowsOf = Callable[[int, int, Cards, int], WalkedRows]
"""From a mode, the hero, the cards dealt and a group."""


class Figures:
    def __init__(self, game: PostflopGame, rows: RowsOf, point: Point) -> None:
        self.game, self._rows, self.point = game, rows, point
        self.node, self.board = point.node, game.spot.board + point.dealt

    def weights(self, player: int) -> Floats:
        """The range that gets here: each combo's weight, times the chances of its own actions."""
        return self._reach[player] * self.game.spot.ranges[player].max_weight

    @cached_property
    def frequencies(self) -> Floats:
        """By move and combo."""
        taking = np.array([self._reach_at(child, self.node.player) for child in self.node.children])
        return ratio(taking, taking.sum(axis=0))

    def evs(self, player: int, mode: int = EVALUATE) -> Floats:
        """A watched hand that never gets here has no strategy, so it plays a best response."""
        evs = self._evs_at(self.node, player, mode)
        if self.game.spot.watched:
            best = self._evs_at(self.node, player, BEST_RESPONSE)
            return np.where(self._reach[player] > 0, evs, best)
        return evs

    @cached_property
    def move_evs(self) -> Floats:
        """By move and combo. After a move that it never makes, a combo has no strategy of its own,
        so it plays a best response."""
        played, best = (
            [self._evs_at(child, self.node.player, mode) for child in self.node.children]
            for mode in (EVALUATE, BEST_RESPONSE)
        )
        return np.where(self.frequencies > 0, played, best)

    def equities(self, player: int) -> Floats:
        if not self._met[player][self._valued[player] > 0].any():
            return np.full(len(COMBOS), np.nan)
        ranges = [
            Range(each / each.max()) for each in (self._valued[player], self._reach[1 - player])
        ]
        found = by_combo(Table.read(ranges, self.board), Settings("exact"))
        return np.where(self._met[player] > 0, found.equity, np.nan)

    def ev(self, player: int, mode: int = EVALUATE) -> float:
        return self.mean(self.evs(player, mode), player)

    def overall_frequencies(self) -> list[float]:
        """By move."""
        node = self.node
        return [self.mean(each, node.player) for each in self.frequencies] if node.moves else []

    def deviation(self, player: int) -> float:
        """What a best response would gain from here. A player who stays has none to make."""
        if player == self.game.spot.stays:
            return 0.0
        return float(np.maximum(self.ev(player, BEST_RESPONSE) - self.ev(player), 0))

    def mean(self, values: Floats, player: int, combos: Integers = EVERY_COMBO) -> float:
        """Each combo counts by how often it is held here, given the opponent's cards.

        Hands that never meet the opponent still have a strategy, and count by their own weights.
        """
        combos = combos[~np.isnan(values[combos])]
        reach = self._reach[player][combos]
        chances = reach * self._met[player][combos]
        chances = chances if chances.any() else reach
        return float(ratio((values[combos] * chances).sum(), chances.sum()))

    @cached_property
    def _reach(self) -> list[Floats]:
        return [self._reach_at(self.node, player) for player in (OOP, IP)]

    @cached_property
    def _valued(self) -> list[Floats]:
        """The reach, but never 0 for a watched hand."""
        if not (watched := self.game.spot.watched):
            return self._reach
        weights = watched.without(self.board).weights
        return [np.where(reach > 0, reach, weights) for reach in self._reach]

    @cached_property
    def _met(self) -> list[Floats]:
        """For each of a player's combos, the opponent's reach that it does not block."""
        return [unblocked(self._reach[1 - player]) for player in (OOP, IP)]

    def _reach_at(self, node: Node, player: int) -> Floats:
        rows = self._walk(EVALUATE, 1 - player).villain_reach
        row = rows[self.game.layout.reach_rows[node][player] :]
        return self.game.tables.by_combo(row, self.point.dealt, player)

    def _evs_at(self, node: Node, player: int, mode: int) -> Floats:
        """Chips that went in before this point are no longer the player's."""
        spot, scale = self.game.spot, self.game.scales[player]
        row = self._walk(mode, player).hero_values[self.game.layout.row[node] :]
        values = self.game.tables.by_combo(row, self.point.dealt, player) / scale
        evs = ratio(values, self._met[player] * (self._valued[player] > 0))
        # Floats hold seven digits. The rest is rounding, which would make a fold worth 1e-9.
        places = 5 - int(np.floor(np.log10(spot.pot_worth(self.node, player))))
        return np.round(evs - spot.giving_up(self.node, player), places) + 0.0

    def _walk(self, mode: int, hero: int) -> WalkedRows:
        return self._rows(mode, hero, self.point.dealt, self.game.layout.group[self.node])


class NoFigures(Figures):
    """At a point that no pair of hands can get to."""

    @classmethod
    def like(cls, figures: Figures) -> "NoFigures":
        return cls(figures.game, figures._rows, figures.point)

    def _reach_at(self, node: Node, player: int) -> Floats:
        return np.zeros(len(COMBOS))

    def _evs_at(self, node: Node, player: int, mode: int) -> Floats:
        return np.full(len(COMBOS), np.nan)


def ratio(top: Floats, bottom: Floats) -> Floats:
    """NaN where there is nothing to divide by."""
    return np.asarray(top / np.where(bottom > 0, bottom, np.nan))
