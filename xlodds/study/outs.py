"""Outs: the next cards that give a known hand the lead."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import comb

from xlodds import limits
from xlodds.display import Column, Tabular
from xlodds.engine.questions.hand_values import made_hand
from xlodds.errors import ImpossibleDealError, UnreadableError
from xlodds.poker.cards import (
    Cards,
    CardsLike,
    card_text,
    check_no_shared_cards,
    read_board,
    read_cards,
)
from xlodds.poker.games import GameLike
from xlodds.poker.players import one_or_more_players
from xlodds.poker.seats import game_at, read_hole_cards


@dataclass(frozen=True, repr=False)
class Outs(Tabular):
    """The outs, highest first, and the chances that one comes next and by the river."""

    cards: tuple[str, ...]
    next_card: float
    by_river: float

    COLUMNS = (
        Column("Outs", "count"),
        Column("Cards", lambda outs: " ".join(outs.cards)),
        Column("Next", "next_card", ".2%"),
        Column("River", "by_river", ".2%"),
    )

    @property
    def count(self) -> int:
        return len(self.cards)


def outs(
    hand: CardsLike,
    villains: str | Iterable[CardsLike],
    board: CardsLike,
    dead: CardsLike = (),
    game: GameLike = None,
) -> Outs:
    """The next cards that give `hand` the outright lead. A hand that already leads has none.

    In hi-lo, the lead is a hand that would scoop.

    >>> outs("AhKh", "QsQd", "2h7h9c").count
    15
    """
    players = [hand, *one_or_more_players(villains, "villains")]
    played, board, dead = game_at(players, game), read_board(board), read_cards(dead)
    hero, *others = (read_hole_cards(player, played) for player in players)
    played.check_in_deck(board + dead)
    limits.at_most(played.max_players, len(players), "players")
    if len(board) not in (3, 4):
        raise UnreadableError(f"Outs need a board of 3 or 4 cards, not {len(board)}.")
    if not others:
        raise ImpossibleDealError("Outs need two players: give a villain's hand.")
    places = [("the board", board), ("the dead cards", dead), ("the hand", hero)]
    places += [(f"villain {number}", other) for number, other in enumerate(others, 1)]
    check_no_shared_cards(*places)
    unseen = sorted(set(played.deck).difference(*(cards for _, cards in places)), reverse=True)
    to_come = 5 - len(board)
    if len(unseen) < to_come:
        raise ImpossibleDealError("Too few cards are left to deal the river: name fewer as dead.")

    def leads(shown: Cards) -> bool:
        own, *rest = (made_hand(cards, shown, played) for cards in (hero, *others))
        return all(
            own.high > other.high and (own.low > other.low or not other.low) for other in rest
        )

    found = [] if leads(board) else [card for card in unseen if leads((*board, card))]
    runouts, misses = comb(len(unseen), to_come), comb(len(unseen) - len(found), to_come)
    return Outs(
        tuple(map(card_text, found)), len(found) / len(unseen), (runouts - misses) / runouts
    )
