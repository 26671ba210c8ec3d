"""The postflop solver: what to do on the flop, turn or river, heads-up.

The registry does not remember these functions' errors, since a lack of memory may pass.
"""

from functools import reduce
from typing import Annotated

from xlodds import patience
from xlodds.errors import LimitError
from xlodds.poker.streets import FLOP, RIVER
from xlodds.sheet import spot_cells
from xlodds.sheet.arguments import Text
from xlodds.sheet.columns import Columns, Rows, grid_shown, with_rank_headings
from xlodds.sheet.parameters import Reader
from xlodds.sheet.registry import worksheet_function
from xlodds.solvers.jobs import job_for
from xlodds.solvers.postflop.lines import Point, follow
from xlodds.solvers.postflop.problem import SpotProblem
from xlodds.solvers.postflop.situation import GRIDS, grid_moves, read_player
from xlodds.solvers.postflop.solution import Solution
from xlodds.solvers.postflop.solved_game import SolvedGame
from xlodds.solvers.postflop.spot import PostflopSpot
from xlodds.solvers.postflop.tables import columns_by

SpotBlock = Annotated[
    PostflopSpot,
    Reader(spot_cells.spot),
    "Labels and their values: OOP, IP, Board, Pot, Stack, and optionally Bets, Raises, Raise cap, "
    "Donk bets, Aggressor, All-in threshold, Rake, Rake cap, Accuracy, Method, Watch, Lock and "
    "Locked player. For ICM: Prizes, Others, OOP stack and IP stack.",
]
Line = Annotated[
    str,
    Reader(spot_cells.line),
    "What has happened since, such as check, bet 75%, call, 2c. It may fill several cells.",
]

TRY_QUICK = 'The Method "quick" would take a fraction of that.'

_EXAMPLE = '{"OOP","AA,33";"IP","KK";"Board","Qs9d7c4h2s";"Pot",10;"Stack",50}'


@worksheet_function(f"=SOLVE({_EXAMPLE})", remembered=False, in_background=True)
def solve(
    spot: SpotBlock,
    line: Line = "",
    by: Annotated[
        Text, 'A row for each "action" (default), "combo", "class", "card" or "player".'
    ] = "action",
    show: Annotated[
        Text,
        'The columns to show, by name, or "all". By action: action, frequency, chips, player, '
        'reach, method and note. By combo or class, "frequencies" and "evs" are a column for each '
        "action. Add the word header for a row of titles.",
    ] = "",
) -> Rows:
    """Solves a heads-up flop, turn or river, and says how often the player to act takes each
    action.

    By action the columns are Action, Frequency and Chips. By combo or hand class they are the name,
    Weight, Equity, EV and each action's frequency. By card, where a street has ended, they are
    Card, OOP EV, IP EV and the frequencies of OOP, or of IP if OOP can only check: Player says
    whose. By player they are Player, EV, Equity and Deviation, and on request Pot, Stack, Board,
    Pot worth, and Next, which is OOP, IP, Card or End. Any table can show Reach, which is how often
    play gets there, Method, and Note, which says if any hands are supposed. With Prizes, EV,
    Deviation and Pot worth are in prize money. Formulas about one spot share one solve.
    See [The postflop solver](solver.md).
    """
    columns = Columns(columns_by(by, _point(spot, line))).pick(show)
    return columns.table(solution_of(spot).at(line).by(by))


@worksheet_function(f'=SOLVEGRID({_EXAMPLE}, "", "bet")', remembered=False, in_background=True)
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
    shown, header = grid_shown(show, GRIDS)
    grid_moves(spot.tree, _point(spot, line), action)  # before the solve
    grid = solution_of(spot).at(line).grid(action, shown).tolist()
    rows: Rows = [[None if cell != cell or cell == "" else cell for cell in row] for row in grid]
    if not header:
        return rows
    return with_rank_headings(rows, "EV" if shown == "ev" else shown.capitalize())


@worksheet_function(f'=SOLVERANGE({_EXAMPLE}, "bet", "OOP")', remembered=False, in_background=True)
def solverange(
    spot: SpotBlock,
    line: Line = "",
    player: Annotated[Text, '"OOP" or "IP". Blank means whoever acts next.'] = "",
) -> str:
    """The range with which a player gets to the end of a line, in the spot that SOLVE solves.

    It is text that every other function takes.
    """
    read_player(player, _point(spot, line))  # before the solve
    return str(solution_of(spot).at(line).range(player))


def solution_of(spot: PostflopSpot) -> Solution:
    return Solution(spot, _shared_solve)


def _shared_solve(spot: PostflopSpot) -> SolvedGame:
    """One solve serves all the formulas about a spot."""
    patience.caller().advice = TRY_QUICK if _would_gain_by_quick(spot) else ""
    solved = job_for(SpotProblem(spot)).result()
    if not solved.converged:
        raise LimitError(solved.shortfall)
    return solved


def _would_gain_by_quick(spot: PostflopSpot) -> bool:
    if len(spot.board) != FLOP or spot.is_quick or spot.stays is not None:
        return False
    locked = (reduce(Point.after, lock.path, Point(spot.tree.root)) for lock in spot.locks)
    return all(point.node.street != RIVER for point in locked)


def _point(spot: PostflopSpot, line: str) -> Point:
    return follow(spot.tree, spot.board, line)
