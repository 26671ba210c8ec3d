"""A solve for prizes beside one for chips: `python -m benchmarks.prizes [SPOT ...]`.

The spots are in `../shared/data`. Each is put on a bubble, with five players left and four paid.
"""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Annotated

import numpy as np
import typer

from benchmarks.postflop import published_spots, read_published
from xlodds.display import text_table
from xlodds.solvers.postflop.payoffs import PrizePayoffs
from xlodds.solvers.postflop.problem import SpotProblem
from xlodds.solvers.postflop.solution import OwnSolver, Solution
from xlodds.solvers.postflop.spot import PostflopSpot
from xlodds.solvers.postflop.tree import IP, OOP
from xlodds.solvers.postflop.warm_up import toy_flop

PRIZES = 40.0, 30.0, 20.0, 10.0, 0.0
IP_STACK, OTHERS = 1.5, (0.4, 0.8, 1.2)  # as multiples of OOP's stack
IN_FULL = "R1", "T1", "F1"
LEAST_SECONDS = 3
FINE_ACCURACY = 0.001


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Only these spots.")] = None,
    errors: Annotated[bool, typer.Option(help="Measure the errors in EV instead.")] = False,
) -> None:
    toy_flop()
    timed, flops = map(published_spots, ("postflop-benchmarks", "quick-flops"))
    spots = [(name, read_published(timed[name])) for name in IN_FULL if not errors]
    spots += [(name, replace(read_published(each), method="quick")) for name, each in flops.items()]
    spots = [(name, spot) for name, spot in spots if not names or name in names]
    if errors:
        titles = ["Spot", "Quick", "Full", f"Quick to {FINE_ACCURACY:.1%}"]
        print(text_table(titles, ([name, *_errors(spot)] for name, spot in spots)))
    else:
        titles = ["Spot", "Method", "An iteration", "The whole solve"]
        print(text_table(titles, ([name, spot.method, *_race(spot)] for name, spot in spots)))


def _on_the_bubble(spot: PostflopSpot) -> PostflopSpot:
    pot, stack = spot.betting.pot, spot.betting.stack
    others = tuple(stack * each for each in OTHERS)
    return replace(spot, payoffs=PrizePayoffs((stack, IP_STACK * stack), pot, others, PRIZES))


def _race(chips: PostflopSpot) -> list[str]:
    """Processor time on one thread. The two solves take turns, a step at a time."""
    spots, totals = (chips, _on_the_bubble(chips)), np.zeros((2, 3))
    while totals[:, 0].min() < LEAST_SECONDS:
        totals += np.sum([*zip_longest(*map(_steps, spots), fillvalue=(0, 0, 0))], axis=0)
    whole, iterating, iterations = totals[1] / totals[0]
    return [f"{iterating / iterations:.2f}×", f"{whole:.2f}×"]


def _steps(spot: PostflopSpot) -> Iterator[tuple[float, float, float]]:
    """Each step's time, and that again with its iterations, but for the step that sets up."""
    problem, done, started = SpotProblem(spot, 1), 0.0, time.process_time()
    for step in problem.steps(1):
        seconds = time.process_time() - started
        iterations = (step.done - done) / problem.cost.iteration_seconds
        yield (seconds, seconds, iterations) if done else (seconds, 0, 0)
        done, started = step.done, time.process_time()
    yield (seconds := time.process_time() - started), seconds, 0


def _errors(chips: PostflopSpot) -> list[str]:
    """In each player's EV against a fine solve in full, as shares of what the pot is worth."""
    quick = _on_the_bubble(chips)
    full = replace(quick, method="full")
    finer = (replace(spot, asked_accuracy=FINE_ACCURACY) for spot in (quick, full))
    *evs, best = (np.array(Solution(spot, OwnSolver(None)).ev) for spot in (quick, full, *finer))
    worths = [full.pot_worth(full.tree.root, player) for player in (OOP, IP)]
    return [" ".join(f"{error:+.2%}" for error in (each - best) / worths) for each in evs]


if __name__ == "__main__":
    typer.run(main)
