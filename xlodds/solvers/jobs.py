"""The one owner of a long solve: its key, estimate, progress and result.

A solver states a `Problem`, which is a loop that its caller drives. A `Job` drives it for all who
ask the same question, and keeps the answer in memory and on disk.
"""

import math
import threading
from collections.abc import Callable, Generator
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from xlodds import patience, progress
from xlodds.errors import OddsError
from xlodds.solvers import cache
from xlodds.solvers.cache import Arrays

Result = TypeVar("Result")
Result_co = TypeVar("Result_co", covariant=True)

GLANCE_SECONDS = 0.05  # how often one who waits for another's solve may give up
REMEMBERED_JOBS = 256
REMEMBERED_BYTES = 10**9  # besides the latest job's


class Progress(NamedTuple):
    """In estimated seconds on one core."""

    done: float
    expected: float


Steps = Generator[Progress, None, Arrays]


class Problem(Protocol[Result_co]):
    @property
    def question(self) -> str:
        """Text that differs whenever the answer may."""

    @property
    def least_seconds_stored(self) -> float:
        """A quicker solve is not worth its room on disk."""

    def estimate(self, enough: float = math.inf) -> float:
        """Seconds on one core. Any figure will do once it is sure to be over `enough`."""

    def steps(self, threads: int | None) -> Steps:
        """Solve, with a pause after each short step."""

    def result(self, arrays: Arrays) -> Result_co: ...

    def bytes_held(self, arrays: Arrays) -> int:
        """Roughly the memory that the result takes."""


def solved(problem: Problem[Result], threads: int | None) -> Result:
    """Solve afresh, with nothing shared or kept."""
    return problem.result(_driven(problem.steps(threads), lambda _: None))


class Job(Generic[Result]):
    """The first caller of `result` solves on its own thread, and any others wait for it.

    A `patience.Caller` may stop between steps. Whoever asks next then starts the solve again.
    """

    def __init__(self, problem: Problem[Result]) -> None:
        self.problem, self.key = problem, problem.question
        self.progress = Progress(0, 0)
        self.bytes_held = 0
        self._changed = threading.Condition()
        self._is_running = False
        self._result: Result | None = None
        self._failure: OddsError | None = None

    @property
    def is_solved(self) -> bool:
        return self._result is not None or cache.has(self.key)

    def estimate(self, enough: float = math.inf) -> float:
        """Seconds on one core, with what this try has shown so far."""
        return self.progress.expected or self.problem.estimate(enough)

    def result(self, threads: int | None = None) -> Result:
        caller = patience.caller()
        with self._changed:
            while self._is_running:
                if self.progress.expected:  # or else it may only be loading
                    caller.wait_for(self)
                self._changed.wait(GLANCE_SECONDS)
            if self._result is not None:
                return self._result
            if self._failure:
                raise type(self._failure)(*self._failure.args)
            self._is_running = True
        try:
            arrays = cache.load(self.key) or self._solve(caller, threads)
            self._result = self.problem.result(arrays)
            self.bytes_held = self.problem.bytes_held(arrays)
            return self._result
        finally:
            with self._changed:
                self._is_running = False
                self.progress = Progress(0, 0)
                self._changed.notify_all()

    def _solve(self, caller: patience.Caller, threads: int | None) -> Arrays:
        def watch(step: Progress) -> None:
            self.progress = step
            caller.wait_for(self)

        caller.wait_for(self)  # before the exact estimate, which can take a while
        watch(Progress(0, seconds := self.estimate()))
        try:
            arrays = _driven(self.problem.steps(threads), watch)
        except OddsError as error:
            if self.progress.done and not isinstance(error, patience.NotYetError):
                self._failure = type(error)(*error.args)  # or each formula would try in turn
            raise
        # Callers go by the estimate, so a solve that turned out quick must be stored too.
        if max(seconds, self.progress.done) >= self.problem.least_seconds_stored:
            cache.save(self.key, arrays)
        return arrays


def job_for(problem: Problem[Result]) -> Job[Result]:
    """The job that everyone with this question shares. Nothing is solved yet."""
    fresh = Job(problem)
    with _lock:
        _jobs[fresh.key] = job = _jobs.pop(fresh.key, fresh)
        held = sum(each.bytes_held for each in _jobs.values()) - job.bytes_held
        for old in list(_jobs.values())[:-1]:
            if len(_jobs) <= REMEMBERED_JOBS and held <= REMEMBERED_BYTES:
                break
            if not old._is_running:
                held -= _jobs.pop(old.key).bytes_held
        return job


def _driven(steps: Steps, watch: Callable[[Progress], None]) -> Arrays:
    while True:
        try:
            step = next(steps)
        except StopIteration as end:
            progress.report(1, 1)
            arrays: Arrays = end.value
            return arrays
        watch(step)
        progress.report(min(int(100 * step.done / step.expected), 99), 100)


_jobs: dict[str, Job[Any]] = {}  # the least recently used first
_lock = threading.Lock()
