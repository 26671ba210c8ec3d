"""What cells hold, in the same terms for every host."""

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import chain

from xlodds.containers import is_blank
from xlodds.errors import ImpossibleDealError, LimitError, OddsError
from xlodds.patience import NotYetError


class ErrorValue(Enum):
    NULL = "#NULL!"
    DIV0 = "#DIV/0!"
    VALUE = "#VALUE!"
    REF = "#REF!"
    NAME = "#NAME?"
    NUM = "#NUM!"
    NA = "#N/A"
    SPILL = "#SPILL!"
    CALC = "#CALC!"

    def __str__(self) -> str:
        return self.value


ERRORS_BY_TEXT = {error.value: error for error in ErrorValue}

Cell = float | str | bool | ErrorValue | None
"""None is a blank cell, and also an omitted argument."""

Block = Sequence[Sequence[Cell]]
"""Rows of equal length."""

BLANK: Block = [[None]]


class ErrorCellError(OddsError):
    """An input cell holds an error, which the result passes on."""

    def __init__(self, value: ErrorValue) -> None:
        super().__init__(f"An input cell holds {value}: fix that cell first.")
        self.value = value


def error_value(error: OddsError) -> ErrorValue:
    match error:
        case ErrorCellError():
            return error.value
        case ImpossibleDealError() | NotYetError():
            return ErrorValue.NA
        case LimitError():
            return ErrorValue.NUM
    return ErrorValue.VALUE


def cells_of(block: Block) -> Iterator[Cell]:
    return chain.from_iterable(block)


def filled_cells(block: Block) -> list[Cell]:
    return [cell for cell in cells_of(block) if not is_blank(cell)]


def holds_nothing(cell: Cell) -> bool:
    """Where cards are expected, 0 is a blank: it is what a reference to a blank cell gives."""
    return is_blank(cell) or (cell == 0 and not isinstance(cell, bool))


def as_text(cell: Cell) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def shape_text(block: Block) -> str:
    return f"a block of {len(block):,} rows and {len(block[0]):,} columns"


def pass_on_errors(block: Block) -> None:
    for cell in cells_of(block):
        if isinstance(cell, ErrorValue):
            raise ErrorCellError(cell)
