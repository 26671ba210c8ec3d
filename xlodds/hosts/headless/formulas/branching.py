"""Functions that compute only the arguments that they need."""

import math
import random
from collections.abc import Callable, Container
from typing import TYPE_CHECKING

from xlodds.hosts.headless.errors import UncomputableError
from xlodds.hosts.headless.formulas import arrays
from xlodds.hosts.headless.formulas.arrays import Value
from xlodds.hosts.headless.formulas.syntax import OMITTED, Constant, Node, Reference
from xlodds.sheet.cells import Cell, ErrorCellError, ErrorValue, cells_of

if TYPE_CHECKING:
    from xlodds.hosts.headless.formulas.interpreter import Scope

_FALSE = Constant(False)


def _if(scope: "Scope", test: Node, then: Node, otherwise: Node = _FALSE, /) -> Value:
    return _branch(scope, test, (otherwise, then), arrays.as_truth)


def _choose(scope: "Scope", number: Node, option: Node, /, *others: Node) -> Value:
    def index(cell: Cell) -> int:
        if not 1 <= arrays.as_integer(cell) <= 1 + len(others):
            raise ErrorCellError(ErrorValue.VALUE)
        return arrays.as_integer(cell) - 1

    return _branch(scope, number, (option, *others), index)


def _branch(
    scope: "Scope", test: Node, options: tuple[Node, ...], index: Callable[[Cell], int]
) -> Value:
    chosen = scope.operand(test)
    if not isinstance(chosen, list):
        option = options[index(chosen)]
        return 0.0 if option == OMITTED else scope.evaluate(option)
    operands = [chosen, *map(scope.operand, options)]
    return arrays.each(lambda cell, *cells: arrays.shown(cells[index(cell)]), operands)


def _catching(errors: Container[ErrorValue]) -> Callable[..., Value]:
    def is_caught(cell: Cell) -> bool:
        return isinstance(cell, ErrorValue) and cell in errors

    def catch(scope: "Scope", tried: Node, fallback: Node, /) -> Value:
        result = scope.operand(tried)
        if not any(map(is_caught, cells_of(arrays.as_rows(result)))):
            return result
        operands = [result, scope.operand(fallback)]
        return arrays.each(lambda cell, other: other if is_caught(cell) else cell, operands)

    return catch


def _let(scope: "Scope", name: Node, value: Node, body: Node, /, *rest: Node) -> Value:
    if not isinstance(name, Reference) or len(rest) % 2:
        raise UncomputableError("LET takes names and values in pairs, and then a formula.")
    inner = scope.with_variable(name.text, scope.whole(value))
    return _let(inner, body, *rest) if rest else inner.evaluate(body)


# formualizer would draw the same number every time, as it is always asked in the same cell.
def _rand(scope: "Scope", /) -> Value:
    return random.random()


def _randbetween(scope: "Scope", least: Node, most: Node, /) -> Value:
    def draw(*ends: Cell) -> Cell:
        low, high = map(arrays.as_number, ends)
        if not -(2**53) < low <= high < 2**53 or math.ceil(low) > high:
            return ErrorValue.NUM
        return float(random.randint(math.ceil(low), math.floor(high)))

    return arrays.each(draw, [scope.operand(least), scope.operand(most)])


FORMS: dict[str, Callable[..., Value]] = {
    "IF": _if,
    "CHOOSE": _choose,
    "IFERROR": _catching(set(ErrorValue)),
    "IFNA": _catching({ErrorValue.NA}),
    "LET": _let,
    "RAND": _rand,
    "RANDBETWEEN": _randbetween,
}
