"""The latest errors in words, since an error value has no room for its cause."""

import threading
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from xlodds.containers import is_blank
from xlodds.display import Column
from xlodds.errors import quoted
from xlodds.sheet.cells import Block, cells_of

KEPT = 20


class LoggedError(NamedTuple):
    function: str
    inputs: str
    cause: str


class ErrorList(NamedTuple):
    errors: list[LoggedError]


COLUMNS = tuple(Column(field.capitalize(), f"errors.{field}") for field in LoggedError._fields)

_log: list[LoggedError] = []
_lock = threading.Lock()


def described(function: str, arguments: Sequence[Block], causes: Sequence[str]) -> ErrorList:
    """The errors of one call."""
    sketches = list(map(_sketch, arguments))
    while sketches and sketches[-1] == quoted(""):
        sketches.pop()
    return ErrorList([LoggedError(function, ", ".join(sketches), cause) for cause in causes])


def record(function: str, arguments: Sequence[Block], causes: Sequence[str]) -> None:
    if causes:
        errors = described(function, arguments, causes[:KEPT]).errors
        with _lock:
            _log[:] = list(dict.fromkeys(errors + _log))[:KEPT]


def latest() -> ErrorList:
    """Newest first, each once."""
    with _lock:
        return ErrorList(list(_log))


def _sketch(block: Block) -> str:
    filled = (cell for cell in cells_of(block) if not is_blank(cell))
    texts = (f"{cell:.12g}" if isinstance(cell, float) else str(cell) for cell in filled)
    return quoted("; ".join(islice(texts, 20)))
