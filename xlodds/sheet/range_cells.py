"""Cells into ranges, in each of the ways that people lay them out."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar, cast

import numpy as np

from xlodds import limits
from xlodds.containers import is_blank
from xlodds.errors import OddsError, UnreadableError, quoted
from xlodds.poker.cards import Cards, cards_text, read_cards
from xlodds.poker.games import HOLDEM, OMAHA_SIZES, Game
from xlodds.poker.hands import COMBOS
from xlodds.poker.omaha.reader import read_weighted_terms
from xlodds.poker.range_parser import MAX_WEIGHT
from xlodds.poker.ranges import Range
from xlodds.poker.seats import Seat, read_hole_cards, read_range_in, read_seat
from xlodds.sheet.cells import Block, Cell, as_text, cells_of, holds_nothing, shape_text
from xlodds.sheet.charts import cell_weight, read_chart
from xlodds.sheet.readers import card_texts

Value = TypeVar("Value")

_DATES = range(30_000, 80_000)  # serial numbers of the years 1982 to 2119
_HANDS_BY_TEXT: dict[Cell, Cards] = {
    cards_text(cards): hand for hand in COMBOS for cards in (hand, hand[::-1])
}


def one_range(block: Block) -> Range:
    return cast(Range, range_in(block, HOLDEM))


def each_range(block: Block) -> list[Range]:
    """The range in each cell, unless the cells together are one range."""
    if whole := _chart_or_weighted_list(block, HOLDEM):
        return [cast(Range, whole)]
    _check_no_weights(block)
    return [one_range([[cell]]) for cell in cells_of(block)]


def range_in(block: Block, game: Game, read: Callable[[str, Game], Seat] = read_range_in) -> Seat:
    """A chart, hands beside weights, a card in each cell, or the union of the cells' ranges.

    Blank cells hold no hand.
    """
    if whole := _chart_or_weighted_list(block, game):
        return whole
    if _second_column_is(block, lambda number: number == 0):
        return read("none", game)
    _check_no_weights(block)
    filled = [cell for cell in cells_of(block) if not holds_nothing(cell)]
    if len(filled) > 1 and all(map(_is_one_card, filled)):
        return read(" ".join(card_texts(block)), game)
    texts = list(map(_range_text, filled))
    if len(texts) == 1 or game.is_omaha:
        return read(";".join(texts) or "none", game)
    return Range.union(cast(Range, read(text, game)) for text in texts)


def seat_in(block: Block, game: Game) -> Seat:
    return range_in(block, game, read_seat)


def seat_or_empty(block: Block, game: Game) -> Seat | None:
    return None if all(map(holds_nothing, cells_of(block))) else seat_in(block, game)


def seats(block: Block, game: Game) -> list[Seat | None]:
    """Like `opponents`, for one table. They are counted first, since reading one can take long."""
    return opponents(block, game, game.max_players)


def opponents(block: Block, game: Game, most: int = limits.MAX_ROWS) -> list[Seat | None]:
    """A hand or range for each player, and None for an empty seat."""
    if whole := _chart_or_weighted_list(block, game):
        return [whole]
    filled = sum(not all(map(holds_nothing, cells)) for cells in _player_cells(block))
    limits.at_most(most, filled, "players")
    return _by_player(block, game, seat_in)


def one_hand(block: Block, game: Game) -> Cards:
    return read_hole_cards(card_texts(block), game)


def hands(block: Block, game: Game) -> list[Cards | None]:
    if usual := _usual_hands(block, game):
        return usual
    return _by_player(block, game, one_hand)


def _usual_hands(block: Block, game: Game) -> list[Cards | None] | None:
    """A shortcut for a row or a column of hold'em hands that are all spelled like AhKh."""
    if game is not HOLDEM or (len(block) > 1 and len(block[0]) > 1):
        return None
    found = list(map(_HANDS_BY_TEXT.get, cells_of(block)))
    return found if all(found) else None


def player_text(block: Block) -> Iterator[str]:
    """The text of the one player in these cells, unless they are blank."""
    if texts := card_texts(block):
        yield (" " if all(map(_is_one_card, texts[1:])) else ";").join(texts)


def player_texts(block: Block) -> Iterator[str]:
    if _usual_hands(block, HOLDEM):
        yield from map(str, cells_of(block))
        return
    with suppress(UnreadableError):  # reading the cells will say what is wrong with their shape
        for cells in _player_cells(block):
            yield from player_text([cells])


def _chart_or_weighted_list(block: Block, game: Game) -> Seat | None:
    chart = read_chart(block)
    if chart and game.is_omaha:
        raise UnreadableError(f"A 13 × 13 chart holds two-card hands, not {game.name} hands.")
    return chart or _weighted_list(block, game)


