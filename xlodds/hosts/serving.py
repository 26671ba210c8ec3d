"""Answers a spreadsheet program's calls. No exception may end the process that serves them."""

import traceback
from collections.abc import Sequence

from xlodds import patience
from xlodds.sheet import FUNCTIONS, Block, ErrorValue, error_log


def cells_for(name: str, arguments: Sequence[Block]) -> Block:
    """The function's result. Any failure gives an error value, and its cause is logged."""
    if name not in FUNCTIONS:
        cause = "The add-in was made by another version of xlodds: run `xlodds install`."
        error_log.record(name, arguments, [cause])
        return [[ErrorValue.NAME]]
    try:
        with patience.in_a_window():
            return FUNCTIONS[name](*arguments).cells
    except Exception as bug:
        cause = "".join(traceback.format_exception_only(bug)).strip()
        error_log.record(name, arguments, [f"A bug in xlodds, not in your input: {cause}"])
        return [[ErrorValue.VALUE]]
