"""Lists of hands compared row by row, so that an impossible hand affects only its own row."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from xlodds import limits, progress
from xlodds.display import Column, Tabular, Use
from xlodds.engine.questions.hand_values import made_hand
from xlodds.engine.questions.odds import Odds, odds_of
from xlodds.engine.questions.winners import half_pot_shares
from xlodds.engine.settings import Settings
from xlodds.engine.table import Table
from xlodds.errors import ImpossibleDealError, UnreadableError, quoted
from xlodds.poker.cards import CardsLike, cards_text, read_board
from xlodds.poker.games import HOLDEM, GameLike
from xlodds.poker.players import list_of_players
from xlodds.poker.seats import SeatLike, game_at, read_hole_cards, read_seat

Row = TypeVar("Row")


class Halves(NamedTuple):
    high: float
    low: float


@dataclass(frozen=True, repr=False)
class Showdown(Tabular):
    """A value for each hand, and None for a hand that repeats a card of the board."""

    hands: list[str]
    scores: list[int | None]
    descriptions: list[str | None]
    low_scores: list[int | None] | None = None  # in hi-lo. The higher wins, and 0 is no low

    COLUMNS = (
        Column("Hand", "hands", use=Use.LABEL),
        Column("Score", "scores"),
        Column("Equity", "equities", ".1%"),
        Column("Winner", lambda shown: list(map(bool, shown.equities)), use=Use.CELLS),
        Column("Description", "descriptions", printed_for_none="repeats a board card"),
        Column("High", "halves.high", use=Use.ON_REQUEST, only_if="hi_lo"),
        Column("Low", "halves.low", use=Use.ON_REQUEST, only_if="hi_lo"),
    )

    @property
    def high_score(self) -> int | None:
        return max((score for score in self.scores if score is not None), default=None)

    @property
    def winners(self) -> list[int]:
        """The hands that win any part of the pot."""
        return [seat for seat, share in enumerate(self.equities) if share]

    @property
    def equities(self) -> list[float | None]:
        return [None if halves is None else sum(halves) for halves in self.halves]

    @cached_property
    def halves(self) -> list[Halves | None]:
        """The share of the pot that each hand wins with its high and with its low."""
        highs = np.array([score or 0 for score in self.scores], np.int64)
        lows = np.array([low or 0 for low in self.low_scores or [0] * len(highs)], np.int64)
        shares = zip(*(half.tolist() for half in half_pot_shares(highs, lows)), strict=True)
        return [
            Halves(*halves) if score else None
            for score, halves in zip(self.scores, shares, strict=True)
        ]

    @property
    def hi_lo(self) -> bool:
        return self.low_scores is not None


def showdown(board: CardsLike, hands: Iterable[CardsLike], game: GameLike = None) -> Showdown:
    """Who wins on a full board. The hands may share cards with each other, as in a what-if list.

    >>> showdown("Ts 7s 4h 3h 2h", ["3c2c", "3d2d", "3h2h", "5c4c"]).equities
    [0.5, 0.5, None, 0.0]
    """
    board = read_board(board)
    if len(board) != 5:
        raise UnreadableError(
            f"A showdown needs five board cards, but {quoted(cards_text(board))} has {len(board)}."
        )
    listed = _listed(hands)
    game = game_at(listed, game)
    game.check_in_deck(board)
    holdings = [read_hole_cards(hand, game) for hand in listed]
    made = [None if set(hand) & set(board) else made_hand(hand, board, game) for hand in holdings]
    return Showdown(
        [cards_text(hand) for hand in holdings],
        [held.score if held else None for held in made],
        [held.description if held else None for held in made],
        [held.low if held else None for held in made] if game.hi_lo else None,
    )


def heads_up(
    hero: SeatLike,
    opponents: Iterable[SeatLike],
    board: CardsLike = "",
    dead: CardsLike = "",
    game: GameLike = None,
) -> list[Odds | None]:
    """The odds against each opponent alone, hero first; None where that cannot be dealt.

    They are exact in hold'em, and in other games when that is quick.
    """
    listed = _listed(opponents)
    game = game_at([hero, *listed], game)
    alone = Table.read([hero], board, dead, game, min_players=1)
    villains = [read_seat(opponent, game) for opponent in listed]
    settings = Settings("exact" if game is HOLDEM else "auto")
    results: list[Odds | None] = []
    for villain in villains:
        try:
            with progress.watched_by(None):
                table = Table.of([*alone.given, villain], alone.board, alone.dead, game)
                results.append(odds_of(table, settings))
        except ImpossibleDealError:
            results.append(None)
        progress.report(len(results), len(villains))
    return results


def _listed(rows: Iterable[Row]) -> list[Row]:
    listed = list_of_players(rows, "hands")
    limits.at_most(limits.MAX_ROWS, len(listed), "hands")
    return listed
