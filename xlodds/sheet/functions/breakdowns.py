"""How equity is made up: by starting hand, by combo and by the next card."""

import math
from typing import Annotated

from xlodds.display import METHOD, TRIALS
from xlodds.errors import UnreadableError
from xlodds.poker.games import HOLDEM
from xlodds.poker.ranges import RANDOM
from xlodds.sheet.arguments import (
    AUTO,
    Board,
    Dead,
    Hands,
    Hero,
    OneHand,
    OneRange,
    PlayedGame,
    Seed,
    Text,
    Trials,
    Villains,
)
from xlodds.sheet.columns import Columns, Rows, Shown, with_rank_headings
from xlodds.sheet.registry import worksheet_function
from xlodds.study import equity_breakdowns as breakdowns
from xlodds.study.outs import Outs
from xlodds.study.outs import outs as find_outs

OptionalHero = Annotated[OneRange, "Hero's range. The default is every hand."]
OpenBoard = Annotated[Board, "The flop, or the flop and the turn, in one cell or several."]
GridShow = Annotated[
    Text,
    'What the grid shows: "equity" (default), "chance" or "stderr". "trials" and "method" give one '
    "cell. Add the word header for labels.",
]

GRID = Columns(breakdowns.EquityGrid.COLUMNS)
BY_COMBO = Columns(breakdowns.ComboEquities.COLUMNS)
OUTS = Columns(Outs.COLUMNS)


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
    return with_rank_headings(rows, column.title, grid.labels) if columns.header else rows
