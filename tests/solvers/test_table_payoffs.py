"""Every ending of a hand is settled as ALLINICM settles it, and bounties as by hand."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xlodds import all_in_icm
from xlodds.solvers.tournament.payoffs import equities_before, payoffs_of
from xlodds.solvers.tournament.reader import read_table

BOARD = "2c3d7h8sQc"
HANDS = [
    ["JcTc", "JdTd", "JhTh", "JsTs"],
    ["Kc4c", "Kd4d", "Kh4h", "Ks4s"],
    ["Ac5c", "Ad5d", "Ah5h", "As5s"],
]
"""By strength, a hand for each of four seats."""


def results(game, payoffs, strengths):
    """What each seat ends with. A strength of None has folded."""
    all_in = sum(1 << seat for seat, strength in enumerate(strengths) if strength is not None)
    shown = [strengths[seat] for seat in payoffs.by_stake[all_in, : all_in.bit_count()]]
    digits = [str(1 + np.sign(shown[n] - max(shown[:n]))) for n in range(1, len(shown))]
    row = payoffs.first_outcome[all_in] + int("0" + "".join(digits), 3)
    return (equities_before(game) + payoffs.gains[row]).tolist()


@pytest.mark.slow
@settings(max_examples=4)
@given(
    stacks=st.lists(st.sampled_from([4, 9, 9, 20, 35]), min_size=4, max_size=4),
    prizes=st.sampled_from([[50, 30, 20], [40, 30, 20, 10], [1, 1]]),
)
def test_side_pots_and_busting_are_those_of_all_in_icm(stacks, prizes):
    game = read_table(stacks, [1, 2, 1], prizes, None, None).game
    payoffs = payoffs_of(game)
    for strengths in list(product([None, 0, 1, 2], repeat=4))[1::3]:
        if strengths.count(None) > 2:
            continue  # ALLINICM needs a showdown
        hands = [None if n is None else HANDS[n][seat] for seat, n in enumerate(strengths)]
        expected = all_in_icm(BOARD, hands, stacks, prizes, [1, 1, 2, 3]).expected
        assert results(game, payoffs, strengths) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("strengths", "expected"),
    [
        ([0, 1, 2], [0, 0, 60 + 100 + 200]),
        ([2, 1, 0], [30, 20, 10]),  # the short stack triples, and nobody busts
        ([2, 0, 1], [30, 0, 30 + 200]),  # the side pot's winner takes the last chips
        ([0, 1, 1], [0, 25 + 50, 35 + 50]),
        ([0, 2, 1], [0, 50 + 100, 10]),
        ([1, None, 0], [21, 19, 20]),
    ],
)
def test_a_bounty_goes_to_those_who_win_the_last_chips(strengths, expected):
    game = read_table([10, 20, 30], [1, 2], None, [100, 200, 400], None).game
    assert results(game, payoffs_of(game), strengths) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("stacks", "strengths", "expected"),
    [
        ([5, 20, 20], [1, None, 0], [13, 19, 13]),  # the ante is won on top of a double-up
        ([20, 20, 20], [0, None, 1], [2, 19, 39]),  # the big blind has only 18 left to bet
        ([20, 20, 3], [0, None, 1], [18, 19, 6]),  # the blind is paid before the ante
    ],
)
def test_a_big_blind_ante_is_dead_money(stacks, strengths, expected):
    game = read_table(stacks, [1, 2, 0, 2], None, None, None).game
    assert results(game, payoffs_of(game), strengths) == pytest.approx(expected)
