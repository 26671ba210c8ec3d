"""Converts Excel's values, as COM delivers them, to cells and back."""

from datetime import datetime, timedelta
from decimal import Decimal

from xlodds.sheet import Block, Cell, ErrorValue
from xlodds.sheet.cells import cells_of

ERROR_NUMBERS = {  # as VBA's CVErr takes them
    ErrorValue.NULL: 2000,
    ErrorValue.DIV0: 2007,
    ErrorValue.VALUE: 2015,
    ErrorValue.REF: 2023,
    ErrorValue.NAME: 2029,
    ErrorValue.NUM: 2036,
    ErrorValue.NA: 2042,
    ErrorValue.SPILL: 2045,
    ErrorValue.CALC: 2050,
}
ERRORS = {number: error for error, number in ERROR_NUMBERS.items()}

# An error arrives as an int: its number added to this one, which is 0x800A0000 as a signed int.
ERROR_BASE = -2146828288
OMITTED = -2147352572

SHEET_ROWS = 1_048_576
DAY_ZERO = datetime(1899, 12, 30)


def as_block(argument: object) -> Block:
    if not isinstance(argument, tuple):
        return [[_as_cell(argument)]]
    # An array constant of one row has one dimension.
    rows = list(argument) if argument and isinstance(argument[0], tuple) else [argument]
    if len(rows) == SHEET_ROWS:  # whole columns, which only our own add-in trims before sending
        while len(rows) > 1 and all(value in (None, "") for value in rows[-1]):
            rows.pop()
    return [[_as_cell(value) for value in row] for row in rows]


def as_reply(cells: Block, is_pending: bool = False) -> list[object]:
    """Height, width, then each cell, for `CellsFrom` in vba/. A cell that is an int is an error.

    A pending reply has one item more.
    """
    values = (
        ERROR_NUMBERS[cell] if isinstance(cell, ErrorValue) else cell for cell in cells_of(cells)
    )
    return [len(cells), len(cells[0]), *values, *["pending"] * is_pending]


def _as_cell(value: object) -> Cell:
    match value:
        case None | str() | bool() | float():
            return value
        case int() if value == OMITTED:
            return None
        case int() if 0 <= value - ERROR_BASE <= 0xFFFF:
            return ERRORS.get(value - ERROR_BASE, ErrorValue.VALUE)
        case int() | Decimal():
            return float(value)
        case datetime():
            return (value.replace(tzinfo=None) - DAY_ZERO) / timedelta(days=1)
    return ErrorValue.VALUE
