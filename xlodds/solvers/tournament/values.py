"""What each player of a push-or-fold table can expect from the hand, and could add by deviating."""

import numpy as np

from xlodds.arrays import Floats, Integers
from xlodds.engine.exact.preflop import class_counts
from xlodds.engine.parallel import in_order
from xlodds.engine.settings import Settings
from xlodds.poker.hands import CLASS_SIZES
from xlodds.solvers.tournament.batch_means import ratio
from xlodds.solvers.tournament.equilibrium import TableStrategy
from xlodds.solvers.tournament.game import PushGame, Spot
from xlodds.solvers.tournament.kernels.play import Payoffs, count_outcomes
from xlodds.solvers.tournament.showdowns import combos_beside
from xlodds.solvers.tournament.tree import node_chances

BATCHES, DEALS_PER_BATCH = 8, 100_000


def expected_gains(payoffs: Payoffs, ranges: Floats, settings: Settings) -> tuple[Floats, Floats]:
    """The means and their standard errors. Heads-up no cards are folded, so they are exact."""
    if payoffs.gains.shape[1] == 2:
        return _mean(payoffs.gains, _heads_up_counts(payoffs, ranges)), np.zeros(2)

    def deal(batch: int) -> Integers:
        return count_outcomes(payoffs, ranges, DEALS_PER_BATCH, settings.seed, batch)

    counts = np.zeros(len(payoffs.gains))
    for batch_counts in in_order(deal, range(BATCHES), settings.threads):
        counts += batch_counts
    mean = _mean(payoffs.gains, counts)
    return mean, np.sqrt(_mean(np.square(payoffs.gains - mean), counts) / counts.sum())


def deviations(game: PushGame, found: TableStrategy) -> Floats:
    """What each player could gain by a best response.

    A gain is known only to within its error, so a close hand may really belong on the other side.
    What that costs on average is the normal loss function, which a quartic matches to 0.01.
    """
    spots = len(found.frequencies)
    held = (
        node_chances(combos_beside(found.ranges))[:spots] * found.ranges.sum(axis=0) * CLASS_SIZES
    )
    # Each seat's spots add up to all its hands.
    for player in range(game.players):
        held[1 << player : 2 << player] /= held[1 << player : 2 << player].sum()
    gains, stderr = np.nan_to_num(found.gains), np.nan_to_num(found.stderr)
    closeness = np.maximum(1 - ratio(np.abs(gains), 3.2 * stderr), 0)
    best = np.maximum(gains, 0) + 0.4 * stderr * np.square(np.square(closeness))
    by_spot = (held * (best - found.frequencies * gains)).sum(axis=1)
    by_player = [by_spot[1 << player : 2 << player].sum() for player in range(game.players)]
    return np.array(by_player)


def _heads_up_counts(payoffs: Payoffs, ranges: Floats) -> Floats:
    """How many of all the deals and boards end in each outcome, from the preflop table."""
    wins, ties, losses = class_counts()  # the first player's, whose hands are the rows
    folds, pushes = ranges[:, Spot(0, ()).number, :, None]
    gives_up, calls = ranges[:, Spot(1, (0,)).number]
    walk, steal, showdown = payoffs.first_outcome[[0b10, 0b01, 0b11]]
    first_has_more = payoffs.by_stake[0b11, 0] == 0
    results = (wins, ties, losses) if first_has_more else (losses, ties, wins)

    counts = np.zeros(len(payoffs.gains))
    counts[walk] += ((wins + ties + losses) * folds * (gives_up + calls)).sum()
    counts[steal] += ((wins + ties + losses) * pushes * gives_up).sum()
    counts[showdown : showdown + 3] += [(result * pushes * calls).sum() for result in results]
    return counts


def _mean(values: Floats, counts: Floats) -> Floats:
    return np.asarray((values * counts[:, None]).sum(axis=0) / counts.sum())
