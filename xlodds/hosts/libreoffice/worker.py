"""Converts Calc's values to cells and back.

An error goes out as `{"error": Calc's code}`. None comes in: Calc stops such a call itself.
"""

import json
from functools import cache
from typing import Any

import psutil

from xlodds.hosts.serving import reply_for
from xlodds.sheet import Block, Cell, ErrorValue

ERROR_CODES = {
    ErrorValue.NULL: 521,
    ErrorValue.DIV0: 532,
    ErrorValue.VALUE: 519,
    ErrorValue.REF: 524,
    ErrorValue.NAME: 525,
    ErrorValue.NUM: 503,
    ErrorValue.NA: 32767,
}


def reply_to(request: bytes) -> str:
    """A request is a name, arguments and whether the document is on show. A reply is rows, and
    whether they are pending.
    """
    name, arguments, is_on_show = json.loads(request)
    blocks = [_as_block(argument) for argument in arguments]
    cells, is_pending = reply_for(name, blocks, is_on_show and not _is_headless())
    return json.dumps([[[_for_calc(cell) for cell in row] for row in cells], is_pending])


@cache
def _is_headless() -> bool:
    """UNO does not tell. On Windows, a launcher stands between LibreOffice and this Python."""
    try:
        parents = psutil.Process().parents()[:2]
        return any(word.lstrip("-") == "headless" for each in parents for word in each.cmdline())
    except psutil.Error:
        return False


def _as_block(argument: Any) -> Block:
    """A blank in a block comes as "". A single blank cell comes as 0, which functions allow for."""
    rows = argument if isinstance(argument, list) else [[argument]]
    return [[None if value == "" else value for value in row] for row in rows]


def _for_calc(cell: Cell) -> object:
    if isinstance(cell, ErrorValue):
        return {"error": ERROR_CODES[cell]}
    if isinstance(cell, bool):
        return float(cell)
    return "" if cell is None else cell
