"""Running a simulation in independent batches, each with a random stream of its own."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from xlodds import progress
from xlodds.engine.chunks import in_order
from xlodds.engine.estimate import Estimate, pot_shares
from xlodds.engine.gpu import GpuSampler
from xlodds.engine.kernels.arrays import Floats, Integers
from xlodds.engine.kernels.ledger import Log
from xlodds.engine.sampler import Sampler
from xlodds.engine.settings import Settings
from xlodds.engine.table import Table
from xlodds.errors import LimitError

TARGET_STDERR = 0.0002
FIRST_ROUND = 1 << 20
MOST_UNASKED = 1 << 27  # trials, where no number was given

FEWEST_BATCHES = 64  # enough to know the standard error to about a tenth
ROWS = 512  # further batches are added to earlier ones, so that memory does not grow
USUAL_BATCH, LARGEST_BATCH, LARGEST_LOGGED_BATCH = 1 << 15, 1 << 20, 1 << 16
TRIALS_PER_CHUNK = 1 << 18
CHUNKS_ON_EXECUTOR = 256

# Evenness is the batches' effective share: 1 if they weigh alike, 1/n if one of n carries all.
LEAST_EVENNESS = 0.75  # on tables of identical ranges, errors below this were many times too small
FEWEST_JUDGED = 1000  # trials; in smaller batches even ordinary weights look uneven


class Batches(NamedTuple):
    first: int  # the number of the first, which picks its random stream
    sizes: Integers


def simulated_tallies(table: Table, settings: Settings) -> tuple[Floats, int]:
    """Independent tallies, and how many trials they hold: as asked, or to the target error."""
    if settings.device == "gpu":
        on_gpu = GpuSampler.of(table)
        work = partial(_tallies, on_gpu, settings.seed)
        run = _Run(work, replace(settings, threads=1), LARGEST_BATCH, on_gpu.trials_per_chunk)
    else:
        run = _Run(partial(_tallies, Sampler.of(table), settings.seed), settings, LARGEST_BATCH)
    run.extend(settings.trials or FIRST_ROUND)
    while not settings.trials and run.trials < MOST_UNASKED:
        stderr = equity_estimate(run.rows(), run.trials).stderr.max()
        if stderr <= TARGET_STDERR:
            break
        needed = int(run.trials * min(1.1 * (stderr / TARGET_STDERR) ** 2, 16))
        run.extend(min(needed, MOST_UNASKED) - run.trials)
    _check_evenness(run.rows()[:, 0, 0], run.trials)
    return run.rows(), run.trials


def equity_estimate(tallies: Floats, trials: int) -> Estimate:
    return Estimate(pot_shares(tallies), tallies[..., 0], trials)


def simulated_estimate(
    table: Table, settings: Settings, trials: int, digest: Callable[[Log], tuple[Floats, Floats]]
) -> Estimate:
    """`digest` turns a batch's deals into sums and their weights."""
    sampler = Sampler.of(table)

    def work(batches: Batches) -> Floats:
        digests = []
        for number, size in enumerate(batches.sizes, batches.first):
            # Lanes that hold no deal take room too, but are under one in ten beyond the last few.
            log = Log.with_room(sampler.seats, size + size // 4 + 4096)
            sampler.tallies(settings.seed, number, np.array([size]), log)
            digests.append(np.broadcast_arrays(*digest(log.written())))
        return np.array(digests)

    run = _Run(work, settings, LARGEST_LOGGED_BATCH)
    run.extend(trials)
    _check_evenness(run.rows()[:, 1].sum(axis=1), trials)
    return Estimate(run.rows()[:, 0], run.rows()[:, 1], trials)


def _check_evenness(weights: Floats, trials: int) -> None:
    """Where a few weighted deals carry a run, neither its mean nor its error can be trusted."""
    shares = weights / weights.sum()
    if trials >= FEWEST_JUDGED and 1 / np.square(shares).sum() < LEAST_EVENNESS * len(shares):
        raise LimitError(
            f"The table is so crowded that a few of the {trials:,} deals decide the answer: "
            "give more trials, widen a range or remove a player."
        )


def _tallies(sampler: Sampler | GpuSampler, seed: int, batches: Batches) -> Floats:
    return sampler.tallies(seed, *batches)


@dataclass
class _Run:
    """Batches so far. How they are grouped into chunks changes no bit of the rows."""

    work: Callable[[Batches], Floats]
    settings: Settings
    largest: int  # of a batch
    trials_per_chunk: int = TRIALS_PER_CHUNK
    sums: Floats = field(default_factory=lambda: np.empty(0))
    batches: int = 0
    trials: int = 0

    def rows(self) -> Floats:
        return self.sums[: self.batches]

    def extend(self, trials: int) -> None:
        fewest = max(FEWEST_BATCHES - self.batches, min(trials // USUAL_BATCH, ROWS))
        count = min(trials, max(fewest, -(-trials // self.largest)))
        chunks = self._chunks(self.batches, count, trials)
        end = self.batches + count
        for part in in_order(self.work, chunks, self.settings.threads, self.settings.executor):
            if not self.batches:
                self.sums = np.zeros((ROWS, *part.shape[1:]))
            self.sums[(self.batches + np.arange(len(part))) % ROWS] += part
            self.batches += len(part)
            progress.report(self.batches, end)
        self.trials += trials

    def _chunks(self, first: int, count: int, trials: int) -> Iterator[Batches]:
        size, larger = divmod(trials, count)
        step = self.trials_per_chunk // size
        if self.settings.executor:
            step = max(step, count // CHUNKS_ON_EXECUTOR)
        step = min(max(step, 1), ROWS)
        for start in range(0, count, step):
            numbers = np.arange(start, min(start + step, count), dtype=np.int64)
            yield Batches(first + start, size + (numbers < larger))
