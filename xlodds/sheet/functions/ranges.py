"""Ranges: what is in one, what it holds on a board, and how its equity is made up."""

import math
import re
from collections.abc import Sequence
from typing import Annotated

from xlodds.display import METHOD, TRIALS
from xlodds.errors import UnreadableError
from xlodds.poker.cards import ACES_FIRST
from xlodds.poker.flops import TEXTURES
from xlodds.poker.games import HOLDEM
from xlodds.poker.ranges import RANDOM, Range
from xlodds.sheet import range_cells, readers
from xlodds.sheet.arguments import (
    AUTO,
    AnyRange,
    Board,
    Dead,
    Hands,
    Hero,
    Number,
    OneHand,
    OneRange,
    PlayedGame,
    Seats,
    Seed,
    Text,
    Trials,
)
from xlodds.sheet.cells import as_text, cells_of, holds_nothing
from xlodds.sheet.columns import Columns, Rows, Shown
from xlodds.sheet.parameters import Reader
from xlodds.sheet.registry import worksheet_function
from xlodds.study import equity_breakdowns as breakdowns
from xlodds.study import range_algebra, range_hits
from xlodds.study.flop_report import FlopReport, flop_report
from xlodds.study.outs import Outs
from xlodds.study.outs import outs as find_outs

OptionalHero = Annotated[OneRange, "Hero's range. The default is every hand."]
Villains = Annotated[Seats, "The opponents' hands or ranges, one per row."]
DealtBoard = Annotated[Board, "Three to five board cards, such as Ks9h4h, in one cell or several."]
OpenBoard = Annotated[Board, "The flop, or the flop and the turn, in one cell or several."]
GridShow = Annotated[
    Text,
    'What the grid shows: "equity" (default), "chance" or "stderr". "trials" and "method" give one '
    "cell. Add the word header for labels.",
]
Classes = Annotated[
    str,
    Reader(lambda block: ",".join(map(str, readers.card_texts(block)))),
    "The hand classes to keep, such as top pair+, flush draw:0.5, in one cell or several.",
]

HITS = Columns(range_hits.RangeHits.COLUMNS)
CATEGORIES = Columns(range_hits.FinalHands.COLUMNS)
FLOPS = Columns(FlopReport.COLUMNS)
FLOPS_HELP = (
    "The columns to show: flop, chance and equity (default), hero and villain, or all. Without by, "
    "texture adds high card, pairing, suits and connectedness. Add the word header for titles."
)
GRID = Columns(breakdowns.EquityGrid.COLUMNS)
BY_COMBO = Columns(breakdowns.ComboEquities.COLUMNS)
OUTS = Columns(Outs.COLUMNS)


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
    ranges: Annotated[list[Range], Reader(range_cells.each_range), "Ranges, one in each cell."],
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


@worksheet_function('=FLOPREPORT("QQ+,AKs", "JTs,99", "suits")')
def flopreport(
    hero: Annotated[OneRange, "Hero's hand or range."],
    villain: Annotated[OneRange, "The villain's hand or range."],
    by: Annotated[
        Text, 'Group the flops by "high card", "pairing", "suits" or "connectedness".'
    ] = "",
    classes: Annotated[
        Classes, "A filter, such as top pair+, to see how often each range hits."
    ] = "",
    show: Annotated[Text, FLOPS, FLOPS_HELP] = "",
) -> Rows:
    """Hero's exact equity on each of the 1,755 flops that differ by more than suits: {columns}.

    Chance allows for both players' cards, so the average weighted by it equals EQUITY. If a range
    names suits, a row is the average over all flops of that shape. With `classes`, the columns Hero
    and Villain say how much of each range passes the filter.
    """
    if by and "texture" in show.lower():
        raise UnreadableError("Only single flops have a texture: leave out `by`, or the texture.")
    show = re.sub(r"(?i)\btexture\b", ",".join(TEXTURES), show)
    columns = FLOPS.pick(show, passing=classes, textures=not by)
    return columns.table(flop_report(hero, villain, by, classes))


@worksheet_function('=RANGEHITS("77+,ATs+,KQs,QJs,AQo+", "Ks9h4h")')
def rangehits(
    range_: OneRange,
    board: Annotated[Board, "Three to five board cards. Blank averages over all flops."],
    dead: Dead = (),
    show: Annotated[Text, HITS] = "",
    classes: Annotated[
        Sequence[str],
        Reader(
            lambda block: [
                as_text(cell) if not holds_nothing(cell) else "" for cell in cells_of(block)
            ]
        ),
        "Your own rows: a filter in each cell, such as top pair+ or nut flush draw.",
    ] = (),
) -> Rows:
    """Shows how a range hits a board, or the average flop. Each hand class gets a row: {columns}.

    Every hand is in exactly one of the fourteen made-hand classes, so their shares sum to 1. Six
    draws follow, which may overlap. Only what the hole cards add to the board counts. With
    `classes`, you get a row for each of your filters instead.
    """
    columns = HITS.pick(show)
    hits = range_hits.range_hits(range_, board, dead, classes)
    by_class = dict(zip(hits.combos, columns.records(hits), strict=True))
    return columns.rows(map(by_class.get, classes if any(classes) else by_class))


