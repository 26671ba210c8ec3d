"""What a range's text comes to."""

import math

from xlodds.poker.cards import CardsLike, read_cards
from xlodds.poker.range_reader import RangeLike, read_range
from xlodds.poker.range_writer import write_weights


def combos(hands: RangeLike, dead: CardsLike = ()) -> float:
    """The weighted number of combinations that hold no dead card.

    >>> combos("99:0.75,AK", dead="As")
    16.5
    """
    return math.fsum(read_range(hands).without(read_cards(dead)).weights)


def range_text(hands: RangeLike, style: str = "standard") -> str:
    """Short text for a range: `standard`, `wizard`, `flopzilla`, `oracle` or `equilab`.

    >>> range_text("AA,KK,QQ:0.5", "flopzilla")
    'AA-KK,[50]QQ[/50]'
    """
    return write_weights(read_range(hands).weights, style)
