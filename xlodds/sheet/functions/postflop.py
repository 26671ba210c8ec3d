"""The postflop solver: what to do on the flop, turn or river, heads-up.

The registry does not remember these answers, since "too long for a cell" stops being true once
`xlodds calc` has put the solve in the cache.
"""

import re
from typing import Annotated

from xlodds.display import Column, Use
from xlodds.errors import choose
from xlodds.sheet import spot_cells
from xlodds.sheet.arguments import Text
from xlodds.sheet.columns import Columns, Rows, titles_text, with_rank_headings
from xlodds.sheet.parameters import Reader
from xlodds.sheet.registry import worksheet_function
from xlodds.sheet.solved_spots import remembered
from xlodds.solvers.postflop.lines import follow
from xlodds.solvers.postflop.situation import GRIDS, grid_moves, read_player
from xlodds.solvers.postflop.spot import PostflopSpot
from xlodds.solvers.postflop.tables import EV_OF, columns_by

SpotBlock = Annotated[
    PostflopSpot,
    Reader(spot_cells.spot),
    "Labels with their values to the right: OOP, IP, Board, Pot and Stack, and optionally Bets, "
    "Raises, Donk bets, All-in threshold, Rake, Rake cap, Accuracy and rows of Lock.",
]
Line = Annotated[
    str,
    Reader(spot_cells.line),
    "What has happened since, such as check, bet 75%, call, 2c. It may fill several cells.",
]

_EXAMPLE = '{"OOP","AA,33";"IP","KK";"Board","Qs9d7c4h2s";"Pot",10;"Stack",50}'


@worksheet_function(f"=SOLVE({_EXAMPLE})", remembered=False)
def solve(
    spot: SpotBlock,
    line: Line = "",
    by: Annotated[
        Text, 'A row for each "action" (default), "combo", "class", "card" or "player".'
    ] = "action",
    show: Annotated[
        Text,
        'The columns to show, by name, or "all". By action they are action, frequency, chips and '
        'player. By combo or class, "frequencies" and "evs" are a column for each action. Add the '
        "word header for a row of titles.",
    ] = "",
) -> Rows:
    """Solves a heads-up flop, turn or river, and says how often the player to act takes each
    action.

    By action the columns are Action, Frequency and Chips. By combo or hand class they are the name,
    Weight, Equity, EV and each action's frequency. By card, where a street has ended, they are
    Card, OOP EV, IP EV and OOP's frequencies. By player they are Player, EV, Equity and Deviation.
    Formulas about one spot share one solve. See [The postflop solver](solver.md).
    """
    solved = remembered(spot)
    offered = columns_by(by, follow(solved.game.tree, line))
    columns = Columns(offered).pick(_spelt_out(show, offered))
    return columns.table(solved.solution().at(line).by(by))


@worksheet_function(f'=SOLVEGRID({_EXAMPLE}, "", "bet")', remembered=False)
def solvegrid(
    spot: SpotBlock,
    line: Line = "",
    action: Annotated[
        Text,
        'An action, such as "check" or "bet 75%". "bet" or "raise" is all sizes together, and so '
        "is a blank.",
    ] = "",
    show: Annotated[
        Text,
        '"frequency" (default), "ev", "equity", "weight", or "action" for the commonest one. Add '
        "the word header for labels.",
    ] = "",
) -> Rows:
    """How often each hand takes an action in the spot that SOLVE solves, as a 13 by 13 grid.

    It is for the player to act, and a hand that never gets there is blank. `"ev"` is the EV of the
    action that you name (of the best size, for `"bet"`), or else of the hand. Equity, weight and
    the commonest action are the hand's, whatever action is named.
    """
    words, header = re.subn(r"\bheader\b", "", show, flags=re.IGNORECASE)
    shown = choose(words.strip(" ,;") or "frequency", GRIDS, "grid")
    solved = remembered(spot)
    grid_moves(solved.game.tree, follow(solved.game.tree, line), action)  # before the solve
    grid = solved.solution().at(line).grid(action, shown).tolist()
    rows: Rows = [[None if cell != cell or cell == "" else cell for cell in row] for row in grid]
    if not header:
        return rows
    return with_rank_headings(rows, "EV" if shown == "ev" else shown.capitalize())


@worksheet_function(f'=SOLVERANGE({_EXAMPLE}, "bet", "OOP")', remembered=False)
def solverange(
    spot: SpotBlock,
    line: Line = "",
    player: Annotated[Text, '"OOP" or "IP". Blank means whoever acts next.'] = "",
) -> str:
    """The range with which a player gets to the end of a line, in the spot that SOLVE solves.

    It is text that every other function takes.
    """
    solved = remembered(spot)
    read_player(player, follow(solved.game.tree, line))  # before the solve
    return str(solved.solution().at(line).range(player))


def _spelt_out(show: str, offered: list[Column]) -> str:
    """With the columns that "frequencies" and "evs" stand for."""
    evs = [column for column in offered if column.title.startswith(EV_OF)]
    actions = [each for each in offered if each.title[0].islower() and Use.CELLS in each.use]
    for word, columns in ("frequencies", actions), ("evs", evs):
        if columns:
            show = re.sub(rf"\b{word}\b", titles_text(columns), show, flags=re.IGNORECASE)
    return show
