"""The mean of any payoff that depends on the order in which the players finish."""

from collections.abc import Callable

import numpy as np

from xlodds.engine import enumeration
from xlodds.engine.estimate import Estimate
from xlodds.engine.kernels.arrays import Floats, Integers
from xlodds.engine.kernels.ledger import Log
from xlodds.engine.kernels.orders import finishing_orders
from xlodds.engine.plan import affordable, count_exactly, no_deal
from xlodds.engine.settings import DEFAULT, Settings
from xlodds.engine.simulation import simulated_estimate
from xlodds.engine.table import Table

Payoff = Callable[[Integers], Floats]
"""From orders × seats, each how many seats beat that one, to orders × quantities."""

DEFAULT_TRIALS = 1_000_000
HEADS_UP_ORDERS = np.array([[0, 1], [0, 0], [1, 0]])


def expected(table: Table, payoff: Payoff, settings: Settings = DEFAULT) -> Estimate:
    def digest(orders: Integers, weights: Floats) -> tuple[Floats, Floats]:
        kept = weights != 0
        sums = (payoff(orders[kept]) * weights[kept, None]).sum(axis=0)
        return sums, weights.sum(keepdims=True)

    def digest_log(log: Log) -> tuple[Floats, Floats]:
        orders, weights = finishing_orders(np.ascontiguousarray(log.strengths), log.weights)
        return digest(orders.astype(np.int64), weights)

    if len(table.ranges) == 2:
        if counted := count_exactly(table, settings):
            (_, wins, ties), (_, losses, _) = counted.tally
            sums, weight = digest(HEADS_UP_ORDERS, np.array([wins, ties, losses]))
            return Estimate(sums[None], weight[None])
    elif affordable(enumeration.logged_steps(table), settings, table):
        parts = [digest_log(log) for log in enumeration.logs(table, table.to_come) if len(log[2])]
        if not parts:
            raise no_deal(table)
        sums, weight = (np.sum(column, axis=0) for column in zip(*parts, strict=True))
        return Estimate(sums[None], weight[None])
    return simulated_estimate(table, settings, settings.trials or DEFAULT_TRIALS, digest_log)
