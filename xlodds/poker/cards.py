"""Cards, hands and boards, and their text.

A card is 4 × rank + suit, with the deuce as rank 0 and the suits in the order c, d, h, s.
"""

import re
from collections.abc import Iterable, Set
from numbers import Integral

from xlodds.containers import flat_list, is_container
from xlodds.errors import ImpossibleDealError, UnreadableError, quoted
from xlodds.poker.typed_text import plain

Card = int
Cards = tuple[Card, ...]
Hand = tuple[Card, Card]
"""Two hole cards, the higher first."""

CardsLike = str | Iterable[str | Card]

RANKS = "23456789TJQKA"
ACES_FIRST = RANKS[::-1]
SUITS = "cdhs"
DECK = range(52)
ACE = 12

NAME_THE_GAME = 'For Omaha, set the argument game to "omaha", in a function that has it.'

RANK_PATTERN = r"(?:10|[2-9TJQKA])"
CARD_PATTERN = rf"{RANK_PATTERN} ?[cdhs]"
CARD_GAP = r"[ ,;|/\-\[\]()]*"

_CARD = re.compile(rf"({CARD_PATTERN}){CARD_GAP}", re.IGNORECASE)
_GAP = re.compile(CARD_GAP)
_TEXTS = tuple(rank + suit for rank in RANKS for suit in SUITS)
_BY_TEXT = {text: card for card, text in enumerate(_TEXTS)}


def rank_of(card: Card) -> int:
    return card >> 2


def suit_of(card: Card) -> int:
    return card & 3


def card_text(card: Card) -> str:
    return _TEXTS[card]


def cards_text(cards: Iterable[Card], between: str = "") -> str:
    return between.join(map(card_text, cards))


def read_rank(text: str) -> int:
    """The rank that a match of `RANK_PATTERN` names."""
    return RANKS.index(text.upper().replace("10", "T"))


def read_card(text: str) -> Card:
    """The card that a match of `CARD_PATTERN` names."""
    if text in _BY_TEXT:
        return _BY_TEXT[text]
    return 4 * read_rank(text[:-1].strip()) + SUITS.index(text[-1].lower())


def read_cards(cards: CardsLike) -> Cards:
    """Different cards, in the order given, from one text or from several."""
    found = _cards_in(cards) if isinstance(cards, str) else _cards_among(cards)
    if len(set(found)) < len(found):
        twice = next(card for card in found if found.count(card) > 1)
        raise UnreadableError(f"{card_text(twice)} appears twice in {quoted(cards_text(found))}.")
    return tuple(found)


def check_in_order(board: CardsLike) -> None:
    """For a caller that needs to know which cards came first."""
    if isinstance(board, Set):
        flat_list(board, "The board")  # which refuses a set that has no order


def read_board(board: CardsLike) -> Cards:
    cards = read_cards(board)
    if len(cards) > 5:
        raise UnreadableError(
            f"A board has at most five cards, but {quoted(cards_text(cards))} has {len(cards)}."
        )
    return cards


def read_hand(hand: CardsLike) -> Hand:
    return as_hand(read_cards(hand))


def as_hand(cards: Cards) -> Hand:
    if len(cards) != 2:
        raise UnreadableError(
            f"A hand is two cards, such as AhKh, but {quoted(cards_text(cards))} has {len(cards)}.",
            NAME_THE_GAME if 4 <= len(cards) <= 6 else "",
        )
    return max(cards), min(cards)


def check_no_shared_cards(*holdings: tuple[str, Iterable[Card]]) -> None:
    """Refuse a card that is in two of the named places at once."""
    places: dict[Card, str] = {}
    for place, cards in holdings:
        for card in cards:
            if card in places:
                raise ImpossibleDealError(
                    f"{card_text(card)} is both in {places[card]} and in {place}: change one."
                )
            places[card] = place


def _cards_among(parts: Iterable[str | Card]) -> list[Card]:
    if not isinstance(parts, tuple | list):
        if not is_container(parts):
            raise UnreadableError(f'Write cards and ranges as text, such as "AhKh", not {parts!r}.')
        parts = flat_list(parts, "A hand or board", allow_sets=True)
    cards = []
    for part in parts:
        if isinstance(part, str):
            cards += _cards_in(part)
        elif isinstance(part, int | Integral) and part in DECK and not isinstance(part, bool):
            cards.append(int(part))
        else:
            raise UnreadableError(f"{quoted(part)} is not a card.")
    return cards


def _cards_in(text: str) -> list[Card]:
    if len(text) <= 2 * len(DECK):  # the usual spelling needs no pattern
        usual = [_BY_TEXT.get(text[at : at + 2], -1) for at in range(0, len(text), 2)]
        if -1 not in usual:
            return usual
    text = plain(text)
    cards = []
    position = gap.end() if (gap := _GAP.match(text)) else 0
    while position < len(text):
        found = _CARD.match(text, position)
        if not found:
            where = f" in {quoted(text)}" if position else ""
            raise UnreadableError(
                f"Cannot read {quoted(text[position:])}{where} as cards: "
                "give each a rank (2 to 9, T, J, Q, K, A) and a suit (c, d, h, s), as in AhKd."
            )
        cards.append(read_card(found[1]))
        position = found.end()
    return cards
