"""What the showdowns of two and of three players are worth to every seat, with each hand."""

from functools import cache
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats, Integers, Singles
from xlodds.engine.exact.preflop import BOARDS, class_counts
from xlodds.poker.hands import CLASS_SIZES
from xlodds.solvers.tournament.batch_means import ratio
from xlodds.solvers.tournament.kernels.deals import HANDS
from xlodds.solvers.tournament.kernels.play import Payoffs
from xlodds.solvers.tournament.kernels.products import Table
from xlodds.solvers.tournament.kernels.tree_walk import Evidence, Tree
from xlodds.solvers.tournament.play import STRAYS_ALL_IN, by_hand
from xlodds.solvers.tournament.tables import removal, three_way
from xlodds.solvers.tournament.tables.removal import CARDS_OF_RANK
from xlodds.solvers.tournament.tables.three_way import BUNCHING, ORDERS, PAIRS
from xlodds.solvers.tournament.tree import just_after

NEGLIGIBLE = 1e-7  # a combo's share of a range
TRACE = 3e-5  # of a three-way pot's deals: well above rounding, and well below the table's error

# The standard errors of the approximations, as shares of what is at stake in the showdown. They are
# set so that gains differ from those of long runs with every card dealt by about one such error.
ONLOOKER_ERROR, THREE_WAY_ONLOOKER_ERROR = 0.0025, 0.02  # for a seat that has folded
REMOVAL_ERROR, SECOND_ORDER_ERROR = 0.006, 0.025  # times the bunching, and times its square
TABLE_ERROR = 0.0007
GROUPING_ERROR = 0.006  # times the share of the villains' weight that grouping moves
BUNCHING_ERROR = 0.05  # times the bunching that the table's one pattern does not explain


class Worth(NamedTuple):
    """By showdown, seat and hand."""

    values: Floats
    errors: Floats


class Showdowns:
    """All the endings that have a given number of players in the pot."""

    def __init__(self, tree: Tree, payoffs: Payoffs, contenders: int) -> None:
        self.payoffs, players = payoffs, len(tree.branches)
        all_in = tree.numbers - (1 << players)
        self.ends = np.flatnonzero((all_in >= 0) & (np.bitwise_count(all_in) == contenders))
        self.seats = payoffs.by_stake[all_in[self.ends], :contenders].reshape(-1, contenders)
        self.first_outcome = payoffs.first_outcome[all_in[self.ends]]
        self.in_pot = np.arange(len(self.ends))[:, None], self.seats
        node_of = np.zeros(2 << players, np.int64)
        node_of[tree.numbers] = range(len(tree.numbers))
        self.turns = node_of[just_after(tree.numbers[self.ends, None], self.seats)]

    def ranges(self, evidence: Evidence) -> Floats:
        """Each contender's, given that the others have folded. Its combos add up to 1."""
        tilt = evidence.tilt[self.ends] / evidence.blocking[self.turns].prod(axis=1)
        weights = evidence.shown[self.turns] * tilt[:, None]
        weights /= (weights * CLASS_SIZES).sum(axis=2, keepdims=True)
        return np.asarray(weights * (weights > NEGLIGIBLE))

    def paid(self, strengths: Integers) -> Floats:
        """By showdown, then as `strengths` is but for its last axis of contenders, and by seat."""
        best = np.maximum.accumulate(strengths, axis=-1)
        digits = 1 + np.sign(strengths[..., 1:] - best[..., :-1])
        outcomes = (digits * 3 ** np.arange(digits.shape[-1])[::-1]).sum(axis=-1)
        return np.asarray(self.payoffs.gains[np.add.outer(self.first_outcome, outcomes)])

    def uneven_folds(self, evidence: Evidence) -> Floats:
        """How much less likely than the average card one of each rank is to be on the board."""
        folded = evidence.folded[self.ends] * 52 / (52 - 2 * self.seats.shape[1])
        average = folded.mean(axis=1, keepdims=True)
        return np.asarray((folded - average) / (1 - average))


