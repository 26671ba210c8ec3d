"""Running a simulation in independent batches, each with a random stream of its own."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from xlodds import progress
from xlodds.arrays import Floats, Integers
from xlodds.engine.estimate import Estimate
from xlodds.engine.kernels.tally import DealLog, pot_shares
from xlodds.engine.parallel import in_order
from xlodds.engine.settings import Settings
from xlodds.engine.simulation.boards_per_deal import with_best_boards
from xlodds.engine.simulation.gpu import GpuSampler
from xlodds.engine.simulation.sampler import Sampler
from xlodds.engine.table import AnyTable
from xlodds.errors import LimitError

TARGET_STDERR = 0.0002
FIRST_ROUND = 1 << 20
MAX_DEFAULT_TRIALS = 1 << 27  # where the user gave no number

MIN_BATCHES = 64  # enough to know the standard error to about a tenth
ROWS = 512  # further batches are added to earlier ones, so that memory does not grow
USUAL_BATCH, MAX_BATCH, MAX_LOGGED_BATCH = 1 << 15, 1 << 20, 1 << 16
TRIALS_PER_CHUNK = 1 << 18
CHUNKS_IN_LONG_RUN = 32  # such a run has larger chunks, since each costs some time in Python
CHUNKS_ON_EXECUTOR = 256

# Kish's effective sample size, as a share of the batches: 1 if all have the same weight, and 1/n if
# one of n has all of it. Below this share, measured errors were many times too small.
MIN_EFFECTIVE_SHARE = 0.75
MIN_TRIALS_TO_JUDGE = 1000  # in smaller batches, even ordinary weights look uneven


class _UnevenWeightsError(LimitError):
    pass


class Batches(NamedTuple):
    first: int  # the number of the first, which picks its random stream
    sizes: Integers


def simulated_tally(table: AnyTable, settings: Settings) -> tuple[Floats, Estimate]:
    """A tally and the seats' equities, from the trials asked for or to the target error."""
    if settings.device == "gpu":
        on_gpu = GpuSampler.of(table)
        work = partial(_tallies, on_gpu, settings.seed)
        run = _Run(work, replace(settings, threads=1), MAX_BATCH, on_gpu.trials_per_chunk)
        return _run_to_target(run, table)
    sampler = Sampler.of(table)
    reusing = with_best_boards(sampler, settings.trials or FIRST_ROUND)
    if (boards := reusing.order.boards_per_deal) > 1:
        work = partial(_tallies, reusing, settings.seed)
        with suppress(_UnevenWeightsError):  # which more deals, with one board each, may cure
            return _run_to_target(_Run(work, settings, MAX_BATCH, boards_per_deal=boards), table)
    run = _Run(partial(_tallies, sampler, settings.seed), settings, MAX_BATCH)
    return _run_to_target(run, table)


def _run_to_target(run: "_Run", table: AnyTable) -> tuple[Floats, Estimate]:
    def equities() -> Estimate:
        return run.estimate(pot_shares(run.rows(), table.game.hi_lo), run.rows()[..., 0])

    run.extend(run.settings.trials or FIRST_ROUND)
    while not run.settings.trials and run.trials < MAX_DEFAULT_TRIALS:
        stderr = equities().stderr.max()
        if stderr <= TARGET_STDERR:
            break
        needed = int(run.trials * min(1.05 * (stderr / TARGET_STDERR) ** 2, 16))
        run.extend(min(needed, MAX_DEFAULT_TRIALS) - run.trials)
    _check_effective_size(run.rows()[:, 0, 0], run.trials)
    return run.rows().sum(axis=0), equities()


def simulated_estimate(
    table: AnyTable,
    settings: Settings,
    trials: int,
    summarize: Callable[[DealLog], Sequence[Floats]],
) -> Estimate:
    """`summarize` turns a batch's deals into sums and their weights.

    If different sums are over different deals, it also gives the sums of the squared weights.
    """
    sampler = Sampler.of(table)

    def work(batches: Batches) -> Floats:
        summaries = []
        for number, size in enumerate(batches.sizes, batches.first):
            # Unused lanes are logged too. Apart from the last few, they are under one in ten.
            log = DealLog.with_capacity(sampler.order.strength_rows, size + size // 4 + 4096)
            sampler.tallies(settings.seed, number, np.array([size]), log)
            summaries.append(np.broadcast_arrays(*summarize(log.written())))
        return np.array(summaries)

    run = _Run(work, settings, MAX_LOGGED_BATCH)
    run.extend(trials)
    _check_effective_size(run.rows()[:, 1].sum(axis=1), trials)
    sums, weights, *squares = run.rows().swapaxes(0, 1)
    estimate = run.estimate(sums, weights)
    return replace(estimate, squares=squares[0].sum(axis=0)) if squares else estimate


def _check_effective_size(weights: Floats, trials: int) -> None:
    """Refuse a run in which a few deals have most of the weight: its error would be too small."""
    effective_size = 1 / np.square(weights / weights.sum()).sum()
    if trials >= MIN_TRIALS_TO_JUDGE and effective_size < MIN_EFFECTIVE_SHARE * len(weights):
        raise _UnevenWeightsError(
            f"The table is so crowded that a few of the {trials:,} deals decide the answer: "
            "give more trials, widen a range or remove a player."
        )


def _tallies(sampler: Sampler | GpuSampler, seed: int, batches: Batches) -> Floats:
    return sampler.tallies(seed, *batches)


@dataclass
class _Run:
    """The batches run so far. The result does not depend on how they are grouped into chunks."""

    work: Callable[[Batches], Floats]
    settings: Settings
    largest: int  # of a batch
    trials_per_chunk: int = TRIALS_PER_CHUNK
    boards_per_deal: int = 1
    sums: Floats = field(default_factory=lambda: np.empty(0))
    sizes: Floats = field(default_factory=lambda: np.zeros(ROWS))  # the trials in each row
    batches: int = 0
    trials: int = 0

    def rows(self) -> Floats:
        return self.sums[: self.batches]

    def estimate(self, sums: Floats, weights: Floats) -> Estimate:
        """The spread of the rows' weights shows how unequal the weights of single deals are."""
        totals = weights.sum(axis=1)
        expected = totals.sum() / self.trials * self.sizes[: self.batches]
        deals = self.trials / self.boards_per_deal
        design_effect = 1 + deals * float(np.square((totals - expected) / totals.sum()).sum())
        squares = np.square(weights.sum(axis=0)) * design_effect / deals
        return Estimate(sums, weights, self.trials, squares, design_effect)

    def extend(self, trials: int) -> None:
        fewest = max(MIN_BATCHES - self.batches, min(trials // USUAL_BATCH, ROWS))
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
        step = max(self.trials_per_chunk, min(trials // CHUNKS_IN_LONG_RUN, self.largest)) // size
        if self.settings.executor:
            step = max(step, count // CHUNKS_ON_EXECUTOR)
        step = min(max(step, 1), ROWS)
        for start in range(0, count, step):
            numbers = np.arange(start, min(start + step, count), dtype=np.int64)
            sizes = size + (numbers < larger)
            self.sizes[(first + numbers) % ROWS] += sizes
            yield Batches(first + start, sizes)
