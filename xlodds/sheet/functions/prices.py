"""The price of a call, and what calling or shoving gains."""

from typing import Annotated

from xlodds.errors import UnreadableError
from xlodds.poker.ranges import Range
from xlodds.sheet import range_cells
from xlodds.sheet.arguments import AUTO, Board, Number, OneRange, Seed, Text, Trials
from xlodds.sheet.cells import Block, filled_cells
from xlodds.sheet.columns import CellOrRows, Columns
from xlodds.sheet.descriptions import Games
from xlodds.sheet.parameters import Reader
from xlodds.sheet.registry import worksheet_function
from xlodds.study import prices


def _callers(block: Block) -> Range:
    """A cell not yet filled in must not pass for a villain who always folds."""
    if not filled_cells(block):
        raise UnreadableError("It is blank: give the hands that call, or write none.")
    return range_cells.one_range(block)


Pot = Annotated[Number, "The chips in the pot, including the bet faced."]
ToCall = Annotated[Number, "The chips that it costs to call."]

SHOVE = Columns(prices.Shove.COLUMNS, renamed={"Equity when called": "Equity"})


@worksheet_function("=POTODDS(150, 50)", games=Games.ANY)
def potodds(pot: Pot, to_call: ToCall) -> float:
    """The equity that you need to break even on a call: to_call / (pot + to_call).

    It is 0 when there is nothing to call.
    """
    return prices.pot_odds(pot, to_call)


@worksheet_function("=CALLEV(0.35, 150, 50)", games=Games.ANY)
def callev(
    equity: Annotated[Number, "Hero's equity, from 0 to 1."], pot: Pot, to_call: ToCall
) -> float:
    """The EV of calling, in chips, compared with folding. It assumes no further betting."""
    return prices.call_ev(equity, pot, to_call)


@worksheet_function('=SHOVEEV("Ah5h", "15%", "TT+,AQ+", 4, 20, "", 2.5)')
def shoveev(
    hero: Annotated[OneRange, "Hero's hand or range."],
    villain_range: Annotated[OneRange, "What the villain may hold now."],
    calling_range: Annotated[OneRange, Reader(_callers), "The part of that range that calls."],
    pot: Pot,
    shove: Annotated[Number, "The further chips that hero puts in, including the bet faced."],
    board: Board = (),
    bet_faced: Annotated[
        Number, "The chips that it would cost hero to call. The default is 0."
    ] = 0,
    show: Annotated[Text, SHOVE] = "",
    trials: Trials = AUTO,
    seed: Seed = 0,
) -> CellOrRows:
    """The EV of shoving, in chips, compared with folding. The chance that the villain folds allows
    for the cards that hero blocks.

    To call, the villain adds `shove` − `bet_faced`. A hand calls at the smaller of its weights in
    the villain's two ranges. The column `fold` is the chance that the villain folds, and `equity`
    is hero's equity when called.
    """
    columns = SHOVE.pick(show)
    ranges = hero, villain_range, calling_range
    found = prices.shove_ev(*ranges, pot, shove, board, bet_faced, **trials._asdict(), seed=seed)
    return columns.table(found)
