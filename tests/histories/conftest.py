import sys
from pathlib import Path

import numpy as np
import pytest

from tests.histories.writing import sample, three_way_all_in
from xlodds import read_hands
from xlodds.cli import main
from xlodds.solvers import cache, jobs
from xlodds.solvers.tournament.solution import TableProblem


@pytest.fixture
def read(tmp_path):
    """The hands in some text, and what was skipped."""

    def read(text, hero=None):
        path = tmp_path / "hands.txt"
        path.write_text(text, "utf-8")
        return read_hands(path, hero)

    return read


@pytest.fixture
def hand(read):
    """The one hand in some text."""

    def hand(text, hero=None):
        hands, skipped = read(text, hero)
        assert not skipped
        [only] = hands
        return only

    return hand


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """What `xlodds import` exits with and prints, in a folder that holds `night/`."""
    monkeypatch.chdir(tmp_path)
    Path("night").mkdir()
    cancelled = three_way_all_in(2, "Hand cancelled")
    hands = three_way_all_in() + cancelled + sample("pokerstars.txt") + sample("winamax.txt")
    Path("night/hands.txt").write_text(hands, "utf-8")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["xlodds", "import", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_root", lambda: tmp_path / ".cache")
    monkeypatch.setattr(jobs, "_jobs", {})


@pytest.fixture
def solves(own_cache, monkeypatch):
    """The tables that are solved, by a solver for which every all-in gains 50."""
    solved = []

    def steps(problem, threads):
        game = problem.table.game
        solved.append((game.stacks, game.prizes))
        yield jobs.Progress(1, 1)
        by_spot = dict.fromkeys(["frequencies", "gains", "stderr"], np.full((512, 169), 50.0))
        return by_spot | {"values": np.zeros((game.players, 4))}

    monkeypatch.setattr(TableProblem, "steps", steps)
    return solved
