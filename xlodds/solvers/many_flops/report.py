"""The table of many solved flops at one point of their betting, flop by flop or in groups."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from xlodds.arrays import Floats, Integers
from xlodds.display import MONEY, Column, Tabular, Use
from xlodds.errors import UnreadableError, choose
from xlodds.poker.cards import cards_text
from xlodds.poker.flops import TEXTURES, read_textures, texture, texture_groups
from xlodds.poker.typed_text import plain
from xlodds.solvers.many_flops.flop_lists import FlopList
from xlodds.solvers.many_flops.summary import FlopSummary
from xlodds.solvers.postflop.figures import ratio
from xlodds.solvers.postflop.lines import LineLike, follow
from xlodds.solvers.postflop.sizes import PLAYERS
from xlodds.solvers.postflop.spot import PostflopSpot
from xlodds.solvers.postflop.tables import SHARE, frequency_columns
from xlodds.solvers.postflop.tree import Node

ALL = "all"


class SolvedFlops:
    """A spot that is solved on each of many flops. `at(line)` never solves again."""

    def __init__(
        self, spot: PostflopSpot, flops: FlopList, summaries: Sequence[FlopSummary]
    ) -> None:
        self._spot, self._flops = spot, flops
        self._by_flop = FlopSummary(*map(np.array, zip(*summaries, strict=True)))

    @property
    def method(self) -> str:
        return self._spot.method

    def at(self, line: LineLike = "") -> "FlopsTable":
        return FlopsTable(self, flop_node(self._spot, line))

    def __repr__(self) -> str:
        return repr(self.at().by(ALL)) + "\nEV is in prize money." * self._spot.has_prizes


class FlopsTable(Tabular):
    """A row for each flop. An average counts a flop by its weight × the pairs that get here."""

    def __init__(self, solved: SolvedFlops, node: Node, by: str = "", sort: str = "") -> None:
        self._solved, self._node, self._by = solved, node, by
        self.COLUMNS = columns_at(node, by)  # type: ignore[misc]
        flops, weights = solved._flops.flops, np.array(solved._flops.weights)
        self._textures = list(map(texture, flops))
        if not (kinds := _read_grouping(by)):
            self._names, self._groups = tuple(map(cards_text, flops)), np.arange(len(flops))
        elif kinds == [ALL]:
            self._names, self._groups = ("All flops",), np.zeros(len(flops), np.int64)
        else:
            self._names, self._groups = texture_groups(self._textures, kinds)
        self._row = solved._spot.tree.streets[0][0].index(node)
        pairs = solved._by_flop.pairs
        self._at_start, self._here = weights * pairs[:, 0], weights * pairs[:, self._row]
        self._order: Integers = np.arange(len(self._names))
        if sort:
            self._order = self._order_by(sort_column(self.COLUMNS, sort))

    def by(self, textures: str) -> "FlopsTable":
        """By "high card", "pairing", "suits" or "connectedness", by several, or by "all"."""
        return FlopsTable(self._solved, self._node, textures)

    def sorted(self, column: str) -> "FlopsTable":
        """Highest first, with blanks last."""
        return FlopsTable(self._solved, self._node, self._by, column)

    def _order_by(self, column: Column) -> Integers:
        values = column.of(self)
        if labels := TEXTURES.get(column.title.lower()):
            return np.argsort(list(map(labels.index, values)), stable=True)
        if isinstance(values, str) or isinstance(values[0], str):
            return self._order
        return np.argsort(-np.round(values, 12), stable=True)

    def _listed(self, values: Sequence[Any] | Floats) -> list[Any]:
        return list(np.array(values)[self._order].tolist())

    def _sums(self, by_flop: Floats) -> Floats:
        return np.bincount(self._groups, by_flop, len(self._names)).astype(np.float64)

    def _means(self, by_flop_and_node: Floats) -> Floats:
        """A single flop has its own figure, even where its line is only supposed."""
        values = by_flop_and_node[:, self._row]
        if not self._by:
            return values
        counts = np.where(np.isnan(values), 0, self._here)
        return ratio(self._sums(np.nan_to_num(values) * counts), self._sums(counts))

    def _equities(self, player: int) -> Floats:
        return self._means(self._solved._by_flop.equities[..., player])

    def _evs(self, player: int) -> Floats:
        return self._means(self._solved._by_flop.evs[..., player])

    def _realisations(self, player: int) -> Floats:
        pot = self._solved._spot.pot_worth(self._node, player)
        return ratio(self._evs(player), self._equities(player) * pot)

    def _frequencies(self, moves: list[int]) -> Floats:
        return self._means(self._solved._by_flop.frequencies[..., moves].sum(axis=2))

    def _reaches(self) -> Floats:
        if not self._by:
            pairs = self._solved._by_flop.pairs
            return ratio(pairs[:, self._row], pairs[:, 0])
        return ratio(self._sums(self._here), self._sums(self._at_start))


def flop_node(spot: PostflopSpot, line: LineLike) -> Node:
    point = follow(spot.tree, (), line)
    if point.dealt:
        raise UnreadableError(
            "Over many flops a line must stay on the flop: for a turn, solve that flop by itself."
        )
    return point.node


def columns_at(node: Node, by: str) -> list[Column]:
    """This needs no solve."""

    def column(title: str, figure: Any, style: str = "", use: Use = Use.EVERYWHERE) -> Column:
        return Column(title, lambda table: table._listed(figure(table)), style, use)

    def of_player(player: int) -> list[Column]:
        return [
            column(f"{PLAYERS[player]} Equity", lambda table: table._equities(player), SHARE),
            column(f"{PLAYERS[player]} EV", lambda table: table._evs(player), MONEY),
            column(f"{PLAYERS[player]} EQR", lambda table: table._realisations(player), SHARE),
        ]

    def of_texture(kind: str) -> Column:
        labels = lambda table: [each[kind] for each in table._textures]  # noqa: E731
        return column(kind.capitalize(), labels, use=Use.DETAIL)

    is_grouped = bool(_read_grouping(by))
    return [
        column("Flop", lambda table: table._names),
        *[column("Flops", lambda table: table._sums(table._at_start > 0).astype(int))] * is_grouped,
        column("Weight", lambda table: table._sums(table._solved._flops.weights), ",.2f"),
        column("Reach", FlopsTable._reaches, SHARE),
        *of_player(0),
        *of_player(1),
        *frequency_columns(node, lambda moves: lambda t: t._listed(t._frequencies(moves))),
        column("Chance", lambda t: ratio(t._sums(t._here), t._here.sum()), use=Use.ON_REQUEST),
        *(of_texture(kind) for kind in TEXTURES if not is_grouped),
        Column("Method", lambda table: table._solved.method, use=Use.ON_REQUEST),
    ]


def sort_column(columns: Sequence[Column], name: str) -> Column:
    by_title = {column.title.lower(): column for column in columns}
    return by_title[choose(plain(name), by_title, "column to sort by")]


def _read_grouping(by: str) -> list[str]:
    return [ALL] if str(by).strip().lower() == ALL else read_textures(by)
