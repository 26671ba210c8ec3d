"""Fit the error allowances of a table's solve: `python -m benchmarks.allowances`.

It solves some tables, and values a sample of their showdowns of two and three players in two ways:
as the solver does, and by a long run in which every card is dealt. The fitted allowances are those
under which the differences are likeliest, if each is a normal error plus the long run's own noise.
"""

import argparse
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from xlodds.arrays import Floats, Integers
from xlodds.display import text_table
from xlodds.engine.settings import Settings
from xlodds.poker.hands import CLASS_SIZES
from xlodds.solvers.tournament.equilibrium import IN_FULL, Search
from xlodds.solvers.tournament.game import PushGame
from xlodds.solvers.tournament.kernels.play import Strata
from xlodds.solvers.tournament.kernels.tree_walk import Evidence, weigh_evidence
from xlodds.solvers.tournament.payoffs import payoffs_of
from xlodds.solvers.tournament.reader import read_table
from xlodds.solvers.tournament.sampling import Sampler
from xlodds.solvers.tournament.showdowns import SHIPPED, Allowances, ThreeWay, TwoWay
from xlodds.solvers.tournament.tree import blank_evidence, tree_of

# All have prizes, since in chips a seat that has folded has nothing at stake.
TABLES = [
    read_table([6, 10, 8], [0.5, 1], [65, 35]),
    read_table([25, 12, 18, 6], [0.5, 1, 0.125], [50, 30, 20]),
    read_table([20, 15, 12, 9, 18], [0.5, 1], [50, 30, 20], fixed=[("CO", None, "25%", 2.2)]),
    read_table([5, 9, 3, 12, 7, 4], [0.5, 1, 0, 1], [50, 30, 20], 5),
    read_table([14, 9, 22, 6, 11, 17, 8], [0.5, 1, 0.125], [100] * 5),
    read_table([12, 7, 20, 9, 15, 5, 25, 11, 8], [0.5, 1, 0.125], [50, 30, 20], 2),
]
BATCHES = 20
LEAST_RATIO = 0.01  # of a fitted allowance to the shipped one


class Comparison(NamedTuple):
    """Some seats in one table's showdowns of one size. The means are over hands, by combos."""

    showdowns: TwoWay | ThreeWay
    evidence: Evidence
    cases: tuple[Integers, Integers]  # the showdown and the seat
    squared_differences: Floats
    squared_noise: Floats  # of the long run

    def variances(self, allowed: Allowances) -> Floats:
        errors = self.showdowns.errors(self.evidence, allowed)[self.cases]
        return np.square(errors) + self.squared_noise


def compare(game: PushGame, cases: int, deals: int, seed: int) -> Iterator[Comparison]:
    """Up to so many contenders, and as many onlookers, for each size of showdown."""
    settings, dice = Settings(seed=seed), np.random.default_rng(seed)
    payoffs, tree = payoffs_of(game), tree_of(game)
    search = Search(game, payoffs, {}, settings, IN_FULL)
    list(search.rounds())
    ranges, evidence = search.result().ranges, blank_evidence(tree)
    weigh_evidence(evidence, tree, ranges, game.held[-1])

    for showdowns in TwoWay(tree, payoffs), ThreeWay(tree, payoffs):
        is_in_pot = np.zeros((len(showdowns.ends), game.players), np.bool_)
        is_in_pot[showdowns.in_pot] = True
        # Only these seats' values go into a gain.
        matters = (tree.branches[:, showdowns.ends].T >= 0) & (showdowns.errors(evidence) > 1e-9)
        kinds = np.argwhere(matters & is_in_pot), np.argwhere(matters & ~is_in_pot)
        rows, seats = np.concatenate([dice.permutation(kind)[:cases] for kind in kinds]).T

        sampler = Sampler(Strata(seats, tree.numbers[showdowns.ends[rows]]), payoffs, settings)
        for _ in range(BATCHES):
            sampler.add_batch(ranges, np.full(len(rows), deals / BATCHES), 1)
        # The sampler gives what a branch adds to the gain of going all in.
        dealt = np.where(is_in_pot[rows, seats, None], 1, -1) * sampler.found.mean
        differences = showdowns.worth(evidence)[rows, seats] - dealt
        noise = sampler.found.stderr
        combos = CLASS_SIZES * np.isfinite(noise)
        squares = np.square([differences, np.nan_to_num(noise)])
        means = (squares * combos).sum(axis=-1) / combos.sum(axis=-1)
        yield Comparison(showdowns, evidence, (rows, seats), *means)


def fit(comparisons: Sequence[Comparison]) -> Allowances:
    """By maximum likelihood. It searches the ratios to the shipped ones, which are of like size."""

    def scaled(ratios: Floats) -> Allowances:
        return Allowances(*(ratios * SHIPPED).tolist())

    def deviance(ratios: Floats) -> float:
        total = 0.0
        for comparison in comparisons:
            variances = comparison.variances(scaled(ratios))
            total += (np.log(variances) + comparison.squared_differences / variances).sum()
        return total

    bounds = [(LEAST_RATIO, None)] * len(SHIPPED)
    return scaled(minimize(deviance, np.ones(len(SHIPPED)), bounds=bounds, tol=1e-12).x)


def in_errors(comparisons: Sequence[Comparison], allowed: Allowances) -> Floats:
    """Each case's root mean square difference, in standard errors."""
    squares = [each.squared_differences / each.variances(allowed) for each in comparisons]
    return np.asarray(np.sqrt(np.concatenate(squares)))


def report(comparisons: Sequence[Comparison]) -> str:
    fitted = fit(comparisons)
    rows = [
        [name.replace("_", " ").capitalize(), f"{old:.4f}", f"{new:.4f}", f"{new / old:.2f}"]
        for name, old, new in zip(Allowances._fields, SHIPPED, fitted, strict=True)
    ]
    lines = [text_table(["Allowance", "Shipped", "Fitted", "Ratio"], rows), ""]
    for name, allowed in ("shipped", SHIPPED), ("fitted", fitted):
        misses = in_errors(comparisons, allowed)
        lines.append(
            f"In {name} errors, {len(misses)} cases differ by {np.sqrt(np.mean(misses**2)):.2f} "
            f"(root mean square), and the worst by {misses.max():.1f}."
        )
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=12, help="of each kind at each table")
    parser.add_argument("--deals", type=int, default=200_000, help="in each long run")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    by_table = (compare(table.game, asked.cases, asked.deals, asked.seed) for table in TABLES)
    print(report([comparison for comparisons in by_table for comparison in comparisons]))


if __name__ == "__main__":
    main()
