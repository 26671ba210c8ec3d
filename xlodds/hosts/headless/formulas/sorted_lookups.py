"""Look-ups in a sorted list, which formualizer gets wrong once the list has blanks or a heading."""

from collections.abc import Iterable
from typing import Any

from xlodds.hosts.headless.addresses import Area, Place
from xlodds.hosts.headless.contents import Contents
from xlodds.hosts.headless.formulas import arrays
from xlodds.hosts.headless.formulas.arrays import Value
from xlodds.sheet.cells import Cell, ErrorValue


def sorted_lookup(contents: Contents, name: str, values: list[Value]) -> tuple[Cell] | None:
    """The answer alone in a tuple, or None if the call asks for an exact match."""
    if len(values) < 2 or not isinstance(wanted := values[0], float | str | bool):
        return None
    table, options = values[1], values[2:]
    if isinstance(table, ErrorValue):
        return (table,)
    height, width = arrays.shape(table)
    if name == "LOOKUP":
        is_across = width > height
        position = _search(contents, wanted, table, is_across)
        if position is None:
            return (ErrorValue.NA,)
        if options:
            is_row = arrays.shape(options[0])[0] == 1
            return (_cell(contents, options[0], position, 0, is_row),)
        return (_cell(contents, table, position, min(height, width) - 1, is_across),)
    settings = [each for each in options if not isinstance(each, list | Area)]
    if name == "MATCH":
        if not (order := arrays.as_number(settings[0]) if settings else 1):
            return None
        position = _search(contents, wanted, table, height == 1, is_descending=order < 0)
        return (ErrorValue.NA if position is None or min(height, width) > 1 else position + 1.0,)
    if not settings or not all(map(arrays.as_truth, settings[1:])):
        return None
    if (line := arrays.as_integer(settings[0]) - 1) < 0:
        return (ErrorValue.VALUE,)
    position = _search(contents, wanted, table, is_across := name == "HLOOKUP")
    return (
        ErrorValue.NA if position is None else _cell(contents, table, position, line, is_across),
    )


def _search(
    contents: Contents, wanted: Cell, table: Value, is_across: bool, is_descending: bool = False
) -> int | None:
    """The last place in the first column or row that is not past `wanted`, among its own kind."""
    keys: Iterable[tuple[int, Cell]]
    if isinstance(table, Area):
        edge = table._replace(bottom=table.top) if is_across else table._replace(right=table.left)
        cells = contents.values.within(edge)
        keys = ((at.row - edge.top + at.column - edge.left, cell) for at, cell in cells)
    else:
        rows = arrays.as_rows(table)
        keys = enumerate(rows[0] if is_across else [row[0] for row in rows])
    alike = [(position, key) for position, key in keys if type(key) is type(wanted)]
    low, high, target = 0, len(alike), _comparable(wanted)
    while low < high:
        key = _comparable(alike[middle := (low + high - 1) // 2][1])
        is_past = key < target if is_descending else key > target
        low, high = (low, middle) if is_past else (middle + 1, high)
    return alike[low - 1][0] if low else None


def _comparable(cell: Cell) -> Any:
    return cell.casefold() if isinstance(cell, str) else cell


def _cell(contents: Contents, table: Value, position: int, line: int, is_across: bool) -> Cell:
    row, column = (line, position) if is_across else (position, line)
    height, width = arrays.shape(table)
    if row >= height or column >= width:
        return ErrorValue.REF
    if isinstance(table, Area):
        return contents.values.get(Place(table.sheet, table.top + row, table.left + column))
    return arrays.as_rows(table)[row][column]
