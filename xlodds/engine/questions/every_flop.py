"""Two ranges on every flop. Each five-card board is swept once, and credited to its ten flops."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np

from xlodds import progress
from xlodds.arrays import Floats, Integers
from xlodds.engine.exact import sweep
from xlodds.engine.feasibility import no_deal_error
from xlodds.engine.isomorphism import PERMUTED_COMBO, canonical_boards
from xlodds.engine.kernels.inclusion_exclusion import Holdings
from xlodds.engine.kernels.tally import pot_shares
from xlodds.engine.parallel import in_order
from xlodds.engine.questions.breakdown import Breakdown
from xlodds.engine.table import HoldemTable
from xlodds.errors import LimitError
from xlodds.poker.flops import flop_shapes

BOARDS_PER_CHUNK = 256
MIN_WEIGHT = 1e-7  # as a share of the range's largest: below this, the sweep's rounding could show


def by_flop(table: HoldemTable, threads: int | None = None) -> Breakdown:
    """The first seat's exact equity, with a part for each shape of flop."""
    weights = np.array([seat.weights / seat.max_weight for seat in table.ranges])
    if weights[weights > 0].min() < MIN_WEIGHT:
        raise LimitError(
            f"A weight is under {MIN_WEIGHT:g} of the largest: raise it, or make it 0."
        )
    boards, repeats = _boards()
    starts = range(0, len(boards), BOARDS_PER_CHUNK)

    def work(chunk: tuple[Holdings, int]) -> Floats:
        rows = slice(chunk[1], chunk[1] + BOARDS_PER_CHUNK)
        by_board: Floats = sweep.sweep_boards(chunk[0], boards[rows], repeats[rows])[1][0]
        return by_board

    versions = list(_suit_versions(weights))
    chunks = [(holdings, start) for holdings in versions for start in starts]
    by_board = np.zeros((len(boards), 3))
    for done, part in enumerate(in_order(work, chunks, threads)):
        start = chunks[done][1]
        by_board[start : start + BOARDS_PER_CHUNK] += part
        progress.report(done + 1, len(chunks))
    if not by_board.any():
        raise no_deal_error(table)
    pots, deals = (
        sum(np.bincount(shapes, column, len(flop_shapes().cards)) for shapes in _flops_of_boards())
        for column in (pot_shares(by_board), by_board[:, 0].copy())
    )
    return Breakdown(np.array([pots]), np.array([deals]))


def _suit_versions(weights: Floats) -> Iterator[Holdings]:
    """The ranges under each suit permutation that changes them.

    Sweeping all of these over the canonical boards is like sweeping the ranges over all boards.
    """
    versions = {version.tobytes(): version for version in weights[:, PERMUTED_COMBO].swapaxes(0, 1)}
    return (sweep.holdings_of(version) for version in versions.values())


@cache
def _boards() -> tuple[Integers, Floats]:
    boards, repeats = canonical_boards()
    order = sweep.in_order_of_ranks(boards)
    return boards[order], repeats[order]


@cache
def _flops_of_boards() -> list[Integers]:
    """For each way to choose three of five cards, their shape on every canonical board."""
    cards = _boards()[0].T
    return [flop_shapes().of_cards[flop].astype(np.int64) for flop in combinations(cards, 3)]
