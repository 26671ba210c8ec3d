"""How a call is timed, and the unit of time for work that has no peer."""

import time
from collections.abc import Callable
from functools import cache

from pokerfast.equity import equity as ompeval

from benchmarks.rows import ROWS, STDERR

PATIENCE = 1.0  # seconds spent on repeats
MIN_RUNS = 3


def best_time(call: Callable[[], object], patience: float = PATIENCE) -> float:
    """The least of a second's runs, or of three, so that other programs count for little."""
    times: list[float] = []
    while sum(times) < patience or len(times) < MIN_RUNS:
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return min(times)


@cache
def unit() -> float:
    """OMPEval's time on row S1, in seconds. It moves with the machine, as our times do."""
    return best_time(lambda: ompeval(ROWS[0].players, exact=False, stdev=STDERR))


def against_limit(seconds: float, limit: float) -> str:
    """A time, and the limit on it, in units."""
    units = seconds / unit()
    return f"{units:.2g} units (limit {limit:g}{', missed' * (units > limit)})"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:,.1f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.0f} µs"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.1f}×"
