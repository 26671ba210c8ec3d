"""Answers a spreadsheet program's calls. No exception may end the process that serves them."""

import sys
import traceback
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from xlodds.sheet import FUNCTIONS, Block, Cell, ErrorValue, background, error_log

# A window's call may have to get the GIL back from the background many times.
SWITCH_SECONDS = 0.0005


class Reply(NamedTuple):
    cells: Block
    is_pending: bool = False


def reply_for(name: str, arguments: Sequence[Block], has_window: bool = True) -> Reply:
    """A function's result, or that of a command of the host's timer."""
    if name in _COMMANDS:
        return Reply([[_COMMANDS[name](_background())]])
    window = background.Window(_background())
    with background.asked_by(window if has_window else None):
        return Reply(cells_for(name, arguments), window.is_pending)


def cells_for(name: str, arguments: Sequence[Block]) -> Block:
    """The function's result. Any failure gives an error value, and its cause is logged."""
    if name not in FUNCTIONS:
        cause = "The add-in was made by another version of xlodds: run `xlodds install`."
        error_log.record(name, arguments, [cause])
        return [[ErrorValue.NAME]]
    try:
        return FUNCTIONS[name](*arguments).cells
    except Exception as bug:
        cause = "".join(traceback.format_exception_only(bug)).strip()
        error_log.record(name, arguments, [f"A bug in xlodds, not in your input: {cause}"])
        return [[ErrorValue.VALUE]]


_COMMANDS: dict[str, Callable[[background.Background], Cell]] = {
    "status": background.Background.status,
    "is_update_due": background.Background.is_update_due,
    "mark": background.Background.mark,
    "sweep": background.Background.sweep,
}


@cache
def _background() -> background.Background:
    sys.setswitchinterval(SWITCH_SECONDS)
    return background.Background()
