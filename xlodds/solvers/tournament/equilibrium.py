"""An equilibrium of a push-or-fold table, by Monte Carlo counterfactual regret minimisation (CFR).

A strategy has a row for each spot number and a column for each starting hand, and holds how often
that hand goes all in there.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from xlodds import progress
from xlodds.arrays import Booleans, Floats
from xlodds.engine.settings import Settings
from xlodds.solvers.tournament.batch_means import BatchMeans, ratio
from xlodds.solvers.tournament.game import PushGame, Spot
from xlodds.solvers.tournament.kernels.deals import HANDS
from xlodds.solvers.tournament.kernels.play import Payoffs
from xlodds.solvers.tournament.sampling import SpotSampler

DEALS = 90_000  # times the square of the number of players, for finding the strategy
ITERATIONS = 250
CHECKS = 50  # batches of fresh deals, for measuring it
CHECK_SHARE = 0.4  # their deals, as a share of those that found it
FIRST_GUESS = 0.3
OPTIMISM = 2  # how many more times the latest regrets count
CLEAR_STDERRS = 3  # an action that is better by so many standard errors is always taken


@dataclass(frozen=True)
class TableStrategy:
    strategy: Floats
    gains: BatchMeans
    chances: Floats  # that each spot comes up

    def deviation_gains(self, game: PushGame) -> Floats:
        """What each player would gain by a best response. Noise in the gains only adds to it."""
        gains = self.gains.mean
        held = self.gains.weight
        regrets = ((np.maximum(gains, 0) - self.strategy * gains) * held).sum(axis=1)
        by_spot = self.chances * ratio(regrets, held.sum(axis=1))
        by_player = np.zeros(game.players)
        for spot in game.choices:
            by_player[spot.player] += by_spot[spot.number]
        return by_player


def find_equilibrium(
    game: PushGame, payoffs: Payoffs, fixed: Mapping[Spot, Floats], settings: Settings
) -> TableStrategy:
    """The spots in `fixed` are played as given, and the others adapt to them."""
    strategy = np.ones((1 << game.players, HANDS))  # a player with no choice stays in
    is_free = np.zeros((len(strategy), 1), np.bool_)
    for spot in game.choices:
        strategy[spot.number] = fixed.get(spot, FIRST_GUESS)
        is_free[spot.number] = spot not in fixed
    sampler = SpotSampler(game, payoffs, settings)
    deals = DEALS * max(game.players, 3) ** 2

    average = _minimise_regret(sampler, strategy, is_free, deals)
    strategy = np.where(is_free, _rounded(average), strategy)

    gains, chances = _measure(sampler, strategy, CHECK_SHARE * deals)
    is_clear = np.abs(gains.mean) > CLEAR_STDERRS * gains.stderr
    return TableStrategy(np.where(is_free & is_clear, gains.mean > 0, strategy), gains, chances)


def _minimise_regret(
    sampler: SpotSampler, strategy: Floats, is_free: Booleans, deals: float
) -> Floats:
    """The average strategy of optimistic regret matching.

    Plain regret matching circles an equilibrium in which hands must mix. Optimism, which expects
    the latest regrets to recur, damps that. Early iterations are far from the answer, so they get
    few deals, and count for little both in the regrets and in the average.
    """
    regrets, average = np.zeros((2, *strategy.shape)), strategy.copy()
    sizes = np.square(np.arange(1, ITERATIONS + 1))
    for iteration, share in enumerate(sizes / sizes.sum(), 1):
        gains = sampler.sample(strategy, share * deals).gains
        latest = np.stack([-strategy, 1 - strategy]) * gains
        regrets += latest
        strategy = np.where(is_free, _regret_matching(regrets + OPTIMISM * latest), strategy)
        average += (strategy - average) * (4 / (iteration + 3))  # weights grow as the cube
        progress.report(iteration, ITERATIONS + CHECKS)
    return average


def _regret_matching(regrets: Floats) -> Floats:
    """Fold and push in proportion to the regret at not having done so. With none, fold."""
    folding, pushing = np.maximum(regrets, 0)
    return ratio(pushing, folding + pushing)


def _rounded(strategy: Floats) -> Floats:
    """To twentieths. A mere one twentieth of an action is what noise left, and is dropped."""
    rounded: Floats = np.rint(20 * strategy) / 20
    return np.select([rounded < 0.1, rounded > 0.9], [0.0, 1.0], rounded)


def _measure(sampler: SpotSampler, strategy: Floats, deals: float) -> tuple[BatchMeans, Floats]:
    gains, chances = BatchMeans.empty(strategy.shape), np.zeros(len(strategy))
    for check in range(1, CHECKS + 1):
        batch = sampler.sample(strategy, deals / CHECKS)
        gains += BatchMeans.of_batch(batch.combos, batch.gains)
        chances += batch.chances / CHECKS
        progress.report(ITERATIONS + check, ITERATIONS + CHECKS)
    return gains, chances
