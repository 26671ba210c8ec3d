"""The solver's tables: by action, combo, hand class, next card and player.

Some have a column for each action, so their columns depend on the point. A column is computed
only if it is shown.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from xlodds import progress
from xlodds.arrays import Floats, Integers
from xlodds.display import MONEY, Column, Tabular, Use
from xlodds.errors import UnreadableError, choose
from xlodds.poker.cards import DECK, card_text, cards_text
from xlodds.poker.hands import COMBOS
from xlodds.solvers.postflop.arrivals import Arrival, Solver
from xlodds.solvers.postflop.figures import Figures
from xlodds.solvers.postflop.lines import Point
from xlodds.solvers.postflop.sizes import PLAYERS
from xlodds.solvers.postflop.tree import IP, OOP, Node
from xlodds.study.hand_classes import DRAWS, MADE_HANDS, classify

SHARE = ".1%"


class SolverTable(Tabular):
    def __init__(self, arrival: Arrival, solver: Solver, columns: Sequence[Column]) -> None:
        self._solver, figures = solver, arrival.figures()
        self._arrival, self._figures, self._player = arrival, figures, figures.node.player
        self.COLUMNS = columns  # type: ignore[misc]

    @cached_property
    def _combos(self) -> Integers:
        """Those that the player to act started with or are watched, and fit the board."""
        hands = self._arrival.spot.valued_ranges[self._player]
        return hands.without(self._figures.board).combos[::-1]

    @cached_property
    def _classes(self) -> list[Integers]:
        members = classify(self._figures.board)
        return [np.flatnonzero(members[name]) for name in MADE_HANDS + DRAWS]

    @cached_property
    def _next_cards(self) -> list[int]:
        return [card for card in reversed(DECK) if card not in self._figures.board]

    @cached_property
    def _after_cards(self) -> list[tuple[float, float, list[float]]]:
        """Each card's two EVs and frequencies. A solve may be large, so only these are kept."""
        found = []
        for card in self._next_cards:
            with progress.watched_by(None):
                arrival = self._arrival.along((card,), self._solver)
                start = choice = arrival.figures()
                if _only_ip_can_bet(start.node):
                    choice = arrival.along((0,), self._solver).figures()
            found.append((start.ev(OOP), start.ev(IP), choice.overall_frequencies()))
            progress.report(len(found), len(self._next_cards))
        return found


ABOUT_THE_LINE = [
    Column("Reach", lambda table: table._arrival.reach(table._figures), use=Use.ON_REQUEST),
    Column(
        "Method",
        lambda table: "quick" if table._arrival.spot.is_quick else "full",
        use=Use.ON_REQUEST,
    ),
    Column("Note", lambda table: " ".join(table._arrival.notes), use=Use.ON_REQUEST),
]


def columns_by(rows: str, point: Point) -> list[Column]:
    """The columns of the table that has such rows. This needs no solve."""
    return _columns_by(rows, point) + ABOUT_THE_LINE


def _columns_by(rows: str, point: Point) -> list[Column]:
    rows, node = (
        choose(rows, ["action", "combo", "class", "card", "player"], "table"),
        point.node,
    )
    if rows == "player":
        return _player_columns()
    if rows == "card":
        if node.kind != "next card":
            raise UnreadableError(
                f"A table by card needs a line that ends a street. {point.where} "
                f"{point.what_is_next}."
            )
        return _card_columns(node.children[0])
    check_someone_acts(point)
    if rows == "action":
        return [
            Column("Action", lambda _: [move.name for move in node.moves]),
            Column("Frequency", lambda table: table._figures.overall_frequencies(), SHARE),
            Column("Chips", lambda _: [float(move.chips) for move in node.moves], MONEY),
            Column("Player", lambda _: PLAYERS[node.player], use=Use.ON_REQUEST),
        ]
    return _combo_columns(node) if rows == "combo" else _class_columns(node)


def check_someone_acts(point: Point) -> None:
    if not point.node.moves:
        tables = '"card" or "player"' if point.node.kind == "next card" else '"player"'
        raise UnreadableError(
            f"{point.where} {point.what_is_next}. Here there is only a table by {tables}."
        )


def _combo_columns(node: Node) -> list[Column]:
    def each(table: SolverTable, values: Floats) -> list[float]:
        return list(values[table._combos].tolist())

    return [
        Column("Hand", lambda table: [cards_text(COMBOS[combo]) for combo in table._combos]),
        Column("Weight", lambda table: each(table, table._figures.weights(node.player)), ".3f"),
        *_hand_columns(node, each),
    ]


