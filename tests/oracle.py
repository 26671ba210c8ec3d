"""Poker done the slow and obvious way, sharing nothing with the code under test.

A card is text such as "Ah", a hand is two cards, and a range maps hands to weights.
"""

from collections import Counter
from functools import cache
from itertools import combinations, product
from math import prod

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
SHAPES = {(1, 1, 1, 1, 1): 0, (2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7}
STRAIGHT, FLUSH, STRAIGHT_FLUSH = 4, 5, 8


def cards(text):
    text = text.replace(" ", "")
    return [text[at : at + 2] for at in range(0, len(text), 2)]


@cache
def value_of_five(five):
    """The category, from 0 for high card, then the deciding ranks."""
    counts = Counter(RANKS.index(card[0]) for card in five)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    flush = len({card[1] for card in five}) == 1
    wheel = ranks == [12, 3, 2, 1, 0]
    if wheel or (len(ranks) == 5 and ranks[0] - ranks[4] == 4):
        return STRAIGHT_FLUSH if flush else STRAIGHT, 3 if wheel else ranks[0]
    return FLUSH if flush else SHAPES[tuple(counts[rank] for rank in ranks)], *ranks


def value(some_cards):
    return _value(tuple(sorted(some_cards)))


@cache
def _value(some_cards):
    return max(map(value_of_five, combinations(some_cards, 5)))


def score(some_cards):
    category, *ranks = value(some_cards)
    return category * 2**24 + sum(rank * 16 ** (4 - place) for place, rank in enumerate(ranks))


def showdowns(ranges, board, dead=()):
    """Every deal: its weight, the hands, the cards that came, and each seat's value."""
    for hands in product(*ranges):
        taken = [*board, *dead, *(card for hand in hands for card in hand)]
        if len(set(taken)) == len(taken):
            weight = prod(weights[hand] for weights, hand in zip(ranges, hands, strict=True))
            for coming in combinations([c for c in DECK if c not in taken], 5 - len(board)):
                yield weight, hands, coming, [value([*hand, *board, *coming]) for hand in hands]


def share(values, seat):
    return (values[seat] == max(values)) / values.count(max(values))


def odds(ranges, board, dead=()):
    """Equity, win and tie, each with a value for each seat; None if there is no deal."""
    seats = range(len(ranges))
    total, equity, win, tie = 0, [0] * len(seats), [0] * len(seats), [0] * len(seats)
    for weight, _, _, values in showdowns(ranges, board, dead):
        total += weight
        for seat in seats:
            part = share(values, seat)
            equity[seat] += weight * part
            win[seat] += weight * (part == 1)
            tie[seat] += weight * (0 < part < 1)
    return [[part / total for part in column] for column in (equity, win, tie)] if total else None


def text(weights):
    """A range as xlodds reads it."""
    return ",".join(f"{''.join(hand)}:{weight}" for hand, weight in weights.items())
