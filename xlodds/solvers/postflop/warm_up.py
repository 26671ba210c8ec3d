"""A small question that compiles all the postflop solver's kernels."""

from xlodds.solvers.postflop.solution import solve


def toy_flop() -> None:
    solve("AA,33", "KK", "Qs9d7c", pot=10, stack=10, threads=1, method="quick")
