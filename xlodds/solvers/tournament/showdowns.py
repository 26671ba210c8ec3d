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
UNEXPLAINED_BUNCHING = 0.1  # the share of it that the table misses even where its pattern fits


class Allowances(NamedTuple):
    """The standard errors of the approximations, as shares of what is at stake in a showdown.

    `python -m benchmarks.allowances` fits them to long runs in which every card is dealt.
    """

    two_way_onlooker: float = 0.0025  # for a seat that has folded
    removal: float = 0.006  # times the bunching
    second_order: float = 0.025  # times its square
    three_way_onlooker: float = 0.02
    table: float = 0.0007
    grouping: float = 0.006  # times the share of the villains' weight that grouping moves
    bunching: float = 0.05  # times the bunching that the table's one pattern does not explain


SHIPPED = Allowances()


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

    def worth(self, evidence: Evidence) -> Floats:
        """By showdown, seat and hand."""
        ranges, folded = self.ranges(evidence), self.uneven_folds(evidence)
        counts = _exact_table().weighted(ranges[:, ::-1])
        effects = _removal_table().weighted(ranges[:, ::-1])
        dead = 47 / 48 * folded[:, None, :, None, None]  # a dead card also lifts the other 47
        self.shifts = (effects * dead).sum(axis=2) / counts[:, :, 2:]

        odds = self._odds_for_onlookers(ranges, counts, effects[:, 0])
        values = self.tie[..., None] + (self.swings[..., None] * odds[:, :, None]).sum(axis=1)
        values[self.in_pot] = self.of_contenders(evidence)
        return np.asarray(values)

    def errors(self, evidence: Evidence, allowed: Allowances = SHIPPED) -> Floats:
        """The standard error of `worth`, by showdown and seat."""
        bunching = np.abs(self.uneven_folds(evidence)).max(axis=1, keepdims=True)
        doubts = np.full(self.tie.shape, allowed.two_way_onlooker)
        doubts[self.in_pot] = bunching * (allowed.removal + allowed.second_order * bunching)
        return np.asarray(doubts * np.abs(self.swings).sum(axis=1))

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
    """From the table of three hands, in which the villains' hands are grouped.

    The arrays' axes are named in square brackets:

    showdown  one of `ends`
    hero      which of its three contenders holds the hand
    swap      the other two as first and second villain, and the other way round
    pair      the two villains' groups: one of `PAIRS`
    order     how hero and the villains finish: one of `ORDERS`
    hand      one of hero's 169
    seat      any seat at the table, in the pot or not
    """

    def __init__(self, tree: Tree, payoffs: Payoffs) -> None:
        super().__init__(tree, payoffs, 3)
        # [hero, swap]: the contenders who are hero, first villain and second villain
        roles = np.array(
            [[(hero, (hero + n) % 3, (hero - n) % 3) for n in (1, 2)] for hero in range(3)]
        )
        self._first_villains, self._second_villains = roles[..., 1], roles[..., 2]
        # [hero, swap, order, contender]
        strengths = ORDERS[:, np.argsort(roles)].transpose(1, 2, 0, 3)
        paid = self.paid(strengths)  # [showdown, hero, swap, order, seat]
        self._paid_to_hero = np.take_along_axis(
            paid, self.seats[:, :, None, None, None], axis=-1
        ).astype(np.float32)
        self._paid_to_all = paid[:, 0]  # with the first contender as hero
        self._at_stake = np.ptp(paid[:, 0, 0], axis=1)  # [showdown, seat]
        self.tolerance = 0.0
        """The least change in the weight of a pair of groups that is worth the time to follow."""
        self._pairs = np.zeros((len(self.ends), 3, 2, PAIRS.shape[1]))
        self._counts = np.tile(_against_strays(), (len(self.ends), 3, 2, 1, 1, 1))

    def worth(self, evidence: Evidence) -> Floats:
        """[showdown, seat, hand]"""
        ranges = self.ranges(evidence)  # [showdown, hero, hand]
        chances = self._chances(ranges, _bunching(self.uneven_folds(evidence)))
        values = self._of_onlookers(chances[:, 0], ranges[:, 0])[..., None].repeat(HANDS, axis=-1)
        values[self.in_pot] = self._of_contenders(chances)
        return values

    def errors(self, evidence: Evidence, allowed: Allowances = SHIPPED) -> Floats:
        """The standard error of `worth`: [showdown, seat]"""
        ranges, folded = self.ranges(evidence), self.uneven_folds(evidence)
        group = three_way.group_of_hand()
        evened = (_by_group(ranges) / np.bincount(group, CLASS_SIZES))[..., group]
        moved = (np.abs(ranges - evened) * CLASS_SIZES).sum(axis=-1)  # [showdown, hero]
        moved_of_villains = moved.sum(axis=-1, keepdims=True) - moved

        bunching = _bunching(folded)  # [showdown]
        unexplained = np.abs(folded + bunching[:, None] * BUNCHING).max(axis=-1)
        unexplained += UNEXPLAINED_BUNCHING * np.abs(bunching)

        doubts = np.full(self._at_stake.shape, allowed.three_way_onlooker)
        doubts[self.in_pot] = np.sqrt(
            allowed.table**2
            + np.square(allowed.grouping * moved_of_villains)
            + np.square(allowed.bunching * unexplained)[:, None]
        )
        return np.asarray(doubts * self._at_stake)

    def _chances(self, ranges: Floats, bunching: Floats) -> Singles:
        """That the cards fit together and finish so: [showdown, hero, swap, order, hand]

        The table is large, so only the rows of the pairs whose weights have changed are read.
        """
        groups = _by_group(ranges)  # [showdown, hero, group]
        pairs = _pairs(groups[:, self._first_villains], groups[:, self._second_villains])
        changes = pairs - self._pairs  # [showdown, hero, swap, pair]
        changes *= np.abs(changes) > self.tolerance
        self._pairs += changes
        self._counts += _three_way_table().weighted(changes)
        unbunched, slopes = self._counts[..., 0, :, :], self._counts[..., 1, :, :]
        # A weight on boards raises a card's chance only on the 41 in 46 that do not have it.
        weight = (46 / 41 * bunching).astype(np.float32)[:, None, None, None, None]
        return np.asarray(np.maximum(unbunched + weight * slopes, 0))

    def _of_contenders(self, chances: Singles) -> Floats:
        """[showdown, hero, hand]"""
        swap_and_order = 2, 3
        paid = (chances * self._paid_to_hero).sum(axis=swap_and_order)
        return ratio(paid, chances.sum(axis=swap_and_order))

    def _of_onlookers(self, chances: Singles, hands: Floats) -> Floats:
        """[showdown, seat], whatever was folded, from one contender's chances and range."""
        swap_and_order = 1, 2
        finishes = (chances * (hands * CLASS_SIZES)[:, None, None]).sum(axis=-1)
        finishes = ratio(finishes, finishes.sum(axis=swap_and_order, keepdims=True))
        return np.asarray((self._paid_to_all * finishes[..., None]).sum(axis=swap_and_order))


def combos_beside(ranges: Floats) -> Floats:
    """How many combos of each range are left when someone else holds each hand."""
    return _exact_table().weighted(ranges)[..., 2, :].astype(np.float64)


def _by_group(ranges: Floats) -> Floats:
    return _group_table().weighted(ranges).astype(np.float64)


def _bunching(folded: Floats) -> Floats:
    """How much of the table's pattern the folded cards leave in the deck, by least squares."""
    return np.asarray(-(folded * BUNCHING).sum(axis=-1) / np.square(BUNCHING).sum())


def _pairs(first: Floats, second: Floats) -> Floats:
    """The weight of each pair of groups. Two of one group are met in both orders."""
    return first[..., PAIRS[0]] * second[..., PAIRS[1]] * np.where(np.equal(*PAIRS), 0.5, 1)


@cache
def _against_strays() -> Singles:
    """With an ace against two players who play only aces, one of them has strayed."""
    ranges = np.array([by_hand("AA"), by_hand(STRAYS_ALL_IN)])
    ranges /= (ranges * CLASS_SIZES).sum(axis=1, keepdims=True)
    aces, strays = _by_group(ranges)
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
