"""How long a caller can wait. A spreadsheet's window is frozen until its cell has an answer."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from xlodds.errors import LimitError

CELL_SECONDS = 30  # of estimated work on one core

_seconds = ContextVar("patience", default=math.inf)


class TooSlowError(LimitError):
    """Work that has no limit without a window."""


@contextmanager
def in_a_window() -> Iterator[None]:
    token = _seconds.set(CELL_SECONDS)
    try:
        yield
    finally:
        _seconds.reset(token)


def seconds() -> float:
    return _seconds.get()
