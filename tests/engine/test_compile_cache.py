"""A damaged or unwritable cache costs a compile, and never the answer."""

import errno

import pytest
from numba.core import caching

from xlodds.engine.kernels import compiling


def double(number):
    return 2 * number


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Makes the kernel afresh, as a new process would."""
    monkeypatch.setattr(compiling, "cache_folder", lambda module: tmp_path)
    monkeypatch.setattr(compiling, "KERNELS", [])
    return lambda: compiling.kernel(double)


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_truncated_file_is_replaced(start, tmp_path, pattern, kept):
    start()(1)
    (file,) = tmp_path.rglob(pattern)
    file.write_bytes(file.read_bytes()[: int(kept * file.stat().st_size)])
    assert start()(21) == 42
    repaired = start()
    assert repaired(21) == 42
    assert repaired.stats.cache_hits.total() == 1


def test_a_failed_write_does_not_fail_the_call(start, monkeypatch):
    def disk_full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", disk_full)
    assert start()(21) == 42
