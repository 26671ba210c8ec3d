"""One spot, solved on many flops: which boards to bet, and how big."""

from functools import lru_cache
from typing import Annotated

from xlodds.containers import is_blank
from xlodds.errors import UnreadableError
from xlodds.sheet import readers, spot_cells
from xlodds.sheet.arguments import Text
from xlodds.sheet.cells import Block, as_text, cells_of, holds_nothing
from xlodds.sheet.columns import Columns, Rows
from xlodds.sheet.functions.boards import Listed
from xlodds.sheet.parameters import Reader
from xlodds.sheet.registry import worksheet_function
from xlodds.solvers.many_flops.flop_lists import FlopList, read_flops
from xlodds.solvers.many_flops.report import SolvedFlops, columns_at, flop_node, sort_column
from xlodds.solvers.many_flops.solving import solved_on
from xlodds.solvers.postflop.spot import PostflopSpot

DEFAULT_FLOPS = "25"
REMEMBERED_STUDIES = 8

_EXAMPLE = '{"OOP","TT+,AK";"IP","JJ-99,AQs";"Pot",40;"Stack",20;"Bets","allin"}'


def _flop_text(block: Block) -> str:
    """A number to the right of a flop is its weight, and a flop may have a card in each cell."""
    if len(cells := [cell for cell in cells_of(block) if not holds_nothing(cell)]) < 2:
        return as_text(cells[0]) if cells else DEFAULT_FLOPS
    rows = []
    has_titles = str(block[0][0]).strip().lower() in ("flop", "flops", "board")
    for row in block[has_titles:]:
        words = [
            cell
            if isinstance(cell, str) and not cell.replace(".", "").isdigit()
            else f":{readers.number_in(cell)}"
            for cell in row
            if not is_blank(cell)
        ]
        if words and words[0].startswith(":"):
            if any(not holds_nothing(cell) for cell in row):
                raise UnreadableError("A weight goes to the right of its flop.")
        else:
            rows.append(" ".join(words))
    return ", ".join(rows)


@worksheet_function(
    f'=SOLVEFLOPS({_EXAMPLE}, "Ks7d2c, 9h8h4c:3", "", "", "flop ip ev allin")',
    remembered=False,
    in_background=True,
)
def solveflops(
    spot: Annotated[
        PostflopSpot,
        Reader(spot_cells.spot_for_any_flop),
        "The labels and values that SOLVE takes. Board is ignored, and the Method is quick unless "
        "you give it.",
    ],
    flops: Annotated[
        str,
        Reader(_flop_text),
        '25 (default), 50 or 100 flops that stand for all, "all", or your own list, with any '
        "weights in the next column or as in Ks5h2s:15.76.",
    ] = DEFAULT_FLOPS,
    line: Annotated[
        str, Reader(spot_cells.line), "What has happened on the flop, such as check, bet 33%."
    ] = "",
    by: Annotated[
        Listed,
        'Group the flops by "high card", "pairing", "suits" or "connectedness", or by several. '
        '"all" gives the one average.',
    ] = "",
    show: Annotated[
        Text,
        "By name: flop, weight, reach, oop equity, oop ev, oop eqr, ip equity, ip ev, ip eqr, an "
        "action such as check, allin or bet, frequencies, chance, high card, pairing, suits, "
        "connectedness, method or all. Add the word header for a row of titles.",
    ] = "",
    sort: Annotated[Text, 'A column to sort by, highest first, such as "bet" or "OOP EV".'] = "",
) -> Rows:
    """Solves one spot on many flops. A row has Flop, Weight, Reach, each player's Equity, EV
    and EQR, and how often each action is taken at the line.

    A group also has its number of Flops, after its name. An average counts a flop by its weight,
    its pairs of combos that fit, and its Reach. EQR is EV ÷ (equity × pot). With Prizes, EV is in
    prize money, and EQR takes what the pot is worth to that player. Formulas about one spot share
    their solves. See [Many flops](flops.md).
    """
    offered = columns_at(flop_node(spot, line), by)
    columns, listed = Columns(offered).pick(show), read_flops(flops)
    if sort:
        sort_column(offered, sort)  # before the solves
    return columns.table(_solved(spot, listed).at(line).by(by).sorted(sort))


@lru_cache(REMEMBERED_STUDIES)
def _solved(spot: PostflopSpot, flops: FlopList) -> SolvedFlops:
    """Gathering 1,755 summaries takes seconds, and a sheet asks for them in several ways."""
    return solved_on(spot, flops)
