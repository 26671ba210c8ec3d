import doctest
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import xlodds
from xlodds import LimitError, UnreadableError, progress, push_ranges
from xlodds.poker.hands import CLASS_NAMES
from xlodds.solvers.tournament.reader import read_table


def of_hand(grid, name):
    return grid.ravel()[CLASS_NAMES.index(name)]


@pytest.mark.slow
@pytest.mark.parametrize(("stacks", "ante"), [([10, 10], 0), ([4, 30], 0.125), ([40, 20], 0)])
def test_two_seats_have_the_value_of_the_exact_game(stacks, ante):
    small_blind, big_blind = push_ranges(stacks, [0.5, 1, ante]).values
    exact = xlodds.push_fold(min(stacks), ante).value
    assert small_blind.after - small_blind.before == pytest.approx(exact, abs=0.001)
    assert small_blind.after + big_blind.after == pytest.approx(sum(stacks))
    assert small_blind.stderr == 0


@pytest.mark.slow
def test_four_stacks_of_eight_big_blinds():
    solved = push_ranges([8] * 4, [0.5, 1], threads=1)
    spots = ("CO", None), ("BTN", None), ("SB", None), ("BB", "SB")
    shares = [solved.chart(*spot).share for spot in spots]
    assert shares == pytest.approx([0.28, 0.34, 0.61, 0.42], abs=0.015)
    assert sum(value.after for value in solved.values) == pytest.approx(32)
    assert len(solved.charts) == 1 + 2 + 4 + 6


def test_a_fixed_spot_is_played_as_given_and_heads_up_gains_are_exact():
    """Against a known range, a call's gain is exact arithmetic on each hand's equity."""
    pushed = "22+,A2+,KTs+:0.35"
    solved = push_ranges([10, 10], [0.5, 1], fixed=[("SB", None, pushed)])
    assert solved.chart("SB").range == xlodds.read_range(pushed)
    call = solved.chart("BB", "SB")
    equities = [xlodds.equity([hand, pushed]).equity[0] for hand in CLASS_NAMES]
    assert call.gain == pytest.approx(20 * np.reshape(equities, (13, 13)) - 9, abs=1e-4)
    assert call.stderr.max() < 1e-9


def test_folded_cards_count():
    """A button who folds only aces takes two of AQ's three outs with them."""
    not_aces = "random,AA:0"
    solved = push_ranges([10] * 3, [0.5, 1], fixed=[(1, "", not_aces), (2, "", "KK")])
    call = solved.chart("BB", "SB")
    equity = xlodds.equity(["AQo", "KK"], dead="AcAd").equity[0]
    assert equity < xlodds.equity(["AQo", "KK"]).equity[0] - 0.1
    gain, stderr = of_hand(call.gain, "AQo"), of_hand(call.stderr, "AQo")
    assert stderr < 0.25
    assert gain == pytest.approx(20 * equity - 9, abs=3 * stderr)


def test_a_shove_that_is_never_made_is_answered_as_the_best_hands_would_be():
    solved = push_ranges([10, 10], [0.5, 1], fixed=[("SB", "", "none")])
    call = solved.chart("BB", "SB")
    equities = [xlodds.equity([hand, "3%"]).equity[0] for hand in CLASS_NAMES]
    assert call.gain == pytest.approx(20 * np.reshape(equities, (13, 13)) - 9, abs=0.02)
    assert (call.frequency == (call.gain > 0)).all()
    assert str(solved.chart("SB").range) == "none"


def test_play_after_a_fold_that_is_never_made_is_solved():
    """The cutoff shoves every hand. The rest is then the table at which he is made to fold."""
    table = [6200, 1450, 3600, 2250], [200, 400, 25], [67.5, 40.5, 27]
    solved, forced = push_ranges(*table), push_ranges(*table, fixed=[("CO", "", "50%")])
    assert solved.chart("CO").share == 1
    for spot in ("BTN", ""), ("SB", ""), ("BB", "SB"), ("BB", "BTN"):
        assert solved.chart(*spot).share == pytest.approx(forced.chart(*spot).share, abs=0.01)
        assert solved.chart(*spot).gain == pytest.approx(forced.chart(*spot).gain, abs=0.1)


def test_an_ace_does_not_call_two_players_who_have_all_four():
    fixed = [("BTN", "", "AA"), ("SB", "BTN", "AA")]
    call = push_ranges([10] * 3, [0.5, 1], [65, 35], fixed=fixed).chart("BB", "BTN,SB")
    assert str(call.range) == "AA"


def test_players_with_no_choice():
    """The ante puts the button all in, and the small blind has posted more than anyone has."""
    solved = push_ranges([0.1, 10, 0.5], [0.5, 1, 0.1])
    spots = [(chart.position, chart.against, chart.share) for chart in solved.charts]
    assert spots == [("BTN", (), 1), ("SB", ("BTN",), 1), ("BB", ("BTN", "SB"), 1)]
    assert solved.chart("SB").against == ("BTN",)
    assert np.isnan(solved.chart("SB").gain).all()
    for value in solved.values:
        assert value.after == pytest.approx(value.before, abs=5 * value.stderr)
        assert value.deviation == 0


