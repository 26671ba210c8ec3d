"""Calls of operators and built-in functions, with their arguments read as a spreadsheet does."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from xlodds.errors import quoted
from xlodds.hosts.headless.addresses import Area
from xlodds.hosts.headless.errors import UncomputableError
from xlodds.hosts.headless.formulas import arrays
from xlodds.hosts.headless.formulas.arrays import Operand, Value
from xlodds.hosts.headless.formulas.corrections import corrected_call, to_15_digits
from xlodds.hosts.headless.formulas.signatures import COMPARISONS, LIST_ARGUMENTS, UNSUPPORTED
from xlodds.hosts.headless.formulas.syntax import OMITTED, Node
from xlodds.sheet.cells import Cell

if TYPE_CHECKING:
    from xlodds.hosts.headless.formulas.interpreter import Scope

_COUNTS_BLANKS = ("COUNTBLANK", "COUNTIF", "COUNTIFS")


def operate(scope: "Scope", sign: str, arguments: Sequence[Node]) -> Operand:
    operands = list(map(scope.operand, arguments))
    if sign in COMPARISONS or sign == "&":
        operands = [arrays.mapped(to_15_digits, operand) for operand in operands]
    if sign in COMPARISONS:  # formualizer ignores the case of ASCII letters only
        operands = [arrays.mapped(_in_small_letters, operand) for operand in operands]
    if all(isinstance(operand, list) for operand in operands):
        operands = list(arrays.lined_up(operands))
    return scope.library.call(sign, operands)


def call_builtin(scope: "Scope", name: str, arguments: Sequence[Node]) -> Operand:
    if name in UNSUPPORTED or not re.fullmatch(r"[A-Z][A-Z0-9.]*", name):
        thing = "A union of ranges" if name == "," else f"The function {quoted(name)}"
        raise UncomputableError(f"{thing} needs a spreadsheet program.")
    lists = LIST_ARGUMENTS.get(name, ())
    omitted = [n for n, node in enumerate(arguments) if node == OMITTED]
    # An unlisted function may want a list, so it is never given one cell in place of a range.
    single = (scope if name in LIST_ARGUMENTS else replace(scope, intersects=False)).operand
    given = [scope.whole(node) if n in lists else single(node) for n, node in enumerate(arguments)]
    if name in ("SUMIF", "AVERAGEIF") and len(given) == 3:
        given[2] = _resized(given[2], given[0])
    passed = [scope.ready(each) if isinstance(each, Area) else each for each in given]
    spread = {n: each for n, each in enumerate(passed) if isinstance(each, list) and n not in lists}

    def call(*cells: Cell) -> Operand:
        chosen = dict(zip(spread, cells, strict=True))
        values = [chosen.get(n, each) for n, each in enumerate(passed)]
        result = corrected_call(scope.library, name, values, omitted)
        if name in _COUNTS_BLANKS and isinstance(result, float) and given != passed:
            result += _blanks_cut_off(scope, name, given[0], values)
        return result

    def call_for_one(*cells: Cell) -> Cell:
        if name in LIST_ARGUMENTS and not isinstance(result := call(*cells), list):
            return result
        raise UncomputableError(f"The function {quoted(name)} is unknown, or takes no array here.")

    return arrays.each(call_for_one, list(spread.values())) if spread else call()


def _in_small_letters(cell: Cell) -> Cell:
    return cell.lower() if isinstance(cell, str) else cell


def _resized(summed: Value, tested: Value) -> Value:
    """SUMIF takes only the corner of the cells that it sums, and their shape from those tested."""
    if isinstance(summed, Area) and isinstance(tested, Area):
        area = summed.corner.area(tested.height, tested.width)
        return area if area.is_on_sheet else summed
    return summed


def _blanks_cut_off(scope: "Scope", name: str, whole: Value, values: list[Value]) -> float:
    """How many of the blanks below the used cells of a whole column the function would count."""
    if not isinstance(whole, Area) or not (cut := whole.size - math.prod(arrays.shape(values[0]))):
        return 0
    counted = scope.library.call(name, [None if isinstance(v, Area) else v for v in values])
    return cut * counted if isinstance(counted, float) else 0
