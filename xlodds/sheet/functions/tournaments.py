"""Tournament push and fold: ranges and charts for a whole table."""

import re
from typing import Annotated

from xlodds.errors import UnreadableError
from xlodds.poker.amounts import Amount
from xlodds.poker.ranges import Range
from xlodds.sheet import range_cells, readers
from xlodds.sheet.arguments import (
    NO_AMOUNTS,
    NO_PRIZES,
    PRIZES_HELP,
    Amounts,
    Others,
    Prizes,
    Seed,
    Stacks,
    Text,
)
from xlodds.sheet.cells import Block, cells_of, holds_nothing
from xlodds.sheet.columns import (
    Columns,
    Rows,
    blank_for_nan,
    grid_shown,
    titles_text,
    unless_empty,
    with_rank_headings,
)
from xlodds.sheet.parameters import Reader, Trait
from xlodds.sheet.registry import worksheet_function
from xlodds.solvers.jobs import job_for
from xlodds.solvers.tournament.fixed_rows import COLUMNS_WANTED, blaming_row
from xlodds.solvers.tournament.overview import Overview
from xlodds.solvers.tournament.push_ranges import PushChart, PushRanges
from xlodds.solvers.tournament.reader import read_table
from xlodds.solvers.tournament.solution import TableProblem
from xlodds.solvers.tournament.table import PushTable

FixedRow = tuple[str, str, Range | None, Amount]


def _seat_names(block: Block) -> str:
    return ",".join(readers.text([[cell]]) for cell in cells_of(block))


def _fixed_rows(block: Block) -> list[FixedRow]:
    if len(block[0]) not in (3, 4):
        raise UnreadableError(COLUMNS_WANTED)
    rows = []
    for number, (seat, against, hands, *more) in enumerate(block, 1):
        with blaming_row(number):
            played = None if holds_nothing(hands) else range_cells.one_range([[hands]])
            raise_to = readers.amount_in(more[0]) if more else None
            rows.append((_seat_names([[seat]]), _seat_names([[against]]), played, raise_to))
    return rows


TableStacks = Annotated[
    Stacks,
    "Each player's chips before posting, such as 6200, 6.2k or 25bb, in order of action. "
    "The last two are the blinds.",
]
Blinds = Annotated[
    Amounts,
    "The small blind, the big blind, and optionally each player's ante and a big-blind ante.",
]
TablePrizes = Annotated[Prizes, Trait.ZERO_IS_BLANK, f"{PRIZES_HELP} Blank means that chips count."]
Bounties = Annotated[
    Amounts,
    "The cash for knocking out each seat, or one amount for all, in the prizes' unit. "
    "With knockout, it is the whole bounty on each head.",
]
Fixed = Annotated[
    list[FixedRow],
    Reader(_fixed_rows),
    Trait.HOLDS_HANDS,
    Trait.ZERO_IS_BLANK,
    "Rows of Seat, Against and Range. Those spots are played as given, and the rest adapt. "
    "An amount in a fourth column, Raise to, means that the seat has opened with that raise.",
]
BountyPool = Annotated[
    Amount,
    Reader(lambda block: readers.amount_in(readers.one_cell(block))),
    "All the bounty money that is still to be won. With knockout, leave it blank unless you know.",
]
Knockout = Annotated[
    Amounts,
    Trait.ZERO_IS_BLANK,
    "The share of a bounty that is paid at once, the buy-in's bounty, and the entrants.",
]

NOTHING_FIXED: list[FixedRow] = []

SPOTS = Columns(PushRanges.COLUMNS, first=5)
SPOTS_AFTER_A_RAISE = Columns(PushRanges.COLUMNS)
VALUES = Columns(PushRanges.VALUE_COLUMNS)
OVERVIEW = Columns(Overview.COLUMNS)
_VALUE = re.compile(r"\bvalues?\b", re.IGNORECASE)
_TABLE = re.compile(r"\btable\b", re.IGNORECASE)


