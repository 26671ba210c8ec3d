"""What going all in gains over folding: the computed part and the sampled part, put together.

A gain is a sum over the branches of `kernels/tree_walk.py`: each one's chance times its value.
The chances and the two-way pots are quick to find, and follow every change of strategy. The larger
pots are slow, so their values stand between one `refresh` and the next.
"""

import numpy as np

from xlodds.arrays import Floats
from xlodds.engine.settings import Settings
from xlodds.poker.hands import CLASS_SIZES
from xlodds.solvers.tournament.batch_means import ratio
from xlodds.solvers.tournament.game import PushGame
from xlodds.solvers.tournament.kernels.deals import HANDS
from xlodds.solvers.tournament.kernels.play import MULTIWAY, Payoffs, Strata
from xlodds.solvers.tournament.kernels.tree_walk import over_branches, weigh_evidence
from xlodds.solvers.tournament.sampling import Sampler
from xlodds.solvers.tournament.showdowns import ThreeWay, TwoWay
from xlodds.solvers.tournament.tree import (
    blank_evidence,
    is_computed,
    just_after,
    node_chances,
    tree_of,
)

# How deals are shared out. A branch on which hero has folded varies less, so it needs fewer.
FOLDED_WEIGHT, SPOT_WEIGHT, LEAST_WEIGHT = 0.3, 0.5, 1e-4
COMMON, MOST_EFFORT = 0.01, 4  # where more hands than this share are sampled, deals are multiplied


class Gains:
    """`ranges[action, spot]` is always the range that folds or goes all in there."""

    def __init__(self, game: PushGame, payoffs: Payoffs, settings: Settings) -> None:
        spots = np.array([(s.number, s.player, is_computed(s)) for s in game.choices], np.int64)
        numbers, players, computed = spots.reshape(-1, 3).T
        self.computed, self.sampled = numbers[computed == 1], numbers[computed == 0]
        """The numbers of the spots whose gains come from the tree, and of the rest."""

        self._raised, self._tree = game.held[-1], (tree := tree_of(game))
        self._two_way, self._three_way = TwoWay(tree, payoffs), ThreeWay(tree, payoffs)
        self._showdowns = [pots for pots in (self._two_way, self._three_way) if len(pots.ends)]
        self._evidence = blank_evidence(tree)

        # A row for each branch, and a last one that takes what is written for branch -1.
        heroes, leaves = np.nonzero(tree.branches >= 0)
        ends = tree.numbers[leaves]
        self._signs = np.append(np.where(ends >> heroes & 1, 1.0, -1.0), 0)[:, None]
        self._values = np.zeros((len(ends) + 1, HANDS))
        in_pot = np.bitwise_count(ends) - 1
        alone = np.flatnonzero(in_pot == 1)
        outcomes = payoffs.first_outcome[ends[alone] - (1 << game.players)]
        self._values[alone] = self._signs[alone] * payoffs.gains[outcomes, heroes[alone], None]

        self._multiway = np.flatnonzero(in_pot == MULTIWAY)
        heroes, self._ends = heroes[self._multiway], ends[self._multiway]
        self._turns = just_after(self._ends, heroes)
        strata = np.append(heroes, players[computed == 0]), np.append(self._ends, self.sampled)
        self._sampler = Sampler(Strata(*strata), payoffs, settings)

    def of_computed(self, ranges: Floats) -> Floats:
        weigh_evidence(self._evidence, self._tree, ranges, self._raised)
        contenders = self._tree.branches[self._two_way.seats, self._two_way.ends[:, None]]
        self._values[contenders] = self._two_way.of_contenders(self._evidence)
        return over_branches(self._tree, self._evidence, self._values)

    def refresh(self, ranges: Floats, step: float, tolerance: float) -> None:
        """Move the pots of two and three a `step` of the way to what they are now worth."""
        weigh_evidence(self._evidence, self._tree, ranges, self._raised)
        self._three_way.tolerance = tolerance
        for showdowns in self._showdowns:
            branches = self._tree.branches[:, showdowns.ends].T
            values = self._signs[branches] * showdowns.worth(self._evidence)
            self._values[branches] += step * (values - self._values[branches])

    def sample(self, ranges: Floats, deals: float, weight: float) -> tuple[Floats, Floats]:
        """Add a batch for the pots of four or more. Gives the sampled spots' gains and errors."""
        if len(self._sampler.strata.nodes):
            # Neyman allocation, but with more for rare spots than their chance would earn.
            chances, reach = self._chances(ranges)
            branches = reach * np.where(self._signs[self._multiway, 0] > 0, 1, FOLDED_WEIGHT)
            branches *= np.sqrt(np.sqrt(chances[self._turns]))
            spots = SPOT_WEIGHT * np.sqrt(chances[self.sampled])
            shares = np.append(branches, spots) + LEAST_WEIGHT
            deals *= np.clip(chances[np.unique(self._ends)].sum() / COMMON, 1, MOST_EFFORT)
            self._sampler.add_batch(ranges, deals * shares / shares.sum(), weight)
        self._values[self._multiway], gains = self._by_kind(self._sampler.found.mean)
        return gains, self._sampler.found[len(self._multiway) :].stderr

    def with_errors(self, ranges: Floats) -> tuple[Floats, Floats]:
        """The gains in every spot and their standard errors, or NaN where they are unknown."""
        gains, stderr = np.full((2, *ranges.shape[1:]), np.nan)
        gains[self.computed] = self.of_computed(ranges)
        gains[self.sampled] = self._by_kind(self._sampler.found.mean)[1]
        noise, stderr[self.sampled] = self._by_kind(self._sampler.found.stderr)

        # The branches' noise is independent, but their approximations may all err the same way.
        noise = np.where(np.isnan(noise), np.abs(self._values[self._multiway]), noise)
        variances = np.zeros(self._values.shape)
        variances[self._multiway] = self._chances(ranges)[1][:, None] * np.square(noise)
        variance = np.abs(over_branches(self._tree, self._evidence, variances))
        errors = np.zeros(self._values.shape)
        for showdowns in self._showdowns:
            branches = self._tree.branches[:, showdowns.ends].T
            errors[branches] = showdowns.errors(self._evidence)[..., None]
        bias = over_branches(self._tree, self._evidence, errors)
        stderr[self.computed] = np.sqrt(variance + np.square(bias))
        return np.where(np.isnan(stderr), np.nan, gains), stderr

    def _chances(self, ranges: Floats) -> tuple[Floats, Floats]:
        """Roughly, the chance of every node, and of each sampled branch given hero's action."""
        chances = node_chances((ranges * CLASS_SIZES).sum(axis=2))
        return chances, ratio(chances[self._ends], chances[self._turns])

    def _by_kind(self, by_stratum: Floats) -> tuple[Floats, Floats]:
        return by_stratum[: len(self._multiway)], by_stratum[len(self._multiway) :]
