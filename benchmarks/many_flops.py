"""One spot over 25 flops: `python -m benchmarks.many_flops`. It is F1's, from `../shared/data`."""

import resource
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from benchmarks.postflop import published_spots, read_published
from benchmarks.timing import duration, times, unit
from xlodds.solvers import cache, jobs
from xlodds.solvers.many_flops.flop_lists import read_flops
from xlodds.solvers.many_flops.solving import solved_on
from xlodds.solvers.postflop.warm_up import toy_flop


def main() -> None:
    toy_flop()
    one, megabytes = _afresh(threads=1), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
    print(f"One thread: {duration(one)}, which is {one / unit():.1f} units, in {megabytes} MB")
    print(f"Two threads: {times(one / _afresh(threads=2))} as fast")


def _afresh(threads: int) -> float:
    spot = replace(read_published(published_spots("quick-flops")["F1"]), method="quick")
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(cache, "cache_root", lambda: Path(folder)),
        patch.object(jobs, "_jobs", {}),
    ):
        started = time.perf_counter()
        solved_on(spot, read_flops(25), threads)
        return time.perf_counter() - started


if __name__ == "__main__":
    main()
