"""What the planner needs to know of an exact method, and what most of them give."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from xlodds.arrays import Floats
from xlodds.engine.table import AnyTable

Result_co = TypeVar("Result_co", covariant=True)


@dataclass(frozen=True)
class ExactMethod(Generic[Result_co]):
    applies: Callable[[AnyTable], bool]
    steps: Callable[[AnyTable], float]
    """The estimated time. A method that nothing can beat takes 0, and is chosen at once."""
    count: Callable[[AnyTable, int | None], Result_co | None]
    """Given the table and the number of threads. None passes the table to the next method."""


def no_work(table: AnyTable) -> float:
    return 0


class Counts(NamedTuple):
    """A tally, and the first seat's row of it broken down by that seat's combo.

    Among combos that differ only by the table's suit symmetries, one may carry all their weight.
    """

    tally: Floats
    by_combo: Floats = np.empty(0)  # a row for each combo in the first seat's range; not in Omaha
