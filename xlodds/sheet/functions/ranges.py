"""Ranges: what is in one, what it holds on a board, and how its equity is made up."""

import math
from typing import Annotated

from xlodds.errors import UnreadableError
from xlodds.poker.ranges import RANDOM, Range
from xlodds.sheet import readers
from xlodds.sheet.arguments import (
    AUTO,
    Board,
    Dead,
    Hands,
    OneHand,
    OneRange,
    Seats,
    Seed,
    Show,
    Text,
    Trials,
)
from xlodds.sheet.columns import SAMPLING, Columns, Rows, sampling
from xlodds.sheet.registry import Reader, worksheet_function
from xlodds.study import range_algebra, range_hits, views
from xlodds.study.charts import ACES_FIRST
from xlodds.study.outs import outs as find_outs

Hero = Annotated[OneRange, "Hero's hand or range, such as AhKh or QQ+,AKs."]
OptionalHero = Annotated[
    Range,
    # A host may pass a blank cell as 0, which must not be taken for the range `none`.
    Reader(lambda block: RANDOM if block == [[0]] else readers.one_range(block)),
    "Hero's range. The default is every hand.",
]
Villains = Annotated[Seats, "The opponents' hands or ranges, one to a row."]
DealtBoard = Annotated[Board, "Three to five board cards, such as Ks9h4h, in one cell or several."]
OpenBoard = Annotated[Board, "The flop, or the flop and the turn, in one cell or several."]
GridShow = Annotated[
    Show,
    'What the grid holds: "equity" (default), "chance" or "stderr". The word header adds labels.',
]
Classes = Annotated[
    str,
    Reader(lambda block: ",".join(map(str, readers.card_texts(block)))),
    "The classes that go on, such as top pair+, flush draw:0.5, in one cell or several.",
]


@worksheet_function('=INRANGE("AhKh", "QQ+,AKs:0.25")')
def inrange(
    hand: Annotated[OneRange, "Two cards, such as AhKh, or a starting hand, such as AKs."],
    range_: OneRange,
) -> float:
    """A hand's weight in a range, from 0 to 1.

    For several combinations, such as AK, it is their mean weight.
    """
    return range_algebra.in_range(hand, range_)


@worksheet_function('=RANGEGRID("77+,ATs+,KQs,AQo:0.5")')
def rangegrid(range_: OneRange) -> Rows:
    """A range as 13 by 13 weights: aces first, suited hands above the diagonal.

    Each cell is the mean weight of that starting hand. The block is itself a range.
    """
    return [list(row) for row in range_algebra.range_grid(range_)]


@worksheet_function('=RANGEDIFF("TT+,AK", "KK+,QQ:0.25")')
def rangediff(range_: OneRange, minus: Annotated[OneRange, "The hands to take out."]) -> str:
    """A range less another, as text: each weight times one less the other's."""
    return str(range_algebra.range_diff(range_, minus))


@worksheet_function('=RANGEBOTH("15%", "Ax")')
def rangeboth(range1: OneRange, range2: OneRange) -> str:
    """What two ranges have in common, as text: each weight times the other's."""
    return str(range_algebra.range_both(range1, range2))


@worksheet_function('=RANGEHITS("77+,ATs+,KQs,QJs,AQo+", "Ks9h4h")')
def rangehits(range_: OneRange, board: DealtBoard, dead: Dead = (), show: Show = "") -> Rows:
    """What a range holds on a board, a row for each class: Class, Combos, Share.

    Fourteen made hands part the range, so their shares sum to 1. Six draws follow, and may
    overlap. What the board holds by itself is nobody's.
    """
    columns = Columns(show, ["Class", "Combos", "Share"])
    hits = range_hits.range_hits(range_, board, dead)
    return columns.rows(
        {"Class": name, "Combos": combos, "Share": hits.share[name]}
        for name, combos in hits.combos.items()
    )


@worksheet_function('=RANGEFILTER("77+,ATs+,KQs,AQo+", "Ks9h4h", "top pair+, flush draw:0.5")')
def rangefilter(range_: OneRange, board: DealtBoard, classes: Classes) -> str:
    """The part of a range that goes on to the next street, as text.

    The classes are those of RANGEHITS. `+` is "or better", `&` asks for both, and `:0.5` keeps
    half. A hand that several terms name keeps the largest of their weights.
    """
    return str(range_hits.range_filter(range_, board, classes))


