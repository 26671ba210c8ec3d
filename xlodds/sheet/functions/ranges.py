"""Ranges: what is in one, and how to combine them."""

from typing import Annotated

from xlodds.poker.games import HOLDEM
from xlodds.poker.ranges import Range
from xlodds.sheet import range_cells
from xlodds.sheet.arguments import (
    AnyRange,
    Board,
    Dead,
    Number,
    OneRange,
    PlayedGame,
    Text,
    Villains,
)
from xlodds.sheet.columns import Rows
from xlodds.sheet.parameters import Reader, Trait
from xlodds.sheet.registry import worksheet_function
from xlodds.study import equity_breakdowns as breakdowns
from xlodds.study import range_algebra


@worksheet_function('=INRANGE("AhKh", "QQ+,AKs:0.25")')
def inrange(
    hand: Annotated[AnyRange, "A hand, such as AhKh, or a starting hand, such as AKs."],
    range_: AnyRange,
    game: PlayedGame = HOLDEM,
) -> float:
    """A hand's weight in a range, from 0 to 1.

    For a hand with several combos, such as AK, it is their average weight.
    """
    return range_algebra.in_range(hand, range_, game)


@worksheet_function('=RANGEGRID("77+,ATs+,KQs,AQo:0.5")')
def rangegrid(range_: OneRange) -> Rows:
    """Shows a range as a 13 by 13 grid of weights, with aces first and suited hands above the
    diagonal.

    Each cell is the average weight of that starting hand. You can use the grid as a range.
    """
    return [list(row) for row in range_algebra.range_grid(range_)]


@worksheet_function('=RANGEDIFF("TT+,AK", "KK+,QQ:0.25")')
def rangediff(
    range_: OneRange,
    minus: Annotated[OneRange, "The hands to take out."],
    how: Annotated[Text, '"multiply" (default) or "subtract".'] = "multiply",
) -> str:
    """Takes one range out of another. To take out a result of RANGEFILTER, use "subtract".

    By default each weight is multiplied by 1 − its weight in `minus`, which suits a chart of how
    often each hand does something. `"subtract"` subtracts the weights instead.
    """
    return str(range_algebra.range_diff(range_, minus, how))


@worksheet_function('=RANGEBOTH("15%", "Ax")')
def rangeboth(
    range1: OneRange,
    range2: OneRange,
    how: Annotated[Text, '"multiply" (default), or "min" for the smaller weight.'] = "multiply",
) -> str:
    """The hands that are in both ranges. By default, each hand's two weights are multiplied."""
    return str(range_algebra.range_both(range1, range2, how))


@worksheet_function('=RANGEJOIN({"KK+,AK:0.5";"AKs:0.5,A5s"})')
def rangejoin(
    ranges: Annotated[
        list[Range], Reader(range_cells.each_range), Trait.HOLDS_HANDS, "Ranges, one in each cell."
    ],
) -> str:
    """Joins several ranges into one, such as value hands and bluffs. It adds each hand's weights,
    up to 1.
    """
    return str(range_algebra.range_join(ranges))


@worksheet_function('=RANGETOP("77+,AJs+", 0.25, "15%", "Ks9h4h")')
def rangetop(
    range_: OneRange,
    share: Annotated[Number, "How much of the range to keep, from 0 to 1."],
    villains: Villains,
    board: Board = (),
    dead: Dead = (),
) -> str:
    """The best share of a range, by each combo's equity against the villains.

    The share is of the combos that can be dealt. Hands that tie at the edge are all kept in part.
    """
    return str(breakdowns.range_top(range_, share, filter(None, villains), board, dead))
