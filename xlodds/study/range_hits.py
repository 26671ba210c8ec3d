"""A range on a board: what it holds now, what of it goes on, and what it will come to."""

import math
from dataclasses import dataclass

import numpy as np

from xlodds.display import text_table
from xlodds.engine.census import category_chances
from xlodds.engine.table import Table
from xlodds.errors import UnreadableError, quoted
from xlodds.poker.cards import CardsLike, read_board
from xlodds.poker.hands import COMBOS
from xlodds.poker.range_reader import RangeLike, read_range
from xlodds.poker.ranges import Range
from xlodds.poker.strength import CATEGORIES
from xlodds.study.class_reader import read_classes
from xlodds.study.hand_classes import classify

STREETS = {"flop": 3, "turn": 4, "river": 5}


@dataclass(frozen=True, repr=False)
class RangeHits:
    """By class: made hands, whose shares sum to 1, and then draws, which may overlap."""

    combos: dict[str, float]
    share: dict[str, float]

    def __repr__(self) -> str:
        rows = ([name, f"{self.combos[name]:g}", f"{self.share[name]:.2%}"] for name in self.combos)
        return text_table(["Class", "Combos", "Share"], rows)


@dataclass(frozen=True, repr=False)
class FinalHands:
    """By category, from a royal flush down."""

    probability: dict[str, float]

    def __repr__(self) -> str:
        rows = ([name, f"{chance:.4%}"] for name, chance in self.probability.items())
        return text_table(["Category", "Probability"], rows)


def range_hits(hands: RangeLike, board: CardsLike, dead: CardsLike = ()) -> RangeHits:
    """How much of a range is in each class on a board of three to five cards.

    >>> range_hits("KK,AK", "Ks9h4h").combos["Top pair"]
    12.0
    """
    table = Table.read([hands], board, dead, least=1)
    classes, weights = classify(table.board), table.ranges[0].weights
    combos = {name: math.fsum(weights[members]) for name, members in classes.items()}
    total = math.fsum(weights)
    return RangeHits(combos, {name: count / total for name, count in combos.items()})


def range_filter(hands: RangeLike, board: CardsLike, classes: str) -> Range:
    """The part of a range that is in the named classes. Of a hand's weights, the largest counts.

    >>> print(range_filter("AA,QQ,AQs", "Ks9h4h", "top pair+, flush draw:0.5"))
    AA,AhQh:0.5
    """
    members = classify(read_board(board))
    kept = np.zeros(len(COMBOS))
    for needs, weight in read_classes(classes):
        met = [np.any([members[name] for name in need], axis=0) for need in needs]
        kept = np.maximum(kept, weight * np.all(met, axis=0))
    return Range(read_range(hands).weights * kept)


def final_hands(
    hands: RangeLike, board: CardsLike = (), dead: CardsLike = (), street: str = "river"
) -> FinalHands:
    """The exact chance of holding each category on the `flop`, the `turn` or the `river`."""
    size = STREETS.get(street.strip().lower())
    if size is None:
        raise UnreadableError(f"{quoted(street)} is not a street: choose flop, turn or river.")
    table = Table.read([hands], board, dead, least=1)
    # Board cards of a later street are not in the hand yet, and are out of the deck.
    shown, later = table.board[:size], table.board[size:]
    chances = category_chances(table.ranges[0], shown, table.dead + later, size)
    return FinalHands(dict(zip(CATEGORIES, map(float, chances), strict=True)))