@worksheet_function('=FINALHANDS("AhKh", "2h7h9c")')
def finalhands(
    range_: OneRange,
    board: Board = (),
    dead: Dead = (),
    street: Annotated[Text, '"flop", "turn" or "river" (default).'] = "river",
    show: Show = "",
) -> Rows:
    """The exact chance of holding each of the ten categories on a street: Category, Probability.

    The category is that of the best five cards, so a pair on the board counts.
    """
    columns = Columns(show, ["Category", "Probability"])
    chances = range_hits.final_hands(range_, board, dead, street or "river").probability
    return columns.rows({"Category": name, "Probability": p} for name, p in chances.items())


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
    """The equity of each starting hand against the villains, 13 by 13.

    A hand that hero cannot hold is blank. Weighted by the grid of `"chance"`, the equities give
    back EQUITY.
    """
    columns = _grid_columns(show)
    grid = views.equity_grid(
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
) -> Rows:
    """Hero's equity if each card comes next: spades, hearts, diamonds, clubs by ace to deuce.

    A card that cannot come is blank. Weighted by the grid of `"chance"`, the equities give back
    EQUITY.
    """
    columns = _grid_columns(show)
    grid = views.next_card(hero, filter(None, villains), board, dead, **trials._asdict(), seed=seed)
    return _grid_rows(grid, columns)


@worksheet_function('=COMBOEQUITY("AKs,QQ", "JJ+,AQs+", "Ks9h4h")')
def comboequity(
    hero: Hero,
    villains: Villains,
    board: Board = (),
    dead: Dead = (),
    show: Show = "",
    trials: Trials = AUTO,
    seed: Seed = 0,
) -> Rows:
    """A row for each of hero's combinations, best first: Hand, Equity, Weight, Cumulative share.

    Equity against Cumulative share is the equity graph. The column `chance` allows for the
    villains' cards too; weighted by it, the equities give back EQUITY.
    """
    columns = Columns(show, ["Hand", "Equity", "Weight", "Cumulative share"], ["Chance", *SAMPLING])
    found = views.combo_equity(
        hero, filter(None, villains), board, dead, **trials._asdict(), seed=seed
    )
    return columns.rows(
        {
            "Hand": combo.hand,
            "Equity": combo.equity,
            "Weight": combo.weight,
            "Cumulative share": combo.cumulative_share,
            "Chance": combo.chance,
            **sampling(combo.stderr, found.trials),
        }
        for combo in found.combos
    )


@worksheet_function('=OUTS("AhKh", "QsQd", "2h7h9c")')
def outs(
    hand: OneHand,
    villains: Annotated[Hands, "The opponents' known hands, one to a row."],
    board: OpenBoard,
    dead: Dead = (),
    show: Show = "",
) -> Rows:
    """The next cards that put a hand alone in front, in one row: Outs, Cards, Next, River.

    Next is the chance that the next card is one, and River that one comes by the river. A hand
    that is alone in front already has no outs.
    """
    columns = Columns(show, ["Outs", "Cards", "Next", "River"])
    found = find_outs(hand, filter(None, villains), board, dead)
    chances = {"Next": found.next_card, "River": found.by_river}
    return columns.rows([{"Outs": found.count, "Cards": " ".join(found.cards), **chances}])


def _grid_columns(show: str) -> Columns:
    columns = Columns(show, ["Equity"], ["Chance", *SAMPLING])
    if len(columns.titles) > 1:
        raise UnreadableError('show: a grid holds one thing at a time, such as "stderr".')
    return columns


def _grid_rows(grid: views.EquityGrid, columns: Columns) -> Rows:
    (title,) = columns.titles
    numbers = {"Equity": grid.equity, "Chance": grid.chance, "StdErr": grid.stderr}
    if title not in numbers:
        return columns.rows([sampling(0, grid.trials)])
    rows: Rows = [
        [None if math.isnan(equity) else number for equity, number in zip(*row, strict=True)]
        for row in zip(grid.equity.tolist(), numbers[title].tolist(), strict=True)
    ]
    if not columns.header:
        return rows
    labelled = ([label, *row] for label, row in zip(grid.labels, rows, strict=True))
    return [[title, *ACES_FIRST], *labelled]
