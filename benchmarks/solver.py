"""The time of a table's solve: `python -m benchmarks.solver`."""

import resource
import sys
from functools import partial
from timeit import timeit
from typing import NamedTuple

import xlodds
from benchmarks.timing import duration, in_units
from xlodds.display import text_table


class Table(NamedTuple):
    name: str
    stacks: list[float]
    prizes: list[float] | None = None
    bounty: float = 0
    others: str = ""


BLINDS = 0.5, 1, 0.125
PAID_27 = [100 / place for place in range(1, 28)]
TABLES = [
    Table("Four, in chips", [8, 8, 8, 8]),
    Table("Four on the bubble", [25, 12, 18, 6], [50, 30, 20]),
    Table("Nine", [12, 7, 20, 9, 15, 5, 25, 11, 8], [50, 30, 20], 2),
    Table("Nine of 180", [12, 7, 20, 9, 15, 5, 25, 11, 8], PAID_27, 2, "171x14"),
    Table("Nine short, large bounties", [3, 6, 4, 9, 2, 5, 12, 4, 7], [50, 30, 20], 15),
]


def main() -> None:
    xlodds.push_ranges([5, 5, 5, 5], BLINDS, [2, 1])  # compiles the kernels, or loads them
    print(text_table(["Seats", "Time", "In units"], map(_row, TABLES)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    print(f"Peak memory: {megabytes:,.0f} MB")


def _row(table: Table) -> list[str]:
    solve = partial(
        xlodds.push_ranges,
        table.stacks,
        BLINDS,
        table.prizes,
        table.bounty,
        None,
        table.others,
        threads=1,
    )
    seconds = timeit(solve, number=1)
    return [table.name, duration(seconds), in_units(seconds)]


if __name__ == "__main__":
    main()