class TwoWay(Showdowns):
    """From the exact table. The folded cards' effects of removal are added to it."""

    def __init__(self, tree: Tree, payoffs: Payoffs) -> None:
        super().__init__(tree, payoffs, 2)
        paid = self.paid(np.array([[1, 1], [1, 0], [0, 1]]))
        self.tie, self.swings = paid[:, 0], paid[:, 1:] - paid[:, :1]
        own = np.take_along_axis(self.swings, self.seats[:, None], axis=2)
        self.own_swings = np.stack([own[:, :, 0], own[:, ::-1, 1]], axis=1)[..., None]
        """By showdown and contender, what winning and losing each add to a tie."""
        self.shifts = np.zeros((len(self.ends), 2, 2, HANDS))

    def of_contenders(self, evidence: Evidence) -> Floats:
        """A quick update of those in the pot, with the folded cards as `worth` last found them."""
        counts = _exact_table().weighted(self.ranges(evidence)[:, ::-1])
        odds = counts[:, :, :2] / counts[:, :, 2:] + self.shifts
        return np.asarray(self.tie[self.in_pot][..., None] + (odds * self.own_swings).sum(axis=2))

    def worth(self, evidence: Evidence) -> Worth:
        ranges, folded = self.ranges(evidence), self.uneven_folds(evidence)
        counts = _exact_table().weighted(ranges[:, ::-1])
        effects = _removal_table().weighted(ranges[:, ::-1])
        dead = 47 / 48 * folded[:, None, :, None, None]  # a dead card also lifts the other 47
        self.shifts = (effects * dead).sum(axis=2) / counts[:, :, 2:]

        odds = self._odds_for_onlookers(ranges, counts, effects[:, 0])
        values = self.tie[..., None] + (self.swings[..., None] * odds[:, :, None]).sum(axis=1)
        values[self.in_pot] = self.of_contenders(evidence)
        doubts = np.full(self.tie.shape, ONLOOKER_ERROR)
        size = np.abs(folded).max(axis=1, keepdims=True)
        doubts[self.in_pot] = size * (REMOVAL_ERROR + SECOND_ORDER_ERROR * size)
        return Worth(values, (doubts * np.abs(self.swings).sum(axis=1))[..., None])

    def _odds_for_onlookers(self, ranges: Floats, exact: Singles, effects: Singles) -> Floats:
        """The chance that each contender wins, by the hand that a third player has folded.

        That hand blocks part of each range and is missing from the board. The three effects add.
        """
        counts = exact.astype(np.float64)
        counts[:, :, :2] += self.shifts * counts[:, :, 2:]
        counts[:, 1] = counts[:, 1, [1, 0, 2]]
        weighted = ranges[:, :, None] * counts
        totals = (weighted[:, 0] * CLASS_SIZES).sum(axis=2)
        overall = (totals[:, :2] / totals[:, 2:])[..., None]
        beside = combos_beside(weighted)
        blocked = (beside[:, :, :2] / beside[:, :, 2:]).sum(axis=1) - 2 * overall

        combos = ranges * CLASS_SIZES
        cards_left = 4 - (combos.sum(axis=1)[:, None] * CARDS_OF_RANK).sum(axis=2)
        by_rank = (effects * combos[:, 0, None, None]).sum(axis=3) / totals[:, 2, None, None]
        by_card = by_rank / np.maximum(cards_left, 1)[..., None]
        return np.asarray(
            overall + blocked + (by_card[..., None] * CARDS_OF_RANK[:, None]).sum(axis=1)
        )