def _weighted_list(block: Block, game: Game) -> Seat | None:
    """Two columns: hands, and their weights. As in text, the last weight of a hand counts."""
    if len(block) < 2 or len(block[0]) != 2 or not any(_is_weight(row[1]) for row in block):
        return None
    rows = []
    for number, (hands, cell) in enumerate(block, 1):
        weight = None if is_blank(cell) else cell_weight(cell)
        if holds_nothing(hands) and not weight:
            continue
        if number == 1 and weight is None and _is_heading(hands, game):
            continue
        if weight is None or not 0 <= weight <= MAX_WEIGHT or holds_nothing(hands):
            raise UnreadableError(
                f"row {number}: a list of hands beside weights needs a hand, and a weight from 0 "
                "to 1, on every row."
            )
        rows.append((_range_text(hands), min(weight, 1)))
    if game.is_omaha:
        return read_weighted_terms(rows, game)
    weights = np.zeros(len(COMBOS))
    for text, weight in rows:
        held = cast(Range, read_range_in(text, game))
        weights[held.combos] = held.weights[held.combos] * weight
    return Range(weights)


def _check_no_weights(block: Block) -> None:
    """In a union, a weight such as 1 would be read as the best 100% of hands."""
    match block:
        case [[str(hands), int() | float() as weight]] if 0 < weight <= 1 and hands.strip():
            raise UnreadableError(
                f"{weight:g} beside {quoted(hands)} could be its weight or the best hands: "
                f"write {hands}:{weight:g} or {hands}; {weight:.1%} in one cell."
            )
    if _second_column_is(block, lambda number: 1 < number <= 100) and not _second_column_is(
        block,
        lambda number: number % 11 == 0,  # pocket pairs
    ):
        raise UnreadableError(
            "The numbers beside these hands could be weights or more hands: write a weight as "
            "0.75 or 75%, and a hand as 75s or 75o."
        )
    if len(block) > 1 and len(block[0]) > 1:
        for cell in filter(_is_weight, cells_of(block)):
            raise UnreadableError(
                f"{quoted(cell)} looks like a weight, but a chart is 13 × 13, not "
                f"{len(block):,} × {len(block[0]):,}. Select just the chart, or list hands in one "
                "column and their weights in the next."
            )


def _second_column_is(block: Block, test: Callable[[float], bool]) -> bool:
    """Whether there are two columns, with a number that passes beside every piece of text."""
    rows = [row for row in block if not holds_nothing(row[0])]
    return (len(rows) > 1 and len(rows[0]) == 2) and all(
        isinstance(hands, str) and isinstance(number, int | float) and test(number)
        for hands, number in rows
    )


def _is_weight(cell: Cell) -> bool:
    return 0 < (cell_weight(cell) or 0) <= MAX_WEIGHT


def _is_heading(cell: Cell, game: Game) -> bool:
    with suppress(OddsError):
        read_range_in(as_text(cell), game)
        return False
    return True


def _by_player(
    block: Block, game: Game, read: Callable[[Block, Game], Value]
) -> list[Value | None]:
    known: dict[str, Value] = {}  # a long list repeats itself, and a range is 10 kB
    players: list[Value | None] = []
    for place, cells in enumerate(_player_cells(block), 1):
        try:
            if (key := repr(cells)) not in known and not all(map(holds_nothing, cells)):
                known[key] = read([cells], game)
        except OddsError as error:
            error.args = (f"seat {place}: {error.args[0]}",)
            raise
        players.append(known.get(key))
    return players


def _player_cells(block: Block) -> Sequence[Sequence[Cell]]:
    if len(block[0]) == 1:
        return block
    may_be_rows = len(block[0]) <= max(OMAHA_SIZES) and (
        len(block) > 1 or _is_one_card(block[0][0])
    )
    if may_be_rows and all(map(_is_one_player, block)):
        return block
    if len(block) == 1:
        return [[cell] for cell in block[0]]
    raise UnreadableError(
        f"Cannot tell the players apart in {shape_text(block)}: "
        "give each a row, with one cell (AhKh) or with a cell for each card (Ah, Kh)."
    )


def _is_one_player(row: Sequence[Cell]) -> bool:
    """Everything in the first cell, or a card in each cell that is filled."""
    filled = [cell for cell in row if not holds_nothing(cell)]
    return all(map(holds_nothing, row[1:])) or (len(filled) > 1 and all(map(_is_one_card, filled)))


def _is_one_card(cell: Cell) -> bool:
    with suppress(OddsError):
        return isinstance(cell, str) and len(read_cards(cell)) == 1
    return False


def _range_text(cell: Cell) -> str:
    """What was typed to give this cell: `15%` arrives as 0.15, and `55:0.5` may be a time."""
    if not isinstance(cell, int | float) or isinstance(cell, bool) or not math.isfinite(cell):
        return as_text(cell)
    if 0.0005 < cell <= 1 and abs(cell * 1000 - round(cell * 1000)) < 1e-9:
        return f"{round(cell * 1000) / 10}%"
    if cell == int(cell) and int(cell) not in _DATES and cell > 0:
        return as_text(cell)
    mishap = "a date" if int(cell) in _DATES else "a time or a number"
    raise UnreadableError(
        f"{cell:g} is not a range: the spreadsheet has probably turned the text into {mishap}. "
        "Format the cell as text and type it again."
    )
