"""Simulations, and the count behind the preflop table, on an NVIDIA GPU."""

import importlib.util
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from xlodds.engine.kernels.arrays import Floats, Integers
from xlodds.engine.kernels.dealer import Layout
from xlodds.engine.kernels.ledger import tally_shape
from xlodds.engine.kernels.rank_patterns import PATTERNS, RANK_SETS
from xlodds.engine.kernels.round_robin import Rings, surviving_share
from xlodds.engine.kernels.threadwise import Wheels
from xlodds.engine.sampler import layout_of, rings_of, seats_with_ranges
from xlodds.engine.seating import check_seating
from xlodds.engine.table import Table
from xlodds.errors import LimitError, NoDeviceError

THREADS = 256  # to a block
OFFERS_PER_LAUNCH = 1 << 29  # short enough for a display's watchdog, and for Ctrl-C
PILOT_LAPS, LEAST_SURVIVING = 256, 1e-4


def require_gpu() -> None:
    if not importlib.util.find_spec("numba_cuda"):
        raise NoDeviceError('A GPU needs the "gpu" extra of xlodds, which is not installed.')
    from numba import cuda

    if not cuda.is_available():
        raise NoDeviceError("No NVIDIA GPU with a working driver was found: use the device cpu.")


@dataclass(frozen=True)
class GpuSampler:
    """It throws out every deal that collides, so it has no weighted draws for a crowded table."""

    wheels: Wheels
    layout: Layout
    trials_per_chunk: int

    @staticmethod
    def of(table: Table) -> "GpuSampler":
        ranged = seats_with_ranges(table)
        rings = rings_of([table.ranges[seat] for seat in ranged])
        surviving = surviving_share(rings, PILOT_LAPS)
        if surviving < LEAST_SURVIVING:
            check_seating(table)
            raise LimitError("The table is too crowded for the GPU's sampler: use the device cpu.")
        return GpuSampler(
            _wheels(rings), layout_of(table, ranged), int(OFFERS_PER_LAUNCH * surviving)
        )

    def tallies(self, seed: int, first: int, sizes: Integers) -> Floats:
        from xlodds.engine.kernels.cuda import sample

        shape = len(sizes), *tally_shape(len(self.layout.hole_turns))
        return _launch(sample, shape, self.wheels, self.layout, seed, first, sizes).astype(
            np.float64
        )


def matchup_wins(hands: Integers) -> Integers:
    from xlodds.engine.kernels.cuda import count_wins

    return _launch(count_wins, (len(hands), 2), hands, PATTERNS, RANK_SETS)


def _launch(kernel: Any, shape: tuple[int, ...], *arguments: Any) -> Integers:
    """Run a block for each row of a result of this shape, which is the kernel's last argument."""
    result = _on_card(np.zeros(shape, np.int64))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "(?s).*Grid size")  # a short job cannot fill the card
        kernel[shape[0], THREADS](*map(_on_card, arguments), result)
    return np.asarray(result.copy_to_host())


def _on_card(argument: Any) -> Any:
    from numba import cuda

    if isinstance(argument, Wheels | Layout):
        return type(argument)(*map(_on_card, argument))
    return cuda.to_device(argument) if isinstance(argument, np.ndarray) else argument


def _wheels(rings: Rings) -> Wheels:
    marks = np.arange(rings.lengths.max(initial=0) + 1)
    firsts = np.zeros((len(rings.ends), len(marks)), np.int64)
    for seat, ends in enumerate(rings.ends):
        firsts[seat] = np.searchsorted(ends, marks, side="right")
    return Wheels(rings.hands.astype(np.int64), rings.ends, rings.lengths, firsts)
