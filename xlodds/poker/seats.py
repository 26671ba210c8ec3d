"""What a seat holds in any game, and which game a table of hands is playing."""

import re
from collections.abc import Iterable
from contextlib import suppress

from xlodds.errors import OddsError, UnreadableError, quoted
from xlodds.poker.cards import Cards, CardsLike, as_hand, cards_text, read_cards
from xlodds.poker.games import HOLDEM, OMAHA_SIZES, Game, GameLike, read_game
from xlodds.poker.omaha.ranges import OmahaHand, OmahaRange
from xlodds.poker.omaha.reader import read_omaha_range
from xlodds.poker.range_parser import OMAHA_HAND, parse_range
from xlodds.poker.ranges import RANDOM, Range, RangeLike, read_range
from xlodds.poker.typed_text import plain, plain_symbols

Seat = Range | OmahaRange
SeatLike = RangeLike | OmahaRange

_NOT_FOUR_CARDS = re.compile(r"\w{,7}$|.*[+:%]", re.ASCII)  # a shortcut for most hold'em text
_BETWEEN_TERMS = re.compile(r"[,;|\n]")
_RANDOM = re.compile(r"random|any|\*+|100 ?%", re.IGNORECASE)


def game_at(players: Iterable[SeatLike | CardsLike], game: GameLike) -> Game:
    """The game named. With none, Omaha if all hands are Omaha's and the other seats are random."""
    if game:
        return game_for(players, game)
    size = 0
    for player in players:
        if isinstance(player, OmahaRange):
            size = size or player.size
        elif cards := _omaha_cards(player):
            if isinstance(player, str) and not OMAHA_HAND.search(plain_symbols(player)):
                return HOLDEM  # such as AhAs KhKd
            size = size or len(cards)
        elif not (isinstance(player, str) and _RANDOM.fullmatch(plain(player))):
            return HOLDEM
    return read_game("omaha", size) if size else HOLDEM


def game_for(hands: Iterable[SeatLike | CardsLike], game: GameLike) -> Game:
    """The game named, or hold'em. A plain "omaha" takes its size from the first known hand."""
    if not read_game(game).is_omaha:
        return read_game(game)
    sizes = (h.size if isinstance(h, OmahaRange) else len(_omaha_cards(h)) for h in hands)
    return read_game(game, next(filter(None, sizes), 4))


def read_range_in(hands: SeatLike, game: Game) -> Seat:
    """A hand or range in the game. A short-deck range is not cut to the deck until it is dealt."""
    if isinstance(hands, Range | OmahaRange):
        if getattr(hands, "size", 2) != game.hole_cards:
            raise UnreadableError(f"The range {quoted(hands)} is not one for {game.name}.")
        return hands
    if not game.is_omaha:
        plain_holdem = game is HOLDEM or not isinstance(hands, str)
        return read_range(hands) if plain_holdem else Range(parse_range(str(hands), game))
    if isinstance(hands, str) and len(_omaha_cards(hands)) != game.hole_cards:
        return read_omaha_range(hands, game)
    return OmahaHand(read_hole_cards(hands, game))


def read_seat(player: SeatLike, game: Game) -> Seat:
    """Like `read_range_in`, but a hand from a smaller Omaha game is a mistake and not a pattern."""
    if game.is_omaha and (cards := _omaha_cards(player)):
        return OmahaHand(as_hole_cards(cards, game))
    return read_range_in(player, game)


def read_hole_cards(hand: CardsLike, game: Game) -> Cards:
    return as_hole_cards(read_cards(hand), game)


def as_hole_cards(cards: Cards, game: Game) -> Cards:
    """A known hand, highest card first."""
    game.check_in_deck(cards)
    if not game.is_omaha:
        return as_hand(cards)
    if len(cards) != game.hole_cards:
        raise UnreadableError(
            f"A hand in {game.name} is {game.hole_cards} cards, but {quoted(cards_text(cards))} "
            f"has {len(cards)}."
        )
    return tuple(sorted(cards, reverse=True))


def seat_of(hand: Cards) -> Seat:
    return Range.of_hand(hand) if len(hand) == 2 else OmahaHand(hand)


def seat_name(seat: Seat) -> str:
    return "random" if seat == RANDOM else quoted(seat)[1:-1]


def _omaha_cards(player: SeatLike | CardsLike) -> Cards:
    """The cards, if the player is nothing but four to six of them."""
    if isinstance(player, Range | OmahaRange) or (
        isinstance(player, str) and _NOT_FOUR_CARDS.match(player)
    ):
        return ()
    with suppress(OddsError):
        cards = read_cards(player)
        if len(cards) in OMAHA_SIZES and not _is_list_of_terms(player, cards):
            return cards
    return ()


def _is_list_of_terms(player: object, cards: Cards) -> bool:
    """`AsKs,AhKh` is two terms of a range, while `As,Ks,Ah,Kh` is one hand."""
    text = plain_symbols(player).strip() if isinstance(player, str) else ""
    if not _BETWEEN_TERMS.search(text):
        return False
    hand = OMAHA_HAND.search(text)
    return not hand or read_cards(hand[0]) != cards
