"""The quick method beside the full one: `python -m benchmarks.quick_flops [SPOT ...]`.

The spots, and the bounds on their true EVs, are in `../shared/data`. A player's frozen loss is what
he gives up if his flop play is fixed as the quick method has it, and all else is solved in full.
"""

import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import numpy as np
import typer

from benchmarks.postflop import published_spots, read_published
from benchmarks.timing import best_time, duration, times
from xlodds.display import text_table
from xlodds.poker.ranges import Range
from xlodds.solvers.postflop.lines import Point
from xlodds.solvers.postflop.solution import OwnSolver, Solution
from xlodds.solvers.postflop.spot import Lock, PostflopSpot
from xlodds.solvers.postflop.tree import IP, OOP
from xlodds.solvers.postflop.warm_up import toy_flop

FROZEN_ACCURACY = 0.001


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Only these spots.")] = None,
    speed: Annotated[bool, typer.Option(help="Time both methods.")] = True,
    frozen: Annotated[bool, typer.Option(help="Measure the frozen loss, which is slow.")] = False,
) -> None:
    toy_flop()
    rows = []
    for name, published in published_spots("quick-flops").items():
        if not names or name in names:
            full = read_published(published)
            quick, (least, most) = replace(full, method="quick"), published["oop_ev_between"]
            error = (_solve(quick).ev[OOP] - (least + most) / 2) / full.betting.pot
            loss = f"{_frozen_loss(full, quick):.2%}" if frozen else ""
            rows.append(
                [name, f"{error:+.2%}", loss, *(_race(name, full, quick) if speed else [""] * 5)]
            )
    titles = (
        "Spot",
        "Error in OOP's EV",
        "Frozen loss",
        "Full",
        "Quick",
        "Ratio",
        "Two threads",
        "MB",
    )
    print(text_table(titles, rows))


def _solve(spot: PostflopSpot, threads: int | None = 1) -> Solution:
    return Solution(spot, OwnSolver(threads))


def _race(name: str, full: PostflopSpot, quick: PostflopSpot) -> list[str]:
    in_full = best_time(lambda: _solve(full), runs=1)
    one, two = best_time(lambda: _solve(quick)), best_time(lambda: _solve(quick, 2))
    return [duration(in_full), duration(one), times(in_full / one), times(one / two), _peak(name)]


def _peak(name: str) -> str:
    """In a process of its own, with Python and the libraries counted."""
    script = (
        "from benchmarks.quick_flops import _solve, published_spots, read_published, replace\n"
        f"spot = read_published(published_spots('quick-flops')['{name}'])\n"
        "_solve(replace(spot, method='quick'))\n"
        "print(int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) * 1024 // 10**6)"
    )
    return subprocess.check_output([sys.executable, "-c", script], text=True).strip()


def _frozen_loss(full: PostflopSpot, quick: PostflopSpot) -> float:
    """The mean of the two players'. Their frozen EVs fall short of the pot by the sum of them."""
    solved, fine = _solve(quick, None), replace(full, asked_accuracy=FROZEN_ACCURACY)
    evs = [
        _solve(replace(fine, locks=tuple(_flop_play(solved, quick, player))), None).ev[player]
        for player in (OOP, IP)
    ]
    return (1 - sum(evs) / full.betting.pot) / 2


def _flop_play(solved: Solution, spot: PostflopSpot, player: int) -> Iterator[Lock]:
    """As it is shown, so with any re-solves. A combo that is not shown at a point is left free."""
    points = [Point(spot.tree.root)]
    for point in points:
        points += map(point.after, range(len(point.node.moves)))
        if point.node.moves and point.node.player == player:
            shown = solved.at(point.steps)._figures.frequencies
            for move, frequencies in enumerate(np.nan_to_num(shown)):
                if frequencies.any():
                    yield Lock(point.path, Range(frequencies), move, 1)


if __name__ == "__main__":
    typer.run(main)
