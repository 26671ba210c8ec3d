"""Answers a window's slow calls on other threads, so that it never has to wait for long.

A call starts in the short lane. If it comes to a long solve, or has run for a while, it is
interrupted and set aside for the long lane, where it starts again: its finished jobs are kept.
So long solves take turns, and bad input, a river or a stored solve never queues behind one.

A host polls while any of its formulas is pending. When an update is due it calls `mark`,
recalculates those formulas, and calls `sweep`, which cancels the calls that none of them made.
"""

import math
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from xlodds import patience, progress
from xlodds.errors import LimitError
from xlodds.patience import Interrupted, NotYetError, Solve

Result = TypeVar("Result")

# All in seconds.
WAIT = 0.6  # by a window, for all the calls of one recalculation together
PAUSE = 0.3  # between two calls, which shows that they belong to different recalculations
SHORT_SOLVE = 1.0  # estimated, on every core
SHORT_CALL = 2.0
UPDATE_EVERY = 3.0
WORTH_ADVICE = 10.0

REST = 10  # an update with no news waits this many times as long as the last one took


class _Report(NamedTuple):
    time: float
    share_done: float


class _Call(patience.Caller):
    def __init__(self, compute: Callable[[], Any], lanes: "Background") -> None:
        self.compute, self.lanes = compute, lanes
        self.threads = lanes.threads
        self.outcome: Future[Any] = Future()
        self.first_try: Future[None] = Future()
        self.is_wanted = True
        self.is_marked = False
        self.is_awaited = False  # a formula has been told that it is pending
        self.solve: Solve | None = None  # the latest that it came to
        self.estimate = 0.0  # of that, in seconds on one core
        self.start()

    def start(self) -> None:
        self.started = time.monotonic()
        self.reports: tuple[_Report, _Report] | None = None  # the first and the latest

    def wait_for(self, solve: Solve) -> None:
        self.solve = solve
        self.lanes.check(self, solve)

    def note_progress(self, done: int, total: int) -> None:
        latest = _Report(time.monotonic(), done / max(total, 1))
        first = self.reports[0] if self.reports else latest
        self.reports = (first, latest) if done < total else None

    def seconds_left(self) -> float:
        """At the pace since the first report, which leaves out setting up, or else as estimated."""
        if not (reports := self.reports):
            return self.estimate / self.lanes.threads
        first, latest = reports
        spent, share = latest.time - first.time, latest.share_done - first.share_done
        is_telling = spent > SHORT_CALL and share > 0.02
        whole = spent / share if is_telling else self.estimate / self.lanes.threads
        return whole * (1 - latest.share_done)


