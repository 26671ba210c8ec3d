"""Rivers that pass for long solves, and go on until a test lets them finish."""

import threading
import time

import pytest
from cachetools import LRUCache

from tests.postflop.cells import TOY, block
from xlodds.hosts import serving
from xlodds.sheet import background, registry
from xlodds.solvers import cache, jobs
from xlodds.solvers.postflop.problem import SpotProblem

HELD_STACK = 77


def long_spot(pot=10):
    return block(TOY | {"Pot": pot, "Stack": HELD_STACK})


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


class HeldSolves:
    """Each is known by its pot."""

    def __init__(self):
        self.started, self.running, self.may_finish = [], set(), set()
        self.is_over = threading.Event()

    def hold(self, pot):
        self.started.append(pot)
        self.running.add(pot)
        try:
            while pot not in self.may_finish and not self.is_over.wait(0.005):
                yield jobs.Progress(0, 60)
        finally:
            self.running.discard(pot)


@pytest.fixture
def held(monkeypatch, tmp_path):
    """Also a fresh background on two cores, with nothing remembered or stored."""
    held, steps, estimate = HeldSolves(), SpotProblem.steps, SpotProblem.estimate

    def is_held(problem):
        return problem.spot.betting.stack == HELD_STACK

    def held_steps(self, threads):
        if is_held(self):
            yield from held.hold(self.spot.betting.pot)
        return (yield from steps(self, threads))

    monkeypatch.setattr(SpotProblem, "steps", held_steps)
    monkeypatch.setattr(
        SpotProblem, "estimate", lambda self, *a: 60 if is_held(self) else estimate(self, *a)
    )
    monkeypatch.setattr(cache, "cache_root", lambda: tmp_path)
    monkeypatch.setattr(jobs, "_jobs", {})
    monkeypatch.setattr(registry, "_recent", LRUCache(1000))
    monkeypatch.setattr(background, "WAIT", 60)  # so that a busy computer changes no result
    monkeypatch.setattr(background, "SHORT_CALL", 60)
    monkeypatch.setattr(background.os, "cpu_count", lambda: 2)
    lanes = background.Background()
    monkeypatch.setattr(serving, "_background", lambda: lanes)
    yield held
    lanes.mark()
    lanes.sweep()
    held.is_over.set()
    until(lambda: not (lanes._short or lanes._long))
