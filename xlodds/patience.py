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

    @classmethod
    def of(cls, seconds: float) -> "TooSlowError":
        return cls(
            f"This spot takes {duration(seconds)} or more on one core, which is too long for a "
            "cell. Save the workbook, run xlodds calc on it, and then recalculate everything "
            "(Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice)."
        )


@contextmanager
def in_a_window() -> Iterator[None]:
    token = _seconds.set(CELL_SECONDS)
    try:
        yield
    finally:
        _seconds.reset(token)


def seconds() -> float:
    return _seconds.get()


def duration(seconds: float) -> str:
    return f"{seconds:.0f} seconds" if seconds < 100 else f"{seconds / 60:,.0f} minutes"
