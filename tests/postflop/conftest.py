import pytest

from xlodds.solvers import cache, jobs


@pytest.fixture(autouse=True)
def solves(tmp_path, monkeypatch):
    """The folder of long solves. Each test starts with none, on disk or in memory."""
    monkeypatch.setattr(cache, "cache_root", lambda: tmp_path)
    monkeypatch.setattr(jobs, "_jobs", {})
    return tmp_path / "solves"
