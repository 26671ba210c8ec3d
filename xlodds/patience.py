"""Who is waiting for long work. By default it is someone who waits for as long as it takes."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol

from xlodds.errors import OddsError


class Solve(Protocol):
    """What a caller sees of a job."""

    @property
    def is_solved(self) -> bool: ...

    def estimate(self, enough: float = math.inf) -> float: ...


class Interrupted(Exception):  # noqa: N818
    """The caller has stopped waiting. It says nothing about the input, so it is no `OddsError`."""


class NotYetError(OddsError):
    """An answer that is still to come: `#N/A` in a cell. Its message starts with "Solving"."""


class Caller:
    threads: int | None = None  # for work that names no number. None is every core
    advice = ""  # on how to make the solve in hand quicker

    def wait_for(self, solve: Solve) -> None:
        """Called before a solve and between its steps. An exception stops it."""


class WhileWaiting(Caller):
    """For the threads that work for a caller. Once he has left, as on Ctrl+C, their solves stop."""

    def __init__(self, caller: Caller) -> None:
        self._caller, self.threads, self.has_left = caller, caller.threads, False

    def wait_for(self, solve: Solve) -> None:
        if self.has_left:
            raise Interrupted
        self._caller.wait_for(solve)


_caller: ContextVar[Caller | None] = ContextVar("caller", default=None)


@contextmanager
def called_by(caller: Caller) -> Iterator[None]:
    token = _caller.set(caller)
    try:
        yield
    finally:
        _caller.reset(token)


def work_for(caller: Caller) -> None:
    """For the rest of this thread's life."""
    _caller.set(caller)


def caller() -> Caller:
    return _caller.get() or Caller()


def duration(seconds: float) -> str:
    return f"{seconds:.0f} seconds" if seconds < 100 else f"{seconds / 60:,.0f} minutes"
