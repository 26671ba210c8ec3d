import multiprocessing
import os
import pickle
import subprocess
import sys

import psutil
import pytest

from tests.histories.writing import HANDS
from xlodds import read_hands
from xlodds.histories.workers import in_processes

SCRIPT = """
import os, pickle, sys, xlodds
from xlodds.histories import importing
print("started")
importing.HANDS_PER_BATCH, os.cpu_count = 2, lambda: 2
setattr(importing, sys.argv[2], 0)
importing.played_hand = None  # so that only a worker can read a hand
print(pickle.dumps(xlodds.read_hands(sys.argv[1]).hands).hex())
"""


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


@pytest.mark.slow
@pytest.mark.parametrize("limit", ["BATCHES_BEFORE_WORKERS", "BYTES_FOR_WORKERS"])
def test_workers_read_the_same_hands_from_a_script_with_no_guard(tmp_path, limit):
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, tmp_path / "script.py", HANDS, limit]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    started, pickled = printed.splitlines()
    theirs, ours = (
        [(hand, hand.actions, hand.stats) for hand in hands]
        for hands in (pickle.loads(bytes.fromhex(pickled)), read_hands(HANDS).hands)
    )
    assert (started, theirs) == ("started", ours)


@pytest.mark.slow
def test_an_error_in_a_worker_is_raised_here():
    with pytest.raises(ValueError, match="three"):
        list(in_processes(int, ["1", "2", "three"]))


@pytest.mark.parametrize("head_start", [False, True])
def test_work_goes_on_if_no_worker_will_start(monkeypatch, tmp_path, head_start):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    assert list(in_processes(int, "123", head_start)) == [1, 2, 3]


def test_a_daemon_which_may_have_no_children_does_the_work_itself(monkeypatch):
    monkeypatch.setitem(multiprocessing.current_process()._config, "daemon", True)
    assert list(in_processes(lambda _: os.getpid(), "12")) == [os.getpid()] * 2


@pytest.mark.slow
def test_workers_end_when_their_parent_is_killed():
    script = """if True:
        import os, sys
        from xlodds.histories.workers import in_processes
        os.cpu_count = lambda: 2
        print(next(results := in_processes(int, "123")), flush=True)
        sys.stdin.read()"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children()
        parent.kill()
        parent.wait()
        assert len(children) >= 2
        assert parent.communicate(timeout=60)[0] == b""  # once no child holds the pipe
