"""The question that the engine answers: who holds what, and which cards are out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from xlodds import limits
from xlodds.engine import isomorphism
from xlodds.errors import ImpossibleDealError, quoted
from xlodds.poker.cards import (
    Cards,
    CardsLike,
    cards_text,
    check_no_shared_cards,
    read_board,
    read_cards,
)
from xlodds.poker.games import HOLDEM, Game, GameLike
from xlodds.poker.omaha.ranges import OmahaRange
from xlodds.poker.players import list_of_players
from xlodds.poker.ranges import Range
from xlodds.poker.seats import Seat, SeatLike, game_at, read_seat

AnyRange = TypeVar("AnyRange", Range, OmahaRange)


@dataclass(frozen=True)
class Table(Generic[AnyRange]):
    """Card removal has been done: no range holds a board card, a dead card or a card of another
    seat's known hand. No range is empty.
    """

    ranges: tuple[AnyRange, ...]
    board: Cards
    dead: Cards
    given: tuple[AnyRange, ...]  # the ranges before card removal, to name the players by
    game: Game = HOLDEM

    @staticmethod
    def read(
        players: Iterable[SeatLike],
        board: CardsLike = (),
        dead: CardsLike = (),
        game: GameLike = HOLDEM,
        min_players: int = 2,
    ) -> "AnyTable":
        """From what a Python caller passes, which may be text."""
        listed = list_of_players(players, "players")
        limits.at_most(limits.MAX_PLAYERS, len(listed), "players")
        game = game_at(listed, game)
        ranges = [read_seat(player, game) for player in listed]
        return Table.of(ranges, read_board(board), read_cards(dead), game, min_players)

    @staticmethod
    def of(
        ranges: Sequence[Seat],
        board: Cards = (),
        dead: Cards = (),
        game: Game = HOLDEM,
        min_players: int = 2,
    ) -> "AnyTable":
        given: tuple[Any, ...] = tuple(ranges)
        limits.at_most(game.max_players, len(given), "players")
        if len(given) < min_players:
            raise ImpossibleDealError(
                f"Equity needs two players, not {len(given)}: for an unknown hand, write random."
            )
        game.check_in_deck(board + dead)
        check_no_shared_cards(("the board", board), ("the dead cards", dead))
        if len(given) > 1:
            check_deck(game, len(given), len(dead))
        return Table(_after_card_removal(given, board, dead, game), board, dead, given, game)

    @property
    def to_come(self) -> int:
        return 5 - len(self.board)

    @cached_property
    def deck(self) -> Cards:
        """The cards that are not on the board, dead or in a known hand."""
        out = {*self.board, *self.dead, *(card for seat in self.ranges for card in seat.hand or ())}
        return tuple(card for card in self.game.deck if card not in out)

    @cached_property
    def symmetries(self: "HoldemTable") -> NDArray[np.intp]:
        """The suit permutations that leave a table of two-card hands unchanged."""
        return isomorphism.symmetries(self.ranges, self.board, self.dead)

    @cached_property
    def known_hands(self) -> list[Cards] | None:
        """Every seat's hand, if all are known."""
        hands: list[Cards] = [seat.hand for seat in self.ranges if seat.hand]
        return hands if len(hands) == len(self.ranges) else None


HoldemTable = Table[Range]
"""Hold'em or short deck."""
OmahaTable = Table[OmahaRange]
AnyTable = Table[Any]


def check_deck(game: Game, players: int, dead: int, board: int = 5) -> None:
    if game.hole_cards * players + board + dead > len(game.deck):
        raise ImpossibleDealError(
            f"The deck is too small for {players} players, a board and {dead} dead cards."
        )


def _after_card_removal(
    given: tuple[Seat, ...], board: Cards, dead: Cards, game: Game
) -> tuple[Any, ...]:
    known = [seat.hand for seat in given if seat.hand]
    check_no_shared_cards(
        ("the board", board),
        ("the dead cards", dead),
        *((f"the hand {cards_text(hand)}", hand) for hand in known),
    )
    out = [*board, *dead, *(card for hand in known for card in hand)]
    game.check_in_deck(tuple(out))
    ranges, missing = list(given), game.missing_cards
    open_seats = [seat for seat, held in enumerate(given) if not held.hand]
    waiting = list(open_seats)
    while waiting:
        seat = waiting.pop()
        if out or missing:
            ranges[seat] = ranges[seat].without([*out, *missing])
        if not ranges[seat].count:
            raise ImpossibleDealError(_nothing_left(given[seat].without(missing), out))
        if hand := ranges[seat].hand:  # now known too, so it narrows the others
            out += hand
            open_seats.remove(seat)
            waiting = list(open_seats)
    return tuple(ranges)


def _nothing_left(held: Seat, out: list[int]) -> str:
    if not held.count:
        return "A player's range holds no hand: give a hand or a range, or random for any hand."
    blockers = [card for card in out if held.without([card]).count < held.count]
    return (
        f"No hand in {quoted(held)} can be dealt, with {cards_text(blockers, ' ')} taken already: "
        "widen the range or free a card."
    )
