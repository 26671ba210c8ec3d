import sys
from pathlib import Path

import pytest

from tests.histories.writing import sample, three_way_all_in
from xlodds import read_hands
from xlodds.cli import main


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
