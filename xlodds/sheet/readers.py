"""Cells into text, numbers and truth values, undoing what a spreadsheet does to typed text."""

import math

from xlodds import limits
from xlodds.containers import is_blank
from xlodds.errors import LimitError, UnreadableError, quoted
from xlodds.poker.amounts import Amount
from xlodds.poker.typed_text import plain, read_flag, read_number
from xlodds.sheet.cells import (
    Block,
    Cell,
    as_text,
    cells_of,
    filled_cells,
    holds_nothing,
    shape_text,
)


def card_texts(block: Block) -> list[str]:
    return [as_text(cell) for cell in cells_of(block) if not holds_nothing(cell)]


def one_cell(block: Block) -> Cell:
    filled = filled_cells(block)
    if len(filled) > 1:
        raise UnreadableError(f"Give one value, not {len(filled):,} cells.")
    return filled[0] if filled else None


def text(block: Block) -> str:
    cell = one_cell(block)
    return "" if cell is None or holds_nothing(cell) else plain(as_text(cell))


def number(block: Block) -> float:
    """A blank is 0, as everywhere in a spreadsheet."""
    return number_in(one_cell(block)) or 0.0


def count(block: Block) -> int:
    value = number(block)
    if value != int(value):
        raise LimitError(f"{value:g} is not a whole number.")
    return int(value)


def line(block: Block) -> list[Amount]:
    """One column or one row of numbers and texts, for a reader that knows their units."""
    if len(block) > 1 and len(block[0]) > 1:
        raise UnreadableError(f"Give one column or one row, not {shape_text(block)}.")
    return list(map(amount_in, cells_of(block)))


def amounts(block: Block) -> list[Amount]:
    """Like `line`, but text such as 500,300 in one cell is refused."""
    listed = line(block)
    if len(listed) == 1 and "," in str(cell := block[0][0]):
        raise UnreadableError(
            f"{quoted(cell)} may be a list or one number: give each amount a cell, with no comma."
        )
    return listed


def amount_in(cell: Cell) -> Amount:
    return cell if isinstance(cell, str) and not is_blank(cell) else number_in(cell)


def number_in(cell: Cell) -> float | None:
    """A number, also where a cell formatted as text holds it."""
    if cell is None or is_blank(cell):
        return None
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        value = float(cell)
    else:
        value = read_number(as_text(cell))
    if not math.isfinite(value):
        raise LimitError(f"{quoted(cell)} is too large a number.")
    return value


def flag(block: Block) -> bool:
    return read_flag(one_cell(block))


def trial_count(block: Block) -> int | None:
    """None asks for the default."""
    count = number(block)
    return limits.checked_trials(count) if count else None