@worksheet_function('=RANGEFILTER("77+,ATs+,KQs,AQo+", "Ks9h4h", "top pair+, flush draw:0.5")')
def rangefilter(range_: OneRange, board: DealtBoard, classes: Classes) -> str:
    """The part of a range that is in the hand classes that you name, such as top pair+.

    The classes are those of RANGEHITS. `+` means "or better", `&` asks for both, `not` takes the
    opposite, and `:0.5` keeps half. [Studying a hand](study.md#hand-classes) lists finer classes.
    If several terms match a hand, it keeps the largest of their weights.
    """
    return str(range_hits.range_filter(range_, board, classes))


@worksheet_function('=FINALHANDS("AhKh", "2h7h9c")')
def finalhands(
    range_: AnyRange,
    board: Board = (),
    dead: Dead = (),
    street: Annotated[Text, '"flop", "turn" or "river" (default).'] = "river",
    show: Annotated[Text, CATEGORIES] = "",
    game: PlayedGame = HOLDEM,
) -> Rows:
    """The exact chance of making each kind of hand by a given street: {columns}.

    The category is that of the best five cards, so a pair on the board counts.
    """
    columns = CATEGORIES.pick(show)
    return columns.table(range_hits.final_hands(range_, board, dead, street, game))


@worksheet_function('=EQUITYGRID("QQ+,AK", "Ks9h4h")')
def equitygrid(
    villains: Villains,
    board: Board = (),
    dead: Dead = (),
    hero: OptionalHero = RANDOM,
    show: GridShow = "",
    trials: Trials = AUTO,
    seed: Seed = 0,
) -> Rows:
    """The equity of each starting hand against the villains, as a 13 by 13 grid.

    A hand that hero cannot hold is blank. The average of the grid, weighted by `"chance"`, equals
    EQUITY.
    """
    columns = _grid_columns(show)
    grid = breakdowns.equity_grid(
        filter(None, villains), board, dead, hero, **trials._asdict(), seed=seed
    )
    return _grid_rows(grid, columns)


@worksheet_function('=NEXTCARD("AhKh", "77+,AQs+", "Js9h4h")')
def nextcard(
    hero: Hero,
    villains: Villains,
    board: OpenBoard,
    dead: Dead = (),
    show: GridShow = "",
    trials: Trials = AUTO,
    seed: Seed = 0,
    game: PlayedGame = HOLDEM,
) -> Rows:
    """Hero's equity for each card that could come next. The rows are spades, hearts, diamonds and
    clubs, and the columns run from ace to deuce.

    A card that cannot come is blank. The average of the grid, weighted by `"chance"`, equals
    EQUITY.
    """
    columns = _grid_columns(show)
    grid = breakdowns.next_card(
        hero, filter(None, villains), board, dead, **trials._asdict(), seed=seed, game=game
    )
    return _grid_rows(grid, columns)


@worksheet_function('=COMBOEQUITY("AKs,QQ", "JJ+,AQs+", "Ks9h4h")')
def comboequity(
    hero: Annotated[OneRange, "Hero's hand or range, such as AhKh or QQ+,AKs."],
    villains: Villains,
    board: Board = (),
    dead: Dead = (),
    show: Annotated[Text, BY_COMBO] = "",
    trials: Trials = AUTO,
    seed: Seed = 0,
) -> Rows:
    """The equity of each combo in hero's range, best first: {columns}.

    Plot Equity against Cumulative share to get an equity graph. The column `chance` is how often
    hero holds the combo, allowing for the villains' cards. The average weighted by it is EQUITY.
    """
    columns = BY_COMBO.pick(show)
    found = breakdowns.combo_equity(
        hero, filter(None, villains), board, dead, **trials._asdict(), seed=seed
    )
    return columns.table(found)


@worksheet_function('=OUTS("AhKh", "QsQd", "2h7h9c")')
def outs(
    hand: Annotated[OneHand, "Your hole cards, such as AhKh."],
    villains: Annotated[Hands, "The opponents' known hands, one per row."],
    board: OpenBoard,
    dead: Dead = (),
    show: Annotated[Text, OUTS] = "",
    game: PlayedGame = HOLDEM,
) -> Rows:
    """Counts and lists the next cards that give a hand the outright lead: {columns}.

    Next is the chance of hitting an out on the next card, and River is the chance of hitting one by
    the river. A hand that already leads outright has no outs.
    """
    columns = OUTS.pick(show)
    return columns.table(find_outs(hand, filter(None, villains), board, dead, game))


def _grid_columns(show: str) -> Shown:
    columns = GRID.pick(show)
    if len(columns.columns) > 1:
        raise UnreadableError('show: a grid holds one thing at a time, such as "stderr".')
    return columns


def _grid_rows(grid: breakdowns.EquityGrid, columns: Shown) -> Rows:
    (column,) = columns.columns
    if column in (TRIALS, METHOD):
        return columns.rows([[column.of(grid)]])
    numbers = column.of(grid).reshape(grid.equity.shape)
    rows: Rows = [
        [None if math.isnan(equity) else number for equity, number in zip(*row, strict=True)]
        for row in zip(grid.equity.tolist(), numbers.tolist(), strict=True)
    ]
    if not columns.header:
        return rows
    labelled = ([label, *row] for label, row in zip(grid.labels, rows, strict=True))
    return [[column.title, *ACES_FIRST], *labelled]
