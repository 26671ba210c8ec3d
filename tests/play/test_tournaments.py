import math
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

import xlodds
from xlodds import progress
from xlodds.play import player, tournaments
from xlodds.play.actions import Action
from xlodds.play.seating import TournamentTable, balance, seated
from xlodds.play.tournaments import Structure, places_among, tournament


def shover(view):
    return view.all_in()


def folder(view):
    return view.check_or_fold()


def watched(entrants, strategy, **settings):
    views = []
    tournament([lambda view: views.append(view) or strategy(view)] * entrants, 1, **settings)
    return views


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "entrants", "runs", "critical"),
    [("xena", 2, 600, 10.83), ("xena", 5, 300, 18.47), (shover, 12, 600, 31.26)],
)
def test_identical_strategies_win_equally_often(name, entrants, runs, critical):
    """Chi-squared passes each critical value by chance once in 1,000."""
    standings = tournament([name] * entrants, runs)
    fair = 1 / entrants
    assert sum((win - fair) ** 2 for win in standings.win) * runs / fair < critical
    assert sum(standings.win) == pytest.approx(1)
    assert sum(standings.finish) == pytest.approx(entrants * (entrants + 1) / 2)
    for win, stderr in zip(standings.win, standings.stderr, strict=True):
        assert stderr == pytest.approx(math.sqrt(win * (1 - win) / runs + (2 / (runs + 2)) ** 2))


def test_heads_up_the_finish_follows_from_the_wins():
    standings = tournament([shover, "tight"], 50)
    assert standings.finish == pytest.approx([2 - win for win in standings.win])
    assert standings.finish_stderr == pytest.approx(standings.stderr)


def test_a_strategy_that_only_folds_loses():
    assert tournament([folder, shover], 40).win[1] > 0.9


def test_a_seed_repeats_its_result_and_another_does_not():
    names = ["caller", "tight", "equity", "xena", "nash"]
    first = tournament(names, 6, seed=3, chips=200)
    assert tournament("Caller, tight;equity  XENA nash", 6, seed=3, chips=200) == first
    assert tournament(names, 6, seed=-3, chips=200) != first
    assert not any(first.faults)


def test_a_strategy_cannot_disturb_the_cards_or_anothers_luck():
    def meddler(view):
        view.random.seed(1)
        return shover(view)

    assert tournament([meddler, "xena"], 40).win == tournament([shover, "xena"], 40).win


def test_the_big_blind_grows_by_half_every_ten_hands():
    blinds = [view.big_blind for view in watched(2, folder)]  # a decision a hand
    assert blinds[:60] == [blind for blind in (20, 30, 45, 67, 100, 150) for _ in range(10)]


def test_the_structure_is_adjustable():
    views = watched(2, folder, chips=5000, big_blind=100, growth=0.29, level_hands=2)
    assert [view.big_blind for view in views[:5]] == [100, 100, 129, 129, 166]
    assert sum(views[0].stacks) + views[0].pot == 10_000
    assert sorted(views[2].bets[0]) == [64, 129]
    assert set(islice(Structure(1, 20, Fraction(0), 1).big_blinds(), 9)) == {20}


def test_a_tournament_that_cannot_end_is_stopped(monkeypatch):
    monkeypatch.setattr(tournaments, "MAX_HANDS", 200)
    with pytest.raises(xlodds.LimitError, match="no winner after 200 hands"):
        tournament([folder, folder], 1, growth=0)


def test_of_those_who_bust_together_the_larger_stack_places_higher():
    assert places_among({4: 50, 7: 300, 1: 50, 2: 10}) == {7: 1, 4: 2.5, 1: 2.5, 2: 4}


@pytest.mark.parametrize(("entrants", "sizes"), [(10, [10]), (11, [6, 5]), (21, [7, 7, 7])])
def test_more_than_ten_play_at_several_tables(entrants, sizes):
    assert [len(table.entrants) for table in seated(range(entrants))] == sizes


def test_strategies_see_the_tables_dwindle():
    views = watched(25, lambda view: view.check_or_call(), chips=100)
    tables = [view.tables_left for view in views]
    assert tables == sorted(tables, reverse=True)
    assert set(tables) == {1, 2, 3}
    assert max(view.players for view in views) <= 10
    assert sum(views[-1].stacks) + views[-1].pot == 2500


def test_tables_stay_balanced_and_nobody_is_mislaid():
    source = Random(4)
    for _ in range(100):
        left = set(range(source.randint(11, 60)))
        tables = seated(sorted(left))
        while len(left) > 1:
            for table in tables:
                most = source.choice([1, len(table.entrants) - 1])
                busted = source.sample(table.entrants, source.randint(0, most))
                left -= set(busted)
                table.move_on(busted)
            balance(tables)
            sizes = [len(table.entrants) for table in tables]
            assert len(tables) == math.ceil(len(left) / 10)
            assert max(sizes) - min(sizes) <= 1
            assert sorted(one for table in tables for one in table.entrants) == sorted(left)


