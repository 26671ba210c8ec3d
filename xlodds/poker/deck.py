"""Cards off a shuffled deck."""

import hashlib

from xlodds import limits
from xlodds.errors import ImpossibleDealError
from xlodds.poker.cards import DECK, CardsLike, card_text, read_cards


def deal(count: int, dead: CardsLike = "", seed: int = 0) -> list[str]:
    """Random cards. A seed is one shuffle, the same on every computer, with dead cards skipped."""
    count, seed = limits.whole_number("count", count, 1, len(DECK)), limits.checked_seed(seed)
    deck = set(DECK).difference(read_cards(dead))
    if count > len(deck):
        raise ImpossibleDealError(f"Cannot deal {count} cards from the {len(deck)} that are left.")
    shuffled = sorted(deck, key=lambda card: hashlib.sha256(b"%d %d" % (seed, card)).digest())
    return [card_text(card) for card in shuffled[:count]]
