"""A table made ready to deal, by whichever sampling method suits it."""

from dataclasses import dataclass, replace
from math import comb
from typing import Any

import numpy as np

from xlodds.arrays import Floats, Integers
from xlodds.engine.feasibility import too_crowded_error
from xlodds.engine.kernels import importance_sampling, rejection_sampling
from xlodds.engine.kernels.dealer import DealOrder, workspace
from xlodds.engine.kernels.importance_sampling import ImportanceRanges
from xlodds.engine.kernels.omaha import sampling as omaha_sampling
from xlodds.engine.kernels.omaha.sampling import OmahaRanges
from xlodds.engine.kernels.rejection_sampling import RejectionRanges
from xlodds.engine.kernels.tally import NO_LOG, DealLog, tally_shape
from xlodds.engine.simulation import holdem_ranges, omaha_ranges
from xlodds.engine.table import AnyTable

_KERNELS: dict[type, Any] = {
    RejectionRanges: (rejection_sampling.rejection_sample, rejection_sampling.scratch_for),
    ImportanceRanges: (importance_sampling.importance_sample, importance_sampling.scratch_for),
    OmahaRanges: (omaha_sampling.omaha_sample, omaha_sampling.scratch_for),
}


@dataclass(frozen=True)
class Sampler:
    source: RejectionRanges | ImportanceRanges | OmahaRanges
    order: DealOrder
    steps_per_deal: float  # to find hands from the ranges that do not collide

    @staticmethod
    def of(table: AnyTable) -> "Sampler":
        ranged = seats_with_ranges(table)
        prepare = omaha_ranges.prepare if table.game.is_omaha else holdem_ranges.prepare
        prepared = prepare(table, ranged)
        if not prepared:
            raise too_crowded_error(table)
        return Sampler(prepared[0], deal_order(table, ranged), prepared[1])

    @property
    def seats(self) -> int:
        return len(self.order.hole_turns)

    @property
    def hi_lo(self) -> bool:
        return self.order.strength_rows > self.seats

    @property
    def is_weighted(self) -> bool:
        """Whether its deals differ in weight."""
        if isinstance(self.source, OmahaRanges):
            return len(self.source.windows) > 0
        return isinstance(self.source, ImportanceRanges)

    def with_boards(self, boards_per_deal: int) -> "Sampler":
        return replace(self, order=self.order._replace(boards_per_deal=boards_per_deal))

    def tallies(self, seed: int, first: int, sizes: Integers, log: DealLog = NO_LOG) -> Floats:
        """A tally for each of the batches numbered from `first`, which have these sizes."""
        tallies = np.zeros((len(sizes), *tally_shape(self.seats, self.hi_lo)))
        source, (sample, scratch_for) = self.source, _KERNELS[type(self.source)]
        work = workspace(self.order, self.is_weighted)
        sample(source, scratch_for(source), self.order, work, seed, first, sizes, tallies, log)
        return tallies


def seats_with_ranges(table: AnyTable) -> list[int]:
    """Narrowest first, and without the known hands and the random seats.

    A random seat has as many hands left whatever the others hold, so dealing it last is exact.
    """
    every_hand = comb(len(table.deck), table.game.hole_cards)
    ranged = (
        seat
        for seat, held in enumerate(table.ranges)
        if not held.hand and (held.count < every_hand or held.is_weighted)
    )
    return sorted(ranged, key=lambda seat: table.ranges[seat].count)


def deal_order(table: AnyTable, ranged: list[int]) -> DealOrder:
    game, shown = table.game, table.board + table.dead
    hands = {seat: held.hand for seat, held in enumerate(table.ranges) if held.hand}
    seats = list(dict.fromkeys([*hands, *ranged, *range(len(table.ranges))]))
    hands_end = len(shown) + game.hole_cards * len(seats)
    board_turns = [*range(len(table.board)), *range(hands_end, hands_end + table.to_come)]
    return DealOrder(
        known=np.array(sum(hands.values(), shown), np.int64),
        hole_turns=len(shown) + game.hole_cards * np.argsort(seats).astype(np.int64),
        board_turns=np.array(board_turns, np.int64),
        first_random_turn=len(shown) + game.hole_cards * (len(hands) + len(ranged)),
        cards_dealt=hands_end + table.to_come,
        boards_per_deal=1,
        hole_cards=game.hole_cards,
        lowest_card=game.deck.start,
        ranking=int(game.ranking),
        strength_rows=len(seats) * (1 + game.hi_lo),
    )
