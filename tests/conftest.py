import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    """The folder of outside results, which is not ours to ship."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the outside results are not in ../shared/data")
    return SHARED_DATA


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a worker often waits for LibreOffice or Wine."""
    return os.cpu_count() + 1


def pytest_collection_modifyitems(items):
    """Files with slow tests go first, so that the workers end together on quick ones."""
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    quick_files = {item.path for item in items if not item.get_closest_marker("slow")}
    items.sort(key=lambda item: (item.path not in slow_files, item.path in quick_files))


def pytest_sessionfinish(session):
    """With XLODDS_NO_SKIPS set, as in CI, a skipped test fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("XLODDS_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