@worksheet_function(
    '=PUSHRANGES({6;10;8}, {0.5,1}, {65;35}, "", "", "position against share")', in_background=True
)
def pushranges(
    stacks: TableStacks,
    blinds: Blinds,
    prizes: TablePrizes = NO_PRIZES,
    bounties: Bounties = NO_AMOUNTS,
    fixed: Fixed = NOTHING_FIXED,
    show: Annotated[
        Text,
        f"Columns by name: {titles_text(SPOTS.declared).lower()}. "
        'Or "value" for each seat\'s equity, or "table" for its stack in big blinds. '
        "Add the word header for a row of titles.",
    ] = "",
    seed: Seed = 0,
    others: Others = NO_AMOUNTS,
    bounty_pool: BountyPool = 0,
    knockout: Knockout = NO_AMOUNTS,
) -> Rows:
    """Nash push and call ranges for a table of two to nine players, with ICM and bounties. It gives
    a row for each spot with up to two players already all in.

    Each player acts once, and goes all in or folds, also after a raise. A blank stack is an empty
    seat. `"value"` gives a row for each seat instead: its equity Before and After the hand, and the
    most that it could gain by a Deviation. With it you can also ask for seat, position, stderr or
    all. `"table"` solves nothing, and gives each seat's Position, Stack, Big blinds and Bounty.
    With it you can also ask for seat, left, paid, pool or others. After a raise, the spots also
    have the columns Action and Of raises. See [Tournaments](tournaments.md).
    """
    table = read_table(stacks, blinds, prizes, bounties, fixed, others, bounty_pool, knockout)
    if _TABLE.search(show):
        columns, overview = OVERVIEW.pick(_TABLE.sub("", show)), Overview(table)
        return columns.rows(unless_empty(overview.seats, columns.records(overview)))
    if _VALUE.search(show):
        columns, found = VALUES.pick(_VALUE.sub("", show)), _solved(table, seed)
        return columns.rows(unless_empty(found.values, columns.records(found)))
    columns = (SPOTS_AFTER_A_RAISE if table.game.open_raise else SPOTS).pick(show)
    return columns.table(_solved(table, seed))


@worksheet_function('=PUSHCHART({6;10;8}, {0.5,1}, "BB", "BTN", {65;35})', in_background=True)
def pushchart(
    stacks: TableStacks,
    blinds: Blinds,
    seat: Annotated[Text, "Who is to act: a seat's number from 1, or a position such as BTN."],
    against: Annotated[
        str, Reader(_seat_names), 'Who is already all in, such as "1,3" or "CO". Blank is nobody.'
    ] = "",
    prizes: TablePrizes = NO_PRIZES,
    bounties: Bounties = NO_AMOUNTS,
    fixed: Fixed = NOTHING_FIXED,
    show: Annotated[
        Text,
        '"frequency" (default), "gain" over folding, or "stderr" for that gain\'s error. '
        'Add the word header for the ranks. Or "caption", for six lines that say what spot it is.',
    ] = "frequency",
    seed: Seed = 0,
    others: Others = NO_AMOUNTS,
    bounty_pool: BountyPool = 0,
    knockout: Knockout = NO_AMOUNTS,
) -> Rows:
    """One spot of the table that PUSHRANGES solves, as a 13 by 13 grid: how often each hand goes
    all in, or what that gains over folding.

    Gains are in the prizes' unit, or else in chips. They are blank where the player has no choice.
    Formulas about the same table share one solve.
    """
    charts = {column.title.lower(): column for column in PushChart.COLUMNS[1:]}
    name, has_header = grid_shown(show, [*charts, "caption"], "chart")
    table = read_table(stacks, blinds, prizes, bounties, fixed, others, bounty_pool, knockout)
    table.spot(seat, against)  # refuses a wrong seat before the long solve
    found = _solved(table, seed).chart(seat, against)
    if name == "caption":
        return [[line] for line in found.caption]
    rows = blank_for_nan(charts[name].of(found).reshape(13, 13))
    return with_rank_headings(rows, charts[name].title) if has_header else rows


def _solved(table: PushTable, seed: int) -> PushRanges:
    return PushRanges.of(table, job_for(TableProblem(table, seed)).result())
