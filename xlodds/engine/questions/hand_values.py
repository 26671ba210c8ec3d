"""What a player's cards are worth on a board."""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from xlodds.arrays import Strengths
from xlodds.engine.kernels.buffers import in_whole_lanes
from xlodds.engine.kernels.evaluator import holding, score_columns, suits_strength, with_ranks
from xlodds.engine.kernels.omaha import evaluator as omaha
from xlodds.errors import UnreadableError, quoted
from xlodds.poker import strength
from xlodds.poker.cards import (
    ACE,
    NAME_THE_GAME,
    Card,
    Cards,
    CardsLike,
    cards_text,
    check_no_shared_cards,
    rank_of,
    read_board,
    read_cards,
)
from xlodds.poker.games import HOLDEM, Game, GameLike
from xlodds.poker.seats import as_hole_cards, game_for


class MadeHand(NamedTuple):
    high: int  # a strength
    low: int  # 0 for none, as in any game but hi-lo
    game: Game

    @property
    def score(self) -> int:
        return strength.score(self.high)

    @property
    def category(self) -> str:
        return strength.category(strength.in_standard_ranking(self.high, self.game.ranking))

    @property
    def description(self) -> str:
        high = strength.description(strength.in_standard_ranking(self.high, self.game.ranking))
        return f"{high}; {strength.low_description(self.low)}" if self.game.hi_lo else high


def made_hand(hand: Cards, board: Cards, game: Game = HOLDEM) -> MadeHand:
    if not game.is_omaha:
        return MadeHand(strength_of(hand + board, game.ranking), 0, game)
    held, shown = holding(0), holding(0)
    own_suits, board_suits = (
        [sum(omaha.mirrored_rank_bit(c) for c in cards if c & 3 == suit) for suit in range(4)]
        for cards in (hand, board)
    )
    for own, on_board in zip(own_suits, board_suits, strict=True):
        held, shown = with_ranks(held, own), with_ranks(shown, on_board)
    flushes = map(omaha.flush_strength, own_suits, board_suits)
    high = max(omaha.rank_strength(held[0], held[1], shown[:3]), *flushes)
    low = omaha.low_strength(omaha.low_ranks(held[0]), omaha.low_ranks(shown[0]))
    return MadeHand(high, low if game.hi_lo else 0, game)


def strength_of(cards: Iterable[Card], ranking: int = 0) -> int:
    """The strength of five to seven different cards. It runs the evaluator's source uncompiled."""
    suits, extra_cards = [0, 0, 0, 0], -5
    for card in cards:
        suits[card & 3] |= 1 << (card >> 2)
        extra_cards += 1
    return int(suits_strength((suits[0], suits[1], suits[2], suits[3]), extra_cards, ranking))


def strengths(hands: ArrayLike, boards: ArrayLike, ranking: int = 0) -> Strengths:
    """The strength of each row of two cards on each row of three to five, broadcast together."""
    parts = np.atleast_2d(hands), np.atleast_2d(boards)
    (count,) = np.broadcast_shapes(*(part.shape[:1] for part in parts))
    rows = np.vstack([np.broadcast_to(part.T, (part.shape[1], count)) for part in parts])
    return score_columns(in_whole_lanes(rows), int(ranking))


def hand_score(cards: CardsLike, board: CardsLike = "", game: GameLike = None) -> int:
    """A number for five to seven cards; the higher wins.

    >>> hand_score("3c2c", "Ts7s4h3h2h")
    33622016
    """
    return made_hand(*_read(cards, board, game)).score


def hand_rank(cards: CardsLike, board: CardsLike = "") -> int:
    """From 1 for a royal flush to 7,462 for the worst high card."""
    return strength.rank(made_hand(*_read(cards, board, HOLDEM)).high)


def hand_category(cards: CardsLike, board: CardsLike = "", game: GameLike = None) -> str:
    return made_hand(*_read(cards, board, game)).category


def hand_name(cards: CardsLike, board: CardsLike = "", game: GameLike = None) -> str:
    """The category, then what decides within it.

    >>> hand_name("3c2c", "Ts7s4h3h2h")
    'Two pair, Threes and Twos, Ten kicker'
    """
    return made_hand(*_read(cards, board, game)).description


def best_five(cards: CardsLike, board: CardsLike = "", game: GameLike = None) -> str:
    """The five cards that play, those that matter most first.

    >>> best_five("Ac2c", "3d4h5sKsKd")
    '5s 4h 3d 2c Ac'
    """
    hand, shown, game = _read(cards, board, game)
    choices: Iterable[Cards] = combinations(hand + shown, 5)
    if game.is_omaha:
        choices = (two + three for two in combinations(hand, 2) for three in combinations(shown, 3))
    five = max(choices, key=lambda five: strength_of(five, game.ranking))
    ranks, lowest = [rank_of(card) for card in five], rank_of(game.deck.start)
    wheel = sorted(ranks) == [*range(lowest, lowest + 4), ACE]

    def importance(card: Card) -> tuple[int, int]:
        return ranks.count(rank_of(card)), -1 if wheel and rank_of(card) == ACE else card

    return cards_text(sorted(five, key=importance, reverse=True), " ")


def _read(cards: CardsLike, board: CardsLike, named: GameLike) -> tuple[Cards, Cards, Game]:
    own, shared = read_cards(cards), read_board(board)
    check_no_shared_cards(("the hand", own), ("the board", shared))
    both, game = own + shared, game_for([own], named)
    game.check_in_deck(both)
    if game.is_omaha:
        if len(shared) < 3:
            raise UnreadableError("An Omaha hand needs three board cards or more: give the board.")
        return as_hole_cards(own, game), shared, game
    if not 5 <= len(both) <= 7:
        raise UnreadableError(
            f"A made hand is five to seven cards, but {quoted(cards_text(both))} has {len(both)}.",
            NAME_THE_GAME if len(both) > 7 else "",
        )
    return own, shared, game
