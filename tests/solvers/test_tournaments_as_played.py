"""Charts that hold still, other tables, progressive knockouts, and shoving over a raise."""

import numpy as np
import pytest

import xlodds
from tests.study.formulas import failure, rows
from xlodds import LimitError, UnreadableError, progress, push_ranges
from xlodds.poker.hands import CLASS_NAMES, CLASS_SIZES
from xlodds.solvers.jobs import Job
from xlodds.solvers.tournament.payoffs import equities_before
from xlodds.solvers.tournament.reader import read_table
from xlodds.solvers.tournament.solution import TableProblem
from xlodds.solvers.tournament.tables import removal, three_way

NINE = [12, 7, 20, 9, 15, 5, 25, 11, 8]
OPENING = "22+,A2s+,K8s+,Q9s+,J9s+,T8s+,98s,87s,A8o+,KTo+,QTo+,JTo"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stacks", "blinds", "prizes"),
    [
        ([5200, 3200, 4100, 2500], [200, 400, 25], [500, 300, 200]),
        (NINE, [0.5, 1, 0.125], [50, 30, 20]),
    ],
)
def test_two_seeds_give_the_same_clean_charts(stacks, blinds, prizes):
    big_blind = sum(prizes) / sum(stacks) * blinds[1]
    first, second = (push_ranges(stacks, blinds, prizes, seed=seed, threads=1) for seed in (0, 1))
    for one, other in zip(first.charts, second.charts, strict=True):
        if len(one.against) < 2:
            gains = one.gain / big_blind
            assert np.abs(one.frequency - other.frequency).ravel() @ CLASS_SIZES <= 12
            assert (np.abs(gains - other.gain / big_blind)[np.abs(gains) < 0.3] <= 0.03).all()
            assert np.count_nonzero(one.frequency % 1) <= 4
            assert (gains[one.frequency == 1] > -0.005).all()
            assert (gains[one.frequency == 0] < 0.005).all()


@pytest.mark.parametrize(("hero", "villain", "dead"), [("AA", "KK", "Kc"), ("QQ", "AA", "7d")])
def test_the_effects_of_removal_are_the_engines(hero, villain, dead):
    """These ranges treat all suits alike, so one dead card stands for all of its rank."""
    change = (
        xlodds.equity([hero, villain], dead=dead).win[0] - xlodds.equity([hero, villain]).win[0]
    )
    cards_left = 4 - (hero + villain).count(dead[0])
    hands = CLASS_NAMES.index(hero), CLASS_NAMES.index(villain)
    effect = removal.shipped()["AKQJT98765432".index(dead[0]), *hands]
    assert effect == pytest.approx(cards_left * change, abs=1e-4)


@pytest.mark.parametrize("hands", [("QQ", "AA", "KK"), ("T9s", "JJ", "AKo"), ("AKs", "AKo", "AQo")])
def test_the_three_way_table_agrees_with_the_engine(hands):
    """The table's noise and rounding come to about 0.002."""
    groups = [[three_way.GROUPS.index(hand)] for hand in hands[1:]]
    pair = np.flatnonzero((groups == three_way.PAIRS).all(axis=0))[0]
    chances = three_way.shipped()[0][pair, :, CLASS_NAMES.index(hands[0])]
    winners = three_way.ORDERS.max(axis=1, keepdims=True) == three_way.ORDERS
    equities = chances @ (winners / winners.sum(axis=1, keepdims=True)) / chances.sum()
    assert equities == pytest.approx(xlodds.equity(hands).equity, abs=0.008)


@pytest.mark.parametrize(
    ("others", "stacks", "paid"),
    [
        ("18x25", [25] * 18, 27),
        (["100 × 14; 70x2,000", None, 3], [14] * 100 + [2000] * 70 + [3], 40),
    ],
)
def test_equity_before_is_the_icm_of_the_whole_field(others, stacks, paid):
    prizes = [1000 / place for place in range(1, paid + 1)]
    before = equities_before(read_table(NINE, [0.5, 1], prizes, others=others).game)
    assert before == pytest.approx(xlodds.icm(NINE + stacks, prizes).equity[:9], rel=1e-9)


@pytest.mark.parametrize("others", ["2x25 000", "10 000", "2 x 1\u202f500", "2x25,100"])
def test_a_space_or_comma_that_may_mark_thousands_is_refused(others):
    with pytest.raises(xlodds.UnreadableError, match="may be a list or one number"):
        read_table(NINE, [0.5, 1], others=others)


