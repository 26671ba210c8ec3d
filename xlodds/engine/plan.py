"""Choosing among the exact methods and simulation.

The choice rests on estimated work and never on the clock, so it is the same on every computer.
Work is counted in steps, each about a nanosecond of one core of a recent desktop.
"""

from collections.abc import Callable

from xlodds.engine import enumeration, known_hands, preflop, sweep
from xlodds.engine.counted import Counted
from xlodds.engine.seating import check_seating
from xlodds.engine.settings import Settings
from xlodds.engine.table import Table
from xlodds.errors import LimitError

QUICK = 4e8
MOST_STEPS = 1e11


def count_exactly(table: Table, settings: Settings) -> Counted | None:
    """None where the answer is to be simulated."""
    if not affordable(0, settings):
        return None
    if hands := table.known_hands:
        tally = known_hands.tally(hands, table.board, table.dead)
        return Counted(tally, tally[:1])
    for steps, count in _methods(table):
        if not affordable(steps, settings, table):
            break
        if counted := count(table, settings.threads):
            if not counted.tally[0, 0] > 0:
                raise no_deal(table)
            return counted
    return None


def affordable(steps: float, settings: Settings, table: Table | None = None) -> bool:
    """Whether to do this much exact work. Where exactness is insisted on, too much is refused."""
    if settings.method != "exact":
        return settings.method == "auto" and not settings.trials and steps <= QUICK
    if steps > MOST_STEPS:
        if table:
            check_seating(table)
        raise LimitError(
            f"An exact answer would take about {steps:.0e} steps, and the limit is "
            f"{MOST_STEPS:.0e}: simulate instead, by giving a number of trials or none."
        )
    return True


def no_deal(table: Table) -> LimitError:
    """Raise why no deal had any weight, or give the only other cause."""
    check_seating(table)
    return LimitError("The weights are too small to multiply together: raise the smallest.")


def _methods(table: Table) -> list[tuple[float, Callable[[Table, int | None], Counted | None]]]:
    """Those that apply, the quickest first."""
    seats = len(table.ranges)
    if seats == 2 and not table.board and not table.dead:
        return [(preflop.steps(table), preflop.count)]
    methods = [enumeration, sweep] if seats <= 3 else [enumeration]
    return sorted(((method.steps(table), method.count) for method in methods), key=lambda m: m[0])
