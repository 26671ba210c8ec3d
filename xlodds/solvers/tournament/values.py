"""What each player of a push-or-fold table can expect to gain from the hand."""

import numpy as np

from xlodds.arrays import Floats, Integers
from xlodds.engine.exact.preflop import class_counts
from xlodds.engine.parallel import in_order
from xlodds.engine.settings import Settings
from xlodds.solvers.tournament.game import Spot
from xlodds.solvers.tournament.kernels.play import Payoffs, count_outcomes

BATCHES, DEALS_PER_BATCH = 8, 125_000


def expected_gains(payoffs: Payoffs, strategy: Floats, settings: Settings) -> tuple[Floats, Floats]:
    """The means and their standard errors. Heads-up no cards are folded, so they are exact."""
    if payoffs.gains.shape[1] == 2:
        return _mean(payoffs.gains, _heads_up_counts(payoffs, strategy)), np.zeros(2)

    def deal(batch: int) -> Integers:
        return count_outcomes(payoffs, strategy, DEALS_PER_BATCH, settings.seed, batch)

    counts = np.zeros(len(payoffs.gains))
    for batch_counts in in_order(deal, range(BATCHES), settings.threads):
        counts += batch_counts
    mean = _mean(payoffs.gains, counts)
    return mean, np.sqrt(_mean(np.square(payoffs.gains - mean), counts) / counts.sum())


def _heads_up_counts(payoffs: Payoffs, strategy: Floats) -> Floats:
    """How many of all the deals and boards end in each outcome, from the preflop table."""
    wins, ties, losses = class_counts()  # the small blind's, whose hands are the rows
    pushes, calls = strategy[Spot(0, ()).number, :, None], strategy[Spot(1, (0,)).number]
    walk, steal, showdown = payoffs.first_outcome[[0b10, 0b01, 0b11]]
    small_blind_is_first = payoffs.by_stake[0b11, 0] == 0
    results = (wins, ties, losses) if small_blind_is_first else (losses, ties, wins)

    counts = np.zeros(len(payoffs.gains))
    counts[walk] += ((wins + ties + losses) * (1 - pushes)).sum()
    counts[steal] += ((wins + ties + losses) * pushes * (1 - calls)).sum()
    counts[showdown : showdown + 3] += [(result * pushes * calls).sum() for result in results]
    return counts


def _mean(values: Floats, counts: Floats) -> Floats:
    return np.asarray((values * counts[:, None]).sum(axis=0) / counts.sum())
