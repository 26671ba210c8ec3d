"""A small question that compiles all the tournament solver's kernels."""

from xlodds.solvers.tournament.push_ranges import push_ranges


def four_seats() -> None:
    push_ranges([6, 10, 8, 7], [0.5, 1], prizes=[65, 35], threads=1)
