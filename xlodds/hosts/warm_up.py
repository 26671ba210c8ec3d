"""Compiling every kernel ahead of time, so that no cell waits for it."""

import logging
import multiprocessing
import operator
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

from xlodds.engine import warm_up as engine
from xlodds.solvers.postflop import warm_up as postflop
from xlodds.solvers.tournament import warm_up as tournament

GROUPS: list[Callable[[], None]] = [
    engine.simulated_holdem,
    postflop.toy_flop,
    engine.exact_holdem,
    engine.omaha,
    tournament.four_seats,
]
"""Each compiles a group of kernels by using them. The slowest come first, so all end together."""


def compile_kernels() -> None:
    """Fill the compile cache. It takes processes, since numba compiles one function at a time."""
    with ProcessPoolExecutor(
        min(len(GROUPS), os.cpu_count() or 1),
        multiprocessing.get_context("spawn"),
        initializer=logging.disable,  # or each process would announce that it is compiling
    ) as pool:
        list(pool.map(operator.call, GROUPS))


def load_kernels() -> None:
    """Have every kernel ready in this process."""
    for group in GROUPS:
        group()
