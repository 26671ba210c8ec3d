"""A range: a weight from 0 to 1 for each of the 1,326 combos."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xlodds.arrays import Floats
from xlodds.errors import UnreadableError
from xlodds.poker.cards import CARD_PATTERN, Card, Cards, Hand, cards_text, read_hand
from xlodds.poker.games import HOLDEM
from xlodds.poker.hands import (
    CLASS_OF_COMBO,
    CLASS_SIZES,
    COMBO_MASKS,
    COMBOS,
    card_mask,
    combo_index,
)
from xlodds.poker.range_parser import MAX_WEIGHT, parse_range, parse_usual_list
from xlodds.poker.range_writer import write_weights

_ONE_HAND = re.compile(CARD_PATTERN * 2, re.IGNORECASE | re.ASCII)


class Range:
    """Weights in the order of `COMBOS`. A range never changes."""

    def __init__(self, weights: ArrayLike) -> None:
        given = np.asarray(weights, np.float64)
        if given.shape != (len(COMBOS),):
            raise UnreadableError(f"A range has 1,326 weights, not {given.size:,}.")
        if not (given.min() >= 0 and given.max() <= MAX_WEIGHT):
            wrong = given.min() if given.min() < 0 else given.max()
            raise UnreadableError(f"A weight is from 0 to 1, not {wrong:g}: a half is 0.5 or 50%.")
        self.weights: NDArray[np.float64] = np.minimum(given, 1.0) + 0.0  # no negative zero
        self.weights.flags.writeable = False

    @staticmethod
    @cache
    def of_hand(hand: Cards) -> "Range":
        return Range(np.arange(len(COMBOS)) == combo_index(*hand))

    @staticmethod
    def of_grid(grid: ArrayLike) -> "Range":
        """From a weight for each starting hand: 13 × 13, or 169 in a row."""
        weights = np.ravel(grid)
        if weights.size != len(CLASS_SIZES):
            raise UnreadableError(f"A grid has 13 × 13 weights, not {weights.size:,}.")
        return Range(weights[CLASS_OF_COMBO])

    @staticmethod
    def union(ranges: Iterable["Range"]) -> "Range":
        weights = np.zeros(len(COMBOS))
        for part in ranges:
            np.maximum(weights, part.weights, out=weights)
        return Range(weights)

    @cached_property
    def combos(self) -> NDArray[np.intp]:
        """The numbers of the combos that have any weight."""
        return (self.weights > 0).nonzero()[0]  # several times as quick as on the floats

    @property
    def count(self) -> int:
        """How many combos have any weight."""
        return len(self.combos)

    @property
    def max_weight(self) -> float:
        return float(self.weights.max())

    @property
    def is_weighted(self) -> bool:
        """Whether its combos differ in weight."""
        return len(set(self.weights[self.combos].tolist())) > 1

    @cached_property
    def hand(self) -> Hand | None:
        """The two cards, if the range holds only one combo."""
        return COMBOS[int(self.combos[0])] if len(self.combos) == 1 else None

    def grid(self) -> NDArray[np.float64]:
        """The mean weight of each starting hand, 13 × 13."""
        means = np.bincount(CLASS_OF_COMBO, self.weights) / CLASS_SIZES
        return np.reshape(means, (13, 13))

    def without(self, cards: Iterable[Card]) -> "Range":
        rest = object.__new__(Range)  # its weights need no checking
        rest.weights = self.weights * (COMBO_MASKS & card_mask(cards) == 0)
        rest.weights.flags.writeable = False
        return rest

    def __iter__(self) -> Iterator[str]:
        """The combos that have any weight, as text, highest first."""
        return (cards_text(COMBOS[combo]) for combo in self.combos[::-1].tolist())

    def __contains__(self, hands: "RangeLike") -> bool:
        """Whether every combo of a hand or range has some weight in this one."""
        return bool(self.weights[read_range(hands).combos].all())

    def __or__(self, other: "RangeLike") -> "Range":
        return Range(np.maximum(self.weights, read_range(other).weights))

    def __and__(self, other: "RangeLike") -> "Range":
        return Range(np.minimum(self.weights, read_range(other).weights))

    def __sub__(self, other: "RangeLike") -> "Range":
        return Range(np.maximum(self.weights - read_range(other).weights, 0))

    def __rsub__(self, other: "RangeLike") -> "Range":
        return read_range(other) - self

    __ror__, __rand__ = __or__, __and__
    __array_ufunc__ = None  # so that an array on the left leaves the operator to us

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and np.array_equal(self.weights, other.weights)

    def __hash__(self) -> int:
        return hash(self.weights.tobytes())

    def __str__(self) -> str:
        return write_weights(self.weights)

    def __repr__(self) -> str:
        return f"read_range({str(self)!r})"


RANDOM = Range(np.ones(len(COMBOS)))

RangeLike = Range | str | Floats | Iterable[Card]
"""A range, its text, a 13 × 13 array of weights, or the two cards of a known hand."""


def read_range(text: RangeLike) -> Range:
    """The range that `text` describes. Where terms overlap, the last one wins.

    >>> read_range("A♥K♥ or qq+, AA:0.5")
    read_range('KK-QQ,AhKh,AA:0.5')
    """
    if isinstance(text, Range):
        return text
    if not isinstance(text, str) and is_grid(text):
        return _grid_range(text)
    if not isinstance(text, str) or _ONE_HAND.fullmatch(text):
        return Range.of_hand(read_hand(text))
    usual = parse_usual_list(text)
    return Range(parse_range(text, HOLDEM) if usual is None else usual)


def _grid_range(grid: object) -> Range:
    """A blank cell, which pandas reads as NaN, has no weight."""
    try:
        weights = np.asarray(grid, np.float64)
    except (TypeError, ValueError):
        raise UnreadableError("A 13 × 13 grid in Python must hold numbers from 0 to 1.") from None
    return Range.of_grid(np.where(np.isnan(weights), 0, weights))


def is_grid(value: object) -> bool:
    if isinstance(value, list) and len(value) == 13:
        return all(isinstance(row, list) and len(row) == 13 for row in value)
    return getattr(value, "shape", None) == (13, 13)
