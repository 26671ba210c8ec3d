"""The one place that chooses between the exact methods and simulation.

The choice depends on estimates and never on the clock, so it is the same on every computer.
"""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from xlodds.arrays import Floats
from xlodds.engine.exact import boards, card_by_card, enumeration, omaha, preflop, sweep
from xlodds.engine.exact.method import Counts, ExactMethod
from xlodds.engine.feasibility import check_feasible, no_deal_error
from xlodds.engine.kernels.tally import DealLog
from xlodds.engine.settings import Settings
from xlodds.engine.table import AnyTable
from xlodds.errors import LimitError

Result = TypeVar("Result")

DEFAULT_STEPS = 2e9  # the longest job that is counted exactly by default
MAX_STEPS = 250 * DEFAULT_STEPS  # the longest that is counted when the user asks for "exact"

# The exact methods, by the kind of result that a question needs.
TALLY = (boards.KNOWN_HANDS, preflop.TALLY, enumeration.TALLY, sweep.TALLY, omaha.TALLY)
BY_NEXT_CARD = (
    sweep.BY_NEXT_CARD,
    card_by_card.using(enumeration.TALLY),
    card_by_card.using(omaha.TALLY),
)
EVERY_SHOWDOWN = (enumeration.EVERY_SHOWDOWN, omaha.EVERY_SHOWDOWN)


def exact_counts(table: AnyTable, settings: Settings) -> Counts | None:
    """None means that the caller should simulate, here and below."""
    counts = _cheapest_result(TALLY, table, settings)
    if counts and not counts.tally[0, 0] > 0:
        raise no_deal_error(table)
    return counts


def exact_by_next_card(table: AnyTable, settings: Settings) -> Floats | None:
    """The first seat's row of the tally, for each of the 52 cards."""
    outcomes = _cheapest_result(BY_NEXT_CARD, table, settings)
    if outcomes is not None and not outcomes.any():
        raise no_deal_error(table)
    return outcomes


def exact_showdowns(table: AnyTable, settings: Settings) -> Iterator[DealLog] | None:
    return _cheapest_result(EVERY_SHOWDOWN, table, settings)


def _cheapest_result(
    methods: Sequence[ExactMethod[Result]], table: AnyTable, settings: Settings
) -> Result | None:
    for method in plan(methods, table, settings):
        if (result := method.count(table, settings.threads)) is not None:
            return result
    return None


def check_steps(steps: float, advice: str) -> None:
    if steps > MAX_STEPS:
        raise LimitError(
            f"An exact answer would take about {steps:.0e} steps, which is "
            f"{steps / MAX_STEPS:.2g} times the limit. {advice}"
        )


def plan(
    methods: Sequence[ExactMethod[Result]], table: AnyTable, settings: Settings
) -> Iterator[ExactMethod[Result]]:
    """The methods that apply and that the settings can afford, cheapest first."""
    if settings.asks_to_simulate:
        return
    priced = []
    for method in methods:
        if method.applies(table):
            if steps := method.steps(table):
                priced.append((steps, method))
            else:
                yield method
    priced.sort(key=lambda pair: pair[0])
    limit = MAX_STEPS if settings.method == "exact" else DEFAULT_STEPS
    yield from (method for steps, method in priced if steps <= limit)
    if settings.method == "exact":  # and no method that was quick enough gave a result
        check_feasible(table)
        for steps, _ in priced:
            check_steps(steps, "To simulate instead, give a number of trials or none.")
