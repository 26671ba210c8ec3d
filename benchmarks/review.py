"""The review of real hands from `../shared/data`: `python -m benchmarks.review`.

With `--errors` it measures instead how far a combo's losses are from those of finer solves.
"""

import resource
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

import xlodds
from benchmarks.timing import duration, unit
from xlodds.histories.review.reviewing import largest_pots, line_problem
from xlodds.histories.review.spots import PlayedSpot, played_spot
from xlodds.poker.range_book import example_book
from xlodds.solvers import jobs
from xlodds.solvers.postflop.arrivals import Arrival
from xlodds.solvers.postflop.figures import Figures
from xlodds.solvers.postflop.solution import OwnSolver
from xlodds.solvers.postflop.spot import PostflopSpot
from xlodds.solvers.postflop.warm_up import toy_flop

HANDS = Path(__file__).parents[2] / "shared/data/one-players-hands.txt"
POTS, FINE_POTS, FINE_ACCURACY = 50, 20, 0.001
MOST_SECONDS = 4.75  # estimated for a pot's review, or its fine solve would take many minutes


def main() -> None:
    hands, _ = xlodds.read_hands(HANDS)
    pots = [played_spot(hand, example_book()) for hand in largest_pots(hands, POTS)]
    toy_flop()
    if "--errors" in sys.argv:
        _errors([each for each in pots if line_problem(each).estimate() < MOST_SECONDS][:FINE_POTS])
        return
    started = time.perf_counter()
    for each in pots:
        jobs.solved(line_problem(each), threads=1)
    taken = time.perf_counter() - started
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
    estimate = sum(line_problem(each).estimate() for each in pots)
    print(f"{POTS} pots on one thread: {duration(taken)}, estimated {duration(estimate)}")
    print(f"A pot takes {taken / POTS / unit():.2f} units, in {megabytes} MB at most")


def _errors(pots: list[PlayedSpot]) -> None:
    """Each decision counts once, shared among the combos that get there and their actions."""
    errors, weights = defaultdict(list), defaultdict(list)
    for played in pots:
        fine = replace(played.spot, method="full", asked_accuracy=FINE_ACCURACY)
        for ours, finer in zip(
            _decisions(played, played.spot), _decisions(played, fine), strict=True
        ):
            losses = [each.move_evs.max(axis=0) - each.move_evs for each in (ours, finer)]
            error = abs(losses[0] - losses[1]) / played.spot.tree.pot_at(ours.node)
            weight = ours.weights(ours.node.player) * ~np.isnan(error)
            errors[ours.node.street].append(error[weight > 0])
            weights[ours.node.street].append(weight[weight > 0] / weight.sum())
    print("| Street | Decisions | Mean | Nine in ten | Nineteen in twenty |")
    for street in sorted(errors):
        error, weight = np.concatenate(errors[street]), np.concatenate(weights[street])
        shares = np.quantile(error, [0.9, 0.95], weights=weight, method="inverted_cdf")
        figures = " | ".join(f"{each:.1%}" for each in (np.average(error, weights=weight), *shares))
        print(f"| {street.word.title()} | {len(errors[street])} | {figures} |")


def _decisions(played: PlayedSpot, spot: PostflopSpot) -> Iterator[Figures]:
    solver = OwnSolver(None)
    start = Arrival.start(solver(spot), spot)
    return (start.along(turn.point.path, solver).figures() for turn in played.heros_turns)


if __name__ == "__main__":
    main()
