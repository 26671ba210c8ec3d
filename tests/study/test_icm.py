import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.study.slow_icm import over_every_order, over_every_subset
from xlodds import LimitError, UnreadableError
from xlodds.study.icm import icm, prize_equities


def test_three_stacks_worked_by_hand():
    assert icm([5000, 3000, 2000], [50, 30, 20]).equity == pytest.approx(
        [1075 / 28, 32.75, 202 / 7], rel=1e-14
    )


@given(
    st.lists(st.integers(1, 50) | st.integers(1, 10**12), min_size=1, max_size=5),
    st.lists(st.integers(0, 100), min_size=1, max_size=6),
)
@pytest.mark.slow
def test_it_is_the_sum_over_every_finishing_order(stacks, prizes):
    expected = over_every_order(stacks, prizes)
    assert icm(stacks, prizes).equity == pytest.approx(expected, rel=1e-12, abs=1e-12)


def test_prizes_may_come_from_an_iterator():
    assert icm([3, 1], map(float, ["70", "30"])).equity == pytest.approx([60, 40])


def test_twenty_paid_players():
    stacks = np.random.default_rng(1).integers(500, 90_000, 20).tolist()
    prizes = [1000 / place for place in range(1, 21)]
    assert icm(stacks, prizes).equity == pytest.approx(over_every_subset(stacks, prizes), rel=1e-12)


@pytest.mark.parametrize(("players", "place"), [(40, 1), (40, 20), (40, 40), (300, 45), (150, 75)])
def test_one_place_in_a_large_field(players, place):
    # A big stack among equal small ones: the small ones take each earlier place in turn.
    big, others = 7, players - 1
    passed_over = math.prod((others - k) / (others - k + big) for k in range(place - 1))
    chance = passed_over * big / (others - place + 1 + big)
    equity = icm([big] + [1] * others, [0] * (place - 1) + [1]).equity
    assert equity == pytest.approx([chance] + [(1 - chance) / others] * others, abs=1e-14)


def test_empty_stacks_share_the_last_places_and_empty_seats_take_none():
    assert icm([0, 300, None, 100, 0], [50, 30, 20]).equity == pytest.approx([10, 45, None, 35, 10])
    assert icm([0, 0], [60, 40]).equity == (50, 50)


def test_of_two_without_chips_who_had_more_places_higher():
    after = np.array([[0.0, 0, 0, 10], [0, 0, 5, 5]])
    equities = prize_equities(after, np.array([2.0, 3, 2, 3]), np.array([40.0, 30, 20, 10]))
    assert equities == pytest.approx(np.array([[15, 30, 15, 40], [10, 20, 35, 35]]))


@pytest.mark.parametrize(
    ("stacks", "prizes", "error", "words"),
    [
        ([100, -1], [1], LimitError, "seat 2: the stack"),
        ([100, math.nan], [1], LimitError, "seat 2: the stack"),
        ([100, 1], [5, -5], LimitError, "prize 2"),
        ([1] * 1001, [1], LimitError, "limit is 1,000"),
        ([1] * 300, [1] * 251, LimitError, "251 paid places"),
        ([1e15, 5e-324], [1], LimitError, "vanishingly small"),
        ([None], [1], UnreadableError, "no stacks"),
        ([1, 2], [None], UnreadableError, "no prizes"),
    ],
)
def test_refusals(stacks, prizes, error, words):
    with pytest.raises(error, match=words):
        icm(stacks, prizes)
