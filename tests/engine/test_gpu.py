"""All of the GPU route that can be run without a GPU.

Simulations allow 5.5 standard errors on some 30 figures: a false alarm once in 30,000 runs.
"""

import os
import pickle
import subprocess
import sys
from types import SimpleNamespace

import numba
import numpy as np
import pytest

import xlodds
from benchmarks.rows import CALL, FLOP, OPEN, TIGHT
from xlodds.engine import rebuild
from xlodds.engine.kernels import gpu_thread
from xlodds.engine.kernels.rank_patterns import PATTERNS, RANK_SETS
from xlodds.engine.kernels.tally import pot_shares
from xlodds.engine.simulation.gpu import GpuSampler
from xlodds.engine.table import Table

pytestmark = pytest.mark.slow


def run_python(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, check=False)


def test_the_kernels_compile_to_ptx(monkeypatch):
    from numba import cuda

    from xlodds.engine.kernels.cuda import count_wins, sample

    # numba-cuda asks the card for its generation whenever a kernel calls a function.
    h100 = SimpleNamespace(compute_capability=(9, 0))
    monkeypatch.setattr("numba.cuda.dispatcher.get_current_device", lambda: h100)
    sampler, cube = GpuSampler.of(Table.read([OPEN, CALL])), np.zeros((1, 2, 2), np.int64)
    calls = {
        sample: (sampler.guides, sampler.order, 0, 0, cube[0, 0], cube),
        count_wins: (cube, PATTERNS, RANK_SETS, cube[0]),
    }
    for kernel, arguments in calls.items():
        kinds = tuple(map(numba.typeof, arguments))
        ptx, _ = cuda.compile_ptx(kernel.py_func, kinds, cc=(9, 0), device=False, abi="numba")
        assert ".entry" in ptx
        assert "popc" in ptx  # the evaluator is in it


SIMULATED = """
import pickle, sys, xlodds
from xlodds.engine.simulation import gpu
from xlodds.engine import rebuild
gpu.THREADS = 3
fair = xlodds.equity(["AA,QQ", "AA,KK"], "2c7d9hJs3s", trials=20_000, device="gpu")
mixed = xlodds.equity(["AhKh", "QQ:0.3,76s", "random"], "Ks9h4h", trials=4_000, device="gpu")
wins = gpu.matchup_wins(rebuild.Matchups().hands[30_000:30_001])
pickle.dump((fair, mixed, wins), sys.stdout.buffer)
"""


def test_the_kernels_run_in_the_cuda_simulator():
    run = run_python("-c", SIMULATED, NUMBA_ENABLE_CUDASIM="1")
    assert run.returncode == 0, run.stderr.decode()
    fair, mixed, wins = pickle.loads(run.stdout)
    assert abs(fair.equity[0] - 13 / 38) < 5.5 * fair.stderr[0] < 0.375 - 13 / 38
    exact = xlodds.equity(mixed.players, FLOP, method="exact")
    assert (np.abs(np.subtract(mixed.equity, exact.equity)) < 5.5 * np.array(mixed.stderr)).all()
    assert wins.tolist() == rebuild.matchup_wins(rebuild.Matchups().hands[30_000:30_001]).tolist()


# The simulator is slow and has Python's integers. These use numba's, as a GPU does, and at scale.
deal_and_tally = numba.njit(gpu_thread.deal_and_tally)
share_of_wins = numba.njit(gpu_thread.share_of_wins)


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        (["AA,QQ", "AA,KK"], "2c7d9hJs3s", ""),
        ([OPEN, CALL], "", ""),
        (["random", "random"], "", ""),
        (["random", TIGHT + ",76s:0.1,AA:0.6", "AsQs"], FLOP, "Ad"),
        (["AK", "AK", "AK"], "", ""),
    ],
)
def test_a_thread_deals_fairly(players, board, dead):
    sampler, trials = GpuSampler.of(Table.read(players, board, dead)), 3_000_000
    tally, room = np.zeros((len(players), len(players) + 1), np.int64), np.zeros((2, 52), np.int64)
    deal_and_tally(sampler.guides, sampler.order, trials, np.zeros(1, np.uint64), *room, tally)
    exact = np.array(xlodds.equity(players, board, dead, method="exact").equity)
    allowed = 5.5 * np.sqrt(exact * (1 - exact) / trials)
    assert (np.abs(pot_shares(tally) / trials - exact) < allowed).all()


def test_threads_share_out_a_matchup():
    hands = rebuild.Matchups().hands[::400]
    parts = [[share_of_wins(pair, PATTERNS, RANK_SETS, n, 7) for n in range(7)] for pair in hands]
    assert np.array_equal(np.sum(parts, axis=1), rebuild.matchup_wins(hands))


@pytest.mark.parametrize("command", [["equity", "AA", "KK"], ["rebuild"]])
def test_without_a_gpu_it_says_so_in_one_line(command):
    run = run_python("-m", "xlodds", *command, "--device", "gpu", CUDA_VISIBLE_DEVICES="")
    assert (run.returncode, run.stdout) == (1, b"")
    assert run.stderr.count(b"\n") == 1
    assert b"No NVIDIA GPU" in run.stderr


def test_what_a_gpu_cannot_do_is_refused():
    with pytest.raises(xlodds.UnreadableError, match="only simulates"):
        xlodds.equity(["AA", "KK"], method="exact", device="gpu")
    with pytest.raises(xlodds.ImpossibleDealError, match="3 seats"):
        GpuSampler.of(Table.read(["AA"] * 3))
    with pytest.raises(xlodds.LimitError, match="too crowded"):
        GpuSampler.of(Table.read([CALL] * 11))
