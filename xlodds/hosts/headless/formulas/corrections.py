"""Where one of formualizer's functions and Excel's differ: Excel's answer, or a refusal."""

import math
import re
from bisect import bisect_left, bisect_right

from xlodds.errors import quoted
from xlodds.hosts.headless.addresses import Area
from xlodds.hosts.headless.contents import Contents, Rows
from xlodds.hosts.headless.errors import UncomputableError
from xlodds.hosts.headless.formulas import arrays
from xlodds.hosts.headless.formulas.arrays import Operand, Value
from xlodds.hosts.headless.formulas.criteria import FIRST_TESTED, restated
from xlodds.hosts.headless.formulas.library import Library
from xlodds.hosts.headless.formulas.lists import LISTS
from xlodds.hosts.headless.formulas.lookups import LOOKUPS, nearest_match, read
from xlodds.hosts.headless.formulas.signatures import check_count
from xlodds.limits import MOST_CHARACTERS
from xlodds.sheet.cells import Cell, ErrorValue, cells_of

_TEXT_NAMES = """CONCAT CONCATENATE EXACT FIND LEFT LEN LOWER MID PROPER REPLACE REPT RIGHT SEARCH
    SUBSTITUTE TEXTJOIN TRIM UPPER"""
_DATE_NAMES = "DAY EDATE EOMONTH HOUR ISOWEEKNUM MINUTE MONTH SECOND WEEKDAY WEEKNUM YEAR"
_READS_15_DIGITS = frozenset(["INT", *_TEXT_NAMES.split()])
_READS_A_DATE = frozenset(_DATE_NAMES.split())
_TO_MULTIPLE = re.compile(r"(ISO\.)?(FLOOR|CEILING)(\.MATH|\.PRECISE)?")
_FRACTION_EXPONENT_OR_CONDITION = re.compile(r"[#?] */|/ *[#?]|[0#][eE][+-]|\[[<>=]")


def to_15_digits(cell: Cell) -> Cell:
    """A spreadsheet compares and prints 15 digits, so that 0.1 + 0.2 equals 0.3."""
    return float(f"{cell:.15g}") if isinstance(cell, float) and abs(cell) < 1e308 else cell


def corrected_call(library: Library, name: str, values: list[Value], omitted: list[int]) -> Operand:
    contents = library.contents
    if name in _READS_15_DIGITS:
        values = [arrays.mapped(to_15_digits, read(contents, each)) for each in values]
    if name in _READS_A_DATE and values and isinstance(values[0], str):
        values = [library.call("+", [values[0], 0.0]), *values[1:]]
    if name in FIRST_TESTED:
        return _conditional(library, name, values, omitted)
    if name in LISTS:
        check_count(name, LISTS[name], len(values))
        arrays.check_size(sum(math.prod(arrays.shape(each)) for each in values[1:]))
        return LISTS[name](*(read(contents, each) for each in values))
    if _TO_MULTIPLE.fullmatch(name) and 1 <= len(values) <= 3:
        cells = [1.0 if n == 1 and n in omitted else each for n, each in enumerate(values)]
        numbers = [library.call("+", [cell, 0.0]) for cell in (cells if "." in name else values)]
        return _to_multiple(name, *(arrays.as_number(arrays.first(each)) for each in numbers))
    if name in LOOKUPS and (found := nearest_match(contents, name, values, omitted)):
        return arrays.as_operand(found)
    match name, values:
        case "SEQUENCE", _:  # the engine ends the whole program if it runs out of memory
            sides = (each for each in values[:2] if not isinstance(each, list | Area))
            arrays.check_size(math.prod(arrays.as_number(side) or 1 for side in sides))
            return library.call(name, [1.0 if each is None else each for each in values])
        case "SUMPRODUCT", _:
            if len(set(map(arrays.shape, values))) > 1:
                return ErrorValue.VALUE
            values = [arrays.mapped(_as_factor, read(contents, each)) for each in values]
        case "COUNT", _:
            values = ["" if isinstance(each, ErrorValue) else each for each in values]
        case "CHOOSECOLS" | "CHOOSEROWS", [source, *chosen]:  # it takes numbers one by one
            blocks = (arrays.as_rows(read(contents, each)) for each in chosen)
            return library.call(name, [source, *(n for rows in blocks for n in cells_of(rows))])
        case "LOG", [number]:
            return library.call("LOG10", [number])
        case "BINOM.DIST" | "BINOMDIST", [float(wins), float(tries), 0 | 1 as chance, sums]:
            if 0 <= int(wins) <= int(tries):
                certain = int(tries) if chance else 0
                is_summed = arrays.as_truth(arrays.first(read(contents, sums)))
                return float(int(wins) == certain or (is_summed and wins > certain))
        case "TEXTJOIN", [between, _, *texts] if 1 in omitted:
            return library.call(name, [between, True, *texts])
        case "SEARCH", [str(wanted), str(text), *rest]:
            values = [wanted.lower(), text.lower(), *rest]
        case "TAKE", [source, *counts] if omitted and len(counts) <= 2:
            everything = enumerate(zip(counts, arrays.shape(source), strict=False), 1)
            counts = [float(all_) if n in omitted else count for n, (count, all_) in everything]
            return library.call(name, [source, *counts])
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


def _conditional(library: Library, name: str, values: list[Value], omitted: list[int]) -> Operand:
    if name in ("SUMIF", "AVERAGEIF") and len(values) in (2, 3):
        summed = values[2] if len(values) == 3 and 2 not in omitted else values[0]
        name, values = f"{name}S", [summed, *values[:2]]
    start = FIRST_TESTED[name]
    if len(values) < 2 or (len(values) - start) % 2:
        raise UncomputableError(f"{name} is not known with {len(values)} arguments.")
    if len(set(map(arrays.shape, [values[0], *values[start::2]]))) > 1:
        return ErrorValue.VALUE
    pairs = zip(values[start::2], values[start + 1 :: 2], strict=True)
    tests = [each for pair in pairs for each in restated(library.contents, *pair)]
    if start and (error := _error_among_chosen(library, values[0], tests)):
        return error
    return library.call(name, [*values[:start], *tests])


def _to_multiple(name: str, number: float, step: float = 1, mode: float = 0, /) -> Cell:
    """FLOOR, CEILING and their kin. The quotient has 15 digits, so 0.3 is a multiple of 0.1."""
    if not step:
        return ErrorValue.DIV0 if name == "FLOOR" and number else 0.0
    if "." in name:
        step = -abs(step) if mode and number < 0 else abs(step)
    if (step < 0 < number) or not math.isfinite(number / step):
        return ErrorValue.NUM
    whole = (math.floor if "FLOOR" in name else math.ceil)(float(f"{number / step:.15g}"))
    return to_15_digits(whole * step + 0.0)


def _as_factor(cell: Cell) -> Cell:
    if isinstance(cell, bool):
        raise UncomputableError(
            "In SUMPRODUCT, TRUE is 0 to Excel and 1 to LibreOffice. Put -- before the test."
        )
    return 0.0 if isinstance(cell, str) else cell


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