@pytest.mark.parametrize(
    ("busted", "big_blind", "button"),
    [("", "c", "a"), ("a", "c", "b"), ("b", "c", "a"), ("c", "a", "b")],
)
def test_the_big_blind_moves_on_even_into_heads_up(busted, big_blind, button):
    table = TournamentTable(list("abc"), big_blind_seat=1)
    table.move_on(busted)
    assert table.entrants[table.big_blind_seat] == big_blind
    assert table.entrants[table.button] == button


def crash(view):
    return 1 / 0


@pytest.mark.parametrize(
    ("strategy", "kind", "words"),
    [
        (crash, "exception", "ZeroDivisionError: division by zero (test_tournaments.py, line"),
        (lambda view: view.holds("AKx?"), "exception", "(test_tournaments.py, line"),
        (lambda view: __import__("sys").exit(), "exception", "SystemExit"),
        (lambda view: None, "illegal action", "None is not an Action"),
        (lambda view: "call", "illegal action", "'call'"),
        (lambda view: Action("check" if view.to_call else "fold"), "illegal action", "legal"),
        (lambda view: Action("raise", view.min_raise - 1), "illegal action", "chips, 40 to"),
        (lambda view: Action("raise", view.max_raise + 1), "illegal action", "40 to"),
        (lambda view: Action("raise", view.min_raise + 0.5), "illegal action", "40.5"),
        (lambda view: Action("raise", math.nan), "illegal action", "nan"),
    ],
)
def test_a_fault_becomes_check_or_fold_and_is_counted(strategy, kind, words):
    turns = []
    faulty = tournament([lambda view: turns.append(view) or strategy(view), "caller"], 2, chips=99)
    assert faulty.win == tournament([folder, "caller"], 2, chips=99).win
    (fault,), none = faulty.faults
    assert (fault.kind, fault.times, none) == (kind, len(turns), ())
    assert words in fault.first
    assert f"(entrant 1): {len(turns)} {kind}s, the first with" in str(faulty)


def test_a_whole_float_is_a_legal_amount():
    def float_shover(view):
        return view.all_in()._replace(to=float(view.max_raise))

    standings = tournament([float_shover, "tight"], 5)
    assert standings.finish == tournament([shover, "tight"], 5).finish
    assert not any(standings.faults)


@pytest.mark.parametrize(("seconds", "is_slow"), [(5.0, False), (5.5, True)])
def test_a_slow_decision_is_reported_but_stands(monkeypatch, caplog, seconds, is_slow):
    clock = [0.0]
    monkeypatch.setattr(player, "perf_counter", lambda: clock[0])

    def ponderer(view):
        clock[0] += seconds
        return shover(view)

    standings = tournament([ponderer, "tight"], 5)
    assert standings.finish == tournament([shover, "tight"], 5).finish
    assert [fault.kind for fault in standings.faults[0]] == ["slow decision"] * is_slow
    assert caplog.messages == ["ponderer took 5.5 s to act."] * is_slow


def test_ctrl_c_inside_a_strategy_stops_the_run():
    def interrupted(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tournament([interrupted, "caller"])


def test_progress_counts_tournaments_and_hides_inner_work():
    def busy(view):
        progress.report(7, 7)
        return shover(view)

    reports = []
    with progress.watched_by(lambda *report: reports.append(report)):
        tournament([busy, shover], 3)
    assert reports == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize(
    "settings",
    [
        {"runs": -1},
        {"runs": 2.5},
        {"runs": 10**7 + 1},
        {"chips": 0},
        {"big_blind": 1},
        {"growth": -0.1},
        {"growth": math.nan},
        {"level_hands": 0},
        {"seed": 0.5},
    ],
)
def test_a_setting_out_of_its_limits_is_named(settings):
    with pytest.raises(xlodds.LimitError, match=next(iter(settings))):
        tournament(["caller", "caller"], **settings)


@pytest.mark.parametrize(("entrants", "runs"), [(5, 100), (6, 83), (501, 1)])
def test_a_large_field_gets_fewer_runs_by_default(entrants, runs):
    assert tournament([shover] * entrants).runs == runs


def test_too_few_or_too_many_entrants():
    with pytest.raises(xlodds.ImpossibleDealError, match="two entrants"):
        tournament(["caller"])
    with pytest.raises(xlodds.LimitError, match="1,001 entrants"):
        tournament(["caller"] * 1001)
