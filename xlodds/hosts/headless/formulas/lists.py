"""Functions that pick, order, join and count in arrays, which formualizer gets wrong."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from xlodds.hosts.headless.contents import Rows
from xlodds.hosts.headless.formulas import arrays
from xlodds.hosts.headless.formulas.arrays import Operand
from xlodds.sheet.cells import Cell, ErrorCellError, ErrorValue, cells_of

_KINDS_IN_ORDER = (float, str, bool, ErrorValue)


def _filter(source: Operand, include: Operand, if_empty: Operand = None, /) -> Operand:
    turn = _turn_for(source, include)
    pairs = zip(turn(arrays.as_rows(source)), cells_of(arrays.as_rows(include)), strict=True)
    if kept := [row for row, wanted in pairs if arrays.as_truth(wanted)]:
        return arrays.as_operand(turn(kept))
    return ErrorValue.CALC if if_empty is None else if_empty


def _unique(source: Operand, by_column: Operand = None, only_once: Operand = None, /) -> Operand:
    turn = _turn(arrays.as_truth(arrays.first(by_column)))
    alike: dict[tuple[Any, ...], Rows] = defaultdict(list)
    for row in turn(arrays.as_rows(source)):
        alike[tuple(map(_rank, row))].append(row)
    drops_repeats = arrays.as_truth(arrays.first(only_once))
    kept = [rows[0] for rows in alike.values() if len(rows) == 1 or not drops_repeats]
    return arrays.as_operand(turn(kept)) if kept else ErrorValue.CALC


def _sort_by(source: Operand, by: Operand, /, *rest: Operand) -> Operand:
    """After `source` come pairs: the keys, then 1 or -1. Blank keys go last either way."""
    turn = _turn_for(source, by)
    rows, given = turn(arrays.as_rows(source)), [by, *rest, None]
    order = list(range(len(rows)))
    for line, way in reversed(list(zip(given[::2], given[1::2], strict=False))):
        sign = 1 if way is None else arrays.as_number(arrays.first(way))
        if abs(sign) != 1 or arrays.shape(line) != arrays.shape(by):
            return ErrorValue.VALUE
        keys = list(cells_of(arrays.as_rows(line)))
        order.sort(key=list(map(_rank, keys)).__getitem__, reverse=sign < 0)
        order.sort(key=[key is None for key in keys].__getitem__)
    return arrays.as_operand(turn([rows[position] for position in order]))


def _stacking(is_sideways: bool) -> Callable[..., Operand]:
    def stack(first: Operand, /, *others: Operand) -> Operand:
        """Narrower arrays are padded with #N/A."""
        turn = _turn(is_sideways)
        rows = [row for block in (first, *others) for row in turn(arrays.as_rows(block))]
        width = max(map(len, rows))
        arrays.check_size(width * len(rows))
        missing: list[Cell] = [ErrorValue.NA] * width
        return arrays.as_operand(turn([(row + missing)[:width] for row in rows]))

    return stack


def _frequency(data: Operand, bins: Operand, /) -> Operand:
    """Bins may come in any order. Of two that are equal, the first takes the count."""
    tops = _numbers(bins) or [0.0]
    rising = sorted(set(tops))
    counts = Counter(bisect_left(rising, number) for number in _numbers(data))
    return [[float(counts.pop(bisect_left(rising, top), 0))] for top in (*tops, math.inf)]


def _of_whole_numbers(function: Callable[[int, int], int]) -> Callable[..., Operand]:
    def apply(first: Operand, /, *others: Operand) -> Operand:
        cells = (cell for each in (first, *others) for cell in cells_of(arrays.as_rows(each)))
        numbers = [arrays.as_integer(cell) for cell in cells if cell is not None] or [0]
        result = numbers[0]
        for number in numbers:
            if number < 0 or (result := function(result, number)) >= 2**53:
                return ErrorValue.NUM
        return float(result)

    return apply


def _numbers(operand: Operand) -> list[float]:
    cells = cells_of(arrays.as_rows(operand))
    return [arrays.as_number(cell) for cell in cells if isinstance(cell, float | ErrorValue)]


def _turn(is_sideways: bool) -> Callable[[Rows], Rows]:
    """What makes rows of the lines to work on, and then puts them back."""
    return (lambda rows: list(map(list, zip(*rows, strict=True)))) if is_sideways else list


def _turn_for(source: Operand, line: Operand) -> Callable[[Rows], Rows]:
    """A column beside `source` speaks of its rows, and a row of its columns."""
    height, width = arrays.shape(source)
    if arrays.shape(line) in ((height, 1), (1, width)):
        return _turn(arrays.shape(line) != (height, 1))
    raise ErrorCellError(line if isinstance(line, ErrorValue) else ErrorValue.VALUE)


def _rank(cell: Cell) -> tuple[int, Any]:
    if cell is None:
        return len(_KINDS_IN_ORDER), ""
    key = str(cell).lower() if isinstance(cell, str | ErrorValue) else cell
    return _KINDS_IN_ORDER.index(type(cell)), key


LISTS: dict[str, Callable[..., Operand]] = {
    "FILTER": _filter,
    "UNIQUE": _unique,
    "SORTBY": _sort_by,
    "FREQUENCY": _frequency,
    "GCD": _of_whole_numbers(math.gcd),
    "LCM": _of_whole_numbers(math.lcm),
    "HSTACK": _stacking(is_sideways=True),
    "VSTACK": _stacking(is_sideways=False),
}