def _class_columns(node: Node) -> list[Column]:
    def weights(table: SolverTable) -> list[float]:
        return [float(table._figures.weights(node.player)[each].sum()) for each in table._classes]

    def means(table: SolverTable, values: Floats) -> list[float]:
        return [table._figures.mean(values, node.player, combos) for combos in table._classes]

    return [
        Column("Class", lambda _: MADE_HANDS + DRAWS),
        Column("Weight", weights, ".1f"),
        *_hand_columns(node, means),
    ]


def _hand_columns(node: Node, by_row: Callable[[SolverTable, Floats], list[float]]) -> list[Column]:
    def source(figure: Callable[[Figures], Floats]) -> Callable[[SolverTable], list[float]]:
        return lambda table: by_row(table, figure(table._figures))

    def frequency(moves: list[int]) -> Callable[[SolverTable], list[float]]:
        return source(lambda figures: figures.frequencies[moves].sum(axis=0))

    def ev(name: str, move: int) -> Column:
        values = source(lambda figures: figures.move_evs[move])
        return Column(f"EV of {name}", values, MONEY, Use.DETAIL, group="evs")

    return [
        Column("Equity", source(lambda figures: figures.equities(node.player)), SHARE),
        Column("EV", source(lambda figures: figures.evs(node.player)), MONEY),
        *frequency_columns(node, frequency),
        *(ev(move.name, place) for place, move in enumerate(node.moves)),
    ]


def _only_ip_can_bet(start: Node) -> bool:
    return len(start.moves) == 1 and len(start.children[0].moves) > 1


def _card_columns(start: Node) -> list[Column]:
    """The frequencies are those of the first player who may bet."""
    choice = start.children[0] if _only_ip_can_bet(start) else start

    def frequency(moves: list[int]) -> Callable[[SolverTable], list[float]]:
        return lambda table: [sum(each[move] for move in moves) for *_, each in table._after_cards]

    return [
        Column("Card", lambda table: list(map(card_text, table._next_cards))),
        Column("OOP EV", lambda table: [oop for oop, _, _ in table._after_cards], MONEY),
        Column("IP EV", lambda table: [ip for _, ip, _ in table._after_cards], MONEY),
        *frequency_columns(choice, frequency),
        Column("Player", lambda _: PLAYERS[choice.player], use=Use.ON_REQUEST),
    ]


def _player_columns() -> list[Column]:
    def column(title: str, figure: Callable[[Figures, int], float], style: str) -> Column:
        return Column(title, lambda table: [figure(table._figures, p) for p in (OOP, IP)], style)

    def deviation(figures: Figures, player: int) -> float:
        """The quick method has only the coarse game's, which proves nothing of the real one."""
        return np.nan if figures.game.spot.is_quick else figures.deviation(player)

    def pot(table: SolverTable) -> float:
        return float(table._figures.game.tree.pot_at(table._figures.node))

    def stacks(table: SolverTable) -> list[float]:
        spot, node = table._arrival.spot, table._figures.node
        at_start = spot.stacks or (spot.betting.stack,) * 2
        return [float(at_start[player] - node.put_in(player)) for player in (OOP, IP)]

    def worths(table: SolverTable) -> list[float]:
        return [float(table._arrival.spot.pot_worth(table._figures.node, p)) for p in (OOP, IP)]

    return [
        Column("Player", lambda _: PLAYERS),
        column("EV", Figures.ev, MONEY),
        column("Equity", lambda figures, p: figures.mean(figures.equities(p), p), SHARE),
        column("Deviation", deviation, ".3f"),
        Column("Next", lambda table: table._figures.point.next_up, use=Use.ON_REQUEST),
        Column("Pot", pot, MONEY, Use.ON_REQUEST),
        Column("Stack", stacks, MONEY, Use.ON_REQUEST),
        Column("Board", lambda table: cards_text(table._figures.board), use=Use.ON_REQUEST),
        Column("Pot worth", worths, MONEY, Use.ON_REQUEST),
    ]


def frequency_columns(
    node: Node, source: Callable[[list[int]], Callable[[Any], list[float]]]
) -> list[Column]:
    """One for each move, and on request `bet` or `raise` for all the sizes together."""
    columns = [
        Column(move.name, source([place]), SHARE, group="frequencies")
        for place, move in enumerate(node.moves)
    ]
    if wagers := [place for place, move in enumerate(node.moves) if move.is_aggressive]:
        columns.append(Column(node.moves[-1].verb, source(wagers), SHARE, Use.ON_REQUEST))
    return columns
