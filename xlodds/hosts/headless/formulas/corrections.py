"""Where one of formualizer's functions and Excel's differ: Excel's answer, or a refusal."""

import math
import re
from bisect import bisect_left, bisect_right
from decimal import Decimal

from xlodds.errors import quoted
from xlodds.hosts.headless.addresses import Area
from xlodds.hosts.headless.contents import Contents, Rows
from xlodds.hosts.headless.errors import UncomputableError
from xlodds.hosts.headless.formulas import arrays
from xlodds.hosts.headless.formulas.arrays import Operand, Value
from xlodds.hosts.headless.formulas.library import Library
from xlodds.hosts.headless.formulas.lookups import LOOKUPS, nearest_match, read
from xlodds.hosts.headless.formulas.signatures import LIST_ARGUMENTS
from xlodds.limits import MOST_CHARACTERS
from xlodds.sheet.cells import Cell, ErrorValue

_READS_TEXT = "CONCAT CONCATENATE EXACT LEFT LEN MID RIGHT SUBSTITUTE TEXTJOIN TRIM"
_CONDITIONAL = "AVERAGEIF AVERAGEIFS COUNTIF COUNTIFS MAXIFS MINIFS SUMIF SUMIFS"
_NEEDS_ONE_SHAPE = "AVERAGEIFS COUNTIFS MAXIFS MINIFS SUMIFS SUMPRODUCT"
_PERCENT_TEST = re.compile(r"([<>=]*) *(-?[0-9]*\.?[0-9]+) *%")
_FRACTION_EXPONENT_OR_CONDITION = re.compile(r"[#?] */|/ *[#?]|[0#][eE][+-]|\[[<>=]")


def to_15_digits(cell: Cell) -> Cell:
    """A spreadsheet compares and prints 15 digits, so that 0.1 + 0.2 equals 0.3."""
    return float(f"{cell:.15g}") if isinstance(cell, float) and abs(cell) < 1e308 else cell


def corrected_call(library: Library, name: str, values: list[Value], omitted: list[int]) -> Operand:
    contents = library.contents
    if name in _READS_TEXT.split():
        values = [arrays.mapped(to_15_digits, read(contents, each)) for each in values]
    if name in _CONDITIONAL.split():
        values = list(map(_without_percent, values))
    if name in _NEEDS_ONE_SHAPE.split():
        lists = (each for n, each in enumerate(values) if n in LIST_ARGUMENTS[name])
        if len(set(map(arrays.shape, lists))) > 1:
            return ErrorValue.VALUE
    if name in LOOKUPS and (found := nearest_match(contents, name, values, omitted)):
        return arrays.as_operand(found)
    match name, values:
        case "SEQUENCE", _:  # the engine ends the whole program if it runs out of memory
            sides = (each for each in values[:2] if not isinstance(each, list | Area))
            arrays.check_size(math.prod(arrays.as_number(side) or 1 for side in sides))
        case "HSTACK" | "VSTACK", [_, *_]:
            return _stacked(contents, values, is_sideways=name == "HSTACK")
        case "TAKE", [source, *counts] if omitted and len(counts) <= 2:
            everything = enumerate(zip(counts, arrays.shape(source), strict=False), 1)
            counts = [float(all_) if n in omitted else count for n, (count, all_) in everything]
            return library.call(name, [source, *counts])
        case "SUMIF" | "AVERAGEIF", [tested, test, *rest]:
            summed = tested if not rest or 2 in omitted else rest[0]
            if error := _error_among_chosen(library, summed, [tested, test]):
                return error
        case "SUMIFS" | "AVERAGEIFS" | "MAXIFS" | "MINIFS", [summed, *tests]:
            if error := _error_among_chosen(library, summed, tests):
                return error
        case "FLOOR" | "CEILING", [float(number), float(step)] if step > 0:
            if f"{number / step:.15g}".lstrip("-").isdigit():
                return number
        case "UPPER" | "LOWER", [str(text)]:
            return text.upper() if name == "UPPER" else text.lower()
        case "SUBSTITUTE", [str(text), str(old), str(new)] if old:
            if text.count(old) * len(new) > MOST_CHARACTERS:
                return ErrorValue.VALUE
        case "TEXT", [_, str(pattern)] if _FRACTION_EXPONENT_OR_CONDITION.search(pattern):
            raise UncomputableError(f"The format {quoted(pattern)} needs a spreadsheet program.")
        case "SUBTOTAL", _ if any(_has_skipped_rows(contents, each) for each in values):
            raise UncomputableError(
                "SUBTOTAL over hidden rows or other subtotals needs a spreadsheet program."
            )
    return library.call(name, values, omitted)


def _stacked(contents: Contents, values: list[Value], is_sideways: bool) -> Operand:
    """Narrower arrays are padded with #N/A."""
    shapes = [arrays.shape(each)[:: -1 if is_sideways else 1] for each in values]
    width = max(width for _, width in shapes)
    arrays.check_size(width * sum(height for height, _ in shapes))
    turn = _transposed if is_sideways else list
    missing: list[Cell] = [ErrorValue.NA] * width
    blocks = (turn(arrays.as_rows(read(contents, each))) for each in values)
    return arrays.as_operand(turn([(row + missing)[:width] for rows in blocks for row in rows]))


def _transposed(rows: Rows) -> Rows:
    return list(map(list, zip(*rows, strict=True)))


def _without_percent(test: Value) -> Value:
    if isinstance(test, str) and (match := _PERCENT_TEST.fullmatch(test)):
        return f"{match[1]}{Decimal(match[2]) / 100:f}"
    return test


def _error_among_chosen(library: Library, summed: Value, tests: list[Value]) -> ErrorValue | None:
    """formualizer leaves an error cell out of a conditional sum, which then looks right."""
    if not isinstance(summed, Area):
        return None
    for error in dict.fromkeys(each for _, each in library.contents.errors.within(summed)):
        rows = library.contents.values.rows(summed)
        marks: Rows = [[float(cell is error) for cell in row] for row in rows]
        if library.call("SUMIFS", [marks, *tests]) != 0:
            return error
    return None


def _has_skipped_rows(contents: Contents, area: Value) -> bool:
    if not isinstance(area, Area):
        return False
    hidden = contents.sheets[area.sheet].hidden_rows
    return bisect_left(hidden, area.top) < bisect_right(hidden, area.bottom) or any(
        "SUBTOTAL(" in formula.text.upper() for _, formula in contents.owners.within(area)
    )
