"""Formulas share a solve, and the cache keeps a long one."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

import psutil
import pytest
import xlsxwriter

import xlodds
from tests.postflop.cells import TOY, block, call, failure
from xlodds import patience
from xlodds.poker.cards import read_cards
from xlodds.sheet import spot_cells
from xlodds.solvers import jobs
from xlodds.solvers.postflop import cfr, cost, game, problem

SPOT = block(TOY | {"OOP": "TT+,76s", "IP": "99,AQs,JTs", "Board": "Qs9d7c4h", "Stack": 20})
WIDE_FLOP = TOY | {"OOP": "40%", "IP": "40%", "Board": "Qs9d7c"}


@pytest.fixture
def solves_started(monkeypatch):
    started = []
    monkeypatch.setattr(problem, "train", lambda *each: started.append(1) or cfr.train(*each))
    return started


@pytest.fixture
def every_solve_is_long(monkeypatch):
    monkeypatch.setattr(problem.SpotProblem, "least_seconds_stored", 0)


def restart():
    jobs._jobs.clear()


def test_formulas_about_one_spot_share_one_solve(solves_started):
    call("SOLVE", SPOT)
    call("SOLVEGRID", SPOT[::-1], "check")
    call("SOLVE", SPOT, "x b c", "card")
    call("SOLVERANGE", SPOT, "x b c 2c")
    assert len(solves_started) == 1


@pytest.fixture
def slow_job(monkeypatch):
    """A job that two threads ask for, which stops after its first step until it is told to go."""
    started, go, steps = Event(), Event(), problem.SpotProblem.steps

    def waiting(self, threads):
        if self.spot.betting.stack == 20:
            yield jobs.Progress(1, 4)
            started.set()
            go.wait(60)
        return (yield from steps(self, threads))

    monkeypatch.setattr(problem.SpotProblem, "steps", waiting)
    job = jobs.job_for(problem.SpotProblem(spot_cells.spot(SPOT)))
    with ThreadPoolExecutor(2) as pool:
        answers = [pool.submit(job.result) for _ in range(2)]
        started.wait(60)
        yield job, answers, go
        go.set()


def test_another_spot_is_answered_while_one_is_being_solved(solves_started, slow_job):
    job, answers, go = slow_job
    assert call("SOLVE", block(TOY))[0][0] == "check"
    assert job.progress == (1, 4)
    assert not any(answer.done() for answer in answers)
    go.set()
    assert answers[0].result() is answers[1].result()
    assert len(solves_started) == 2


def test_a_caller_who_stops_waiting_does_not_stop_anothers_solve(solves_started, slow_job):
    class Hasty(patience.Caller):
        def wait_for(self, solve):
            raise patience.Interrupted

    job, answers, go = slow_job
    with patience.called_by(Hasty()), pytest.raises(patience.Interrupted):
        job.result()
    go.set()
    assert answers[0].result() is job.result()
    assert len(solves_started) == 1


def test_a_spot_moved_to_another_board_gets_its_blocked_hands_back():
    moved = spot_cells.spot(SPOT).on(read_cards("2c3d4h5s"))
    typed = spot_cells.spot([*SPOT[:2], ["Board", "2c3d4h5s", None, None, None], *SPOT[3:]])
    assert moved.in_full == typed.in_full


def test_python_does_not_cache(solves, every_solve_is_long):
    xlodds.solve("AA,33", "KK", "Qs9d7c4h2s", 10, 10)
    assert not solves.exists()
    assert not jobs._jobs


def test_a_stored_solve_answers_after_a_restart(solves_started, every_solve_is_long):
    expected = [call("SOLVE", SPOT, line, "combo") for line in ("", "x b c 2c")]
    restart()
    solves_started.clear()
    assert [call("SOLVE", SPOT, line, "combo") for line in ("", "x b c 2c")] == expected
    assert not solves_started


def test_a_solve_that_beats_its_estimate_is_stored_all_the_same(solves, monkeypatch):
    monkeypatch.setattr(cost, "USUAL_ITERATIONS", 10**6)
    call("SOLVE", SPOT)
    assert len(list(solves.iterdir())) == 1


def test_a_huge_spot_is_refused_before_any_card_is_dealt(monkeypatch):
    monkeypatch.setattr(game, "Runouts", lambda *_: pytest.fail("It dealt the cards."))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=8 * 10**9))
    assert "needs at least" in failure("SOLVE", block(WIDE_FLOP | {"Bets": "1%"}))


@pytest.mark.slow
@pytest.mark.parametrize("board", ["Qs9d7c", "Qs9s7s", "QsQdQc"])
def test_the_quick_estimate_is_below_the_exact_one(board):
    ready = game.PostflopGame(spot_cells.spot(block(WIDE_FLOP | {"Board": board})))
    assert 0.4 < cost.Cost.at_least(ready).numbers / cost.Cost.of(ready).numbers <= 1


@pytest.mark.slow
def test_a_damaged_entry_only_costs_a_solve(solves, solves_started, every_solve_is_long):
    expected = call("SOLVE", SPOT, "", "combo")
    (entry,) = solves.iterdir()
    entry.write_bytes(entry.read_bytes()[:-2000])
    for _ in range(2):
        restart()
        assert call("SOLVE", SPOT, "", "combo") == expected
    assert len(solves_started) == 2


def test_a_weight_too_small_to_print_makes_another_entry(solves, every_solve_is_long):
    for weight in 0.5, 0.5000001:
        call("SOLVE", block(TOY | {"OOP": f"AA,33:{weight}"}))
    assert len(list(solves.iterdir())) == 2


def test_memory_holds_only_so_many_solves(monkeypatch):
    monkeypatch.setattr(jobs, "REMEMBERED_BYTES", 0)
    for pot in 1, 2, 3, 3:
        call("SOLVE", block(TOY | {"Pot": pot}))
    assert [job.problem.spot.betting.pot for job in jobs._jobs.values()] == [3]


def test_a_cell_says_when_a_solve_stops_short(monkeypatch):
    monkeypatch.setattr(cfr, "MAX_ITERATIONS", 40)
    cause = failure("SOLVE", SPOT + block({"Accuracy": 0.00001}))
    assert cause.startswith("#NUM! The solve stopped at an exploitability of")


def test_a_spot_that_does_not_fit_is_refused_with_its_size(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10**8))
    cause = failure(
        "SOLVE", block(TOY | {"OOP": "10%", "IP": "10%", "Board": "Qs9d7c", "Bets": "20%,50%"})
    )
    assert cause.startswith("#NUM! This spot needs ")
    assert "B of memory, and 100 MB is free: use fewer sizes" in cause


@pytest.mark.slow
def test_calc_shows_the_exploitability_falling_and_stops_on_ctrl_c(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "flop.xlsx") as book:
        sheet = book.add_worksheet()
        labels = WIDE_FLOP | {"OOP": "8%", "IP": "8%", "Stack": 20, "Accuracy": 0.0002}
        for row, cells in enumerate(labels.items()):
            sheet.write_row(row, 0, cells)
        sheet.write_formula("D1", "=SOLVERANGE(A1:B6)")
    with subprocess.Popen(
        [sys.executable, "-m", "xlodds", "calc", tmp_path / "flop.xlsx"],
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background jobs ignore Ctrl+C, and their children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as calc:
        lines = (line for line in calc.stderr if "compiling" not in line)
        assert next(lines).startswith("Solving Qs9d7c to 0.02%: ")
        first, second = (float(next(lines).split()[1].rstrip("%")) for _ in range(2))
        assert first > second
        os.kill(calc.pid, signal.SIGINT)
        assert "Traceback" not in calc.stderr.read()
    assert calc.returncode == 130
