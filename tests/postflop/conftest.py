import pytest

from xlodds.sheet import solved_spots
from xlodds.solvers import cache


@pytest.fixture(autouse=True)
def solves(tmp_path, monkeypatch):
    """The folder of long solves. Each test starts with none, on disk or in memory."""
    monkeypatch.setattr(cache, "cache_root", lambda: tmp_path)
    monkeypatch.setattr(solved_spots, "_spots", {})
    return tmp_path / "solves"
