import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xlodds
from tests import oracle
from tests.study.formulas import column, failure, rows
from tests.study.slow_icm import over_every_order
from xlodds.study import icm


def chip_by_chip(values, bets, dead_money=0):
    """Each chip goes to the best of the live seats that matched it. `values` is by live seat."""
    won = [0] * len(bets)
    for level in [0] * dead_money + [chip + 1 for bet in bets for chip in range(bet)]:
        best = max(value for seat, value in values.items() if bets[seat] >= level)
        winners = [seat for seat in values if bets[seat] >= level and values[seat] == best]
        for seat in winners:
            won[seat] += Fraction(1, len(winners))
    return won


@cache
def prize_money(after, before, prizes):
    survivors = [seat for seat, stack in enumerate(after) if stack]
    money = Counter(
        dict(zip(survivors, over_every_order([after[s] for s in survivors], prizes), strict=True))
    )
    orders = [
        order
        for order in permutations(seat for seat in range(len(after)) if seat not in survivors)
        if [before[s] for s in order] == sorted((before[s] for s in order), reverse=True)
    ]
    for order in orders:
        for seat, prize in zip(order, prizes[len(survivors) :], strict=False):
            money[seat] += prize / len(orders)
    return [money[seat] for seat in range(len(after))]


def mean_over_deals(ranges, board, payoff):
    live = [seat for seat, held in enumerate(ranges) if held]
    deals = list(oracle.showdowns([ranges[seat] for seat in live], oracle.cards(board)))
    payoffs = [payoff(dict(zip(live, values, strict=True))) for *_, values in deals]
    return np.average(np.array(payoffs, float), axis=0, weights=[deal[0] for deal in deals])


def texts(ranges):
    return [oracle.text(held) if held else None for held in ranges]


TABLES = [
    (
        "Ks9h4hTc",
        [{("Ah", "Qh"): 1}, None, {("As", "Qd"): 1}, {("9c", "8c"): 1}, {("Ad", "Qc"): 1}],
        [4, 1, 9, 4, 13],
    ),
    (
        "7s7d2cJh",
        [None, {("Ah", "Kh"): 1, ("2s", "2d"): 0.2}, {("Ah", "Jd"): 0.5, ("Ac", "Kd"): 1}, None],
        [2, 6, 8, 5],
    ),
    (
        "Qs8s3d2c",
        [
            {("As", "5s"): 1, ("Qh", "Jh"): 0.5},
            {("Qd", "Jd"): 1, ("As", "Ac"): 1},
            {("9s", "7s"): 1},
        ],
        [7, 3, 7],
    ),
]


def test_three_all_in_on_the_flop():
    found = rows('=SIDEPOTS("Ks9h4h", {"AhKh";"QsQd";"7c6c"}, {100;300;500})')
    assert np.round(found, 4).tolist() == [
        [272.0930, 172.0930],
        [389.0365, 89.0365],
        [238.8704, -261.1296],
    ]


def test_the_bubble():
    found = column('=ALLINICM("Ks9h4h", {"AhKh";"QsQd";"";""}, {3000;3000;3000;1000}, {50;30;20})')
    assert np.round(found, 4).tolist() == [39.0304, 2.2077, 33.8333, 24.9286]


@pytest.mark.slow
@pytest.mark.parametrize(("board", "ranges", "bets"), TABLES)
def test_chips_against_the_oracle(board, ranges, bets):
    expected = mean_over_deals(ranges, board, lambda values: chip_by_chip(values, bets, 3))
    found = xlodds.all_in_payouts(board, texts(ranges), bets, dead_money=3)
    assert found.expected == pytest.approx(expected)
    assert found.net == pytest.approx(expected - bets)


@pytest.mark.parametrize(("board", "ranges", "bets"), TABLES)
def test_prizes_against_the_oracle(board, ranges, bets):
    stacks = tuple(bet if held else bet + 5 for bet, held in zip(bets, ranges, strict=True))
    prizes = (50, 30, 15, 5)

    def payoff(values):
        changes = zip(stacks, bets, chip_by_chip(values, bets), strict=True)
        return prize_money(tuple(stack - bet + won for stack, bet, won in changes), stacks, prizes)

    expected = mean_over_deals(ranges, board, payoff)
    posted = [1 if held else bet for bet, held in zip(bets, ranges, strict=True)]
    found = xlodds.all_in_icm(board, texts(ranges), stacks, prizes, posted)
    assert found.expected == pytest.approx(expected)
    assert found.net == pytest.approx(expected - over_every_order(stacks, prizes))


@pytest.mark.slow
@settings(max_examples=40)
@given(
    st.permutations(oracle.DECK),
    st.lists(st.integers(1, 10**6), min_size=2, max_size=9),
    st.lists(st.floats(0, 1), max_size=3),
    st.sampled_from([0, 3, 4, 5]),
    st.integers(0, 500),
)
def test_chips_and_prizes_are_conserved(deck, all_in, folded, dealt, dead_money):
    hands = [deck[2 * seat + 5 : 2 * seat + 7] for seat in range(len(all_in))]
    bets = all_in + [share * max(all_in) for share in folded]
    chips = xlodds.all_in_payouts(deck[:dealt], hands, bets, dead_money)
    assert sum(chips.expected) == pytest.approx(sum(bets) + dead_money, rel=1e-12)
    assert min(chips.expected) >= 0
    stacks = all_in + [bet + 100 for bet in bets[len(all_in) :]]
    prizes = xlodds.all_in_icm(deck[:dealt], hands, stacks, [65, 35], bets)
    assert sum(prizes.expected) == pytest.approx(100, rel=1e-12)


