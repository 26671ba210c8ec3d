"""Tournament push and fold: ranges and charts for a whole table."""

import re
from typing import Annotated

import numpy as np

from xlodds.errors import UnreadableError
from xlodds.poker.ranges import Range
from xlodds.sheet import range_cells, readers
from xlodds.sheet.arguments import NO_AMOUNTS, Number, Numbers, Seed, Text
from xlodds.sheet.cells import Block, cells_of, holds_nothing
from xlodds.sheet.columns import (
    Columns,
    Rows,
    grid_shown,
    titles_text,
    unless_empty,
    with_rank_headings,
)
from xlodds.sheet.parameters import Reader, Trait
from xlodds.sheet.registry import worksheet_function
from xlodds.solvers.jobs import job_for
from xlodds.solvers.tournament.fixed_rows import COLUMNS_WANTED, blaming_row
from xlodds.solvers.tournament.push_ranges import PushChart, PushRanges
from xlodds.solvers.tournament.reader import read_table
from xlodds.solvers.tournament.solution import TableProblem
from xlodds.solvers.tournament.table import PushTable

FixedRow = tuple[str, str, Range | None, float | None]


def _seat_names(block: Block) -> str:
    return ",".join(readers.text([[cell]]) for cell in cells_of(block))


def _fixed_rows(block: Block) -> list[FixedRow]:
    if len(block[0]) not in (3, 4):
        raise UnreadableError(COLUMNS_WANTED)
    rows = []
    for number, (seat, against, hands, *more) in enumerate(block, 1):
        with blaming_row(number):
            played = None if holds_nothing(hands) else range_cells.one_range([[hands]])
            raise_to = readers.number_in(more[0]) if more else None
            rows.append((_seat_names([[seat]]), _seat_names([[against]]), played, raise_to))
    return rows


def _other_stacks(block: Block) -> list[float | str | None]:
    return [cell if isinstance(cell, str) else readers.number_in(cell) for cell in cells_of(block)]


Stacks = Annotated[
    Numbers, "Each player's chips before posting, in order of action. The last two are the blinds."
]
Blinds = Annotated[
    Numbers,
    "The small blind, the big blind, and optionally each player's ante and a big-blind ante.",
]
Prizes = Annotated[
    Numbers, Trait.ZERO_IS_BLANK, "The prizes, from first place down. Blank means that chips count."
]
Bounties = Annotated[
    Numbers, "The cash for knocking out each seat, or one amount for all, in the prizes' unit."
]
Fixed = Annotated[
    list[FixedRow],
    Reader(_fixed_rows),
    Trait.HOLDS_HANDS,
    Trait.ZERO_IS_BLANK,
    "Rows of Seat, Against and Range. Those spots are played as given, and the rest adapt. "
    "An amount in a fourth column, Raise to, means that the seat has opened with that raise.",
]
Others = Annotated[
    list[float | str | None],
    Reader(_other_stacks),
    'The stacks at other tables, in cells or as text such as "18x25" for 18 stacks of 25.',
]
BountyPool = Annotated[
    Number, "In a progressive knockout, all the bounty money that is still to be won."
]

NOTHING_FIXED: list[FixedRow] = []
NO_OTHERS: list[float | str | None] = []

SPOTS = Columns(PushRanges.COLUMNS)
VALUES = Columns(PushRanges.VALUE_COLUMNS)
_VALUE = re.compile(r"\bvalues?\b", re.IGNORECASE)


@worksheet_function(
    '=PUSHRANGES({6;10;8}, {0.5,1}, {65;35}, "", "", "position against share")', in_background=True
)
def pushranges(
    stacks: Stacks,
    blinds: Blinds,
    prizes: Prizes = NO_AMOUNTS,
    bounties: Bounties = NO_AMOUNTS,
    fixed: Fixed = NOTHING_FIXED,
    show: Annotated[
        Text,
        f"Columns by name: {titles_text(SPOTS.declared).lower()}. "
        'Or "value" for each seat\'s equity. '
        "Add the word header for a row of titles.",
    ] = "",
    seed: Seed = 0,
    others: Others = NO_OTHERS,
    bounty_pool: BountyPool = 0,
) -> Rows:
    """Nash push and call ranges for a table of two to nine players, with ICM and bounties. It gives
    a row for each spot with up to two players already all in.

    Each player acts once, and goes all in or folds, also after a raise. A blank stack is an empty
    seat. `"value"` gives a row for each seat instead: its equity Before and After the hand, and the
    most that it could gain by a Deviation. With it you can also ask for seat, position, stderr or
    all. See [Tournaments](tournaments.md).
    """
    by_seat = bool(_VALUE.search(show))
    columns = (VALUES if by_seat else SPOTS).pick(_VALUE.sub("", show))
    found = _solved(read_table(stacks, blinds, prizes, bounties, fixed, others, bounty_pool), seed)
    if by_seat:
        return columns.rows(unless_empty(found.values, columns.records(found)))
    return columns.table(found)


@worksheet_function('=PUSHCHART({6;10;8}, {0.5,1}, "BB", "BTN", {65;35})', in_background=True)
def pushchart(
    stacks: Stacks,
    blinds: Blinds,
    seat: Annotated[Text, "Who is to act: a seat's number from 1, or a position such as BTN."],
    against: Annotated[
        str, Reader(_seat_names), 'Who is already all in, such as "1,3" or "CO". Blank is nobody.'
    ] = "",
    prizes: Prizes = NO_AMOUNTS,
    bounties: Bounties = NO_AMOUNTS,
    fixed: Fixed = NOTHING_FIXED,
    show: Annotated[
        Text,
        '"frequency" (default), "gain" over folding, or "stderr" for that gain\'s error. '
        "Add the word header for the ranks.",
    ] = "frequency",
    seed: Seed = 0,
    others: Others = NO_OTHERS,
    bounty_pool: BountyPool = 0,
) -> Rows:
    """One spot of the table that PUSHRANGES solves, as a 13 by 13 grid: how often each hand goes
    all in, or what that gains over folding.

    Gains are in the prizes' unit, or else in chips. They are blank where the player has no choice.
    Formulas about the same table share one solve.
    """
    charts = {column.title.lower(): column for column in PushChart.COLUMNS[1:]}
    name, has_header = grid_shown(show, list(charts), "chart")
    chart = charts[name]
    table = read_table(stacks, blinds, prizes, bounties, fixed, others, bounty_pool)
    table.spot(seat, against)  # refuses a wrong seat before the long solve
    grid = chart.of(_solved(table, seed).chart(seat, against)).reshape(13, 13)
    rows: Rows = [[None if np.isnan(cell) else cell for cell in row] for row in grid]
    return with_rank_headings(rows, chart.title) if has_header else rows


def _solved(table: PushTable, seed: int) -> PushRanges:
    return PushRanges.of(table, job_for(TableProblem(table, seed)).result())