class ThreeWay(Showdowns):
    """From the table of three hands, in which the villains' hands are grouped."""

    def __init__(self, tree: Tree, payoffs: Payoffs) -> None:
        super().__init__(tree, payoffs, 3)
        # For each contender as hero, the other two in both orders.
        self.roles = np.array(
            [[(hero, (hero + n) % 3, (hero - n) % 3) for n in (1, 2)] for hero in range(3)]
        )
        paid = self.paid(ORDERS[:, np.argsort(self.roles)].transpose(1, 2, 0, 3))
        self.own = np.take_along_axis(paid, self.seats[:, :, None, None, None], axis=4)
        self.by_first, self.spread = paid[:, 0], np.ptp(paid[:, 0, 0], axis=1)
        self.tolerance = 0.0
        """The least change in the weight of a pair of groups that is worth the time to follow."""
        self._pairs = np.zeros((len(self.ends), 3, 2, PAIRS.shape[1]))
        self._counts = np.tile(_against_strays(), (len(self.ends), 3, 2, 1, 1, 1))

    def worth(self, evidence: Evidence) -> Worth:
        ranges, folded = self.ranges(evidence), self.uneven_folds(evidence)
        groups = _group_table().weighted(ranges).astype(np.float64)
        changes = _pairs(groups[:, self.roles[..., 1]], groups[:, self.roles[..., 2]]) - self._pairs
        changes *= np.abs(changes) > self.tolerance
        self._pairs += changes
        self._counts += _three_way_table().weighted(changes)
        counts = self._counts
        bunching = -(folded * BUNCHING).sum(axis=1) / np.square(BUNCHING).sum()
        # A weight on boards raises a card's chance only on the 41 in 46 that do not have it.
        slope = (46 / 41 * bunching).astype(np.float32)[:, None, None, None, None]
        chances = np.maximum(counts[:, :, :, 0] + slope * counts[:, :, :, 1], 0)

        overall = (chances[:, 0] * (ranges[:, 0] * CLASS_SIZES)[:, None, None]).sum(axis=3)
        overall = ratio(overall, overall.sum(axis=(1, 2), keepdims=True))
        values = (self.by_first * overall[..., None]).sum(axis=(1, 2))[..., None].repeat(HANDS, 2)
        deals = chances.sum(axis=(2, 3))
        values[self.in_pot] = ratio((chances * self.own.astype(np.float32)).sum(axis=(2, 3)), deals)

        group = three_way.group_of_hand()
        evened = (groups / np.bincount(group, CLASS_SIZES))[..., group]
        uneven = (np.abs(ranges - evened) * CLASS_SIZES).sum(axis=2)
        unexplained = np.abs(folded + bunching[:, None] * BUNCHING).max(axis=1) + 0.1 * np.abs(
            bunching
        )
        doubts = np.full(self.spread.shape, THREE_WAY_ONLOOKER_ERROR)
        doubts[self.in_pot] = np.sqrt(
            TABLE_ERROR**2
            + np.square(GROUPING_ERROR * (uneven.sum(axis=1, keepdims=True) - uneven))
            + np.square(BUNCHING_ERROR * unexplained)[:, None]
        )
        return Worth(values, (doubts * self.spread)[..., None])


def combos_beside(ranges: Floats) -> Floats:
    """How many combos of each range are left when someone else holds each hand."""
    return _exact_table().weighted(ranges)[..., 2, :].astype(np.float64)


def _pairs(first: Floats, second: Floats) -> Floats:
    """The weight of each pair of groups. Two of one group are met in both orders."""
    return first[..., PAIRS[0]] * second[..., PAIRS[1]] * np.where(np.equal(*PAIRS), 0.5, 1)


@cache
def _against_strays() -> Singles:
    """With an ace against two players who play only aces, one of them has strayed."""
    ranges = np.array([by_hand("AA"), by_hand(STRAYS_ALL_IN)])
    ranges /= (ranges * CLASS_SIZES).sum(axis=1, keepdims=True)
    aces, strays = _group_table().weighted(ranges).astype(np.float64)
    return _three_way_table().weighted(TRACE * (_pairs(aces, strays) + _pairs(strays, aces)))


@cache
def _exact_table() -> Table:
    """By villain's hand: how many of its combos each of hero's beats, loses to, and can meet."""
    wins, ties, losses = class_counts()
    counts = np.stack([wins, losses, wins + ties + losses]) / BOARDS / CLASS_SIZES[:, None]
    return Table(counts.transpose(2, 0, 1))


@cache
def _removal_table() -> Table:
    """By villain's hand and a rank: what its removal adds to those wins and losses."""
    effects, deals = removal.shipped(), sum(class_counts()) / BOARDS / CLASS_SIZES[:, None]
    return Table(
        (np.stack([effects, effects.swapaxes(1, 2)], axis=1) * deals).transpose(3, 0, 1, 2)
    )


@cache
def _group_table() -> Table:
    return Table(np.eye(len(three_way.GROUPS))[three_way.group_of_hand()] * CLASS_SIZES[:, None])


@cache
def _three_way_table() -> Table:
    return Table(np.stack(three_way.shipped(), axis=1))
