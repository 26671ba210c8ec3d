"""The all-ins of a session: what each was worth before the last cards came."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from xlodds import limits
from xlodds.containers import items_of, one_or_more
from xlodds.display import MONEY, Column, Tabular, Use, numbered
from xlodds.engine.questions.odds import known_hand_equities
from xlodds.errors import ImpossibleDealError, LimitError, OddsError, UnreadableError
from xlodds.poker.amounts import checked_amount
from xlodds.poker.cards import Cards, CardsLike, check_in_order, check_no_shared_cards, read_board
from xlodds.poker.games import Game, GameLike, read_game
from xlodds.poker.players import one_or_more_players
from xlodds.poker.pots import side_pots
from xlodds.poker.seats import game_at, read_hole_cards

MAX_RAKE = 0.15  # a pot that is further short of its bets is a mistake
FULL_TABLE = 10  # hero wins at most his own bet from each, but for a big-blind ante


class AllIn(NamedTuple):
    """One hand played. `board_cards` had been dealt at the all-in; None is all of `board`.

    `villain_bets` is what each villain put in. Without it, each one matched `invested`.
    """

    hero: CardsLike
    villains: str | Iterable[CardsLike]
    board: CardsLike
    pot: float
    invested: float
    board_cards: float | None = None
    villain_bets: float | Iterable[float | None] | None = None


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

    With a side pot, equity is the share of `pot` that hero wins on average.

    >>> all_in_ev([AllIn("AhKh", "QsQd", "Ks9h4h 2c Qc", 200, 100, board_cards=3)])
    Row  Equity  Profit
    1    94.65%   89.29
    """
    read_game(game)  # a wrong name is not the fault of any row
    rows: list[Expectation | OddsError] = []
    if set(getattr(all_ins, "columns", ())) >= set(AllIn._fields[:5]):  # a frame, in any order
        frame: Any = all_ins
        names = [name for name in AllIn._fields if name in frame.columns]
        records = items_of(frame[names], "all_ins")
        all_ins = [AllIn(**dict(zip(names, values, strict=True))) for values in records]
    for number, row in enumerate(items_of(all_ins, "all_ins"), 1):
        try:
            rows.append(expectation(*_read(row, game)))
        except OddsError as error:
            rows.append(of_row(number, error))
    return Session(tuple(rows))


def _read(
    row: object, game: GameLike
) -> tuple[Game, list[Cards], Cards, float, float, float | None, list[float]]:
    values = items_of(row, "An all-in")
    if len(values) not in (5, 6, 7):
        raise UnreadableError(f"An all-in has the values {', '.join(AllIn._fields)}.")
    hero, villains, board, pot, invested, board_cards, bets = AllIn(*values)
    hands = [hero, *filter(None, one_or_more_players(villains, "villains"))]
    if board_cards is not None:
        check_in_order(board)
    game = game_at(hands, game)
    listed = one_or_more(bets, "villain_bets")
    return (
        game,
        [read_hole_cards(hand, game) for hand in hands],
        read_board(board),
        pot,
        invested,
        board_cards,
        [bet for bet in listed if bet and bet == bet],  # a frame's blank is NaN
    )


def expectation(
    game: Game,
    hands: Sequence[Cards],
    board: Cards,
    pot: float,
    invested: float,
    board_cards: float | None,
    villain_bets: Sequence[float],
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
    bets = _matched_bets(pot, invested, len(hands) - 1, villain_bets)
    equity = 0.0
    for share, seats in _pot_shares(pot, bets):
        playing = [hands[seat] for seat in seats]
        dead = sum((hand for hand in hands if hand not in playing), ())
        equity += share * known_hand_equities(playing, board, dead, game)[0]
    return Expectation(equity, equity * pot - invested)


def _matched_bets(
    pot: float, invested: float, villains: int, villain_bets: Sequence[float]
) -> list[float]:
    """What each player, hero first, has in the pot that hero can win. The pot must add up."""
    if not villain_bets:
        # Among several villains, a short pot may be rake or a short stack, which pay differently.
        total, rake = invested * (1 + villains), MAX_RAKE if villains == 1 else 1e-9
        if pot < total * (1 - rake):
            raise LimitError(
                f"The pot of {pot:g} is under {1 + villains} bets of {invested:g}: "
                "say what each villain put in."
            )
        if invested and pot > (most := max(FULL_TABLE, 1 + villains)) * invested:
            raise LimitError(
                f"The pot of {pot:g} is over {most} bets of {invested:g}: "
                "correct it, or if the rest is dead money, say what each villain put in."
            )
        return [invested] * (1 + villains)
    if len(villain_bets) != villains:
        raise UnreadableError(
            f"Give one bet for each villain: that is {villains}, not {len(villain_bets)}."
        )
    bets = [invested, *(checked_amount("A villain's bet", bet) for bet in villain_bets)]
    if (called := max(bets[1:])) < invested:
        raise LimitError(
            f"Only {called:g} of hero's {invested:g} was called: "
            "leave the rest out of the pot and invested."
        )
    matched = [min(bet, invested) for bet in bets]
    total, whole = math.fsum(matched), math.fsum(bets)
    if pot < total * (1 - MAX_RAKE):
        raise LimitError(f"The bets add up to {total:g}, but the pot is only {pot:g}.")
    if whole > total and pot > total and pot >= whole * (1 - MAX_RAKE):
        raise LimitError(
            f"Hero cannot win {whole - total:g} of the villains' bets: "
            "leave that out of their bets and the pot."
        )
    return matched


def _pot_shares(pot: float, bets: list[float]) -> list[tuple[float, Sequence[int]]]:
    """The main pot and each side pot as a share of the whole, with the seats that play for it.

    Chips beyond the bets are dead money in the main pot. Rake comes from each pot in proportion.
    """
    if min(bets) == max(bets):
        return [(1.0, range(len(bets)))]
    pots = side_pots(bets, [True] * len(bets), max(0.0, pot - math.fsum(bets)))
    total = math.fsum(each.amount for each in pots)
    return [(each.amount / total, each.seats) for each in pots]


def of_row(number: int, error: OddsError) -> OddsError:
    """The error with its row number added, and without its traceback, which would hold memory."""
    error.args = (f"row {number}: {error.args[0]}",)
    return error.with_traceback(None)
