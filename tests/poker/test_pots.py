import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from xlodds import LimitError
from xlodds.poker.pots import Pot, side_pots


@pytest.mark.parametrize(
    ("bets", "live", "pots"),
    [
        ([100, 300, 500], "LLL", [(300, (0, 1, 2)), (400, (1, 2)), (200, (2,))]),
        ([100, 100], "LL", [(200, (0, 1))]),
        ([5, 10, 100, 100], "FFLL", [(215, (2, 3))]),
        ([20, 50, 80, 80], "LFLL", [(80, (0, 2, 3)), (150, (2, 3))]),
        ([0, 40, 40], "LLL", [(80, (1, 2))]),
        ([10, 20, 60], "FFL", [(90, (2,))]),
    ],
)
def test_pots_worked_by_hand(bets, live, pots):
    assert side_pots(bets, [seat == "L" for seat in live]) == [Pot(*pot) for pot in pots]


def test_dead_money_joins_the_main_pot_even_where_a_seat_bet_nothing():
    assert side_pots([10, 30], [True, True], 7) == [Pot(27, (0, 1)), Pot(20, (1,))]
    assert side_pots([0, 30], [True, True], 7) == [Pot(7, (0, 1)), Pot(30, (1,))]


@pytest.mark.parametrize("live", [[True, True, False], [False, False, False]])
def test_a_bet_that_nobody_could_win_is_refused(live):
    with pytest.raises(LimitError, match="folded bet"):
        side_pots([10, 20, 30], live)


@given(st.lists(st.tuples(st.integers(0, 12), st.booleans()), min_size=1, max_size=9))
def test_every_chip_lies_in_the_pot_of_those_who_matched_it(seats):
    bets, live = zip(*seats, strict=True)
    assume((max(bets), True) in seats)
    claims = [
        tuple(seat for seat, other in enumerate(bets) if live[seat] and other > chip)
        for bet in bets
        for chip in range(bet)
    ]
    widest_first = sorted(set(claims), key=len, reverse=True)
    pots = side_pots(bets, live)
    assert pots == [Pot(claims.count(claim), claim) for claim in widest_first]
    assert all(type(pot.amount) is int for pot in pots)