def test_a_raiser_calls_with_no_more_than_he_raised():
    fixed = [("SB", None, "AA,KK:0.5", 2), ("BB", None, "random")]
    call = push_ranges([10, 10], [0.5, 1], fixed=fixed).chart("SB", "BB")
    assert call.frequency[1, 1] == 1
    assert (str(call.range), call.share) == ("AA,KK:0.5", 9 / 1326)


def test_a_knockout_takes_its_bounty_out_of_the_pool():
    """Aces meet aces, and each wins 2.2% of the time. Equity is chips and a share of the pool."""
    fixed = [("SB", None, "AA", 2), ("BB", None, "AA"), ("SB", "BB", "AA")]
    raiser = push_ranges([10, 10], [0.5, 1], None, [7, 9], fixed, "1x20", 100).values[0]
    win = xlodds.equity(["AA", "AA"]).win[0]
    called = win * (20 + 9 + 91 / 2) + (1 - 2 * win) * (10 + 25)
    assert raiser.before == pytest.approx(10 + 25)
    assert raiser.after == pytest.approx((called + 1224 * (11 + 27.5)) / 1225)


@pytest.mark.slow
def test_shoving_over_a_raise():
    solved = push_ranges([25, 18, 14, 20], [0.5, 1], fixed=[("CO", None, OPENING, 2.2)])
    shares = [solved.chart(seat).share for seat in ("BTN", "SB", "BB")]
    assert shares == pytest.approx([0.125, 0.16, 0.175], abs=0.015)
    assert solved.chart("CO").range == solved.charts[0].range == xlodds.read_range(OPENING)
    call, raised = solved.chart("CO", "BB"), solved.chart("UTG").frequency > 0
    assert call.frequency[0, 0] == 1
    assert not call.frequency[~raised].any()
    assert (np.isnan(call.gain) == ~raised).all()


def test_the_formulas_take_it_all():
    table = '{9;25;18;20}, {0.5,1}, {5;3;2}, 1, {"BTN","","QQ+",2}'
    fixed = [(2, None, "QQ+", 2)]
    solved = push_ranges([9, 25, 18, 20], [0.5, 1], [5, 3, 2], 1, fixed, [7, 7, 30], 12)
    found = rows(f'=PUSHRANGES({table}, "value", 0, {{"2x7";30}}, 12)')
    spots = rows(f'=PUSHRANGES({table}, "position against", 0, "2x7, 30", 12)')
    assert found == [[value.before, value.after, value.deviation] for value in solved.values]
    assert spots[:4] == [["BTN", None], ["SB", None], ["BB", None], ["BB", "SB"]]
    assert failure(f'=PUSHRANGES({table}, "", 0, "18y25")').startswith('#VALUE! others: "18y25"')


def test_a_solve_is_kept_on_disk_for_its_own_question_only(tmp_path, monkeypatch):
    monkeypatch.setenv("XLODDS_CACHE_DIR", str(tmp_path))
    table, other = (read_table([5, 5], [0.5, 1], fixed=[(1, "", f"AA:{w}")]) for w in (0.5, 0.6))
    first = Job(TableProblem(table)).result()
    with progress.watched_by(pytest.fail):
        assert (Job(TableProblem(table)).result().values == first.values).all()
    assert (Job(TableProblem(other)).result().values != first.values).any()


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        (
            {"fixed": [(1, "", "AA", 2), (2, "", "KK", 5)]},
            LimitError,
            "row 2: CO .* raised already",
        ),
        ({"fixed": [(1, "", "AA", 1.9)]}, LimitError, "below the minimum of 2"),
        ({"fixed": [(1, "", "AA", 10)]}, LimitError, "all the chips"),
        ({"fixed": [("BB", "", "AA", 3)]}, LimitError, "nobody to raise"),
        ({"fixed": [(2, "CO", "AA", 3)]}, UnreadableError, "leave Against blank"),
        ({"fixed": [(2, "", "none", 3)]}, UnreadableError, "no hands"),
        ({"fixed": [(4, 2, "KK"), (2, "", "AA", 3)]}, UnreadableError, "row 1: BTN .* not all in"),
        ({"fixed": [(2, "", "AA", 3), (4, 1, "KK")]}, UnreadableError, "folded before the raise"),
        ({"others": "100,200"}, UnreadableError, "space after a comma"),
        ({"others": "997x5"}, LimitError, "1,001 stacks"),
        ({"others": [5, -1]}, LimitError, "others: a stack must be from 0"),
        ({"bounties": 5, "bounty_pool": 19}, LimitError, "less than the 20.00 of bounties"),
    ],
)
def test_mistakes_are_refused_before_any_work(change, error, message):
    with progress.watched_by(pytest.fail), pytest.raises(error, match=message):
        push_ranges([10] * 4, [0.5, 1], **change)
