"""What a range holds on a board, and how it fares on every flop."""

import re
from collections.abc import Sequence
from typing import Annotated, cast

from xlodds.errors import UnreadableError
from xlodds.poker.flops import TEXTURES
from xlodds.poker.games import HOLDEM
from xlodds.poker.ranges import Range
from xlodds.sheet import readers
from xlodds.sheet.arguments import AnyRange, Board, Dead, OneRange, PlayedGame, Text
from xlodds.sheet.cells import as_text, cells_of, holds_nothing
from xlodds.sheet.columns import Columns, Rows
from xlodds.sheet.descriptions import Games
from xlodds.sheet.parameters import Reader
from xlodds.sheet.registry import worksheet_function
from xlodds.study import range_hits
from xlodds.study.flop_report import FlopReport, flop_report

DealtBoard = Annotated[Board, "Three to five board cards, such as Ks9h4h, in one cell or several."]
Listed = Annotated[str, Reader(lambda block: ",".join(readers.card_texts(block)))]
Classes = Annotated[
    Listed,
    "The hand classes to keep, such as top pair+, flush draw:0.5, in one cell or several.",
]

HITS = Columns(range_hits.RangeHits.COLUMNS)
CATEGORIES = Columns(range_hits.FinalHands.COLUMNS)
FLOPS = Columns(FlopReport.COLUMNS)
FLOPS_HELP = (
    "The columns to show: flop, chance and equity (default), hero and villain, or all. Without by, "
    "texture adds high card, pairing, suits and connectedness. Add the word header for titles."
)


@worksheet_function('=FLOPREPORT("QQ+,AKs", "JTs,99", "suits")')
def flopreport(
    hero: Annotated[OneRange, "Hero's hand or range."],
    villain: Annotated[OneRange, "The villain's hand or range."],
    by: Annotated[
        Listed,
        'Group the flops by "high card", "pairing", "suits" or "connectedness", or by two of them, '
        'as in "high card, suits".',
    ] = "",
    classes: Annotated[
        Classes, "A filter, such as top pair+, to see how often each range hits."
    ] = "",
    show: Annotated[Text, FLOPS, FLOPS_HELP] = "",
    sort: Annotated[Text, 'A column to sort by, highest first, such as "equity".'] = "",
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
    return columns.table(flop_report(hero, villain, by, classes, sort))


@worksheet_function('=RANGEHITS("77+,ATs+,KQs,QJs,AQo+", "Ks9h4h")')
def rangehits(
    range_: AnyRange,
    board: Annotated[
        Board, "Three to five board cards. Blank averages over all flops, except in Omaha."
    ],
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
    game: PlayedGame = HOLDEM,
) -> Rows:
    """Shows how a range hits a board, or the average flop. Each hand class gets a row: {columns}.

    Every hand is in exactly one made-hand class, so their shares sum to 1: in hold'em they are
    the first fourteen rows. The draws follow, and may overlap. Only what the hole cards add to the
    board counts. With `classes`, you get a row for each of your filters instead. Omaha has
    [classes of its own](games.md#hand-classes).
    """
    columns = HITS.pick(show)
    hits = range_hits.range_hits(range_, board, dead, classes, game)
    by_class = dict(zip(hits.combos, columns.records(hits), strict=True))
    return columns.rows(map(by_class.get, classes if any(classes) else by_class))


@worksheet_function(
    '=RANGEFILTER("77+,ATs+,KQs,AQo+", "Ks9h4h", "top pair+, flush draw:0.5")',
    games=Games.HOLDEM_AND_SHORT_DECK,
)
def rangefilter(
    range_: AnyRange,
    board: DealtBoard,
    classes: Classes,
    game: Annotated[
        PlayedGame, 'The game: "holdem" (default), "short-deck" or "short-deck-trips".'
    ] = HOLDEM,
) -> str:
    """The part of a range that is in the hand classes that you name, such as top pair+.

    The classes are those of RANGEHITS. `+` means "or better", `&` asks for both, `not` takes the
    opposite, and `:0.5` keeps half. [Studying a hand](study.md#hand-classes) lists finer classes.
    If several terms match a hand, it keeps the largest of their weights.
    """
    return str(range_hits.range_filter(cast(Range, range_), board, classes, game))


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
