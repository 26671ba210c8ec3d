import math
import random
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.study.formulas import failure, rows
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
    prizes = sorted(prizes, reverse=True)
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
    stacks = np.array([big] + [1.0] * others)
    (equity,) = prize_equities(stacks[None], stacks, np.eye(players)[place - 1])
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


def slow_equity(player, stacks, prizes):
    """One who has just busted takes the last place."""
    left = [stack for stack in stacks if stack]
    if not stacks[player]:
        return (prizes + [0] * len(stacks))[len(left)]
    return over_every_order(left, prizes)[sum(map(bool, stacks[:player]))]


@pytest.mark.parametrize("seed", range(12))
def test_bubble_factors_match_a_slow_icm(seed):
    rng = random.Random(seed)
    field = [rng.choice([40, rng.randint(1, 200)]) for _ in range(rng.randint(3, 5))]
    prizes = sorted(rng.sample(range(1, 100), rng.randint(2, 6)), reverse=True)
    here = rng.randint(2, len(field))
    found = icm(field[:here], prizes, field[here:])
    assert found.equity == pytest.approx(over_every_order(field, prizes)[:here], rel=1e-12)
    for hero, villain in permutations(range(here), 2):
        stake = min(field[hero], field[villain])
        lose, now, win = (
            slow_equity(
                hero,
                [chips + won * ((n == hero) - (n == villain)) for n, chips in enumerate(field)],
                prizes,
            )
            for won in (-stake, 0, stake)
        )
        assert found.bubble_factors[hero, villain] == pytest.approx((now - lose) / (win - now))
        # With that much more than half, the all-in breaks even.
        needed = 0.5 + found.risk_premiums[hero, villain]
        assert needed * win + (1 - needed) * lose == pytest.approx(now)


@pytest.mark.parametrize("others", [None, "40x7, 900"])
def test_with_one_prize_every_bubble_factor_is_1(others):
    factors = icm([5, 80, 80, 1200], [100], others).bubble_factors
    assert factors == pytest.approx(np.where(np.eye(4), np.nan, 1), nan_ok=True, rel=1e-9)


def test_a_large_field_beside_the_table_gives_the_icm_of_all():
    prizes, others = [1000 / place for place in range(1, 46)], [14] * 200 + [900] * 20
    whole = icm([3, 50, 0, 4000, *others], prizes).equity[:4]
    assert icm([3, 50, 0, 4000], prizes, others).equity == pytest.approx(whole, rel=1e-11)


def test_a_matrix_is_blank_where_there_is_no_all_in_or_nothing_to_win():
    # Of three equal stacks, each has 100/3. A win gives 2/3 × 65 + 1/3 × 35 = 55.
    factor = pytest.approx((100 / 3) / (55 - 100 / 3))
    found = rows('=ICM({10;"";10;10;0}, {65;35}, "Bubble factors")')
    assert found[0] == [None, None, factor, factor, None]
    assert found[1] == found[4] == [None] * 5
    assert rows('=ICM({10;10}, {65;35}, "risk premiums", 10)')[0][1] == pytest.approx(20 / 33 - 0.5)
    assert np.isnan(icm([1, 2, 3], [9, 9, 9]).bubble_factors).all()
    assert "give one table's as the stacks" in failure('=ICM("200x5", {3;2}, "bubble factors")')
    assert "choose equity, chop" in failure('=ICM({1;2}, {3;2}, "deal")')


def test_a_chip_chop_worked_by_hand():
    # Each is sure of 20, and the other 40 goes by chips.
    assert rows('=ICM({5000;"";3000;2000}, {50;30;20;10}, "chop")') == [[40], [None], [32], [28]]
    assert icm([5, 3], [50, 30, 20], others=2).chop == (40, 32)
    assert icm([5, 3, 1, 1], [50, 30, 20]).chop == (50, 30, 10, 10)  # on the bubble
    assert icm([3, 0, 1], [50, 30, 20]).chop == (45, 20, 35)