def test_rows_stay_beside_their_seats():
    seats = '"AsKs9h4h2c", {"";"AhKh";"";"QsQd"}'
    assert rows(f'=SIDEPOTS({seats}, {{5;100;"";120;10}})') == [
        [0, -5],
        [215, 115],
        [None, None],
        [20, -100],
        [0, -10],
    ]
    # Seat 1 was out before the hand, so it places below seat 4, which busts now.
    found = column(f'=ALLINICM({seats}, {{0;100;"";80}}, {{50;30;20}})')
    assert found == pytest.approx([20, 50, None, 30])


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        'SIDEPOTS("Ks9h4h", {"AK";"QQ-TT";"87s"}, {100;300;500}, 0, "chips stderr"',
        'ALLINICM("Ks9h4h", {"AK";"QQ-TT";"87s"}, {100;300;500;200}, {5;3;2}, , "equity stderr"',
    ],
)
def test_a_simulation_is_within_its_errors(call):
    # Seven numbers, each allowed five errors on 63 degrees of freedom: a false alarm in 30,000.
    for (exact, none), (mean, stderr) in zip(
        rows(f'={call}, "exact")'), rows(f"={call}, 100000, 5)"), strict=True
    ):
        assert none == 0
        assert 0 < abs(mean - exact) <= 5 * stderr < exact / 20


@pytest.mark.slow
def test_simulated_prizes_are_the_same_on_any_number_of_threads():
    table = "", ["20%"] * 5, [9, 20, 31, 47, 58, 66], [50, 30, 20]
    one, several = (xlodds.all_in_icm(*table, trials=600_000, threads=n) for n in (1, 3))
    assert one == several


def test_an_outcome_is_worth_the_same_bits_in_any_company():
    stacks, prizes = np.random.default_rng(0).random((20, 12)) ** 6, np.arange(12.0)[::-1]
    alone = [icm.prize_equities(row[None], row, prizes)[0] for row in stacks]
    assert np.array_equal(icm.prize_equities(stacks, stacks[0], prizes), alone)


@pytest.mark.parametrize(("all_in", "stacks", "paid"), [(4, 1000, 250), (23, 23, 23)])
def test_too_many_outcomes_are_refused_before_any_deal(all_in, stacks, paid, monkeypatch):
    monkeypatch.delattr("xlodds.study.all_ins.expected")
    with pytest.raises(xlodds.LimitError, match="too many outcomes"):
        xlodds.all_in_icm("", ["random"] * all_in, range(1, stacks + 1), [1] * paid)


def test_a_full_table_is_taken_where_the_deals_or_the_trials_are_few():
    known = [oracle.DECK[card : card + 2] for card in range(0, 46, 2)]
    for hands, trials in (known, None), (["random"] * 23, 2):
        found = xlodds.all_in_icm("", hands, range(1, 24), range(23, 0, -1), trials=trials)
        assert sum(found.expected) == pytest.approx(23 * 24 / 2)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ('=SIDEPOTS("", {"AA";"KK";""}, {10;10;20})', "#NUM! A folded bet"),
        ('=SIDEPOTS("", {"AA";"KK"}, {10;-1})', "#NUM! seat 2: the bet"),
        ('=SIDEPOTS("", {"AA";"KK"}, {10;10}, -1)', "#NUM! dead_money"),
        ('=SIDEPOTS("", {"AA";"KK"}, 10)', "#VALUE! seat 2 has a hand but no bet"),
        ('=SIDEPOTS("", {"AA";""}, {10;5})', "#N/A .*two players"),
        ('=SIDEPOTS("", {"AhKh";"AhQd"}, {10;10})', "#N/A Ah is both"),
        ('=ALLINICM("", {"AA";"KK"}, {10;10;9}, 1, 3)', "#VALUE! posted is not a total"),
        ('=ALLINICM("", {"AA";"KK"}, {10;10}, "650,350")', "#VALUE! prizes: .*may be a list"),
        ('=ICM("500,300,200", {5;3;2})', "#VALUE! stacks: .*may be a list"),
        ('=ALLINICM("", {"AA";"KK"}, {10;0}, 1)', "#NUM! seat 2 has a hand but no chips"),
        ('=ALLINICM("", {"AA";"KK"}, {10;10;2}, 1, {0;0;3})', "#NUM! seat 3 has posted more"),
        ('=ALLINICM("", {"AA";"KK"}, {10;10}, 1, {0;0;3})', "#NUM! seat 3 has posted more"),
        ('=ALLINICM("", {"AA";"KK"}, {10;10;99}, 1, {0;0;11})', "#NUM! A folded bet"),
    ],
)
def test_refusals(formula, words):
    assert re.match(words, failure(formula))


def test_one_trial_claims_an_error_of_half_of_what_is_at_stake():
    hands, stacks = ["AA", "KK"], [1000, 1000]
    assert xlodds.all_in_payouts("", hands, stacks, trials=1).stderr == (1000, 1000)
    assert xlodds.all_in_icm("", hands, stacks, [60], trials=1).stderr == (30, 30)
