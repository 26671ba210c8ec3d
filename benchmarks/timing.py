"""How a call is timed, and the unit of time for work that has no peer."""

import time
from collections.abc import Callable
from functools import cache, partial

from pokerfast.equity import equity as ompeval

from benchmarks.rows import ROWS, STDERR

PATIENCE = 1.0  # seconds spent on repeats
MIN_RUNS = 3
ROUNDS, PATIENCE_IN_ROUND = 7, 0.1


def best_time(
    call: Callable[[], object], patience: float = PATIENCE, runs: int = MIN_RUNS
) -> float:
    """The least of a second's runs, or of three, so that other programs count for little."""
    times: list[float] = []
    while sum(times) < patience or len(times) < runs:
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return min(times)


def timed_in_turns(ours: Callable[[], object], theirs: Callable[[], object]) -> tuple[float, float]:
    """The two times of the round that has the median ratio.

    A shared machine changes speed from one second to the next, so the sides take turns.
    """
    turn = partial(best_time, patience=PATIENCE_IN_ROUND, runs=1)
    rounds = [(turn(ours), turn(theirs)) for _ in range(ROUNDS)]
    return sorted(rounds, key=lambda pair: pair[1] / pair[0])[ROUNDS // 2]


@cache
def unit() -> float:
    """OMPEval's time on row S1, in seconds. It moves with the machine, as our times do."""
    return best_time(lambda: ompeval(ROWS[0].players, exact=False, stdev=STDERR))


def in_units(seconds: float) -> str:
    return f"{seconds / unit():.2g} units"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:,.1f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.0f} µs"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.1f}×"
