"""The all-ins of a session: what each was worth before the last cards came."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from xlodds import limits
from xlodds.containers import items_of
from xlodds.display import MONEY, Column, Tabular, Use, numbered
from xlodds.engine.questions.odds import known_hand_equities
from xlodds.errors import ImpossibleDealError, LimitError, OddsError, UnreadableError
from xlodds.poker.amounts import checked_amount
from xlodds.poker.cards import Cards, CardsLike, check_in_order, check_no_shared_cards, read_board
from xlodds.poker.games import Game, GameLike, read_game
from xlodds.poker.players import one_or_more_players
from xlodds.poker.seats import game_at, read_hole_cards


class AllIn(NamedTuple):
    """One hand played. `board_cards` had been dealt at the all-in; None is all of `board`."""

    hero: CardsLike
    villains: str | Iterable[CardsLike]
    board: CardsLike
    pot: float
    invested: float
    board_cards: float | None = None


class Expectation(NamedTuple):
    equity: float
    profit: float


@dataclass(frozen=True, repr=False)
class Session(Tabular):
    """For each all-in its expectation, or the error that says why it has none."""

    rows: tuple[Expectation | OddsError, ...]

    COLUMNS = (
        numbered("Row", "rows"),
        Column("Equity", "_priced.equity", ".2%", printed_for_none="error"),
        Column("Profit", "_priced.profit", MONEY),
        Column("Error", "_errors", use=Use.FRAME),
    )

    @property
    def profit(self) -> float:
        """The total. A bad row raises its error, since a total without it would mislead."""
        profits = []
        for row in self.rows:
            if isinstance(row, OddsError):
                raise row
            profits.append(row.profit)
        return math.fsum(profits)

    @property
    def _priced(self) -> list[Expectation | None]:
        return [None if isinstance(row, OddsError) else row for row in self.rows]

    @property
    def _errors(self) -> list[str | None]:
        return [str(row) if isinstance(row, OddsError) else None for row in self.rows]

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *filter(None, self._errors)])


def all_in_ev(all_ins: Iterable[AllIn], game: GameLike = None) -> Session:
    """Hero's exact equity in each all-in, and equity × pot − invested. Rows fail one by one.

    >>> all_in_ev([AllIn("AhKh", "QsQd", "Ks9h4h 2c Qc", 200, 100, board_cards=3)])
    Row  Equity  Profit
    1    94.65%   89.29
    """
    read_game(game)  # a wrong name is not the fault of any row
    rows: list[Expectation | OddsError] = []
    if set(getattr(all_ins, "columns", ())) >= set(AllIn._fields[:5]):  # a frame, in any order
        frame: Any = all_ins
        all_ins = frame[[name for name in AllIn._fields if name in frame.columns]]
    for number, row in enumerate(items_of(all_ins, "all_ins"), 1):
        try:
            rows.append(expectation(*_read(row, game)))
        except OddsError as error:
            rows.append(of_row(number, error))
    return Session(tuple(rows))


def _read(
    row: object, game: GameLike
) -> tuple[Game, list[Cards], Cards, float, float, float | None]:
    values = items_of(row, "An all-in")
    if len(values) not in (5, 6):
        raise UnreadableError(f"An all-in has the values {', '.join(AllIn._fields)}.")
    hero, villains, board, pot, invested, board_cards = AllIn(*values)
    hands = [hero, *filter(None, one_or_more_players(villains, "villains"))]
    if board_cards is not None:
        check_in_order(board)
    game = game_at(hands, game)
    return (
        game,
        [read_hole_cards(hand, game) for hand in hands],
        read_board(board),
        pot,
        invested,
        board_cards,
    )


def expectation(
    game: Game,
    hands: Sequence[Cards],
    board: Cards,
    pot: float,
    invested: float,
    board_cards: float | None,
) -> Expectation:
    """For one all-in. Hero's hand is the first."""
    if len(hands) < 2:
        raise ImpossibleDealError("No villain's hand is shown, so the equity is unknown.")
    limits.at_most(game.max_players, len(hands), "players")
    game.check_in_deck(board)
    if len(set(board).union(*hands)) < len(board) + game.hole_cards * len(hands):
        others = ((f"villain {number}", hand) for number, hand in enumerate(hands[1:], 1))
        check_no_shared_cards(("the board", board), ("hero's hand", hands[0]), *others)
    pot, invested = checked_amount("pot", pot), checked_amount("invested", invested)
    if pot < invested:
        raise LimitError(f"The pot includes what hero invested, but {pot:g} is under {invested:g}.")
    if board_cards is not None:
        if board_cards in (1, 2):
            raise LimitError("board_cards counts cards, not streets: the flop is 3, the turn 4.")
        board = board[: limits.whole_number("board_cards", board_cards, 0, len(board))]
    equity = known_hand_equities(hands, board, (), game)[0]
    return Expectation(equity, equity * pot - invested)


def of_row(number: int, error: OddsError) -> OddsError:
    """The error with its row number added, and without its traceback, which would hold memory."""
    error.args = (f"row {number}: {error}",)
    return error.with_traceback(None)
