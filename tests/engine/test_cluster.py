import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import xlodds
from benchmarks.rows import CALL, OPEN, TIGHT
from xlodds.progress import watched_by

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with LocalCluster(dashboard_address=None, **options) as cluster, Client(cluster) as client:
        yield client


@pytest.mark.parametrize("players", [[OPEN, CALL + ",22:0.3"], [TIGHT] * 6])
def test_a_cluster_gives_the_bits_of_one_thread(client, players):
    alone = xlodds.equity(players, trials=3_000_001, threads=1)
    assert xlodds.equity(players, trials=3_000_001, executor=client.get_executor()) == alone


def test_a_worker_killed_mid_run_changes_nothing(client):
    workers, killed = list(client.run(os.getpid).values()), []

    def kill_one(done, total):
        if not killed:
            killed.append(done / total)
            os.kill(workers[0], signal.SIGKILL)

    alone = xlodds.equity([OPEN, CALL], trials=200_000_000, threads=1)
    with watched_by(kill_one):
        odds = xlodds.equity([OPEN, CALL], trials=200_000_000, executor=client.get_executor())
    assert killed[0] < 0.1
    assert odds == alone
    assert workers[0] not in client.run(os.getpid).values()


def test_any_executor_will_do():
    players = [OPEN, CALL, "random", "random"]
    with ThreadPoolExecutor(3) as pool:
        assert xlodds.equity(players, executor=pool) == xlodds.equity(players, threads=1)
