"""The outcome for each next card, by dealing that card and counting again."""

from dataclasses import replace

import numpy as np

from xlodds.arrays import Floats
from xlodds.engine.exact.method import Counts, ExactMethod
from xlodds.engine.kernels.tally import tally_shape
from xlodds.engine.table import AnyTable

SETUP_STEPS = 2e7  # for the fifty or so tables


def using(method: ExactMethod[Counts]) -> ExactMethod[Floats]:
    """A method that gives the first seat's row of the tally for each of the 52 cards."""

    def steps(table: AnyTable) -> float:
        later = replace(table, board=(*table.board, table.deck[0]))
        return SETUP_STEPS + len(table.deck) * method.steps(later)

    def count(table: AnyTable, threads: int | None) -> Floats:
        outcomes = np.zeros((52, tally_shape(len(table.ranges), table.game.hi_lo)[1]))
        for card in table.deck:
            ranges = tuple(seat if seat.hand else seat.without([card]) for seat in table.ranges)
            if all(seat.count for seat in ranges):
                dealt = replace(table, ranges=ranges, board=(*table.board, card))
                # Weights are relative to a range's heaviest hand, which the card may have removed.
                pairs = zip(ranges, table.ranges, strict=True)
                scale = np.prod([now.max_weight / before.max_weight for now, before in pairs])
                if counts := method.count(dealt, threads):
                    outcomes[card] = counts.tally[0] * scale
        return outcomes

    return ExactMethod(method.applies, steps, count)