class Background:
    def __init__(self) -> None:
        self.threads = max((os.cpu_count() or 1) - 1, 1)
        self._calls: dict[bytes, _Call] = {}
        self._short: deque[_Call] = deque()  # the first of each lane is the one that runs
        self._long: deque[_Call] = deque()
        self._changed = threading.Condition()
        self._has_news = False
        self._last_call = self._waits_until = -math.inf
        self._marked_at = self._last_update = time.monotonic() - UPDATE_EVERY
        for lane in self._short, self._long:
            threading.Thread(target=self._serve, args=(lane,), daemon=True).start()

    def result(self, key: bytes, compute: Callable[[], Result]) -> Result:
        """It raises `NotYetError`, unless the result comes within the window's wait."""
        if (now := time.monotonic()) > self._last_call + PAUSE:
            self._waits_until = now + WAIT
        with self._changed:
            if is_new := key not in self._calls:
                self._calls[key] = _Call(compute, self)
                self._short.append(self._calls[key])
                self._changed.notify_all()
            call = self._calls[key]
            call.is_marked = False
        if is_new:
            wait([call.first_try], max(self._waits_until - now, 0))
        self._last_call = time.monotonic()
        with self._changed:
            if not call.outcome.done():
                self._has_news |= is_new  # it may have taken the place of another
                call.is_awaited = True
                raise NotYetError(self._status(call))
            if is_new:
                del self._calls[key]
        result: Result = call.outcome.result()
        return result

    def status(self) -> str:
        """Of all the calls together. It is empty if none is being answered."""
        with self._changed:
            wanted = [call for call in (*self._short, *self._long) if call.is_wanted]
            return self._status(wanted[-1]) if wanted else ""

    def is_update_due(self) -> bool:
        with self._changed:
            self._release()
            rest = time.monotonic() - self._last_update
            took = min(self._last_update - self._marked_at, UPDATE_EVERY)
            return rest > took if self._has_news else rest > max(UPDATE_EVERY, REST * took)

    def mark(self) -> None:
        with self._changed:
            self._has_news, self._marked_at = False, time.monotonic()
            for call in self._calls.values():
                call.is_marked = True

    def sweep(self) -> None:
        with self._changed:
            for key, call in list(self._calls.items()):
                # Without news, each finished call had finished before the formulas asked again.
                if call.is_marked or (call.outcome.done() and not self._has_news):
                    del self._calls[key]
                    call.is_wanted = False
            self._last_update = time.monotonic()

    def check(self, call: _Call, solve: Solve) -> None:
        """Interrupts a call that should not go on with this solve."""
        if not call.is_wanted and not self._is_needed(solve):
            raise Interrupted
        with self._changed:
            is_short, is_busy = call in self._short, bool(self._long)
        limit = SHORT_SOLVE * self.threads
        try:
            call.estimate = solve.estimate(limit)
        except LimitError:
            if is_short and is_busy:  # the memory may be free when its turn comes
                raise Interrupted from None
            raise
        if is_short and (call.estimate > limit or time.monotonic() > call.started + SHORT_CALL):
            raise Interrupted

    def _is_needed(self, solve: Solve) -> bool:
        """A new line makes new calls about the same spot. Any in the short lane may be such."""
        with self._changed:
            return any(call.is_wanted for call in self._short) or any(
                call.is_wanted and call.solve is solve for call in self._long
            )

    def _serve(self, lane: deque[_Call]) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: lane)
                call = lane[0]
            if call.is_wanted:
                _attempt(call)
            with self._changed:
                lane.popleft()
                # One that is set aside is news too, since it now has a time left.
                if call.is_wanted and call.is_awaited and (call.outcome.done() or not self._short):
                    self._has_news = True
                if call.is_wanted and not call.outcome.done():
                    call.start()
                    self._long.append(call)
                if not call.first_try.done():
                    call.first_try.set_result(None)
                if lane is self._long:
                    self._release()
                self._changed.notify_all()

    def _release(self) -> None:
        """Calls whose long solve has finished need not wait behind another."""
        queued = list(self._long)[1:]
        solved = {each for each in {call.solve for call in queued} if each and each.is_solved}
        for call in queued:
            if call.solve in solved:
                self._long.remove(call)
                self._short.append(call)
                call.solve = None
                self._changed.notify_all()

    def _status(self, call: _Call) -> str:
        """A queued call waits for those before it, and many of them may share one solve."""
        if call not in self._long:
            return "Solving now."
        queue = [each for each in self._long if each.is_wanted or each.solve is call.solve]
        seconds: dict[Solve | None, float] = {}
        for each in queue:
            seconds.setdefault(each.solve, each.seconds_left())
            if each.solve is call.solve:
                break
        if (left := sum(seconds.values())) < 5:
            return "Solving: a few seconds left."
        advice = call.advice if left > WORTH_ADVICE else ""
        return f"Solving: about {patience.duration(left)} left. {advice}".strip()


def _attempt(call: _Call) -> None:
    call.start()
    try:
        with patience.called_by(call), progress.watched_by(call.note_progress):
            call.outcome.set_result(call.compute())
    except Interrupted:
        pass
    except Exception as bug:
        call.outcome.set_exception(bug)


@dataclass
class Window:
    """One call from a spreadsheet's window."""

    background: Background
    is_pending: bool = False  # its answer will change, so the host must ask again


_window: ContextVar[Window | None] = ContextVar("window", default=None)


@contextmanager
def asked_by(window: Window | None) -> Iterator[None]:
    token = _window.set(window)
    try:
        yield
    finally:
        _window.reset(token)


def window() -> Window | None:
    return _window.get()
