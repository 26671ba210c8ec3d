"""Check and time a GPU: `python -m benchmarks.gpu`, with the `gpu` extra installed."""

import sys
from functools import partial

import numpy as np

import xlodds
from benchmarks.rows import ROWS
from benchmarks.timing import best_time, duration, times
from xlodds.engine import rebuild
from xlodds.engine.exact import preflop

GPU_TRIALS, CPU_TRIALS = 2 * 10**10, 2 * 10**8


def main() -> None:
    if not np.array_equal(rebuild.preflop_wins("gpu"), preflop.shipped_wins()):
        sys.exit("The table that the GPU made differs from the shipped one.")
    taken = best_time(partial(rebuild.preflop_wins, "gpu"))
    print(f"Preflop table: identical, in {duration(taken)}")

    simulate = partial(xlodds.equity, ROWS[0].players)
    odds, exact = simulate(trials=GPU_TRIALS, device="gpu"), simulate(method="exact")
    if abs(odds.equity[0] - exact.equity[0]) > 5.5 * odds.stderr[0]:
        sys.exit(f"The GPU gives {odds.equity[0]}, and the exact answer is {exact.equity[0]}.")
    on_gpu = GPU_TRIALS / best_time(partial(simulate, trials=GPU_TRIALS, device="gpu"))
    on_cpu = CPU_TRIALS / best_time(partial(simulate, trials=CPU_TRIALS, threads=1))
    print(f"S1: {on_gpu / 1e9:.1f} billion deals a second")
    print(f"That is {times(on_gpu / on_cpu)} one thread of the processor")


if __name__ == "__main__":
    try:
        main()
    except xlodds.NoDeviceError as error:
        sys.exit(str(error))
