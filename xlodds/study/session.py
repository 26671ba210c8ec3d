"""The all-ins of a session: what each was worth before the last cards came."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from xlodds import limits
from xlodds.display import text_table
from xlodds.engine.known_hands import first_equity
from xlodds.errors import ImpossibleDealError, LimitError, OddsError
from xlodds.poker.cards import CardsLike, check_apart, read_board, read_hand
from xlodds.study.amounts import checked_amount, money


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
class Session:
    """For each all-in its expectation, or the error that says why it has none."""

    rows: tuple[Expectation | OddsError, ...]

    @property
    def profit(self) -> float:
        """The total. A bad row raises its error, since a total without it would mislead."""
        profits = []
        for row in self.rows:
            if isinstance(row, OddsError):
                raise row
            profits.append(row.profit)
        return math.fsum(profits)

    def __repr__(self) -> str:
        cells = (
            ["error", None] if isinstance(row, OddsError) else [f"{row[0]:.2%}", money(row[1])]
            for row in self.rows
        )
        table = text_table(
            ["Row", "Equity", "Profit"], ([number, *row] for number, row in enumerate(cells, 1))
        )
        return "\n".join([table, *(str(row) for row in self.rows if isinstance(row, OddsError))])


def all_in_ev(all_ins: Iterable[AllIn]) -> Session:
    """Hero's exact equity in each all-in, and equity × pot − invested. A bad row spoils no other.

    >>> all_in_ev([AllIn("AhKh", "QsQd", "Ks9h4h 2c Qc", 200, 100, board_cards=3)])
    Row  Equity  Profit
    1    94.65%   89.29
    """
    rows: list[Expectation | OddsError] = []
    for number, all_in in enumerate(all_ins, 1):
        try:
            rows.append(expectation(*all_in))
        except OddsError as error:
            rows.append(of_row(number, error))
    return Session(tuple(rows))


def expectation(
    hero: CardsLike,
    villains: str | Iterable[CardsLike],
    board: CardsLike,
    pot: float,
    invested: float,
    board_cards: float | None = None,
) -> Expectation:
    shown = filter(None, [villains] if isinstance(villains, str) else villains)
    hands = [read_hand(hero), *map(read_hand, shown)]
    board = read_board(board)
    if len(hands) < 2:
        raise ImpossibleDealError("No villain's hand is shown, so the equity is unknown.")
    limits.at_most(limits.MOST_PLAYERS, len(hands), "players")
    if len(set(board).union(*hands)) < len(board) + 2 * len(hands):
        others = ((f"villain {number}", hand) for number, hand in enumerate(hands[1:], 1))
        check_apart(("the board", board), ("hero's hand", hands[0]), *others)
    if checked_amount("pot", pot) < checked_amount("invested", invested):
        raise LimitError(f"The pot includes what hero invested, but {pot:g} is under {invested:g}.")
    if board_cards is not None:
        if board_cards in (1, 2):
            raise LimitError("board_cards counts cards, not streets: the flop is 3, the turn 4.")
        board = board[: limits.whole_number("board_cards", board_cards, 0, len(board))]
    equity = first_equity(hands, board)
    return Expectation(equity, equity * pot - invested)


def of_row(number: int, error: OddsError) -> OddsError:
    """The error, made to name its row and to let go of the frames that raised it."""
    error.args = (f"row {number}: {error}",)
    return error.with_traceback(None)
