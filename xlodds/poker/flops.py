"""The 1,755 flops that differ by more than suits, and their textures."""

import re
from functools import cache
from itertools import combinations, permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlodds.arrays import Integers
from xlodds.containers import flat_list, is_container
from xlodds.errors import choose
from xlodds.poker.cards import ACE, DECK, RANKS, Cards, rank_of, suit_of
from xlodds.poker.typed_text import plain

TEXTURES = {
    "high card": [f"{rank} high" for rank in reversed(RANKS)],
    "pairing": ["Unpaired", "Paired", "Trips"],
    "suits": ["Rainbow", "Two-tone", "Monotone"],
    "connectedness": ["Connected", "Semi-connected", "Disconnected"],
}
_BETWEEN_TEXTURES = re.compile(r"[,;&+\n]|\band\b", re.IGNORECASE)


class FlopShapes(NamedTuple):
    cards: Integers  # one flop of each shape, the highest ranks first
    sizes: Integers  # how many of the 22,100 flops have each shape
    of_cards: NDArray[np.int16]  # the shape of any three cards, in any order


@cache
def flop_shapes() -> FlopShapes:
    flops = np.array(list(combinations(reversed(DECK), 3)))
    ranks, suits = np.divmod(flops, 4)
    by_suit = np.sort([((suits == suit) << ranks).sum(axis=1) for suit in range(4)], axis=0)
    keys = np.column_stack([-ranks, -(by_suit > 0).sum(axis=0), *-by_suit[::-1]])
    _, firsts, shapes = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    of_cards = np.zeros((len(DECK),) * 3, np.int16)
    for order in permutations(flops.T):
        of_cards[order] = shapes
    return FlopShapes(flops[firsts], np.bincount(shapes), of_cards)


def texture(flop: Cards) -> dict[str, str]:
    """A label for each of `TEXTURES`.

    A flop is connected if a straight is possible. It is semi-connected if not, but two different
    ranks are neighbours or have one rank between them. The ace is both high and low.
    """
    ranks = set(map(rank_of, flop))
    ladders = [sorted(ranks), sorted(-1 if rank == ACE else rank for rank in ranks)]
    connected = len(ranks) == 3 and any(ladder[-1] - ladder[0] <= 4 for ladder in ladders)
    close = any(b - a <= 2 for ladder in ladders for a, b in combinations(ladder, 2))
    places = (
        ACE - max(ranks),
        3 - len(ranks),
        3 - len(set(map(suit_of, flop))),
        0 if connected else 1 if close else 2,
    )
    return {kind: labels[at] for (kind, labels), at in zip(TEXTURES.items(), places, strict=True)}


def read_textures(by: object) -> list[str]:
    text = ",".join(map(str, flat_list(by, "by"))) if is_container(by) else str(by or "")
    words = filter(str.strip, _BETWEEN_TEXTURES.split(text))
    return list(dict.fromkeys(choose(plain(word), TEXTURES, "texture") for word in words))


def texture_groups(
    textures: list[dict[str, str]], kinds: list[str]
) -> tuple[tuple[str, ...], Integers]:
    """The names of the groups that have any flop, and the group of each flop."""
    labels = [tuple(each[kind] for kind in kinds) for each in textures]
    met = set(labels)
    groups = [group for group in product(*(TEXTURES[kind] for kind in kinds)) if group in met]
    return tuple(map(", ".join, groups)), np.array([groups.index(label) for label in labels])
