"""What a window is told while its solves run in the background."""

import threading
from types import SimpleNamespace

import pytest

from tests.postflop.cells import TOY, block, call
from tests.postflop.held_solves import HELD_STACK, held, long_spot, until  # noqa: F401
from xlodds import patience, progress
from xlodds.engine.parallel import in_order
from xlodds.hosts.serving import reply_for
from xlodds.sheet import ErrorValue, background, error_log, spot_cells
from xlodds.solvers import jobs
from xlodds.solvers.postflop.problem import SpotProblem

# ruff: noqa: F811 (the fixture)

PENDING = (((ErrorValue.NA,),), True)


def ask(spot, line=""):
    return reply_for("SOLVE", [spot, [[line]]])


def answer(spot, line=""):
    until(lambda: not ask(spot, line).is_pending)
    return [list(row) for row in ask(spot, line).cells]


def cause(spot):
    reply = reply_for("ODDSERRORS", [[[None]], [["cause"]], [["SOLVE"]], spot])
    return reply.cells[0][0], reply.is_pending


def command(name):
    return reply_for(name, []).cells[0][0]


def update(*calls):
    command("mark")
    for arguments in calls:
        ask(*arguments)
    command("sweep")


def test_a_long_solve_is_pending_and_then_gives_what_a_caller_who_waits_gets(held):
    logged = error_log.latest()
    assert ask(long_spot()) == PENDING
    assert cause(long_spot()) == ("Solving: about 60 seconds left.", True)
    listed, is_pending = reply_for("ODDSERRORS", [])
    assert (listed[0][2], is_pending) == (command("status"), True)
    update([long_spot()])
    assert not command("is_update_due")

    held.may_finish.add(10)
    until(lambda: not command("status"))
    assert command("is_update_due")
    assert cause(long_spot()) == ("No errors", False)
    assert answer(long_spot()) == call("SOLVE", long_spot())
    assert error_log.latest() == logged


@pytest.mark.parametrize(
    ("labels", "lock", "is_named"),
    [
        ({}, None, True),
        ({}, ("check, check, 2c", "AA", "check", 1), True),
        ({}, ("check, check, 2c, check, check, 2d", "AA", "check", 1), False),
        ({"Locked player": "stays"}, ("", "AA", "check", 1), False),
        ({"Method": "quick"}, None, False),
        ({"Board": "Qs9d7c4h"}, None, False),
    ],
)
def test_quick_is_named_only_where_it_would_help(held, labels, lock, is_named):
    flop = TOY | {"Board": "Qs9d7c", "Stack": HELD_STACK}
    text, _ = cause(block(flop | labels, *filter(None, [lock])))
    assert text.startswith("Solving: about ")
    assert ("quick" in text) == is_named


def test_a_river_bad_input_and_a_stored_solve_do_not_queue(held):
    held.may_finish.add(20)
    stored = call("SOLVE", long_spot(20))
    jobs._jobs.clear()
    ask(long_spot())
    until(lambda: 10 in held.running)
    assert ask(block(TOY)).cells[0][0] == "check"
    assert ask(long_spot(), "bet 1234") == (((ErrorValue.VALUE,),), False)
    assert list(map(list, ask(long_spot(20)).cells)) == stored
    assert held.started == [20, 10]


def test_spots_take_turns_and_the_first_ones_formulas_do_not_wait_for_the_second(held):
    for arguments in [long_spot()], [long_spot(20)], [long_spot(), "check"]:
        assert ask(*arguments) == PENDING
    until(lambda: held.running)
    assert cause(long_spot(20))[0] == "Solving: about 2 minutes left."
    assert held.started == [10]
    held.may_finish.add(10)
    assert answer(long_spot(), "check")[0][0] == "check"
    until(lambda: held.running == {20})


def test_a_solve_is_cancelled_when_no_formula_asks_for_it(held):
    ask(long_spot())
    until(lambda: held.running)
    update([long_spot(20)])
    until(lambda: held.running == {20})
    update()
    until(lambda: not held.running)
    assert command("status") == ""
    held.may_finish.add(10)
    assert answer(long_spot())[0][0] == "check"


def test_a_new_line_does_not_start_the_spots_solve_again(held):
    ask(long_spot())
    until(lambda: held.running)
    update([long_spot(), "check"])
    threading.Event().wait(0.05)  # ten steps of the solve
    held.may_finish.add(10)
    answer(long_spot(), "check")
    assert held.started == [10]


def test_a_window_waits_once_for_all_its_formulas(monkeypatch):
    waits, go, lanes = [], threading.Event(), background.Background()
    clock = [0.0]

    def waiting(futures, seconds):
        waits.append(seconds)
        clock[0] += seconds

    monkeypatch.setattr(background, "wait", waiting)
    monkeypatch.setattr(background, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    for number in range(150):
        with pytest.raises(patience.NotYetError):
            lanes.result(bytes([number]), go.wait)
    go.set()
    assert sum(waits) == background.WAIT


def test_the_time_left_goes_by_the_pace_that_a_call_reports(held, monkeypatch):
    clock, go, lanes = [0.0], threading.Event(), background.Background()
    monkeypatch.setattr(background, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr(background, "SHORT_CALL", 2)
    held.may_finish.add(10)

    def compute():
        with progress.watched_by(None):
            jobs.job_for(SpotProblem(spot_cells.spot(long_spot()))).result()
        for clock[0], flops in (30, 1), (40, 6):
            progress.report(flops, 25)
        go.wait(60)

    with pytest.raises(patience.NotYetError):
        lanes.result(b"", compute)
    until(lambda: lanes.status() == "Solving: about 38 seconds left.")  # 19 flops of 2 seconds
    go.set()


def test_many_short_solves_move_to_the_long_lane_and_none_is_repeated(held, monkeypatch):
    monkeypatch.setattr(background, "SHORT_CALL", -1)
    lanes, tries = background.Background(), []
    problems = [SpotProblem(spot_cells.spot(block(TOY | {"Pot": pot}))) for pot in (1, 2, 3)]

    def compute():
        tries.append(threading.get_ident())
        return [jobs.job_for(each).result() for each in problems]

    with pytest.raises(patience.NotYetError):
        lanes.result(b"", compute)
    until(lambda: not lanes.status())
    assert lanes.result(b"", compute) == [jobs.job_for(each).result() for each in problems]
    assert len(set(tries)) == len(tries) == 2


def test_solves_side_by_side_leave_a_core_free_and_are_cancelled_together(held, monkeypatch):
    monkeypatch.setattr(background.os, "cpu_count", lambda: 4)
    lanes = background.Background()
    problems = [SpotProblem(spot_cells.spot(long_spot(pot))) for pot in range(1, 9)]

    def compute():
        for done, _ in enumerate(in_order(lambda each: jobs.job_for(each).result(1), problems), 1):
            progress.report(done, len(problems))

    with pytest.raises(patience.NotYetError):
        lanes.result(b"", compute)
    until(lambda: held.running == {1, 2, 3})
    lanes.mark()
    lanes.sweep()
    until(lambda: not lanes._long)
    assert (sorted(held.started), held.running) == ([1, 2, 3], set())


def test_a_bug_in_the_background_is_reported_and_the_next_call_is_answered(held, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(SpotProblem, "result", lambda *_: 1 / 0)
        assert ask(block(TOY)) == ([[ErrorValue.VALUE]], False)
    assert "ZeroDivisionError" in error_log.latest().errors[0].cause
    assert ask(block(TOY)).cells[0][0] == "check"
