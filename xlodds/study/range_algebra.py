"""Ranges measured against each other."""

import math

import numpy as np
from numpy.typing import NDArray

from xlodds.errors import UnreadableError
from xlodds.poker.range_reader import RangeLike, read_range
from xlodds.poker.ranges import Range


def in_range(hand: RangeLike, hands: RangeLike) -> float:
    """The weight of `hand` in a range. For several combinations, such as AK, it is their mean.

    >>> in_range("AhKh", "QQ+,AKs:0.25"), in_range("AK", "AKs")
    (0.25, 0.25)
    """
    asked = read_range(hand).weights
    if not asked.any():
        raise UnreadableError("There is no hand to look for: give one, such as AhKh or AKs.")
    return math.fsum(asked * read_range(hands).weights) / math.fsum(asked)


def range_grid(hands: RangeLike) -> NDArray[np.float64]:
    """The mean weight of each starting hand: 13 × 13, aces first, suited above the diagonal."""
    return read_range(hands).grid()


def range_diff(hands: RangeLike, minus: RangeLike) -> Range:
    """Each weight times one less its weight in `minus`.

    >>> print(range_diff("TT+", "KK+,QQ:0.25"))
    JJ-TT,QQ:0.75
    """
    return Range(read_range(hands).weights * (1 - read_range(minus).weights))


def range_both(first: RangeLike, second: RangeLike) -> Range:
    """Each weight times its weight in the other range.

    >>> print(range_both("TT+", "JJ-22:0.5"))
    JJ-TT:0.5
    """
    return Range(read_range(first).weights * read_range(second).weights)
