"""Short weighted lists of flops that stand for all 22,100."""

import csv
from pathlib import Path

from xlodds.errors import LimitError

SIZES = (25, 50, 100)
# A row for each flop, with its weight in each list that has it.
TABLE = Path(__file__).with_suffix(".csv")


def flop_subset(size: int) -> list[tuple[str, float]]:
    """25, 50 or 100 flops, highest first, each with how many of the 22,100 it stands for.

    Each list is part of the next, with other weights.

    >>> sum(weight for flop, weight in flop_subset(25))
    22100.0
    """
    if size not in SIZES:
        raise LimitError(f"A subset has 25, 50 or 100 flops, not {size!r}.")
    with TABLE.open(encoding="ascii") as file:
        weights = {row["Flop"]: row[str(int(size))] for row in csv.DictReader(file)}
    return [(flop, float(weight)) for flop, weight in weights.items() if weight]
