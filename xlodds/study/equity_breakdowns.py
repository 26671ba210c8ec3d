"""Hero's equity broken down by starting hand, by combo or by the next card.

In each breakdown, the average of the equities, weighted by their chances, is the overall equity.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Unpack

import numpy as np

from xlodds.arrays import Floats, Integers
from xlodds.display import (
    METHOD,
    STDERR,
    TRIALS,
    Column,
    Sampled,
    Tabular,
    Use,
    chart_text,
    method_text,
)
from xlodds.engine.isomorphism import PERMUTED_COMBO
from xlodds.engine.questions.breakdown import Breakdown, by_combo, by_next_card
from xlodds.engine.settings import GameOptions, Options, Settings, split_options
from xlodds.engine.table import AnyTable, Table
from xlodds.errors import UnreadableError
from xlodds.poker.amounts import checked_amount
from xlodds.poker.cards import ACES_FIRST, SUITS, CardsLike, cards_text, read_board
from xlodds.poker.games import HOLDEM, GameLike
from xlodds.poker.hands import CLASS_NAMES, CLASS_OF_COMBO, COMBOS
from xlodds.poker.players import one_or_more_players
from xlodds.poker.ranges import RANDOM, Range, RangeLike
from xlodds.poker.seats import SeatLike

Villains = Range | str | Iterable[SeatLike]
"""One opponent, or a list of them."""

_CARD_GRID = np.arange(52).reshape(13, 4).T[::-1, ::-1]  # s, h, d, c by ace to deuce


@dataclass(frozen=True, eq=False, repr=False)
class EquityGrid(Tabular):
    """Arrays with a row for each of `labels` and a column for each rank, from ace to deuce.

    `chance` is the probability of each cell. Where that is 0, the equity is nan.
    """

    labels: str
    equity: Floats
    chance: Floats
    stderr: Floats
    exact: bool
    trials: int

    COLUMNS = (
        Column("Hand", "_names", use=Use.FRAME, only_if="_by_hand"),
        Column("Card", "_names", use=Use.FRAME, only_if="_by_card"),
        Column("Equity", "equity"),
        Column("Chance", "chance", use=Use.DETAIL),
        STDERR,
        TRIALS,
        METHOD,
    )

    @property
    def _by_hand(self) -> bool:
        return self.labels == ACES_FIRST

    @property
    def _by_card(self) -> bool:
        return not self._by_hand

    @property
    def _names(self) -> Sequence[str]:
        if self._by_hand:
            return CLASS_NAMES
        return [rank + suit for suit in self.labels for rank in ACES_FIRST]

    def __repr__(self) -> str:
        chart = chart_text("Equity %", self.equity, self.labels)
        return f"{chart}\n{method_text(self.trials)}"


class Combo(NamedTuple):
    hand: str
    equity: float
    weight: float  # in hero's range
    cumulative_share: float  # of that weight, down to this hand
    chance: float  # that hero holds it, given what the villains must hold
    stderr: float


@dataclass(frozen=True, repr=False)
class ComboEquities(Sampled):
    combos: tuple[Combo, ...]
    exact: bool
    trials: int

    COLUMNS = (
        Column("Hand", "combos.hand"),
        Column("Equity", "combos.equity", ".2%"),
        Column("Weight", "combos.weight", "g"),
        Column("Cumulative share", "combos.cumulative_share", ".2%"),
        Column("Chance", "combos.chance", use=Use.DETAIL),
        Column("StdErr", "combos.stderr", use=Use.DETAIL),
        TRIALS,
        METHOD,
    )


def equity_grid(
    villains: Villains,
    board: CardsLike = (),
    dead: CardsLike = (),
    hero: RangeLike = RANDOM,
    **options: Unpack[Options],
) -> EquityGrid:
    """The equity of each of hero's starting hands against the villains, 13 × 13."""
    combos = by_combo(_table(hero, villains, board, dead), Settings(**options))
    return _grid(ACES_FIRST, combos.grouped(CLASS_OF_COMBO, 169), np.arange(169).reshape(13, 13))


def next_card(
    hero: SeatLike,
    villains: Villains,
    board: CardsLike,
    dead: CardsLike = (),
    **options: Unpack[GameOptions],
) -> EquityGrid:
    """Hero's equity for each card that could come after a flop or a turn, 4 × 13."""
    board = read_board(board)
    if len(board) not in (3, 4):
        raise UnreadableError(f"A next card needs a board of 3 or 4 cards, not {len(board)}.")
    settings, game = split_options(options)
    cards = by_next_card(_table(hero, villains, board, dead, game), settings)
    return _grid(SUITS[::-1], cards, _CARD_GRID)


def combo_equity(
    hero: RangeLike,
    villains: Villains,
    board: CardsLike = (),
    dead: CardsLike = (),
    **options: Unpack[Options],
) -> ComboEquities:
    """The equity of each of hero's combos that can be dealt, best first."""
    table = _table(hero, villains, board, dead)
    found = by_combo(table, Settings(**options))
    dealt = np.flatnonzero(found.chance)[::-1]
    # Equal equities may differ in their last bits, which must not decide the order.
    order = dealt[np.argsort(-found.equity[dealt].round(12), kind="stable")]
    weights = table.ranges[0].weights[order]
    running = np.cumsum(weights)
    numbers = (
        found.equity[order],
        weights,
        running / running[-1],
        found.chance[order],
        found.stderr[order],
    )
    hands = [cards_text(COMBOS[combo]) for combo in order.tolist()]
    combos = map(Combo, hands, *(column.tolist() for column in numbers))
    return ComboEquities(tuple(combos), found.exact, found.trials)


def range_top(
    hands: RangeLike,
    share: float,
    villains: Villains,
    board: CardsLike = (),
    dead: CardsLike = (),
    **options: Unpack[Options],
) -> Range:
    """The best `share` of a range by equity. Hands that tie at the edge are all kept in part.

    >>> print(range_top("AA,QQ", 0.75, "KK"))
    AA,QQ:0.5
    """
    share = checked_amount("share", share, 1)
    table = _table(hands, villains, board, dead)
    found = by_combo(table, Settings(**options))
    # Combos that differ only by suits share one estimate, so that noise does not rank them.
    canonical = PERMUTED_COMBO[table.symmetries].min(axis=0)
    equity = found.grouped(canonical, len(COMBOS)).equity[canonical]
    dealt = np.flatnonzero(~np.isnan(equity))
    weights = table.ranges[0].weights[dealt]
    _, levels = np.unique(-equity[dealt].round(12), return_inverse=True)
    sizes = np.bincount(levels, weights)
    room = share * weights.sum() - (np.cumsum(sizes) - sizes)
    kept = np.zeros(len(COMBOS))
    kept[dealt] = weights * np.clip(room / sizes, 0, 1).round(9)[levels]
    return Range(kept)


def _table(
    hero: SeatLike, villains: Villains, board: CardsLike, dead: CardsLike, game: GameLike = HOLDEM
) -> AnyTable:
    return Table.read([hero, *one_or_more_players(villains, "villains")], board, dead, game)


def _grid(labels: str, groups: Breakdown, places: Integers) -> EquityGrid:
    arrays = (groups.equity[places], groups.chance[places], groups.stderr[places])
    return EquityGrid(labels, *arrays, groups.exact, groups.trials)
