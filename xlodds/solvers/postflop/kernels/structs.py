"""What the kernels are given: the betting as flat arrays, the boards, and room to work in.

A *row* has a number for each hand. On the way down the tree a node's row holds the villain's reach,
and on the way up the hero's counterfactual values. A row is named by where it starts. A *bundle* is
sixteen nodes whose rows are turned into *columns*, so that a lane is a node and not a hand.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlodds.arrays import Integers, Shorts, Singles

Structs = NDArray[Any]
Struct = Any

TRAIN, EVALUATE, BEST_RESPONSE, ADOPT_BEST_RESPONSE = range(4)
DEAL, DESCEND, SETTLE, ASCEND, COLLECT = range(5)
CHECK_DOWN, GATHER, SETTLE_BUCKETS, SCATTER = range(5, 9)  # the quick method's steps

OWN_ROWS = 2  # in a bundle, after each villain's reach rows

LAST = 2**32 - 1
"""The strength that ends a list of hands."""


def _struct(**fields: Any) -> np.dtype[Any]:
    return np.dtype(list(fields.items()), align=True)


NODE = _struct(
    player="i4",
    actions="i8",
    actions_before="i4",  # of the same player on this street
    row="i8",
    reach_rows="2i8",  # for each villain: the row of the last node that his own action led to
    first_child="i8",  # a row. Those of the other children follow it
)
GROUP = _struct(
    nodes="2i4",  # where they start and end, as for the others
    showdowns="2i4",  # bundles
    folds="2i4",
    exits="2i4",  # where the next street starts
    all_ins="2i4",  # the exits after which nobody can bet, which the quick method keeps apart
    entries="2i4",  # of the whole street
    actions="(2,2)i4",  # for each player
)
BOARD = _struct(
    hands="2i4",  # for each player, how many
    start="2i8",  # and where his regrets and average strategy are stored
    locks="2i4",
)
# In these two, a hand or a card is given as the start of its column.
HAND = _struct(
    strength="u4",
    share="f4",  # of its value that goes to its parent
    parent="u2",  # the same hand on the street before
    twin="u2",  # the opponent's hand with the same two cards, or else one with no reach
    first="u2",
    second="u2",
)
COMBO = _struct(strength="u4", hand="u2", first="u2", second="u2")
LINK = _struct(hand="u2", bucket="u2", gather="f4", scatter="f4")
LOCK = _struct(node="i4", start="i4")
STEP = _struct(kind="i4", board="i4", group="i4")


class FlatTree(NamedTuple):
    nodes: Structs
    groups: Structs
    bundle_rows: NDArray[np.uint32]  # by bundle: each villain's reach rows, then the nodes' own
    bundle_columns: NDArray[np.int64]  # where the columns of exits and entries start
    payoffs: Singles  # by bundle and hero: the three sets of lanes that a sweep takes
    row_length: int
    spare_rows: NDArray[np.uint32]  # sixteen of them


class Boards(NamedTuple):
    boards: Structs
    hands: Structs  # by board and player, weakest first. Combos that must play alike are one hand
    combos: Structs  # the same, with every combo listed
    locks: Structs


class Buckets(NamedTuple):
    """The quick method's rivers. The classes are boards too, which follow all the real ones."""

    first_class: int
    links: Structs
    link_ranges: Integers  # by class and player: where they start and end
    # By class and hero: wins less losses, and then pairs, by his bucket and villain's. Then the
    # ties, which are all within a bucket.
    matrices: Singles
    half_pots: Shorts  # by tile of hero's hands and villain's hand, summed over the rivers
    half_pot_starts: Integers  # by board, hero, and whether the table is the one for all-ins
    half_pot_units: Singles  # likewise: the half pots, on the average river, that 1 stands for


class Memory(NamedTuple):
    """For each board, node and sixteen hands: sixteen numbers for each action."""

    regrets: Shorts
    averages: Shorts
    compact: bool  # whether a number is one short or two
    starting_reach: Singles  # by player
    locked: (
        Singles  # the free share, each action's locked frequency, and 1 for each that is allowed
    )


class Work(NamedTuple):
    rows: Singles
    reach_between: Singles  # columns, where one street hands over to the next
    values_between: Singles
    reach: Singles  # the columns of one bundle
    values: Singles
    card_sums: Singles
    frequencies: Singles
    checked_down: Singles  # the buckets' columns, for each bundle of a river's entries
    reaching: Integers  # a list of hands


class Task(NamedTuple):
    mode: int
    hero: int
    positive_discount: float = 1.0
    negative_discount: float = 1.0
    average_discount: float = 1.0
    rounding: int = 0
    rarest: float = 0.0  # an average frequency below this counts as never
    tremble: float = 0.0  # added to the reach that weights the average


TASK = _struct(**Task.__annotations__)
