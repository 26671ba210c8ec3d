"""The one function that our add-in calls, and the xlwings COM server that delivers the call."""

import atexit
import sys
from collections.abc import Callable
from typing import Any

import xlwings

if sys.platform == "win32":
    # As Python ends, xlwings would kill any Excel without a window, and its unsaved work with it.
    atexit.unregister(xlwings._xlwindows.cleanup)


def serve(class_id: str) -> None:
    xlwings.serve(class_id)


def skip_conversions(function: Callable[..., Any], *parameters: str) -> Callable[..., Any]:
    """Turn off xlwings' conversions, which would turn an error cell into a blank."""
    for parameter in parameters:
        xlwings.arg(parameter, "raw")(function)
    xlwings.ret("raw")(function)
    return function


def answer(name: str, *arguments: object) -> list[list[object]]:
    """The reply for `TryCall` in vba/: a list, or a text that says why xlodds cannot load."""
    # Imported here, because the DLL does not pass on why a Python failed to start.
    try:
        from xlodds.hosts.excel.values import as_block, as_reply
        from xlodds.hosts.serving import reply_for
    except ImportError as error:
        return [[str(error)]]
    # A single row, because xlwings hands that to VBA as a plain list.
    return [as_reply(*reply_for(name, [as_block(argument) for argument in arguments]))]


skip_conversions(answer, "name", "*arguments")
