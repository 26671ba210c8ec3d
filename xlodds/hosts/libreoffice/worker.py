"""Calc's values to cells and back.

An error goes out as `{"error": Calc's code}`. None comes in: Calc stops such a call itself.
"""

import json
from itertools import zip_longest
from typing import Any

from xlodds.errors import OddsError
from xlodds.hosts.serving import cells_for
from xlodds.sheet import FUNCTIONS, Block, Cell, ErrorValue, Parameter

CODES = {
    ErrorValue.NULL: 521,
    ErrorValue.DIV0: 532,
    ErrorValue.VALUE: 519,
    ErrorValue.REF: 524,
    ErrorValue.NAME: 525,
    ErrorValue.NUM: 503,
    ErrorValue.NA: 32767,
}


def reply_to(request: bytes) -> str:
    name, *arguments = json.loads(request)
    parameters = FUNCTIONS[name].parameters[: len(arguments)] if name in FUNCTIONS else ()
    cells = cells_for(name, [_block(*pair) for pair in zip_longest(arguments, parameters)])
    return json.dumps([[_for_calc(cell) for cell in row] for row in cells])


def _block(argument: Any, parameter: Parameter | None) -> Block:
    if isinstance(argument, list):
        return [[_cell(value) for value in row] for row in argument]
    if argument == 0 and parameter and _zero_is_blank(parameter):
        return [[None]]
    return [[_cell(argument)]]


def _zero_is_blank(parameter: Parameter) -> bool:
    """Calc hands over a single blank cell as 0. Only an argument that may be 0 takes it so."""
    try:
        return parameter.optional and parameter.read([[0.0]]) not in (0, [0])
    except OddsError:
        return parameter.optional


def _cell(value: Cell) -> Cell:
    return None if value == "" else value


def _for_calc(cell: Cell) -> object:
    if isinstance(cell, ErrorValue):
        return {"error": CODES[cell]}
    if isinstance(cell, bool):
        return float(cell)
    return "" if cell is None else cell
