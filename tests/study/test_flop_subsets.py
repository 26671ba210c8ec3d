from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import xlodds
from xlodds.errors import LimitError
from xlodds.poker.cards import cards_text, read_board
from xlodds.poker.flops import flop_shapes, texture
from xlodds.study import fit_flop_subsets as fitting
from xlodds.study.flop_subset_errors import HELD_OUT_HANDS, HELD_OUT_RANGES, showdowns
from xlodds.study.flop_subsets import SIZES, flop_subset


def cards_and_weights(size):
    flops, weights = zip(*flop_subset(size), strict=True)
    return np.array([read_board(flop) for flop in flops]), np.array(weights)


@pytest.mark.parametrize("size", SIZES)
def test_a_list_has_so_many_different_flops_that_stand_for_all(size):
    cards, weights = cards_and_weights(size)
    assert len(cards) == len(set(flop_shapes().of_cards[*cards.T])) == size
    assert weights.min() > 0
    assert weights.sum() == 22_100


def test_each_list_is_part_of_the_next():
    small, middle, large = ({flop for flop, _ in flop_subset(size)} for size in SIZES)
    assert small < middle < large


def test_a_size_may_be_any_type_of_number():
    assert flop_subset(50.0) == flop_subset(np.int8(50)) == flop_subset(50)


@pytest.mark.parametrize("size", [0, 24, 25.5, 1755, "all", None])
def test_another_size_is_refused(size):
    with pytest.raises(LimitError, match="25, 50 or 100 flops"):
        flop_subset(size)


@pytest.fixture(scope="module")
def flops_of_each_texture():
    flops = combinations(range(52), 3)
    return Counter(label for flop in flops for label in texture(flop).values())


@pytest.mark.parametrize(("size", "limit"), [(25, 0.01), (50, 0.003), (100, 0.001)])
def test_each_texture_has_about_its_true_share(size, limit, flops_of_each_texture):
    listed = Counter()
    for flop, weight in flop_subset(size):
        listed.update(dict.fromkeys(texture(read_board(flop)).values(), weight))
    for label, count in flops_of_each_texture.items():
        assert listed[label] == pytest.approx(count, abs=limit * 22_100), label


@pytest.mark.parametrize(("size", "limit"), [(25, 0.009), (50, 0.005), (100, 0.0025)])
def test_the_error_on_hands_and_ranges_that_were_not_fitted(size, limit):
    """The average over all flops is the equity before the flop, which comes from another method."""
    assert not {*HELD_OUT_HANDS, *HELD_OUT_RANGES} & {*fitting.HANDS, *fitting.RANGES}
    truth = [
        xlodds.equity([hand, villain], method="exact").equity[0]
        for villain in HELD_OUT_RANGES
        for hand in HELD_OUT_HANDS
    ]
    cards, weights = cards_and_weights(size)
    errors = showdowns(cards, HELD_OUT_HANDS, HELD_OUT_RANGES).equities(weights) - truth
    assert np.sqrt(np.mean(errors**2)) <= limit


def test_showdowns_count_the_pairs_that_fit():
    flop = read_board("Ks7h2d")
    found = showdowns(np.array([flop]), ["AKs", "77"], ["AA", "KK"])
    # Three AKs each leave three AA, and one KK. Three 77 leave all six AA, and three KK.
    assert found.pairs[0].tolist() == pytest.approx([9, 18, 3, 9])
    matchups = [("AKs", "AA"), ("77", "AA"), ("AKs", "KK"), ("77", "KK")]
    equities = [xlodds.equity(each, cards_text(flop)).equity[0] for each in matchups]
    assert found.equities(np.ones(1)).tolist() == pytest.approx(equities)


@pytest.fixture
def loss():
    errors = np.random.default_rng(1).normal(size=(12, 8))
    return errors @ errors.T + 0.1 * np.eye(12)


def least_loss(loss, flops):
    """By least squares, with the last weight as 1 less the others. It must be positive."""
    rows = np.linalg.cholesky(loss)[list(flops)]
    weights, [squares], *_ = np.linalg.lstsq((rows[:-1] - rows[-1]).T, -rows[-1])
    return squares if weights.sum() < 1 else np.inf


def test_the_loss_with_one_more_flop(loss):
    flops = [0, 3, 4, 7]
    expected = [np.inf if new in flops else least_loss(loss, [*flops, new]) for new in range(12)]
    assert fitting.losses_with_each(loss, np.array(flops)).tolist() == pytest.approx(expected)


def test_annealing_finds_the_best_list_that_keeps_the_given_flops(loss):
    best = min(combinations(range(2, 12), 2), key=lambda more: least_loss(loss, [*more, 0, 1]))
    assert sorted(fitting.annealed(loss, np.array([0, 1]), 4, swaps=200)) == [0, 1, *best]
