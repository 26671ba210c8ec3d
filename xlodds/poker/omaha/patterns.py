"""Patterns such as `AA`, `AxKx` or `[A-T]RR`: lists of cards that a hand must contain."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from operator import and_
from typing import NamedTuple

from xlodds.errors import UnreadableError, quoted
from xlodds.poker.cards import ACE, DECK, RANKS, SUITS, card_text

RANK_VARIABLES, SUIT_VARIABLES = "RON", "wxyz"
EVERY_CARD = (1 << len(DECK)) - 1
HIGHEST_LOW = RANKS.index("8")

CLUBS = EVERY_CARD // 0b1111  # every fourth bit
_CARDS_OF_SUIT = {"": EVERY_CARD} | {suit: CLUBS << n for n, suit in enumerate(SUITS)}
_RANK = r"[2-9TJQKA]"
_SLOT = re.compile(rf"({_RANK}|[*RON]|\[[^\]]*\])([cdhswxyz]?)|([cdhswxyz])", re.IGNORECASE)
_LIST_ITEM = re.compile(rf"({_RANK})(?:-({_RANK})|([+-]))?")


class Slot(NamedTuple):
    """One card of a pattern. Its ranks are a string of choices, or one variable."""

    ranks: str
    suit: str  # a suit, a variable, or "" for any


Pattern = tuple[Slot, ...]

Masks = tuple[int, ...]
"""For each slot, a bit for each card that may fill it."""

Needs = frozenset[tuple[int, int]]
"""What a hand needs: for each pair (a mask of cards, a number), at least so many of those cards."""


def read_pattern(text: str) -> Pattern:
    slots, position = [], 0
    while position < len(text):
        found = _SLOT.match(text, position)
        if not found:
            raise UnreadableError(
                f"Cannot read {quoted(text)} as Omaha hands: write them as AsAhKsKh, AA, AxKx, "
                "AA$ds, JT98-8765 or 15%, with commas between them."
            )
        ranks = (found[1] or "*").upper()
        ranks = RANKS if ranks == "*" else _listed_ranks(ranks) if ranks[0] == "[" else ranks
        slots.append(Slot(ranks, (found[2] or found[3] or "").lower()))
        position = found.end()
    cards = [slot for slot in slots if _has_one_rank(slot) and slot.suit in list(SUITS)]
    for card in cards:
        if cards.count(card) > 1:
            name = card_text(4 * RANKS.index(card.ranks) + SUITS.index(card.suit))
            raise UnreadableError(f"{name} appears twice in {quoted(text)}.")
    return tuple(slots)


def ladder(text: str, first: Pattern, last: Pattern | str) -> list[Pattern]:
    """The patterns from `first` to `last`, or up or down as far as they go for "+" or "-"."""
    if not all(map(_has_one_rank, first)):
        raise UnreadableError(f"{quoted(text)}: a span is made of ranks, as in JT98-8765 or QQ+.")
    ranks = [RANKS.index(slot.ranks) for slot in first]
    if isinstance(last, str):
        different = len(set(ranks))
        if different == len(ranks) == 2 or (different > 1 and ACE in ranks):
            raise UnreadableError(
                f"In {quoted(text)}, either the low cards or all the cards could change: "
                "give both ends, as in AK-AT, or list the hands."
            )
        moves = [ACE - max(ranks) if last == "+" else -min(ranks)] * len(ranks)
    else:
        alike = [slot.suit for slot in first] == [slot.suit for slot in last if _has_one_rank(slot)]
        moves = [RANKS.find(slot.ranks) - rank for slot, rank in zip(last, ranks, strict=False)]
        if not alike or len(first) != len(last) or len(set(moves) - {0}) > 1:
            raise UnreadableError(
                f"{quoted(text)} is not a span. The ranks that change must all change by the same "
                "amount, as in JT98-8765 or AK-AT."
            )
    steps = max(map(abs, moves))
    return [
        tuple(
            slot._replace(ranks=RANKS[rank + move * step // max(steps, 1)])
            for slot, rank, move in zip(first, ranks, moves, strict=True)
        )
        for step in range(steps + 1)
    ]


def alternatives(pattern: Pattern) -> Iterator[Masks]:
    """A hand contains the pattern if it fills any one of these: one per value of the variables.

    Some are repeated, since variables can swap values.
    """
    ranks, suits = [slot.ranks for slot in pattern], [slot.suit for slot in pattern]
    by_rank = [
        [_cards_of_ranks(rank_of.get(rank, rank)) for rank in ranks]
        for rank_of in _assignments(ranks, RANK_VARIABLES, RANKS)
    ]
    by_suit = [
        [_CARDS_OF_SUIT[suit_of.get(suit, suit)] for suit in suits]
        for suit_of in _assignments(suits, SUIT_VARIABLES, SUITS)
    ]
    return (tuple(sorted(map(and_, *masks))) for masks in product(by_rank, by_suit))


def _assignments(used: Sequence[str], variables: str, values: str) -> Iterator[dict[str, str]]:
    """Different variables take different values, and none that the pattern names."""
    names = [name for name in variables if name in used]
    free = [value for value in values if value not in used]
    return (dict(zip(names, chosen, strict=True)) for chosen in permutations(free, len(names)))


def needs(slots: Masks) -> Needs:
    """By Hall's marriage theorem, each slot can have a card of its own if every group of slots has
    enough cards between them. Only groups whose cards overlap need checking.
    """
    choices = [cards for cards in slots if cards != EVERY_CARD]
    unions, latest = set(choices), set(choices)
    while latest := {u | cards for u in latest for cards in choices if u & cards} - unions:
        unions |= latest
    return frozenset((union, sum(cards & union == cards for cards in choices)) for union in unions)


def _cards_of_ranks(ranks: str) -> int:
    return sum(0b1111 << 4 * RANKS.index(rank) for rank in ranks)


def _has_one_rank(slot: Slot) -> bool:
    return len(slot.ranks) == 1 and slot.ranks in RANKS


def _listed_ranks(text: str) -> str:
    """The ranks in a list such as [A-T] or [2,3]."""
    chosen: set[int] = set()
    for item in text[1:-1].split(","):
        found = _LIST_ITEM.fullmatch(item)
        if not found:
            raise UnreadableError(
                f"Tools disagree about {quoted(text)}. List ranks as [A,K] or [A-T], "
                "and write exactly one pair of aces as AA!AAA."
            )
        other = found[2] or {"+": "A", "-": "2", None: found[1]}[found[3]]
        low, high = sorted((RANKS.index(found[1]), RANKS.index(other)))
        if found[2] and high == ACE and low <= HIGHEST_LOW:
            raise UnreadableError(
                f"In {quoted(text)} the ace could be high or low: "
                f"write [{RANKS[low]}+], or list the low cards, as in [A,2,3,4,5]."
            )
        chosen.update(range(low, high + 1))
    return "".join(RANKS[rank] for rank in sorted(chosen))