def test_a_blind_that_takes_the_last_chip_leaves_no_choice_despite_rounding():
    game = read_table([5, 5, 1.1], [0.3, 0.7, 0.1, 0.3], None, None, None).game
    assert game.is_all_in_by_posting(2)


@pytest.mark.slow
def test_the_same_bits_on_any_number_of_threads_and_others_for_another_seed():
    def figures(**options):
        solved = push_ranges([5, 9, 7, 3], [0.5, 1], [60, 40], 5, **options)
        grids = [(chart.frequency, chart.gain, chart.stderr) for chart in solved.charts]
        return np.array(grids).tobytes(), solved.values

    assert figures(threads=1) == figures(threads=3) != figures(seed=-1)


def test_progress_is_reported():
    reports = []
    with progress.watched_by(lambda done, total: reports.append(done / total)):
        push_ranges([5, 5], [0.5, 1])
    assert len(reports) > 10
    assert reports == sorted(reports)
    assert reports[-1] == 1


def test_arrays_and_frames_are_read_as_lists_are():
    fixed = [[5, "1,3", "50%"], ["sb", None, "AA"]]
    plain = read_table([8, None, 6, 7, 9], [0.5, 1], [70, 30], [2] * 5, fixed)
    stacks = pd.Series([8, None, 6, 7, 9], dtype="Int64")
    prizes = (prize for prize in (70, 30))
    frame = pd.DataFrame(fixed, dtype=object)
    assert read_table(stacks, np.array([[0.5], [1]]), prizes, np.int8(2), frame) == plain


@pytest.mark.parametrize(
    ("players", "positions"),
    [
        (2, "SB BB"),
        (6, "LJ HJ CO BTN SB BB"),
        (7, "UTG LJ HJ CO BTN SB BB"),
        (9, "UTG UTG+1 UTG+2 LJ HJ CO BTN SB BB"),
    ],
)
def test_positions(players, positions):
    table = read_table([None, *[10] * players, 0], [1, 2], None, None, None)
    assert table.seating.positions == tuple(positions.split())
    for first, second in combinations(range(players), 2):
        names = positions.lower().split()
        assert table.spot(names[second], names[first]) == (second, (first,))
        assert table.spot(second + 2, [first + 2]) == (second, (first,))


@pytest.mark.parametrize("against", ["2,4", "LJ and utg + 1", " 4 ; 2 ", "UTG+1+LJ", (2.0, "lj")])
def test_ways_to_list_the_seats_all_in(against):
    assert read_table([10] * 9, [1, 2], None, None, None).spot("BB", against) == (8, (1, 3))


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"stacks": [10] * 10}, LimitError, "10 players are too many: the limit is 9"),
        ({"stacks": [10, None, 0]}, LimitError, "at least two players"),
        ({"stacks": [10, -1, 10]}, LimitError, "seat 2: the stack must be from 0"),
        ({"stacks": [10, np.nan, 10]}, LimitError, "seat 2: the stack must be from 0"),
        ({"blinds": [1]}, UnreadableError, "two to four amounts"),
        ({"blinds": [1, 2, 0, 0, 1]}, UnreadableError, "two to four amounts"),
        ({"blinds": [2, 1]}, LimitError, "small blind first"),
        ({"blinds": [0, 0]}, LimitError, "big blind must be more than 0"),
        ({"blinds": [1, 2, -1]}, LimitError, "The ante must be from 0"),
        ({"prizes": [5, -1]}, LimitError, "prize 2 must be from 0"),
        ({"prizes": [5, 5, 5]}, LimitError, "nothing to play for"),
        ({"bounties": [1, -1]}, LimitError, "seat 2: the bounty must be from 0"),
        ({"bounties": [1] * 4}, UnreadableError, "more bounties than stacks"),
        ({"fixed": [("SB", "BB", "AA")]}, UnreadableError, "row 1: SB .* acts before BB"),
        ({"fixed": [("SB", "SB", "AA")]}, UnreadableError, "against itself"),
        ({"fixed": [("BB", "1,BTN", "AA")]}, UnreadableError, "twice"),
        ({"fixed": [("CO", "", "AA")]}, UnreadableError, '"CO" is not a seat .* BTN, SB, BB'),
        ({"fixed": [(4, "", "AA")]}, LimitError, "Nobody is in seat 4"),
        ({"fixed": [("BB", "", "AA")]}, UnreadableError, "no choice"),
        ({"fixed": [("SB", "", "")]}, UnreadableError, "range is blank"),
        ({"fixed": [("SB", "AA")]}, UnreadableError, "three columns"),
        ({"fixed": [("SB", "", "AA"), (2, None, "KK")]}, UnreadableError, "row 2: .* same spot"),
        ({"threads": 0}, LimitError, "threads"),
    ],
)
def test_bad_input_is_refused_before_any_work(change, error, message):
    with progress.watched_by(pytest.fail), pytest.raises(error, match=message):
        push_ranges(**{"stacks": [10] * 3, "blinds": [0.5, 1], **change})


def test_the_manuals_python_example():
    page = Path(__file__).parents[2] / "docs" / "tournaments.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried > failed == 0
