"""An Omaha range: a weight for each hand of four, five or six cards."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial, reduce
from itertools import groupby
from typing import cast

import numpy as np

from xlodds.arrays import Bits, Bytes, Floats, Integers
from xlodds.poker.cards import Card, Cards, cards_text
from xlodds.poker.hands import card_mask
from xlodds.poker.omaha import hand_sets
from xlodds.poker.omaha.hand_sets import HandSet

Term = tuple[HandSet | int, float]
"""A set of hands, or the index of a single hand, with a weight."""

FEW_WEIGHTS = 256  # beyond this many, looking at each hand is quicker than a set for each weight


class OmahaRange:
    """A range never changes.

    Each hand has a level, which is an index into `weights`, and level 0 has no weight. The levels
    are stored as bit planes: row n of `planes` is the set of hands whose level has bit n set. So a
    range with a single weight is just one set of hands.
    """

    def __init__(self, size: int, text: str, weights: Sequence[float], planes: Bytes) -> None:
        self.size, self.text, self.weights, self.planes = size, text, tuple(weights), planes

    @property
    def members(self) -> HandSet:
        """The hands that have any weight."""
        return cast(HandSet, reduce(np.bitwise_or, self.planes))

    @cached_property
    def count(self) -> int:
        return hand_sets.count(self.members)

    @cached_property
    def hand(self) -> Cards | None:
        """The cards, if the range holds only one hand."""
        if self.count != 1:
            return None
        byte = int(self.members.argmax())
        return hand_sets.hand_at(8 * byte + int(self.members[byte]).bit_length() - 1, self.size)

    @cached_property
    def weights_in_use(self) -> list[float]:
        if len(self.weights) == 2 and self.count:  # counting six-card hands takes a millisecond
            return [self.weights[1]]
        return [weight for weight, _ in self._counts_by_weight(self.members)]

    @property
    def max_weight(self) -> float:
        return max(self.weights_in_use)

    @property
    def is_weighted(self) -> bool:
        """Whether its hands differ in weight."""
        return len(self.weights_in_use) > 1

    def listed(self) -> tuple[Bits, Floats]:
        """Every hand that has any weight, as a mask of its cards, and that weight."""
        return hand_sets.card_masks(self.members, self.size), self._weight_of_each_hand()

    def weighted_count(self, among: "OmahaRange | None" = None) -> float:
        """The sum of the hands' weights, each multiplied by its weight in `among` if given."""
        if among and len(among.weights) > len(self.weights):
            return among.weighted_count(self)
        return math.fsum(
            weight * other_weight * count
            for other_weight, other_hands in (among._by_weight() if among else [(1, self.members)])
            for weight, count in self._counts_by_weight(other_hands)
        )

    def without(self, cards: Iterable[Card]) -> "OmahaRange":
        blocked = hand_sets.holding(self.size, int(card_mask(cards)))
        return OmahaRange(self.size, self.text, self.weights, self.planes & ~blocked)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, OmahaRange):
            return False
        if self.hand or other.hand:
            return self.hand == other.hand
        return (
            np.array_equal(self.members, other.members)
            and set(self.weights_in_use) == set(other.weights_in_use)
            and (
                not self.is_weighted
                or np.array_equal(self._weight_of_each_hand(), other._weight_of_each_hand())
            )
        )

    def __hash__(self) -> int:
        return hash((self.size, self.count))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.size}-card Omaha range {self.text}>"

    def _by_weight(self) -> Iterator[tuple[float, HandSet]]:
        for level, weight in enumerate(self.weights[1:], 1):
            bits = (plane if level >> n & 1 else ~plane for n, plane in enumerate(self.planes))
            yield weight, reduce(np.bitwise_and, bits)

    def _counts_by_weight(self, among: HandSet) -> list[tuple[float, int]]:
        """Each weight that some of these hands have, and how many have it."""
        if len(self.weights) <= FEW_WEIGHTS:
            counts = [hand_sets.count(hands & among) for _, hands in self._by_weight()]
        else:
            counts = np.bincount(self._levels(among & self.members))[1:].tolist()
        return [pair for pair in zip(self.weights[1:], counts, strict=False) if pair[1]]

    def _weight_of_each_hand(self) -> Floats:
        return np.array(self.weights)[self._levels(self.members)]

    def _levels(self, hands: HandSet) -> Integers:
        chosen = hand_sets.unpack(hands, self.size)
        levels = np.zeros(hand_sets.count(hands), np.int64)
        for bit, plane in enumerate(self.planes):
            levels[hand_sets.unpack(plane, self.size)[chosen]] += 1 << bit
        return levels


class WrittenRange(OmahaRange):
    """A range that is kept as its terms, of which the last to name a hand sets its weight.

    Six-card planes take megabytes, so they are made on demand and only the latest few are kept.
    """

    def __init__(
        self, size: int, text: str, weights: Iterable[float], terms: Callable[[], Iterable[Term]]
    ) -> None:
        self.size, self.text, self.weights = size, text, tuple(dict.fromkeys([0.0, *weights]))
        self._make_planes = partial(_planes_of, size, self.weights, terms)

    @property
    def planes(self) -> Bytes:  # type: ignore[override]
        return _recently_made(self._make_planes)


@lru_cache(maxsize=16)
def _recently_made(make_planes: Callable[[], Bytes]) -> Bytes:
    return make_planes()


def _planes_of(size: int, weights: Sequence[float], terms: Callable[[], Iterable[Term]]) -> Bytes:
    level_of = {weight: level for level, weight in enumerate(weights)}
    depth = max(len(weights) - 1, 1).bit_length()
    planes = np.zeros((depth, len(hand_sets.every_hand(size))), np.uint8)
    for are_single, run in groupby(terms(), lambda term: isinstance(term[0], int)):
        if are_single:  # as in a long exported list, so they are set together
            last_levels = {hand: level_of[weight] for hand, weight in run}
            hands, levels = np.array(list(last_levels.items())).T
            places, bits = hands // 8, (1 << hands % 8).astype(np.uint8)
            for number, plane in enumerate(planes):
                np.bitwise_and.at(plane, places, ~bits)
                np.bitwise_or.at(plane, places, bits * (levels >> number & 1 == 1))
            continue
        for hand_set, weight in run:
            for number, plane in enumerate(planes):
                plane[:] = plane | hand_set if level_of[weight] >> number & 1 else plane & ~hand_set
    planes.flags.writeable = False
    return planes


class OmahaHand(OmahaRange):
    """A known hand. It makes its set of hands only if something asks for that."""

    def __init__(self, cards: Cards) -> None:
        self.hand, self.count = tuple(sorted(cards, reverse=True)), 1
        self.size, self.text, self.weights = len(cards), cards_text(self.hand), (0.0, 1.0)

    @cached_property
    def planes(self) -> Bytes:  # type: ignore[override]
        planes = np.zeros_like(hand_sets.every_hand(self.size))[None]
        byte, bit = divmod(hand_sets.hand_index(self.hand or ()), 8)
        planes[0, byte] = 1 << bit
        return planes

    def listed(self) -> tuple[Bits, Floats]:
        return np.array([card_mask(self.hand or ())]), np.ones(1)
