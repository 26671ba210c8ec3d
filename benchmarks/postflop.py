"""The postflop solver beside postflop-solver: `python -m benchmarks.postflop [--avx2] [SPOT ...]`.

The spots and the other solver's results are outside results, in `../shared/data`. Its times were
measured on another machine, and are given there in our unit.
"""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from timeit import timeit
from typing import TYPE_CHECKING, Annotated, Any

import typer

from benchmarks.processor import Avx2, compile_for_avx2
from benchmarks.timing import best_time, duration, times, unit
from xlodds.display import text_table

if TYPE_CHECKING:
    from xlodds.solvers.postflop.solution import Solution
    from xlodds.solvers.postflop.spot import PostflopSpot

DATA = Path(__file__).parents[2] / "shared" / "data"
ACCURACY = 0.005
RACED = ("R1", "T1", "F1")

Spot = dict[str, Any]


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Only these spots.")] = None,
    avx2: Avx2 = False,
) -> None:
    if avx2:
        compile_for_avx2()
    from xlodds.solvers.postflop.warm_up import toy_flop

    toy_flop()
    checked, timed = (
        {name: spot for name, spot in published_spots(file).items() if not names or name in names}
        for file in ("postflop-spots", "postflop-benchmarks")
    )
    if rows := list(map(_agreement, checked.values())):
        print(text_table(["Spot", "Time", "Accuracy", "EV differs by"], rows), end="\n\n")
    seconds = {name: _time(timed[name], threads=1) for name in RACED if name in timed}
    if rows := [_race(timed[name], taken) for name, taken in seconds.items()]:
        print(text_table(["Spot", "xlodds", "postflop-solver", "Ratio"], rows))
        print(f"One unit is {duration(unit())}.")
    if "F1" in timed:
        ratio = seconds["F1"] / _time(timed["F1"], threads=2)
        print(f"F1 on two threads: {ratio:.2f}× as fast")
    if "F2" in timed:
        _largest()


def published_spots(file: str) -> dict[str, Spot]:
    lines = (DATA / f"{file}.jsonl").read_text("utf-8").splitlines()
    return {spot["id"]: spot for spot in map(json.loads, lines)}


def read_published(spot: Spot, *more_rows: list[Any]) -> "PostflopSpot":
    """From the text of its cells."""
    from xlodds.sheet import spot_cells

    return spot_cells.spot(
        [[*row, *[None] * (5 - len(row))] for row in [*spot["spot"], *more_rows]]
    )


def _solve(spot: Spot, accuracy: float, threads: int | None = None) -> "Solution":
    from xlodds.solvers.postflop.solution import OwnSolver, Solution

    return Solution(read_published(spot, ["Accuracy", accuracy]), OwnSolver(threads))


def _agreement(spot: Spot) -> list[str]:
    accuracy = ACCURACY / (10 if spot["id"].startswith("r") else 1)
    solved: list[Solution] = []
    seconds = timeit(lambda: solved.append(_solve(spot, accuracy)), number=1)
    start = solved[0].at()
    miss = max(abs(a - b) for a, b in zip(solved[0].ev, spot["ev"], strict=True)) / start.pot
    tree = solved[0].decision_nodes, start.actions
    if tree != (spot["decision_nodes"], spot["first_actions"]) or miss > accuracy:
        sys.exit(f"{spot['id']}: xlodds has {tree} and the EVs {solved[0].ev}")
    return [spot["id"], duration(seconds), f"{accuracy:.2%}", f"{miss:.3%}"]


def _time(spot: Spot, threads: int) -> float:
    return best_time(partial(_solve, spot, ACCURACY, threads))


def _race(spot: Spot, seconds: float) -> list[str]:
    theirs = spot["peer_time"] * unit()
    return [spot["id"], duration(seconds), duration(theirs), times(theirs / seconds)]


def _largest() -> None:
    """In a process of its own, so that the peak memory is its own."""
    script = (
        "import timeit; from benchmarks.postflop import ACCURACY, _solve, published_spots\n"
        "spot = published_spots('postflop-benchmarks')['F2']\n"
        "print(timeit.timeit(lambda: _solve(spot, ACCURACY), number=1))\n"
        "print(int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) * 1024 / 1e6)"
    )
    printed = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True).stdout
    seconds, megabytes = map(float, printed.split())
    print(f"F2 on every core: {duration(seconds)}, in {megabytes:,.0f} MB")


if __name__ == "__main__":
    typer.run(main)
